//! Decodes the spelling of a literal into plain data. Choosing its type is left to sema.

use rustc_apfloat::{Float, Round};

use crate::source::Symbol;

/// What is wrong with a literal, worded for a diagnostic.
pub type Error = String;

#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Integer(Integer),
    Floating(Floating),
    /// A number with a user-defined suffix, such as `12_km` or `1.5s`. `digits` is its spelling without the suffix:
    /// pass it to `number` for the value, or as text to a raw literal operator.
    UserDefined {
        digits: Symbol,
        suffix: Symbol,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integer {
    pub value: u64,
    /// A decimal literal without `u` never takes an unsigned type.
    pub is_decimal: bool,
    pub is_unsigned: bool,
    /// 0, 1 for `l` (and for `z`), or 2 for `ll`.
    pub long_count: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Floating {
    /// The decimal or hexadecimal spelling, without separators or suffix.
    pub digits: String,
    pub precision: Precision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Float,
    Double,
    LongDouble,
}

impl Floating {
    /// The value, rounded once to the format `F`.
    pub fn value<F: Float>(&self) -> F {
        F::from_str_r(&self.digits, Round::NearestTiesToEven)
            .expect("`number` checked the digits")
            .value
    }

    /// The bits of the value in its own precision: 32, 64 or 80 of them.
    pub fn bits(&self) -> u128 {
        match self.precision {
            Precision::Float => self.value::<rustc_apfloat::ieee::Single>().to_bits(),
            Precision::Double => self.value::<rustc_apfloat::ieee::Double>().to_bits(),
            Precision::LongDouble => self
                .value::<rustc_apfloat::ieee::X87DoubleExtended>()
                .to_bits(),
        }
    }
}

/// The prefix of a character or string literal: none, `u8`, `u`, `U` or `L`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    Ordinary,
    Utf8,
    Utf16,
    Utf32,
    Wide,
}

impl Encoding {
    /// The size of a code unit in bytes.
    pub fn unit_size(self) -> usize {
        match self {
            Encoding::Ordinary | Encoding::Utf8 => 1,
            Encoding::Utf16 => 2,
            Encoding::Utf32 | Encoding::Wide => 4,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Character {
    pub encoding: Encoding,
    /// The value in the literal's type, so `'\xff'` is -1.
    pub value: i64,
    /// A literal such as `'ab'`, whose type is `int`.
    pub is_multicharacter: bool,
    pub suffix: Option<Symbol>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StringLiteral {
    pub encoding: Encoding,
    /// The code units as they lie in memory, without the terminating zero.
    pub bytes: Vec<u8>,
    pub suffix: Option<Symbol>,
}

impl StringLiteral {
    /// The number of code units, without the terminating zero.
    pub fn length(&self) -> usize {
        self.bytes.len() / self.encoding.unit_size()
    }
}

/// Decodes the spelling of a `Number` token.
pub fn number(spelling: Symbol) -> Result<Number, Error> {
    let text = spelling.as_str();
    let (radix, prefix_length) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, 2),
        [b'0', b'b' | b'B', ..] => (2, 2),
        _ => (10, 0),
    };
    let (length, is_floating) = numeric_length(text, prefix_length, radix);
    let (digits, suffix) = text.split_at(length);
    let plain = if is_floating {
        floating(digits, suffix, radix)?.map(Number::Floating)
    } else {
        integer(&digits[prefix_length..], suffix, radix)?.map(Number::Integer)
    };
    match plain {
        Some(number) => Ok(number),
        None if suffix.starts_with('.') => Err("too many decimal points in this number".into()),
        None if suffix.contains(['.', '+', '-', '\'']) => {
            Err(format!("invalid suffix '{suffix}' on a number"))
        }
        None => Ok(Number::UserDefined {
            digits: Symbol::intern(digits),
            suffix: Symbol::intern(suffix),
        }),
    }
}

/// The length of a number without its suffix, and whether it has a point or an exponent.
fn numeric_length(text: &str, start: usize, radix: u32) -> (usize, bool) {
    let digits_end = |from: usize, radix: u32| {
        from + text[from..]
            .bytes()
            .take_while(|&byte| byte == b'\'' || (byte as char).is_digit(radix))
            .count()
    };
    let whole_end = digits_end(start, radix.max(10));
    let mut end = whole_end;
    if radix != 2 && text[end..].starts_with('.') {
        end = digits_end(end + 1, radix);
    }
    if radix != 2 && text[end..].starts_with(if radix == 16 { ['p', 'P'] } else { ['e', 'E'] }) {
        end = digits_end(
            end + 1 + usize::from(text[end + 1..].starts_with(['+', '-'])),
            10,
        );
    }
    (end, end > whole_end)
}

/// Returns `None` if the suffix is not a standard one.
fn integer(digits: &str, suffix: &str, radix: u32) -> Result<Option<Integer>, Error> {
    let length_suffix = suffix
        .strip_prefix(['u', 'U'])
        .or(suffix.strip_suffix(['u', 'U']));
    let long_count = match length_suffix.unwrap_or(suffix) {
        "" => 0,
        "l" | "L" | "z" | "Z" => 1,
        "ll" | "LL" => 2,
        _ => return Ok(None),
    };
    if digits.is_empty() {
        return Err("this number has no digits".into());
    }
    let radix = if radix == 10 && digits.starts_with('0') {
        8
    } else {
        radix
    };
    let mut value = 0u64;
    for character in digits.chars().filter(|&character| character != '\'') {
        let digit = character.to_digit(radix).ok_or_else(|| match radix {
            8 => format!(
                "invalid digit '{character}' in an octal number; a leading 0 makes a number octal"
            ),
            _ => format!("invalid digit '{character}' in a binary number"),
        })?;
        let next = value
            .checked_mul(radix.into())
            .and_then(|value| value.checked_add(digit.into()));
        value = next.ok_or("this integer is too large for any integer type")?;
    }
    Ok(Some(Integer {
        value,
        is_decimal: radix == 10,
        is_unsigned: length_suffix.is_some(),
        long_count,
    }))
}

/// Returns `None` if the suffix is not a standard one.
fn floating(digits: &str, suffix: &str, radix: u32) -> Result<Option<Floating>, Error> {
    let digits = digits.replace('\'', "");
    if radix == 16 && !digits.contains(['p', 'P']) {
        return Err("a hexadecimal floating literal needs an exponent, such as 'p0'".into());
    }
    if !digits.ends_with(|last: char| last.is_ascii_digit() || last == '.') {
        return Err("this exponent has no digits".into());
    }
    if radix == 16
        && rustc_apfloat::ieee::Double::from_str_r(&digits, Round::NearestTiesToEven).is_err()
    {
        return Err("this number has no digits".into());
    }
    let precision = match suffix {
        "" => Precision::Double,
        "f" | "F" => Precision::Float,
        "l" | "L" => Precision::LongDouble,
        _ => return Ok(None),
    };
    Ok(Some(Floating { digits, precision }))
}

/// Decodes the spelling of a `Character` token.
pub fn character(spelling: Symbol) -> Result<Character, Error> {
    let Quoted {
        encoding,
        body,
        suffix,
        ..
    } = Quoted::split(spelling.as_bytes());
    let mut bytes = Vec::new();
    decode(body, false, encoding, &mut bytes)?;
    let is_multicharacter = bytes.len() > encoding.unit_size();
    let value = match (encoding, &bytes[..]) {
        (_, []) => return Err("a character literal cannot be empty".into()),
        (Encoding::Ordinary | Encoding::Utf8, &[byte]) => (byte as i8).into(),
        (Encoding::Ordinary, _) => bytes
            .iter()
            .fold(0i32, |value, &byte| value << 8 | i32::from(byte))
            .into(),
        (Encoding::Utf16, &[low, high]) => u16::from_le_bytes([low, high]).into(),
        (Encoding::Utf32, &[a, b, c, d]) => u32::from_le_bytes([a, b, c, d]).into(),
        (Encoding::Wide, &[a, b, c, d]) => i32::from_le_bytes([a, b, c, d]).into(),
        _ => return Err("this character literal does not fit in one code unit".into()),
    };
    Ok(Character {
        encoding,
        value,
        is_multicharacter,
        suffix,
    })
}

/// Decodes and joins the spellings of adjacent `String` tokens.
pub fn string(spellings: impl IntoIterator<Item = Symbol>) -> Result<StringLiteral, Error> {
    let pieces: Vec<Quoted> = spellings
        .into_iter()
        .map(|spelling| Quoted::split(spelling.as_bytes()))
        .collect();
    let mut encodings = pieces
        .iter()
        .map(|piece| piece.encoding)
        .filter(|&encoding| encoding != Encoding::Ordinary);
    let encoding = encodings.next().unwrap_or(Encoding::Ordinary);
    if encodings.any(|other| other != encoding) {
        return Err("string literals with different prefixes cannot be joined".into());
    }
    let mut suffixes = pieces.iter().filter_map(|piece| piece.suffix);
    let suffix = suffixes.next();
    if suffixes.any(|other| Some(other) != suffix) {
        return Err("string literals with different suffixes cannot be joined".into());
    }
    let mut bytes = Vec::new();
    for piece in &pieces {
        decode(piece.body, piece.is_raw, encoding, &mut bytes)?;
    }
    Ok(StringLiteral {
        encoding,
        bytes,
        suffix,
    })
}

/// The parts of a character or string literal's spelling.
struct Quoted {
    encoding: Encoding,
    is_raw: bool,
    body: &'static [u8],
    suffix: Option<Symbol>,
}

impl Quoted {
    fn split(spelling: &'static [u8]) -> Quoted {
        let open = spelling
            .iter()
            .position(|byte| matches!(byte, b'"' | b'\''))
            .expect("a literal has quotes");
        let close = spelling
            .iter()
            .rposition(|&byte| byte == spelling[open])
            .expect("a literal has quotes");
        let (prefix, mut body, suffix) = (
            &spelling[..open],
            &spelling[open + 1..close],
            &spelling[close + 1..],
        );
        let is_raw = prefix.ends_with(b"R");
        if is_raw {
            let fence = body
                .iter()
                .position(|&byte| byte == b'(')
                .expect("a raw string has parentheses")
                + 1;
            body = &body[fence..body.len() - fence];
        }
        let encoding = match prefix {
            [b'u', b'8', ..] => Encoding::Utf8,
            [b'u', ..] => Encoding::Utf16,
            [b'U', ..] => Encoding::Utf32,
            [b'L', ..] => Encoding::Wide,
            _ => Encoding::Ordinary,
        };
        Quoted {
            encoding,
            is_raw,
            body,
            suffix: (!suffix.is_empty()).then(|| Symbol::intern_bytes(suffix)),
        }
    }
}

/// Appends the code units of the text between a literal's quotes.
fn decode(
    mut body: &[u8],
    is_raw: bool,
    encoding: Encoding,
    output: &mut Vec<u8>,
) -> Result<(), Error> {
    loop {
        let plain_length = body
            .iter()
            .position(|&byte| byte == b'\\' && !is_raw)
            .unwrap_or(body.len());
        let (plain, rest) = body.split_at(plain_length);
        if encoding.unit_size() == 1 {
            output.extend_from_slice(plain);
        } else {
            let text =
                str::from_utf8(plain).map_err(|_| "a wide literal must be saved as UTF-8")?;
            text.chars()
                .for_each(|character| push_character(character, encoding, output));
        }
        match rest {
            [_, escape @ ..] if !escape.is_empty() => {
                body = decode_escape(escape, encoding, output)?
            }
            _ => return Ok(()),
        }
    }
}

/// Decodes the escape sequence that follows a backslash, and returns the text after it.
fn decode_escape<'a>(
    text: &'a [u8],
    encoding: Encoding,
    output: &mut Vec<u8>,
) -> Result<&'a [u8], Error> {
    let (unit, rest) = match text[0] {
        b'o' if text.get(1) == Some(&b'{') => delimited_digits(&text[2..], 8)?,
        b'x' if text.get(1) == Some(&b'{') => delimited_digits(&text[2..], 16)?,
        b'N' if text.get(1) == Some(&b'{') => {
            let (character, rest) = named_character(&text[2..])?;
            push_character(character, encoding, output);
            return Ok(rest);
        }
        b'0'..=b'7' => leading_digits(text, 8, 3),
        b'x' if text.get(1).is_some_and(u8::is_ascii_hexdigit) => {
            leading_digits(&text[1..], 16, usize::MAX)
        }
        b'x' => return Err("'\\x' must be followed by hexadecimal digits".into()),
        letter @ (b'u' | b'U') => {
            let (code, rest) = universal_character(letter, &text[1..])?;
            let character =
                char::from_u32(code).ok_or_else(|| format!("U+{code:X} is not a character"))?;
            push_character(character, encoding, output);
            return Ok(rest);
        }
        b'a' => (0x07, &text[1..]),
        b'b' => (0x08, &text[1..]),
        b't' => (0x09, &text[1..]),
        b'n' => (0x0A, &text[1..]),
        b'v' => (0x0B, &text[1..]),
        b'f' => (0x0C, &text[1..]),
        b'r' => (0x0D, &text[1..]),
        b'e' | b'E' => (0x1B, &text[1..]),
        // Any other character stands for itself, as in g++.
        byte if byte.is_ascii() => (byte.into(), &text[1..]),
        _ => return Ok(text),
    };
    output.extend_from_slice(&unit.to_le_bytes()[..encoding.unit_size()]);
    Ok(rest)
}

/// The number that follows `\u` or `\U`, and the text after it.
fn universal_character(letter: u8, text: &[u8]) -> Result<(u32, &[u8]), Error> {
    if let (b'u', [b'{', digits @ ..]) = (letter, text) {
        return delimited_digits(digits, 16);
    }
    let count = if letter == b'u' { 4 } else { 8 };
    let (code, rest) = leading_digits(text, 16, count);
    if text.len() - rest.len() != count {
        let letter = letter as char;
        return Err(format!(
            "'\\{letter}' needs {count} hexadecimal digits; write '\\\\' for a backslash"
        ));
    }
    Ok((code, rest))
}

/// The character whose Unicode name stands before a closing brace, and the text after that.
fn named_character(text: &[u8]) -> Result<(char, &[u8]), Error> {
    let end = text
        .iter()
        .position(|&byte| byte == b'}')
        .ok_or("'\\N{' needs a name, and then '}'")?;
    let name = String::from_utf8_lossy(&text[..end]);
    let is_exact = name
        .bytes()
        .all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b' ' | b'-'));
    match unicode_names2::character(&name) {
        Some(character) if is_exact => Ok((character, &text[end + 1..])),
        _ => Err(format!("no character has the name '{name}'")),
    }
}

