//! Works on several source files at once, and reports on them as if they had been taken one by one.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Once, OnceLock};
use std::thread;

use super::{Driver, Result, all};
use crate::STACK_SIZE;
use crate::source::SourceMap;

impl Driver<'_> {
    /// Does `work` for each file, with a driver of its own. It goes on after a failure, so as to report on every file.
    pub(super) fn for_each_file<T: Send + Sync>(
        &self,
        paths: &[&Path],
        work: impl Fn(&mut Driver, &Path) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let turns: Vec<_> = paths.iter().map(|_| Once::new()).collect();
        let results: Vec<_> = paths.iter().map(|_| OnceLock::new()).collect();
        // Files are taken in order, so one that waits for earlier ones never waits for ever.
        let next = AtomicUsize::new(0);
        let take_files = || {
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(path) = paths.get(index) else { break };
                let mut driver = self.after(&turns[..index]);
                turns[index].call_once(|| _ = results[index].set(work(&mut driver, path)));
            }
        };
        thread::scope(|scope| {
            for _ in 1..thread_count(paths.len()) {
                // If a thread cannot start, the others take its share.
                let builder = thread::Builder::new().stack_size(STACK_SIZE);
                _ = builder.spawn_scoped(scope, take_files);
            }
            take_files();
        });
        all(results.into_iter().filter_map(OnceLock::into_inner))
    }

    /// A driver that says nothing until `earlier_files` are done.
    fn after<'d>(&'d self, earlier_files: &'d [Once]) -> Driver<'d> {
        Driver {
            options: self.options,
            sources: SourceMap::default(),
            reports: self.reports.clone(),
            earlier_files,
            library_choice: self.library_choice.clone(),
        }
    }
}

fn thread_count(file_count: usize) -> usize {
    match file_count {
        // Counting the cores takes several system calls.
        0 | 1 => 1,
        _ => thread::available_parallelism().map_or(1, |cores| file_count.min(cores.get())),
    }
}
