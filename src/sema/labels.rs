//! Named labels, with GNU's local labels, addresses of labels and computed `goto`.

use rustc_hash::FxHashMap;

use crate::model::{Expr, ExprKind, LabelId, Qualifiers, StatementKind, Type};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::name::Entity;
use crate::source::{Span, Symbol};
use crate::syntax::ast;

/// The named labels of one function.
#[derive(Default)]
pub(super) struct Labels {
    /// Each by its name and, if it is local, the token that declares it. With it is where it was named, until it is
    /// defined.
    named: FxHashMap<(Symbol, Option<u32>), (LabelId, Option<Span>)>,
    has_local: bool,
    addressed: Vec<LabelId>,
}

impl Labels {
    /// Checks that each label is defined, and gives those whose addresses are taken.
    pub fn finish(mut self) -> Result<Vec<LabelId>> {
        let undefined = self
            .named
            .iter()
            .filter_map(|(&(name, _), &(_, missing))| Some((missing?, name)));
        if let Some((span, name)) = undefined.min_by_key(|(span, _)| span.start) {
            bail!(span, "there is no label '{name}' in this function");
        }
        self.addressed.sort_by_key(|label| label.0);
        self.addressed.dedup();
        Ok(self.addressed)
    }
}

impl<'a> Sema<'a> {
    pub(super) fn declare_local_labels(&mut self, names: &[ast::Binding]) {
        self.body().labels.has_local = true;
        for name in names {
            self.bind(
                self.context.scope,
                local_name(name.symbol),
                Entity::Invalid,
                name.position,
            );
        }
    }

    fn local_declaration(&self, name: Symbol) -> Option<u32> {
        let mut scopes =
            std::iter::successors(Some(self.context.scope), |&scope| self.scope(scope).parent);
        scopes.find_map(|scope| {
            Some(
                self.scope(scope)
                    .declarations(local_name(name))
                    .first()?
                    .position,
            )
        })
    }

    pub(super) fn named_label(&mut self, name: Symbol, span: Span) -> &mut (LabelId, Option<Span>) {
        let declaration = self
            .body()
            .labels
            .has_local
            .then(|| self.local_declaration(name))
            .flatten();
        let body = self.body();
        body.labels
            .named
            .entry((name, declaration))
            .or_insert_with(|| {
                body.label_count += 1;
                (LabelId(body.label_count - 1), Some(span))
            })
    }

    pub(super) fn define_label(&mut self, name: Symbol, span: Span) -> Result<StatementKind<'a>> {
        let (label, missing) = self.named_label(name, span);
        if missing.take().is_none() {
            bail!(span, "the label '{name}' is defined twice");
        }
        Ok(StatementKind::Label(*label))
    }

    /// `&&label`
    pub(super) fn label_address(&mut self, name: Symbol, span: Span) -> Result<Expr<'a>> {
        if self.context.function.is_none() || self.bodies.innermost().is_none() {
            bail!(
                span,
                "the address of a label can be taken only inside its function"
            );
        }
        let label = self.named_label(name, span).0;
        self.body().labels.addressed.push(label);
        let ty = self.model.pointer_to(Type::VOID);
        Ok(self.prvalue(ExprKind::Integer(label.address().into()), ty, span))
    }

    /// `goto *address;`
    pub(super) fn computed_goto(
        &mut self,
        address: &'a ast::Expression<'a>,
    ) -> Result<StatementKind<'a>> {
        let (address, ty) = (
            self.operand(address)?,
            self.model.pointer_to(Type::VOID.with(Qualifiers::CONST)),
        );
        self.convert(address, ty).map(StatementKind::ComputedGoto)
    }
}

/// What a block's scope calls a `__label__`, since labels have names of their own.
fn local_name(label: Symbol) -> Symbol {
    Symbol::intern(&format!("{label}:"))
}
