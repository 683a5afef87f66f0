//! `new` and `delete` expressions, and the operator functions that they call.

use smallvec::SmallVec;

use crate::diagnostic::Diagnostic;
use crate::model::{
    Delete, Expr, ExprKind, FunctionId, IntegerKind, NamespaceId, New, Signature, Type, TypeKind,
};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::initialize::Init;
use crate::sema::name::{Entity, Filter, Found};
use crate::sema::overload::Request;
use crate::source::{Span, Symbol, known};
use crate::syntax::ast;

/// What plain `operator new` guarantees.
const DEFAULT_NEW_ALIGNMENT: u64 = 16;

impl<'a> Sema<'a> {
    pub(super) fn new_expression(
        &mut self,
        syntax: &'a ast::New<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        let placement = self.arguments(syntax.placement)?;
        let init = syntax.initializer.map_or(Ok(Init::Default), |arguments| {
            self.init_from_arguments(arguments)
        })?;
        let (allocated, length) = self.allocated_type(syntax.ty, init)?;
        self.require_known_types(&placement)?;
        self.require_complete(self.model.without_reference(allocated), syntax.ty.span)?;
        if self.model.is_reference(allocated) || self.model.signature_of(allocated).is_some() {
            bail!(
                syntax.ty.span,
                "'new' cannot make a '{}'",
                self.show(allocated)
            );
        }
        self.require_object_type(allocated, syntax.ty.span)?;
        if matches!(init, Init::Default) && self.needs_initializer(allocated) {
            bail!(
                span,
                "a new '{}' needs an initialiser",
                self.show(allocated)
            );
        }
        let initializer = match length {
            Some(length) => self.new_array_initializer(allocated, length, init, span)?,
            None => self.initialize(allocated, init, span)?,
        };
        let is_array = length.is_some();
        let (allocator, passes_alignment, converted) =
            self.choose_allocator(allocated, is_array, syntax.is_global, &placement, span)?;
        let usual = self
            .usual_deallocator(allocated, is_array, syntax.is_global, span)
            .ok();
        let deallocator = if converted.is_empty() {
            usual
        } else {
            self.placement_deallocator(allocated, is_array, syntax.is_global, allocator, span)?
        };
        let has_sized_array_delete = is_array && !syntax.is_global && self.is_sized_member(usual);
        let new = New {
            allocator,
            passes_alignment,
            placement: converted,
            allocated,
            length,
            initializer,
            deallocator,
            has_sized_array_delete,
        };
        let pointer = self.model.pointer_to(allocated);
        Ok(self.prvalue(ExprKind::New(self.arena.alloc(new)), pointer, span))
    }

    /// The object's type or, for an array, the element type and the length.
    fn allocated_type(
        &mut self,
        syntax: &'a ast::TypeId<'a>,
        init: Init<'a>,
    ) -> Result<(Type, Option<Expr<'a>>)> {
        let (base, span) = (
            self.resolve_specifiers_or_template(syntax.specifiers)?,
            syntax.span,
        );
        if self.is_variable_array(base) && !syntax.declarator.operators.is_empty() {
            bail!(
                span,
                "only the first length of a new array may be left to run time"
            );
        }
        if let [inner @ .., ast::DeclaratorOperator::Array(Some(length))] =
            syntax.declarator.operators
        {
            let element = self.apply_operators(base, inner, span)?;
            let length = self
                .parse(length)
                .and_then(|length| self.operand(length))
                .and_then(|length| self.contextual_integer(length))?;
            if self.needs_deduction(element) {
                bail!(span, "an array's element type must be written out");
            } else if self.known_integer(length).is_some_and(|length| length < 0) {
                bail!(length.span, "an array's length cannot be negative");
            }
            return Ok((element, Some(self.arithmetic_cast(length, Type::LONG))));
        }
        let mut ty = self.apply_operators(base, syntax.declarator.operators, span)?;
        if self.needs_deduction(ty) {
            let pattern = ty;
            ty = self.deduce_placeholder(ty, init, span)?;
            self.check_deduced_type(syntax.specifiers.constraint, pattern, ty, span)?;
        }
        let TypeKind::Array(element, length) = self.model.kind(ty) else {
            return Ok((ty, None));
        };
        let listed = if let Init::DirectList(list) = init {
            self.braced(list).map(|elements| elements.len() as u64)
        } else {
            None
        };
        let Some(length) = length.or(listed) else {
            bail!(span, "'new' needs the array's length")
        };
        Ok((
            element.with(ty.qualifiers()),
            Some(self.integer(length.into(), Type::LONG, span)),
        ))
    }

