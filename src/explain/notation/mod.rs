//! Puts each step of generated code in the C-like notation of the textbooks: `p->vptr[2](p)`.

use rustc_hash::FxHashMap;

use super::diagram::Diagram;
use super::{Unit, bytes};
use crate::abi::{Mangled, POINTER_SIZE, Position};
use crate::lower::{Annotation, Binding, Event, Operand, Role};
use crate::model::{ClassId, FunctionId, FunctionName, VariableId};
use crate::source::{Span, known};

mod comparison;
mod coroutine;
mod declarations;
mod pointers;

use pointers::{cast_operand, is_name, moved, postfix};

/// How many of the classes that a virtual call could find are listed under it.
const TARGETS_SHOWN: usize = 6;
/// Longer pieces of the source are cut short in a note.
const LONGEST_QUOTE: usize = 40;

#[derive(Clone, PartialEq, Eq)]
pub struct Note {
    pub code: String,
    pub comment: String,
    /// Levels of indentation beyond the source line's.
    pub depth: usize,
    pub link: Option<Link>,
}

/// The part of a diagram that shows more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Link {
    pub class: ClassId,
    /// The offset of a vptr, and the index of an entry from where that points.
    pub entry: Option<(u64, i64)>,
}

impl Note {
    fn new(code: impl Into<String>, comment: impl Into<String>) -> Self {
        Self {
            code: code.into(),
            comment: comment.into(),
            depth: 0,
            link: None,
        }
    }

    fn inner(code: impl Into<String>, comment: impl Into<String>) -> Self {
        Self {
            depth: 1,
            ..Self::new(code, comment)
        }
    }

    fn about(self, class: ClassId) -> Self {
        Self {
            link: Some(Link { class, entry: None }),
            ..self
        }
    }

    fn about_entry(self, class: ClassId, vptr: u64, index: i64) -> Self {
        Self {
            link: Some(Link {
                class,
                entry: Some((vptr, index)),
            }),
            ..self
        }
    }
}

pub struct Notation<'u, 'a> {
    unit: Unit<'u, 'a>,
    shows_library: bool,
    /// The user's classes that can be a dynamic type.
    concrete_classes: Vec<ClassId>,
    targets: FxHashMap<(ClassId, u64), Vec<Note>>,
    /// The hidden references of the `co_await`s so far.
    awaiters: Vec<VariableId>,
}

impl<'u, 'a> Notation<'u, 'a> {
    pub fn new(unit: Unit<'u, 'a>, shows_library: bool) -> Self {
        let mut concrete_classes = unit.classes(shows_library);
        concrete_classes.retain(|&class| {
            unit.model[class].is_polymorphic
                && unit.abi.pure_final_overriders(unit.model, class).is_empty()
        });
        Self {
            unit,
            shows_library,
            concrete_classes,
            targets: FxHashMap::default(),
            awaiters: Vec::new(),
        }
    }

    pub fn step(&mut self, step: &Annotation) -> Vec<Note> {
        self.rewritten_comparison(step)
            .into_iter()
            .chain(self.code_of(step))
            .collect()
    }

