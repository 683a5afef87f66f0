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
            let annotate = |unit: &mut Unit| {
                let annotating = lower::Options {
                    annotate: true,
                    ..lower::Options::default()
                };
                Ok(driver.lower(unit, annotating)?.annotations)
            };
            let make_page = |unit: &mut Unit, subjects: &[lower::Subject]| {
                let annotations = annotate(unit)?;
                explain::page(view_of(unit), &annotations, all, subjects)
                    .map_err(|reason| driver.fail(reason))
            };
            let text = if runs {
                let (run, page) = driver.record_run(unit, make_page)?;
                page.render(Some(&run))
            } else if format == ExplainFormat::Html {
                make_page(unit, &[])?.render(None)
            } else {
                let annotations = annotate(unit)?;
                explain::listing(view_of(unit), &annotations, all)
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