    fn new_array_initializer(
        &mut self,
        element: Type,
        length: Expr<'a>,
        init: Init<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        self.require_known_types(init.values())?;
        let ty = self.model.array_of(element, None);
        self.use_destructor(element, span)?;
        let value = self.initialize(ty, init, span)?;
        let elements = match (init, &value.kind) {
            (Init::DirectList(_), &ExprKind::Array { elements, .. }) => elements,
            (Init::DirectList(_), ExprKind::String(bytes))
                if self.abi.size_of(&self.model, element) == 1 =>
            {
                let kind = self
                    .model
                    .integer_kind(element)
                    .unwrap_or(IntegerKind::Char);
                &*self.arena.alloc_slice_fill_iter(
                    bytes
                        .iter()
                        .map(|&byte| self.integer(kind.wrap(byte.into()), element, span)),
                )
            }
            _ => return Ok(value),
        };
        let filler = match self.known_integer(length) {
            Some(length) if length < elements.len() as i128 => {
                bail!(
                    span,
                    "there are too many initialisers for {length} elements"
                )
            }
            Some(length) if length == elements.len() as i128 => None,
            _ => Some(self.empty_initialize(element, span)?),
        };
        Ok(self.prvalue(ExprKind::Array { elements, filler }, ty, span))
    }

    /// The class's own operator functions of this name if it has any, and otherwise the global ones.
    pub(in crate::sema) fn allocation_functions(
        &mut self,
        ty: Type,
        symbol: Symbol,
        is_global: bool,
        span: Span,
    ) -> Result<(Found<'a>, ast::Binding)> {
        let name = ast::Binding {
            symbol,
            position: u32::MAX,
            span,
        };
        if self.is_overaligned(ty) {
            self.force_library(symbol);
        }
        let own = match self.model.class_of(self.model.innermost_element(ty)) {
            Some(class) if !is_global => self.lookup_member(class, symbol, span)?,
            _ => Found::default(),
        };
        Ok((
            if own.list.is_empty() {
                self.lookup_in_namespace(NamespaceId::GLOBAL, name, Filter::All)?
            } else {
                own
            },
            name,
        ))
    }

    pub(super) fn is_overaligned(&self, ty: Type) -> bool {
        self.options.standard >= 2017
            && self.is_complete(ty)
            && self.abi.align_of(&self.model, ty) > DEFAULT_NEW_ALIGNMENT
    }

    /// The function, whether it takes an alignment, and its placement arguments.
    fn choose_allocator(
        &mut self,
        ty: Type,
        is_array: bool,
        is_global: bool,
        placement: &[Expr<'a>],
        span: Span,
    ) -> Result<(FunctionId, bool, &'a [Expr<'a>])> {
        let (found, name) = self.allocation_functions(
            ty,
            if is_array {
                known::NEW_ARRAY
            } else {
                known::NEW
            },
            is_global,
            span,
        )?;
        let mut arguments: SmallVec<[Expr; 4]> = [self.integer(1, Type::SIZE, span)]
            .into_iter()
            .chain(placement.iter().copied())
            .collect();
        let mut aligned = None;
        if self.is_overaligned(ty)
            && let Some(Entity::Tag(alignment)) = self.lookup_standard(known::ALIGN_VAL_T)
        {
            arguments.insert(1, self.integer(1, alignment, span));
            aligned = self
                .choose(&found.list, &Request::new(&arguments, span))
                .ok();
            if aligned.is_none() {
                arguments.remove(1);
            }
        }
        let request = Request::new(&arguments, span);
        let chosen = aligned.map_or_else(|| self.choose(&found.list, &request), Ok);
        let chosen = chosen.map_err(|failure| {
            self.overload_error(failure, "'operator new'", &found.list, &request)
        })?;
        self.check_access(found.naming_class, chosen.declared, None, name)?;
        self.use_function(chosen.function, span)?;
        let converted = self.convert_call_arguments(
            Some(chosen.function),
            self.model[chosen.function].signature,
            &arguments,
            span,
        )?;
        Ok((
            chosen.function,
            aligned.is_some(),
            &converted[1 + usize::from(aligned.is_some())..],
        ))
    }