/// The number that stands before a closing brace, and the text after that.
fn delimited_digits(text: &[u8], radix: u32) -> Result<(u32, &[u8]), Error> {
    match leading_digits(text, radix, usize::MAX) {
        (value, [b'}', rest @ ..]) if text[0] != b'}' => Ok((value, rest)),
        _ => Err(format!(
            "this escape sequence needs digits of base {radix}, and then '}}'"
        )),
    }
}

fn leading_digits(text: &[u8], radix: u32, limit: usize) -> (u32, &[u8]) {
    let digits = text
        .iter()
        .take(limit)
        .map_while(|&byte| (byte as char).to_digit(radix));
    let (value, count) = digits.fold((0u32, 0), |(value, count), digit| {
        (value.wrapping_mul(radix) | digit, count + 1)
    });
    (value, &text[count..])
}

fn push_character(character: char, encoding: Encoding, output: &mut Vec<u8>) {
    match encoding.unit_size() {
        1 => output.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        2 => output.extend(
            character
                .encode_utf16(&mut [0; 2])
                .iter()
                .flat_map(|unit| unit.to_le_bytes()),
        ),
        _ => output.extend(u32::from(character).to_le_bytes()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode_number(text: &str) -> Result<Number, Error> {
        number(Symbol::intern(text))
    }

    #[test]
    fn integers_have_a_radix_and_a_suffix() {
        let integer = |value, is_decimal, is_unsigned, long_count| {
            Ok(Number::Integer(Integer {
                value,
                is_decimal,
                is_unsigned,
                long_count,
            }))
        };
        assert_eq!(decode_number("1'000uL"), integer(1000, true, true, 1));
        assert_eq!(decode_number("0xFEllu"), integer(254, false, true, 2));
        assert_eq!(decode_number("017"), integer(15, false, false, 0));
        assert_eq!(decode_number("0b101"), integer(5, false, false, 0));
        let (digits, suffix) = (Symbol::intern("1.5e3"), Symbol::intern("_km"));
        assert_eq!(
            decode_number("1.5e3_km"),
            Ok(Number::UserDefined { digits, suffix })
        );
        for faulty in [
            "08",
            "0b2",
            "0x",
            "18446744073709551616",
            "1.2.3",
            "1e",
            "1e+",
            "0x1.8",
            "0x.p1",
            "0xe+1",
        ] {
            assert!(decode_number(faulty).is_err(), "{faulty}");
        }
    }

    #[test]
    fn floating_literals_are_rounded_once() {
        let bits = |text| match decode_number(text) {
            Ok(Number::Floating(floating)) => floating.bits(),
            other => panic!("{other:?}"),
        };
        assert_eq!(bits(".1"), 0.1f64.to_bits().into());
        assert_eq!(bits("09.e1"), 90f64.to_bits().into());
        assert_eq!(bits("0x1.8p1f"), 3f32.to_bits().into());
        assert_eq!(
            bits("1e99999999999999999999"),
            f64::INFINITY.to_bits().into()
        );
        assert_eq!(bits("0.1L"), 0x3FFB_CCCC_CCCC_CCCC_CCCD);
    }

    #[test]
    fn characters_have_the_value_of_their_type() {
        let value = |text| {
            character(Symbol::intern(text))
                .map(|character| character.value)
                .ok()
        };
        let texts = [
            r"'\xff'",
            r"'\101'",
            "'ab'",
            "u'é'",
            r"U'\U0001F600'",
            "''",
            "u'ab'",
        ];
        assert_eq!(
            texts.map(value),
            [
                Some(-1),
                Some(65),
                Some(0x6162),
                Some(0xE9),
                Some(0x1F600),
                None,
                None
            ]
        );
    }

    #[test]
    fn escapes_are_decoded_before_strings_are_joined() {
        let bytes = |texts: &[&str]| {
            string(texts.iter().map(|text| Symbol::intern(text))).map(|literal| literal.bytes)
        };
        assert_eq!(
            bytes(&[r#""\x4""#, r#""1\0123\u00e9""#, r#"R"-(\n")-""#]).unwrap(),
            b"\x041\n3\xC3\xA9\\n\""
        );
        assert_eq!(
            bytes(&["\"é\"", "u\"😀\""]).unwrap(),
            [0xE9, 0, 0x3D, 0xD8, 0, 0xDE]
        );
        assert!(bytes(&["u\"\"", "L\"\""]).is_err() && bytes(&[r#""C:\Users""#]).is_err());
    }
}
