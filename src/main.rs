//! The `minicpp` command.

/// A build makes many small allocations, and glibc's allocator would be a good part of its time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The passes recurse over the user's code. With this much stack, their own limits on nesting always come first.
/// Only the pages that are touched cost anything.
const STACK_SIZE: usize = 256 << 20;

fn main() {
    // Ending the process from the thread itself skips the tidying that nobody would see.
    let run =
        || std::process::exit(minicpp::cli::main(std::env::args_os().skip(1).collect()).into());
    if let Ok(thread) = std::thread::Builder::new()
        .stack_size(STACK_SIZE)
        .spawn(run)
    {
        std::panic::resume_unwind(
            thread
                .join()
                .expect_err("the thread ends the process unless it panics"),
        );
    }
    // A tight limit on memory or threads leaves the usual stack, which is enough for all but absurd nesting.
    run()
}