    fn code_of(&mut self, step: &Annotation) -> Vec<Note> {
        let Unit { model, abi, .. } = self.unit;
        let owner = step
            .function
            .and_then(|(function, _)| model[function].class());
        let is_structor = step.function.is_some_and(|(function, _)| {
            matches!(
                model[function].name,
                FunctionName::Constructor | FunctionName::Destructor
            )
        });
        let is_defaulted = step.function.is_some_and(|(function, _)| {
            let flags = model[function].flags;
            (flags.is_defaulted || flags.is_implicit) && step.span == model[function].span
        });
        let note = match step.event {
            Event::Enter | Event::Resume | Event::Thunk(_) => None,
            Event::Coroutine(event) => return self.coroutine_step(event, step),
            // A defaulted member has no text to quote.
            Event::Adjust { .. } if is_defaulted => None,
            Event::Call { function, .. } if is_defaulted => self.defaulted_call(function),
            Event::StoreVptr {
                class,
                subobject,
                position,
                address_point,
                vtt_index,
            } => Some(self.store_vptr(class, subobject, position, address_point, vtt_index)),
            Event::Call {
                function,
                object: Some(object),
                arguments,
                binding: Binding::Virtual(slot),
            } => {
                let mut notes = self.virtual_call(
                    function,
                    &self.pointer(object),
                    &self.arguments(function, arguments),
                    slot,
                );
                if let Some(owner) = owner.filter(|_| object.is_this() && is_structor) {
                    notes.truncate(1);
                    notes.push(Note::inner(
                        "",
                        format!(
                            "here the dynamic type is {}, whatever derives from it",
                            self.name(owner)
                        ),
                    ));
                }
                return notes;
            }
            Event::Call {
                function,
                object: Some(object),
                arguments,
                binding,
            } => self.static_call(function, object, arguments, binding),
            Event::Call { .. } => None,
            Event::MemberPointerCall { object, pointer } => {
                let (object, member) = (self.pointer(object), postfix(&self.quote(pointer)));
                return vec![
                    Note::new(
                        format!(
                            "self = (char*){} + {member}.adjustment;",
                            cast_operand(&object)
                        ),
                        "a member pointer is two words",
                    ),
                    Note::new(
                        format!("f = {member}.function;"),
                        "if odd, it is 1 + the offset of a vtable slot",
                    ),
                    Note::new("(f & 1 ? self->vptr[f / 8] : f)(self, ...);", ""),
                ];
            }
            Event::Construct {
                constructor, role, ..
            } => self.construct(constructor, role, owner),
            Event::Destroy {
                destructor,
                role,
                binding: Binding::Virtual(slot),
                ..
            } => {
                return self.virtual_call(destructor, &self.object(role, owner).0, "", slot);
            }
            Event::Destroy {
                destructor, role, ..
            } => Some(self.destroy(destructor, role, owner)),
            Event::Adjust {
                derived,
                base,
                position,
                operand,
                is_downcast,
                keeps_null,
            } => self.adjust((derived, base, position), operand, is_downcast, keeps_null),
            Event::DynamicCast {
                source,
                target,
                operand,
                is_reference,
            } => Some(self.dynamic_cast(source, target, operand, is_reference)),
            Event::TypeId { class, operand } => {
                let code = format!("*(type_info*){}->vptr[-1]", postfix(&self.pointer(operand)));
                Some(
                    Note::new(
                        code,
                        "the dynamic type's type_info lies just before the slots",
                    )
                    .about_entry(class, 0, -1),
                )
            }
            Event::Allocate {
                allocator,
                ty,
                is_array,
                cookie,
            } => {
                let (allocator, size) = (model.function_name(allocator), abi.size_of(model, ty));
                Some(match (is_array, cookie) {
                    (false, _) => Note::new(
                        format!("memory = {allocator}({size});"),
                        format!("sizeof({})", model.type_name(ty)),
                    ),
                    (true, 0) => Note::new(format!("memory = {allocator}(count * {size});"), ""),
                    (true, _) => Note::new(
                        format!("memory = {allocator}({cookie} + count * {size});"),
                        format!(
                            "{} before the elements keep the count for delete[]",
                            bytes(cookie)
                        ),
                    ),
                })
            }
            Event::Deallocate { deallocator, role } => Some(Note::new(
                format!(
                    "{}({});",
                    model.function_name(deallocator),
                    self.object(role, owner).0
                ),
                "",
            )),
        };
        note.into_iter().collect()
    }

    fn store_vptr(
        &self,
        class: ClassId,
        subobject: ClassId,
        at: Position,
        address_point: u64,
        vtt_index: Option<u64>,
    ) -> Note {
        let name = self.name(subobject);
        let holder = if subobject == class {
            "this".into()
        } else {
            format!("(({name}*)this)")
        };
        let note = match vtt_index {
            Some(index) => Note::new(
                format!("{holder}->vptr = vtt[{index}];"),
                "a vtable that the complete object chose",
            ),
            None => {
                let symbol = self
                    .unit
                    .abi
                    .mangle(self.unit.model, Mangled::Vtable(class));
                let comment = match subobject == class {
                    true => format!("the dynamic type is now {name}"),
                    false => format!(
                        "at offset {}: the vtable for {name} in {}",
                        at.offset,
                        self.name(class)
                    ),
                };
                Note::new(
                    format!(
                        "{holder}->vptr = &{symbol}[{}];",
                        address_point / POINTER_SIZE
                    ),
                    comment,
                )
            }
        };
        note.about(class)
    }

