//! Prvalues of scalar type, conditions, and expressions whose value is discarded.

use super::Role;
use super::data::float_bits;
use super::emitter::Emitter;
use super::initialize::Object;
use super::place::Place;
use crate::abi::{self, MemberPointer, Variant};
use crate::ir::{self, Block, Value};
use crate::model::{
    ArithmeticOperator, Constant, Conversion, Expr, ExprKind, Float, Member, Statement,
    StatementKind, Type, TypeKind, UnaryOperator,
};
use crate::source::Span;

impl<'a> Emitter<'_, 'a> {
    /// Computes a prvalue of scalar or `void` type.
    pub(super) fn scalar(&mut self, expr: Expr<'a>) -> Value {
        match expr.kind {
            ExprKind::Integer(value) => self.builder.wide_integer(self.value_type(expr.ty), value),
            ExprKind::Float(value) => self.float_constant(value, expr.ty),
            ExprKind::Zero | ExprKind::Uninitialized => self.null_value(expr.ty),
            ExprKind::MemberPointer(member) => self.member_pointer(member),
            ExprKind::This => self.this.expect("`this` is used only in members"),
            ExprKind::Load(operand) => self.value_of(operand),
            ExprKind::AddressOf(operand) => {
                let outer = self.address_only.replace(operand);
                let address = self.address(operand);
                self.address_only = outer;
                address
            }
            ExprKind::Convert(conversion, operand) => {
                self.convert_scalar(conversion, operand, expr)
            }
            ExprKind::Unary(operator, operand) => self.unary(operator, operand, expr.span),
            ExprKind::Arithmetic(operator, left, right) => {
                let operands = (self.scalar(left), self.scalar(right));
                self.builder.span = expr.span;
                self.arithmetic(operator, operands.0, operands.1, expr.ty)
            }
            ExprKind::Compare(operator, left, right) => {
                let operands = (self.scalar(left), self.scalar(right));
                self.compare(operator, operands.0, operands.1, left.ty)
            }
            ExprKind::PointerAdd(pointer, count) => {
                let (pointer, count) = (self.scalar(pointer), self.scalar(count));
                self.move_pointer(ArithmeticOperator::Add, pointer, count, expr.ty)
            }
            ExprKind::PointerDifference(left, right) => self.pointer_difference(left, right),
            ExprKind::LogicalAnd(..) | ExprKind::LogicalOr(..) => {
                let (if_true, if_false) = (self.builder.new_block(), self.builder.new_block());
                self.branch_on(expr, if_true, if_false);
                self.merge_outcomes(if_true, if_false)
            }
            ExprKind::Conditional(condition, then, otherwise) => self.conditional(
                condition,
                [then, otherwise],
                self.value_type(expr.ty),
                &mut Self::scalar,
            ),
            ExprKind::Comma(discarded, operand) => {
                self.discard(discarded);
                self.scalar(operand)
            }
            ExprKind::Assign { target, .. } | ExprKind::Modify { target, .. } => {
                self.assignment(expr, target)
            }
            ExprKind::Call(call) => self.call(call, expr.span, None),
            ExprKind::ElementIndex(level) => {
                self.element_indices[self.element_indices.len() - 1 - level as usize]
            }
            ExprKind::Await(operation) => {
                let resumed = self.suspend_for(operation);
                self.scalar(resumed)
            }
            ExprKind::WithThis(inner) => self.with_aggregate_as_this(|this| this.scalar(inner)),
            ExprKind::New(new) => self.new_expression(new, expr.span),
            ExprKind::SizeOfVariableArray(ty) => self.size_value(ty),
            ExprKind::Builtin(builtin, arguments) => self.builtin(builtin, arguments, expr.ty),
            ExprKind::Statements(statements, value) => {
                self.statement_expression(statements, expr.span, |this| {
                    value
                        .map(|value| this.scalar(value))
                        .unwrap_or_else(|| this.no_value())
                })
            }
            _ if expr.is_glvalue() => self.value_of(expr),
            _ => {
                self.void_expression(expr);
                self.zero_value(self.value_type(expr.ty))
            }
        }
    }

    fn void_expression(&mut self, expr: Expr<'a>) {
        self.builder.span = expr.span;
        match expr.kind {
            ExprKind::Throw(operand) => self.throw(operand),
            ExprKind::Delete(delete) => self.delete_expression(delete, expr.span),
            ExprKind::Destroy {
                object: operand,
                destructor,
                is_virtual,
            } => {
                let object =
                    Object::complete(self.object_address(operand), Role::Expression(operand.span));
                self.builder.span = expr.span;
                self.call_destructor(destructor, object, is_virtual);
                self.mark_destroyed(object.address, operand.ty, is_virtual);
            }
            _ => unreachable!("not a scalar: {expr:?}"),
        }
    }

    /// Evaluates any expression for its side effects.
    pub(super) fn discard(&mut self, expr: Expr<'a>) {
        match expr.kind {
            ExprKind::Variable(_) | ExprKind::Function(_) => {}
            ExprKind::Assign { target, .. } | ExprKind::Modify { target, .. }
                if self.model.is_scalar(target.ty) =>
            {
                self.assignment(expr, target);
            }
            ExprKind::Comma(first, second) => {
                self.discard(first);
                self.discard(second);
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                self.conditional(
                    condition,
                    [then, otherwise],
                    ir::Type::Void,
                    &mut |this, branch| {
                        this.discard(branch);
                        this.no_value()
                    },
                );
            }
            _ if !expr.is_glvalue() && (expr.ty.is_void() || self.model.is_scalar(expr.ty)) => {
                _ = self.scalar(expr)
            }
            _ => drop(self.place(expr)),
        }
    }

    pub(super) fn statement_expression<T>(
        &mut self,
        statements: &[Statement<'a>],
        span: Span,
        value: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if self.save_values(statements) {
            return value(self);
        }
        let image = self.array_image.take();
        let result = self.scope(span, |this| {
            this.statements(statements);
            this.full_expression(span, |this| {
                // The value may be a temporary, which the enclosing expression goes on to use.
                this.extended_temporaries += 1;
                value(this)
            })
        });
        self.array_image = image;
        result
    }

    /// Statements that only declare unnamed scalars are sema's way to use values twice. They end no full-expression.
    fn save_values(&mut self, statements: &[Statement<'a>]) -> bool {
        let saved = |statement: &Statement| match statement.kind {
            StatementKind::Declare(id)
                if self.model[id].name.is_none() && self.model.is_scalar(self.model[id].ty) =>
            {
                Some((id, self.model[id].initializer?))
            }
            _ => None,
        };
        let Some(values) = statements
            .iter()
            .map(saved)
            .collect::<Option<Vec<_>>>()
            .filter(|values| !values.is_empty())
        else {
            return false;
        };
        for (id, value) in values {
            let address = self.materialize(value, None);
            self.locals.insert(id, address);
        }
        true
    }

    // Constants.

    fn float_constant(&mut self, value: Float, ty: Type) -> Value {
        let bits = float_bits(
            value,
            self.model
                .float_kind(ty)
                .expect("a floating literal has a floating type"),
        );
        match self.value_type(ty) {
            ir::Type::I128 => self.builder.wide_integer(ir::Type::I128, bits as i128),
            ty => self.builder.function.add_value(
                ir::Operation::Float(bits as u64),
                ty,
                self.builder.span,
            ),
        }
    }

    /// The value of a zero-initialised scalar.
    pub(super) fn null_value(&mut self, ty: Type) -> Value {
        match (self.model.kind(ty), self.value_type(ty)) {
            (TypeKind::MemberPointer { .. }, ir::Type::I64) => self.long(abi::NULL_DATA_MEMBER),
            (_, value_type) => self.zero_value(value_type),
        }
    }

    fn member_pointer(&mut self, member: Member) -> Value {
        match self.abi.member_pointer(self.model, member) {
            MemberPointer::Data(offset) => self.long(offset as i64),
            MemberPointer::Virtual(slot) => self.builder.integer(ir::Type::I128, slot as i64),
            MemberPointer::Function(function) => {
                let address = self.function_address(function, Variant::Complete);
                self.builder.resize(address, false, ir::Type::I128)
            }
        }
    }

    // Reading and assigning.

    /// The lvalue-to-rvalue conversion, which takes no address where it need not.
    fn value_of(&mut self, expr: Expr<'a>) -> Value {
        match expr.kind {
            ExprKind::Variable(id) if self.model[id].ty.is_const() && !expr.ty.is_volatile() => {
                match self.model[id].value {
                    Some(&Constant::Integer(value)) => {
                        return self.builder.wide_integer(self.value_type(expr.ty), value);
                    }
                    Some(&Constant::Float(value)) => return self.float_constant(value, expr.ty),
                    _ => {}
                }
            }
            ExprKind::Assign { target, .. } | ExprKind::Modify { target, .. } => {
                return self.assignment(expr, target);
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                return self.conditional(
                    condition,
                    [then, otherwise],
                    self.value_type(expr.ty),
                    &mut Self::value_of,
                );
            }
            ExprKind::Comma(discarded, operand) => {
                self.discard(discarded);
                return self.value_of(operand);
            }
            ExprKind::Convert(Conversion::Identity, operand) if !expr.ty.is_volatile() => {
                return self.value_of(operand);
            }
            ExprKind::Materialize(value, ref extended) if extended.get().is_none() => {
                return self.scalar(value);
            }
            _ => {}
        }
        let place = self.accessed_place(expr);
        if expr.ty.unqualified() == Type::NULLPTR {
            self.long(0)
        } else {
            self.load(place, expr.ty)
        }
    }

    /// The place of an object that is about to be read or written.
    pub(super) fn accessed_place(&mut self, expr: Expr<'a>) -> Place {
        let place = self.place(expr);
        self.locate_access(expr);
        place
    }

    /// The address of an object that is about to be used as a whole, or as `*this`.
    pub(super) fn object_address(&mut self, expr: Expr<'a>) -> Value {
        let place = self.accessed_place(expr);
        let address = self.address_of(place);
        self.check_object(address);
        if self.may_be_miscast(expr) {
            self.check_dynamic_type(address, expr.ty);
        }
        address
    }

    /// Performs an `Assign` or `Modify` of a scalar, and gives its value.
    fn assignment(&mut self, expr: Expr<'a>, target: Expr<'a>) -> Value {
        let operand = self.assigned_operand(expr);
        self.with_place(target, &mut |this, place| this.update(expr, place, operand))
    }

    /// Evaluates a scalar lvalue and passes its place to `finish`. A bit-field has no address, so the branches of a
    /// conditional cannot meet first: each is finished by itself.
    fn with_place(
        &mut self,
        target: Expr<'a>,
        finish: &mut dyn FnMut(&mut Self, Place) -> Value,
    ) -> Value {
        match target.kind {
            ExprKind::Conditional(condition, then, otherwise) => {
                let evaluate = &mut |this: &mut Self, branch| this.with_place(branch, finish);
                self.conditional(
                    condition,
                    [then, otherwise],
                    self.value_type(target.ty),
                    evaluate,
                )
            }
            ExprKind::Comma(discarded, inner) => {
                self.discard(discarded);
                self.with_place(inner, finish)
            }
            ExprKind::Assign { target: inner, .. } | ExprKind::Modify { target: inner, .. } => {
                let operand = self.assigned_operand(target);
                self.with_place(inner, &mut |this, place| {
                    this.update(target, place, operand);
                    finish(this, place)
                })
            }
            _ => {
                let place = self.accessed_place(target);
                finish(self, place)
            }
        }
    }

    pub(super) fn assigned_operand(&mut self, assignment: Expr<'a>) -> Value {
        match assignment.kind {
            ExprKind::Assign { value: operand, .. } | ExprKind::Modify { operand, .. } => {
                self.scalar(operand)
            }
            _ => unreachable!("not an assignment"),
        }
    }

    /// Finishes an assignment whose operands have been evaluated, and gives its value.
    pub(super) fn update(&mut self, assignment: Expr<'a>, place: Place, operand: Value) -> Value {
        self.builder.span = assignment.span;
        // An assignment within an array's initialiser is no part of the array's constant image.
        let image = self.array_image.take();
        let value = match assignment.kind {
            ExprKind::Modify {
                target,
                operator,
                computed_as,
                ..
            } => {
                let old = self.load(place, target.ty);
                let new = if self.model.pointee_of(target.ty).is_some() {
                    self.move_pointer(operator, old, operand, target.ty)
                } else {
                    let left = self.convert_arithmetic(old, target.ty, computed_as);
                    let result = self.arithmetic(operator, left, operand, computed_as);
                    self.convert_arithmetic(result, computed_as, target.ty)
                };
                let new = self.store(place, target.ty, new);
                if assignment.is_glvalue() { new } else { old }
            }
            ExprKind::Assign { target, .. } => self.store(place, target.ty, operand),
            _ => unreachable!("not an assignment"),
        };
        self.array_image = image;
        value
    }

    // Conditions.

    /// Evaluates a `bool` by jumping, so that `&&`, `||` and `!` compute no value.
    pub(super) fn branch_on(&mut self, condition: Expr<'a>, if_true: Block, if_false: Block) {
        match condition.kind {
            ExprKind::Unary(UnaryOperator::Not, operand) => {
                self.branch_on(operand, if_false, if_true)
            }
            ExprKind::LogicalAnd(left, right) | ExprKind::LogicalOr(left, right) => {
                let undecided = self.builder.new_block();
                match condition.kind {
                    ExprKind::LogicalAnd(..) => self.branch_on(left, undecided, if_false),
                    _ => self.branch_on(left, if_true, undecided),
                }
                self.builder.switch_to(undecided);
                self.conditionally(|this| this.branch_on(right, if_true, if_false));
            }
            _ => {
                let value = self.scalar(condition);
                match self.constant_of(value) {
                    Some(constant) => self
                        .builder
                        .jump(if constant != 0 { if_true } else { if_false }, &[]),
                    None => self.builder.branch(value, if_true, if_false),
                }
            }
        }
    }

    /// Joins the two targets of [`Self::branch_on`], and gives the `bool` that tells which was taken.
    pub(super) fn merge_outcomes(&mut self, if_true: Block, if_false: Block) -> Value {
        let join = self.builder.new_block();
        for (block, outcome) in [(if_true, 1), (if_false, 0)] {
            self.builder.switch_to(block);
            let outcome = self.builder.integer(ir::Type::BOOL, outcome);
            self.builder.jump(join, &[outcome]);
        }
        self.builder.switch_to(join);
        self.builder.block_parameter(join, ir::Type::BOOL)
    }

    /// `condition ? branches[0] : branches[1]`, where `evaluate` turns a branch into a value of type `ty`.
    pub(super) fn conditional(
        &mut self,
        condition: Expr<'a>,
        branches: [Expr<'a>; 2],
        ty: ir::Type,
        evaluate: &mut dyn FnMut(&mut Self, Expr<'a>) -> Value,
    ) -> Value {
        let [if_true, if_false, join] = [(); 3].map(|()| self.builder.new_block());
        self.branch_on(condition, if_true, if_false);
        for (block, branch) in [if_true, if_false].into_iter().zip(branches) {
            self.builder.switch_to(block);
            if matches!(branch.kind, ExprKind::Throw(_)) {
                self.conditionally(|this| this.void_expression(branch));
            } else {
                let value = self.conditionally(|this| evaluate(this, branch));
                self.builder
                    .jump(join, (ty != ir::Type::Void).then_some(value).as_slice());
            }
        }
        self.builder.switch_to(join);
        if ty == ir::Type::Void {
            self.no_value()
        } else {
            self.builder.block_parameter(join, ty)
        }
    }
}
