//! Gives a dependent expression in a type or template argument its identity, as an interned [`Term`].

use ast::ExpressionKind as Syntax;
use smallvec::SmallVec;

use crate::model::{
    ClassId, Dependent, Enum, ExprKind, Operation, Qualifier, TemplateArgument, Term, TermId, Type,
    TypeKind, UnresolvedIdentifier, UnresolvedName, Variable, VariableId,
};
use crate::sema::context::Context;
use crate::sema::error::Result;
use crate::sema::expression::Operator;
use crate::sema::name::{Entity, Filter, Found};
use crate::sema::template::Expanded;
use crate::sema::{Sema, constant};
use crate::source::{Span, Symbol, known};
use crate::syntax::ast;

/// What is known of the expressions around this place. It keeps nested template arguments from being walked twice
/// at each level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sema) enum Operands {
    Unknown,
    /// Only their terms are wanted.
    BeingSpelled,
    /// They depend on nothing.
    Concrete,
}

pub(in crate::sema) enum Known<T> {
    Now(T),
    Later(TermId),
}

/// Builds the term of one expression, and notes whether any part of it is dependent.
struct Speller<'s, 'a> {
    sema: &'s mut Sema<'a>,
    is_dependent: bool,
}

type Terms = SmallVec<[TermId; 4]>;

impl<'a> Sema<'a> {
    /// What `check` makes of an expression, or its term if it involves a template parameter in any way.
    pub(in crate::sema) fn now_or_later<T>(
        &mut self,
        syntax: &'a ast::Expression<'a>,
        check: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Known<T>> {
        if !self.is_generic() || self.context.operands == Operands::Concrete {
            return check(self).map(Known::Now);
        }
        let (term, is_dependent) = self.within(
            Context {
                operands: Operands::BeingSpelled,
                ..self.context
            },
            |sema| {
                let mut speller = Speller {
                    sema,
                    is_dependent: false,
                };
                speller
                    .term(syntax)
                    .map(|term| (term, speller.is_dependent))
            },
        )?;
        if !is_dependent {
            let result = self.within(
                Context {
                    operands: Operands::Concrete,
                    ..self.context
                },
                check,
            );
            return Ok(self
                .unless_dependent(result)?
                .map_or(Known::Later(term), Known::Now));
        } else if self.context.operands == Operands::Unknown && !self.is_on_demand(syntax.span) {
            self.expression(syntax)?;
        }
        Ok(Known::Later(term))
    }

    pub(in crate::sema) fn spell(&mut self, syntax: &'a ast::Expression<'a>) -> Result<TermId> {
        Speller {
            sema: self,
            is_dependent: false,
        }
        .term(syntax)
    }

    /// A template argument that is just a parameter is no expression, so that it can be deduced.
    pub(in crate::sema) fn term_as_argument(&self, term: TermId) -> TemplateArgument<'a> {
        match self.model.term(term) {
            Term::Argument(argument @ TemplateArgument::Parameter(_)) => argument,
            _ => TemplateArgument::Expression(term),
        }
    }

    /// The term of `scope::name`.
    pub(in crate::sema) fn member_term(&mut self, scope: Type, symbol: Symbol) -> TermId {
        self.model.intern_term(Term::Name(UnresolvedName {
            qualifier: Qualifier::Type(scope),
            identifier: UnresolvedIdentifier::Simple(symbol),
            arguments: None,
        }))
    }
}

