//! Operators: the choice between the overloaded ones and the built-in one.

use ast::{BinaryOperator as Binary, UnaryOperator as Unary};
use smallvec::SmallVec;

use crate::diagnostic::Diagnostic;
use crate::model::{Expr, ExprKind, Order, Type, TypeKind};
use crate::sema::Sema;
use crate::sema::error::{Error, Result};
use crate::sema::expression::Overloads;
use crate::sema::name::{Filter, Found};
use crate::sema::overload::{Candidate, Candidates, Failure, Request, Rewriting, Sequence};
use crate::source::{Span, Symbol};
use crate::syntax::ast;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::sema) enum Operator {
    Unary(Unary),
    Binary(Binary),
    Subscript,
}

impl Operator {
    fn spelling(self) -> [&'static str; 2] {
        let text = match self {
            Self::Binary(Binary::CompoundAssign(operator)) => return [operator.spelling(), "="],
            Self::Binary(Binary::Arithmetic(operator)) => operator.spelling(),
            Self::Binary(Binary::Comparison(operator)) => operator.spelling(),
            Self::Binary(Binary::ThreeWay) => "<=>",
            Self::Binary(Binary::Assign) => "=",
            Self::Binary(Binary::LogicalAnd) => "&&",
            Self::Binary(Binary::LogicalOr) => "||",
            Self::Binary(Binary::Comma) => ",",
            Self::Binary(Binary::DotStar) => ".*",
            Self::Binary(Binary::ArrowStar) => "->*",
            Self::Unary(operator) => [
                "+", "-", "!", "~", "*", "&", "++", "--", "++", "--", "co_await",
            ][operator as usize],
            Self::Subscript => "[]",
        };
        [text, ""]
    }

    pub fn function_name(self) -> Symbol {
        let parts = ["operator"].into_iter().chain(self.spelling());
        Symbol::intern_bytes(&parts.flat_map(str::bytes).collect::<SmallVec<[u8; 16]>>())
    }

    /// C++17 gives an overloaded operator the order of the built-in one, where that has any.
    fn order(self) -> Order {
        match self {
            Self::Binary(Binary::Arithmetic(operator)) if operator.is_shift() => Order::LeftToRight,
            Self::Binary(
                Binary::LogicalAnd | Binary::LogicalOr | Binary::Comma | Binary::ArrowStar,
            )
            | Self::Subscript => Order::LeftToRight,
            _ => Order::RightToLeft,
        }
    }

    fn changes_operand(self) -> bool {
        use Unary::{PostDecrement, PostIncrement, PreDecrement, PreIncrement};
        matches!(
            self,
            Self::Binary(Binary::Assign | Binary::CompoundAssign(_))
                | Self::Unary(PreIncrement | PreDecrement | PostIncrement | PostDecrement)
        )
    }

    /// The built-in operator takes class operands as they are, or converts them itself.
    fn takes_classes(self) -> bool {
        matches!(
            self,
            Self::Unary(Unary::AddressOf | Unary::Not | Unary::Await)
                | Self::Binary(
                    Binary::Comma | Binary::LogicalAnd | Binary::LogicalOr | Binary::DotStar
                )
        )
    }
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn unary(
        &mut self,
        operator: Unary,
        operand: Expr<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        if matches!(operator, Unary::PostIncrement | Unary::PostDecrement)
            && self.has_user_type(operand)
        {
            return self.apply(
                Operator::Unary(operator),
                &[operand, self.integer(0, Type::INT, span)],
                span,
            );
        }
        self.apply(Operator::Unary(operator), &[operand], span)
    }

    pub(in crate::sema) fn binary(
        &mut self,
        operator: Binary,
        left: Expr<'a>,
        right: Expr<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        self.apply(Operator::Binary(operator), &[left, right], span)
    }

