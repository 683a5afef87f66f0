//! GCC's `__atomic` and `__sync` built-ins, whose types follow from the object that their first argument points to.

use crate::builtins::{Atomic, AtomicForm, Meaning};
use crate::model::{Builtin, Expr, ExprKind, Qualifiers, Type};
use crate::sema::error::Result;
use crate::sema::{Sema, error};
use crate::source::{Span, Symbol};

/// The sizes that the processor can read and write in one step.
const LOCK_FREE_SIZES: [u64; 5] = [1, 2, 4, 8, 16];

impl<'a> Sema<'a> {
    pub(super) fn call_atomic_builtin(
        &mut self,
        name: Symbol,
        meaning: Meaning,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let arguments = arguments
            .iter()
            .map(|argument| self.settle(argument))
            .collect::<Result<Vec<_>>>()?;
        let Meaning::Atomic(operation, form) = meaning else {
            return self.is_lock_free(name, &arguments, span);
        };
        let (mut parameters, result) = match (operation, arguments.first()) {
            (Atomic::ThreadFence | Atomic::SignalFence, _) => (Vec::new(), Type::VOID),
            (_, Some(pointer)) => {
                let object = self.atomic_object(name, operation, form, pointer)?;
                self.atomic_signature(operation, form, object)
            }
            (_, None) => bail!(span, "'{name}' needs a pointer to an object"),
        };
        if form != AtomicForm::Sync {
            parameters.push(Type::INT);
        }
        if arguments.len() != parameters.len() {
            bail!(
                span,
                "'{name}' takes {} argument(s), not {}",
                parameters.len(),
                arguments.len()
            );
        }
        let operands = arguments
            .iter()
            .zip(parameters)
            .map(|(&argument, ty)| self.convert(argument, ty))
            .collect::<Result<Vec<_>>>()?;
        let kind = ExprKind::Builtin(Builtin::Atomic(operation, form), self.slice(&operands));
        Ok(self.prvalue(kind, result, span))
    }

    /// Keeps the optimiser from moving memory accesses across it, and costs no instruction.
    pub(in crate::sema) fn compiler_barrier(&mut self, span: Span) -> Expr<'a> {
        const SEQUENTIALLY_CONSISTENT: i128 = 5;
        let order = self.integer(SEQUENTIALLY_CONSISTENT, Type::INT, span);
        let fence = Builtin::Atomic(Atomic::SignalFence, AtomicForm::Values);
        self.prvalue(
            ExprKind::Builtin(fence, self.slice(&[order])),
            Type::VOID,
            span,
        )
    }

    /// The type of the object that is operated on.
    fn atomic_object(
        &mut self,
        name: Symbol,
        operation: Atomic,
        form: AtomicForm,
        pointer: Expr<'a>,
    ) -> Result<Type> {
        let decayed = self.model.decay(pointer.ty);
        let Some(object) = self.model.pointee_of(decayed) else {
            bail!(
                pointer.span,
                "the first argument of '{name}' must be a pointer"
            )
        };
        if object.is_const() && operation != Atomic::Load {
            bail!(pointer.span, "'{name}' cannot change a constant");
        }
        if form == AtomicForm::Values && matches!(operation, Atomic::TestAndSet | Atomic::Clear) {
            return Ok(Type::VOID);
        }
        self.require_complete(object, pointer.span)?;
        let is_word =
            self.model.integer_kind(object).is_some() || self.model.pointee_of(object).is_some();
        if self.model.signature_of(object).is_some() || (form != AtomicForm::Addresses && !is_word)
        {
            bail!(
                pointer.span,
                "'{name}' cannot operate on '{}'",
                self.show(object)
            );
        }
        let size = self.abi.size_of(&self.model, object);
        if !LOCK_FREE_SIZES.contains(&size) {
            return error::unsupported(
                pointer.span,
                &format!("'{name}' on an object of {size} bytes"),
            );
        }
        Ok(object.unqualified())
    }

    /// The parameters before the last memory order, and the result.
    fn atomic_signature(
        &mut self,
        operation: Atomic,
        form: AtomicForm,
        object: Type,
    ) -> (Vec<Type>, Type) {
        let target = self.model.pointer_to(object.with(Qualifiers::VOLATILE));
        let source = self
            .model
            .pointer_to(object.with(Qualifiers::VOLATILE).with(Qualifiers::CONST));
        let by_address = form == AtomicForm::Addresses;
        let value = if by_address { source } else { object };
        match operation {
            Atomic::Load if by_address => (vec![source, target], Type::VOID),
            Atomic::Load => (vec![source], object),
            Atomic::Store => (vec![target, value], Type::VOID),
            Atomic::Exchange if by_address => (vec![target, value, target], Type::VOID),
            Atomic::Exchange => (vec![target, value], object),
            // The `bool` allows a spurious failure, and the `int` is the memory order for success.
            Atomic::CompareExchange => (
                vec![target, target, value, Type::BOOL, Type::INT],
                Type::BOOL,
            ),
            Atomic::SwapIfEqual => (vec![target, value, value], Type::BOOL),
            Atomic::FetchAndSwapIfEqual => (vec![target, value, value], object),
            Atomic::FetchAndUpdate(_) | Atomic::UpdateAndFetch(_) => {
                // A pointer moves by bytes, whatever it points to.
                let is_pointer = self.model.pointee_of(object).is_some();
                (
                    vec![target, if is_pointer { Type::LONG } else { object }],
                    object,
                )
            }
            Atomic::TestAndSet => (vec![target], Type::BOOL),
            Atomic::Clear => (vec![target], Type::VOID),
            Atomic::ThreadFence | Atomic::SignalFence => unreachable!("a fence has no object"),
        }
    }

    /// `(size, pointer)`. Like g++, it promises nothing for 16 bytes, where even a load must write.
    fn is_lock_free(
        &mut self,
        name: Symbol,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let &[size, _] = arguments else {
            bail!(span, "'{name}' takes a size and a pointer")
        };
        let size = self.convert(size, Type::SIZE)?;
        self.require_known_value(size)?;
        let Some(size) = self.known_integer(size) else {
            return error::unsupported(
                size.span,
                &format!("'{name}' with a size that is not constant"),
            );
        };
        Ok(self.integer(matches!(size, 1 | 2 | 4 | 8).into(), Type::BOOL, span))
    }
}
