//! The binary operators and the tokens that spell them.

use super::ast::{ArithmeticOperator, BinaryOperator, ComparisonOperator};
use crate::lex::TokenKind;
use crate::preprocess::Tokens;

/// The binary operator that starts at `at`, and the index past it. The lexer splits those that start with `>`.
pub fn binary_operator(tokens: &Tokens, at: u32) -> Option<(BinaryOperator, u32)> {
    use ArithmeticOperator::*;
    use BinaryOperator::{Arithmetic, Comparison, CompoundAssign};
    let operator = match tokens[at].kind {
        TokenKind::Greater if !tokens[at].is_joined() => Comparison(ComparisonOperator::Greater),
        TokenKind::Greater if tokens[at + 1].kind == TokenKind::Equal => {
            return Some((Comparison(ComparisonOperator::GreaterOrEqual), at + 2));
        }
        TokenKind::Greater
            if tokens[at + 1].is_joined() && tokens[at + 2].kind == TokenKind::Equal =>
        {
            return Some((CompoundAssign(ShiftRight), at + 3));
        }
        TokenKind::Greater => return Some((Arithmetic(ShiftRight), at + 2)),
        TokenKind::Less => Comparison(ComparisonOperator::Less),
        TokenKind::LessEqual => Comparison(ComparisonOperator::LessOrEqual),
        TokenKind::Spaceship => BinaryOperator::ThreeWay,
        TokenKind::EqualEqual => Comparison(ComparisonOperator::Equal),
        TokenKind::BangEqual => Comparison(ComparisonOperator::NotEqual),
        TokenKind::Plus => Arithmetic(Add),
        TokenKind::Minus => Arithmetic(Subtract),
        TokenKind::Star => Arithmetic(Multiply),
        TokenKind::Slash => Arithmetic(Divide),
        TokenKind::Percent => Arithmetic(Remainder),
        TokenKind::Amp => Arithmetic(And),
        TokenKind::Pipe => Arithmetic(Or),
        TokenKind::Caret => Arithmetic(Xor),
        TokenKind::LessLess => Arithmetic(ShiftLeft),
        TokenKind::PlusEqual => CompoundAssign(Add),
        TokenKind::MinusEqual => CompoundAssign(Subtract),
        TokenKind::StarEqual => CompoundAssign(Multiply),
        TokenKind::SlashEqual => CompoundAssign(Divide),
        TokenKind::PercentEqual => CompoundAssign(Remainder),
        TokenKind::AmpEqual => CompoundAssign(And),
        TokenKind::PipeEqual => CompoundAssign(Or),
        TokenKind::CaretEqual => CompoundAssign(Xor),
        TokenKind::LessLessEqual => CompoundAssign(ShiftLeft),
        TokenKind::Equal => BinaryOperator::Assign,
        TokenKind::AmpAmp => BinaryOperator::LogicalAnd,
        TokenKind::PipePipe => BinaryOperator::LogicalOr,
        TokenKind::Comma => BinaryOperator::Comma,
        TokenKind::DotStar => BinaryOperator::DotStar,
        TokenKind::ArrowStar => BinaryOperator::ArrowStar,
        _ => return None,
    };
    Some((operator, at + 1))
}

/// Whether the token at `at` is a `>` that can close template arguments, which the start of a `>=` cannot.
pub fn is_closing_angle(tokens: &Tokens, at: u32) -> bool {
    tokens[at].kind == TokenKind::Greater
        && !(tokens[at].is_joined() && tokens[at + 1].kind == TokenKind::Equal)
}
