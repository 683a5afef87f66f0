//! Tokens and their kinds.

use bytemuck::NoUninit;

use crate::source::{Span, Symbol, known};

/// One token. `>` is always single: `>>=` is three tokens, the first two of them [joined](Token::is_joined).
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(C)]
pub struct Token {
    pub kind: TokenKind,
    pub flags: u16,
    /// The spelling as written, for keywords and punctuators too.
    pub symbol: Symbol,
    /// A token that a macro made has the span of the macro's use.
    pub span: Span,
    /// For a bracket, once preprocessing is over, the index of the bracket that matches it.
    pub mate: u32,
}

impl Token {
    /// White space or a comment comes before the token.
    pub const SPACE_BEFORE: u16 = 1;
    /// The token is the first of its line.
    pub const LINE_START: u16 = 2;
    /// The token is a `>` that was written as one operator with the `>` or `=` after it.
    pub const JOINED: u16 = 4;
    /// The token names a macro, but was met inside that macro's own expansion and so stays as it is.
    pub const NO_EXPAND: u16 = 8;
    /// The token comes from the replacement list of a macro.
    pub const FROM_MACRO: u16 = 16;

    pub fn new(kind: TokenKind, symbol: Symbol, span: Span) -> Token {
        Token {
            kind,
            flags: 0,
            symbol,
            span,
            mate: 0,
        }
    }

    pub fn has(&self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    /// Whether white space, a comment or a line end comes before the token.
    pub fn is_spaced(&self) -> bool {
        self.has(Token::SPACE_BEFORE | Token::LINE_START)
    }

    pub fn is_joined(&self) -> bool {
        self.has(Token::JOINED)
    }
}

macro_rules! token_kinds {
    (
        keywords { $($keyword:ident = $keyword_text:literal,)* }
        punctuators { $($punctuator:ident = $punctuator_text:literal,)* }
        alternatives { $($alternative_text:literal => $meaning:ident,)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, NoUninit)]
        #[repr(u16)]
        pub enum TokenKind {
            $($keyword,)*
            $($punctuator,)*
            Identifier,
            /// An integer or floating literal; `literal::number` decodes it.
            Number,
            Character,
            String,
            /// Text that is no token. It is an error only if it survives preprocessing.
            Invalid,
            Eof,
        }

        const KEYWORD_COUNT: usize = [$($keyword_text),*].len();
        const FIXED_COUNT: usize = KEYWORD_COUNT + [$($punctuator_text),*].len();

        /// Each fixed spelling with its kind, in the order of the kinds and then the alternatives.
        /// `build.rs` interns these right after the well-known names, so a symbol's number tells its kind.
        pub const FIXED_SPELLINGS: &[(&str, TokenKind)] = &[
            $(($keyword_text, TokenKind::$keyword),)*
            $(($punctuator_text, TokenKind::$punctuator),)*
            $(($alternative_text, TokenKind::$meaning),)*
        ];
    };
}