    pub(super) fn subscript(
        &mut self,
        array: Expr<'a>,
        indices: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let operands: SmallVec<[Expr; 2]> = [array].iter().chain(indices).copied().collect();
        let is_class =
            self.model.class_of(array.ty).is_some() || self.any_is_type_dependent(&operands);
        if indices.len() == 1 || is_class && !self.options.is_before(2023) {
            match self.apply(Operator::Subscript, &operands, span) {
                Err(Error::Diagnostic(_))
                    if indices.len() > 1 && !self.options.has_reached(2023) => {}
                element => return element,
            }
        }
        // Until C++23, the commas between the brackets are operators.
        let Some((&first, rest)) = indices.split_first() else {
            bail!(span, "this '[]' needs an index")
        };
        let index = rest.iter().try_fold(first, |left, &right| {
            self.binary(Binary::Comma, left, right, span)
        })?;
        self.apply(Operator::Subscript, &[array, index], span)
            .or_else(|error| {
                let is_later = is_class
                    && self
                        .unevaluated(|sema| sema.apply(Operator::Subscript, &operands, span))
                        .is_ok();
                if is_later {
                    self.require_standard(2023, span, "a subscript with several indices")?;
                }
                Err(error)
            })
    }

    fn has_user_type(&self, value: Expr<'a>) -> bool {
        matches!(
            self.model.kind(value.ty),
            TypeKind::Class(_) | TypeKind::Enum(_)
        )
    }

