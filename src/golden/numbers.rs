//! Compares outputs whose numbers may differ a little.

/// Whether two texts are equal but for numbers that are within `tolerance`, absolutely or relatively.
pub fn are_close(mut expected: &[u8], mut actual: &[u8], tolerance: f64) -> bool {
    loop {
        let lengths = match (leading_number(expected), leading_number(actual)) {
            (Some(wanted), Some(found)) if is_close(wanted, found, tolerance) => {
                (wanted.len(), found.len())
            }
            (None, None) if expected.is_empty() => return actual.is_empty(),
            (None, None) if expected.first() == actual.first() => (1, 1),
            _ => return false,
        };
        (expected, actual) = (&expected[lengths.0..], &actual[lengths.1..]);
    }
}

/// Two whole numbers are counts or names, which no rounding excuses.
fn is_close(expected: &str, actual: &str, tolerance: f64) -> bool {
    let is_whole = |number: &str| !number.contains(['.', 'e', 'E']);
    match (expected.parse::<f64>(), actual.parse::<f64>()) {
        _ if expected == actual => true,
        (Ok(wanted), Ok(found))
            if wanted.is_finite() && !(is_whole(expected) && is_whole(actual)) =>
        {
            (wanted - found).abs() <= tolerance * wanted.abs().max(1.0)
        }
        _ => false,
    }
}

/// Such as `-12`, `0.5` or `1e-09`.
fn leading_number(text: &[u8]) -> Option<&str> {
    // The end of a part that has one of `prefixes` and then digits.
    let part_end = |start: usize, prefixes: &[&str]| {
        let prefix = prefixes
            .iter()
            .find(|prefix| text[start..].starts_with(prefix.as_bytes()))?;
        let first = start + prefix.len();
        let digits = text[first..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        (digits > 0).then_some(first + digits)
    };
    let whole = part_end(0, &["-", ""])?;
    let fraction = part_end(whole, &["."]).unwrap_or(whole);
    let end = part_end(fraction, &["e+", "e-", "e", "E+", "E-", "E"]).unwrap_or(fraction);
    str::from_utf8(&text[..end]).ok()
}
