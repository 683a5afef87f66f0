//! Reads the format of a `printf` or `scanf`.

use crate::model::{IntegerKind, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Printf,
    Scanf,
}

/// What a conversion takes. For `scanf`, the argument points to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Number(Type),
    Text,
    Pointer,
    /// One that is too rare to check, such as `%ls`.
    Anything,
}

pub(super) struct Format<'t> {
    /// The arguments that it asks for, in order.
    pub requests: Vec<Request<'t>>,
    /// How many characters stand for themselves.
    pub plain_length: usize,
}

/// One argument that a format asks for.
pub(super) struct Request<'t> {
    /// Such as `%-5.2f`.
    text: &'t [u8],
    /// Such as `-5.2`.
    options: &'t [u8],
    /// It is `*` for an argument that gives a width or a precision.
    pub letter: u8,
    pub wanted: Wanted,
}

pub(super) enum Unreadable {
    /// It has numbered arguments, as in `%1$d`.
    Numbered,
    Unknown(String),
}

impl<'t> Format<'t> {
    pub fn read(family: Family, mut text: &'t [u8]) -> Result<Self, Unreadable> {
        let mut format = Format {
            requests: Vec::new(),
            plain_length: 0,
        };
        while let Some(percent) = text.iter().position(|&byte| byte == b'%') {
            format.plain_length += percent;
            text = format.read_conversion(family, &text[percent..])?;
        }
        format.plain_length += text.len();
        Ok(format)
    }

    /// Gives what follows the conversion.
    fn read_conversion(&mut self, family: Family, start: &'t [u8]) -> Result<&'t [u8], Unreadable> {
        let option_bytes: &[u8] = match family {
            Family::Printf => b"0123456789.*-+ #'$",
            Family::Scanf => b"0123456789*'$m",
        };
        let (options, rest) = split_while(&start[1..], option_bytes);
        let (length, rest) = split_while(rest, b"hlLqjzt");
        let letter = rest.first().copied().unwrap_or_default();
        let rest = after_conversion(rest);
        let text = &start[..start.len() - rest.len()];
        let stars = options.iter().filter(|&&byte| byte == b'*').count();
        if options.contains(&b'$') {
            return Err(Unreadable::Numbered);
        } else if letter == b'%' || letter == b'm' || family == Family::Scanf && stars > 0 {
            self.plain_length += usize::from(letter == b'%');
            return Ok(rest);
        }
        let wanted = match wanted_by(family, length, letter) {
            None => return Err(Unreadable::Unknown(shown(text))),
            Some(_) if options.contains(&b'm') => Wanted::Anything,
            Some(wanted) => wanted,
        };
        let widths = std::iter::repeat_n((b'*', Wanted::Number(Type::INT)), stars);
        let requests = widths.chain([(letter, wanted)]);
        self.requests
            .extend(requests.map(|(letter, wanted)| Request {
                text,
                options,
                letter,
                wanted,
            }));
        Ok(rest)
    }
}

impl Request<'_> {
    pub fn conversion(&self) -> String {
        shown(self.text)
    }

    pub fn has_flag(&self, flag: u8) -> bool {
        split_while(self.options, FLAGS).0.contains(&flag)
    }

    /// It is 0 if there is none, or if an argument gives it.
    pub fn width(&self) -> u64 {
        leading_number(split_while(self.options, FLAGS).1)
    }

    /// It is 0 if an argument gives it.
    pub fn precision(&self) -> Option<u64> {
        let point = self.options.iter().position(|&byte| byte == b'.')?;
        Some(leading_number(&self.options[point + 1..]))
    }
}

const FLAGS: &[u8] = b"0-+ #'";

fn shown(conversion: &[u8]) -> String {
    String::from_utf8_lossy(conversion)
        .escape_debug()
        .to_string()
}

/// `printf` counts in an `int`, so nothing larger needs to be exact.
fn leading_number(text: &[u8]) -> u64 {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit());
    digits.fold(0, |number, digit| {
        (number * 10 + u64::from(digit - b'0')).min(u32::MAX.into())
    })
}

fn split_while<'t>(text: &'t [u8], allowed: &[u8]) -> (&'t [u8], &'t [u8]) {
    text.split_at(
        text.iter()
            .take_while(|byte| allowed.contains(byte))
            .count(),
    )
}

/// Skips a conversion's letter, or a whole set such as `[^]\n]`.
fn after_conversion(text: &[u8]) -> &[u8] {
    match text {
        [b'[', b'^', _, set @ ..] | [b'[', _, set @ ..] => set
            .splitn(2, |&byte| byte == b']')
            .nth(1)
            .unwrap_or_default(),
        _ => text.get(1..).unwrap_or_default(),
    }
}

fn wanted_by(family: Family, length: &[u8], letter: u8) -> Option<Wanted> {
    let is_scanf = family == Family::Scanf;
    Some(match (letter, length) {
        (b'u' | b'o' | b'x' | b'X', b"") => Wanted::Number(Type::UNSIGNED),
        (b'd' | b'i' | b'u' | b'o' | b'x' | b'X' | b'b', _) => Wanted::Number(match length {
            b"hh" if is_scanf => Type::CHAR,
            b"h" if is_scanf => IntegerKind::Short.ty(),
            b"" | b"h" | b"hh" => Type::INT,
            b"ll" | b"q" | b"L" => IntegerKind::LongLong.ty(),
            b"z" => Type::SIZE,
            _ => Type::LONG,
        }),
        (b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A', _) => {
            Wanted::Number(match length {
                b"" if is_scanf => Type::FLOAT,
                b"" | b"l" => Type::DOUBLE,
                _ => Type::LONG_DOUBLE,
            })
        }
        (b'c', b"") => Wanted::Number(if is_scanf { Type::CHAR } else { Type::INT }),
        (b's', b"") => Wanted::Text,
        (b'[', b"") if is_scanf => Wanted::Text,
        (b'p', _) => Wanted::Pointer,
        (b'c' | b's' | b'[' | b'n' | b'C' | b'S', _) => Wanted::Anything,
        _ => return None,
    })
}
