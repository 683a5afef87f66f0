//! Declaring, defining and completing a class.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::member::{FieldInitializer, access_of};
use super::special::SpecialMembers;
use crate::model::{
    Access, Base, Class, ClassId, ClassKey, Dependent, FieldId, FunctionId, Linked, Parent,
    Qualifier, TemplateArgument, Type, TypeKind, VariableId,
};
use crate::sema::Sema;
use crate::sema::error::{Error, Result};
use crate::sema::instantiation::Subject;
use crate::sema::name::{Declared, Entity, Filter, ScopeId, ScopeKind};
use crate::sema::numbering::Series;
use crate::sema::template::{PatternId, TemplateKind};
use crate::source::{Span, Symbol, known};
use crate::syntax::ast;

/// How deeply classes may hold one another as bases and members. Later passes recurse once for each level.
const CLASS_DEPTH_LIMIT: u32 = 4096;
/// Each diamond of bases that are not virtual doubles their number, and the ABI must visit every one.
const BASE_SUBOBJECT_LIMIT: u64 = 16_384;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::sema) enum ClassState {
    #[default]
    Declared,
    BeingDefined,
    Complete,
    /// A generic class after its closing brace. It has all its members, but no layout.
    Generic,
    /// Its definition had an error that was reported.
    Invalid,
}

/// What can use members that are declared after it, and so is checked when the outermost class is complete.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sema) enum Late {
    Body(FunctionId),
    /// A function's default arguments and `noexcept` condition.
    Signature(FunctionId),
    Initializer(FieldId),
}

/// The unnamed object of an anonymous union or struct.
#[derive(Clone, Copy)]
pub(in crate::sema) enum Holder {
    Field(FieldId),
    Variable(VariableId),
}

pub(in crate::sema) type LazyMember<'a> = (&'a ast::Deferred<'a, ast::Declaration<'a>>, Access);