    /// A step of a defaulted assignment or comparison, other than the library's test of an ordering.
    fn defaulted_call(&self, id: FunctionId) -> Option<Note> {
        let model = self.unit.model;
        let job = match model[id].name {
            FunctionName::Operator(known::ASSIGN) => "assigns",
            _ if model[id].span.is_library() && !self.shows_library => return None,
            _ => "compares",
        };
        Some(Note::new(
            format!("{}(...);", model.function_name(id)),
            format!("{job} a base or a member"),
        ))
    }

    fn static_call(
        &self,
        id: FunctionId,
        object: Operand,
        arguments: Span,
        binding: Binding,
    ) -> Option<Note> {
        let function = &self.unit.model[id];
        let reason = match binding {
            _ if !self.is_shown(function.class()?) || !function.flags.has_this => return None,
            Binding::KnownOverrider => "the dynamic type is known, or the function is final",
            _ if function.flags.is_virtual => "a qualified name skips the vtable",
            _ => "the function is not virtual",
        };
        let code = format!(
            "{}({}{});",
            self.unit.model.function_name(id),
            self.pointer(object),
            self.arguments(id, arguments)
        );
        Some(Note::new(code, format!("static binding: {reason}")))
    }

    fn virtual_call(
        &mut self,
        function: FunctionId,
        object: &str,
        arguments: &str,
        slot: u64,
    ) -> Vec<Note> {
        let Unit { model, abi, .. } = self.unit;
        let class = model[function]
            .class()
            .expect("a virtual function is a member");
        let callee = match slot == abi.slot_index(model, function) {
            true => model.function_name(function),
            false => format!("the deleting destructor of {}", self.name(class)),
        };
        let code = format!("{}->vptr[{slot}]({object}{arguments});", postfix(object));
        let call =
            Note::new(code, format!("virtual call: {callee}")).about_entry(class, 0, slot as i64);
        if !self.targets.contains_key(&(class, slot)) {
            self.targets
                .insert((class, slot), self.find_targets(class, slot));
        }
        [call]
            .into_iter()
            .chain(self.targets[&(class, slot)].iter().cloned())
            .collect()
    }

    /// What a slot of `class` holds in each class that an object could really have.
    fn find_targets(&self, class: ClassId, index: u64) -> Vec<Note> {
        let model = self.unit.model;
        let mut candidates = self
            .concrete_classes
            .iter()
            .filter(|&&other| other == class || model.derives_from(other, class));
        let mut notes = Vec::new();
        for diagram in candidates
            .by_ref()
            .take(TARGETS_SHOWN)
            .filter_map(|&other| Diagram::new(self.unit, other).ok())
        {
            let mut offsets: Vec<_> = diagram
                .bases
                .iter()
                .filter(|base| base.class == class)
                .map(|base| base.offset)
                .collect();
            offsets.extend((diagram.class == class).then_some(0));
            for vtable in offsets
                .iter()
                .take(TARGETS_SHOWN)
                .filter_map(|&offset| diagram.vtable_at(offset))
            {
                let slot = &vtable.slots[index as usize];
                let place = if offsets.len() > 1 {
                    format!(" (at offset {})", vtable.offset)
                } else {
                    String::new()
                };
                let route = match (&slot.thunk, slot.this_adjustment) {
                    (Some(_), 0) => "a thunk that adjusts the result of ".into(),
                    (Some(_), distance) => {
                        format!("a thunk moves this by {distance:+}, then ")
                    }
                    _ => String::new(),
                };
                let comment = format!("for {}{place}: {route}{}", diagram.name, slot.function);
                notes.push(Note::inner("", comment).about_entry(
                    diagram.class,
                    vtable.offset,
                    index as i64,
                ));
            }
        }
        notes.extend(
            candidates
                .next()
                .map(|_| Note::inner("", "and so on for other classes")),
        );
        notes
    }

