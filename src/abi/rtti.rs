//! Run-time type information (ABI 2.9): what a `type_info` object holds after its vptr and its name.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Abi;
use crate::model::{Access, Base, ClassId, Model, Type, TypeKind};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypeInfo {
    Fundamental,
    Array,
    Function,
    Enum,
    /// A class with no bases.
    Class,
    /// A class with one public non-virtual base, at offset 0.
    SingleBase(ClassId),
    /// Any other class. Each base comes with its offset shifted left by 8, plus 2 if public and 1 if virtual.
    MultipleBases {
        flags: u32,
        bases: Vec<(ClassId, i64)>,
    },
    /// The pointee is unqualified; the flags hold its qualifiers and `noexcept`.
    Pointer {
        flags: u32,
        pointee: Type,
    },
    MemberPointer {
        flags: u32,
        pointee: Type,
        class: Type,
    },
}

const NON_DIAMOND_REPEAT: u32 = 0x1;
const DIAMOND_SHAPED: u32 = 0x2;

const BASE_IS_VIRTUAL: i64 = 0x1;
const BASE_IS_PUBLIC: i64 = 0x2;

const POINTEE_IS_CONST: u32 = 0x1;
const POINTEE_IS_VOLATILE: u32 = 0x2;
const POINTEE_IS_INCOMPLETE: u32 = 0x8;
const CLASS_IS_INCOMPLETE: u32 = 0x10;
const POINTEE_IS_NOEXCEPT: u32 = 0x40;

const HINT_NONE: i64 = -1;
const HINT_NOT_A_PUBLIC_BASE: i64 = -2;
const HINT_REPEATED_PUBLIC_BASE: i64 = -3;

impl TypeInfo {
    /// The vtable of the object's own class; its vptr points 16 bytes in.
    pub fn vtable_symbol(&self) -> &'static str {
        match self {
            Self::Fundamental => "_ZTVN10__cxxabiv123__fundamental_type_infoE",
            Self::Array => "_ZTVN10__cxxabiv117__array_type_infoE",
            Self::Function => "_ZTVN10__cxxabiv120__function_type_infoE",
            Self::Enum => "_ZTVN10__cxxabiv116__enum_type_infoE",
            Self::Class => "_ZTVN10__cxxabiv117__class_type_infoE",
            Self::SingleBase(_) => "_ZTVN10__cxxabiv120__si_class_type_infoE",
            Self::MultipleBases { .. } => "_ZTVN10__cxxabiv121__vmi_class_type_infoE",
            Self::Pointer { .. } => "_ZTVN10__cxxabiv119__pointer_type_infoE",
            Self::MemberPointer { .. } => "_ZTVN10__cxxabiv129__pointer_to_member_type_infoE",
        }
    }
}

impl Abi {
    pub fn type_info(&self, model: &Model, ty: Type) -> TypeInfo {
        match model.kind(model.without_reference(ty)) {
            TypeKind::Array(..) | TypeKind::VariableArray(..) => TypeInfo::Array,
            TypeKind::Function(_) => TypeInfo::Function,
            TypeKind::Enum(_) => TypeInfo::Enum,
            TypeKind::Class(class) => self.class_type_info(model, class),
            TypeKind::Pointer(pointee) => TypeInfo::Pointer {
                flags: pointee_flags(model, pointee),
                pointee: model.without_noexcept(pointee).unqualified(),
            },
            TypeKind::MemberPointer { class, member } => {
                let flags = pointee_flags(model, member)
                    | flag(is_incomplete(model, class), CLASS_IS_INCOMPLETE);
                TypeInfo::MemberPointer {
                    flags,
                    pointee: model.without_noexcept(member).unqualified(),
                    class,
                }
            }
            _ => TypeInfo::Fundamental,
        }
    }

