//! The constant evaluator: an interpreter of the typed tree ([expr.const]).
//!
//! An object is a tree of [`Constant`]s, and a pointer is a path into such a tree. No byte is ever reinterpreted,
//! so reading past an array, from a dead object or from the wrong member of a union is seen, and refused.
//! The walk follows the value categories: `address` evaluates a glvalue, `value` computes a scalar, and
//! `initialize` builds an object where it will live.

mod arithmetic;
mod bits;
mod call;
mod dynamic_type;
mod expression;
mod failure;
mod heap;
mod initialize;
mod lanes;
mod library;
mod lifetime;
mod memory;
mod pointer;
mod statement;
mod unknown;

pub use arithmetic::{float_bits, widen_float};
pub use call::may_be_called;
pub use failure::{NotConstant, Reason};

use crate::model::FieldId;
use crate::sema::error::Result;
use rustc_hash::FxHashMap;

use crate::abi::Abi;
use crate::model::{
    Address, ClassId, Constant, Expr, ExprKind, FunctionId, Model, Root, Storage, Variable,
    VariableId,
};
use crate::sema::Restrictions;
use crate::source::Span;
use call::Frame;
use memory::Object;

/// The translation unit, whose bodies and initialisers are checked only when something needs them.
pub trait Program<'a> {
    fn model(&self) -> &Model<'a>;
    fn model_mut(&mut self) -> &mut Model<'a>;
    fn abi(&self) -> &Abi;
    fn restrictions(&self) -> Restrictions;
    fn may_allocate(&self) -> bool;
    /// Afterwards `body` is set, if there is one.
    fn require_function(&mut self, function: FunctionId);
    /// Whether a library function's body was checked without the branches that only constant evaluation takes.
    fn lacks_constant_branches(&self, function: FunctionId) -> bool;
    fn require_constant_branches(&mut self, function: FunctionId);
    /// Afterwards `initializer` and `value` are set, if they can be.
    fn require_variable(&mut self, variable: VariableId);
    /// The `constexpr` variable that a closure's field stands for, if any.
    fn captured_constexpr(&self, field: FieldId) -> Option<VariableId>;
}

/// The value of a prvalue, or the address of a glvalue.
pub fn evaluate<'a>(
    program: &mut dyn Program<'a>,
    expression: Expr<'a>,
) -> Result<Constant<'a>, NotConstant> {
    if let ExprKind::Integer(value) = expression.kind {
        return Ok(Constant::Integer(value));
    }
    let mut evaluator = Evaluator::new(program, expression.span);
    let result = evaluator
        .full_expression(|this| this.value(expression))
        .and_then(|value| {
            if matches!(value, Constant::Indeterminate)
                && evaluator.model().is_scalar(expression.ty)
            {
                return Err(Reason::Uninitialized);
            }
            evaluator.check_outlives_evaluation(&value).map(|()| value)
        });
    result.map_err(|reason| evaluator.failure(reason))
}

/// The value that a variable's initialiser gives it. On success the initialiser need not run, and each temporary
/// whose lifetime it extends has its `value`.
pub fn evaluate_initializer<'a>(
    program: &mut dyn Program<'a>,
    variable: VariableId,
) -> Result<Constant<'a>, NotConstant> {
    let model = program.model();
    let Variable {
        initializer,
        span,
        ty,
        storage,
        flags,
        ..
    } = model[variable];
    let Some(initializer) = initializer else {
        return Err(NotConstant {
            span,
            reason: Reason::Uninitialized,
        });
    };
    if let ExprKind::Integer(value) = initializer.kind {
        return Ok(Constant::Integer(value));
    }
    let is_usable_in_constants =
        flags.is_constexpr || ty.is_const() && model.integer_kind(ty).is_some();
    let mut evaluator = Evaluator::new(program, initializer.span);
    evaluator.reads_any_const = storage != Storage::Automatic
        && !is_usable_in_constants
        && !flags.needs_constant_initializer;
    evaluator.is_optional = evaluator.reads_any_const;
    evaluator
        .define(variable, initializer)
        .map_err(|reason| evaluator.failure(reason))
}

