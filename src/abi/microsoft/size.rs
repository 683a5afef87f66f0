//! The sizes of types on 64-bit Windows.

use super::Microsoft;
use crate::abi::POINTER_SIZE;
use crate::model::{ClassId, FloatKind, IntegerKind, TemplateArgument, Type, TypeKind};

#[derive(Clone, Copy)]
pub struct Extent {
    pub size: u64,
    pub alignment: u64,
}

impl Extent {
    fn scalar(size: u64) -> Self {
        Self {
            size,
            alignment: size,
        }
    }
}

impl Microsoft<'_, '_> {
    pub fn extent(self, ty: Type) -> Extent {
        let model = self.model;
        match model.kind(ty) {
            TypeKind::Integer(IntegerKind::WChar) => Extent::scalar(2),
            TypeKind::Integer(kind) => Extent::scalar((kind.bits() / 8).into()),
            // Its enumerators are cut to fit.
            TypeKind::Enum(id) if !model[id].has_fixed_underlying => Extent::scalar(4),
            TypeKind::Enum(id) => self.extent(model[id].underlying.ty()),
            TypeKind::Float(FloatKind::Float) => Extent::scalar(4),
            TypeKind::Float(FloatKind::Quad) => Extent::scalar(16),
            TypeKind::Vector(lane, count) => {
                Extent::scalar(self.extent(lane).size * u64::from(count))
            }
            TypeKind::Complex(part) => {
                let part = self.extent(part);
                Extent {
                    size: 2 * part.size,
                    ..part
                }
            }
            TypeKind::Array(element, length) => {
                let element = self.extent(element);
                Extent {
                    size: element.size.saturating_mul(length.unwrap_or(0)),
                    ..element
                }
            }
            TypeKind::MemberPointer { class, member } => {
                self.member_pointer(class, model.signature_of(member).is_some())
            }
            TypeKind::Class(class) => match self.size_in_microsofts_library(class) {
                Some(size) => Extent {
                    size,
                    alignment: POINTER_SIZE,
                },
                None => {
                    let layout = self.layout(class);
                    Extent {
                        size: layout.size,
                        alignment: layout.alignment,
                    }
                }
            },
            TypeKind::Void | TypeKind::Function(_) | TypeKind::Dependent(_) => Extent::scalar(1),
            _ => Extent::scalar(POINTER_SIZE),
        }
    }

    /// A pointer to member has only as many 4-byte adjustments as the bases of its class can need.
    fn member_pointer(self, class: Type, is_function: bool) -> Extent {
        let adjustments = match self
            .model
            .class_of(class)
            .filter(|&class| self.model[class].is_complete)
        {
            None => 3,
            Some(class) if !self.layout(class).virtual_bases.is_empty() => 2,
            Some(class) => u64::from(self.may_move_this(class)),
        };
        match is_function {
            true => Extent {
                size: (POINTER_SIZE + 4 * adjustments).next_multiple_of(POINTER_SIZE),
                alignment: POINTER_SIZE,
            },
            // A field's offset takes the place of the first adjustment.
            false => Extent {
                size: 4 * adjustments.max(1),
                alignment: 4,
            },
        }
    }

    /// Whether some base does not start where the class does.
    fn may_move_this(self, class: ClassId) -> bool {
        let class = &self.model[class];
        match class.bases[..] {
            [] => false,
            [base] => {
                class.is_polymorphic && !self.model[base.class].is_polymorphic
                    || self.may_move_this(base.class)
            }
            _ => true,
        }
    }

    /// For a release build, with the default allocator.
    fn size_in_microsofts_library(self, class: ClassId) -> Option<u64> {
        let class = Some(&self.model[class]).filter(|class| class.span.is_library())?;
        let first_argument = class
            .instance
            .and_then(|instance| instance.arguments.first());
        let holds_bools = matches!(first_argument, Some(TemplateArgument::Type(Type::BOOL)));
        Some(match class.name?.as_str() {
            "forward_list" => 8,
            "list" | "map" | "multimap" | "set" | "multiset" | "shared_ptr" | "weak_ptr"
            | "basic_string_view" => 16,
            "vector" if !holds_bools => 24,
            "vector" | "basic_string" => 32,
            "deque" => 40,
            "unordered_map" | "unordered_multimap" | "unordered_set" | "unordered_multiset"
            | "function" | "any" => 64,
            "mutex" | "recursive_mutex" => 80,
            "unique_ptr"
                if self
                    .abi
                    .layout(self.model, self.model.class_of(class.ty)?)
                    .size
                    == POINTER_SIZE =>
            {
                8
            }
            _ => return None,
        })
    }

    /// A class of the standard library's that is a base or a field of this one, and whose size on Windows is not known.
    pub(super) fn unknown_library_part(self, class: ClassId) -> Option<ClassId> {
        let (model, declared) = (self.model, &self.model[class]);
        let is_alike = |name| {
            [
                "array",
                "pair",
                "optional",
                "atomic",
                "duration",
                "time_point",
            ]
            .contains(&name)
        };
        if declared.span.is_library() {
            let is_known = declared.name.is_some_and(|name| is_alike(name.as_str()));
            return (!is_known && self.size_in_microsofts_library(class).is_none())
                .then_some(class);
        }
        let fields = declared
            .fields
            .iter()
            .filter_map(|&field| model.class_of(model.innermost_element(model[field].ty)));
        let mut parts = declared.bases.iter().map(|base| base.class).chain(fields);
        parts.find_map(|part| self.layout(part).unknown_library_part)
    }
}
