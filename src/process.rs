//! Runs a child process under limits. They catch mistakes, and are no sandbox.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::interrupt;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
    /// The size of the largest file, which standard output and standard error are too.
    pub output_bytes: u64,
}

pub struct Finished {
    pub status: ExitStatus,
    pub timed_out: bool,
    pub time: Duration,
    pub peak_memory_bytes: u64,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Finished {
    /// The exit status as a `NAME.status` file holds it: a number, or a signal's name.
    pub fn status_text(&self) -> String {
        const NAMES: [&str; 15] = [
            "HUP", "INT", "QUIT", "ILL", "TRAP", "ABRT", "BUS", "FPE", "KILL", "USR1", "SEGV",
            "USR2", "PIPE", "ALRM", "TERM",
        ];
        match self.status.signal() {
            Some(signal) => NAMES
                .get(signal as usize - 1)
                .map_or(format!("signal {signal}"), |name| format!("SIG{name}")),
            None => self.status.code().unwrap_or_default().to_string(),
        }
    }
}

pub fn run(command: &mut Command, limits: Limits) -> io::Result<Finished> {
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?)
        .process_group(0);
    // SAFETY: `restrict` makes only system calls, which are safe between fork and exec.
    unsafe { command.pre_exec(move || restrict(limits)) };
    let start = Instant::now();
    let id = spawn(command)?;
    let (finished, watch) = mpsc::channel::<()>();
    let timed_out = std::thread::scope(|scope| {
        let watchdog = scope.spawn(move || {
            let tick = limits.time.min(Duration::from_millis(50));
            let is_overdue = || start.elapsed() >= limits.time || interrupt::is_pending();
            while watch.recv_timeout(tick) == Err(RecvTimeoutError::Timeout) && !is_overdue() {}
            // The child is not yet reaped, so its number cannot have passed to another process.
            kill(-id);
            kill(id);
            is_overdue()
        });
        // SAFETY: the pointer is to a live local.
        unsafe {
            libc::waitid(
                libc::P_PID,
                id as libc::id_t,
                &mut std::mem::zeroed(),
                libc::WEXITED | libc::WNOWAIT,
            )
        };
        drop(finished);
        watchdog.join().expect("the watchdog does not panic")
    });
    let (status, peak_memory_bytes) = reap(id);
    Ok(Finished {
        status,
        timed_out,
        time: start.elapsed(),
        peak_memory_bytes,
        stdout: contents(stdout)?,
        stderr: contents(stderr)?,
    })
}

/// Runs `work`, then ends any process that a child left behind outside its process group.
pub fn leaving_no_orphans<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: this only makes the orphans among our descendants our own children.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) };
    let result = work();
    loop {
        let threads = std::fs::read_dir("/proc/self/task")
            .into_iter()
            .flatten()
            .flatten();
        let lists: String = threads
            .flat_map(|thread| std::fs::read_to_string(thread.path().join("children")))
            .collect();
        let orphans: Vec<libc::pid_t> = lists.split_whitespace().flat_map(str::parse).collect();
        if orphans.is_empty() {
            return result;
        }
        orphans.iter().for_each(|&orphan| kill(orphan));
        orphans.iter().for_each(|&orphan| _ = reap(orphan));
    }
}

fn spawn(command: &mut Command) -> io::Result<libc::pid_t> {
    command.spawn().map(|child| child.id() as libc::pid_t)
}

fn restrict(limits: Limits) -> io::Result<()> {
    let resources = [
        (libc::RLIMIT_DATA, limits.memory_bytes),
        (libc::RLIMIT_FSIZE, limits.output_bytes + 1),
        (libc::RLIMIT_CORE, 0),
    ];
    // SAFETY: the pointers are to live temporaries. A call fails only if a tighter limit already holds.
    unsafe {
        for (resource, limit) in resources {
            libc::setrlimit(
                resource,
                &libc::rlimit {
                    rlim_cur: limit,
                    rlim_max: limit,
                },
            );
        }
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
    }
    Ok(())
}

fn kill(target: libc::pid_t) {
    // SAFETY: the target is our own child, or its process group.
    unsafe { libc::kill(target, libc::SIGKILL) };
}

/// Waits for a child, and returns how it ended and the most memory that it held.
fn reap(id: libc::pid_t) -> (ExitStatus, u64) {
    let mut status = 0;
    // SAFETY: the pointers are to live locals, and all zeros are a valid `rusage`.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(id, &mut status, 0, &mut usage);
        usage
    };
    (ExitStatus::from_raw(status), usage.ru_maxrss as u64 * 1024)
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
