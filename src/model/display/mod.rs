//! Names for people, as a learner would write them: `std::vector<int>`, with no inline namespace or allocator.

mod term;

use std::fmt::Write;

use super::*;
use crate::source::{Symbol, known};

/// Nested templates can double a name at each level, so it is cut short past this many bytes.
const LONGEST_NAME: usize = 1000;

/// In the order of [`IntegerKind::ALL`].
#[rustfmt::skip]
const INTEGER_NAMES: [&str; 20] = [
    "bool", "char", "signed char", "unsigned char", "wchar_t", "char8_t", "char16_t", "char32_t", "short", "unsigned short",
    "int", "unsigned int", "long", "unsigned long", "long", "unsigned long", "long long", "unsigned long long",
    "__int128", "unsigned __int128",
];

fn gnu_integer_name(kind: IntegerKind) -> &'static str {
    match kind {
        IntegerKind::Short => "short int",
        IntegerKind::UnsignedShort => "short unsigned int",
        IntegerKind::Long => "long int",
        IntegerKind::UnsignedLong => "long unsigned int",
        IntegerKind::LongLong => "long long int",
        IntegerKind::UnsignedLongLong => "long long unsigned int",
        _ => INTEGER_NAMES[kind as usize],
    }
}

impl<'a> Model<'a> {
    pub fn type_name(&self, ty: Type) -> String {
        self.print(|printer| printer.ty(ty))
    }

    pub fn styled_type_name(&self, ty: Type, style: &Style) -> String {
        self.styled_argument_name(&TemplateArgument::Type(ty), style)
    }

    pub fn styled_argument_name(&self, argument: &TemplateArgument, style: &Style) -> String {
        self.print(|printer| {
            printer.style = style.clone();
            printer.argument(argument);
        })
    }

    /// `(T, int) const`
    pub fn styled_parameters(&self, signature: &Signature, style: &Style) -> String {
        self.print(|printer| {
            printer.style = style.clone();
            printer.parameters(signature);
        })
    }

    /// Declares `name` with this type: `int values[3]`.
    pub fn declaration_of(&self, ty: Type, name: &str) -> String {
        self.print(|printer| printer.declaration(ty, name))
    }

    pub fn class_name(&self, class: ClassId) -> String {
        self.print(|printer| printer.class(class))
    }

    pub fn instance_name(&self, instance: Instance) -> String {
        self.print(|printer| {
            printer
                .scope(self[instance.template].parent)
                .specialization(instance)
        })
    }

    /// Qualified, without parameters: `Horse::run`.
    pub fn function_name(&self, function: FunctionId) -> String {
        self.print(|printer| printer.function(function))
    }

    /// `run` for `Horse::run`.
    pub fn unqualified_function_name(&self, function: FunctionId) -> String {
        self.print(|printer| printer.unqualified_function(function))
    }

    /// `vector<int>` for `std::vector<int>`.
    pub fn unqualified_class_name(&self, class: ClassId) -> String {
        self.print(|printer| printer.unqualified_class(class))
    }

    /// `Horse::run(int) const`
    pub fn function_signature(&self, function: FunctionId) -> String {
        self.print(|printer| {
            printer.function(function);
            printer.parameters(self[function].signature);
        })
    }

    pub fn variable_name(&self, variable: VariableId) -> String {
        self.print(|printer| printer.variable(variable))
    }

    pub fn argument_name(&self, argument: &TemplateArgument) -> String {
        self.print(|printer| printer.argument(argument))
    }

    /// Whether this is `::std` itself.
    pub fn is_std(&self, namespace: NamespaceId) -> bool {
        let Namespace { name, parent, .. } = self[namespace];
        parent == Some(NamespaceId::GLOBAL) && name.is_some_and(|name| name.as_str() == "std")
    }

    fn print(&self, write: impl FnOnce(&mut Printer<'_, 'a>)) -> String {
        let mut printer = Printer {
            model: self,
            text: String::new(),
            style: Style::default(),
        };
        write(&mut printer);
        printer.text
    }
}

