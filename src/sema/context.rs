//! Where the analysis stands, and how it moves elsewhere and back.

use crate::model::{
    Access, ClassId, ClosureContext, FunctionId, Parent, TemplateId, Type, VariableId,
};
use crate::sema::Sema;
use crate::sema::dependence::Operands;
use crate::sema::instantiation::FrameId;
use crate::sema::name::{ScopeId, Templating};
use crate::source::Span;

#[derive(Clone, Copy)]
pub(super) struct Context {
    pub scope: ScopeId,
    /// The function whose body is being checked.
    pub function: Option<FunctionId>,
    /// The type of `*this` as the program sees it, which in a lambda is not the closure.
    pub this_type: Option<Type>,
    /// In the operand of `sizeof`, `decltype` or `noexcept`, where nothing is really used.
    pub is_unevaluated: bool,
    pub is_extern_c: bool,
    /// Inside a linkage specification, whose declarations belong to no named module.
    pub is_detached: bool,
    pub is_exporting: bool,
    /// Off in the parts of a declaration that come before we know whose member or friend it is.
    pub checks_access: bool,
    /// A function's parameters are being resolved again for its body, when its class has more members than they saw.
    pub repeats_parameters: bool,
    /// An array's length may be left to run time.
    pub allows_variable_arrays: bool,
    /// The access that a member declared now would get.
    pub access: Access,
    /// How many constructors' parameters are being initialised, one for the sake of another.
    pub constructions: u16,
    pub frame: Option<FrameId>,
    /// Template arguments are being tried, so an error only drops a candidate ([temp.deduct]) and nobody reads it.
    pub is_substituting: bool,
    /// In the branch of an `if constexpr` that is not taken.
    pub is_discarded: bool,
    /// Nothing here runs with the program, so a call of a `consteval` function is left as it is.
    pub is_immediate: bool,
    /// In a default argument: the call that uses it, and the function that the call is in.
    pub call_site: Option<(Span, Option<FunctionId>)>,
    /// In a declarator's qualifier, where `Box<T>::` leads into the template's own definition.
    pub enters_classes: bool,
    pub operands: Operands,
    /// The base subobject that a constructor is being chosen for.
    pub base_being_built: Option<ClassId>,
    /// The function whose default argument or signature this is, and whose access rights it has.
    pub accessor: Option<FunctionId>,
    /// What is being initialised, outside any function.
    pub closure_context: Option<ClosureContext>,
    /// In a lambda's trailing return type: its closure, and the first variable that is its own.
    pub lambda_result: Option<(ClassId, VariableId)>,
    /// The function template whose signature this is. It has the access of whoever befriends that template.
    pub substituted: Option<TemplateId>,
    /// Which element of a template parameter pack is being given its argument.
    pub pack_element: u32,
    /// How many parameter lists are open around a type.
    pub parameter_lists: u16,
    /// A token of the declaration being checked. An operator has no name to carry a position, so it uses this one.
    pub position: u32,
    /// The last token whose declarations argument-dependent lookup sees.
    pub argument_lookup_end: u32,
}

impl Context {
    pub fn new(scope: ScopeId, frame: Option<FrameId>) -> Self {
        Self {
            scope,
            function: None,
            this_type: None,
            is_unevaluated: false,
            is_extern_c: false,
            is_detached: false,
            is_exporting: false,
            checks_access: true,
            repeats_parameters: false,
            allows_variable_arrays: false,
            access: Access::Public,
            constructions: 0,
            frame,
            is_substituting: false,
            is_discarded: false,
            is_immediate: false,
            call_site: None,
            enters_classes: false,
            operands: Operands::Unknown,
            base_being_built: None,
            accessor: None,
            closure_context: None,
            lambda_result: None,
            substituted: None,
            pack_element: 0,
            parameter_lists: 0,
            position: u32::MAX,
            argument_lookup_end: u32::MAX,
        }
    }
}

impl Sema<'_> {
    pub(super) fn within<T>(&mut self, context: Context, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = work(self);
        self.context = outer;
        result
    }

    pub(super) fn in_scope<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        self.within(
            Context {
                scope,
                ..self.context
            },
            work,
        )
    }

    pub(super) fn unevaluated<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.within(
            Context {
                is_unevaluated: true,
                ..self.context
            },
            work,
        )
    }

    /// Checks what only the compiler evaluates.
    pub(super) fn immediately<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.within(
            Context {
                is_immediate: true,
                ..self.context
            },
            work,
        )
    }

    pub(super) fn without_access_checks<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.within(
            Context {
                checks_access: false,
                ..self.context
            },
            work,
        )
    }

    /// Works on code that was written in `scope`, with nothing carried over from here.
    pub(super) fn elsewhere<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.expansion.take();
        let result = self.within(Context::new(scope, self.context.frame), work);
        self.expansion = outer;
        result
    }

    /// Asks what `work` would do, as when template arguments are tried: nothing is used, and no error is explained.
    pub(super) fn substituting<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.within(
            Context {
                is_unevaluated: true,
                is_substituting: true,
                ..self.context
            },
            work,
        )
    }

    pub(super) fn entering_classes<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        // A friend's declarator names another class's member, and defines nothing of it.
        let enters_classes = self.declaring_class().is_none();
        self.within(
            Context {
                enters_classes,
                ..self.context
            },
            work,
        )
    }

    /// What a declaration made here belongs to.
    pub(super) fn owner(&self) -> Parent {
        self.scope(self.context.scope).owner
    }

    pub(super) fn templating(&self) -> Templating {
        self.scope(self.context.scope).templating
    }

    /// Whether some template around here has its arguments.
    pub(super) fn is_instantiated(&self) -> bool {
        self.templating().is_instantiated
    }

    /// Whether some template around here lacks its arguments, so that types and values can be dependent.
    pub(super) fn is_generic(&self) -> bool {
        self.templating().is_generic
    }

    /// Whether the code at `span` is a template that is being checked where it is written.
    pub(super) fn is_at_definition(&self, span: Span) -> bool {
        self.is_generic() && !self.defers_definition(span)
    }

    /// Whether what is named here needs its definition.
    pub(super) fn is_odr_use(&self) -> bool {
        !self.context.is_unevaluated && !self.context.is_discarded && !self.is_generic()
    }
}