    fn class_type_info(&self, model: &Model, class: ClassId) -> TypeInfo {
        let describe = |base: &Base| {
            let public = flag(base.access == Access::Public, BASE_IS_PUBLIC);
            let offset_flags = match base.is_virtual {
                true => self.vbase_offset_offset(model, class, base.class) << 8 | BASE_IS_VIRTUAL,
                false => (self.base_offset(model, class, base.class) as i64) << 8,
            };
            (base.class, offset_flags | public)
        };
        let bases: Vec<_> = model[class].bases.iter().map(describe).collect();
        match bases[..] {
            [] => TypeInfo::Class,
            [(base, BASE_IS_PUBLIC)]
                if self.is_dynamic(model, base) == self.is_dynamic(model, class) =>
            {
                TypeInfo::SingleBase(base)
            }
            _ => TypeInfo::MultipleBases {
                flags: repetition_flags(model, class, &mut FxHashSet::default()),
                bases,
            },
        }
    }

    /// The last argument of `__dynamic_cast`: the offset of `source` in `target` if it is its one public non-virtual
    /// base of that class, or else a negative code.
    pub fn dynamic_cast_hint(&self, model: &Model, source: ClassId, target: ClassId) -> i64 {
        self.hint(model, source, target, &mut FxHashMap::default())
    }

    fn hint(
        &self,
        model: &Model,
        source: ClassId,
        target: ClassId,
        known: &mut FxHashMap<ClassId, i64>,
    ) -> i64 {
        if source == target {
            return 0;
        }
        if let Some(&hint) = known.get(&target) {
            return hint;
        }
        let mut hint = HINT_NOT_A_PUBLIC_BASE;
        for base in model[target]
            .bases
            .iter()
            .filter(|base| base.access == Access::Public)
        {
            hint = match (hint, self.hint(model, source, base.class, known)) {
                (_, HINT_NOT_A_PUBLIC_BASE) => hint,
                (HINT_NONE, _) | (_, HINT_NONE) => HINT_NONE,
                _ if base.is_virtual => HINT_NONE,
                (HINT_NOT_A_PUBLIC_BASE, inner @ 0..) => {
                    inner + self.base_offset(model, target, base.class) as i64
                }
                _ => HINT_REPEATED_PUBLIC_BASE,
            };
        }
        known.insert(target, hint);
        hint
    }
}

fn flag<T: Default>(condition: bool, value: T) -> T {
    if condition { value } else { T::default() }
}

/// Says whether some base occurs twice, and whether some virtual base is reached twice.
fn repetition_flags(model: &Model, class: ClassId, seen: &mut FxHashSet<(ClassId, bool)>) -> u32 {
    let mut flags = 0;
    for base in &model[class].bases {
        flags |= flag(
            seen.contains(&(base.class, !base.is_virtual)),
            NON_DIAMOND_REPEAT,
        );
        let is_new = seen.insert((base.class, base.is_virtual));
        if is_new || !base.is_virtual {
            flags |= flag(!is_new, NON_DIAMOND_REPEAT) | repetition_flags(model, base.class, seen);
        } else {
            flags |= DIAMOND_SHAPED;
        }
    }
    flags
}

fn pointee_flags(model: &Model, pointee: Type) -> u32 {
    flag(pointee.is_const(), POINTEE_IS_CONST)
        | flag(pointee.is_volatile(), POINTEE_IS_VOLATILE)
        | flag(is_incomplete(model, pointee), POINTEE_IS_INCOMPLETE)
        | flag(
            model
                .signature_of(pointee)
                .is_some_and(|signature| signature.is_noexcept),
            POINTEE_IS_NOEXCEPT,
        )
}

/// Whether the type is an incomplete class, or leads to one through pointers.
pub(super) fn is_incomplete(model: &Model, ty: Type) -> bool {
    match model.kind(ty) {
        TypeKind::Class(class) => !model[class].is_complete,
        TypeKind::Pointer(pointee) => is_incomplete(model, pointee),
        TypeKind::MemberPointer { class, member } => {
            is_incomplete(model, class) || is_incomplete(model, member)
        }
        _ => false,
    }
}
