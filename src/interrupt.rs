//! Holds back Ctrl-C while there are temporary files or child processes to clear away.

use std::sync::atomic::{AtomicI32, Ordering};

const SIGNALS: [libc::c_int; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];

static PENDING: AtomicI32 = AtomicI32::new(0);

extern "C" fn record(signal: libc::c_int) {
    PENDING.store(signal, Ordering::Relaxed);
}

/// Runs `work`. A signal that asks the process to end takes effect only afterwards.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: the handler only stores to an atomic.
    let earlier = SIGNALS
        .map(|signal| unsafe { libc::signal(signal, record as *const () as libc::sighandler_t) });
    let result = work();
    // SAFETY: these are the handlers that were there before, and `raise` takes any signal.
    unsafe {
        SIGNALS
            .into_iter()
            .zip(earlier)
            .for_each(|(signal, handler)| _ = libc::signal(signal, handler));
        if is_pending() {
            libc::raise(PENDING.swap(0, Ordering::Relaxed));
        }
    }
    result
}

/// Whether long work under `deferred` should stop early.
pub fn is_pending() -> bool {
    PENDING.load(Ordering::Relaxed) != 0
}
