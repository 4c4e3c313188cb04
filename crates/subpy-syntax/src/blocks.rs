//! Puts parsed lines together into compound statements.

use subpy_message::{Message, msg};

use crate::ast::{Branch, Module, Stmt, StmtKind};
use crate::layout::{Layout, Line};
use crate::parser::{Header, LineParser, ParsedLine};
use crate::token::{Kind, Words};
use crate::{Code, Diagnostic, Diagnostics, Span, excerpt, salvage};

pub(crate) fn assemble(source: &str, layout: &Layout, diagnostics: &mut Diagnostics) -> Module {
    let parser = LineParser::new(source);
    let mut assembler = Assembler { source, layout, parser, diagnostics, next: 0, adopting: false };
    Module { body: assembler.block(0, false) }
}

struct Assembler<'a> {
    source: &'a str,
    layout: &'a Layout,
    parser: LineParser<'a>,
    diagnostics: &'a mut Diagnostics,
    next: usize,
    /// Lines that were not indented are being read as a body. That does not nest, so it cannot
    /// make the tree deep.
    adopting: bool,
}

/// The statements of a block so far.
#[derive(Default)]
struct Block {
    statements: Vec<Stmt>,
    /// The last statement can still take an `else`.
    is_open: bool,
}

impl<'a> Assembler<'a> {
    fn peek(&self) -> Option<(&'a Line, Words<'a>)> {
        let line = self.layout.lines.get(self.next)?;
        Some((line, self.layout.words(self.source, line)))
    }

    /// `cases` is set for the body of a `match`.
    fn block(&mut self, depth: usize, cases: bool) -> Vec<Stmt> {
        let mut block = Block::default();
        while self.peek().is_some_and(|(line, _)| line.depth >= depth) {
            self.statement(&mut block, depth, cases);
        }
        block.statements
    }

    fn statement(&mut self, block: &mut Block, depth: usize, cases: bool) {
        let Some((line, words)) = self.peek() else { return };
        if line.depth > depth {
            if !line.damaged {
                let message = msg!("this line is indented, but no block starts above it");
                let help = msg!(
                    "line it up with the line above; only a line that ends in `:` starts a block"
                );
                self.report(Code::UnexpectedIndent, words.span(0), message, help);
            }
            while self.peek().is_some_and(|(line, _)| line.depth > depth) {
                self.statement(block, depth + 1, cases);
            }
            return;
        }
        self.next += 1;
        let parsed = self.parse(line, words, block, cases);
        let is_sound = parsed.is_some() && !line.damaged;
        let ParsedLine { header, statements: mut body } = parsed.unwrap_or_else(|| ParsedLine {
            header: Some(salvage::header(words)),
            statements: Vec::new(),
        });
        let span = words.between(0, words.len());
        if let Some(header) = header {
            if body.is_empty() || !is_sound {
                body.extend(self.body(line, words, is_sound));
            }
            self.compound(block, header, body, span, is_sound);
        } else {
            block.statements.append(&mut body);
            block.is_open = false;
        }
        if words.kinds.contains(&Kind::Walrus) {
            let kind = StmtKind::Refused { binds: salvage::walrus_names(words), body: Vec::new() };
            // It goes first, because an `else` may still be added to the last statement.
            block.statements.insert(block.statements.len() - 1, Stmt { kind, span });
        }
    }

    /// Returns nothing if the line is refused or makes no sense.
    fn parse(
        &mut self,
        line: &Line,
        words: Words<'a>,
        block: &Block,
        cases: bool,
    ) -> Option<ParsedLine> {
        let follows_refusal =
            matches!(block.statements.last(), Some(Stmt { kind: StmtKind::Refused { .. }, .. }));
        let is_handler = matches!(words.kinds[0], Kind::Except | Kind::Finally);
        if cases || (is_handler && follows_refusal) || line.too_deep {
            return None;
        }
        let result = match salvage::refusal(words) {
            Some(refusal) => Err(refusal),
            None => self.parser.parse(words, self.diagnostics),
        };
        result.map_err(|error| self.diagnostics.extend((!line.damaged).then_some(error))).ok()
    }

