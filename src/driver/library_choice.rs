//! A command that sees the whole program turns to libstdc++ by itself, if the program needs that and it is installed.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Driver, Failed, Result};
use crate::diagnostic::Diagnostic;
use crate::gcc;
use crate::source::{SourceMap, is_source_file};

#[derive(Clone, Default)]
pub struct LibraryChoice {
    may_change: bool,
    must_change: Arc<AtomicBool>,
    has_changed: bool,
}

impl Driver<'_> {
    /// Does `work`, and does it again with libstdc++ if it gives up for lack of that.
    pub(super) fn with_suitable_library<T>(
        &mut self,
        inputs: &[PathBuf],
        work: impl Fn(&mut Driver) -> Result<T>,
    ) -> Result<T> {
        // Standard input cannot be read twice, and objects cannot be compiled again.
        let can_repeat = inputs.iter().all(|path| path != Path::new("-"))
            && inputs.iter().any(|path| is_source_file(path));
        self.library_choice.may_change = can_repeat && !self.options.preprocessor.uses_libstdcxx();
        let result = work(self);
        if !self.library_choice.must_change.load(Ordering::Relaxed) {
            return result;
        }
        let mut options = self.options.clone();
        options.preprocessor.folders.libstdcxx = gcc::header_folders();
        let mut again = Driver::new(&options);
        again.library_choice.has_changed = true;
        // What has been reported once is not reported again.
        again.reports = self.reports.clone();
        work(&mut again)
    }

    /// Fails without a word if libstdc++ is needed and can be tried.
    pub(super) fn give_up_if(&self, needs_libstdcxx: bool) -> Result<()> {
        if needs_libstdcxx && self.library_choice.may_change && gcc::header_folders().is_some() {
            self.library_choice
                .must_change
                .store(true, Ordering::Relaxed);
            return Err(Failed);
        }
        Ok(())
    }

    /// Nobody asked for libstdc++, so an error inside it must not count against the program.
    pub(super) fn excuse_libstdcxx(&self, diagnostic: &mut Diagnostic, sources: &SourceMap) {
        let is_inside = self.library_choice.has_changed && sources.is_system(diagnostic.span);
        if is_inside && diagnostic.is_error() && !diagnostic.is_unsupported() {
            let what = format!(
                "this use of g++'s library, which the program needs: {}",
                diagnostic.message
            );
            *diagnostic = Diagnostic {
                notes: std::mem::take(&mut diagnostic.notes),
                ..Diagnostic::unsupported(diagnostic.span, what)
            };
        }
    }
}