/// How to write the types of one template's declaration.
#[derive(Clone, Default)]
pub struct Style {
    /// The names of the template's parameters.
    pub parameters: Vec<Option<Symbol>>,
    /// As in g++'s `__PRETTY_FUNCTION__`: `long unsigned int`, and `int [3]`.
    pub is_gnu: bool,
}

struct Printer<'m, 'a> {
    model: &'m Model<'a>,
    style: Style,
    text: String,
}

impl Printer<'_, '_> {
    fn write(&mut self, text: impl std::fmt::Display) -> &mut Self {
        _ = write!(self.text, "{text}");
        self
    }

    fn ty(&mut self, ty: Type) {
        self.declaration(ty, "");
    }

    /// Ends the name with dots, if it must be cut short here.
    fn is_too_long(&mut self) -> bool {
        let is_too_long = self.text.len() > LONGEST_NAME;
        self.write(if is_too_long { "..." } else { "" });
        is_too_long
    }

    /// A declarator surrounds its name: `void (*` name `)(int)`.
    fn declaration(&mut self, ty: Type, name: &str) {
        if self.is_too_long() {
            return;
        }
        self.before_name(ty);
        if !name.is_empty() && !self.is_in_parentheses(ty) {
            self.write(" ");
        }
        self.write(name).after_name(ty);
    }

    /// The type that a pointer, reference or member pointer leads to.
    fn target(&self, ty: Type) -> Option<Type> {
        match self.model.kind(ty) {
            TypeKind::Pointer(target)
            | TypeKind::LValueReference(target)
            | TypeKind::RValueReference(target)
            | TypeKind::MemberPointer { member: target, .. } => Some(target),
            _ => None,
        }
    }

    fn has_suffix(&self, ty: Type) -> bool {
        self.model.element_of(ty).is_some() || self.model.signature_of(ty).is_some()
    }

    fn is_in_parentheses(&self, ty: Type) -> bool {
        self.target(ty)
            .is_some_and(|target| self.has_suffix(target))
            && ty.qualifiers() == Qualifiers::NONE
    }

    fn before_name(&mut self, ty: Type) {
        if let Some(element) = self.model.element_of(ty) {
            self.before_name(element);
        } else if let Some(signature) = self.model.signature_of(ty) {
            self.before_name(signature.result);
        } else if let Some(target) = self.target(ty) {
            self.before_name(target);
            let has_parentheses = self.has_suffix(target);
            self.write(if has_parentheses { " (" } else { "" });
            match self.model.kind(ty) {
                TypeKind::MemberPointer { class, .. } => {
                    self.write(if has_parentheses { "" } else { " " }).ty(class);
                    self.write("::*")
                }
                TypeKind::LValueReference(_) => self.write("&"),
                TypeKind::RValueReference(_) => self.write("&&"),
                _ => self.write("*"),
            };
            self.trailing_qualifiers(ty.qualifiers());
        } else {
            self.write(if ty.is_const() { "const " } else { "" })
                .write(if ty.is_volatile() { "volatile " } else { "" });
            self.named_type(ty);
        }
    }

    fn after_name(&mut self, ty: Type) {
        if let Some(element) = self.model.element_of(ty) {
            self.write(if self.style.is_gnu && !self.text.ends_with([')', ']']) {
                " ["
            } else {
                "["
            });
            match self.model.kind(ty) {
                TypeKind::Array(_, Some(length)) => _ = self.write(length),
                TypeKind::Dependent(Dependent::Array(_, length)) => self.argument(length),
                _ => {}
            }
            self.write("]").after_name(element);
        } else if let Some(signature) = self.model.signature_of(ty) {
            self.parameters(signature);
            self.write(if signature.is_noexcept {
                " noexcept"
            } else {
                ""
            })
            .after_name(signature.result);
        } else if let Some(target) = self.target(ty) {
            self.write(if self.has_suffix(target) { ")" } else { "" })
                .after_name(target);
        }
    }

    fn trailing_qualifiers(&mut self, qualifiers: Qualifiers) {
        self.write(if qualifiers.contains(Qualifiers::CONST) {
            " const"
        } else {
            ""
        });
        self.write(if qualifiers.contains(Qualifiers::VOLATILE) {
            " volatile"
        } else {
            ""
        });
    }