token_kinds! {
    keywords {
        Alignas = "alignas",
        Alignof = "alignof",
        Asm = "asm",
        Auto = "auto",
        Bool = "bool",
        Break = "break",
        Case = "case",
        Catch = "catch",
        Char = "char",
        Char8 = "char8_t",
        Char16 = "char16_t",
        Char32 = "char32_t",
        Class = "class",
        Concept = "concept",
        Const = "const",
        Consteval = "consteval",
        Constexpr = "constexpr",
        Constinit = "constinit",
        ConstCast = "const_cast",
        Continue = "continue",
        CoAwait = "co_await",
        CoReturn = "co_return",
        CoYield = "co_yield",
        Decltype = "decltype",
        Default = "default",
        Delete = "delete",
        Do = "do",
        Double = "double",
        DynamicCast = "dynamic_cast",
        Else = "else",
        Enum = "enum",
        Explicit = "explicit",
        Export = "export",
        Extern = "extern",
        False = "false",
        Float = "float",
        For = "for",
        Friend = "friend",
        Goto = "goto",
        If = "if",
        Inline = "inline",
        Int = "int",
        Long = "long",
        Mutable = "mutable",
        Namespace = "namespace",
        New = "new",
        Noexcept = "noexcept",
        Nullptr = "nullptr",
        Operator = "operator",
        Private = "private",
        Protected = "protected",
        Public = "public",
        Register = "register",
        ReinterpretCast = "reinterpret_cast",
        Requires = "requires",
        Return = "return",
        Short = "short",
        Signed = "signed",
        Sizeof = "sizeof",
        Static = "static",
        StaticAssert = "static_assert",
        StaticCast = "static_cast",
        Struct = "struct",
        Switch = "switch",
        Template = "template",
        This = "this",
        ThreadLocal = "thread_local",
        Throw = "throw",
        True = "true",
        Try = "try",
        Typedef = "typedef",
        Typeid = "typeid",
        Typename = "typename",
        Union = "union",
        Unsigned = "unsigned",
        Using = "using",
        Virtual = "virtual",
        Void = "void",
        Volatile = "volatile",
        Wchar = "wchar_t",
        While = "while",
        Attribute = "__attribute__",
        Complex = "_Complex",
        Extension = "__extension__",
        Float128 = "__float128",
        GnuNull = "__null",
        Imaginary = "__imag__",
        Label = "__label__",
        Real = "__real__",
        Int128 = "__int128",
        Restrict = "__restrict",
        Typeof = "__typeof__",
    }
    punctuators {
        LeftParen = "(",
        RightParen = ")",
        LeftBracket = "[",
        RightBracket = "]",
        LeftBrace = "{",
        RightBrace = "}",
        Semicolon = ";",
        Colon = ":",
        ColonColon = "::",
        Comma = ",",
        Question = "?",
        Dot = ".",
        DotStar = ".*",
        Ellipsis = "...",
        Arrow = "->",
        ArrowStar = "->*",
        Tilde = "~",
        Bang = "!",
        Plus = "+",
        Minus = "-",
        Star = "*",
        Slash = "/",
        Percent = "%",
        Caret = "^",
        Amp = "&",
        Pipe = "|",
        Equal = "=",
        PlusEqual = "+=",
        MinusEqual = "-=",
        StarEqual = "*=",
        SlashEqual = "/=",
        PercentEqual = "%=",
        CaretEqual = "^=",
        AmpEqual = "&=",
        PipeEqual = "|=",
        EqualEqual = "==",
        BangEqual = "!=",
        Less = "<",
        Greater = ">",
        LessEqual = "<=",
        Spaceship = "<=>",
        AmpAmp = "&&",
        PipePipe = "||",
        LessLess = "<<",
        LessLessEqual = "<<=",
        PlusPlus = "++",
        MinusMinus = "--",
        Hash = "#",
        HashHash = "##",
    }
    alternatives {
        "and" => AmpAmp,
        "and_eq" => AmpEqual,
        "bitand" => Amp,
        "bitor" => Pipe,
        "compl" => Tilde,
        "not" => Bang,
        "not_eq" => BangEqual,
        "or" => PipePipe,
        "or_eq" => PipeEqual,
        "xor" => Caret,
        "xor_eq" => CaretEqual,
        "<%" => LeftBrace,
        "%>" => RightBrace,
        "<:" => LeftBracket,
        ":>" => RightBracket,
        "%:" => Hash,
        "%:%:" => HashHash,
        "__alignof" => Alignof,
        "__alignof__" => Alignof,
        "__asm" => Asm,
        "__asm__" => Asm,
        "__attribute" => Attribute,
        "__complex" => Complex,
        "__complex__" => Complex,
        "__imag" => Imaginary,
        "__real" => Real,
        "__const" => Const,
        "__const__" => Const,
        "__decltype" => Decltype,
        "__inline" => Inline,
        "__inline__" => Inline,
        "__restrict__" => Restrict,
        "__signed" => Signed,
        "__signed__" => Signed,
        "__thread" => ThreadLocal,
        "__typeof" => Typeof,
        "typeof" => Typeof,
        "__volatile" => Volatile,
        "__volatile__" => Volatile,
    }
}

impl TokenKind {
    /// The keyword or punctuator that has this spelling, or else `Identifier`.
    pub fn of_spelling(symbol: Symbol) -> TokenKind {
        let position = symbol.index().wrapping_sub(known::SPELLINGS.len());
        FIXED_SPELLINGS
            .get(position)
            .map_or(TokenKind::Identifier, |&(_, kind)| kind)
    }

    /// The usual spelling of a keyword or punctuator, and the empty symbol for other kinds.
    pub fn symbol(self) -> Symbol {
        if (self as usize) < FIXED_COUNT {
            Symbol::from_index(known::SPELLINGS.len() + self as usize)
        } else {
            known::EMPTY
        }
    }

    /// The usual spelling of a keyword or punctuator, and a description of other kinds.
    pub fn spelling(self) -> &'static str {
        match self {
            TokenKind::Identifier => "identifier",
            TokenKind::Number => "number",
            TokenKind::Character => "character literal",
            TokenKind::String => "string literal",
            TokenKind::Invalid => "stray character",
            TokenKind::Eof => "end of file",
            _ => FIXED_SPELLINGS[self as usize].0,
        }
    }

    pub fn is_keyword(self) -> bool {
        (self as usize) < KEYWORD_COUNT
    }

    /// Whether this is an identifier or a keyword, which are alike to the preprocessor.
    pub fn is_word(self) -> bool {
        self == TokenKind::Identifier || self.is_keyword()
    }

    pub fn is_opening_bracket(self) -> bool {
        matches!(
            self,
            TokenKind::LeftParen | TokenKind::LeftBracket | TokenKind::LeftBrace
        )
    }

    /// The bracket that closes this one.
    pub fn closer(self) -> Option<TokenKind> {
        match self {
            TokenKind::LeftParen => Some(TokenKind::RightParen),
            TokenKind::LeftBracket => Some(TokenKind::RightBracket),
            TokenKind::LeftBrace => Some(TokenKind::RightBrace),
            _ => None,
        }
    }

    pub fn is_closing_bracket(self) -> bool {
        matches!(
            self,
            TokenKind::RightParen | TokenKind::RightBracket | TokenKind::RightBrace
        )
    }
}
