//! Feeds arbitrary bytes to the preprocessor, the parser and sema. Any input may be refused; none may panic or hang.
#![no_main]



/// As much as the `minicpp` command gives itself.
const STACK_SIZE: usize = 256 << 20;


libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(STACK_SIZE)
            .spawn_scoped(scope, || minicpp::is_accepted(text))
            .expect("a thread");
    });
});
