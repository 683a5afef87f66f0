//! An `operator delete` that takes a `std::destroying_delete_t`, and so calls the destructor itself: [expr.delete].

use crate::model::{Conversion, Expr, ExprKind, FunctionId, StatementKind, Type};
use crate::sema::error::Result;
use crate::sema::name::Entity;
use crate::sema::{Sema, error};
use crate::source::{Span, known};
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn is_destroying_delete(&self, function: FunctionId) -> bool {
        let tag = self.model[function]
            .signature
            .parameters
            .get(1)
            .and_then(|&ty| self.model.class_of(ty));
        tag.is_some_and(|tag| self.model[tag].name == Some(known::DESTROYING_DELETE_T))
    }

    /// The class's destroying `operator delete`, if it has one. One that takes no size is preferred.
    pub(in crate::sema) fn destroying_deallocator(
        &mut self,
        ty: Type,
        span: Span,
    ) -> Result<Option<FunctionId>> {
        let Some(class) = self.model.class_of(ty).filter(|_| self.is_complete(ty)) else {
            return Ok(None);
        };
        let found = self.lookup_member(class, known::DELETE, span)?;
        let functions = found
            .list
            .iter()
            .filter_map(|&declared| match declared.entity {
                Entity::Function(function) if self.is_destroying_delete(function) => {
                    Some((function, declared))
                }
                _ => None,
            });
        let distance = |&(function, _): &(FunctionId, _)| {
            let extra = &self.model[function].signature.parameters[2..];
            (
                extra.iter().any(|&ty| ty != Type::SIZE) != self.is_overaligned(ty),
                extra.contains(&Type::SIZE),
            )
        };
        let Some((function, declared)) = functions.min_by_key(distance) else {
            return Ok(None);
        };
        self.check_access(
            found.naming_class,
            declared,
            None,
            ast::Binding {
                symbol: known::DELETE,
                position: 0,
                span,
            },
        )?;
        Ok(Some(function))
    }

    pub(in crate::sema) fn call_destroying_delete(
        &mut self,
        function: FunctionId,
        pointer: Expr<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        let ty = self
            .model
            .pointee_of(pointer.ty)
            .unwrap_or(pointer.ty)
            .unqualified();
        let unqualified = self.model.pointer_to(ty);
        let parameters = self.model[function].signature.parameters;
        let mut arguments = vec![
            self.prvalue(
                ExprKind::Convert(Conversion::Identity, pointer),
                unqualified,
                span,
            ),
            self.prvalue(ExprKind::Zero, parameters[1], span),
        ];
        for &parameter in &parameters[2..] {
            let bytes = match parameter {
                Type::SIZE => self.abi.size_of(&self.model, ty),
                _ => self.abi.align_of(&self.model, ty),
            };
            arguments.push(self.integer(bytes.into(), parameter, span));
        }
        self.without_access_checks(|sema| sema.call_function(function, None, &arguments, span))
    }

    /// `({ auto held = pointer; if (held) operator delete(held, destroying_delete); })`
    pub(super) fn destroying_delete_expression(
        &mut self,
        function: FunctionId,
        pointer: Expr<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        if self.context.is_unevaluated {
            return self.call_destroying_delete(function, pointer, span);
        } else if self.context.function.is_none() {
            return error::unsupported(span, "a destroying 'operator delete' outside a function");
        }
        let block = self.block(span, |sema| {
            let held = sema.hidden_local(pointer.ty, pointer);
            let held = sema.load(sema.lvalue(ExprKind::Variable(held), pointer.ty, span));
            let is_present = sema.contextual_bool(held)?;
            let call = sema.call_destroying_delete(function, held, span)?;
            let either = ExprKind::Conditional(is_present, call, sema.void_value(span));
            sema.push_statement(
                StatementKind::Expression(sema.prvalue(either, Type::VOID, span)),
                span,
            );
            Ok(())
        })?;
        Ok(self.prvalue(
            ExprKind::Statements(block.statements, None),
            Type::VOID,
            span,
        ))
    }
}
