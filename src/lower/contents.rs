//! Where the library's classes keep what they hold, for a debugger and for the page of `explain --run`.
//!
//! Everything is found through declared fields. A class whose fields are not as expected has no [`Contents`], and is
//! shown as any other. All numbers are offsets in bytes, from the start of the object unless a comment says otherwise.

use crate::abi::Abi;
use crate::model::{ClassId, Model, TemplateArgument, Type};

#[derive(Clone, Debug)]
pub enum Contents {
    /// A string or a view of one.
    Text {
        data: u64,
        length: u64,
        character: Type,
    },
    /// Adjacent elements, which a vector owns: it has a `capacity_end`.
    Elements {
        first: u64,
        count: Count,
        capacity_end: Option<u64>,
        element: Type,
    },
    /// `vector<bool>`
    Bits {
        words: u64,
        length: u64,
    },
    /// `deque`: the positions from `start` to `finish` of a table of equal blocks.
    Blocks {
        table: u64,
        start: u64,
        finish: u64,
        element: Type,
        block_length: u64,
    },
    /// A chain from the link at `head`, which ends there again or with null. Each node starts with its link.
    Nodes {
        head: u64,
        length: Option<u64>,
        element: Part,
        mapped: Option<Part>,
    },
    /// One member that is the whole value, such as the array of an `array` or the container of a `stack`.
    Member(Part),
    Tuple(Vec<Part>),
    Optional {
        is_engaged: u64,
        value: Part,
    },
    Variant {
        index: Part,
        alternatives: Vec<Part>,
    },
    /// A smart pointer or an iterator, whose target lies `distance` bytes after the address that it holds.
    Pointer {
        address: u64,
        target: Type,
        distance: u64,
        owners: Option<Owners>,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Count {
    /// A pointer past the last element is stored here.
    UpTo(u64),
    Stored(u64),
}

/// An object at an offset in another.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub offset: u64,
    pub ty: Type,
}

/// The count of a shared or weak pointer is the `int` at `count` in the block that the pointer at `block` leads to.
#[derive(Clone, Copy, Debug)]
pub struct Owners {
    pub block: u64,
    pub count: u64,
}

pub fn contents_of(model: &Model, abi: &Abi, class: ClassId) -> Option<Contents> {
    let declared = &model[class];
    if !declared.span.is_library() || !declared.is_complete {
        return None;
    }
    let class = Inspected { model, abi, class };
    Some(match declared.name?.as_str() {
        "basic_string" | "basic_string_view" => Contents::Text {
            data: class.offset("data_")?,
            length: class.offset("size_")?,
            character: class.pointee("data_")?,
        },
        "vector" if class.argument(0)? == Type::BOOL => Contents::Bits {
            words: class.offset("words.elements")?,
            length: class.offset("length")?,
        },
        "vector" => class.elements(
            Count::UpTo(class.offset("elements_end")?),
            Some(class.offset("storage_end")?),
        )?,
        "span" | "initializer_list" => {
            class.elements(Count::Stored(class.offset("length")?), None)?
        }
        "deque" => Contents::Blocks {
            table: class.offset("table.blocks")?,
            start: class.offset("table.start")?,
            finish: class.offset("table.finish")?,
            element: class.argument(0)?,
            block_length: class.block_length()?,
        },
        "list" => class.nodes("ring", class.offset("length"), class.field("ring")?.ty)?,
        "forward_list" => class.nodes("head", None, class.field("head")?.ty)?,
        "map" | "multimap" | "set" | "multiset" => class.nodes(
            "anchor.ring",
            class.offset("anchor.size"),
            class.pointee("anchor.root")?,
        )?,
        "unordered_map" | "unordered_multimap" | "unordered_set" | "unordered_multiset" => class
            .nodes(
                "anchor.head",
                class.offset("anchor.size"),
                class.class_named("hash_links")?,
            )?,
        "array" | "atomic" | "reference_wrapper" | "reverse_iterator" => {
            Contents::Member(class.only_field()?)
        }
        "stack" | "queue" | "priority_queue" => Contents::Member(class.field("c")?),
        "tuple" => Contents::Tuple(class.tuple_elements()),
        "optional" => Contents::Optional {
            is_engaged: class.offset("storage.engaged")?,
            value: class.field("storage.held")?,
        },
        "variant" => {
            let offset = class.offset("storage.bytes")?;
            let alternatives = class
                .type_arguments()
                .into_iter()
                .map(|ty| Part { offset, ty });
            Contents::Variant {
                index: class.field("storage.active")?,
                alternatives: alternatives.collect(),
            }
        }
        "unique_ptr" => class.pointer("object", None)?,
        "shared_ptr" | "weak_ptr" => {
            let count = class.inner(class.pointee("count")?)?.offset("owners")?;
            class.pointer(
                "object",
                Some(Owners {
                    block: class.offset("count")?,
                    count,
                }),
            )?
        }
        "pointer_iterator" => class.pointer("address", None)?,
        "node_iterator" => {
            let value = class.inner(class.argument(2)?)?.field("value")?;
            Contents::Pointer {
                address: class.offset("link")?,
                target: value.ty,
                distance: value.offset,
                owners: None,
            }
        }
        _ => return None,
    })
}

#[derive(Clone, Copy)]
struct Inspected<'m, 'a> {
    model: &'m Model<'a>,
    abi: &'m Abi,
    class: ClassId,
}

impl Inspected<'_, '_> {
    fn inner(self, ty: Type) -> Option<Self> {
        let class = self
            .model
            .class_of(ty)
            .filter(|&class| self.model[class].is_complete)?;
        Some(Self { class, ..self })
    }

