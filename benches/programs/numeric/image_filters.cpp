// Blurs, sharpens, brightens and thresholds a grey image, and changes the case of a text.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

struct Image {
    int width, height;
    std::vector<std::uint8_t> pixels;
    Image(int width, int height) : width(width), height(height), pixels(width * height) {}
    std::uint8_t& at(int x, int y) { return pixels[y * width + x]; }
    int at(int x, int y) const { return pixels[y * width + x]; }
};

void blur(const Image& in, Image& out) {
    for (int y = 1; y < in.height - 1; ++y)
        for (int x = 1; x < in.width - 1; ++x) {
            int sum = 0;
            for (int dy = -1; dy <= 1; ++dy)
                for (int dx = -1; dx <= 1; ++dx) sum += in.at(x + dx, y + dy);
            out.at(x, y) = sum / 9;
        }
}

void sharpen(const Image& in, Image& out) {
    for (int y = 1; y + 1 < in.height; ++y)
        for (int x = 1; x + 1 < in.width; ++x) {
            int value = 5 * in.at(x, y) - in.at(x - 1, y) - in.at(x + 1, y) - in.at(x, y - 1) - in.at(x, y + 1);
            out.at(x, y) = std::clamp(value, 0, 255);
        }
}

void brighten(Image& image, int amount) {
    for (std::size_t i = 0; i < image.pixels.size(); ++i) image.pixels[i] = std::min(255, image.pixels[i] + amount);
}

long difference(const Image& a, const Image& b) {
    long total = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) total += std::abs(a.pixels[i] - b.pixels[i]);
    return total;
}

void threshold(const Image& in, Image& out, std::uint8_t level) {
    for (std::size_t i = 0; i < in.pixels.size(); ++i) {
        if (in.pixels[i] > level) out.pixels[i] = 255;
        else out.pixels[i] = 0;
    }
}

void swap_case(std::string& text) {
    for (char& c : text) c = c >= 'a' && c <= 'z' ? c - 32 : c >= 'A' && c <= 'Z' ? c + 32 : c;
}

int main(int argc, char**) {
    Image image(639 + argc, 480), soft = image, mask = image;
    std::string text;
    std::uint32_t state = 7;
    for (auto& pixel : image.pixels) {
        state = state * 1664525 + 1013904223;
        pixel = state >> 24;
        text += char(' ' + pixel % 95);
    }
    long total = 0;
    for (int round = 0; round < 150; ++round) {
        blur(image, soft);
        sharpen(soft, image);
        brighten(image, round % 2);
        threshold(image, mask, 100 + round);
        swap_case(text);
        total += difference(image, mask) + std::count(text.begin(), text.end(), 'a' + round % 26);
    }
    std::printf("%ld\n", total);
}