    fn construct(
        &self,
        constructor: FunctionId,
        role: Role,
        owner: Option<ClassId>,
    ) -> Option<Note> {
        let model = self.unit.model;
        let class = model[constructor].class()?;
        let is_part = matches!(role, Role::Base(_) | Role::VirtualBase(_) | Role::Field(_));
        let (object, what) = self.object(role, owner);
        let code = format!(
            "{}({object}{});",
            model.function_name(constructor),
            self.arguments(constructor, Span::NOWHERE)
        );
        (is_part || self.is_shown(class))
            .then(|| Note::new(code, format!("constructs {what}")).about(class))
    }

    fn destroy(&self, destructor: FunctionId, role: Role, owner: Option<ClassId>) -> Note {
        let (object, what) = self.object(role, owner);
        let binding = if matches!(role, Role::Pointee(_)) {
            "static binding: "
        } else {
            ""
        };
        Note::new(
            format!("{}({object});", self.unit.model.function_name(destructor)),
            format!("{binding}destroys {what}"),
        )
    }

    /// The address of an object in a member function of `owner`, and what to call that object.
    fn object(&self, role: Role, owner: Option<ClassId>) -> (String, String) {
        let Unit { model, abi, .. } = self.unit;
        let base = |base, offset: Option<u64>, kind| {
            let vtt = if abi.has_virtual_bases(model, base) {
                self.sub_vtt(owner, base, role)
            } else {
                String::new()
            };
            (
                moved("this", None, offset.unwrap_or(0) as i64) + &vtt,
                format!("the {kind} {}", self.name(base)),
            )
        };
        match role {
            Role::Variable(variable) if model[variable].name.is_some() => (
                format!("&{}", model.variable_name(variable)),
                model.variable_name(variable),
            ),
            Role::Variable(variable) if let Some(name) = self.hidden_name(variable) => {
                (format!("&{name}"), name.into())
            }
            Role::Variable(_) | Role::Temporary => ("&temporary".into(), "a temporary".into()),
            Role::Result => ("result".into(), "the result, in the caller's memory".into()),
            Role::Exception => ("exception".into(), "the exception".into()),
            Role::Allocated => ("memory".into(), "the new object".into()),
            Role::Pointee(span) => (self.quote(span), format!("*{}", self.quote(span))),
            Role::Expression(span) => (format!("&{}", self.quote(span)), self.quote(span)),
            Role::Whole => ("this".into(), "the whole object".into()),
            Role::Base(class) => base(
                class,
                owner.map(|owner| abi.base_offset(model, owner, class)),
                "base",
            ),
            Role::VirtualBase(class) => base(
                class,
                owner.map(|owner| abi.layout(model, owner).virtual_base_offset(class)),
                "virtual base",
            ),
            Role::Field(field) => {
                let name = model[field].name.map_or("(unnamed)", |name| name.as_str());
                let holder = if owner == Some(model[field].class) {
                    "this->"
                } else {
                    "object."
                };
                (format!("&{holder}{name}"), format!("the member {name}"))
            }
            Role::Element => ("&array[i]".into(), "each element".into()),
        }
    }

    fn sub_vtt(&self, owner: Option<ClassId>, base: ClassId, role: Role) -> String {
        let index = |owner| {
            self.unit.abi.sub_vtt_index(
                self.unit.model,
                owner,
                base,
                role == Role::VirtualBase(base),
            )
        };
        owner
            .map(|owner| format!(", &vtt[{}]", index(owner)))
            .unwrap_or_default()
    }

