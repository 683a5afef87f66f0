//! The built-in `<=>`, and comparisons that are rewritten in terms of `==` and `<=>`.

use ast::BinaryOperator as Binary;

use super::Operator;
use crate::model::{
    ComparisonOperator, Expr, FunctionId, Parent, Qualifier, RewrittenComparison, Type,
};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::name::{Declared, Entity, Filter};
use crate::sema::overload::{Candidate, Candidates, Request, Rewriting, Sequence};
use crate::source::{Span, Symbol, known};
use crate::syntax::ast;

/// The comparison categories, from the weakest to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::sema) enum Ordering {
    Partial,
    Weak,
    Strong,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rivals {
    None,
    OfProgram,
    All,
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn ordering_type(
        &mut self,
        ordering: Ordering,
        span: Span,
    ) -> Result<Type> {
        let name = [
            known::PARTIAL_ORDERING,
            known::WEAK_ORDERING,
            known::STRONG_ORDERING,
        ][ordering as usize];
        match self.lookup_standard(name) {
            Some(Entity::Tag(ty)) => Ok(ty),
            _ => Err(error!(span, "'<=>' needs 'std::{name}'")
                .with_hint("add #include <compare>")
                .into()),
        }
    }

    pub(in crate::sema) fn ordering_of(&mut self, ty: Type, span: Span) -> Option<Ordering> {
        let mut all = [Ordering::Strong, Ordering::Weak, Ordering::Partial].into_iter();
        all.find(|&ordering| {
            self.ordering_type(ordering, span)
                .is_ok_and(|own| own == ty.unqualified())
        })
    }

    /// A constant such as `std::strong_ordering::less`, as a prvalue.
    pub(in crate::sema) fn ordering_value(
        &mut self,
        ordering: Ordering,
        name: &str,
        span: Span,
    ) -> Result<Expr<'a>> {
        let ty = self.ordering_type(ordering, span)?;
        let name = ast::Binding {
            symbol: Symbol::intern(name),
            position: 0,
            span,
        };
        let Some(entity) = self
            .lookup(Qualifier::Type(ty), name, Filter::All)?
            .entity()
        else {
            return Err(self.undeclared(Qualifier::Type(ty), name, "member"));
        };
        let constant = self.entity_value(entity, name)?;
        self.convert(constant, ty)
    }

    /// `left == right ? equivalent : left < right ? less : greater`. Each operand is used several times.
    pub(in crate::sema) fn order_by_comparing(
        &mut self,
        ordering: Ordering,
        left: Expr<'a>,
        right: Expr<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        use ComparisonOperator::{Equal, Less};
        let tests = [
            ("equivalent", Equal, left, right),
            ("less", Less, left, right),
            ("greater", Less, right, left),
        ];
        let (tests, otherwise) = if ordering == Ordering::Partial {
            (&tests[..], "unordered")
        } else {
            (&tests[..2], "greater")
        };
        let otherwise = self.ordering_value(ordering, otherwise, span)?;
        tests
            .iter()
            .try_rfold(otherwise, |otherwise, &(name, operator, left, right)| {
                let holds = self.binary(Binary::Comparison(operator), left, right, span)?;
                let value = self.ordering_value(ordering, name, span)?;
                self.conditional(holds, value, otherwise, span)
            })
    }

    /// [expr.spaceship]
    pub(super) fn builtin_three_way(
        &mut self,
        left: Expr<'a>,
        right: Expr<'a>,
        span: Span,
    ) -> Result<Option<Expr<'a>>> {
        let Some(ty) = self.three_way_operand_type(left, right) else {
            return Ok(None);
        };
        let ordering = if self.model.float_kind(ty).is_some() {
            Ordering::Partial
        } else {
            Ordering::Strong
        };
        let mut operands = [left, right];
        for operand in &mut operands {
            if self.model.is_integral(ty) {
                self.substituting(|sema| sema.check_narrowing(operand, ty))
                    .map_err(|_| {
                        error!(
                            span,
                            "'<=>' does not compare a signed with an unsigned integer"
                        )
                    })?;
            }
            *operand = if self.model.is_arithmetic(ty) {
                self.arithmetic_cast(operand, ty)
            } else {
                self.convert(operand, ty)?
            };
        }
        self.with_saved(operands, |sema, [left, right]| {
            sema.order_by_comparing(ordering, left, right, span)
        })
        .map(Some)
    }

    fn three_way_operand_type(&mut self, left: Expr<'a>, right: Expr<'a>) -> Option<Type> {
        let [one, other] = [left, right].map(|operand| operand.ty.unqualified());
        match (self.model.enum_of(one), self.model.enum_of(other)) {
            _ if (one == Type::BOOL) != (other == Type::BOOL) => None,
            (Some(id), Some(_)) => (one == other).then(|| self.model[id].underlying.ty()),
            _ if self.is_number(one) && self.is_number(other) => {
                Some(self.common_arithmetic_type(left, right))
            }
            _ if self.is_null_constant(left) || self.is_null_constant(right) => None,
            _ if self
                .model
                .element_of(one)
                .and(self.model.element_of(other))
                .is_some() =>
            {
                None
            }
            _ => self.composite_type(left, right).filter(|&ty| {
                self.model
                    .pointee_of(ty)
                    .is_some_and(|pointee| self.model.signature_of(pointee).is_none())
            }),
        }
    }

    /// Adds the candidates that a comparison has besides its own operator: [over.match.oper].
    pub(super) fn add_rewritten_candidates(
        &mut self,
        operator: Operator,
        operands: [Expr<'a>; 2],
        span: Span,
        candidates: &mut Candidates<'a>,
    ) -> Result<()> {
        let rivals = candidates
            .iter()
            .map(|own| self.rivals_of(own))
            .min()
            .unwrap_or(Rivals::All);
        let Some(basis) = basis_of(operator).filter(|_| rivals != Rivals::None) else {
            return Ok(());
        };
        if operator != basis {
            candidates.extend(self.rewritten_candidates(
                basis,
                operands,
                Rewriting::Rewritten,
                rivals,
                span,
            )?);
        }
        for mut candidate in self.rewritten_candidates(
            basis,
            [operands[1], operands[0]],
            Rewriting::Reversed,
            rivals,
            span,
        )? {
            candidate.sequences.reverse();
            candidates.push(candidate);
        }
        Ok(())
    }

    /// Which rewritten candidates could still be better than one that is written. Only a more specialised template or a
    /// plain function beats a perfect match, and the library's operators agree with each other.
    fn rivals_of(&self, candidate: &Candidate<'a>) -> Rivals {
        match candidate
            .function
            .filter(|_| candidate.sequences.iter().all(Sequence::is_closest))
            .map(|chosen| &self.model[chosen.function])
        {
            Some(function) if function.instance.is_none() => Rivals::None,
            Some(function) if function.span.is_library() => Rivals::OfProgram,
            _ => Rivals::All,
        }
    }

    fn rewritten_candidates(
        &mut self,
        basis: Operator,
        operands: [Expr<'a>; 2],
        rewriting: Rewriting,
        rivals: Rivals,
        span: Span,
    ) -> Result<Candidates<'a>> {
        let name = ast::Binding {
            symbol: basis.function_name(),
            position: self.context.position,
            span,
        };
        let mut found = self.operator_functions(basis, name, &operands)?;
        if rivals == Rivals::OfProgram {
            found.list.retain(|declared| match declared.entity {
                Entity::Function(function) => !self.model[function].span.is_library(),
                Entity::Template(template) => !self.model[template].span.is_library(),
                _ => false,
            });
        }
        let request = Request {
            is_operator: true,
            ..Request::new(&operands, span)
        };
        let mut candidates = self.viable_candidates(&found.list, &request);
        candidates.retain(|candidate| {
            candidate.rewriting = rewriting;
            name.symbol != known::EQUAL
                || candidate
                    .function
                    .is_some_and(|chosen| !self.has_own_inequality(chosen.declared, span))
        });
        Ok(candidates)
    }

    /// An `operator==` with a matching `operator!=` beside it is written for the old rules, and is not rewritten.
    fn has_own_inequality(&mut self, equality: Declared<'a>, span: Span) -> bool {
        let parent = match equality.entity {
            Entity::Function(function) => self.model[function].parent,
            Entity::Template(template) => self.model[template].parent,
            _ => return false,
        };
        let scope = match parent {
            Parent::Class(class) => self.classes[class].scope,
            Parent::Namespace(namespace) => self.scopes.of_namespace(namespace),
            Parent::Function(_) => return false,
        };
        self.declared_in(scope, known::NOT_EQUAL)
            .into_iter()
            .any(|other| self.have_same_parameters(equality.entity, other.entity, span))
    }

    pub(super) fn note_rewritten(
        &mut self,
        operator: Operator,
        rewriting: Rewriting,
        function: FunctionId,
        operands: [Span; 2],
        span: Span,
    ) {
        let operator = match operator {
            Operator::Binary(Binary::Comparison(comparison)) => Some(comparison),
            _ => None,
        };
        let comparison = RewrittenComparison {
            operator,
            operands,
            is_reversed: rewriting == Rewriting::Reversed,
        };
        if !self.is_on_demand(span) {
            self.model
                .rewritten_comparisons
                .insert((span, function), comparison);
        }
    }

    /// Turns the result of a rewritten candidate's call into that of the operator as it was written.
    pub(super) fn finish_rewritten(
        &mut self,
        operator: Operator,
        rewriting: Rewriting,
        result: Expr<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        let zero = self.integer(0, Type::INT, span);
        match (operator, rewriting) {
            (_, Rewriting::None) | (Operator::Binary(Binary::ThreeWay), Rewriting::Rewritten) => {
                Ok(result)
            }
            (Operator::Binary(Binary::Comparison(comparison)), _) if comparison.is_equality() => {
                if result.ty.unqualified() != Type::BOOL && !self.is_on_demand(span) {
                    bail!(
                        span,
                        "an 'operator==' that stands in for this comparison must return 'bool'"
                    );
                }
                if comparison == ComparisonOperator::Equal {
                    Ok(result)
                } else {
                    self.unary(ast::UnaryOperator::Not, result, span)
                }
            }
            (_, Rewriting::Rewritten) => {
                self.resolve_operator(operator, &[result, zero], false, span)
            }
            (_, Rewriting::Reversed) => {
                self.resolve_operator(operator, &[zero, result], false, span)
            }
        }
    }
}

/// The operator that a comparison can be rewritten with.
fn basis_of(operator: Operator) -> Option<Operator> {
    Some(Operator::Binary(match operator {
        Operator::Binary(Binary::Comparison(comparison)) if comparison.is_equality() => {
            Binary::Comparison(ComparisonOperator::Equal)
        }
        Operator::Binary(Binary::Comparison(_) | Binary::ThreeWay) => Binary::ThreeWay,
        _ => return None,
    }))
}
