// Engines, distributions and shuffles give g++'s numbers.
#include <algorithm>
#include <cstdio>
#include <random>

template <class Engine>
void show_engine(const char* name) {
    Engine plain, seeded(42);
    std::seed_seq seeds{1, 2, 3};
    Engine spread(seeds);
    plain.discard(9999);
    std::printf("%s %lu", name, (unsigned long)plain());
    std::printf(" %lu %lu %d\n", (unsigned long)seeded(), (unsigned long)spread(), Engine() != seeded);
}

template <class Engine, class Distribution>
void show(Engine& engine, const char* name, Distribution distribution) {
    double sum = 0;
    for (int i = 0; i < 300; ++i) sum += distribution(engine);
    std::printf("  %s %.12g\n", name, sum);
}

template <class Engine>
void show_draws(Engine engine) {
    show(engine, "die", std::uniform_int_distribution<>(1, 6));
    show(engine, "negative", std::uniform_int_distribution<short>(-300, -2));
    show(engine, "wide", std::uniform_int_distribution<long long>(-5, 1LL << 50));
    show(engine, "real", std::uniform_real_distribution<>(-1, 3));
    show(engine, "float", std::uniform_real_distribution<float>());
    show(engine, "normal", std::normal_distribution<>(5, 2));
    for (int size : {0, 1, 6, 7}) {
        std::vector<int> cards(size), hand;
        std::iota(cards.begin(), cards.end(), 0);
        std::shuffle(cards.begin(), cards.end(), engine);
        std::sample(cards.begin(), cards.end(), std::back_inserter(hand), 3, engine);
        for (int card : cards) std::printf(" %d", card);
        for (int card : hand) std::printf(" [%d]", card);
    }
    std::puts("");
}

int main() {
    show_engine<std::minstd_rand0>("minstd_rand0");
    show_engine<std::minstd_rand>("minstd_rand");
    show_engine<std::mt19937>("mt19937");
    show_engine<std::mt19937_64>("mt19937_64");
    show_engine<std::ranlux24>("ranlux24");
    show_engine<std::ranlux48>("ranlux48");
    show_engine<std::knuth_b>("knuth_b");
    show_draws(std::default_random_engine(7));
    show_draws(std::mt19937(7));
    show_draws(std::mt19937_64(7));

    std::mt19937 engine(1);
    show(engine, "bernoulli", std::bernoulli_distribution(0.3));
    show(engine, "binomial", std::binomial_distribution<>(10, 0.7));
    show(engine, "geometric", std::geometric_distribution<>(0.2));
    show(engine, "poisson", std::poisson_distribution<>(4));
    show(engine, "exponential", std::exponential_distribution<>(2));
    show(engine, "gamma", std::gamma_distribution<>(0.5, 2));
    show(engine, "weibull", std::weibull_distribution<>(2, 3));
    show(engine, "extreme", std::extreme_value_distribution<>(1, 2));
    show(engine, "lognormal", std::lognormal_distribution<>(0, 0.5));
    show(engine, "chi squared", std::chi_squared_distribution<>(3));
    show(engine, "cauchy", std::cauchy_distribution<>(0, 1));
    show(engine, "discrete", std::discrete_distribution<>({1, 5, 2}));
    std::uniform_int_distribution<> any;
    std::printf("%d\n", any(engine, decltype(any)::param_type(10, 99)));

    // With a large mean the numbers are our own, so only their average is checked.
    std::poisson_distribution<> arrivals(500);
    std::binomial_distribution<> heads(1000, 0.3);
    long arrived = 0, tossed = 0;
    for (int i = 0; i < 4000; ++i) arrived += arrivals(engine), tossed += heads(engine);
    std::printf("%ld %ld\n", (arrived + 20000) / 40000, (tossed + 20000) / 40000);
}
