//! Symbol names (ABI 5.1). The methods of [`Mangler`] are named after the productions of the ABI's grammar.

mod constraint;
mod expression;
mod name;
mod tags;
mod types;

use smallvec::SmallVec;

use super::{Abi, Adjustment, ConstructionVtable, Thunk, Variant};
use crate::model::*;
use crate::source::Symbol;
use name::Entity;

/// Something that has a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mangled {
    Function(FunctionId, Variant),
    Thunk(Thunk),
    Variable(VariableId),
    /// Records that a static variable has been initialised.
    Guard(VariableId),
    /// The function that initialises a `thread_local` variable.
    ThreadInit(VariableId),
    /// The object that a template parameter of class type names.
    ParameterObject(TermId),
    Vtable(ClassId),
    Vtt(ClassId),
    ConstructionVtable(ConstructionVtable),
    TypeInfo(Type),
    /// The symbol of the string that `type_info::name` returns.
    TypeInfoName(Type),
    /// That string itself.
    TypeName(Type),
}

impl Abi {
    pub fn mangle(&self, model: &Model, mangled: Mangled) -> String {
        let mut mangler = Mangler::new(model);
        mangler.mangled_name(mangled);
        mangler.text
    }
}

/// What may be referred to again as `S_`, `S0_`, `S1_`, ...
#[derive(Clone, Copy, PartialEq, Eq)]
enum Substitution {
    Type(Type),
    Namespace(NamespaceId),
    Template(TemplateId),
    Module(Symbol),

    /// Takes a number, but is never referred to.
    Unmatched,
}

struct Mangler<'m, 'a> {
    model: &'m Model<'a>,
    text: String,
    substitutions: SmallVec<[Substitution; 16]>,
    /// The ABI tags of all that was spelled.
    tags: Vec<Symbol>,
    /// The text is not wanted, but only those tags.
    is_seeking_tags: bool,
}

impl<'m, 'a> Mangler<'m, 'a> {
    fn new(model: &'m Model<'a>) -> Self {
        Self {
            model,
            text: String::with_capacity(64),
            substitutions: SmallVec::new(),
            tags: Vec::new(),
            is_seeking_tags: false,
        }
    }
    fn mangled_name(&mut self, mangled: Mangled) {
        let model = self.model;
        match mangled {
            Mangled::Function(function, variant) => match plain_function_name(&model[function]) {
                Some(name) => _ = self.write(name.as_str()),
                None => self.write("_Z").encoding(function, Some(variant)),
            },
            Mangled::Thunk(thunk) => self.thunk(thunk),
            Mangled::Variable(temporary) if let Some(owner) = model[temporary].extended_by => {
                self.write("_ZGR").name(Entity::Variable(owner));
                self.sequence_id(model[temporary].discriminator as usize, 36);
            }
            Mangled::Variable(variable) => match plain_variable_name(&model[variable])
                .filter(|_| !model.modules.contains_key(&Attached::Variable(variable)))
                .filter(|_| {
                    model[variable].asm_label.is_some()
                        || self.tags_of(Entity::Variable(variable)).is_empty()
                }) {
                Some(name) => _ = self.write(name.as_str()),
                None => self.write("_Z").name(Entity::Variable(variable)),
            },
            Mangled::Guard(variable) => self.write("_ZGV").name(Entity::Variable(variable)),
            Mangled::ThreadInit(variable) => self.write("_ZTH").name(Entity::Variable(variable)),
            Mangled::ParameterObject(value) => {
                self.write("_ZTAX").term(value);
                self.write("E");
            }
            Mangled::Vtable(class) => self.write("_ZTV").ty(model[class].ty),
            Mangled::Vtt(class) => self.write("_ZTT").ty(model[class].ty),
            Mangled::ConstructionVtable(place) => {
                self.write("_ZTC").ty(model[place.complete].ty);
                self.number(place.offset)
                    .write("_")
                    .ty(model[place.base].ty);
            }
            Mangled::TypeInfo(ty) => self.write("_ZTI").ty(ty),
            Mangled::TypeInfoName(ty) => self.write("_ZTS").ty(ty),
            Mangled::TypeName(ty) => self.ty(ty),
        }
    }

