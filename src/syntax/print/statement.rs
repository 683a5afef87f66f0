//! Prints function bodies and statements.

use super::*;

impl<'a> Printer<'a, '_> {
    pub(super) fn function_body(&mut self, body: &FunctionBody<'a>) {
        for initializer in body.initializers {
            self.line("initialise ");
            self.name(initializer.name);
            self.put(" from ");
            self.arguments(initializer.arguments);
            self.put_if(initializer.is_pack, "...");
        }
        self.statements(body.block);
        self.handlers(body.handlers);
    }

    fn statements(&mut self, block: &Block<'a>) {
        self.deferred_lines(block, |this, list| {
            for statement in list {
                this.deferred_lines(statement, Self::statement);
            }
        });
    }

    pub(super) fn indented_block(&mut self, block: &Block<'a>) {
        self.indented(|this| this.statements(block));
    }

    fn block(&mut self, title: &str, block: &Block<'a>) {
        self.line(title);
        self.indented_block(block);
    }

    fn handlers(&mut self, handlers: &[Handler<'a>]) {
        for handler in handlers {
            self.line("catch ");
            self.parameters(handler.parameter);
            self.indented_block(handler.block);
        }
    }

    fn statement(&mut self, statement: &Statement<'a>) {
        match statement.kind {
            StatementKind::Empty => self.line("empty"),
            StatementKind::Expression(expression) => {
                self.line("");
                self.expression(expression);
            }
            StatementKind::Declaration(declaration) => self.declaration(declaration),
            StatementKind::Block(block) => self.block("block", block),
            StatementKind::If {
                is_constexpr,
                header,
                then,
                otherwise,
            } => {
                self.header(
                    if is_constexpr { "if constexpr" } else { "if" },
                    header.init,
                    Some(header.condition),
                );
                self.block("then", then);
                if let Some(otherwise) = otherwise {
                    self.block("else", otherwise);
                }
            }
            StatementKind::IfConsteval {
                is_negated,
                then,
                otherwise,
            } => {
                self.block(
                    if is_negated {
                        "if not consteval"
                    } else {
                        "if consteval"
                    },
                    then,
                );
                otherwise
                    .into_iter()
                    .for_each(|block| self.block("else", block));
            }
            StatementKind::CoReturn(value) => {
                self.line("co_return");
                self.operands(value);
            }
            StatementKind::Switch(header, body) => {
                self.header("switch", header.init, Some(header.condition));
                self.block("in", body);
            }
            StatementKind::While(condition, body) => {
                self.header("while", None, Some(condition));
                self.block("repeat", body);
            }
            StatementKind::DoWhile(body, condition) => {
                self.block("do", body);
                self.clause("as long as ", condition);
            }
            StatementKind::For {
                init,
                condition,
                step,
                body,
            } => {
                self.header("for", Some(init), condition);
                if let Some(step) = step {
                    self.clause("step ", step);
                }
                self.block("repeat", body);
            }
            StatementKind::RangeFor {
                init,
                variable,
                range,
                body,
            } => {
                self.header("for each", init, Some(variable));
                self.clause("in ", range);
                self.block("repeat", body);
            }
            StatementKind::Case(low, high) => {
                self.line("case");
                self.operands(std::iter::once(low).chain(high));
            }
            StatementKind::Default => self.line("default"),
            StatementKind::Label(name) => self.line(format_args!("label {name}")),
            StatementKind::ComputedGoto(address) => {
                self.line("goto ");
                self.expression(address);
            }
            StatementKind::LocalLabels(names) => {
                for name in names {
                    self.line(format_args!("local label {}", name.symbol));
                }
            }
            StatementKind::Goto(name) => self.line(format_args!("goto {name}")),
            StatementKind::Assembly(_) => self.line("asm"),
            StatementKind::Break => self.line("break"),
            StatementKind::Continue => self.line("continue"),
            StatementKind::Return(value) => {
                self.line("return");
                self.operands(value);
            }
            StatementKind::Try(block, handlers) => {
                self.block("try", block);
                self.handlers(handlers);
            }
        }
    }

    fn header(
        &mut self,
        title: &str,
        init: Option<&Deferred<'a, Statement<'a>>>,
        condition: Option<&Deferred<'a, Condition<'a>>>,
    ) {
        self.line(title);
        self.indented(|this| {
            if let Some(init) = init {
                this.deferred_lines(init, Self::statement);
            }
            if let Some(condition) = condition {
                this.deferred_lines(condition, Self::condition);
            }
        });
    }

    fn condition(&mut self, condition: &Condition<'a>) {
        match *condition {
            Condition::Declaration(specifiers, declarator) => {
                self.simple_declaration(specifiers, &[*declarator])
            }
            Condition::Expression(expression) => {
                self.line("");
                self.expression(expression);
            }
        }
    }

    fn clause(&mut self, title: &str, expression: DeferredExpression<'a>) {
        self.line(title);
        self.deferred(expression, Self::expression);
    }
}