type Outcome<T> = Result<T, Reason>;

struct Evaluator<'p, 'a> {
    program: &'p mut dyn Program<'a>,
    /// The living locals and temporaries, oldest first.
    objects: Vec<Object<'a>>,
    /// What `new` and `std::allocator` have made, by serial number.
    heap: FxHashMap<u32, Object<'a>>,
    /// The objects whose constructors or destructors are running, innermost last. Each has just that class for now.
    under_construction: Vec<(Address<'a>, ClassId)>,
    unknown: Vec<unknown::Unknown>,
    next_serial: u32,
    /// The variable being initialised, then the temporaries that it keeps alive.
    defined: Vec<(VariableId, Constant<'a>)>,
    frame: Frame<'a>,
    /// The index that each enclosing array's filler is working on.
    element_indices: Vec<u64>,
    /// The results of costly calls on integers, which keep a naive `fibonacci(40)` quick.
    results: FxHashMap<(FunctionId, Vec<i128>), i128>,
    /// Counts the operations whose result may depend on when, or on which object, they run.
    /// Work that leaves it unchanged would give the same result again.
    context_uses: u64,
    /// Static initialisation may fold more than a constant expression may ([basic.start.static]).
    reads_any_const: bool,
    /// The initialiser may as well run with the program.
    is_optional: bool,
    steps: u64,
    step_limit: u64,
    /// The place to blame: the innermost expression outside the library that has failed so far.
    culprit: Option<Span>,
    whole: Span,
}

impl<'p, 'a> Evaluator<'p, 'a> {
    fn new(program: &'p mut dyn Program<'a>, whole: Span) -> Self {
        Self {
            step_limit: program.restrictions().constexpr_steps,
            program,
            objects: Vec::new(),
            heap: FxHashMap::default(),
            under_construction: Vec::new(),
            unknown: Vec::new(),
            next_serial: 0,
            defined: Vec::new(),
            frame: Frame::default(),
            element_indices: Vec::new(),
            results: FxHashMap::default(),
            context_uses: 0,
            reads_any_const: false,
            is_optional: false,
            steps: 0,
            culprit: None,
            whole,
        }
    }

    fn model(&self) -> &Model<'a> {
        self.program.model()
    }

    fn spend(&mut self, steps: u64) -> Outcome<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > self.step_limit {
            Err(Reason::TooManySteps(self.step_limit))
        } else {
            Ok(())
        }
    }

    /// Does the work of one node, which takes the blame if nothing within it has.
    fn at<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let outcome = self.spend(1).and_then(|()| work(self));
        if outcome.is_err() && !span.is_library() && !span.is_nowhere() {
            self.culprit.get_or_insert(span);
        }
        outcome
    }

    fn failure(&self, reason: Reason) -> NotConstant {
        NotConstant {
            span: self.culprit.unwrap_or(self.whole),
            reason,
        }
    }

    fn define(&mut self, variable: VariableId, initializer: Expr<'a>) -> Outcome<Constant<'a>> {
        self.defined.push((variable, Constant::Indeterminate));
        self.full_expression(|this| {
            this.initialize(&Address::of(Root::Variable(variable)), initializer)
        })?;
        self.defined
            .iter()
            .try_for_each(|(_, value)| self.check_outlives_evaluation(value))?;
        let model = self.program.model_mut();
        for (temporary, value) in self.defined.drain(1..) {
            model[temporary].value = Some(model.arena.alloc(value));
        }
        Ok(self.defined.swap_remove(0).1)
    }

    /// A result may point only to what has one address for the whole run.
    fn check_outlives_evaluation(&self, value: &Constant<'a>) -> Outcome<()> {
        if !self.heap.is_empty() {
            return Err(Reason::NotFreed);
        }
        value.try_for_each_root(&mut |root| match root {
            Root::Transient(_) => self
                .require_known(root)
                .and(Err(Reason::AddressOfLocal(None))),
            Root::Variable(variable) if self.model()[variable].storage != Storage::Static => {
                Err(Reason::AddressOfLocal(self.model()[variable].name))
            }
            _ => Ok(()),
        })
    }
}