    fn parameters(&mut self, signature: &Signature) {
        self.write("(");
        for &parameter in signature.parameters {
            self.separate('(').ty(parameter);
        }
        if signature.is_variadic {
            self.separate('(').write("...");
        }
        self.write(")").trailing_qualifiers(signature.qualifiers);
        self.write(match signature.reference {
            RefQualifier::None => "",
            RefQualifier::LValue => " &",
            RefQualifier::RValue => " &&",
        });
    }

    /// Writes a comma, unless the list has only just been opened.
    fn separate(&mut self, opening: char) -> &mut Self {
        self.write(if self.text.ends_with(opening) || self.text.is_empty() {
            ""
        } else {
            ", "
        })
    }

    fn named_type(&mut self, ty: Type) {
        match self.model.kind(ty) {
            TypeKind::Nullptr => _ = self.write("std::nullptr_t"),
            TypeKind::Integer(kind) if self.style.is_gnu => _ = self.write(gnu_integer_name(kind)),
            TypeKind::Integer(kind) => _ = self.write(INTEGER_NAMES[kind as usize]),
            TypeKind::Float(kind) => {
                _ = self.write(["float", "double", "long double", "__float128"][kind as usize])
            }
            TypeKind::Vector(lane, count) => self
                .write(format_args!("__vector({count}) "))
                .named_type(lane),
            TypeKind::Complex(part) => self.write("__complex__ ").named_type(part),
            TypeKind::Class(class) => self.class(class),
            TypeKind::Enum(id) => {
                let Enum { name, parent, .. } = self.model[id];
                self.scope(parent).name(name, "(unnamed enum)");
            }
            TypeKind::Dependent(dependent) => self.dependent_type(dependent),
            _ => _ = self.write("void"),
        }
    }

    fn dependent_type(&mut self, dependent: Dependent) {
        match dependent {
            Dependent::Parameter(parameter) => self.template_parameter("T", parameter),
            Dependent::Auto => _ = self.write("auto"),
            Dependent::DecltypeAuto => _ = self.write("decltype(auto)"),
            Dependent::Specialization(&TemplateArgument::Template(template), arguments) => {
                self.scope(self.model[template].parent)
                    .specialization(Instance {
                        template,
                        arguments,
                    });
            }
            Dependent::Specialization(template, arguments) => {
                self.argument(template);
                self.arguments(arguments);
            }
            Dependent::Member(scope, name, arguments) => {
                self.ty(scope);
                self.write("::").write(name);
                arguments
                    .into_iter()
                    .for_each(|arguments| self.arguments(arguments));
            }
            Dependent::Expansion(pattern) => {
                self.ty(pattern);
                self.write(if self.style.is_gnu { " ..." } else { "..." });
            }
            Dependent::TemplateName(template) => self.argument(template),
            Dependent::Class(class) => self.class(class),
            Dependent::Enum(id) => _ = self.name(self.model[id].name, "(unnamed enum)"),
            Dependent::Decltype { operand, .. } => {
                self.write("decltype").operands("(", &[operand], ")")
            }
            Dependent::Transform(name, operand) => {
                self.write(name).write("(").ty(operand);
                self.write(")");
            }
            Dependent::Array(..) | Dependent::Unknown => _ = self.write("decltype(...)"),
        }
    }

    /// The model knows parameters only by position, so unless the style names them they are `T`, `T2`, `T3`, ...
    fn template_parameter(&mut self, letter: &str, parameter: TemplateParameter) {
        if let Some(&Some(name)) = self.style.parameters.get(usize::from(parameter.index)) {
            self.write(name);
            return;
        }
        self.write(letter);
        if parameter.index > 0 {
            self.write(parameter.index + 1);
        }
    }

    fn name(&mut self, name: Option<Symbol>, otherwise: &str) -> &mut Self {
        self.write(name.map_or(otherwise, |name| name.as_str()))
    }

    /// The qualifier that a user would write, which leaves out functions, and inline and unnamed namespaces.
    fn scope(&mut self, scope: Parent) -> &mut Self {
        match scope {
            Parent::Namespace(namespace) => {
                let Namespace {
                    name,
                    parent,
                    is_inline,
                } = self.model[namespace];
                if let Some(parent) = parent {
                    self.scope(Parent::Namespace(parent));
                }
                let is_hidden = is_inline && (!self.style.is_gnu || self.is_within_std(scope));
                if let Some(name) = name.filter(|_| !is_hidden && !self.is_detail(scope)) {
                    self.write(name).write("::");
                }
            }
            Parent::Class(class) => {
                self.class(class);
                self.write("::");
            }
            Parent::Function(_) => {}
        }
        self
    }

