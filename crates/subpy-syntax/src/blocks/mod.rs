//! Puts parsed lines together into compound statements.

mod clauses;

use std::collections::BTreeMap;

use subpy_message::{Message, msg};

use crate::ast::*;
use crate::layout::{Layout, Line};
use crate::parser::{Header, LineParser, ParsedLine};
use crate::token::{Kind, Words};
use crate::{Code, Diagnostic, Diagnostics, Span, excerpt, salvage};

pub(crate) fn assemble(source: &str, layout: &Layout, diagnostics: &mut Diagnostics) -> Module {
    let parser = LineParser::new(source);
    let mut assembler =
        Assembler { source, layout, parser, diagnostics, next: 0, adopting: false, fields: None };
    Module { body: assembler.block(0, false).statements }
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
    /// Of the class whose own body is being read.
    fields: Option<Fields>,
}

#[derive(Default)]
struct Fields {
    /// That of the lines directly in the class.
    depth: usize,
    annotated: Vec<(Name, Annotation)>,
    positions: BTreeMap<Box<str>, usize>,
}

/// The statements of a block so far.
#[derive(Default)]
struct Block {
    statements: Vec<Stmt>,
    /// The last statement can still take an `else`.
    is_open: bool,
    /// Those that wait for their `def` or `class`.
    decorators: Vec<Expr>,
    /// What it holds if it is the body of a `match`.
    cases: Vec<Case>,
}

impl<'a> Assembler<'a> {
    fn peek(&self) -> Option<(&'a Line, Words<'a>)> {
        let line = self.layout.lines.get(self.next)?;
        Some((line, self.layout.words(self.source, line)))
    }

    /// `cases` is set for the body of a `match`.
    fn block(&mut self, depth: usize, cases: bool) -> Block {
        let mut block = Block::default();
        while self.peek().is_some_and(|(line, _)| line.depth >= depth) {
            self.statement(&mut block, depth, cases);
        }
        self.drop_decorators(&mut block);
        block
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
        let owner = self.parser.owner().clone();
        let parsed = self.parse(line, words, cases);
        let is_parsed = parsed.is_some();
        let is_sound = is_parsed && !line.damaged;
        let ParsedLine { header, mut statements, annotated } =
            parsed.unwrap_or_else(|| ParsedLine {
                header: Some(salvage::header(words)),
                statements: Vec::new(),
                annotated: Vec::new(),
            });
        let span = words.between(0, words.len());
        if !is_parsed && words.kinds.contains(&Kind::Walrus) {
            let kind = StmtKind::Refused { binds: salvage::walrus_names(words), body: Vec::new() };
            statements.push(Stmt { kind, span });
        }
        match header {
            Some(Header::Decorator(decorator)) => {
                block.decorators.push(decorator);
                block.is_open = false;
            }
            Some(header) => {
                let inner = match header {
                    Header::Class(..) => {
                        Some(Some(Fields { depth: depth + 1, ..Fields::default() }))
                    }
                    Header::Def(..) => Some(None),
                    _ => None,
                };
                let outer = inner.map(|inner| std::mem::replace(&mut self.fields, inner));
                self.annotate(annotated, depth + 1);
                let mut body = Block::default();
                if statements.is_empty() || !is_sound {
                    body = self.body(line, words, is_sound);
                }
                body.statements.splice(..0, statements);
                let fields = outer.and_then(|outer| std::mem::replace(&mut self.fields, outer));
                let annotated = fields.unwrap_or_default().annotated;
                self.compound(block, header, body, annotated, words, is_sound);
            }
            None => {
                self.drop_decorators(block);
                self.annotate(annotated, depth);
                block.statements.append(&mut statements);
                block.is_open = false;
            }
        }
        *self.parser.owner() = owner;
    }

    /// Returns nothing if the line is refused or makes no sense.
    fn parse(&mut self, line: &Line, words: Words<'a>, is_case: bool) -> Option<ParsedLine> {
        if line.too_deep {
            return None;
        }
        let has_colon = || words.outermost().any(|(_, kind)| kind == Kind::Colon);
        let result = if is_case && words.text(0) != "case" {
            let message = msg!("only `case` lines can stand directly inside a `match`");
            let help = msg!("indent it under a `case`; for all other values, write `case _:`");
            Err(Diagnostic::new(Code::MisplacedStatement, words.span(0), message, help))
        } else if is_case && !has_colon() {
            Err(crate::slips::missing_colon(words, words.len()))
        } else if let Some(refusal) = salvage::refusal(words) {
            Err(refusal)
        } else {
            self.parser.parse(words, is_case, self.diagnostics)
        };
        result.map_err(|error| self.diagnostics.extend((!line.damaged).then_some(error))).ok()
    }

    /// Notes the annotations of statements at `depth`, if they are in the body of a class.
    fn annotate(&mut self, annotated: Vec<(Name, Annotation)>, depth: usize) {
        let Some(fields) = &mut self.fields else { return };
        for (name, annotation) in annotated {
            // Python would make it a field only if the line is reached.
            if depth > fields.depth {
                let what = msg!("an annotation in an inner block of a class");
                let help = msg!("annotate it directly in the class, and only assign it here");
                let code = Code::UnsupportedTypeSyntax;
                self.diagnostics.push(Diagnostic::unsupported(code, name.span, what, help));
            }
            let next = fields.annotated.len();
            match *fields.positions.entry(name.text.clone()).or_insert(next) {
                at if at < next => fields.annotated[at].1 = annotation,
                _ => fields.annotated.push((name, annotation)),
            }
        }
    }

    fn drop_decorators(&mut self, block: &mut Block) {
        let last = std::mem::take(&mut block.decorators).pop();
        if let Some(last) = last.filter(|last| !matches!(last.kind, ExprKind::Refused)) {
            let message = msg!("a `def` or a `class` must come after this decorator");
            let help = msg!("put it on the line just above one, indented as far");
            self.report(Code::MisplacedClause, last.span, message, help);
        }
    }

    /// The lines that belong to a header.
    fn body(&mut self, header: &Line, words: Words<'a>, is_sound: bool) -> Block {
        let next = self.peek();
        let cases = salvage::is_match(words) || (!is_sound && words.text(0) == "match");
        if next.is_some_and(|(line, _)| line.depth > header.depth) {
            return self.block(header.depth + 1, cases);
        }
        if !is_sound {
            return Block::default();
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
            return Block::default();
        }
        // The lines that follow were most likely meant as the body.
        let mut block = Block::default();
        while let Some((line, next)) = self.peek().filter(|(line, _)| line.depth == header.depth) {
            let continues_header = !block.is_open
                && matches!(next.kinds[0], Kind::Else | Kind::Elif | Kind::Except | Kind::Finally);
            let is_definition = matches!(next.kinds[0], Kind::Def | Kind::Class | Kind::At);
            if continues_header || is_definition || (next.text(0) == "case") != cases {
                break;
            }
            self.statement(&mut block, line.depth, cases);
        }
        self.adopting = false;
        block
    }

    fn report(&mut self, code: Code, span: Span, message: Message, help: Message) {
        self.diagnostics.push(Diagnostic::new(code, span, message, help));
    }
}
