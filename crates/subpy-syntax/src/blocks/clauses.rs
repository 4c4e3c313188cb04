//! Makes a statement of a header and its body, or adds them to the statement before.

use subpy_message::msg;

use super::{Assembler, Block};
use crate::ast::*;
use crate::parser::Header;
use crate::token::Words;
use crate::{Code, Span};

impl Assembler<'_> {
    pub(super) fn compound(
        &mut self,
        block: &mut Block,
        header: Header,
        Block { statements: mut body, mut cases, .. }: Block,
        annotated: Vec<(Name, Annotation)>,
        words: Words<'_>,
        is_sound: bool,
    ) {
        let line = words.between(0, words.len());
        let last = body.last().or_else(|| cases.last()?.body.last());
        let span = last.map_or(line, |last| line.to(last.span));
        let refused = |binds, body| StmtKind::Refused { binds, body };
        if body.is_empty() && cases.is_empty() {
            body.push(Stmt { kind: refused(Vec::new(), Vec::new()), span });
        }
        body.shrink_to_fit();
        if is_sound && !matches!(header, Header::Def(..) | Header::Class(..)) {
            self.drop_decorators(block);
        }
        let mut decorators = std::mem::take(&mut block.decorators);
        decorators.shrink_to_fit();
        let orelse = Vec::new();
        let kind = match header {
            Header::If(test) => StmtKind::If { branches: vec![Branch { test, body }], orelse },
            Header::While(test) => StmtKind::While { test, body, orelse },
            Header::For(target, iter) => StmtKind::For { target, iter, body, orelse },
            Header::Def(name, params) => StmtKind::Def { name, params, body, decorators },
            Header::Class(name, base) => {
                StmtKind::Class(Box::new(Class { name, base, decorators, body, annotated }))
            }
            Header::Try => StmtKind::Try(Box::new(Try {
                body,
                handlers: Vec::new(),
                orelse,
                finally: Vec::new(),
            })),
            Header::Match(subject) => {
                self.check_cases(words, &cases, &body, is_sound);
                if !body.is_empty() {
                    let kind = PatternKind::Value(Expr { kind: ExprKind::Refused, span });
                    cases.insert(0, Case { pattern: Pattern { kind, span }, guard: None, body });
                }
                cases.shrink_to_fit();
                StmtKind::Match { subject, cases }
            }
            Header::Case(pattern, guard) => return block.cases.push(Case { pattern, guard, body }),
            Header::Refused(binds) => refused(binds, body),
            Header::Decorator(_) => unreachable!("a decorator has no body"),
            Header::Elif(_) | Header::Else | Header::Except(..) | Header::Finally => {
                let binds = match &header {
                    Header::Except(_, name) => name.iter().cloned().collect(),
                    _ => Vec::new(),
                };
                let head = header_span(words);
                let Err(body) = block.add_clause(header, &binds, body, head, span) else { return };
                if is_sound {
                    self.orphan(words);
                }
                refused(binds, body)
            }
        };
        let stmt = Stmt { kind, span };
        block.is_open = !stmt.is_definition();
        block.statements.push(stmt);
    }

    fn check_cases(&mut self, words: Words<'_>, cases: &[Case], others: &[Stmt], is_sound: bool) {
        let is_reported = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Refused { .. });
        if is_sound && cases.is_empty() && !others.iter().any(is_reported) {
            let help = msg!("write `case pattern:` on an indented line below it");
            self.report(
                Code::MisplacedClause,
                words.span(0),
                msg!("this `match` has no `case`"),
                help,
            );
        }
    }

    fn orphan(&mut self, words: Words<'_>) {
        let keyword = words.text(0);
        let (message, help) = match keyword {
            "except" | "finally" => (
                msg!("this `{keyword}` has no `try` to belong to"),
                msg!("line it up with its `try`; the order is `except`, `else`, `finally`"),
            ),
            _ => (
                msg!("this `{keyword}` has no `if` to belong to"),
                msg!(
                    "line it up with its `if` and indent every line between them; `else` comes last"
                ),
            ),
        };
        self.report(Code::MisplacedClause, words.span(0), message, help);
    }
}

/// Up to the colon.
fn header_span(words: Words<'_>) -> Span {
    let colon = words.outermost().find(|&(_, kind)| kind == crate::token::Kind::Colon);
    words.between(0, colon.map_or(words.len(), |(at, _)| at))
}

impl Block {
    /// Adds a clause to the last statement, or gives its body back.
    fn add_clause(
        &mut self,
        header: Header,
        names: &[Name],
        body: Vec<Stmt>,
        head: Span,
        span: Span,
    ) -> Result<(), Vec<Stmt>> {
        let Some(last) = self.statements.last_mut().filter(|_| self.is_open) else {
            return Err(body);
        };
        match (&mut last.kind, header) {
            (StmtKind::If { branches, .. }, Header::Elif(test)) => {
                branches.push(Branch { test, body })
            }
            (StmtKind::Refused { body: earlier, binds }, _) => {
                binds.extend_from_slice(names);
                earlier.extend(body);
            }
            (
                StmtKind::If { orelse, .. }
                | StmtKind::While { orelse, .. }
                | StmtKind::For { orelse, .. },
                Header::Else,
            ) => {
                *orelse = body;
                self.is_open = false;
            }
            (StmtKind::Try(it), Header::Except(types, name)) if it.orelse.is_empty() => {
                it.handlers.reserve_exact(usize::from(it.handlers.is_empty()));
                it.handlers.push(Handler { types, name, body, span: head });
            }
            (StmtKind::Try(it), Header::Else) if it.orelse.is_empty() => it.orelse = body,
            (StmtKind::Try(it), Header::Finally) => {
                it.finally = body;
                self.is_open = false;
            }
            _ => return Err(body),
        }
        last.span = last.span.to(span);
        Ok(())
    }
}
