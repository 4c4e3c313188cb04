//! Rules that depend on where a node stands. They are checked on the finished tree, so they do
//! not apply inside annotations, which are dropped.

use std::collections::BTreeSet;

use subpy_message::{Message, msg};

use crate::ast::*;
use crate::{Code, Diagnostic, Diagnostics, Span, excerpt, limits};

pub(crate) fn validate(source: &str, module: &Module, diagnostics: &mut Diagnostics) {
    Validator { source, diagnostics, declared: BTreeSet::new() }
        .block(&module.body, Place::default());
}

#[derive(Clone, Copy, Default)]
struct Place {
    in_function: bool,
    loops: usize,
    /// Inside a statement that could not be read, which may have been meant as a loop or a `def`.
    unknown: bool,
}

struct Validator<'a> {
    source: &'a str,
    diagnostics: &'a mut Diagnostics,
    /// The `global` and `nonlocal` names of this function so far.
    declared: BTreeSet<Box<str>>,
}

impl Validator<'_> {
    fn block(&mut self, block: &[Stmt], place: Place) {
        for stmt in block {
            stmt.each_expr(&mut |expr| self.expr(expr));
            if !place.unknown {
                self.diagnostics.extend(misplaced(stmt, place));
            }
            match &stmt.kind {
                StmtKind::Def { body, .. } => {
                    let outer = std::mem::take(&mut self.declared);
                    self.block(body, Place { in_function: true, ..Place::default() });
                    self.declared = outer;
                }
                StmtKind::Global(names) | StmtKind::Nonlocal(names) if place.in_function => {
                    self.declared.extend(names.iter().map(|name| name.text.clone()));
                }
                StmtKind::Declare(name) => self.annotation(name),
                StmtKind::Assign { targets, .. } => {
                    if let TargetKind::Name(name) = &targets[0].kind {
                        self.annotation(name);
                    }
                }
                StmtKind::While { body, orelse, .. } | StmtKind::For { body, orelse, .. } => {
                    if place.loops == limits::LOOP_DEPTH {
                        let error =
                            Diagnostic::too_deep(stmt.span, msg!("loops"), limits::LOOP_DEPTH);
                        self.diagnostics.push(error);
                    }
                    self.block(body, Place { loops: place.loops + 1, ..place });
                    self.block(orelse, place);
                }
                StmtKind::Refused { body, .. } => {
                    self.block(body, Place { unknown: true, ..place })
                }
                _ => stmt.each_block(&mut |block| self.block(block, place)),
            }
        }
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
            ExprKind::Refused if text == "..." => {
                let help = msg!("use `None` for a value that is not there yet");
                self.refuse(Code::UnsupportedEllipsis, expr.span, msg!("`...` as a value"), help);
            }
            ExprKind::Attribute { name, .. } if name.is_dunder() => {
                let help = match &*name.text {
                    "__name__" | "__class__" => {
                        msg!("print `type(x)`, or test with `isinstance(x, int)`")
                    }
                    _ => msg!(
                        "use the operator or the built-in instead, such as `a + b` or `len(x)`"
                    ),
                };
                let what = msg!("the special attribute `{name}`", name = excerpt(&name.text));
                self.refuse(Code::UnsupportedDunder, name.span, what, help);
            }
            ExprKind::Binary { first, rest }
                if rest[0].0 == BinOp::Mod
                    && matches!(first.kind, ExprKind::Str(_) | ExprKind::FString(_)) =>
            {
                let help =
                    msg!("use an f-string: `f\"hp {{hp}}\"`, or `f\"{{x:.2f}}\"` for two decimals");
                self.refuse(
                    Code::UnsupportedPercentFormat,
                    expr.span,
                    msg!("`%` on a string"),
                    help,
                );
            }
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

fn misplaced(stmt: &Stmt, place: Place) -> Option<Diagnostic> {
    let (message, help) = match stmt.kind {
        StmtKind::Return(_) if !place.in_function => (
            msg!("this `return` is outside any function"),
            msg!("indent it, so that it is inside its `def`"),
        ),
        StmtKind::Break if place.loops == 0 => (
            msg!("this `break` is outside any loop"),
            msg!("indent it under a `for` or a `while`; to leave a function, write `return`"),
        ),
        StmtKind::Continue if place.loops == 0 => (
            msg!("this `continue` is outside any loop"),
            msg!("indent it under a `for` or a `while`; to do nothing, write `pass`"),
        ),
        StmtKind::FromImport { names: None, .. } if place.in_function => {
            (msg!("`import *` cannot be inside a function"), msg!("move it to the top of the file"))
        }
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
    matches!(expr.kind, None | Bool(_) | List(_) | Dict(_) | Set(_) | Comprehension(_))
}
