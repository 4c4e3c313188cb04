//! Rules that depend on where a node stands. They are checked on the finished tree, so they do
//! not apply inside annotations, which are dropped.

mod classes;
mod patterns;
mod scoped;

use std::collections::BTreeSet;

use subpy_message::{Message, msg};

use crate::ast::*;
use crate::{Code, Diagnostic, Diagnostics, Span, limits};

pub(crate) fn validate(source: &str, module: &Module, diagnostics: &mut Diagnostics) {
    let has_docstring = matches!(
        module.body.first(),
        Some(Stmt { kind: StmtKind::Expr(Expr { kind: ExprKind::Str(_), .. }), .. })
    );
    let others = module.body.iter().skip(usize::from(has_docstring));
    let preamble = others.take_while(|stmt| is_future_import(source, stmt)).last();
    let preamble = preamble.map_or(0, |last| last.span.end);
    Validator { source, diagnostics, declared: BTreeSet::new(), preamble }
        .block(&module.body, Place::default());
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Body {
    #[default]
    Module,
    Function,
    Class,
}

#[derive(Clone, Copy, Default)]
struct Place {
    body: Body,
    in_loop: bool,
    /// What counts towards `limits::LOOP_DEPTH`.
    blocks: usize,
    /// Inside a `try` that would run code if a generator were dropped here.
    no_yield: Option<scoped::Ban>,
    /// Inside a statement that could not be read, which may have been meant as a loop or a `def`.
    unknown: bool,
}

struct Validator<'a> {
    source: &'a str,
    diagnostics: &'a mut Diagnostics,
    /// The `global` and `nonlocal` names of this function so far.
    declared: BTreeSet<Box<str>>,
    /// Where the imports from `__future__` at the top of the file end.
    preamble: u32,
}

impl Validator<'_> {
    fn block(&mut self, block: &[Stmt], place: Place) {
        for (at, stmt) in block.iter().enumerate() {
            stmt.each_expr(&mut |expr| self.expr(expr));
            self.scoped(stmt, place);
            self.special_names(stmt, place);
            if !place.unknown {
                self.diagnostics.extend(misplaced(stmt, place));
            }
            match &stmt.kind {
                StmtKind::Def { body, .. } => self.definition(body, Body::Function),
                StmtKind::Class(class) => self.definition(&class.body, Body::Class),
                StmtKind::Global(names) | StmtKind::Nonlocal(names)
                    if place.body != Body::Module =>
                {
                    self.declared.extend(names.iter().map(|name| name.text.clone()));
                }
                StmtKind::Declare(name) => self.annotation(name),
                StmtKind::Assign { targets, .. } => {
                    if let TargetKind::Name(name) = &targets[0].kind {
                        self.annotation(name);
                    }
                }
                StmtKind::While { body, orelse, .. } | StmtKind::For { body, orelse, .. } => {
                    let inside = self.deeper(place, 1, stmt.span);
                    self.block(body, Place { in_loop: true, ..inside });
                    self.block(orelse, place);
                }
                StmtKind::Try(it) => {
                    let next = block.get(at + 1).map(|next| &next.kind);
                    if !matches!(next, Some(StmtKind::Refused { .. })) {
                        self.clauses(it, stmt.span);
                    }
                    self.try_blocks(it, stmt.span, place);
                }
                StmtKind::Match { cases, .. } => {
                    self.cases(cases);
                    stmt.each_block(&mut |block| self.block(block, place));
                }
                StmtKind::Pass
                    if stmt.span.end > self.preamble && is_future_import(self.source, stmt) =>
                {
                    let message =
                        msg!("an import from `__future__` must come before all other code");
                    let help = msg!("move it to the top of the file");
                    self.error(Code::MisplacedStatement, stmt.span, message, help);
                }
                StmtKind::Refused { body, .. } => {
                    self.block(body, Place { unknown: true, ..place })
                }
                _ => stmt.each_block(&mut |block| self.block(block, place)),
            }
        }
    }

    fn definition(&mut self, block: &[Stmt], body: Body) {
        let outer = std::mem::take(&mut self.declared);
        self.block(block, Place { body, ..Place::default() });
        self.declared = outer;
    }

    fn deeper(&mut self, place: Place, by: usize, span: Span) -> Place {
        let blocks = place.blocks + by;
        if place.blocks <= limits::LOOP_DEPTH && blocks > limits::LOOP_DEPTH {
            let what = msg!("loops and `try` blocks");
            self.diagnostics.push(Diagnostic::too_deep(span, what, limits::LOOP_DEPTH));
        }
        Place { blocks, ..place }
    }

    fn clauses(&mut self, it: &Try, span: Span) {
        if it.handlers.is_empty() && (it.finally.is_empty() || !it.orelse.is_empty()) {
            let help = msg!("add `except ValueError:` after its block, lined up with it");
            let span = Span { end: span.start + "try".len() as u32, ..span };
            self.error(Code::MisplacedClause, span, msg!("this `try` has no `except`"), help);
        }
        for handler in it.handlers.iter().rev().skip(1).filter(|it| it.types.is_none()) {
            let message = msg!("a bare `except` catches everything, so it must come last");
            self.error(
                Code::MisplacedClause,
                handler.span,
                message,
                msg!("move it below the others"),
            );
        }
    }

    fn try_blocks(&mut self, it: &Try, span: Span, mut place: Place) {
        if !it.finally.is_empty() {
            place = Place { no_yield: Some(scoped::Ban::Finally), ..self.deeper(place, 1, span) };
        }
        let guarded = self.deeper(place, usize::from(!it.handlers.is_empty()), span);
        let catches_all =
            it.handlers.iter().any(|it| it.types.as_ref().is_none_or(names_root_error));
        let no_yield = place.no_yield.or(catches_all.then_some(scoped::Ban::CatchAll));
        self.block(&it.body, Place { no_yield, ..guarded });
        for handler in &it.handlers {
            let inside = self.deeper(guarded, 1, handler.span);
            self.block(&handler.body, inside);
        }
        self.block(&it.orelse, place);
        self.block(&it.finally, place);
    }

    /// Python lets no annotation follow a variable that belongs to another scope.
    fn annotation(&mut self, name: &Name) {
        let is_annotated = self.source[name.span.end as usize..].trim_start().starts_with(':');
        if is_annotated && self.declared.contains(&name.text) {
            let message = msg!("a `global` or `nonlocal` variable cannot be annotated here");
            let help = msg!("annotate it where it is first assigned, outside this function");
            self.diagnostics.push(Diagnostic::new(Code::BadDeclaration, name.span, message, help));
        }
    }

    fn expr(&mut self, expr: &Expr) {
        let text = &self.source[expr.span.range()];
        match &expr.kind {
            // The parser reads every literal that is too big as this value.
            ExprKind::Int(i64::MIN) if !text.starts_with('-') => {
                self.diagnostics.push(big_integer(expr.span));
            }
            ExprKind::Attribute { name, .. } => self.attribute(name),
            ExprKind::Comprehension(it) => it.clauses.iter().for_each(|it| self.stores(&it.target)),
            ExprKind::Compare { first, rest } => self.identity_tests(first, rest),
            _ => {}
        }
        expr.each_child(&mut |child| self.expr(child));
    }

    fn identity_tests<'e>(&mut self, mut left: &'e Expr, rest: &'e [(CmpOp, Expr)]) {
        for (op, right) in rest {
            if matches!(op, CmpOp::Is | CmpOp::IsNot)
                && (is_plain_literal(left) || is_plain_literal(right))
                && !(has_identity(left) || has_identity(right))
            {
                let what =
                    msg!("`{operator}` with a number, a string or a tuple", operator = op.symbol());
                let equality = if *op == CmpOp::Is { "==" } else { "!=" };
                let help = msg!("write `{equality}` to compare values");
                self.refuse(Code::UnsupportedIsLiteral, left.span.to(right.span), what, help);
            }
            left = right;
        }
    }

    fn error(&mut self, code: Code, span: Span, message: Message, help: Message) {
        self.diagnostics.push(Diagnostic::new(code, span, message, help));
    }

    fn refuse(&mut self, code: Code, span: Span, what: Message, help: Message) {
        self.diagnostics.push(Diagnostic::unsupported(code, span, what, help));
    }
}