impl<'a> Speller<'_, 'a> {
    fn term(&mut self, syntax: &'a ast::Expression<'a>) -> Result<TermId> {
        let (operation, operands) = match syntax.kind {
            Syntax::Number(_)
            | Syntax::Character(_)
            | Syntax::Strings(_)
            | Syntax::Bool(_)
            | Syntax::Nullptr => {
                return self.literal(syntax);
            }
            Syntax::This => return Ok(self.this()),
            Syntax::Name(name) => return self.name(name),
            Syntax::Parenthesized(inner) => return self.term(inner),
            Syntax::Fold {
                operator,
                left,
                right,
            } => return self.fold(operator, left, right),
            Syntax::Yield(_) | Syntax::Lambda(_) | Syntax::Statements(_) | Syntax::VaArg(..) => {
                return Ok(self.unique(syntax.span));
            }
            _ => self.operation(syntax)?,
        };
        Ok(self.node(operation, &operands))
    }

    fn operation(&mut self, syntax: &'a ast::Expression<'a>) -> Result<(Operation, Terms)> {
        use ast::UnaryOperator::{PostDecrement, PostIncrement};
        Ok(match syntax.kind {
            Syntax::Braced(elements) => (Operation::Braced, self.list(elements)?),
            Syntax::Designated(name, value, _) => {
                (Operation::Designated(name), self.list(&[value])?)
            }
            Syntax::Unary(operator @ (PostIncrement | PostDecrement), operand) => (
                Operation::Postfix(Operator::Unary(operator).function_name()),
                self.list(&[operand])?,
            ),
            Syntax::Unary(operator, operand) => (
                Operation::Prefix(Operator::Unary(operator).function_name()),
                self.list(&[operand])?,
            ),
            Syntax::Binary(operator, left, right) => (
                Operation::Binary(Operator::Binary(operator).function_name()),
                self.list(&[left, right])?,
            ),
            Syntax::Conditional(condition, first, second) => (
                Operation::Conditional,
                self.list(&[condition, first.unwrap_or(condition), second])?,
            ),
            Syntax::Call(callee, arguments) => (Operation::Call, self.call(callee, arguments)?),
            Syntax::Subscript(array, indices) => (
                Operation::Subscript,
                self.list(&[&[array], indices].concat())?,
            ),
            Syntax::Requires(suffix, requirements) => (
                Operation::Requires,
                self.requirements(suffix, requirements)?,
            ),
            Syntax::Member {
                object,
                is_arrow,
                name,
            } => {
                let operands = [self.term(object)?, self.member_name(name)?];
                (
                    if is_arrow {
                        Operation::Arrow
                    } else {
                        Operation::Dot
                    },
                    Terms::from_slice(&operands),
                )
            }
            Syntax::Cast(kind, ty, operand) => {
                let operation = kind
                    .keyword()
                    .map_or(Operation::Conversion, Operation::NamedCast);
                (
                    operation,
                    Terms::from_slice(&[self.type_id(ty)?, self.term(operand)?]),
                )
            }
            Syntax::FunctionalCast(specifiers, arguments) => {
                self.functional_cast(specifiers, arguments)?
            }
            Syntax::Sizeof(operand) => (Operation::Sizeof, self.type_or_expression(operand)?),
            Syntax::Alignof(operand) => (Operation::Alignof, self.type_or_expression(operand)?),
            Syntax::Typeid(operand) => (Operation::Typeid, self.type_or_expression(operand)?),
            Syntax::SizeofPack(name) => (Operation::SizeofPack, self.pack_elements(name)?),
            Syntax::Noexcept(operand) => (Operation::Noexcept, self.list(&[operand])?),
            Syntax::Throw(operand) => (Operation::Throw, self.list(operand.as_slice())?),
            Syntax::New(new) => (
                Operation::New {
                    is_global: new.is_global,
                },
                self.new_operands(new)?,
            ),
            Syntax::Delete {
                is_global,
                is_array,
                operand,
            } => (
                Operation::Delete {
                    is_global,
                    is_array,
                },
                self.list(&[operand])?,
            ),
            Syntax::Trait(name, types) => (Operation::Intrinsic(name), self.types(types)?),
            Syntax::Offsetof(ty, designator) => {
                let designator = self.designator(designator)?;
                (
                    Operation::Intrinsic(known::BUILTIN_OFFSETOF),
                    Terms::from_slice(&[self.type_id(ty)?, designator]),
                )
            }
            _ => bail!(syntax.span, "'...' can expand a pack only in a list"),
        })
    }

    fn node(&mut self, operation: Operation, operands: &[TermId]) -> TermId {
        let operands = self.sema.slice(operands);
        self.sema
            .model
            .intern_term(Term::Operation(operation, operands))
    }

    fn argument(&mut self, argument: TemplateArgument<'a>) -> TermId {
        self.is_dependent |= self.sema.model.is_dependent_argument(&argument);
        match argument {
            TemplateArgument::Expression(term) => term,
            _ => self.sema.model.intern_term(Term::Argument(argument)),
        }
    }

    fn unique(&mut self, span: Span) -> TermId {
        self.is_dependent = true;
        self.sema.model.intern_term(Term::Unique(span.start))
    }

    fn this(&mut self) -> TermId {
        self.is_dependent |= self
            .sema
            .context
            .this_type
            .is_some_and(|ty| self.sema.model.is_dependent(ty));
        self.sema.model.intern_term(Term::This)
    }

    fn literal(&mut self, syntax: &'a ast::Expression<'a>) -> Result<TermId> {
        let value = self.sema.unevaluated(|sema| sema.expression(syntax))?;
        let term = match value.kind {
            ExprKind::Integer(integer) => {
                Term::Argument(TemplateArgument::Integer(value.ty, integer))
            }
            ExprKind::Zero => Term::Argument(TemplateArgument::Integer(value.ty, 0)),
            ExprKind::Float(float) => Term::Float(
                value.ty,
                constant::float_bits(&self.sema.model, value.ty, float),
            ),
            ExprKind::String(bytes) => Term::String(value.ty, bytes),
            // A user-defined literal is a call, which its spelling stands for.
            _ => match syntax.kind {
                Syntax::Number(spelling)
                | Syntax::Character(spelling)
                | Syntax::Strings(&[spelling, ..]) => Term::String(value.ty, spelling.as_bytes()),
                _ => Term::Unique(syntax.span.start),
            },
        };
        Ok(self.sema.model.intern_term(term))
    }

    /// One term for each element of the packs in a pattern. An element that is still a pack stays an expansion.
    fn expand(
        &mut self,
        mut pattern: impl FnMut(&mut Speller<'_, 'a>) -> Result<TermId>,
    ) -> Result<Expanded<TermId>> {
        let is_dependent = &mut self.is_dependent;
        self.sema.expand(|sema| {
            let mut speller = Speller {
                sema,
                is_dependent: false,
            };
            let term = pattern(&mut speller);
            *is_dependent |= speller.is_dependent;
            term
        })
    }

    fn push_expanded(&mut self, expanded: Expanded<TermId>, terms: &mut Terms) {
        for (term, is_open) in expanded.elements {
            terms.push(if is_open {
                self.node(Operation::Expansion, &[term])
            } else {
                term
            });
        }
    }

    fn list(&mut self, list: &[&'a ast::Expression<'a>]) -> Result<Terms> {
        let mut terms = Terms::new();
        for syntax in list {
            if let Syntax::Expansion(pattern) = syntax.kind {
                let expanded = self.expand(|speller| speller.term(pattern))?;
                self.push_expanded(expanded, &mut terms);
            } else {
                terms.push(self.term(syntax)?);
            }
        }
        Ok(terms)
    }

    fn types(&mut self, list: &[&'a ast::TypeId<'a>]) -> Result<Terms> {
        let mut terms = Terms::new();
        for syntax in list {
            if syntax.declarator.is_pack {
                let types = self
                    .sema
                    .expand_types(syntax.span, |sema| sema.resolve_type(syntax))?;
                terms.extend(
                    types
                        .into_iter()
                        .map(|ty| self.argument(TemplateArgument::Type(ty))),
                );
            } else {
                terms.push(self.type_id(syntax)?);
            }
        }
        Ok(terms)
    }

    fn type_id(&mut self, syntax: &ast::TypeId<'a>) -> Result<TermId> {
        let base = self
            .sema
            .resolve_specifiers_or_template(syntax.specifiers)?;
        let ty = self
            .sema
            .apply_operators(base, syntax.declarator.operators, syntax.span)?;
        Ok(self.ty(ty))
    }

    /// A type that is yet to be deduced does not make its expression dependent.
    fn ty(&mut self, ty: Type) -> TermId {
        self.is_dependent |= self.sema.waits_for_arguments(ty);
        self.sema
            .model
            .intern_term(Term::Argument(TemplateArgument::Type(ty)))
    }

    fn type_or_expression(&mut self, operand: ast::TypeOrExpression<'a>) -> Result<Terms> {
        match operand {
            ast::TypeOrExpression::Type(ty) => Ok(Terms::from_slice(&[self.type_id(ty)?])),
            ast::TypeOrExpression::Expression(operand) => self.list(&[operand]),
        }
    }

    fn functional_cast(
        &mut self,
        specifiers: &ast::Specifiers<'a>,
        arguments: ast::Arguments<'a>,
    ) -> Result<(Operation, Terms)> {
        let ty = self.sema.resolve_specifiers_or_template(specifiers)?;
        let ty = self.ty(ty);
        let (operation, mut operands) = match arguments {
            ast::Arguments::Parenthesized(list) => (Operation::Conversion, self.list(list)?),
            ast::Arguments::Braced(list) => (Operation::TypedBraced, self.operation(list)?.1),
        };
        operands.insert(0, ty);
        Ok((operation, operands))
    }

    fn requirements(
        &mut self,
        suffix: &'a ast::FunctionSuffix<'a>,
        requirements: &'a ast::Requirements<'a>,
    ) -> Result<Terms> {
        let (parameters, _) = self.sema.resolve_parameters(suffix)?;
        let types: Terms = parameters
            .iter()
            .map(|parameter| self.ty(parameter.ty))
            .collect();
        let mut terms = Terms::from_slice(&[self.node(Operation::List, &types)]);
        self.is_dependent = true;
        self.sema
            .for_each_requirement(suffix, requirements, |sema, requirement, _| {
                Speller {
                    sema,
                    is_dependent: true,
                }
                .requirement(requirement)
                .map(|term| terms.push(term))
            })?;
        Ok(terms)
    }

    fn requirement(&mut self, requirement: ast::Requirement<'a>) -> Result<TermId> {
        let (operation, expression, concept) = match requirement {
            ast::Requirement::Type(ty) => return self.type_id(ty),
            ast::Requirement::Nested(constraint) => {
                (Operation::NestedRequirement, constraint, None)
            }
            ast::Requirement::Simple(expression) => (
                Operation::CompoundRequirement { is_noexcept: false },
                expression,
                None,
            ),
            ast::Requirement::Compound {
                expression,
                is_noexcept,
                constraint,
            } => (
                Operation::CompoundRequirement { is_noexcept },
                expression,
                constraint,
            ),
        };
        let mut operands = self.list(&[expression])?;
        operands.extend(
            concept
                .map(|concept| self.member_name(concept))
                .transpose()?,
        );
        Ok(self.node(operation, &operands))
    }

    /// The `a.b[1]` of `offsetof`, whose first name is a member's.
    fn designator(&mut self, syntax: &'a ast::Expression<'a>) -> Result<TermId> {
        let (operation, operands) = match syntax.kind {
            Syntax::Name(name) => return self.member_name(name),
            Syntax::Member { object, name, .. } => (
                Operation::Dot,
                [self.designator(object)?, self.member_name(name)?],
            ),
            Syntax::Subscript(array, &[index]) => (
                Operation::Subscript,
                [self.designator(array)?, self.term(index)?],
            ),
            _ => bail!(syntax.span, "'offsetof' needs a member's name"),
        };
        Ok(self.node(operation, &operands))
    }

    fn new_operands(&mut self, new: &'a ast::New<'a>) -> Result<Terms> {
        let placement = self.list(new.placement)?;
        let mut operands = Terms::from_slice(&[self.node(Operation::List, &placement)]);
        operands.push(match new.ty.declarator.operators {
            // The length need not be constant.
            [inner @ .., ast::DeclaratorOperator::Array(Some(length))] => {
                let element = self.sema.resolve_specifiers(new.ty.specifiers)?;
                let element = self.sema.apply_operators(element, inner, new.ty.span)?;
                self.ty(element);
                let length = self
                    .sema
                    .parse(length)
                    .and_then(|length| self.term(length))?;
                let length = self.sema.arena.alloc(TemplateArgument::Expression(length));
                let array = self.sema.model.dependent(Dependent::Array(element, length));
                self.sema
                    .model
                    .intern_term(Term::Argument(TemplateArgument::Type(array)))
            }
            _ => self.type_id(new.ty)?,
        });
        match new.initializer {
            Some(ast::Arguments::Braced(list)) => operands.push(self.term(list)?),
            Some(ast::Arguments::Parenthesized(list)) => {
                let list = self.list(list)?;
                operands.push(self.node(Operation::List, &list));
            }
            None => {}
        }
        Ok(operands)
    }

    /// A call whose arguments are known is bound already. Any other goes by its name alone.
    fn call(
        &mut self,
        callee: &'a ast::Expression<'a>,
        arguments: &[&'a ast::Expression<'a>],
    ) -> Result<Terms> {
        let outer = std::mem::take(&mut self.is_dependent);
        let mut operands = self.list(arguments)?;
        let callee = match callee.kind {
            Syntax::Name(name) if self.is_dependent => self.named(name, true)?,
            _ => self.term(callee)?,
        };
        operands.insert(0, callee);
        self.is_dependent |= outer;
        Ok(operands)
    }

    fn fold(
        &mut self,
        operator: ast::BinaryOperator,
        left: Option<&'a ast::Expression<'a>>,
        right: Option<&'a ast::Expression<'a>>,
    ) -> Result<TermId> {
        let (mut operands, mut is_right_fold) = (Terms::new(), false);
        for (side, syntax) in [left, right].into_iter().enumerate() {
            let Some(syntax) = syntax else { continue };
            let expanded = self.expand(|speller| speller.term(syntax))?;
            is_right_fold |= side == 0 && expanded.has_pack;
            match expanded.elements[..] {
                [(only, is_open)] if is_open || !expanded.has_pack => operands.push(only),
                _ => {
                    let mut elements = Terms::new();
                    self.push_expanded(expanded, &mut elements);
                    operands.push(self.node(Operation::Braced, &elements));
                }
            }
        }
        let operator = Operator::Binary(operator).function_name();
        Ok(self.node(
            if is_right_fold {
                Operation::RightFold(operator)
            } else {
                Operation::LeftFold(operator)
            },
            &operands,
        ))
    }

    fn pack_elements(&mut self, name: &ast::Name<'a>) -> Result<Terms> {
        let mut terms = Terms::new();
        for &element in self.sema.named_pack(name)?.elements {
            // Only the number of elements matters, so a dependent one counts only if it is a pack itself.
            let was_dependent = self.is_dependent || self.sema.is_open_element(element);
            terms.push(match element {
                Entity::Argument(&argument) => self.argument(argument),
                Entity::Variable(parameter) if self.sema.is_open_element(element) => {
                    let parameter = self.variable(parameter);
                    self.node(Operation::Expansion, &[parameter])
                }
                Entity::Variable(parameter) => self.variable(parameter),
                _ => self.unique(name.span),
            });
            self.is_dependent = was_dependent;
        }
        Ok(terms)
    }

    fn name(&mut self, name: &ast::Name<'a>) -> Result<TermId> {
        self.named(name, false)
    }

    fn named(&mut self, name: &ast::Name<'a>, is_dependent_callee: bool) -> Result<TermId> {
        let (qualifier, binding) = (
            self.sema.resolve_qualifier(name)?,
            self.sema.binding_of(name),
        );
        let found = self.sema.lookup(qualifier, binding, Filter::All);
        let Some(found) = self.sema.unless_dependent(found)? else {
            self.is_dependent = true;
            return self.unresolved(qualifier, name);
        };
        if let Some(class) = found
            .list
            .iter()
            .filter_map(|declared| declared.class)
            .find(|&class| self.sema.is_generic_class(class))
        {
            return self.member_of_generic_class(class, &found, name);
        }
        let entity = found
            .entity()
            .map(|entity| self.sema.pick_from_pack(entity, binding))
            .transpose()?;
        match entity {
            Some(Entity::Argument(&argument)) => Ok(self.argument(argument)),
            Some(Entity::Variable(variable)) => Ok(self.variable(variable)),
            Some(Entity::Enumerator(id, index)) => {
                let Enum {
                    ty,
                    ref enumerators,
                    ..
                } = self.sema.model[id];
                Ok(self.argument(TemplateArgument::Integer(ty, enumerators[index as usize].1)))
            }
            Some(Entity::Function(function))
                if found.list.len() == 1
                    && !is_dependent_callee
                    && found.naming_class.is_none() =>
            {
                let ty = self
                    .sema
                    .model
                    .intern(TypeKind::Function(self.sema.model[function].signature));
                self.is_dependent |= self.sema.waits_for_arguments(ty);
                let reference = self.sema.model.lvalue_reference_to(ty);
                Ok(self
                    .sema
                    .model
                    .intern_term(Term::Argument(TemplateArgument::Function(
                        reference, function,
                    ))))
            }
            _ => self.unresolved(qualifier, name),
        }
    }

    /// A member of the current instantiation is the same term with or without its qualifier.
    fn member_of_generic_class(
        &mut self,
        class: ClassId,
        found: &Found<'a>,
        name: &ast::Name<'a>,
    ) -> Result<TermId> {
        if let Some(&term) = self
            .sema
            .definitions
            .parameter_aliases
            .get(&(class, self.sema.binding_of(name).symbol))
        {
            self.is_dependent = true;
            return Ok(term);
        }
        let model = &self.sema.model;
        self.is_dependent |= match found.entity() {
            Some(Entity::Field(field)) => model.is_dependent(model[field].ty),
            Some(Entity::Variable(variable)) => {
                model[variable].flags.is_value_dependent || model.is_dependent(model[variable].ty)
            }
            _ => true,
        };
        match found.entity() {
            Some(Entity::Dependent(term)) => Ok(term),
            _ => self.unresolved(Qualifier::Type(model[class].ty), name),
        }
    }

    fn variable(&mut self, variable: VariableId) -> TermId {
        let Variable { ty, flags, .. } = self.sema.model[variable];
        self.is_dependent |= flags.is_value_dependent || self.sema.waits_for_arguments(ty);
        let term = match self.sema.definitions.parameters.get(&variable) {
            Some(&(outer_lists, index)) => Term::FunctionParameter {
                level: self
                    .sema
                    .context
                    .parameter_lists
                    .saturating_sub(outer_lists),
                index,
            },
            None if ty.is_void() || self.sema.model.is_dependent(ty) => {
                Term::Unique(self.sema.model[variable].span.start)
            }
            None => Term::Argument(TemplateArgument::Variable(
                self.sema.model.lvalue_reference_to(ty),
                variable,
            )),
        };
        self.sema.model.intern_term(term)
    }

    /// The name after a `.`, which is looked up in a class that may not be known yet.
    fn member_name(&mut self, name: &ast::Name<'a>) -> Result<TermId> {
        let qualifier = self.sema.resolve_qualifier(name).unwrap_or(Qualifier::None);
        self.is_dependent |=
            matches!(qualifier, Qualifier::Type(ty) if self.sema.model.is_dependent(ty));
        self.unresolved(qualifier, name)
    }

    fn unresolved(&mut self, qualifier: Qualifier, name: &ast::Name<'a>) -> Result<TermId> {
        let identifier = match name.last.identifier {
            ast::Identifier::Operator(symbol) => UnresolvedIdentifier::Operator(symbol),
            ast::Identifier::Conversion(ty) if let Ok(ty) = self.sema.resolve_type(ty) => {
                self.ty(ty);
                UnresolvedIdentifier::Conversion(ty)
            }
            ast::Identifier::Destructor(_)
                if let Ok(ty) = self.sema.destructor_type(Qualifier::None, name) =>
            {
                self.ty(ty);
                let name = UnresolvedName {
                    qualifier,
                    identifier: UnresolvedIdentifier::Destructor(ty),
                    arguments: None,
                };
                return Ok(self.sema.model.intern_term(Term::Name(name)));
            }
            _ => UnresolvedIdentifier::Simple(self.sema.binding_of(name).symbol),
        };
        let arguments = name
            .last
            .arguments
            .map(|list| self.sema.dependent_arguments(list))
            .transpose()?;
        self.is_dependent |= arguments
            .unwrap_or_default()
            .iter()
            .any(|argument| self.sema.is_open_argument(argument));
        Ok(self.sema.model.intern_term(Term::Name(UnresolvedName {
            qualifier,
            identifier,
            arguments,
        })))
    }
}
