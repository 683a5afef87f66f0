//! The `minicpp` command.

use std::io::Write;

use minicpp::STACK_SIZE;

/// A build makes many small allocations, and glibc's allocator would be a good part of its time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const PAGE_SIZE: usize = 4096;

/// What Rust's own `main` ends with after a panic.
const PANICKED: u8 = 101;

fn main() {
    // Changing stacks is much quicker than starting a thread with a large one.
    match memmap2::MmapOptions::new()
        .len(STACK_SIZE)
        .stack()
        .map_anon()
    {
        // SAFETY: the mapping is aligned and ours alone, and `run` neither returns nor unwinds.
        Ok(mut stack) => unsafe {
            libc::mprotect(stack.as_mut_ptr().cast(), PAGE_SIZE, libc::PROT_NONE);
            psm::on_stack(stack.as_mut_ptr(), STACK_SIZE, || run())
        },
        // A tight limit on memory leaves the usual stack, which is enough for all but absurd nesting.
        Err(_) => run(),
    }
}

fn run() -> ! {
    let arguments = std::env::args_os().skip(1).collect();
    let status = std::panic::catch_unwind(|| minicpp::cli::main(arguments));
    _ = std::io::stdout().flush();
    // SAFETY: all output is written. This skips the tidying that nobody would see.
    unsafe { libc::_exit(status.unwrap_or(PANICKED).into()) }
}
