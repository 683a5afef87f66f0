// An instance of every class template that has member functions. headers.rs puts every #include before this.
using namespace std;

template <class... Classes> struct instances;

using since_2017 = instances<
    array<int, 3>, allocator<int>, allocator_traits<allocator<int>>, atomic<int>, atomic<int*>, atomic<double>,
    atomic<shared_ptr<int>>, bitset<70>, complex<double>, deque<int>, forward_list<int>, list<int>, vector<int>,
    vector<bool>, vector<string>, map<int, int>, multimap<int, int>, set<int>, multiset<int>,
    unordered_map<int, int>, unordered_multimap<int, int>, unordered_set<int>, unordered_multiset<int>,
    stack<int>, queue<int>, priority_queue<int>, initializer_list<int>, valarray<int>, string, wstring,
    string_view, char_traits<char>, pair<int, int>, tuple<int, string>, optional<string>, variant<int, string>,
    function<int(int)>, reference_wrapper<int>, unique_ptr<int>, unique_ptr<int[]>, default_delete<int>,
    shared_ptr<int>, weak_ptr<int>, enable_shared_from_this<int>, owner_less<void>, pointer_traits<int*>,
    hash<int>, numeric_limits<double>, integral_constant<int, 1>, index_sequence<1>,
    pmr::polymorphic_allocator<int>, scoped_allocator_adaptor<allocator<int>>, back_insert_iterator<list<int>>,
    front_insert_iterator<list<int>>, insert_iterator<list<int>>, move_iterator<int*>, reverse_iterator<int*>,
    istream_iterator<int>, ostream_iterator<int>, istreambuf_iterator<char>, ostreambuf_iterator<char>,
    default_searcher<int*>, boyer_moore_searcher<int*>, boyer_moore_horspool_searcher<int*>,
    plus<int>, minus<int>, multiplies<int>, divides<int>, modulus<int>, negate<int>, equal_to<int>,
    not_equal_to<int>, less<int>, greater<int>, less_equal<int>, greater_equal<int>, logical_and<int>,
    logical_or<int>, logical_not<int>, bit_and<int>, bit_or<int>, bit_xor<int>, bit_not<int>,
    ios, streambuf, istream, ostream, iostream, wistream, wostream, filebuf, ifstream, ofstream, fstream,
    stringbuf, istringstream, ostringstream, stringstream, wstringstream, streampos,
    codecvt<char16_t, char8_t, mbstate_t>, ctype<wchar_t>, ctype_byname<char>, collate<char>, collate_byname<char>,
    messages<char>,
    messages_byname<char>, numpunct<char>, numpunct_byname<char>, num_put<char>, num_get<char>,
    moneypunct<char>, moneypunct_byname<char>, money_put<char>, money_get<char>, time_put<char>,
    time_put_byname<char>, time_get<char>, time_get_byname<char>,
    regex, regex_traits<char>, cmatch, csub_match, cregex_iterator, cregex_token_iterator,
    minstd_rand, mt19937, ranlux24_base, ranlux24, independent_bits_engine<mt19937, 8, unsigned>, knuth_b,
    uniform_int_distribution<>, uniform_real_distribution<>, binomial_distribution<>, geometric_distribution<>,
    negative_binomial_distribution<>, poisson_distribution<>, exponential_distribution<>, gamma_distribution<>,
    weibull_distribution<>, extreme_value_distribution<>, normal_distribution<>, lognormal_distribution<>,
    chi_squared_distribution<>, cauchy_distribution<>, student_t_distribution<>, fisher_f_distribution<>,
    discrete_distribution<>, piecewise_constant_distribution<>, piecewise_linear_distribution<>,
    chrono::seconds, chrono::duration_values<int>, chrono::system_clock::time_point,
    lock_guard<mutex>, unique_lock<timed_mutex>, scoped_lock<mutex, timed_mutex>,
    shared_lock<shared_timed_mutex>, future<int>, shared_future<int>, promise<int>, promise<void>,
    packaged_task<int(int)>>;

using action = void (*)();
using test = bool (*)(int);
using row = span<int>;

using since_2020 = instances<
    atomic_ref<int>, barrier<>, counting_semaphore<>, stop_callback<action>, coroutine_handle<int>, span<int>,
    chrono::hh_mm_ss<chrono::milliseconds>, syncbuf, osyncstream, spanbuf, ispanstream, ospanstream, spanstream,
    expected<string, int>, unexpected<int>, bad_expected_access<int>, generator<int>,
    move_only_function<int(int)>, flat_map<int, int>, flat_multimap<int, int>, flat_set<int>,
    flat_multiset<int>, dextents<int, 2>, default_accessor<int>, mdspan<int, dextents<int, 2>>,
    format_context, wformat_context, format_parse_context, format_args, basic_format_arg<format_context>,
    format_string<int>, formatter<int>, formatter<string>, formatter<vector<int>>,
    formatter<chrono::seconds, wchar_t>, range_formatter<int>,
    counted_iterator<int*>, common_iterator<counted_iterator<int*>, default_sentinel_t>, move_sentinel<int*>,
    basic_const_iterator<int*>, projected<int*, identity>,
    ranges::in_fun_result<int, int>, ranges::subrange<int*>, ranges::ref_view<vector<int>>,
    ranges::owning_view<vector<int>>, ranges::empty_view<int>, ranges::single_view<int>,
    ranges::iota_view<int, int>, ranges::repeat_view<int, int>, ranges::istream_view<int>,
    ranges::as_const_view<row>, ranges::as_rvalue_view<row>, ranges::cartesian_product_view<row, row>,
    ranges::chunk_view<row>, ranges::chunk_by_view<row, less<>>, ranges::common_view<ranges::iota_view<int>>,
    ranges::drop_view<row>, ranges::drop_while_view<row, test>, ranges::elements_view<span<pair<int, int>>, 0>,
    ranges::enumerate_view<row>, ranges::filter_view<row, test>, ranges::join_view<span<row>>,
    ranges::join_with_view<span<row>, row>, ranges::lazy_split_view<row, row>, ranges::reverse_view<row>,
    ranges::slide_view<row>, ranges::split_view<row, row>, ranges::stride_view<row>, ranges::take_view<row>,
    ranges::take_while_view<row, test>, ranges::transform_view<row, test>, ranges::zip_view<row, row>>;

using deprecated = instances<
    auto_ptr<int>, binder1st<plus<int>>, binder2nd<plus<int>>, unary_negate<negate<int>>,
    binary_negate<less<int>>, raw_storage_iterator<int*, int>>;

using outlets = instances<out_ptr_t<unique_ptr<int>, int*>, inout_ptr_t<unique_ptr<int>, int*>>;