    /// The `operator delete` that a delete-expression calls: [expr.delete]/10.
    pub(in crate::sema) fn usual_deallocator(
        &mut self,
        ty: Type,
        is_array: bool,
        is_global: bool,
        span: Span,
    ) -> Result<FunctionId> {
        let (found, name) = self.allocation_functions(
            ty,
            if is_array {
                known::DELETE_ARRAY
            } else {
                known::DELETE
            },
            is_global,
            span,
        )?;
        let is_size_known =
            self.is_complete(ty) && (!is_array || self.model.destructor_of(ty).is_some());
        let wanted = (
            self.is_overaligned(ty),
            found.naming_class.is_none() && is_size_known && self.options.standard >= 2014,
        );
        let is_alignment = |ty| {
            self.model
                .enum_of(ty)
                .is_some_and(|id| self.model[id].name == Some(known::ALIGN_VAL_T))
        };
        let usual = found.list.iter().filter_map(|&declared| {
            let Entity::Function(function) = declared.entity else {
                return None;
            };
            let (is_aligned, is_sized) = match *self.model[function].signature.parameters {
                [_] => (false, false),
                [_, Type::SIZE] => (false, true),
                [_, last] if is_alignment(last) => (true, false),
                [_, Type::SIZE, last] if is_alignment(last) => (true, true),
                _ => return None,
            };
            Some((
                (is_aligned != wanted.0, is_sized != wanted.1),
                function,
                declared,
            ))
        });
        let Some((_, function, declared)) = usual.min_by_key(|&(distance, ..)| distance) else {
            bail!(span, "'{}' has no usual 'operator delete'", self.show(ty));
        };
        self.check_access(found.naming_class, declared, None, name)?;
        self.use_function(function, span).map(|()| function)
    }

    /// The `operator delete` with the same extra parameters as a placement `operator new`, if there is one.
    fn placement_deallocator(
        &mut self,
        ty: Type,
        is_array: bool,
        is_global: bool,
        allocator: FunctionId,
        span: Span,
    ) -> Result<Option<FunctionId>> {
        let (found, _) = self.allocation_functions(
            ty,
            if is_array {
                known::DELETE_ARRAY
            } else {
                known::DELETE
            },
            is_global,
            span,
        )?;
        let allocation = self.model[allocator].signature;
        let parameters = [
            &[self.model.pointer_to(Type::VOID)],
            &allocation.parameters[1..],
        ]
        .concat();
        let wanted = Signature {
            is_variadic: allocation.is_variadic,
            ..Signature::new(Type::VOID, self.slice(&parameters))
        };
        let matching =
            self.function_with_signature(&found, None, self.arena.alloc(wanted), false, span);
        let is_sized =
            |function: FunctionId| self.model[function].signature.parameters[1..] == [Type::SIZE];
        let has_unsized = found.list.iter().any(|declared| matches!(declared.entity, Entity::Function(other) if self.model[other].signature.parameters.len() == 1));
        if matching.is_some_and(is_sized)
            && (found.naming_class.is_none() || !has_unsized)
            && !self.options.is_before(2014)
        {
            bail!(
                span,
                "the 'operator delete' that matches this placement is a usual one, which takes the object's size"
            );
        }
        matching
            .map(|function| self.use_function(function, span).map(|()| function))
            .transpose()
    }

    fn is_sized_member(&self, deallocator: Option<FunctionId>) -> bool {
        deallocator.is_some_and(|function| {
            self.model[function].class().is_some()
                && self.model[function].signature.parameters.get(1) == Some(&Type::SIZE)
        })
    }

    pub(super) fn delete_expression(
        &mut self,
        operand: &'a ast::Expression<'a>,
        is_global: bool,
        is_array: bool,
        span: Span,
    ) -> Result<Expr<'a>> {
        let operand = self.operand(operand)?;
        self.require_known_types(&[operand])?;
        let pointer =
            self.contextual_scalar(operand, |sema, ty| sema.model.pointee_of(ty).is_some())?;
        let Some(ty) = self
            .model
            .pointee_of(pointer.ty)
            .filter(|&pointee| self.model.signature_of(pointee).is_none())
        else {
            bail!(
                operand.span,
                "'delete' needs a pointer to an object, not '{}'",
                self.show(operand.ty)
            );
        };
        // A pointer to an array can only come from `new[]`.
        let is_array = is_array || self.model.element_of(ty).is_some();
        if !self.try_complete(ty, span) && !self.is_generic() {
            self.emit(Diagnostic::warning(
                span,
                "delete-incomplete",
                format!("'{}' is incomplete, so no destructor runs", self.show(ty)),
            ));
        }

        // A virtual destructor frees the memory itself, with the operator of the object's own class.
        let is_virtual = !is_array
            && self
                .model
                .destructor_of(ty)
                .is_some_and(|destructor| self.model[destructor].flags.is_virtual);
        if !is_array
            && !is_global
            && !is_virtual
            && let Some(function) = self.destroying_deallocator(ty, span)?
        {
            return self.destroying_delete_expression(function, pointer, span);
        }
        self.use_destructor(ty, span)?;
        let deallocator = self.usual_deallocator(ty, is_array, is_global || is_virtual, span)?;
        let has_sized_array_delete = is_array && self.is_sized_member(Some(deallocator));
        let delete = self.arena.alloc(Delete {
            pointer,
            is_array,
            is_global,
            deallocator,
            has_sized_array_delete,
        });
        Ok(self.prvalue(ExprKind::Delete(delete), Type::VOID, span))
    }
}
