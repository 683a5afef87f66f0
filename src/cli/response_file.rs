//! `@FILE` stands for the words in that file. Build tools use it for long command lines.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};

const NESTING_LIMIT: usize = 32;

/// As with g++, a word stays as it is if there is no such file. So do the program's own arguments, after `--`.
pub fn expand(arguments: Vec<OsString>, depth: usize) -> Result<Vec<OsString>, String> {
    let mut expanded = Vec::new();
    let mut arguments = arguments.into_iter();
    while let Some(argument) = arguments.next() {
        let path = argument
            .as_bytes()
            .strip_prefix(b"@")
            .map(OsStr::from_bytes);
        match path.and_then(|path| crate::source::read_text(path.as_ref()).ok()) {
            Some(_) if depth == NESTING_LIMIT => {
                return Err(format!(
                    "'{}' nests deeper than the limit of {NESTING_LIMIT}",
                    argument.display()
                ));
            }
            Some(mut text) => {
                text.retain(|&byte| byte != b'\r');
                let words = shlex::bytes::split(&text);
                let words = words
                    .ok_or_else(|| format!("a quote in '{}' is not closed", argument.display()))?;
                expanded.extend(expand(
                    words.into_iter().map(OsString::from_vec).collect(),
                    depth + 1,
                )?);
            }
            None if argument == "--" => {
                expanded.extend([argument].into_iter().chain(&mut arguments))
            }
            None => expanded.push(argument),
        }
    }
    Ok(expanded)
}
