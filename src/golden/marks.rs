//! The comments by which a test's source asks for flags, errors and warnings.

use std::path::PathBuf;

use super::failure;
use crate::source::read_text;

#[derive(Default)]
pub struct Marks {
    /// From `// flags: ...`.
    pub flags: Vec<String>,
    expected: Vec<Message>,
}

/// A `// error: TEXT` or `// warning: TEXT` comment, or a diagnostic that the compiler printed.
struct Message {
    /// `FILE:LINE`, without folders.
    place: String,
    severity: &'static str,
    text: String,
}

const SEVERITIES: [&str; 2] = ["error", "warning"];

impl Marks {
    pub fn read(sources: &[PathBuf]) -> Result<Marks, String> {
        let mut marks = Marks::default();
        for source in sources {
            let text = read_text(source).map_err(|error| failure("read", source, &error))?;
            let text = String::from_utf8_lossy(&text).replace("\r\n", "\n");
            for (line, number) in text.split(['\n', '\r']).zip(1..) {
                let flags = line.trim().strip_prefix("// flags:").unwrap_or_default();
                marks
                    .flags
                    .extend(flags.split_whitespace().map(String::from));
                // A mark follows code, so a comment that only talks about an error is none.
                for comment in line
                    .split("// ")
                    .skip(1)
                    .filter(|_| !line.trim_start().starts_with("//"))
                {
                    let (word, text) = comment.split_once(':').unwrap_or((comment.trim(), ""));
                    let place = format!(
                        "{}:{number}",
                        source.file_name().unwrap_or_default().display()
                    );
                    if let Some(severity) =
                        SEVERITIES.into_iter().find(|&severity| severity == word)
                    {
                        marks.expected.push(Message {
                            place,
                            severity,
                            text: text.trim().into(),
                        });
                    }
                }
            }
        }
        Ok(marks)
    }

    pub fn expects(&self, severity: &str) -> bool {
        self.expected.iter().any(|mark| mark.severity == severity)
    }

    /// A line for each mark that no diagnostic meets, and for each diagnostic on a line without a mark.
    /// Warnings count only in a test that marks one.
    pub fn mismatches(&self, compiler_output: &str) -> String {
        let printed: Vec<Message> = compiler_output
            .lines()
            .filter_map(parse_diagnostic)
            .collect();
        let same_place = |a: &Message, b: &Message| a.place == b.place && a.severity == b.severity;
        let is_met = |mark: &&Message| {
            printed
                .iter()
                .any(|found| same_place(found, mark) && found.text.contains(&mark.text))
        };
        let is_marked = |found: &&Message| self.expected.iter().any(|mark| same_place(found, mark));
        let missing = self
            .expected
            .iter()
            .filter(|mark| !is_met(mark))
            .map(|mark| ("missing", mark));
        let unmarked = printed
            .iter()
            .filter(|found| self.expects(found.severity) && !is_marked(found));
        let describe =
            |(
                fault,
                Message {
                    place,
                    severity,
                    text,
                },
            ): (&str, &Message)| { format!("{place}: {fault} {severity}: {text}\n") };
        missing
            .chain(unmarked.map(|found| ("unexpected", found)))
            .map(describe)
            .collect()
    }
}

/// Reads a line of the form `FILE:LINE:COL: error: TEXT`.
fn parse_diagnostic(line: &str) -> Option<Message> {
    let split = |severity| {
        line.split_once(&format!(": {severity}: "))
            .map(|(place, text)| (place, severity, text))
    };
    let (place, severity, text) = SEVERITIES
        .into_iter()
        .filter_map(split)
        .min_by_key(|(place, ..)| place.len())?;
    let (place, column) = place.rsplit_once(':').filter(|_| !line.starts_with(' '))?;
    column.parse::<u32>().ok()?;
    Some(Message {
        place: place.rsplit('/').next()?.into(),
        severity,
        text: text.into(),
    })
}
