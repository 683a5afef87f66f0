//! The constraints of a function template, as its specialisations' symbols spell them.

use super::Mangler;
use crate::model::{
    Parent, Qualifier, TemplateArgument, TemplateConstraints, Term, TermId, UnresolvedIdentifier,
    UnresolvedName,
};

impl<'a> Mangler<'_, 'a> {
    pub(super) fn constrained_template_args(
        &mut self,
        arguments: &[TemplateArgument<'a>],
        constraints: &TemplateConstraints,
    ) {
        self.write("I");
        for (index, argument) in arguments.iter().enumerate() {
            if let Some(&Some(concept_id)) = constraints.parameters.get(index) {
                let is_pack = matches!(argument, TemplateArgument::Pack(_));
                self.write(if is_pack { "TpTk" } else { "Tk" })
                    .type_constraint(concept_id);
            }
            self.template_arg(argument);
        }
        self.requires_clause(constraints.clause);
        self.write("E");
    }

    pub(super) fn requires_clause(&mut self, clause: Option<TermId>) {
        if let Some(clause) = clause {
            self.write("Q").term(clause);
        }
    }

    /// The concept, and its arguments but for the first, which is the parameter itself.
    fn type_constraint(&mut self, concept_id: TermId) {
        match self.model.term(concept_id) {
            Term::Name(UnresolvedName {
                qualifier,
                identifier: UnresolvedIdentifier::Simple(concept),
                arguments: Some([_, others @ ..]),
            }) => {
                let scope = match qualifier {
                    Qualifier::Namespace(namespace) => Parent::Namespace(namespace),
                    _ => super::GLOBAL,
                };
                let is_nested = scope != super::GLOBAL && !self.is_std(scope);
                self.write(if is_nested { "N" } else { "" }).prefix(scope);
                self.source_name(concept.as_str());
                if !others.is_empty() {
                    self.template_args(others);
                }
                self.write(if is_nested { "E" } else { "" });
            }
            // A pack's constraint is folded over `&&`.
            Term::Operation(_, &[pattern, ..]) => self.type_constraint(pattern),
            _ => self.term(concept_id),
        }
    }
}