    fn encoding(&mut self, id: FunctionId, variant: Option<Variant>) {
        let function = &self.model[id];
        self.name(Entity::Function(id, variant));
        if has_c_name(function) {
            return;
        }
        let pattern = function.pattern.filter(|_| function.instance.is_some());
        let signature = pattern.unwrap_or(function.signature);
        // Only templates can differ in nothing but their result.
        if function.instance.is_some()
            && matches!(
                function.name,
                FunctionName::Identifier(_) | FunctionName::Operator(_)
            )
        {
            self.ty(signature.result);
        }
        self.parameters(signature);
        let constraints = function
            .instance
            .and_then(|instance| self.model.constraints.get(&instance.template));
        self.requires_clause(constraints.and_then(|constraints| constraints.trailing));
    }

    fn thunk(&mut self, thunk: Thunk) {
        if thunk.result.is_none() {
            self.write("_ZT").call_offset(thunk.this);
        } else {
            self.write("_ZTc")
                .call_offset(thunk.this)
                .call_offset(thunk.result);
        }
        self.encoding(thunk.function, Some(thunk.variant));
    }

    fn call_offset(&mut self, adjustment: Adjustment) -> &mut Self {
        match adjustment.virtual_offset {
            Some(offset) => self
                .write("v")
                .number(adjustment.fixed)
                .write("_")
                .number(offset)
                .write("_"),
            None => self.write("h").number(adjustment.fixed).write("_"),
        }
    }

    fn write(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    fn number(&mut self, value: impl Into<i128>) -> &mut Self {
        let value = value.into();
        self.write(if value < 0 { "n" } else { "" })
            .digits(value.unsigned_abs(), 10)
    }

    fn digits(&mut self, value: u128, radix: u32) -> &mut Self {
        let mut last = value;
        if value >= radix.into() {
            self.digits(value / u128::from(radix), radix);
            last = value % u128::from(radix);
        }
        self.text
            .extend(char::from_digit(last as u32, radix).map(|digit| digit.to_ascii_uppercase()));
        self
    }

    /// Counts `_`, `0_`, `1_`, ...
    fn sequence_id(&mut self, index: usize, radix: u32) {
        if index > 0 {
            self.digits(index as u128 - 1, radix);
        }
        self.write("_");
    }

    fn source_name(&mut self, name: &str) {
        self.number(name.len() as u64).write(name);
    }

    /// Refers back to `candidate` if it was seen before; otherwise has it spelled out and remembers it.
    fn substitutable(&mut self, candidate: Substitution, spell: impl FnOnce(&mut Self)) {
        match self
            .substitutions
            .iter()
            .position(|&seen| seen == candidate)
        {
            Some(index) => self.write("S").sequence_id(index, 36),
            None => {
                spell(self);
                self.substitutions.push(candidate);
            }
        }
    }
}

const GLOBAL: Parent = Parent::Namespace(NamespaceId::GLOBAL);

fn has_c_name(function: &Function) -> bool {
    matches!(function.name, FunctionName::Identifier(name)
        if function.flags.is_extern_c && !function.flags.is_internal || function.parent == GLOBAL && name.as_str() == "main")
}

fn plain_function_name(function: &Function) -> Option<Symbol> {
    match function.name {
        FunctionName::Identifier(name) if has_c_name(function) => function.asm_label.or(Some(name)),
        _ => function.asm_label,
    }
}

fn plain_variable_name(variable: &Variable) -> Option<Symbol> {
    let is_global = variable.parent == GLOBAL && variable.instance.is_none();
    let is_plain = (is_global || variable.flags.is_extern_c) && !variable.flags.is_internal;
    variable.asm_label.or(variable.name.filter(|_| is_plain))
}