pub(crate) fn big_integer(span: Span) -> Diagnostic {
    let help =
        msg!("the largest is 9223372036854775807; use a float such as `1e30`, or `math.inf`");
    Diagnostic::unsupported(
        Code::UnsupportedBigInteger,
        span,
        msg!("an integer past 64 bits"),
        help,
    )
}

fn is_future_import(source: &str, stmt: &Stmt) -> bool {
    match &stmt.kind {
        StmtKind::Pass => source[stmt.span.range()].starts_with("from"),
        StmtKind::FromImport { module, .. } => &*module.text == "__future__",
        _ => false,
    }
}

/// Whether these types of an `except` take in what Python raises in a generator that it drops.
fn names_root_error(types: &Expr) -> bool {
    match &types.kind {
        ExprKind::Name(name) => matches!(&*name.text, "BaseException" | "GeneratorExit"),
        ExprKind::Tuple(items) => items.iter().any(|item| names_root_error(&item.value)),
        _ => false,
    }
}

fn misplaced(stmt: &Stmt, place: Place) -> Option<Diagnostic> {
    let (message, help) = match stmt.kind {
        StmtKind::Return(_) if place.body != Body::Function => (
            msg!("this `return` is outside any function"),
            msg!("indent it, so that it is inside its `def`"),
        ),
        StmtKind::Break if !place.in_loop => (
            msg!("this `break` is outside any loop"),
            msg!("indent it under a `for` or a `while`; to leave a function, write `return`"),
        ),
        StmtKind::Continue if !place.in_loop => (
            msg!("this `continue` is outside any loop"),
            msg!("indent it under a `for` or a `while`; to do nothing, write `pass`"),
        ),
        StmtKind::FromImport { names: None, .. } if place.body != Body::Module => (
            msg!("`import *` cannot be inside a function or a class"),
            msg!("move it to the top of the file"),
        ),
        _ => return None,
    };
    Some(Diagnostic::new(Code::MisplacedStatement, stmt.span, message, help))
}

fn is_plain_literal(expr: &Expr) -> bool {
    use ExprKind::*;
    match &expr.kind {
        Unary { op: UnaryOp::Minus | UnaryOp::Plus, operand } => is_plain_literal(operand),
        kind => matches!(kind, Int(_) | Float(_) | Str(_) | FString(_) | Tuple(_)),
    }
}

fn has_identity(expr: &Expr) -> bool {
    use ExprKind::*;
    matches!(expr.kind, None | Ellipsis | Bool(_) | List(_) | Dict(_) | Set(_) | Comprehension(_))
}
