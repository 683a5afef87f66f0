//! The parts of a function's declaration that wait until they are needed: default arguments and `noexcept(condition)`.

use super::function::COPY_BY_VALUE;
use crate::model::FunctionName;
use crate::model::{Function, FunctionId, Signature, Type, TypeKind};
use crate::sema::Sema;
use crate::sema::context::Context;
use crate::sema::error::Result;
use crate::sema::name::{ScopeId, ScopeKind};
use crate::syntax::ast;

impl<'a> Sema<'a> {
    /// A default argument is checked at each call, so this is for the functions that nothing calls.
    pub(in crate::sema) fn check_default_arguments(&mut self, function: FunctionId) {
        for index in 0..self.functions[function].defaults.len() {
            let Some((default, _)) = self.functions[function].defaults[index] else {
                continue;
            };
            let span = self.span_of(default.tokens);
            let context = Context {
                is_discarded: true,
                ..self.context
            };
            let value = self.within(context, |sema| {
                sema.default_call_argument(function, index, span)
            });
            self.recover(value, span);
        }
    }

    pub(in crate::sema) fn add_default_arguments(
        &mut self,
        function: FunctionId,
        suffix: &'a ast::FunctionSuffix<'a>,
        scope: ScopeId,
    ) -> Result<()> {
        let written = self.parse(suffix.parameters)?.list;
        if written.iter().all(|parameter| parameter.default.is_none()) {
            return Ok(());
        }
        let has_default = |parameter: &ast::Parameter| parameter.default.is_some();
        if let Some(pack) = written
            .iter()
            .find(|parameter| parameter.declarator.is_pack && has_default(parameter))
        {
            bail!(pack.span, "a parameter pack cannot have a default argument");
        } else if written.get(1).is_some_and(has_default)
            && self.model[function].instance.is_none()
            && self.copies_by_value(function)
        {
            bail!(self.model[function].span, "{COPY_BY_VALUE}");
        }
        if self.model[function].name == FunctionName::Constructor {
            self.reconsider_constructor(function);
        }
        let is_on_demand = self.is_on_demand(written[0].span);
        let scope = if is_on_demand {
            scope
        } else {
            self.scope_with_parameters(suffix, scope)?
        };
        let count = self.model[function].signature.parameters.len();
        let first_pack = written
            .iter()
            .position(|parameter| parameter.declarator.is_pack)
            .unwrap_or(count);
        let defaults = &mut self.functions[function].defaults;
        defaults.resize(count, None);
        for (position, parameter) in written.iter().enumerate() {
            let Some(default) = parameter.default else {
                continue;
            };
            let index = if position < first_pack {
                position
            } else {
                count - (written.len() - position)
            };
            if defaults[index].replace((default, scope)).is_some() && !is_on_demand {
                bail!(
                    parameter.span,
                    "a default argument is given only once, in the first declaration"
                );
            }
        }
        match defaults
            .iter()
            .skip_while(|default| default.is_none())
            .position(Option::is_none)
        {
            Some(_)
                if first_pack >= count.min(written.len())
                    && !written.iter().any(|parameter| parameter.declarator.is_pack) =>
            {
                bail!(
                    self.model[function].span,
                    "every parameter after one with a default argument needs one too"
                )
            }
            _ => Ok(()),
        }
    }

    /// A default argument sees the parameters, although it can use them only in an unevaluated operand.
    fn scope_with_parameters(
        &mut self,
        suffix: &'a ast::FunctionSuffix<'a>,
        outer: ScopeId,
    ) -> Result<ScopeId> {
        let scope = self.new_scope(ScopeKind::Block, outer);
        self.within(
            Context {
                scope,
                checks_access: false,
                ..self.context
            },
            |sema| {
                let (parameters, _) = sema.resolve_parameters(suffix)?;
                sema.declare_parameters(suffix, &parameters).map(|_| scope)
            },
        )
    }

    /// How many arguments a call must give.
    pub(in crate::sema) fn required_arguments(&self, function: FunctionId) -> usize {
        let optional = self.functions[function]
            .defaults
            .iter()
            .rev()
            .take_while(|default| default.is_some())
            .count();
        self.model[function].signature.parameters.len() - optional
    }

    pub(in crate::sema) fn is_noexcept(&mut self, function: FunctionId) -> bool {
        self.settle_defaulted(function);
        self.evaluate_noexcept(function);
        self.model[function].signature.is_noexcept
    }

    /// Evaluates a `noexcept(condition)`, if that is still to do.
    pub(super) fn evaluate_noexcept(&mut self, function: FunctionId) {
        let Some((suffix, scope)) = self.functions[function].exceptions.take() else {
            return;
        };
        let Function {
            signature, span, ..
        } = self.model[function];
        let evaluated = self.elsewhere(scope, |sema| {
            let evaluated = sema.with_noexcept_condition(*signature, suffix, Some(function));
            sema.recover(evaluated, span)
        });
        if let Some(Signature {
            is_noexcept,
            noexcept_condition,
            ..
        }) = evaluated
        {
            self.model[function].signature = self.arena.alloc(Signature {
                is_noexcept,
                noexcept_condition,
                ..*self.model[function].signature
            });
        }
    }

    pub(super) fn set_noexcept(&mut self, function: FunctionId, is_noexcept: bool) {
        self.model[function].signature = self.arena.alloc(Signature {
            is_noexcept,
            ..*self.model[function].signature
        });
    }

    pub(in crate::sema) fn type_of_function(&mut self, function: FunctionId) -> Type {
        self.is_noexcept(function);
        self.model
            .intern(TypeKind::Function(self.model[function].signature))
    }
}
