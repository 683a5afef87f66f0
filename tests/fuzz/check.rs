//! Feeds arbitrary bytes to the preprocessor, the parser and sema. Any input may be refused; none may panic or hang.
#![no_main]

use minicpp::preprocess::{self, preprocess};
use minicpp::sema::{self, Sema};

/// As much as the `minicpp` command gives itself.
const STACK_SIZE: usize = 256 << 20;

fn check(text: &[u8]) {
    let file = preprocess(
        "fuzz.cpp".as_ref(),
        text.to_vec(),
        &preprocess::Options::default(),
    );
    if !file
        .diagnostics
        .iter()
        .any(|diagnostic| diagnostic.is_error())
    {
        Sema::new(
            &file.tokens, &file.sources,
            &bumpalo::Bump::new(),
            sema::Options::default(),
        )
        .check_translation_unit();
    }
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(STACK_SIZE)
            .spawn_scoped(scope, || check(text))
            .expect("a thread");
    });
});
