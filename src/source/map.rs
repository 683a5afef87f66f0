//! The files of a translation unit, and the way from a span to a file, line and column.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;
use std::sync::OnceLock;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Span, WarningPragmas};

/// The size of the largest source file, in bytes.
const FILE_SIZE_LIMIT: u64 = 64 << 20;

/// Drops a byte-order mark. UTF-16 that had one becomes UTF-8, and all other bytes pass through.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
}

/// Reads and decodes a text file.
pub fn read_text(path: &Path) -> io::Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(FILE_SIZE_LIMIT) as usize + 1);
    if file.take(FILE_SIZE_LIMIT + 1).read_to_end(&mut bytes)? as u64 > FILE_SIZE_LIMIT {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {FILE_SIZE_LIMIT} bytes"
        )));
    }
    let mut text = Vec::with_capacity(bytes.len() + 1);
    decoded(&bytes[..]).read_to_end(&mut text)?;
    if text.contains(&0) {
        return Err(io::Error::other(
            "it is a binary file, or UTF-16 without a byte-order mark",
        ));
    }
    Ok(text)
}

/// Whether a file's extension is that of a C++ source file or a module's interface.
pub fn is_source_file(path: &Path) -> bool {
    let extensions = [
        "cpp", "cc", "cxx", "C", "c++", "cp", "CPP", "ii", "cppm", "ccm", "cxxm", "ixx",
    ];
    path.extension()
        .is_some_and(|extension| extensions.iter().any(|known| extension == *known))
}

pub fn is_header(path: &Path) -> bool {
    ["h", "hh", "hpp", "hxx", "H", "h++", "tpp", "tcc"]
        .iter()
        .any(|wanted| path.extension() == Some(wanted.as_ref()))
}

/// The reason for a failure, without Rust's "(os error 2)".
pub fn describe_io_error(error: &io::Error) -> String {
    let text = error.to_string();
    text.split_once(" (os error")
        .map_or(text.clone(), |(reason, _)| reason.to_lowercase())
}

/// The pairs of `-ffile-prefix-map=OLD=NEW`, which keep a machine's paths out of what it builds.
#[derive(Clone, Debug, Default)]
pub struct PrefixMap(pub Vec<(String, String)>);

impl PrefixMap {
    /// The last pair that fits counts.
    pub fn apply(&self, path: &str) -> String {
        let replace =
            |(old, new): &(String, String)| Some(format!("{new}{}", path.strip_prefix(old)?));
        self.0
            .iter()
            .rev()
            .find_map(replace)
            .unwrap_or_else(|| path.to_string())
    }
}

/// A place as people count it: lines and columns start at 1, and a column is a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub file: &'a str,
    pub line: u32,
    pub column: u32,
}

impl std::fmt::Display for Location<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}:{}:{}", self.file, self.line, self.column)
    }
}

pub struct SourceFile {
    /// The path as the user gave it, or `<vector>` for a library header.
    pub name: Cow<'static, str>,
    pub text: Cow<'static, [u8]>,
    /// The offset of the first byte.
    pub start: u32,
    /// The offsets at which the file starts and stops being a system header, in turns.
    system_bounds: Vec<u32>,
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    pub fn new(
        name: impl Into<Cow<'static, str>>,
        text: impl Into<Cow<'static, [u8]>>,
        start: u32,
    ) -> SourceFile {
        SourceFile {
            name: name.into(),
            text: text.into(),
            start,
            system_bounds: Vec::new(),
            line_starts: OnceLock::new(),
        }
    }

    pub fn span(&self) -> Span {
        Span::new(self.start, self.start + self.text.len() as u32)
    }

    /// The line that holds `offset`, an offset in the space of spans.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.line_starts()
            .partition_point(|&start| start <= offset - self.start) as u32
    }

    pub fn line_count(&self) -> u32 {
        self.line_starts().len() as u32
    }

    /// The span of a line, without its line end.
    pub fn line_span(&self, line: u32) -> Span {
        let start = self.line_starts()[line as usize - 1];
        let end = self
            .line_starts()
            .get(line as usize)
            .map_or(self.text.len(), |&next| next as usize);
        let text = &self.text[start as usize..end];
        let length = text
            .iter()
            .rposition(|byte| !matches!(byte, b'\r' | b'\n'))
            .map_or(0, |last| last + 1);
        Span::new(self.start + start, self.start + start + length as u32)
    }

    /// The text of the part of `span` that lies in this file.
    pub fn slice(&self, span: Span) -> &[u8] {
        let end = (span.end.saturating_sub(self.start) as usize).min(self.text.len());
        &self.text[(span.start.saturating_sub(self.start) as usize).min(end)..end]
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let ends_line = |&index: &usize| match self.text[index] {
                b'\r' => self.text.get(index + 1) != Some(&b'\n'),
                byte => byte == b'\n',
            };
            std::iter::once(0)
                .chain(
                    (0..self.text.len())
                        .filter(ends_line)
                        .map(|index| index as u32 + 1),
                )
                .collect()
        })
    }
}