    /// Every field with its name, those of bases and of anonymous unions included.
    fn fields(self) -> Vec<(&'static str, Part)> {
        let Self { model, abi, class } = self;
        let within = |ty, start: u64| {
            let fields = self.inner(ty).into_iter().flat_map(Self::fields);
            fields.map(move |(name, part)| {
                (
                    name,
                    Part {
                        offset: start + part.offset,
                        ..part
                    },
                )
            })
        };
        let mut fields = Vec::new();
        for base in &abi.layout(model, class).bases {
            fields.extend(within(model[base.class].ty, base.offset));
        }
        for &field in &model[class].fields {
            let (offset, ty) = (abi.field_offset(model, field), model[field].ty);
            match model[field].name {
                Some(name) => fields.push((name.as_str(), Part { offset, ty })),
                None => fields.extend(within(ty, offset)),
            }
        }
        fields
    }

    /// Follows a path such as `anchor.size`.
    fn field(self, path: &str) -> Option<Part> {
        let (first, rest) = path.split_once('.').unwrap_or((path, ""));
        let (_, outer) = self.fields().into_iter().find(|&(name, _)| name == first)?;
        if rest.is_empty() {
            return Some(outer);
        }
        let inner = self.inner(outer.ty)?.field(rest)?;
        Some(Part {
            offset: outer.offset + inner.offset,
            ..inner
        })
    }

    fn only_field(self) -> Option<Part> {
        let [(_, only)] = self.fields()[..] else {
            return None;
        };
        Some(only)
    }

    fn offset(self, path: &str) -> Option<u64> {
        Some(self.field(path)?.offset)
    }

    fn pointee(self, path: &str) -> Option<Type> {
        self.model.pointee_of(self.field(path)?.ty)
    }

    /// The template's arguments that are types, with any pack spread out.
    fn type_arguments(self) -> Vec<Type> {
        let arguments = self.model[self.class]
            .instance
            .map_or(&[][..], |instance| instance.arguments);
        let spread = arguments.iter().flat_map(|argument| match argument {
            TemplateArgument::Pack(pack) => pack,
            single => std::slice::from_ref(single),
        });
        let types = spread.filter_map(|argument| match argument {
            TemplateArgument::Type(ty) => Some(*ty),
            _ => None,
        });
        types.collect()
    }

    fn argument(self, index: usize) -> Option<Type> {
        self.type_arguments().get(index).copied()
    }

    /// A class of the library's that no field leads to.
    fn class_named(self, wanted: &str) -> Option<Type> {
        let mut classes = self.model.classes.iter().map(|(_, class)| class);
        let found = classes.find(|class| {
            class.span.is_library() && class.name.is_some_and(|name| name.as_str() == wanted)
        });
        Some(found?.ty)
    }

    fn elements(self, count: Count, capacity_end: Option<u64>) -> Option<Contents> {
        Some(Contents::Elements {
            first: self.offset("elements")?,
            count,
            capacity_end,
            element: self.pointee("elements")?,
        })
    }

    /// A node is its `links` and then an element, which for a map is a pair.
    fn nodes(self, head: &str, length: Option<u64>, links: Type) -> Option<Contents> {
        let Self { model, abi, class } = self;
        let is_map = model[class].name?.as_str().ends_with("map");
        let (key, mapped) = (self.argument(0)?, self.argument(1).filter(|_| is_map));
        let mut types = [key, links].into_iter().chain(mapped);
        if types.any(|ty| {
            model
                .class_of(ty)
                .is_some_and(|class| !model[class].is_complete)
        }) {
            return None;
        }
        let alignment = abi
            .align_of(model, key)
            .max(mapped.map_or(1, |ty| abi.align_of(model, ty)));
        let element = Part {
            offset: abi.data_size_of(model, links).next_multiple_of(alignment),
            ty: key,
        };
        let key_end = element.offset + abi.size_of(model, key);
        let mapped = mapped.map(|ty| Part {
            offset: key_end.next_multiple_of(abi.align_of(model, ty)),
            ty,
        });
        Some(Contents::Nodes {
            head: self.offset(head)?,
            length,
            element,
            mapped,
        })
    }

    /// As `block_size` in `<deque>`.
    fn block_length(self) -> Option<u64> {
        let element = self
            .argument(0)
            .filter(|&ty| self.model.class_of(ty).is_none() || self.inner(ty).is_some())?;
        Some(match self.abi.size_of(self.model, element) {
            ..=8 => 64,
            9..=64 => 16,
            _ => 4,
        })
    }

    /// The last element is the first base.
    fn tuple_elements(self) -> Vec<Part> {
        self.fields()
            .into_iter()
            .rev()
            .map(|(_, part)| part)
            .collect()
    }

    fn pointer(self, field: &str, owners: Option<Owners>) -> Option<Contents> {
        Some(Contents::Pointer {
            address: self.offset(field)?,
            target: self.pointee(field)?,
            distance: 0,
            owners,
        })
    }
}