    fn apply(&mut self, operator: Operator, operands: &[Expr<'a>], span: Span) -> Result<Expr<'a>> {
        self.resolve_operator(operator, operands, !self.options.is_before(2020), span)
    }

    pub(super) fn resolve_operator(
        &mut self,
        operator: Operator,
        operands: &[Expr<'a>],
        may_rewrite: bool,
        span: Span,
    ) -> Result<Expr<'a>> {
        if self.any_is_type_dependent(operands) {
            // `*this` is still the current instantiation.
            return match (operator, self.model.pointee_of(operands[0].ty)) {
                (Operator::Unary(Unary::Dereference), Some(pointee)) => {
                    Ok(self.lvalue(ExprKind::Dependent, pointee, span))
                }
                _ => Err(Error::Dependent),
            };
        }
        let is_plain_assignment = operator == Operator::Binary(Binary::Assign)
            && self.model.class_of(operands[0].ty).is_none();
        if is_plain_assignment || !operands.iter().any(|operand| self.has_user_type(operand)) {
            return self.apply_builtin(operator, operands, span);
        }
        let position = self.context.position;
        let name = ast::Binding {
            symbol: operator.function_name(),
            position,
            span,
        };
        let found = self.operator_functions(operator, name, operands)?;
        let request = Request {
            is_operator: true,
            ..Request::new(operands, span)
        };
        let mut candidates = self.viable_candidates(&found.list, &request);
        let has_class = operands
            .iter()
            .any(|operand| self.model.class_of(operand.ty).is_some());
        // The built-in comparison of an enumeration with itself beats any rewritten one.
        if let (&[left, right], true) = (operands, may_rewrite)
            && (has_class || left.ty.unqualified() != right.ty.unqualified())
        {
            self.add_rewritten_candidates(operator, [left, right], span, &mut candidates)?;
        }
        if !has_class {
            candidates.retain(|candidate| {
                candidate
                    .sequences
                    .iter()
                    .zip(operands)
                    .any(|(sequence, operand)| self.is_exact_enumeration(sequence, operand))
            });
        }
        if candidates.is_empty() && (!has_class || operator.takes_classes()) {
            return self.apply_builtin(operator, operands, span);
        } else if !operator.takes_classes()
            && (operator != Operator::Subscript || operands.len() == 2)
            && !candidates
                .iter()
                .any(|candidate| has_class && candidate.sequences.iter().all(Sequence::is_standard))
        {
            self.add_builtin_candidates(operator, operands, span, &mut candidates);
        }
        // Like g++ and clang, keep to the order that is written where the reversed one makes the choice ambiguous.
        if matches!(
            self.best_candidate(&candidates, operands.len()),
            Err(Failure::Ambiguous(_))
        ) {
            let mut in_order = candidates.clone();
            in_order.retain(|candidate| candidate.rewriting != Rewriting::Reversed);
            if self.best_candidate(&in_order, operands.len()).is_ok() {
                candidates = in_order;
            }
        }
        match self.best_candidate(&candidates, operands.len()) {
            Ok(&Candidate {
                function: Some(chosen),
                rewriting,
                ..
            }) => {
                let mut operands = SmallVec::<[Expr; 2]>::from_slice(operands);
                if rewriting == Rewriting::Reversed {
                    operands.reverse();
                }
                let is_member = chosen.declared.class.is_some();
                let found = Found {
                    naming_class: self.model.class_of(operands[0].ty),
                    ..found
                };
                let overloads = Overloads {
                    object: is_member.then_some(operands[0]),
                    ..Overloads::new(found, name)
                };
                let result = self.call_chosen(
                    chosen,
                    &overloads,
                    &operands[usize::from(is_member)..],
                    operator.order(),
                    span,
                )?;
                if rewriting != Rewriting::None {
                    self.note_rewritten(
                        operator,
                        rewriting,
                        chosen.function,
                        [operands[0].span, operands[1].span],
                        span,
                    );
                }
                self.finish_rewritten(operator, rewriting, result, span)
            }
            // Like g++, keep to the operator as it is written where only the newer candidates make it ambiguous.
            Err(Failure::Ambiguous(_))
                if candidates
                    .iter()
                    .any(|one| one.rewriting != Rewriting::None)
                    && let Ok(result) = self.resolve_operator(operator, operands, false, span) =>
            {
                Ok(result)
            }
            Ok(builtin) => {
                let convert = |(&operand, ty): (&Expr<'a>, Type)| {
                    if self.model.class_of(operand.ty).is_some() {
                        self.convert(operand, ty)
                    } else {
                        Ok(operand)
                    }
                };
                let operands = operands
                    .iter()
                    .zip(builtin.operands)
                    .map(convert)
                    .collect::<Result<SmallVec<[_; 2]>>>()?;
                self.apply_builtin(operator, &operands, span)
            }
            Err(Failure::NoneViable)
                if operands.iter().any(|operand| self.is_damaged(operand.ty)) =>
            {
                Err(Error::Reported)
            }
            Err(Failure::NoneViable)
                if let Some(refusal) = self.pipe_error(operator, operands, span) =>
            {
                Err(refusal.into())
            }
            Err(Failure::NoneViable) => {
                let refusal = self.operand_error(operator, operands, span);
                Err(self
                    .with_candidate_notes(refusal, &found.list, &request)
                    .into())
            }
            Err(failure) => Err(self.overload_error(
                failure,
                &format!("'{}'", name.symbol),
                &found.list,
                &request,
            )),
        }
    }

    /// With no class operand, only an operator declared for one of the enumerations itself counts.
    fn is_exact_enumeration(&self, sequence: &Sequence, operand: Expr<'a>) -> bool {
        self.model.enum_of(operand.ty).is_some()
            && sequence.is_standard()
            && sequence.to.unqualified() == operand.ty.unqualified()
    }

    /// The members of the left operand, and the non-members in scope or beside the operands' types.
    pub(super) fn operator_functions(
        &mut self,
        operator: Operator,
        name: ast::Binding,
        operands: &[Expr<'a>],
    ) -> Result<Found<'a>> {
        let mut found = Found::default();
        if !matches!(
            operator,
            Operator::Subscript | Operator::Binary(Binary::Assign)
        ) {
            found = self.lookup_unqualified(name, Filter::NonMembers)?;
            self.add_filed_functions(name, operands, &mut found);
            self.lookup_by_arguments(name, operands, &mut found);
        }
        if let Some(class) = self.model.class_of(operands[0].ty) {
            if !self.try_complete(operands[0].ty, name.span)
                && !operator.takes_classes()
                && found.list.is_empty()
            {
                self.require_complete(operands[0].ty, name.span)?;
            }
            found
                .list
                .extend(self.lookup_member(class, name.symbol, name.span)?.list);
            found.naming_class = Some(class);
        }
        Ok(found)
    }

    /// One candidate for each way of converting the class operands that the built-in operator accepts.
    fn add_builtin_candidates(
        &mut self,
        operator: Operator,
        operands: &[Expr<'a>],
        span: Span,
        candidates: &mut Candidates<'a>,
    ) {
        if operator == Operator::Binary(Binary::Assign)
            && self.model.class_of(operands[0].ty).is_some()
        {
            return;
        }
        let mut forms = |operand: Expr<'a>| match self.model.class_of(operand.ty) {
            Some(_) => {
                let mut types = self.scalar_forms(operand).to_vec();
                if !operator.changes_operand() {
                    types = types
                        .into_iter()
                        .map(|ty| self.model.decay(self.model.without_reference(ty)))
                        .collect();
                }
                types
                    .into_iter()
                    .map(|ty| (self.value_of_type(ty, span), ty))
                    .collect()
            }
            None if matches!(operator, Operator::Binary(Binary::Comparison(_)))
                && operands[0].ty.unqualified() == operands[1].ty.unqualified() =>
            {
                vec![(operand, operand.ty)]
            }
            None => vec![(
                operand,
                if self.is_number(operand.ty) {
                    self.promoted_type_of(operand)
                } else {
                    self.model.decay(operand.ty)
                },
            )],
        };
        let (mut lefts, mut rights) = (forms(operands[0]), forms(operands[operands.len() - 1]));
        // A conversion template may give the pointer or the enumeration that it is compared with.
        if let Operator::Binary(Binary::Comparison(_)) = operator {
            for (forms, other) in [(&mut lefts, operands[1]), (&mut rights, operands[0])] {
                let ty = self.model.decay(other.ty);
                if forms.is_empty() && self.model.is_scalar(ty) && !self.model.is_arithmetic(ty) {
                    forms.push((self.value_of_type(ty, span), ty));
                }
            }
        }
        for (index, &(left, left_type)) in lefts.iter().enumerate() {
            for &(right, right_type) in if operands.len() == 1 {
                &rights[index..=index]
            } else {
                &rights[..]
            } {
                let types = [left_type, right_type];
                let is_accepted = self.substituting(|sema| {
                    sema.apply_builtin(operator, &[left, right][..operands.len()], span)
                        .is_ok()
                });
                let sequences = operands
                    .iter()
                    .zip(types)
                    .map(|(operand, ty)| self.implicit_sequence(operand, ty, true));
                if is_accepted && let Some(sequences) = sequences.collect() {
                    candidates.push(Candidate {
                        function: None,
                        sequences,
                        afterwards: None,
                        rewriting: Rewriting::None,
                        operands: types,
                    });
                }
            }
        }
    }

    fn apply_builtin(
        &mut self,
        operator: Operator,
        operands: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let first = self.settle(operands[0])?;
        let result = match operator {
            Operator::Unary(operator) => self.builtin_unary(operator, first, span)?,
            Operator::Binary(Binary::Assign) => {
                Some(self.builtin_assignment(first, operands[1], span)?)
            }
            Operator::Binary(operator) => self
                .settle(operands[1])
                .and_then(|second| self.builtin_binary(operator, first, second, span))?,
            Operator::Subscript => self
                .settle(operands[1])
                .and_then(|second| self.builtin_subscript(first, second, span))?,
        };
        result.ok_or_else(|| self.operand_error(operator, operands, span).into())
    }

    /// `range | adaptor` stands for `adaptor(range)`, so it fails by the same constraint: [range.adaptor.object].
    fn pipe_error(
        &mut self,
        operator: Operator,
        operands: &[Expr<'a>],
        span: Span,
    ) -> Option<Diagnostic> {
        let (Operator::Binary(Binary::Arithmetic(ast::ArithmeticOperator::Or)), &[range, adaptor]) =
            (operator, operands)
        else {
            return None;
        };
        let class = self
            .model
            .class_of(adaptor.ty)
            .filter(|_| !self.context.is_substituting)?;
        if !self.is_on_demand(self.model[class].span) {
            return None;
        }
        let call = |sema: &mut Self| sema.call_value(adaptor, &[range], span);
        let Err(Error::Unsatisfied(failure, _)) =
            self.tracing_cause(|sema| sema.substituting(call))
        else {
            return None;
        };
        let mut refusal = self.unsatisfied_error(failure, span);
        refusal.message = format!(
            "this adaptor cannot take {}: {}",
            self.describe_value(range),
            refusal.message
        );
        Some(refusal)
    }

    fn operand_error(
        &mut self,
        operator: Operator,
        operands: &[Expr<'a>],
        span: Span,
    ) -> Diagnostic {
        let (spelling, first) = (
            operator.spelling().concat(),
            self.describe_value(operands[0]),
        );
        if operands.len() == 1 || matches!(operator, Operator::Unary(_)) {
            return error!(span, "there is no operator '{spelling}' for {first}");
        }
        let refusal = error!(
            span,
            "there is no operator '{spelling}' for {first} and {}",
            self.describe_value(operands[1])
        );
        Diagnostic {
            hint: self.operator_hint(&spelling, operands[0], operands[1]),
            ..refusal
        }
    }
}
