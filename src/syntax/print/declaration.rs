//! Prints declarations and types.

use super::*;

impl<'a> Printer<'a, '_> {
    pub fn declarations(&mut self, declarations: &Declarations<'a>) {
        self.deferred_lines(declarations, |this, list| {
            for declaration in list {
                this.deferred_lines(declaration, Self::declaration);
            }
        });
    }

    pub(super) fn declaration(&mut self, declaration: &Declaration<'a>) {
        match declaration.kind {
            DeclarationKind::Empty => self.line("empty"),
            DeclarationKind::Simple(specifiers, declarators) => {
                self.simple_declaration(specifiers, declarators)
            }
            DeclarationKind::Concept(name, constraint) => {
                self.line(format_args!("concept {} = ", name.symbol));
                self.deferred(constraint, Self::expression);
            }
            DeclarationKind::Export(body) => {
                self.line("export");
                self.indented(|this| this.declarations(body));
            }
            DeclarationKind::UsingEnum(name) => {
                self.line("using enum ");
                self.name(name);
            }
            DeclarationKind::Template(parameters, clause, declaration) => {
                self.line("template <");
                self.separated(parameters, ", ", |this, parameter| {
                    this.deferred(parameter, Self::template_parameter)
                });
                self.put('>');
                self.requires_clause(clause);
                self.indented(|this| this.deferred_lines(declaration, Self::declaration));
            }
            DeclarationKind::ExplicitInstantiation {
                is_extern,
                declaration,
            } => {
                self.line(if is_extern {
                    "extern instantiation"
                } else {
                    "instantiation"
                });
                self.indented(|this| this.declaration(declaration));
            }
            DeclarationKind::Namespace {
                path,
                is_inline,
                body,
                ..
            } => {
                self.line(if is_inline {
                    "inline namespace"
                } else {
                    "namespace"
                });
                self.put_if(!path.is_empty(), " ");
                self.separated(path, "::", |this, &(name, is_inline)| {
                    this.put_if(is_inline, "inline ");
                    this.put(name.symbol);
                });
                self.indented(|this| this.declarations(body));
            }
            DeclarationKind::NamespaceAlias(alias, name) => {
                self.line(format_args!("namespace {} = ", alias.symbol));
                self.name(name);
            }
            DeclarationKind::Linkage { is_c, body, .. } => {
                self.line(if is_c {
                    "extern \"C\""
                } else {
                    "extern \"C++\""
                });
                self.indented(|this| this.declarations(body));
            }
            DeclarationKind::UsingDirective(name) => {
                self.line("using namespace ");
                self.name(name);
            }
            DeclarationKind::Using(names) => {
                self.line("using ");
                self.separated(names, ", ", |this, &(name, is_pack)| {
                    this.name(name);
                    this.put_if(is_pack, "...");
                });
            }
            DeclarationKind::Alias(name, ty) => {
                self.line(format_args!("alias {} = ", name.symbol));
                self.deferred(ty, Self::type_id);
            }
            DeclarationKind::StaticAssert(condition, message) => {
                self.line("static_assert");
                self.operands(std::iter::once(condition).chain(message));
            }
            DeclarationKind::Access(access) => self.line(format_args!("{}:", words(access))),
        }
    }

    fn template_parameter(&mut self, parameter: &TemplateParameter<'a>) {
        if let TemplateParameterKind::Value(specifiers, declarator) = parameter.kind {
            self.typed_name(specifiers, &declarator);
        } else {
            self.put(if matches!(parameter.kind, TemplateParameterKind::Type) {
                "typename"
            } else {
                "template"
            });
            self.put_if(parameter.is_pack, "...");
            if let Some(name) = parameter.name {
                self.put(format_args!(" {}", name.symbol));
            }
        }
        self.requires_clause(parameter.constraint);
        if let Some(default) = parameter.default {
            self.put(" = ");
            self.deferred(default, Self::template_argument);
        }
    }

    pub(super) fn simple_declaration(
        &mut self,
        specifiers: &Specifiers<'a>,
        declarators: &[InitDeclarator<'a>],
    ) {
        let has_body = self.definition(specifiers);
        if declarators.is_empty() && !has_body {
            self.line("declare ");
            self.storage(specifiers);
            self.base_type(specifiers);
        }
        for declarator in declarators {
            self.line(if matches!(declarator.initializer, Initializer::Body(_)) {
                "define "
            } else {
                "declare "
            });
            self.init_declarator(specifiers, declarator);
        }
    }

    /// Prints the class or enumeration that the specifiers define, if they define one.
    fn definition(&mut self, specifiers: &Specifiers<'a>) -> bool {
        match specifiers.ty {
            Some(TypeSpecifier::Class(
                class @ ClassSpecifier {
                    body: Some(body), ..
                },
            )) => {
                self.line("");
                self.class_head(class);
                self.put_if(class.is_final, " final");
                self.attributes(class.attributes);
                if let Some(bases) = class.bases {
                    self.put(" : ");
                    self.deferred(bases, |this, bases| this.separated(bases, ", ", Self::base));
                }
                self.indented(|this| this.declarations(body));
            }
            Some(TypeSpecifier::Enum(
                enumeration @ EnumSpecifier {
                    enumerators: Some(enumerators),
                    ..
                },
            )) => {
                self.line("");
                self.enumeration_head(enumeration);
                self.indented(|this| {
                    for enumerator in *enumerators {
                        this.line(enumerator.name.symbol);
                        this.initializer(
                            enumerator
                                .value
                                .map_or(Initializer::None, Initializer::Copy),
                        );
                    }
                });
            }
            _ => return false,
        }
        true
    }

    fn class_head(&mut self, class: &ClassSpecifier<'a>) {
        self.put(words(class.key));
        self.optional_name(class.name);
    }

    fn enumeration_head(&mut self, enumeration: &EnumSpecifier<'a>) {
        self.put(if enumeration.is_scoped {
            "enum class"
        } else {
            "enum"
        });
        self.optional_name(enumeration.name);
        if let Some(underlying) = enumeration.underlying {
            self.put(" : ");
            self.base_type(underlying);
        }
    }

    fn optional_name(&mut self, name: Option<&Name<'a>>) {
        if let Some(name) = name {
            self.put(' ');
            self.name(name);
        }
    }

    fn base(&mut self, base: &BaseSpecifier<'a>) {
        if let Some(access) = base.access {
            self.put(words(access) + " ");
        }
        self.put_if(base.is_virtual, "virtual ");
        self.name(base.name);
        self.put_if(base.is_pack, "...");
    }

    fn init_declarator(&mut self, specifiers: &Specifiers<'a>, declarator: &InitDeclarator<'a>) {
        self.storage(specifiers);
        if !declarator.bindings.is_empty() {
            self.put('[');
            self.separated(declarator.bindings, ", ", |this, name| {
                this.put(name.symbol)
            });
            self.put("]: ");
        }
        self.typed_name(specifiers, &declarator.declarator);
        self.requires_clause(declarator.constraint);
        self.put_if(declarator.is_override, " override");
        self.put_if(declarator.is_final, " final");
        self.attributes(specifiers.attributes);
        self.attributes(declarator.attributes);
        if let Some(width) = declarator.bit_width {
            self.put(" of width ");
            self.deferred(width, Self::expression);
        }
        self.initializer(declarator.initializer);
    }

    pub(super) fn initializer(&mut self, initializer: Initializer<'a>) {
        match initializer {
            Initializer::None => {}
            Initializer::Copy(value) | Initializer::Braced(value) => {
                self.put(if matches!(initializer, Initializer::Copy(_)) {
                    " = "
                } else {
                    " "
                });
                self.deferred(value, Self::expression);
            }
            Initializer::Parenthesized(arguments) => {
                self.put(" from ");
                self.deferred(arguments, |this, arguments| {
                    this.arguments(Arguments::Parenthesized(arguments))
                });
            }
            Initializer::Defaulted => self.put(" = default"),
            Initializer::Deleted => self.put(" = delete"),
            Initializer::Body(body) => {
                self.indented(|this| this.deferred_lines(body, Self::function_body))
            }
        }
    }

    fn attributes(&mut self, attributes: &[Attribute<'a>]) {
        for &attribute in attributes {
            self.put(" [[");
            match attribute {
                Attribute::Aligned(alignment) => {
                    self.put("aligned");
                    if let Some(alignment) = alignment {
                        self.put(' ');
                        self.type_or_expression(alignment);
                    }
                }
                Attribute::AsmLabel(label) => self.put(format_args!("asm {label}")),
                Attribute::Advice(advice) => self.put(words(advice)),
                _ => self.put(words(attribute)),
            }
            self.put("]]");
        }
    }

    pub(super) fn storage(&mut self, specifiers: &Specifiers<'a>) {
        self.put_if(specifiers.is_typedef, "typedef ");
        self.put_if(specifiers.is_friend, "friend ");
        self.put_if(specifiers.is_static, "static ");
        self.put_if(specifiers.is_extern, "extern ");
        self.put_if(specifiers.is_thread_local, "thread_local ");
        self.put_if(specifiers.is_mutable, "mutable ");
        self.put_if(specifiers.is_inline, "inline ");
        self.put_if(specifiers.is_virtual, "virtual ");
        self.put_if(specifiers.is_explicit, "explicit ");
        if let Some(condition) = specifiers.explicit_condition {
            self.put("explicit if ");
            self.deferred(condition, Self::expression);
            self.put(' ');
        }
        self.put_if(
            specifiers.is_constexpr,
            if specifiers.is_consteval {
                "consteval "
            } else {
                "constexpr "
            },
        );
        self.put_if(specifiers.is_constinit, "constinit ");
    }

    pub(super) fn type_id(&mut self, ty: &TypeId<'a>) {
        self.typed_name(ty.specifiers, &ty.declarator);
    }

    /// `name: pointer to array[3] of int`
    fn typed_name(&mut self, specifiers: &Specifiers<'a>, declarator: &Declarator<'a>) {
        if let Some(name) = declarator.name {
            self.name(name);
            self.put(": ");
        }
        self.put_if(declarator.is_pack, "pack of ");
        for (index, &operator) in declarator.operators.iter().enumerate().rev() {
            let is_last = matches!(operator, DeclaratorOperator::Function(suffix)
                if suffix.trailing_return.is_some() || (index == 0 && specifiers.ty.is_none()));
            self.declarator_operator(operator, is_last);
            if is_last {
                return;
            }
        }
        self.base_type(specifiers);
    }

    fn declarator_operator(&mut self, operator: DeclaratorOperator<'a>, is_last: bool) {
        match operator {
            DeclaratorOperator::Pointer(qualifiers) => {
                self.qualifiers(qualifiers);
                self.put("pointer to ");
            }
            DeclaratorOperator::LValueReference => self.put("reference to "),
            DeclaratorOperator::RValueReference => self.put("rvalue reference to "),
            DeclaratorOperator::MemberPointer(class, qualifiers) => {
                self.qualifiers(qualifiers);
                self.put("pointer into ");
                self.name(class);
                self.put(" to ");
            }
            DeclaratorOperator::Array(bound) => {
                self.put("array[");
                if let Some(bound) = bound {
                    self.deferred(bound, Self::expression);
                }
                self.put("] of ");
            }
            DeclaratorOperator::Function(suffix) => {
                self.qualifiers(suffix.qualifiers);
                self.put("function");
                self.function_suffix(suffix);
                self.put_if(!is_last, " returning ");
            }
        }
    }

    pub(super) fn function_suffix(&mut self, suffix: &FunctionSuffix<'a>) {
        self.parameters(suffix.parameters);
        self.put_if(suffix.reference == Some(ReferenceKind::LValue), " &");
        self.put_if(suffix.reference == Some(ReferenceKind::RValue), " &&");
        match suffix.exceptions {
            ExceptionSpecification::Unspecified => {}
            ExceptionSpecification::Noexcept => self.put(" noexcept"),
            ExceptionSpecification::Conditional(condition) => {
                self.put(" noexcept if ");
                self.deferred(condition, Self::expression);
            }
            ExceptionSpecification::Dynamic(types, _) => {
                self.put(" throwing ");
                self.separated(types, ", ", |this, ty| this.bracketed_type(ty));
            }
        }
        if let Some(ty) = suffix.trailing_return {
            self.put(" returning ");
            self.deferred(ty, Self::type_id);
        }
    }

    pub(super) fn parameters(&mut self, parameters: &Deferred<'a, Parameters<'a>>) {
        self.put('(');
        self.deferred(parameters, |this, parameters| {
            this.separated(parameters.list, ", ", |this, parameter| {
                this.put_if(parameter.is_object, "this ");
                this.typed_name(parameter.specifiers, &parameter.declarator);
                this.initializer(
                    parameter
                        .default
                        .map_or(Initializer::None, Initializer::Copy),
                );
            });
            this.put_if(
                parameters.is_variadic,
                if parameters.list.is_empty() {
                    "..."
                } else {
                    ", ..."
                },
            );
        });
        self.put(')');
    }

    fn qualifiers(&mut self, qualifiers: CvQualifiers) {
        self.put_if(qualifiers.is_const, "const ");
        self.put_if(qualifiers.is_volatile, "volatile ");
    }

    pub(super) fn base_type(&mut self, specifiers: &Specifiers<'a>) {
        self.qualifiers(specifiers.qualifiers);
        if let Some(concept) = specifiers.constraint {
            self.name(concept);
            self.put(' ');
        }
        match specifiers.ty {
            None => self.put("no type"),
            Some(TypeSpecifier::Fundamental(Fundamental::WChar)) => self.put("wchar_t"),
            Some(TypeSpecifier::Fundamental(ty)) => self.put(words(ty)),
            Some(TypeSpecifier::Auto) => self.put("auto"),
            Some(TypeSpecifier::DecltypeAuto) => self.put("decltype(auto)"),
            Some(TypeSpecifier::Named(name)) => self.name(name),
            Some(TypeSpecifier::Class(class)) => self.class_head(class),
            Some(TypeSpecifier::Enum(enumeration)) => self.enumeration_head(enumeration),
            Some(TypeSpecifier::Typeof(operand)) => {
                self.put("typeof ");
                self.type_or_expression(operand);
            }
            Some(TypeSpecifier::Transform(name, ty)) => {
                self.put(name);
                self.bracketed_type(ty);
            }
        }
    }
}
