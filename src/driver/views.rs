//! `minicpp explain`.

use std::path::Path;

use super::{Driver, Options, Result, Unit};
use crate::explain::{self, ExplainFormat};
use crate::lower;

impl Driver<'_> {
    pub fn explain(
        &mut self,
        path: &Path,
        all: bool,
        format: ExplainFormat,
        runs: bool,
    ) -> Result<()> {
        // A recorded run is a checked one, in the library too.
        let options = Options {
            is_checked: runs,
            defines_imports: runs,
            unchecked: lower::Unchecked::default(),
            ..self.options.clone()
        };
        Driver::new(&options).analyse(path, |driver, unit| {
            let run = runs.then(|| driver.record_run(unit)).transpose()?;
            let annotating = lower::Options {
                annotate: true,
                ..lower::Options::default()
            };
            let annotations = driver.lower(unit, annotating)?.annotations;
            let text = match format {
                ExplainFormat::Text => explain::listing(view_of(unit), &annotations, all),
                ExplainFormat::Html => {
                    explain::page(view_of(unit), &annotations, all, run.as_ref())
                        .map_err(|reason| driver.fail(reason))?
                }
            };
            driver.print(text.as_bytes())
        })
    }
}

pub(super) fn view_of<'u, 'a>(unit: &'u Unit<'a>) -> explain::Unit<'u, 'a> {
    explain::Unit {
        model: &unit.sema.model,
        abi: &unit.sema.abi,
        sources: unit.sources,
    }
}