    fn class(&mut self, id: ClassId) {
        let class = &self.model[id];
        if class.closure_signature.is_some() {
            self.write("(lambda)");
            return;
        }
        self.scope(class.parent).unqualified_class(id);
    }

    fn unqualified_class(&mut self, id: ClassId) {
        let class = &self.model[id];
        match class.instance {
            Some(instance) => self.specialization(instance),
            None if class.key == ClassKey::Union => _ = self.name(class.name, "(unnamed union)"),
            None => _ = self.name(class.name, "(unnamed struct)"),
        }
    }

    fn specialization(&mut self, instance: Instance) {
        let name = self.model[instance.template].name.as_str();
        let mut arguments = instance.arguments;
        if self.is_detail(self.model[instance.template].parent) {
            let shown: Vec<_> = arguments
                .iter()
                .copied()
                .filter(|argument| !self.is_machinery(argument))
                .collect();
            return self.write(name).arguments(&shown);
        }
        if self.library_name(instance.template).is_some() {
            // Of a container's iterator only the element type means anything to a reader.
            if matches!(
                name,
                "pointer_iterator" | "node_iterator" | "indexed_iterator"
            ) {
                arguments = &arguments[..1];
            }
            while let [rest @ .., last] = arguments
                && self.is_default_argument(name, rest, last)
            {
                arguments = rest;
            }
            if let (Some(alias), [TemplateArgument::Type(Type::CHAR)]) =
                (name.strip_prefix("basic_"), arguments)
            {
                self.write(alias);
                return;
            }
        }
        self.write(name).arguments(arguments);
    }

    /// Whether this is `std::detail`, whose names mean nothing to a user.
    fn is_detail(&self, scope: Parent) -> bool {
        matches!(scope, Parent::Namespace(namespace) if self.model[namespace].name == Some(known::DETAIL))
            && self.is_within_std(scope)
    }

    fn is_within_std(&self, scope: Parent) -> bool {
        self.model
            .ancestors(scope)
            .any(|outer| matches!(outer, Parent::Namespace(id) if self.model.is_std(id)))
    }

    /// An argument by which the library configures one of its own templates.
    fn is_machinery(&self, argument: &TemplateArgument) -> bool {
        let TemplateArgument::Type(ty) = *argument else {
            return false;
        };
        self.model
            .class_of(ty)
            .map(|class| &self.model[class])
            .is_some_and(|class| {
                let name = class.name.unwrap_or_default().as_str();
                self.is_detail(class.parent)
                    || class.span.is_library() && (name == "allocator" || name.ends_with("_tag"))
            })
    }

