//! Mangles dependent expressions (ABI 5.1.6). Where the ABI leaves a choice, this follows g++.

use super::Mangler;
use super::name::operator_code;
use crate::model::Parent;
use crate::model::{
    FloatKind, Operation, Qualifier, TemplateArgument, Term, TermId, Type, UnresolvedIdentifier,
    UnresolvedName,
};
use crate::source::Symbol;

impl<'a> Mangler<'_, 'a> {
    pub(super) fn term(&mut self, id: TermId) {
        match self.model.term(id) {
            Term::Argument(argument) => self.expression(&argument),
            Term::Float(ty, bits) => self.float_literal(ty, bits),
            Term::String(ty, _) => {
                self.write("L").ty(ty);
                self.write("E");
            }
            Term::FunctionParameter { level: 0, index } => {
                self.write("fp").sequence_id(index.into(), 10)
            }
            Term::FunctionParameter { level, index } => {
                self.write("fL").number(level - 1);
                self.write("p").sequence_id(index.into(), 10);
            }
            Term::This => _ = self.write("fpT"),
            Term::Unique(_) => _ = self.write("LUlvE_E"),
            Term::Name(name) => self.unresolved_name(name),
            Term::Operation(operation, operands) => self.operation(operation, operands),
        }
    }

    pub(super) fn float_literal(&mut self, ty: Type, bits: u128) {
        let digits = match self.model.float_kind(ty) {
            Some(FloatKind::Float) => 8,
            Some(FloatKind::Double) => 16,
            _ => 32,
        };
        self.write("L").ty(ty);
        self.write(&format!("{bits:0digits$x}E"));
    }

    fn unresolved_name(&mut self, name: UnresolvedName<'a>) {
        match name.qualifier {
            Qualifier::Type(scope) => self.write("sr").ty(scope),
            Qualifier::Namespace(namespace) => self.qualifier_levels(Parent::Namespace(namespace)),
            Qualifier::None => {}
        }
        match name.identifier {
            UnresolvedIdentifier::Simple(symbol) => self.source_name(symbol.as_str()),
            UnresolvedIdentifier::Operator(symbol) => self.write("on").operator_name(symbol, false),
            UnresolvedIdentifier::Conversion(ty) => self.write("oncv").ty(ty),
            UnresolvedIdentifier::Destructor(ty) => self.write("dn").ty(ty),
        }
        if let Some(arguments) = name.arguments {
            self.template_args(arguments);
        }
    }

    /// g++ leaves every namespace out, so that `a::v<T>` and `b::v<T>` clash. Only `std` is safe to leave out.
    fn qualifier_levels(&mut self, scope: Parent) {
        let namespaces: Vec<_> = self
            .model
            .ancestors(scope)
            .take_while(|&scope| scope != super::GLOBAL)
            .collect();
        if namespaces
            .last()
            .is_none_or(|&outermost| self.is_std(outermost))
        {
            return;
        }
        self.write("sr");
        for &scope in namespaces.iter().rev() {
            if let Parent::Namespace(namespace) = scope {
                self.unqualified_name(super::name::Entity::Namespace(namespace));
            }
        }
        self.write("E");
    }

    pub(super) fn operator_name(&mut self, function: Symbol, is_unary: bool) {
        let spelling = &function.as_str()["operator".len()..];
        match spelling.strip_prefix("\"\"") {
            Some(suffix) => self.write("li").source_name(suffix),
            None => _ = self.write(operator_code(spelling, is_unary)),
        }
    }

    fn operation(&mut self, operation: Operation, operands: &[TermId]) {
        let is_on_type = operands
            .first()
            .is_some_and(|&first| self.model.term_as_type(first).is_some());
        match operation {
            Operation::Prefix(operator) => {
                self.operator_name(operator, true);
                let is_step = matches!(operator.as_str(), "operator++" | "operator--");
                self.fixed(if is_step { "_" } else { "" }, operands);
            }
            Operation::Postfix(operator) | Operation::Binary(operator) => {
                self.operator_name(operator, false);
                self.fixed("", operands);
            }
            Operation::Conditional => self.fixed("qu", operands),
            Operation::Subscript => self.fixed("ix", operands),
            Operation::Dot => self.fixed("dt", operands),
            Operation::Arrow => self.fixed("pt", operands),
            Operation::Call => self.listed("cl", operands),
            // `sc`, `dc`, `cc` and `rc`
            Operation::NamedCast(keyword) => self.write(&keyword[..1]).fixed("c", operands),
            Operation::Conversion => self.conversion(operands),
            Operation::Braced => self.listed("il", operands),
            Operation::TypedBraced => self.listed("tl", operands),
            Operation::List => self.listed("pi", operands),
            Operation::Designated(name) => {
                self.write("di").source_name(name.as_str());
                self.fixed("", operands);
            }
            Operation::Sizeof => self.fixed(if is_on_type { "st" } else { "sz" }, operands),
            Operation::Alignof => self.fixed(if is_on_type { "at" } else { "az" }, operands),
            Operation::Typeid => self.fixed(if is_on_type { "ti" } else { "te" }, operands),
            Operation::SizeofPack => self.pack_size(operands),
            Operation::Noexcept => self.fixed("nx", operands),
            Operation::Throw => self.fixed(if operands.is_empty() { "tr" } else { "tw" }, operands),
            Operation::New { is_global } => self
                .write(if is_global { "gs" } else { "" })
                .new_expression(operands),
            Operation::Delete {
                is_global,
                is_array,
            } => {
                self.write(if is_global { "gs" } else { "" });
                self.fixed(if is_array { "da" } else { "dl" }, operands);
            }
            Operation::Expansion => self.fixed("sp", operands),
            Operation::LeftFold(operator) => self.fold(
                if operands.len() == 1 { "fl" } else { "fL" },
                operator,
                operands,
            ),
            Operation::RightFold(operator) => self.fold(
                if operands.len() == 1 { "fr" } else { "fR" },
                operator,
                operands,
            ),
            Operation::Requires => self.requires_expression(operands),
            Operation::CompoundRequirement { is_noexcept } => {
                self.fixed("X", &operands[..1]);
                self.write(if is_noexcept { "N" } else { "" });
                self.fixed(if operands.len() > 1 { "R" } else { "" }, &operands[1..]);
            }
            Operation::NestedRequirement => self.fixed("Q", operands),
            Operation::Intrinsic(name) => {
                self.write("u").source_name(name.as_str());
                self.listed("", operands);
            }
        }
    }

    /// An operation whose code says how many operands it has.
    fn fixed(&mut self, code: &str, operands: &[TermId]) {
        self.write(code);
        operands.iter().for_each(|&operand| self.term(operand));
    }

    fn listed(&mut self, code: &str, operands: &[TermId]) {
        self.fixed(code, operands);
        self.write("E");
    }

    fn conversion(&mut self, operands: &[TermId]) {
        if operands.len() == 2 {
            return self.fixed("cv", operands);
        }
        self.fixed("cv", &operands[..1]);
        self.listed("_", &operands[1..]);
    }

    fn fold(&mut self, code: &str, operator: Symbol, operands: &[TermId]) {
        self.write(code).operator_name(operator, false);
        self.fixed("", operands);
    }

    fn pack_size(&mut self, elements: &[TermId]) {
        let whole = match *elements {
            [only] => self.model.term(only),
            _ => return self.listed("sP", elements),
        };
        match whole {
            Term::Operation(Operation::Expansion, pack) => self.fixed("sZ", pack),
            Term::Argument(TemplateArgument::Expansion(pack)) => self.write("sZ").expression(pack),
            Term::Argument(TemplateArgument::Type(ty))
                if let Some(pack) = self.model.expanded_type(ty) =>
            {
                let remembered = self.substitutions.len();
                self.write("sZ").ty(pack);
                self.substitutions.truncate(remembered);
            }
            _ => self.listed("sP", elements),
        }
    }

    fn requires_expression(&mut self, operands: &[TermId]) {
        match self.model.term(operands[0]) {
            Term::Operation(_, parameters @ [_, ..]) => {
                self.fixed("rQ", parameters);
                self.write("_")
            }
            _ => self.write("rq"),
        };
        for &requirement in &operands[1..] {
            let is_type = self.model.term_as_type(requirement).is_some();
            self.fixed(if is_type { "T" } else { "" }, &[requirement]);
        }
        self.write("E");
    }

    fn new_expression(&mut self, operands: &[TermId]) {
        let Term::Operation(_, placement) = self.model.term(operands[0]) else {
            unreachable!("the first operand is the placement list");
        };
        let ty = self
            .model
            .term_as_type(operands[1])
            .expect("the second operand is the type");
        let is_array = self.model.element_of(ty).is_some();
        self.fixed(if is_array { "na" } else { "nw" }, placement);
        self.fixed("_", &operands[1..]);
        self.write(if operands.len() == 2 { "E" } else { "" });
    }
}