    fn adjust(
        &self,
        path: (ClassId, ClassId, Position),
        operand: Operand,
        is_downcast: bool,
        keeps_null: bool,
    ) -> Option<Note> {
        let (Unit { model, abi, .. }, (derived, base, position)) = (self.unit, path);
        let is_fixed_at_start = position == Position::default();
        // Members of a first base are used all the time, and nothing moves.
        if !self.is_shown(derived)
            || is_fixed_at_start && (operand.is_this() || !operand.is_pointer)
        {
            return None;
        }
        let pointer = self.pointer(operand);
        let at = position
            .virtual_base
            .map(|base| abi.vbase_offset_offset(model, derived, base));
        let (from, to, distance) = match is_downcast {
            true => (base, derived, -(position.offset as i64)),
            false => (derived, base, position.offset as i64),
        };
        // An operand that is needed twice, or that `+` would split, gets a name. It is evaluated only once.
        let is_repeated = keeps_null || at.is_some();
        let is_named = is_repeated && !is_name(pointer.trim_start_matches('&'));
        let (prefix, pointer) = match is_named {
            true => (format!("operand = {pointer}, "), "operand".into()),
            false => (String::new(), pointer),
        };
        let mut code = moved(&pointer, at, distance);
        if keeps_null {
            code = format!("{pointer} ? {code} : 0");
        }
        let how = match at {
            Some(at) => format!("the vtable's entry at {at} says where the virtual base is"),
            None if is_fixed_at_start => "the same address".into(),
            None => format!("moves by {distance:+}"),
        };
        let (from, to) = (self.name(from), self.name(to));
        let code = if is_fixed_at_start {
            cast_operand(&code)
        } else {
            format!("({code})")
        };
        let note = Note::new(
            format!("{prefix}({to}*){code}"),
            format!("{from} to {to}: {how}"),
        );
        Some(match at {
            Some(at) => note.about_entry(derived, 0, at / POINTER_SIZE as i64),
            None => note.about(derived),
        })
    }

    fn dynamic_cast(
        &self,
        source: ClassId,
        target: Option<ClassId>,
        operand: Operand,
        is_reference: bool,
    ) -> Note {
        let pointer = self.pointer(operand);
        let Some(target) = target else {
            let code = moved(&pointer, Some(-2 * POINTER_SIZE as i64), 0);
            return Note::new(code, "the offset to top leads to the complete object")
                .about_entry(source, 0, -2);
        };
        let (from, to) = (self.name(source), self.name(target));
        let failure = if is_reference {
            "throws std::bad_cast"
        } else {
            "gives null"
        };
        let code = format!("__dynamic_cast({pointer}, &typeid({from}), &typeid({to}))");
        Note::new(
            code,
            format!("searches the dynamic type's bases; failure {failure}"),
        )
        .about(target)
    }

    /// An expression for the address of the operand's object.
    fn pointer(&self, operand: Operand) -> String {
        let text = match operand.span {
            _ if operand.is_this() => "this".into(),
            _ if let Some(name) = operand
                .variable
                .and_then(|variable| self.hidden_name(variable)) =>
            {
                format!("&{name}")
            }
            span if operand.is_pointer => self.quote(span).trim_end_matches("->").into(),
            span if self.quote(span).starts_with('*') => format!("&{}", self.quote(span)),
            span => format!("&{}", postfix(&self.quote(span))),
        };
        operand.base.map_or(text.clone(), |base| {
            format!("({}*){}", self.name(base), cast_operand(&text))
        })
    }

    /// What follows the object in a call.
    fn arguments(&self, function: FunctionId, written: Span) -> String {
        match self.unit.model[function].signature.parameters {
            [] => String::new(),
            _ if written.is_nowhere() => ", ...".into(),
            _ if self.takes_handle(function) => ", ...".into(),
            _ => format!(", {}", self.quote(written)),
        }
    }

    /// A piece of the source, on one line.
    fn quote(&self, span: Span) -> String {
        let text = self
            .unit
            .sources
            .text(span)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        match text.char_indices().nth(LONGEST_QUOTE) {
            Some((cut, _)) => format!("{}...", &text[..cut]),
            None => text,
        }
    }

    fn is_shown(&self, class: ClassId) -> bool {
        self.shows_library || !self.unit.model[class].span.is_library()
    }

    fn name(&self, class: ClassId) -> String {
        self.unit.model.class_name(class)
    }

    fn owner_name(&self, function: FunctionId) -> String {
        self.unit.model[function]
            .class()
            .map(|class| self.name(class))
            .unwrap_or_default()
    }
}