    /// The lines that belong to a header.
    fn body(&mut self, header: &Line, words: Words<'a>, is_sound: bool) -> Vec<Stmt> {
        let next = self.peek();
        if next.is_some_and(|(line, _)| line.depth > header.depth) {
            return self.block(header.depth + 1, salvage::is_match(words));
        }
        if !is_sound {
            return Vec::new();
        }
        if !next.is_some_and(|(line, _)| line.damaged) {
            let opener = excerpt(&self.source[words.between(0, words.len()).range()]);
            let span = next.map_or(words.span(words.len() - 1), |(_, next)| next.span(0));
            let message = msg!("an indented block must come after `{opener}`");
            let help =
                msg!("indent the lines that belong to it by four more spaces, or put `pass` there");
            self.report(Code::MissingIndent, span, message, help);
        }
        if std::mem::replace(&mut self.adopting, true) {
            return Vec::new();
        }
        // The lines that follow were most likely meant as the body.
        let mut block = Block::default();
        while let Some((line, next)) = self.peek().filter(|(line, _)| line.depth == header.depth) {
            let continues_header =
                !block.is_open && matches!(next.kinds[0], Kind::Else | Kind::Elif);
            if continues_header || next.kinds[0] == Kind::Def {
                break;
            }
            self.statement(&mut block, line.depth, false);
        }
        self.adopting = false;
        block.statements
    }

    fn compound(
        &mut self,
        block: &mut Block,
        header: Header,
        mut body: Vec<Stmt>,
        span: Span,
        is_sound: bool,
    ) {
        body.shrink_to_fit();
        let span = body.last().map_or(span, |last| span.to(last.span));
        let orelse = Vec::new();
        let kind = match header {
            Header::If(test) => StmtKind::If { branches: vec![Branch { test, body }], orelse },
            Header::While(test) => StmtKind::While { test, body, orelse },
            Header::For(target, iter) => StmtKind::For { target, iter, body, orelse },
            Header::Def(name, params) => StmtKind::Def { name, params, body },
            Header::Refused(binds) => StmtKind::Refused { binds, body },
            Header::Elif(_) | Header::Else => {
                let is_elif = matches!(header, Header::Elif(_));
                let Err(body) = block.add_clause(header, body, span) else { return };
                if is_sound {
                    self.orphan(if is_elif { "elif" } else { "else" }, span);
                }
                StmtKind::Refused { binds: Vec::new(), body }
            }
        };
        block.is_open = !matches!(kind, StmtKind::Def { .. });
        block.statements.push(Stmt { kind, span });
    }

    fn orphan(&mut self, keyword: &str, span: Span) {
        let span = Span { end: span.start + keyword.len() as u32, ..span };
        let message = msg!("this `{keyword}` has no `if` to belong to");
        let help =
            msg!("line it up with its `if` and indent every line between them; `else` comes last");
        self.report(Code::MisplacedClause, span, message, help);
    }

    fn report(&mut self, code: Code, span: Span, message: Message, help: Message) {
        self.diagnostics.push(Diagnostic::new(code, span, message, help));
    }
}

impl Block {
    /// Adds an `elif` or an `else` to the last statement, or gives its body back.
    fn add_clause(&mut self, header: Header, body: Vec<Stmt>, span: Span) -> Result<(), Vec<Stmt>> {
        let Some(last) = self.statements.last_mut().filter(|_| self.is_open) else {
            return Err(body);
        };
        match (&mut last.kind, header) {
            (StmtKind::If { branches, .. }, Header::Elif(test)) => {
                branches.push(Branch { test, body })
            }
            (StmtKind::Refused { body: earlier, .. }, _) => earlier.extend(body),
            (
                StmtKind::If { orelse, .. }
                | StmtKind::While { orelse, .. }
                | StmtKind::For { orelse, .. },
                Header::Else,
            ) => {
                *orelse = body;
                self.is_open = false;
            }
            _ => return Err(body),
        }
        last.span = last.span.to(span);
        Ok(())
    }
}