    fn library_name(&self, template: TemplateId) -> Option<&'static str> {
        let Template { name, span, .. } = self.model[template];
        span.is_library().then(|| name.as_str())
    }

    /// Whether `argument` is what the library template `owner` takes by default after the `earlier` ones.
    fn is_default_argument(
        &self,
        owner: &str,
        earlier: &[TemplateArgument],
        argument: &TemplateArgument,
    ) -> bool {
        let TemplateArgument::Type(ty) = *argument else {
            return false;
        };
        let (template, arguments) = match self.model.kind(ty) {
            TypeKind::Class(class) => match self.model[class].instance {
                Some(instance) => (instance.template, instance.arguments),
                None => return false,
            },
            TypeKind::Dependent(Dependent::Specialization(
                &TemplateArgument::Template(template),
                arguments,
            )) => (template, arguments),
            _ => return false,
        };
        let is_for_first = !earlier.is_empty() && earlier.first() == arguments.first();
        match self.library_name(template) {
            Some("allocator") => !earlier.is_empty(),
            Some("char_traits" | "less" | "hash" | "equal_to" | "default_delete") => is_for_first,
            Some("deque") => is_for_first && matches!(owner, "stack" | "queue"),
            Some("vector") => is_for_first && owner == "priority_queue",
            _ => false,
        }
    }

    fn function(&mut self, id: FunctionId) {
        let function = &self.model[id];
        if !function
            .class()
            .is_some_and(|class| self.is_detail(self.model[class].parent))
        {
            self.scope(function.parent);
        }
        self.unqualified_function(id);
    }

    fn unqualified_function(&mut self, id: FunctionId) {
        let function = &self.model[id];
        let class_name = function.class().and_then(|class| self.model[class].name);
        match function.name {
            FunctionName::Identifier(name) => _ = self.write(name),
            FunctionName::Operator(name) => {
                let spelling = &name.as_str()["operator".len()..];
                self.write(if spelling.starts_with(char::is_alphabetic) {
                    "operator "
                } else {
                    "operator"
                })
                .write(spelling);
            }
            FunctionName::Conversion => self.write("operator ").ty(function.signature.result),
            FunctionName::Constructor => _ = self.name(class_name, "(constructor)"),
            FunctionName::Destructor => _ = self.write("~").name(class_name, "(destructor)"),
        }
        if let (Some(instance), FunctionName::Identifier(_)) = (function.instance, function.name) {
            self.arguments(instance.arguments);
        }
    }

    fn variable(&mut self, id: VariableId) {
        let variable = &self.model[id];
        self.scope(variable.parent).name(variable.name, "(unnamed)");
        if let Some(instance) = variable.instance {
            self.arguments(instance.arguments);
        }
    }

    fn arguments(&mut self, arguments: &[TemplateArgument]) {
        self.write("<").argument_list(arguments);
        self.write(">");
    }

    fn argument_list(&mut self, arguments: &[TemplateArgument]) {
        for argument in arguments {
            if !matches!(argument, TemplateArgument::Pack(_)) {
                self.separate('<');
            }
            self.argument(argument);
        }
    }

    fn argument(&mut self, argument: &TemplateArgument) {
        let address = |ty| if self.model.is_reference(ty) { "" } else { "&" };
        match *argument {
            TemplateArgument::Type(ty) => self.ty(ty),
            TemplateArgument::Integer(ty, value) => self.integer(ty.unqualified(), value),
            TemplateArgument::Variable(ty, variable) => self.write(address(ty)).variable(variable),
            TemplateArgument::Function(ty, function)
            | TemplateArgument::Member(ty, Member::Function(function)) => {
                self.write(address(ty)).function(function);
            }
            TemplateArgument::Member(_, Member::Field(field)) => {
                let Field { class, name, .. } = self.model[field];
                self.write("&")
                    .scope(Parent::Class(class))
                    .name(name, "(unnamed)");
            }
            TemplateArgument::Template(template) => {
                let Template { name, parent, .. } = self.model[template];
                self.scope(parent).write(name);
            }
            TemplateArgument::Pack(arguments) => self.argument_list(arguments),
            TemplateArgument::Parameter(parameter) => self.template_parameter("N", parameter),
            TemplateArgument::Expansion(pattern) => {
                self.argument(pattern);
                self.write("...");
            }
            TemplateArgument::Constant(_, term) | TemplateArgument::Expression(term) => {
                self.term(term)
            }
        }
    }

    fn integer(&mut self, ty: Type, value: i128) {
        let model = self.model;
        match model.kind(ty) {
            TypeKind::Integer(IntegerKind::Bool) => self.write(value != 0),
            TypeKind::Integer(IntegerKind::Char) => {
                self.write(format_args!("'{}'", (value as u8).escape_ascii()))
            }
            TypeKind::Enum(id) => match model[id]
                .enumerators
                .iter()
                .find(|enumerator| enumerator.1 == value)
            {
                Some(&(name, _)) if model[id].is_scoped => {
                    self.write(model.type_name(ty)).write("::").write(name)
                }
                Some(&(name, _)) => self.scope(model[id].parent).write(name),
                None => self.write(format_args!("{}({value})", model.type_name(ty))),
            },
            TypeKind::Nullptr | TypeKind::Pointer(_) | TypeKind::MemberPointer { .. } => {
                self.write("nullptr")
            }
            _ => self.write(value),
        };
    }
}
