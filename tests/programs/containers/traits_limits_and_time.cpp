#include <chrono>
#include <iostream>
#include <limits>
#include <type_traits>
using namespace std;
using namespace std::chrono;

enum class Small : unsigned char {};
struct Pinned {
    Pinned(Pinned&&) = delete;
    int size(char) const noexcept;
};

static_assert(is_same_v<decay_t<const int (&)[2]>, const int*> && is_same_v<remove_pointer_t<int* const>, int>);
static_assert(is_same_v<make_unsigned_t<const long long>, const unsigned long long> &&
              is_same_v<make_signed_t<Small>, signed char>);
static_assert(is_same_v<common_type_t<char, short, float>, float> &&
              is_same_v<underlying_type_t<Small>, unsigned char>);
static_assert(is_same_v<add_lvalue_reference_t<void>, void> && is_same_v<conditional_t<false, int, char>, char>);
static_assert(rank_v<int[2][3]> == 2 && extent_v<int[2][3], 1> == 3 && is_same_v<remove_all_extents_t<int[2][3]>, int>);
static_assert(conjunction_v<is_class<Pinned>, negation<is_move_constructible<Pinned>>> &&
              disjunction_v<true_type, void>);
static_assert(is_swappable_v<string> && !is_swappable_v<Pinned> && is_nothrow_move_constructible_v<string>);
static_assert(is_nothrow_invocable_v<decltype(&Pinned::size), Pinned*, int> && !is_invocable_r_v<char*, int()>);
static_assert(is_same_v<invoke_result_t<double (&)(int), char>, double> && is_fundamental<nullptr_t>::value);
static_assert(ratio_add<ratio<1, 6>, ratio<2, -4>>::den == 3 && ratio_less_v<milli, centi> &&
              ratio_multiply<giga, nano>::num == 1);

template <class T>
void show_limits() {
    using L = numeric_limits<T>;
    cout << +L::min() << ' ' << +L::max() << ' ' << +L::lowest() << ' ' << +L::epsilon() << ' ' << +L::denorm_min()
         << ' ' << +L::infinity() << ' ' << +L::quiet_NaN() << ' ' << L::digits << ' ' << L::digits10 << ' '
         << L::max_digits10 << ' ' << L::min_exponent << ' ' << L::min_exponent10 << ' ' << L::max_exponent10 << ' '
         << L::is_signed << L::is_modulo << '\n';
}

int main() {
    show_limits<bool>(), show_limits<char>(), show_limits<unsigned short>(), show_limits<const int>(),
        show_limits<long long>();
    show_limits<unsigned long>(), show_limits<float>(), show_limits<double>(), show_limits<long double>();

    auto trip = 2h + 30min + 1500ms;
    duration<double, ratio<3600>> in_hours = trip;
    cout << trip.count() << ' ' << duration_cast<minutes>(trip).count() << ' ' << in_hours.count() << ' ' << trip / 1min
         << ' ' << (trip % 1s).count() << ' ' << (2 * trip / 3.0).count() << (trip > 2h) << '\n';
    cout << floor<seconds>(-1500ms).count() << ceil<seconds>(1001ms).count() << round<seconds>(2500ms).count()
         << (1.5s).count() << '\n';
    auto start = steady_clock::now();
    system_clock::time_point later = system_clock::from_time_t(100) + 1min;
    cout << (steady_clock::now() - start >= 0ns) << system_clock::to_time_t(later)
         << (high_resolution_clock::now() > later) << '\n';
}
