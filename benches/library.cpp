// Workloads for the library of C++20. Given a workload's name it prints a checksum, and given nothing, the names.
#include <cstdio>
#include <format>
#include <map>
#include <ranges>
#include <regex>
#include <string>
#include <vector>

long search_log() {
    std::string log;
    for (unsigned line = 0; line < 40'000; ++line) {
        log += "parcel " + std::to_string(line * 2654435761u) + " left depot north";
        log += line % 7 ? " on time\n" : ", tell clerk" + std::to_string(line) + "@example.org\n";
    }
    const std::regex address(R"((\w+)@(\w+)\.(com|org))");
    long total = 0;
    for (std::sregex_iterator match(log.begin(), log.end(), address), end; match != end; ++match) {
        total += match->length(1);
    }
    return total;
}

long run_pipeline() {
    std::vector<unsigned> readings;
    for (unsigned i = 0; i < 100'000; ++i) readings.push_back(i * 2654435761u >> 12);
    long total = 0;
    for (unsigned round = 0; round < 500; ++round) {
        auto squares = readings | std::views::drop(round) | std::views::filter([](unsigned x) { return x % 3 != 0; }) |
                       std::views::transform([](unsigned x) { return x * x % 1000; }) | std::views::take(60'000);
        for (unsigned square : squares) total += square;
    }
    return total;
}

long format_rows() {
    long total = 0;
    for (int row = 0; row < 500'000; ++row) {
        std::string text = std::format("{:>8} {:<10} {:8.2f} {:#x} {}", row, "widget", row * 0.37, row, row / 8.0);
        total += text.size() + text[20];
    }
    return total;
}

int main(int, char** arguments) {
    const std::map<std::string, long (*)()> workloads = {
        {"regex", search_log},
        {"ranges", run_pipeline},
        {"format", format_rows},
    };
    if (arguments[1]) {
        std::printf("%ld\n", workloads.at(arguments[1])());
    } else {
        for (const auto& [name, workload] : workloads) std::puts(name.c_str());
    }
}
