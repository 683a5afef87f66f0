//! Mangles types and template arguments.

use super::name::Entity;
use super::{Mangler, Substitution};

use crate::model::*;

/// In the order of [`IntegerKind::ALL`].
const INTEGER_CODES: [&str; 20] = [
    "b", "c", "a", "h", "w", "Du", "Ds", "Di", "s", "t", "i", "j", "l", "m", "l", "m", "x", "y",
    "n", "o",
];
const FLOAT_CODES: [&str; 4] = ["f", "d", "e", "g"];

impl<'a> Mangler<'_, 'a> {
    pub(super) fn ty(&mut self, ty: Type) {
        // An array's qualifiers are written on its elements.
        if ty.qualifiers() != Qualifiers::NONE && self.model.element_of(ty).is_none() {
            return self.substitutable(Substitution::Type(ty), |this| {
                this.qualifiers(ty.qualifiers()).ty(ty.unqualified())
            });
        }
        let builtin = match self.model.kind(ty) {
            TypeKind::Void => Some("v"),
            TypeKind::Nullptr => Some("Dn"),
            TypeKind::Integer(kind) => Some(INTEGER_CODES[kind as usize]),
            TypeKind::Float(kind) => Some(FLOAT_CODES[kind as usize]),
            TypeKind::Dependent(Dependent::Auto) => Some("Da"),
            TypeKind::Dependent(Dependent::DecltypeAuto) => Some("Dc"),
            TypeKind::Class(class) => self.class_abbreviation(class),
            _ => None,
        };
        match builtin {
            Some(code) => _ = self.write(code),
            None => self.substitutable(Substitution::Type(ty), |this| this.compound_type(ty)),
        }
    }

    fn compound_type(&mut self, ty: Type) {
        match self.model.kind(ty) {
            TypeKind::Pointer(pointee) => self.write("P").ty(pointee),
            TypeKind::LValueReference(referent) => self.write("R").ty(referent),
            TypeKind::RValueReference(referent) => self.write("O").ty(referent),
            TypeKind::Array(element, Some(length)) => self
                .write("A")
                .number(length)
                .write("_")
                .ty(element.with(ty.qualifiers())),
            TypeKind::Array(element, None) | TypeKind::VariableArray(element, _) => {
                self.write("A_").ty(element.with(ty.qualifiers()));
            }
            TypeKind::Vector(lane, count) => self.write("Dv").number(count).write("_").ty(lane),
            TypeKind::Complex(part) => self.write("C").ty(part),
            TypeKind::Function(signature) => self.function_type(signature),
            TypeKind::MemberPointer { class, member } => {
                self.write("M").ty(class);
                match self.model.signature_of(member) {
                    // A member function's type includes its class, so it equals no other function type.
                    Some(signature) => {
                        self.function_type(signature);
                        self.substitutions.push(Substitution::Unmatched);
                    }
                    None => self.ty(member),
                }
            }
            TypeKind::Class(class) => self.name(Entity::Class(class)),
            TypeKind::Enum(id) => self.name(Entity::Enum(id)),
            TypeKind::Dependent(dependent) => self.dependent_type(dependent, ty.qualifiers()),
            TypeKind::Void | TypeKind::Nullptr | TypeKind::Integer(_) | TypeKind::Float(_) => {
                self.ty(ty)
            }
        }
    }

    fn function_type(&mut self, signature: &Signature<'a>) {
        self.qualifiers(signature.qualifiers);
        if let Some(condition) = signature.noexcept_condition {
            self.write("DO").expression(condition);
            self.write("E");
        } else if signature.is_noexcept {
            self.write("Do");
        }
        self.write("F").ty(signature.result);
        self.parameters(signature);
        self.ref_qualifier(signature.reference);
        self.write("E");
    }

    pub(super) fn parameters(&mut self, signature: &Signature<'a>) {
        signature
            .parameters
            .iter()
            .for_each(|&parameter| self.ty(parameter));
        if signature.is_variadic {
            self.write("z");
        } else if signature.parameters.is_empty() {
            self.write("v");
        }
    }

    pub(super) fn qualifiers(&mut self, qualifiers: Qualifiers) -> &mut Self {
        self.write(if qualifiers.contains(Qualifiers::VOLATILE) {
            "V"
        } else {
            ""
        })
        .write(if qualifiers.contains(Qualifiers::CONST) {
            "K"
        } else {
            ""
        })
    }

    pub(super) fn ref_qualifier(&mut self, reference: RefQualifier) {
        self.write(match reference {
            RefQualifier::None => "",
            RefQualifier::LValue => "R",
            RefQualifier::RValue => "O",
        });
    }

    fn dependent_type(&mut self, dependent: Dependent<'a>, qualifiers: Qualifiers) {
        match dependent {
            Dependent::Parameter(parameter) => self.template_param(parameter),
            Dependent::Specialization(&TemplateArgument::Template(template), arguments) => {
                self.name(Entity::Template(template, Some(arguments)));
            }
            Dependent::Specialization(template, arguments) => {
                match *template {
                    TemplateArgument::Parameter(parameter) => {
                        let name = self.model.find_dependent(Dependent::TemplateName(template));
                        let candidate = name.map_or(Substitution::Unmatched, Substitution::Type);
                        self.substitutable(candidate, |this| this.template_param(parameter));
                    }
                    _ => self.template_arg(template),
                }
                self.template_args(arguments);
            }
            Dependent::Member(..) => {
                self.write("N").dependent_component(dependent);
                self.write("E");
            }
            Dependent::Array(element, length) => {
                self.write("A").expression(length);
                self.write("_").ty(element.with(qualifiers));
            }
            Dependent::Expansion(pattern) => self.write("Dp").ty(pattern),
            Dependent::TemplateName(&TemplateArgument::Parameter(parameter)) => {
                self.template_param(parameter)
            }
            Dependent::TemplateName(template) => self.template_arg(template),
            Dependent::Decltype { operand, is_name } => {
                self.write(if is_name { "Dt" } else { "DT" }).term(operand);
                self.write("E");
            }
            Dependent::Transform(name, operand) => {
                self.write("u").source_name(name.as_str());
                self.template_args(&[TemplateArgument::Type(operand)]);
            }
            Dependent::Class(class) => self.name(Entity::Class(class)),
            Dependent::Enum(id) => self.name(Entity::Enum(id)),
            Dependent::Unknown => _ = self.write("Da"),
            Dependent::Auto | Dependent::DecltypeAuto => unreachable!("`auto` has a builtin code"),
        }
    }

    /// A dependent type as part of a nested name.
    fn dependent_component(&mut self, dependent: Dependent<'a>) {
        match dependent {
            Dependent::Member(scope, name, arguments) => {
                match self.model.kind(scope) {
                    TypeKind::Class(class) => self.prefix(Parent::Class(class)),
                    TypeKind::Dependent(
                        outer @ (Dependent::Member(..) | Dependent::Specialization(..)),
                    ) => {
                        self.substitutable(Substitution::Type(scope.unqualified()), |this| {
                            this.dependent_component(outer)
                        });
                    }
                    _ => self.ty(scope.unqualified()),
                }
                self.source_name(name.as_str());
                if let Some(arguments) = arguments {
                    self.substitutions.push(Substitution::Unmatched);
                    self.template_args(arguments);
                }
            }
            Dependent::Specialization(&TemplateArgument::Template(template), arguments) => {
                self.component(Entity::Template(template, Some(arguments)));
            }
            _ => self.dependent_type(dependent, Qualifiers::NONE),
        }
    }

    fn template_param(&mut self, parameter: TemplateParameter) {
        self.write("T").sequence_id(parameter.index.into(), 10);
    }

    pub(super) fn template_args(&mut self, arguments: &[TemplateArgument<'a>]) {
        self.write("I");
        arguments
            .iter()
            .for_each(|argument| self.template_arg(argument));
        self.write("E");
    }

    pub(super) fn template_arg(&mut self, argument: &TemplateArgument<'a>) {
        match *argument {
            TemplateArgument::Type(ty) => self.ty(ty),
            TemplateArgument::Template(template) => match self.template_abbreviation(template) {
                Some(abbreviation) => _ = self.write(abbreviation),
                None => self.substitutable(Substitution::Template(template), |this| {
                    this.name(Entity::Template(template, None))
                }),
            },
            TemplateArgument::Pack(arguments) => {
                self.write("J");
                arguments
                    .iter()
                    .for_each(|argument| self.template_arg(argument));
                self.write("E");
            }
            TemplateArgument::Integer(..) => self.expression(argument),
            TemplateArgument::Constant(ty, value) if self.model.is_arithmetic(ty) => {
                self.term(value)
            }
            TemplateArgument::Variable(ty, _) | TemplateArgument::Function(ty, _)
                if self.model.is_reference(ty) =>
            {
                self.expression(argument);
            }
            _ => {
                self.write("X").expression(argument);
                self.write("E");
            }
        }
    }

    pub(super) fn expression(&mut self, argument: &TemplateArgument<'a>) {
        match *argument {
            TemplateArgument::Integer(Type::NULLPTR, _) => _ = self.write("LDnE"),
            TemplateArgument::Integer(ty, value) => {
                self.write("L").ty(ty.unqualified());
                self.number(value).write("E");
            }
            TemplateArgument::Variable(ty, variable) => {
                self.address(ty, Entity::Variable(variable))
            }
            TemplateArgument::Member(ty, Member::Field(field)) => {
                self.address(ty, Entity::Field(field))
            }
            TemplateArgument::Function(ty, function)
            | TemplateArgument::Member(ty, Member::Function(function)) => {
                self.address(ty, Entity::Function(function, None));
            }
            TemplateArgument::Parameter(parameter) => self.template_param(parameter),
            TemplateArgument::Expansion(pattern) => self.write("sp").expression(pattern),
            TemplateArgument::Constant(_, term) | TemplateArgument::Expression(term) => {
                self.term(term)
            }
            TemplateArgument::Type(_)
            | TemplateArgument::Template(_)
            | TemplateArgument::Pack(_) => self.template_arg(argument),
        }
    }

    fn address(&mut self, ty: Type, entity: Entity<'a>) {
        self.write(if self.model.is_reference(ty) {
            "L_Z"
        } else {
            "adL_Z"
        });
        match entity {
            Entity::Function(function, variant) => self.encoding(function, variant),
            _ => self.name(entity),
        }
        self.write("E");
    }
}