#[derive(Default)]
pub(in crate::sema) struct ClassInfo<'a> {
    pub scope: ScopeId,
    pub state: ClassState,
    /// Those of a declaration without a body, which hold for the definition too.
    early_attributes: &'a [ast::Attribute<'a>],
    /// The definition of a library class, or of a member of an instance, until the class must be complete.
    pub deferred: Option<(&'a ast::ClassSpecifier<'a>, ScopeId)>,
    /// The primary template or partial specialisation that it was made from, and that pattern's arguments.
    pub origin: Option<(PatternId, &'a [TemplateArgument<'a>])>,
    pub syntax: Option<&'a ast::ClassSpecifier<'a>>,
    /// The bases of an instantiation, each with the name that its template gives it.
    pub written_bases: Vec<(ClassId, &'a ast::Name<'a>)>,
    /// The dependent bases of a generic class.
    pub unknown_bases: Vec<Type>,
    /// What its using-declarations name, each after its base.
    pub used_members: Vec<(Type, Symbol)>,
    /// The member declarations of a generic class.
    pub written_members: Vec<&'a ast::Declaration<'a>>,
    /// Direct or not, in the order of their construction.
    pub virtual_bases: Vec<ClassId>,
    pub friends: Vec<(Symbol, Entity<'a>)>,
    pub holder: Option<Holder>,
    pub field_initializers: FxHashMap<FieldId, FieldInitializer<'a>>,
    pub special: SpecialMembers,
    /// Each `operator<=>` that it defaults, as a member or a friend.
    pub defaulted_orderings: Vec<FunctionId>,
    pub inherits_constructors_of: Vec<ClassId>,
    /// The same for the dependent bases of a generic class.
    pub inherits_constructors_of_unknown: Vec<Type>,
    /// Each inherited constructor that was used, after the base's that it calls.
    pub inherited_constructors: Vec<(FunctionId, FunctionId)>,
    /// A member array with no length, which must be the last member.
    pub flexible_array: Option<Span>,
    pub is_aggregate: bool,
    /// `extern template` promises that another file defines its members.
    pub is_instantiated_elsewhere: bool,
    pub is_abstract: bool,
    pub has_conversion_functions: bool,
    /// Some base has members that are declared only when they are looked up.
    pub inherits_lazy_members: bool,
    /// Its own and the inherited ones, once they have been gathered.
    pub conversion_functions: Option<SmallVec<[Declared<'a>; 4]>>,
    /// The longest chain of bases and members that leads down from it.
    depth: u32,
    /// How many base subobjects it has, less those in virtual bases.
    nonvirtual_base_count: u64,
    /// A library class's members, and its friends, that nothing has named yet.
    pub lazy_members: FxHashMap<Symbol, SmallVec<[LazyMember<'a>; 1]>>,
    pub lazy_friends: Vec<(Symbol, LazyMember<'a>)>,
    /// How many of its pattern's out-of-line definitions of each name were applied to it.
    pub replayed: FxHashMap<Symbol, usize>,
}

impl<'a> Sema<'a> {
    /// A class definition, or `struct S` as part of a declaration of something else.
    pub(in crate::sema) fn declare_class(
        &mut self,
        syntax: &'a ast::ClassSpecifier<'a>,
        typedef_name: Option<Symbol>,
    ) -> Result<Type> {
        let class = match syntax.name {
            Some(name) if syntax.body.is_none() => return self.elaborated_class(syntax, name),
            Some(_) => self.declare_class_name(syntax)?,
            None => self.new_class(typedef_name, syntax, self.declaration_scope()),
        };
        self.attach_definition(class, syntax)?;
        Ok(self.model[class].ty)
    }

    pub(in crate::sema) fn attach_definition(
        &mut self,
        class: ClassId,
        syntax: &'a ast::ClassSpecifier<'a>,
    ) -> Result<()> {
        if self.classes[class].state == ClassState::Invalid {
            return Err(Error::Reported);
        } else if self.classes[class].state != ClassState::Declared
            || self.classes[class].deferred.is_some()
        {
            let twice = error!(
                syntax.span,
                "'{}' is defined twice",
                self.model.class_name(class)
            );
            return Err(twice
                .with_note(self.model[class].span, "the first definition is here")
                .into());
        }
        let (_, _, scope) = self.declarator_scopes(syntax.name)?;
        let is_local = matches!(self.model[class].parent, Parent::Function(_));
        if syntax.name.is_some()
            && !is_local
            && !self.is_generic()
            && self.defers_any_definition(syntax.span)
        {
            self.classes[class].deferred = Some((syntax, scope));
        } else {
            self.define_class(class, syntax, scope);
        }
        Ok(())
    }

    /// Finds or declares the class in the very scope that its name belongs to.
    pub(super) fn declare_class_name(
        &mut self,
        syntax: &'a ast::ClassSpecifier<'a>,
    ) -> Result<ClassId> {
        let Some(name) = syntax.name else {
            bail!(syntax.span, "this class needs a name")
        };
        let binding = self.binding_of(name);
        if name.last.arguments.is_some() {
            bail!(
                name.span,
                "a specialisation of '{}' must start with 'template <>'",
                binding.symbol
            );
        }
        let (qualifier, target, _) = self.declarator_scopes(Some(name))?;
        match self
            .tag_in(target, binding.symbol)
            .and_then(|ty| self.declared_class(ty))
        {
            Some(_) if qualifier != Qualifier::None && self.declaring_class().is_some() => {
                bail!(
                    name.span,
                    "inside its class, a member is declared without the class's name"
                )
            }
            Some(class) => {
                self.check_class_key(class, syntax)?;
                self.keep_early_attributes(class, syntax);
                if qualifier == Qualifier::None {
                    // It may have been a friend so far, which lookup does not see.
                    self.introduce(target, binding, Entity::Tag(self.model[class].ty))?;
                }
                Ok(class)
            }
            None if qualifier != Qualifier::None => {
                Err(self.undeclared(qualifier, binding, "class"))
            }
            None => {
                let class = self.new_class(Some(binding.symbol), syntax, target);
                self.keep_early_attributes(class, syntax);
                self.introduce(target, binding, Entity::Tag(self.model[class].ty))?;
                Ok(class)
            }
        }
    }

    /// An instance is named through its template, which is noted by itself.
    fn note_class_deprecation(&mut self, id: ClassId, syntax: &ast::ClassSpecifier<'a>) {
        let class = &self.model[id];
        if let (Some(name), None) = (class.name, class.instance) {
            self.note_deprecation(name, Entity::Tag(class.ty), &[syntax.attributes]);
        }
    }

    fn keep_early_attributes(&mut self, class: ClassId, syntax: &ast::ClassSpecifier<'a>) {
        if syntax.body.is_none() && !syntax.attributes.is_empty() {
            self.classes[class].early_attributes = syntax.attributes;
            self.note_class_deprecation(class, syntax);
        }
    }

    /// `struct S` names a class that is in scope, or else declares one outside any class or parameter list.
    fn elaborated_class(
        &mut self,
        syntax: &'a ast::ClassSpecifier<'a>,
        name: &ast::Name<'a>,
    ) -> Result<Type> {
        let binding = self.binding_of(name);
        let is_plain =
            !name.is_global && name.qualifiers.is_empty() && name.last.arguments.is_none();
        if is_plain
            && self
                .lookup_unqualified(binding, Filter::TypesAndScopes)?
                .list
                .is_empty()
        {
            let is_in_function =
                self.context.function.is_some() && self.declaring_class().is_none();
            let target = if is_in_function {
                self.declaration_scope()
            } else {
                self.enclosing_namespace()
            };
            // In an instance of a template, the class may have been declared further down by now.
            let ty = self.find_or_create_class(syntax, binding, target);
            return self
                .introduce(target, binding, Entity::Tag(ty))
                .map(|()| ty);
        }
        self.refuse_elaborated_alias(name)?;
        let ty = self.resolve_type_name(name, Filter::TypesAndScopes)?;
        if self.model.class_of(ty).is_none() && !self.model.is_dependent(ty) {
            bail!(name.span, "'{}' is not a class", self.show(ty));
        }
        self.model
            .class_of(ty)
            .map_or(Ok(()), |class| self.check_class_key(class, syntax))?;
        Ok(ty)
    }

    pub(super) fn find_or_create_class(
        &mut self,
        syntax: &ast::ClassSpecifier<'a>,
        name: ast::Binding,
        scope: ScopeId,
    ) -> Type {
        self.tag_in(scope, name.symbol).unwrap_or_else(|| {
            let class = self.new_class(Some(name.symbol), syntax, scope);
            self.model[class].ty
        })
    }

    /// After `struct` or `enum` stands the type's own name, not an alias or a template parameter.
    pub(super) fn refuse_elaborated_alias(&mut self, name: &ast::Name<'a>) -> Result<()> {
        if self.defers_definition(name.span) {
            return Ok(());
        }
        let binding = self.binding_of(name);
        let found = self
            .resolve_qualifier(name)
            .and_then(|qualifier| self.lookup(qualifier, binding, Filter::TypesAndScopes));
        let is_alias = match self
            .unless_dependent(found)?
            .and_then(|found| found.entity())
        {
            Some(Entity::Typedef(ty)) => {
                let own_name = self
                    .declared_class(ty)
                    .map(|class| self.model[class].name)
                    .or(self.declared_enum(ty).map(|id| self.model[id].name));
                own_name != Some(Some(binding.symbol))
            }
            Some(Entity::Template(template)) => {
                matches!(self.templates[template].kind, TemplateKind::Alias(_))
            }
            entity => matches!(entity, Some(Entity::Argument(_))) && name.last.arguments.is_none(),
        };
        if is_alias {
            bail!(
                name.span,
                "'{}' is an alias or a template parameter, so no 'struct', 'class' or 'enum' goes before it",
                binding.symbol
            );
        }
        Ok(())
    }

    pub(super) fn tag_in(&mut self, scope: ScopeId, name: Symbol) -> Option<Type> {
        self.redeclarable(scope, name)
            .into_iter()
            .find_map(|entity| match entity {
                Entity::Tag(ty) => Some(ty),
                _ => None,
            })
    }

    pub(super) fn type_discriminator(&mut self, parent: Parent, name: Option<Symbol>) -> u32 {
        let is_counted = name.is_none() || matches!(parent, Parent::Function(_));
        if is_counted {
            self.numbering
                .next(Series::Namesakes(parent, name.unwrap_or(known::EMPTY)))
        } else {
            0
        }
    }

    pub(super) fn new_class(
        &mut self,
        name: Option<Symbol>,
        syntax: &ast::ClassSpecifier,
        scope: ScopeId,
    ) -> ClassId {
        let span = syntax.name.map_or(syntax.span, |name| name.span);
        let class = self.create_class(name, class_key(syntax.key), scope, span);
        self.model[class].discriminator = self.type_discriminator(self.model[class].parent, name);
        class
    }

    pub(in crate::sema) fn create_class(
        &mut self,
        name: Option<Symbol>,
        key: ClassKey,
        within: ScopeId,
        span: Span,
    ) -> ClassId {
        let class = self.model.classes.next_id();
        let templating = self.scope(within).templating;
        let ty = self.model.intern(if templating.is_generic {
            TypeKind::Dependent(Dependent::Class(class))
        } else {
            TypeKind::Class(class)
        });
        self.model.classes.push(Class {
            name,
            key,
            parent: self.scope(within).owner,
            ty,
            instance: None,
            is_instantiated: templating.is_instantiated,
            discriminator: 0,
            closure_signature: None,
            closure_context: None,
            is_complete: false,
            is_final: false,
            is_polymorphic: false,
            is_pod_for_layout: false,
            is_trivial_for_calls: true,
            bases: Vec::new(),
            fields: Vec::new(),
            virtual_functions: Vec::new(),
            destructor: None,
            alignment: None,
            packing: None,
            is_packed: false,
            has_empty_bases: false,
            is_interface: false,
            span,
            end: span,
        });
        let scope = self.new_scope(ScopeKind::Class(class), within);
        self.classes.push(ClassInfo {
            scope,
            ..ClassInfo::default()
        })
    }

    /// Defines a class whose definition was put off, if there is one by now.
    pub(in crate::sema) fn complete_class(&mut self, class: ClassId, span: Span) {
        let scope = self.classes[class].scope;
        let result = self.instantiating(Subject::Class(class), span, scope, |sema| {
            if let (Parent::Class(outer), Some(name)) =
                (sema.model[class].parent, sema.model[class].name)
            {
                sema.replay_out_of_line(outer, name);
            }
            let definition = match sema.classes[class].deferred.take() {
                Some(definition) => Some(definition),
                None => sema.choose_class_pattern(class, span)?,
            };
            if let Some((syntax, scope)) = definition {
                sema.define_class(class, syntax, scope);
            }
            Ok(())
        });
        if self.recover(result, span).is_none() {
            self.classes[class].state = ClassState::Invalid;
        }
    }

    pub(in crate::sema) fn define_class(
        &mut self,
        class: ClassId,
        syntax: &'a ast::ClassSpecifier<'a>,
        outer: ScopeId,
    ) {
        let Some(body) = syntax.body else { return };
        let (scope, templating) = (self.classes[class].scope, self.scope(outer).templating);
        self.scope_mut(scope).parent = Some(outer);
        self.scope_mut(scope).templating = templating;
        self.classes[class].state = ClassState::BeingDefined;
        self.classes[class].syntax = Some(syntax);
        if templating.is_generic {
            self.note_generic_class(class, body);
        }
        self.note_class_deprecation(class, syntax);
        let attributes = [self.classes[class].early_attributes, syntax.attributes];
        self.note_link_attributes(
            Linked::Scope(Parent::Class(class)),
            &attributes,
            self.model[class].span,
        );
        let is_packed = attributes
            .into_iter()
            .flatten()
            .any(|attribute| matches!(attribute, ast::Attribute::Packed));
        let packing = self.tokens.packing_at(body.tokens.start).map(u64::from);
        let definition = &mut self.model[class];
        (definition.key, definition.is_final) = (class_key(syntax.key), syntax.is_final);
        (definition.packing, definition.is_packed) = (packing, is_packed);
        definition.has_empty_bases = syntax
            .attributes
            .iter()
            .any(|attribute| matches!(attribute, ast::Attribute::EmptyBases));
        definition.is_interface = syntax
            .attributes
            .iter()
            .any(|attribute| matches!(attribute, ast::Attribute::Interface));
        definition.is_instantiated = templating.is_instantiated;
        definition.span = syntax.name.map_or(syntax.span, |name| name.span);
        definition.end = self.tokens[body.tokens.end].span;
        let is_nested = self
            .declaring_class()
            .is_some_and(|outer| self.classes[outer].state == ClassState::BeingDefined);
        let first_late_member = self.worklist.late_count();

        let is_valid = self.elsewhere(scope, |sema| {
            if let Some(name) = syntax.name {
                sema.bind(
                    scope,
                    sema.binding_of(name).symbol,
                    Entity::InjectedClassName(class),
                    0,
                );
            }
            let head = sema.define_class_head(class, syntax);
            let defined = head.and_then(|()| {
                sema.context.access = default_access(syntax.key);
                sema.declare_members(class, body);
                sema.check_class_limits(class)
                    .map(|()| sema.finish_class(class))
            });
            sema.recover(defined, syntax.span).is_some()
        });
        if !is_valid {
            self.reporter.note_damage(class);
            self.classes[class].state = ClassState::Invalid;
        } else if !is_nested {
            self.check_late_members(first_late_member);
        }
    }

    fn define_class_head(
        &mut self,
        class: ClassId,
        syntax: &'a ast::ClassSpecifier<'a>,
    ) -> Result<()> {
        self.model[class].alignment = self.requested_alignment(
            &[self.classes[class].early_attributes, syntax.attributes],
            syntax.span,
        )?;
        if syntax
            .attributes
            .iter()
            .any(|attribute| matches!(attribute, ast::Attribute::MayAlias))
        {
            self.model.may_alias.insert(self.model[class].ty);
        }
        let Some(bases) = syntax.bases else {
            return Ok(());
        };
        // A base's name is not looked up in the bases before it.
        let mut resolved = Vec::new();
        for base in self.parse(bases)? {
            if base.name.last.arguments.is_none() {
                self.deprecations.note_missed_by_gxx(base.name.span);
            }
            self.for_each_element(base.is_pack, base.name.span, |sema| {
                let ty = sema.resolve_type_name(base.name, Filter::TypesAndScopes)?;
                resolved.push((base, ty));
                Ok(())
            })?;
        }
        for (base, ty) in resolved {
            let is_dependent = self.waits_for_arguments(ty);
            self.note_base(base, is_dependent);
            if is_dependent {
                self.add_unknown_base(class, ty, base.name.span)?;
                continue;
            }
            let access = base.access.map_or(default_access(syntax.key), access_of);
            let base_class = self.add_base(class, ty, base.is_virtual, access, base.name.span)?;
            if self.is_instantiated() {
                self.classes[class]
                    .written_bases
                    .push((base_class, base.name));
            }
        }
        Ok(())
    }

    fn add_unknown_base(&mut self, class: ClassId, ty: Type, span: Span) -> Result<()> {
        if !matches!(self.model.kind(ty), TypeKind::Dependent(_)) {
            bail!(
                span,
                "'{}' is not a class, so it cannot be a base",
                self.show(ty)
            );
        } else if ty.unqualified() == self.model[class].ty {
            bail!(span, "a class cannot derive from itself");
        } else if self.model[class].key == ClassKey::Union {
            bail!(span, "a union can neither have a base nor be one");
        } else if self.classes[class].unknown_bases.contains(&ty) {
            bail!(span, "'{}' is a direct base twice", self.show(ty));
        }
        self.classes[class].unknown_bases.push(ty);
        Ok(())
    }

    fn add_base(
        &mut self,
        class: ClassId,
        ty: Type,
        is_virtual: bool,
        access: Access,
        span: Span,
    ) -> Result<ClassId> {
        if let Some(TemplateArgument::Template(template)) = self.bare_template(ty) {
            return Err(self.missing_arguments(template, span));
        }
        let Some(base) = self.model.class_of(ty) else {
            bail!(
                span,
                "'{}' is not a class, so it cannot be a base",
                self.show(ty)
            )
        };
        // Even a template cannot wait for a base that depends on nothing.
        self.elsewhere(ScopeId::GLOBAL, |sema| sema.require_complete(ty, span))?;
        if self.model[base].is_final {
            bail!(
                span,
                "'{}' is final, so no class can derive from it",
                self.show(ty)
            );
        } else if self.model[base].key == ClassKey::Union
            || self.model[class].key == ClassKey::Union
        {
            bail!(span, "a union can neither have a base nor be one");
        } else if self.model[class]
            .bases
            .iter()
            .any(|other| other.class == base)
        {
            bail!(span, "'{}' is a direct base twice", self.show(ty));
        }
        self.model[class].bases.push(Base {
            class: base,
            is_virtual,
            access,
        });
        self.model[class].is_polymorphic |= self.model[base].is_polymorphic;
        self.classes[class].has_conversion_functions |= self.classes[base].has_conversion_functions;
        self.classes[class].inherits_lazy_members |=
            self.classes[base].inherits_lazy_members || !self.classes[base].lazy_members.is_empty();
        let mut shared = self.classes[base].virtual_bases.clone();
        shared.extend(is_virtual.then_some(base));
        let own = &mut self.classes[class].virtual_bases;
        if !own.is_empty() {
            shared.retain(|base| !own.contains(base));
        }
        own.append(&mut shared);
        Ok(base)
    }

    fn check_class_limits(&mut self, class: ClassId) -> Result<()> {
        let Class {
            ref bases,
            ref fields,
            span,
            ty,
            ..
        } = self.model[class];
        let members = fields.iter().filter_map(|&field| {
            self.model
                .class_of(self.model.innermost_element(self.model[field].ty))
        });
        let parts = bases.iter().map(|base| base.class).chain(members);
        let depth = parts
            .map(|part| self.classes[part].depth + 1)
            .max()
            .unwrap_or(0);
        let subobjects = |base: ClassId| 1 + self.classes[base].nonvirtual_base_count;
        let nonvirtual = bases
            .iter()
            .filter(|base| !base.is_virtual)
            .map(|base| subobjects(base.class))
            .sum::<u64>();
        let total = nonvirtual
            + self.classes[class]
                .virtual_bases
                .iter()
                .copied()
                .map(subobjects)
                .sum::<u64>();
        (
            self.classes[class].depth,
            self.classes[class].nonvirtual_base_count,
        ) = (depth, nonvirtual);
        let excess = match () {
            _ if depth > CLASS_DEPTH_LIMIT => {
                format!("{CLASS_DEPTH_LIMIT} levels of bases and members")
            }
            _ if total > BASE_SUBOBJECT_LIMIT => format!("{BASE_SUBOBJECT_LIMIT} base subobjects"),
            _ => return Ok(()),
        };
        Err(self.stop(error!(
            span,
            "'{}' has more than the limit of {excess}",
            self.show(ty)
        )))
    }

    /// What the closing brace decides.
    pub(in crate::sema) fn finish_class(&mut self, class: ClassId) {
        if self.is_generic_class(class) {
            self.classes[class].state = ClassState::Generic;
            return;
        }
        self.select_special_members(class);
        self.declare_implicit_equalities(class);
        self.declare_implicit_destructor(class);
        self.classify_class(class);
        self.model[class].is_complete = true;
        self.classes[class].state = ClassState::Complete;
        if self.model[class].is_polymorphic {
            self.let_implicit_assignments_override(class);
            self.check_final_overriders(class);
            self.warn_of_hidden_virtuals(class);
        }
    }

    /// Checks at once, or inside a class when that is complete.
    pub(in crate::sema) fn check_when_complete(&mut self, part: Late) {
        if self
            .declaring_class()
            .is_some_and(|class| self.classes[class].state == ClassState::BeingDefined)
        {
            self.worklist.add_late(part);
        } else {
            self.check_late(part);
        }
    }

    fn check_late_members(&mut self, first: usize) {
        self.worklist
            .take_late(first)
            .into_iter()
            .for_each(|part| self.check_late(part));
    }

    fn check_late(&mut self, part: Late) {
        match part {
            _ if self.options.declarations_only => {}
            Late::Body(function) => self.check_user_function(function),
            Late::Signature(function) => {
                self.check_default_arguments(function);
                self.evaluate_noexcept(function);
            }
            Late::Initializer(field) => drop(self.field_initializer(field, self.model[field].span)),
        }
    }
}

pub(in crate::sema) fn class_key(key: ast::ClassKey) -> ClassKey {
    match key {
        ast::ClassKey::Class => ClassKey::Class,
        ast::ClassKey::Struct => ClassKey::Struct,
        ast::ClassKey::Union => ClassKey::Union,
    }
}

fn default_access(key: ast::ClassKey) -> Access {
    if key == ast::ClassKey::Class {
        Access::Private
    } else {
        Access::Public
    }
}
