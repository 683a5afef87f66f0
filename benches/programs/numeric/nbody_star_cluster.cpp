// Steps a cluster of stars forward under softened gravity.
#include <cmath>
#include <cstdint>
#include <iostream>
#include <vector>

volatile std::uint32_t seedSource = 31337;
volatile int baseStars = 430;
volatile int stepCount = 500;

struct Vec3 {
    double x, y, z;

    Vec3 operator-(const Vec3& o) const { return {x - o.x, y - o.y, z - o.z}; }
    Vec3 operator*(double s) const { return {x * s, y * s, z * s}; }

    Vec3& operator+=(const Vec3& o) {
        x += o.x;
        y += o.y;
        z += o.z;
        return *this;
    }
};

double dot(const Vec3& a, const Vec3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

struct Star {
    Vec3 position;
    Vec3 velocity;
    double mass;
};

std::uint32_t state;

int randomBelow(int limit) {
    state = state * 1664525u + 1013904223u;
    return static_cast<int>((state >> 8) % limit);
}

Vec3 randomVector(double scale) {
    double x = randomBelow(2049) - 1024;
    double y = randomBelow(2049) - 1024;
    double z = randomBelow(2049) - 1024;
    return Vec3{x, y, z} * (scale / 1024);
}

void advance(std::vector<Star>& stars, double dt) {
    const double softening = 1.0;
    for (std::size_t i = 0; i < stars.size(); ++i) {
        for (std::size_t j = i + 1; j < stars.size(); ++j) {
            Vec3 gap = stars[j].position - stars[i].position;
            double squared = dot(gap, gap) + softening;
            double pull = dt / (squared * std::sqrt(squared));
            stars[i].velocity += gap * (pull * stars[j].mass);
            stars[j].velocity += gap * (-pull * stars[i].mass);
        }
    }
    for (Star& star : stars) {
        star.position += star.velocity * dt;
    }
}

// The run is short and the grid coarse, so rounding cannot move a star to another cell.
std::uint64_t cellHash(std::uint64_t hash, const Vec3& v) {
    for (double part : {v.x, v.y, v.z}) {
        hash = hash * 1009 + static_cast<std::uint64_t>(std::llround(part * 64));
    }
    return hash;
}

int main() {
    state = seedSource;
    std::vector<Star> stars(baseStars + randomBelow(16));
    for (Star& star : stars) {
        star.position = randomVector(16.0);
        star.velocity = randomVector(2.0);
        star.mass = 0.5 + randomBelow(64) / 32.0;
    }
    for (int step = 0; step < stepCount; ++step) {
        advance(stars, 1.0 / 256);
    }

    std::uint64_t positions = 0;
    std::uint64_t velocities = 0;
    int inCore = 0;
    for (const Star& star : stars) {
        positions = cellHash(positions, star.position);
        velocities = cellHash(velocities, star.velocity);
        if (dot(star.position, star.position) < 100.0) {
            ++inCore;
        }
    }
    std::cout << "stars " << stars.size() << ", in core " << inCore << '\n';
    std::cout << "positions " << positions << '\n';
    std::cout << "velocities " << velocities << '\n';
    return 0;
}
