//! Writes expressions on pointers, with no more parentheses than they need.

use crate::abi::POINTER_SIZE;

pub(super) fn is_name(expression: &str) -> bool {
    expression
        .chars()
        .all(|character| character.is_alphanumeric() || character == '_')
}

/// Whether an expression is a name with nothing after it but members, subscripts and calls.
fn is_postfix(expression: &str) -> bool {
    let mut depth = 0;
    let outside_brackets: String = expression
        .chars()
        .filter(|character| {
            let was_outside = depth == 0;
            depth += i32::from("([".contains(*character)) - i32::from(")]".contains(*character));
            was_outside && depth == 0
        })
        .collect();
    !expression.starts_with('(')
        && is_name(&outside_brackets.replace("->", "").replace(['.', ':'], ""))
}

/// Parenthesises an expression unless `->` can follow it as it is.
pub(super) fn postfix(expression: &str) -> String {
    if is_postfix(expression) {
        expression.into()
    } else {
        format!("({expression})")
    }
}

/// Parenthesises an expression unless a cast can precede it as it is.
pub(super) fn cast_operand(expression: &str) -> String {
    let operand = expression.trim_start_matches(['&', '*']);
    if is_postfix(operand) {
        expression.into()
    } else {
        format!("({expression})")
    }
}

pub(super) fn vtable_entry(pointer: &str, offset: i64) -> String {
    format!(
        "{}->vptr[{}]",
        postfix(pointer),
        offset / POINTER_SIZE as i64
    )
}

/// A pointer plus the vtable entry at `virtual_offset`, plus `fixed` bytes.
pub(super) fn moved(pointer: &str, virtual_offset: Option<i64>, fixed: i64) -> String {
    let mut terms = virtual_offset
        .map(|at| format!(" + {}", vtable_entry(pointer, at)))
        .unwrap_or_default();
    if fixed != 0 {
        terms += &format!(
            " {} {}",
            if fixed < 0 { '-' } else { '+' },
            fixed.unsigned_abs()
        );
    }
    if terms.is_empty() {
        pointer.into()
    } else {
        format!("(char*){}{terms}", cast_operand(pointer))
    }
}
