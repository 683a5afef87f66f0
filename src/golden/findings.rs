//! Recognises the reports of `--checked` in what a program wrote on standard error.

/// The report of a fault, from its first line to the end of its call stack.
pub fn fault(stderr: &str) -> Option<String> {
    let lines: Vec<_> = stderr.lines().collect();
    let first = lines.iter().rposition(|line| !line.starts_with("  "))?;
    let has_call_stack = lines[first..].iter().any(|line| line.starts_with("  in "));
    let is_report = lines[first].contains("error: ") && has_call_stack
        || lines[first].ends_with("error: stack overflow");
    is_report.then(|| lines[first..].join("\n"))
}

/// The line for each place whose blocks were never given back.
pub fn leaks(stderr: &str) -> Option<String> {
    let is_leak = |line: &&str| line.contains(": leak: ") && line.contains(" allocated here");
    let lines: Vec<_> = stderr.lines().filter(is_leak).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}
