//! Attributes, in the standard's and GNU's spellings. Most are only advice and are dropped here, so the grammar need
//! not allow for them in every place.

use super::*;
use crate::syntax::split::attributes_end;

/// Attributes that would change what a program does, and that minicpp lacks.
const UNSUPPORTED: &[&str] = &[
    "cleanup",
    "ifunc",
    "ms_abi",
    "ms_struct",
    "naked",
    "scalar_storage_order",
    "transparent_union",
];

/// The standard's attributes that matter here.
const STANDARD: &[&str] = &["deprecated", "no_unique_address", "nodiscard", "noreturn"];

impl<'a> Annotator<'a, '_> {
    /// Emits the attributes that come next, if any of them matters.
    pub(super) fn attributes(&mut self) -> Result<()> {
        let mut attributes = Vec::new();
        let end = self.read_attributes(self.at, &mut attributes)?;
        self.emit_attributes(&attributes);
        self.at = end;
        Ok(())
    }

    pub(super) fn emit_attributes(&mut self, attributes: &[Attribute<'a>]) {
        if !attributes.is_empty() {
            self.emit(Terminal::Attributes(self.parser.slice(attributes)), self.at);
        }
    }

    pub(super) fn skip_attributes(&mut self) -> Result<()> {
        self.at = self.read_attributes(self.at, &mut Vec::new())?;
        Ok(())
    }

    /// Adds the attributes that start at `at` to `attributes`, and gives the index past them.
    #[inline]
    pub(super) fn read_attributes(
        &mut self,
        mut at: u32,
        attributes: &mut Vec<Attribute<'a>>,
    ) -> Result<u32> {
        let end = attributes_end(self.parser.tokens, at).min(self.end.max(at));
        while at < end {
            at = self.attribute_specifier(at, attributes)?;
        }
        Ok(at)
    }

    fn attribute_specifier(&mut self, at: u32, attributes: &mut Vec<Attribute<'a>>) -> Result<u32> {
        match self.kind(at) {
            TokenKind::Extension => return Ok(at + 1),
            TokenKind::Alignas => {
                attributes.push(Attribute::Aligned(Some(self.type_or_expression(at + 1)?)))
            }
            TokenKind::Attribute => {
                self.require(TokenKind::LeftParen, at + 2)?;
                self.attribute_list(self.inside(at + 2), Some("gnu"), attributes)?;
            }
            _ => {
                self.attribute_list(self.inside(at + 1), None, attributes)?;
                return Ok(self.skip(at));
            }
        }
        Ok(self.skip(at + 1))
    }

    /// `common` is the namespace of those that name none. As with g++, only GNU's and the standard's own are obeyed.
    fn attribute_list(
        &mut self,
        list: TokenRange,
        mut common: Option<&'static str>,
        attributes: &mut Vec<Attribute<'a>>,
    ) -> Result<()> {
        let word = |this: &Self, at: u32| this.symbol(at).as_str().trim_matches('_');
        let mut at = list.start;
        if self.kind(at) == TokenKind::Using {
            (common, at) = (Some(word(self, at + 1)), at + 3);
        }
        while at < list.end {
            let mut namespace = common;
            if self.kind(at + 1) == TokenKind::ColonColon {
                (namespace, at) = (Some(word(self, at)), at + 2);
            }
            let is_obeyed = self.kind(at).is_word()
                && namespace
                    .map_or_else(|| STANDARD.contains(&word(self, at)), |name| name == "gnu");
            if is_obeyed {
                attributes.extend(self.attribute(at)?);
                attributes.extend(self.attribute_operand(at)?);
            }
            at = self.skip(at);
        }
        Ok(())
    }

    fn attribute(&mut self, at: u32) -> Result<Option<Attribute<'a>>> {
        let has_arguments = self.kind(at + 1) == TokenKind::LeftParen;
        Ok(Some(match self.symbol(at).as_str().trim_matches('_') {
            "aligned" | "align" => Attribute::Aligned(
                has_arguments
                    .then(|| self.type_or_expression(at + 1))
                    .transpose()?,
            ),
            "packed" => Attribute::Packed,
            "empty_bases" => Attribute::EmptyBases,
            "ms_interface" => Attribute::Interface,
            "may_alias" => Attribute::MayAlias,
            "mode" if has_arguments => Attribute::Mode(self.machine_mode(at + 2)?),
            "mode" => return Ok(None),
            "noreturn" => Attribute::NoReturn,
            "no_unique_address" => Attribute::NoUniqueAddress,
            "noinline" => Attribute::NoInline,
            "weak" => Attribute::Weak,
            "abi_tag" => Attribute::AbiTags(self.abi_tags(at + 1)?),
            "nodiscard" | "warn_unused_result" => Attribute::Advice(Advice::NoDiscard),
            "deprecated" => {
                let reason = self.joined_strings(at + 2).ok().filter(|_| has_arguments);
                Attribute::Advice(Advice::Deprecated(reason.map(|(text, _)| text)))
            }
            "format" if has_arguments && self.symbol(at + 2).as_str().contains("printf") => {
                Attribute::Advice(Advice::Printf)
            }
            "visibility" if has_arguments => {
                let visibility =
                    crate::model::Visibility::named(self.joined_strings(at + 2)?.0.as_str());
                Attribute::Visibility(
                    visibility.ok_or_else(|| self.parser.expected("a visibility", at + 2))?,
                )
            }
            "vector_size" if has_arguments => {
                Attribute::VectorSize(self.attribute_expression(at + 1)?)
            }
            "section" if has_arguments => Attribute::Section(self.joined_strings(at + 2)?.0),
            "weakref" => Attribute::WeakReference,
            "always_inline" => Attribute::AlwaysInline,
            "gnu_inline" => Attribute::GnuInline,
            "constructor" => Attribute::RunsAtStart,
            "destructor" => Attribute::RunsAtExit,
            name if UNSUPPORTED.contains(&name) => {
                return Err(self.unsupported(at, format!("the attribute '{name}'")));
            }
            _ => return Ok(None),
        }))
    }

    /// `constructor(N)` says two things, as does `weakref("symbol")`. This is the second.
    fn attribute_operand(&mut self, at: u32) -> Result<Option<Attribute<'a>>> {
        if self.kind(at + 1) != TokenKind::LeftParen || self.kind(at + 2) == TokenKind::RightParen {
            return Ok(None);
        }
        Ok(Some(match self.symbol(at).as_str().trim_matches('_') {
            "alias" | "weakref" => Attribute::Alias(self.joined_strings(at + 2)?.0),
            "init_priority" | "constructor" | "destructor" => {
                Attribute::Priority(self.attribute_expression(at + 1)?)
            }
            _ => return Ok(None),
        }))
    }

    fn attribute_expression(&mut self, open: u32) -> Result<&'a Expression<'a>> {
        match self.type_or_expression(open)? {
            TypeOrExpression::Expression(value) => Ok(value),
            TypeOrExpression::Type(_) => Err(self.parser.expected("an expression", open + 1)),
        }
    }

    fn abi_tags(&self, open: u32) -> Result<&'a [Symbol]> {
        let mut tags = Vec::new();
        let mut at = open;
        while at == open && self.kind(at) == TokenKind::LeftParen
            || at > open && self.kind(at) == TokenKind::Comma
        {
            let (tag, end) = self.joined_strings(at + 1)?;
            tags.push(tag);
            at = end;
        }
        Ok(self.parser.slice(&tags))
    }

    /// The text of the string literals that start at `start`, and the index past them.
    pub(super) fn joined_strings(&self, start: u32) -> Result<(Symbol, u32)> {
        let mut end = start;
        while self.kind(end) == TokenKind::String {
            end += 1;
        }
        let literal = (end > start)
            .then(|| crate::lex::literal::string((start..end).map(|at| self.symbol(at))));
        let Some(Ok(literal)) = literal else {
            return Err(self.parser.expected("a string literal", start));
        };
        Ok((
            Symbol::intern(String::from_utf8_lossy(&literal.bytes).trim_end_matches('\0')),
            end,
        ))
    }

    fn machine_mode(&self, at: u32) -> Result<Mode> {
        Ok(match self.symbol(at).as_str().trim_matches('_') {
            "QI" | "byte" => Mode::Integer(8),
            "HI" => Mode::Integer(16),
            "SI" => Mode::Integer(32),
            "DI" | "word" | "pointer" | "unwind_word" => Mode::Integer(64),
            "TI" => Mode::Integer(128),
            "SF" => Mode::Float(Fundamental::Float),
            "DF" => Mode::Float(Fundamental::Double),
            "XF" => Mode::Float(Fundamental::LongDouble),
            "TF" => Mode::Float(Fundamental::Float128),
            "SC" => Mode::Complex(Fundamental::Float),
            "DC" => Mode::Complex(Fundamental::Double),
            "XC" => Mode::Complex(Fundamental::LongDouble),
            "TC" => Mode::Complex(Fundamental::Float128),
            mode => return Err(self.unsupported(at, format!("the machine mode '{mode}'"))),
        })
    }

    /// `asm("symbol")` after a declarator.
    pub(super) fn asm_label(&mut self) -> Result<Attribute<'a>> {
        self.require(TokenKind::LeftParen, self.at + 1)?;
        let (label, end) = self.joined_strings(self.at + 2)?;
        self.require(TokenKind::RightParen, end)?;
        self.at = end + 1;
        Ok(Attribute::AsmLabel(label))
    }
}
