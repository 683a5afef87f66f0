//! Control that goes where it should not: off the end of a function, into the next `case`, or round without end.

use super::checker::Checker;
use super::graph::{Fallthrough, Graph};
use super::values::{called_function, plain_name};
use crate::diagnostic::Diagnostic;
use crate::model::{
    Body, Call, Expr, Function, FunctionId, FunctionName, Model, NamespaceId, Parent, Statement,
    StatementKind,
};
use crate::sema::extension::Extension;
use crate::source::known;

impl Checker<'_, '_> {
    pub fn check_call_of_main(&self, node: Expr, call: &Call) -> Option<Diagnostic> {
        is_main(&self.model[called_function(call)?])
            .then(|| Extension::CallOfMain.warning(node.span))
    }
}

fn is_main(function: &Function) -> bool {
    function.name == FunctionName::Identifier(known::MAIN)
        && function.parent == Parent::Namespace(NamespaceId::GLOBAL)
}

impl Graph<'_> {
    pub fn check_missing_return(&self, function: &Function, body: &Body) -> Option<Diagnostic> {
        let needs_value =
            !function.signature.result.is_void() && !is_main(function) && body.coroutine.is_none();
        let is_reached = self.is_reached[self.end];
        (needs_value && (is_reached || self.unnamed_value_reaches_end())).then(|| {
            let message = format!(
                "{} can reach its end without returning a value",
                subject(function)
            );
            Diagnostic::warning(body.end, "return-type", message)
                .with_hint(match plain_name(function) {
                    _ if !is_reached => {
                        "the switch may get a value that no case names; return or throw after it"
                    }
                    Some("operator=" | "operator+=" | "operator-=" | "operator++") => {
                        "end it with 'return *this;'"
                    }
                    _ => "every way through it needs a 'return', or its type should be 'void'",
                })
                .style_if(!is_reached)
        })
    }

    fn unnamed_value_reaches_end(&self) -> bool {
        let reached = self
            .unnamed_values
            .iter()
            .filter(|&&(test, _)| self.is_reached[test]);
        let starts: Vec<_> = reached.map(|&(_, after)| after).collect();
        !starts.is_empty() && self.reach_from(starts, |_| true)[self.end]
    }

    pub fn check_recursion(&self, model: &Model, id: FunctionId) -> Option<Diagnostic> {
        let reached = |is_reached: Vec<bool>| {
            self.blocks
                .iter()
                .zip(is_reached)
                .filter(|pair| pair.1)
                .map(|pair| pair.0)
        };
        if !self.blocks.iter().any(|block| block.recurses) || model[id].body?.coroutine.is_some() {
            return None;
        }
        let can_end = reached(self.is_reached.clone()).any(|block| block.exits);
        let can_avoid_itself = reached(self.reach(|block| !block.recurses))
            .any(|block| block.exits && !block.recurses);
        (can_end && !can_avoid_itself).then(|| {
            let message = format!(
                "{} calls itself on every way through it, so it never returns",
                subject(&model[id])
            );
            Diagnostic::warning(model[id].span, "infinite-recursion", message)
                .with_hint("add a case that returns without the call")
        })
    }
}

fn subject(function: &Function) -> String {
    plain_name(function).map_or("this function".into(), |name| format!("'{name}'"))
}

impl<'a> Checker<'_, 'a> {
    pub fn check_fallthroughs(&self, graph: &Graph<'a>) -> Vec<Diagnostic> {
        let reached = graph
            .fallthroughs
            .iter()
            .filter(|fallthrough| graph.is_reached[fallthrough.block]);
        reached
            .filter_map(|fallthrough| self.check_fallthrough(fallthrough))
            .collect()
    }

    /// Like g++, it takes a comment for as good as the attribute.
    fn check_fallthrough(
        &self,
        &Fallthrough { last, label, .. }: &Fallthrough<'a>,
    ) -> Option<Diagnostic> {
        let text = String::from_utf8_lossy(
            self.spelling
                .between(innermost_last(last, true).span, label),
        )
        .to_lowercase();
        let is_meant = text.contains("fall") && text.contains("thr") || text.contains("no break");
        let is_case = self.spelling.kind(self.spelling.written_token(label)?)
            != crate::lex::TokenKind::Identifier;
        (is_case && !is_meant).then(|| {
            Diagnostic::warning(
                innermost_last(last, false).span,
                "implicit-fallthrough",
                "after this statement, the next case runs too",
            )
            .with_note(label, "it goes on here")
            .with_hint("add 'break;', or '[[fallthrough]];' if that is meant")
        })
    }
}

/// The statement that a block, or perhaps an `if`, ends with.
fn innermost_last<'a>(statement: &'a Statement<'a>, enters_if: bool) -> &'a Statement<'a> {
    let block = match statement.kind {
        StatementKind::Block(block) => block,
        StatementKind::If(_, then, otherwise) if enters_if => otherwise.unwrap_or(then),
        _ => return statement,
    };
    block
        .statements
        .last()
        .map_or(statement, |last| innermost_last(last, enters_if))
}