/// Every file of a translation unit.
#[derive(Default)]
pub struct SourceMap {
    files: Vec<SourceFile>,
    /// Lists the library's files. It is called only when a span leads into one of them.
    library: Option<fn() -> &'static [SourceFile]>,
    /// The last offset in use.
    end: u32,
    pub warning_pragmas: WarningPragmas,
    pub line_directives: Vec<LineDirective>,
}

/// What a `#line` makes of the rest of its file.
pub struct LineDirective {
    pub span: Span,
    pub shift: i64,
    pub name: Option<String>,
}

impl SourceMap {
    pub fn new(library: fn() -> &'static [SourceFile]) -> SourceMap {
        SourceMap {
            library: Some(library),
            ..SourceMap::default()
        }
    }

    /// Takes in another map's files, unless the space of offsets is full, and tells how far their spans have moved.
    pub fn append(&mut self, later: SourceMap) -> Option<u32> {
        let distance = self.end;
        let end = distance.checked_add(later.end);
        self.end = end.filter(|&end| end < Span::LIBRARY_START)?;
        self.library = later.library;
        for mut file in later.files {
            file.start += distance;
            for bound in &mut file.system_bounds {
                *bound += distance;
            }
            self.files.push(file);
        }
        Some(distance)
    }

    pub fn end(&self) -> u32 {
        self.end
    }

    /// Adds a file, unless the space of offsets is full.
    pub fn add(&mut self, name: impl Into<String>, text: Vec<u8>) -> Option<&SourceFile> {
        // The gap keeps the end of one file apart from the start of the next.
        let start = self.end + 1;
        if start as usize + text.len() >= Span::LIBRARY_START as usize {
            return None;
        }
        self.end = start + text.len() as u32;
        self.files.push(SourceFile::new(name.into(), text, start));
        self.files.last()
    }

    /// The user's files, the main one first.
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// The text that belongs to system headers, in order.
    pub fn system_spans(&self) -> impl Iterator<Item = Span> {
        self.files.iter().flat_map(|file| {
            let runs = file.system_bounds.chunks(2);
            runs.map(|run| Span::new(run[0], run.get(1).copied().unwrap_or(file.span().end)))
        })
    }

    /// Whether a span starts in a system header, in which nothing is warned of.
    pub fn is_system(&self, span: Span) -> bool {
        let bounds_before = |file: &SourceFile| {
            file.system_bounds
                .partition_point(|&bound| bound <= span.start)
        };
        !span.is_library()
            && self
                .file(span)
                .is_some_and(|file| bounds_before(file) % 2 == 1)
    }

    /// Says whether the rest of the file, from `span` on, is a system header.
    pub fn mark_system(&mut self, span: Span, is_system: bool) {
        let after = self.files.partition_point(|file| file.start <= span.start);
        if self.is_system(span) != is_system
            && let Some(file) = self.files[..after].last_mut()
            && file
                .system_bounds
                .last()
                .is_none_or(|&last| last < span.start)
        {
            file.system_bounds.push(span.start);
        }
    }

    pub fn file(&self, span: Span) -> Option<&SourceFile> {
        let files = if span.is_library() {
            self.library?()
        } else {
            &self.files[..]
        };
        files[..files.partition_point(|file| file.start <= span.start)].last()
    }

    /// The location as the program sees it, after any `#line`.
    pub fn presumed_location(&self, span: Span) -> Option<Location<'_>> {
        let mut location = self.location(span)?;
        let before = self.file(span)?.line_span(1).start..span.start;
        let mut directives = self.line_directives.iter().rev();
        if let Some(directive) = directives.find(|directive| before.contains(&directive.span.start))
        {
            location.line = (i64::from(location.line) + directive.shift) as u32;
            location.file = directive.name.as_deref().unwrap_or(location.file);
        }
        Some(location)
    }

    /// Where a span starts, or `None` if it is nowhere.
    pub fn location(&self, span: Span) -> Option<Location<'_>> {
        let file = self.file(span)?;
        let line = file.line_of(span.start);
        let before = file.slice(Span::new(file.line_span(line).start, span.start));
        Some(Location {
            file: &file.name,
            line,
            column: String::from_utf8_lossy(before).chars().count() as u32 + 1,
        })
    }

    /// The line on which a span starts, or 0 if it is nowhere. This is quicker than `location`.
    pub fn line(&self, span: Span) -> u32 {
        self.file(span).map_or(0, |file| file.line_of(span.start))
    }

    pub fn bytes(&self, span: Span) -> &[u8] {
        self.file(span).map_or(&[], |file| file.slice(span))
    }

    pub fn text(&self, span: Span) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(span))
    }
}
