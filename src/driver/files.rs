//! Reads inputs and writes outputs, with plain messages when that fails.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::{Driver, Failed, Product, Result};
use crate::diagnostic::Diagnostic;
use crate::output::write_file;
use crate::preprocess::Dependency;
use crate::source::{Span, describe_io_error, is_header, is_source_file, read_text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    Source,
    /// A header on the command line, as in `g++ *.cpp *.h`. It makes no code.
    Header,
    /// An object file, an archive or a shared library.
    Binary,
}

impl Driver<'_> {
    pub(super) fn input_kind(&self, path: &Path) -> Result<InputKind> {
        if self.options.all_inputs_are_headers {
            return Ok(InputKind::Header);
        } else if is_source_file(path)
            || path.extension() == Some("c".as_ref())
            || path == Path::new("-")
        {
            return Ok(InputKind::Source);
        }
        let mut magic = Vec::new();
        File::open(path)
            .and_then(|file| file.take(4).read_to_end(&mut magic))
            .map_err(|error| self.unreadable(path, &error))?;
        match &magic[..] {
            b"\x7FELF" | b"!<ar" | b"!<th" => Ok(InputKind::Binary),
            // Some libraries are linker scripts.
            _ if path
                .extension()
                .is_some_and(|extension| extension == "so" || extension == "a") =>
            {
                Ok(InputKind::Binary)
            }
            _ if self.options.all_inputs_are_sources => Ok(InputKind::Source),
            _ if is_header(path) => Ok(InputKind::Header),
            _ => {
                let message = format!(
                    "'{}' is not a C++ source file, an object file or a library",
                    path.display()
                );
                Err(self.fail_with(
                    Diagnostic::error(Span::NOWHERE, message)
                        .with_hint("if it is C++, name it NAME.cpp or pass '-x c++'"),
                ))
            }
        }
    }

    /// The name to show for a source file, and its text. `-` is standard input.
    pub(super) fn read_source<'p>(&self, path: &'p Path) -> Result<(&'p Path, Vec<u8>)> {
        let (name, file) = if path == Path::new("-") {
            (Path::new("<stdin>"), Path::new("/dev/stdin"))
        } else {
            (path, path)
        };
        Ok((
            name,
            read_text(file).map_err(|error| self.unreadable(name, &error))?,
        ))
    }

    fn unreadable(&self, path: &Path, error: &io::Error) -> Failed {
        let error = Diagnostic::error(
            Span::NOWHERE,
            format!(
                "cannot read '{}': {}",
                path.display(),
                describe_io_error(error)
            ),
        );
        let source = path.with_added_extension("cpp");
        self.fail_with(if source.is_file() {
            error.with_hint(format!("did you mean '{}'?", source.display()))
        } else {
            error
        })
    }

    /// Refuses an output that would replace one of `inputs`.
    pub fn protect_inputs(
        &self,
        output: Option<&Path>,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<()> {
        let identity = |path: &Path| {
            path.metadata()
                .ok()
                .filter(|file| file.is_file())
                .map(|file| (file.dev(), file.ino()))
        };
        let Some((output, existing)) = output.and_then(|output| Some((output, identity(output)?)))
        else {
            return Ok(());
        };
        if inputs
            .into_iter()
            .any(|input| identity(input.as_ref()) == Some(existing))
        {
            return Err(self.fail(format!(
                "the output '{}' is also an input, and would be lost",
                output.display()
            )));
        }
        // `-o main.cpp util.cpp` is a slip that costs a student their work.
        let writes_source = self.options.product == Product::PreprocessedText;
        if !writes_source && (is_source_file(output) || is_header(output)) {
            return Err(self.fail(format!(
                "the output '{}' is a source file, and would be lost",
                output.display()
            )));
        }
        Ok(())
    }

    /// Writes to the file that `-o` names, or else to standard output.
    pub fn print(&self, bytes: &[u8]) -> Result<()> {
        match self
            .options
            .output
            .as_deref()
            .filter(|&path| path != Path::new("-"))
        {
            Some(path) => self.write(path, bytes),
            None => {
                let written = io::stdout()
                    .write_all(bytes)
                    .and_then(|()| io::stdout().flush());
                written.map_err(|error| {
                    self.fail(format!(
                        "cannot write to standard output: {}",
                        describe_io_error(&error)
                    ))
                })
            }
        }
    }

    pub(super) fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        write_file(path, bytes).map_err(|error| self.unwritable(path, &error))
    }

    pub(super) fn unwritable(&self, path: &Path, error: &io::Error) -> Failed {
        self.fail(format!(
            "cannot write '{}': {}",
            path.display(),
            describe_io_error(error)
        ))
    }

    /// Where `-c` puts the object of `source`.
    pub(super) fn object_path(&self, source: &Path) -> PathBuf {
        let named = self
            .options
            .output
            .clone()
            .filter(|_| self.options.product >= Product::Assembly);
        named.unwrap_or_else(|| {
            Path::new(source.file_name().unwrap_or_default()).with_extension("o")
        })
    }

    /// Obeys `-MMD`.
    pub(super) fn write_dependencies(&self, source: &Path, headers: &[Dependency]) -> Result<()> {
        if !self.options.dependencies.are_written {
            return Ok(());
        }
        let path = self
            .options
            .dependencies
            .file
            .clone()
            .unwrap_or_else(|| self.object_path(source).with_extension("d"));
        let inputs = headers.iter().map(|header| &*header.path);
        self.protect_inputs(Some(&path), inputs.chain([source]))?;
        self.write(&path, self.make_rule(source, headers).as_bytes())
    }

    /// The rule that tells `make` which headers an object depends on.
    pub(super) fn make_rule(&self, source: &Path, headers: &[Dependency]) -> String {
        let quote = |path: &Path| {
            let path = path.strip_prefix(".").unwrap_or(path).display().to_string();
            path.replace('$', "$$")
                .replace(' ', "\\ ")
                .replace('#', "\\#")
        };
        let flags = &self.options.dependencies;
        let listed = headers
            .iter()
            .filter(|header| flags.has_system_headers || !header.is_system);
        let headers: Vec<_> = listed.map(|header| &header.path).collect();
        let target = if flags.targets.is_empty() {
            quote(&self.object_path(source))
        } else {
            flags.targets.join(" ")
        };
        let mut rule = format!("{target}: {}", quote(source));
        rule.extend(
            headers
                .iter()
                .map(|header| format!(" \\\n  {}", quote(header))),
        );
        rule.extend(
            headers
                .iter()
                .filter(|_| flags.has_phony_targets)
                .map(|header| format!("\n{}:", quote(header))),
        );
        rule + "\n"
    }
}
