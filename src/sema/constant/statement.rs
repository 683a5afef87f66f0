//! Statements. A `switch` enters its body by walking it in search of the label, running nothing until it is found.

use super::{Evaluator, Outcome, Reason};
use crate::model::{
    Block, Constant, Expr, LabelId, Loop, Statement, StatementKind, Storage, Switch, Variable,
    VariableId,
};

/// How a statement ends.
pub(super) enum Flow<'a> {
    Next,
    Break,
    Continue,
    Return(Constant<'a>),
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn execute(
        &mut self,
        statements: &[Statement<'a>],
        sought: &mut Option<LabelId>,
    ) -> Outcome<Flow<'a>> {
        for statement in statements {
            let flow = self.at(statement.span, |this| match *sought {
                None => this.run(statement),
                Some(_) => this.search(statement, sought),
            })?;
            if !matches!(flow, Flow::Next) {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }

    fn scope<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let start = self.objects.len();
        let result = work(self)?;
        self.unwind(start).map(|()| result)
    }

    fn block(&mut self, block: Block<'a>, sought: &mut Option<LabelId>) -> Outcome<Flow<'a>> {
        self.scope(|this| this.execute(block.statements, sought))
    }

    fn run(&mut self, statement: &Statement<'a>) -> Outcome<Flow<'a>> {
        match statement.kind {
            StatementKind::Expression(expression) => self
                .full_expression(|this| this.discard(expression))
                .map(|()| Flow::Next),
            StatementKind::Declare(variable) => self.declare(variable).map(|()| Flow::Next),
            // Nothing constant throws, so no handler runs.
            StatementKind::Block(block) | StatementKind::Try(block, _) => {
                self.block(block, &mut None)
            }
            StatementKind::If(condition, then, otherwise) => {
                let chosen = if self.full_expression(|this| this.test(condition))? {
                    Some(then)
                } else {
                    otherwise
                };
                chosen.map_or(Ok(Flow::Next), |block| self.block(block, &mut None))
            }
            StatementKind::Loop(cycle) => self.repeat(cycle, &mut None),
            StatementKind::Switch(switch) => self.switch(switch),
            StatementKind::Label(..) => Ok(Flow::Next),
            StatementKind::Goto(_) | StatementKind::ComputedGoto(_) => {
                Err(Reason::Forbidden("'goto'"))
            }
            StatementKind::Break => Ok(Flow::Break),
            StatementKind::Continue => Ok(Flow::Continue),
            StatementKind::Return(value) => self.returned(value).map(Flow::Return),
        }
    }

    fn search(
        &mut self,
        statement: &Statement<'a>,
        sought: &mut Option<LabelId>,
    ) -> Outcome<Flow<'a>> {
        match statement.kind {
            StatementKind::Label(label) if *sought == Some(label) => *sought = None,
            // A jump may pass a declaration that has no initialiser, and the variable then exists.
            StatementKind::Declare(variable)
                if self.model()[variable].storage == Storage::Automatic =>
            {
                self.create_local(variable)?;
            }
            StatementKind::Block(block) => return self.block(block, sought),
            StatementKind::If(_, then, otherwise) => {
                let flow = self.block(then, sought)?;
                return otherwise
                    .filter(|_| sought.is_some())
                    .map_or(Ok(flow), |block| self.block(block, sought));
            }
            StatementKind::Loop(cycle) => return self.repeat(cycle, sought),
            _ => {}
        }
        Ok(Flow::Next)
    }

    fn create_local(&mut self, variable: VariableId) -> Outcome<usize> {
        let object = self.create(self.model()[variable].ty)?;
        self.objects[object].variable = Some(variable);
        Ok(object)
    }

    fn declare(&mut self, variable: VariableId) -> Outcome<()> {
        let Variable {
            ty,
            storage,
            initializer,
            value,
            ..
        } = self.model()[variable];
        if storage != Storage::Automatic {
            let needs_no_code = value.is_some() && self.model().destructor_of(ty).is_none();
            return if needs_no_code {
                Ok(())
            } else {
                Err(Reason::Forbidden("initialising a static local"))
            };
        }
        let object = self.create_local(variable)?;
        self.objects[object].needs_destruction &= self.frame.named_result != Some(variable);
        let address = self.local(variable).expect("the variable was just created");
        // A named result is declared anew in the same place by each turn of a loop.
        self.store(&address, Constant::Indeterminate)?;
        if let Some(initializer) = initializer {
            self.full_expression(|this| this.initialize(&address, initializer))?;
        }
        self.objects[object].is_frozen = ty.is_const();
        Ok(())
    }

    fn returned(&mut self, value: Option<Expr<'a>>) -> Outcome<Constant<'a>> {
        match (
            value.filter(|_| self.frame.named_result.is_none()),
            self.frame.result.clone(),
        ) {
            (None, _) => Ok(Constant::Indeterminate),
            (Some(value), None) => self.value(value),
            (Some(value), Some(result)) => self
                .initialize(&result, value)
                .map(|()| Constant::Indeterminate),
        }
    }

    fn repeat(&mut self, cycle: &Loop<'a>, sought: &mut Option<LabelId>) -> Outcome<Flow<'a>> {
        let mut tests = cycle.tests_first && sought.is_none();
        loop {
            self.spend(1)?;
            match self.scope(|this| this.turn(cycle, tests, sought))? {
                Flow::Break => return Ok(Flow::Next),
                flow @ Flow::Return(_) => return Ok(flow),
                Flow::Next | Flow::Continue => tests = true,
            }
        }
    }

    fn turn(
        &mut self,
        cycle: &Loop<'a>,
        tests: bool,
        sought: &mut Option<LabelId>,
    ) -> Outcome<Flow<'a>> {
        if tests {
            self.execute(cycle.prelude, &mut None)?;
            if let Some(condition) = cycle.condition
                && !self.full_expression(|this| this.test(condition))?
            {
                return Ok(Flow::Break);
            }
        }
        let flow = self.block(cycle.body, sought)?;
        if sought.is_some() {
            return Ok(Flow::Break);
        }
        if let (Flow::Next | Flow::Continue, Some(step)) = (&flow, cycle.step) {
            self.full_expression(|this| this.discard(step))?;
        }
        Ok(flow)
    }

    fn switch(&mut self, switch: &Switch<'a>) -> Outcome<Flow<'a>> {
        let value = self.full_expression(|this| this.integer(switch.value))?;
        let case = switch
            .cases
            .iter()
            .find(|&&(case, _)| case == value)
            .map(|&(_, label)| label);
        let Some(label) = case.or(switch.default) else {
            return Ok(Flow::Next);
        };
        match self.block(switch.body, &mut Some(label))? {
            Flow::Break => Ok(Flow::Next),
            flow => Ok(flow),
        }
    }

    pub(super) fn statement_expression<T>(
        &mut self,
        statements: &[Statement<'a>],
        result: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        self.scope(|this| match this.execute(statements, &mut None)? {
            Flow::Next => result(this),
            _ => Err(Reason::Forbidden("a jump out of a statement expression")),
        })
    }
}
