//! Checks that an object is of the class as which it is used. Only an object with a vptr can tell its type.

use rustc_hash::FxHashSet;

use crate::ir::Value;
use crate::lower::Unit;
use crate::lower::emitter::Emitter;
use crate::model::{BasePath, ClassId, Conversion, Expr, ExprKind, Node, Type};

impl Unit<'_, '_> {
    /// The polymorphic classes that the user's code casts to blindly. Only their uses are worth a check each.
    pub(super) fn targets_of_blind_casts(&self) -> FxHashSet<ClassId> {
        let model = self.model;
        let functions = model.functions.iter().map(|(_, function)| function);
        let users = functions.filter(|function| !function.span.is_library());
        let bodies = users.filter_map(|function| function.body);
        let mut classes = FxHashSet::default();
        for node in bodies.flat_map(|body| body.nodes()) {
            model.walk(node, &mut |node| {
                if let Node::Expression(cast) = node {
                    classes.extend(self.target_of_blind_cast(cast));
                }
            });
        }
        classes.retain(|&class| model[class].is_polymorphic);
        classes
    }

    fn target_of_blind_cast(&self, cast: Expr) -> Option<ClassId> {
        let model = self.model;
        let is_blind = match cast.kind {
            ExprKind::Convert(Conversion::Reinterpret, _) => true,
            ExprKind::Convert(Conversion::Identity, from) => model.pointee_of(from.ty)?.is_void(),
            _ => false,
        };
        is_blind.then(|| model.class_of(model.pointee_of(cast.ty).unwrap_or(cast.ty)))?
    }
}

impl<'a> Emitter<'_, 'a> {
    fn checks_types(&self) -> bool {
        self.checks_user_code() && !self.options.unchecked.casts && !self.options.omits_rtti
    }

    pub(in crate::lower) fn check_downcast(&mut self, base: Value, derived: Value, path: BasePath) {
        if let (Some(first), Some(last)) = (path.first(), path.last())
            && self.checks_types()
            && self.model[last.base].is_polymorphic
        {
            let target = self.type_info_address(self.model[first.derived].ty);
            self.observe("__minicpp_check_downcast", &[base, derived, target]);
        }
    }

    /// Whether `object` may not be what its type says. A constructor uses `*this` before it has set the vptr.
    pub(in crate::lower) fn may_be_miscast(&self, object: Expr) -> bool {
        let is_suspect = |class| self.unit.lowering.targets_of_blind_casts.contains(&class);
        self.checks_types()
            && self.model.class_of(object.ty).is_some_and(is_suspect)
            && matches!(object.kind, ExprKind::Dereference(pointer) if !matches!(pointer.kind, ExprKind::This))
    }

    pub(in crate::lower) fn check_dynamic_type(&mut self, address: Value, ty: Type) {
        let expected = self.type_info_address(ty.unqualified());
        self.observe("__minicpp_check_dynamic_type", &[address, expected]);
    }

    /// `delete[]` steps through the elements by the size of their static type.
    pub(super) fn check_element_type(&mut self, first: Value, ty: Type) {
        let class = self.model.class_of(ty);
        if self.checks_types() && class.is_some_and(|class| self.model[class].is_polymorphic) {
            let expected = self.type_info_address(ty.unqualified());
            self.observe("__minicpp_check_element_type", &[first, expected]);
        }
    }
}
