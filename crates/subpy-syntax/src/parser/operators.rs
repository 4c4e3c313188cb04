//! Operators. A run of operands and operators is parsed flat and then grouped by precedence with an
//! explicit stack, which is quicker than a rule for each level and never recurses.

use chumsky::prelude::*;
use subpy_message::{Message, msg};

use super::{Build, Builder, Rule, token};
use crate::ast::{BinOp, CmpOp, Expr, ExprKind, LogicOp, UnaryOp};
use crate::token::Kind;
use crate::{Code, Span};

/// An expression, and its span with any parentheses.
type Operand = (Expr, Span);

#[derive(Clone, Copy, PartialEq)]
enum Infix {
    Logic(LogicOp),
    Compare(CmpOp),
    Binary(BinOp),
    MatrixMultiply,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Or,
    And,
    Not,
    Compare,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power,
}

impl Infix {
    fn level(self) -> Level {
        use BinOp::*;
        match self {
            Infix::Logic(LogicOp::Or) => Level::Or,
            Infix::Logic(LogicOp::And) => Level::And,
            Infix::Compare(_) => Level::Compare,
            Infix::Binary(BitOr) => Level::BitOr,
            Infix::Binary(BitXor) => Level::BitXor,
            Infix::Binary(BitAnd) => Level::BitAnd,
            Infix::Binary(Shl | Shr) => Level::Shift,
            Infix::Binary(Add | Sub) => Level::Sum,
            Infix::Binary(Mul | Div | FloorDiv | Mod) | Infix::MatrixMultiply => Level::Product,
            Infix::Binary(Pow) => Level::Power,
        }
    }

    fn of(kind: Kind) -> Option<Infix> {
        Some(match kind {
            Kind::Or => Infix::Logic(LogicOp::Or),
            Kind::And => Infix::Logic(LogicOp::And),
            Kind::Equal => Infix::Compare(CmpOp::Eq),
            Kind::NotEqual => Infix::Compare(CmpOp::Ne),
            Kind::Less => Infix::Compare(CmpOp::Lt),
            Kind::LessEqual => Infix::Compare(CmpOp::Le),
            Kind::Greater => Infix::Compare(CmpOp::Gt),
            Kind::GreaterEqual => Infix::Compare(CmpOp::Ge),
            Kind::In => Infix::Compare(CmpOp::In),
            Kind::At => Infix::MatrixMultiply,
            _ => Infix::Binary(binary_operator(kind)?),
        })
    }
}

pub(super) fn binary_operator(kind: Kind) -> Option<BinOp> {
    Some(match kind {
        Kind::Plus => BinOp::Add,
        Kind::Minus => BinOp::Sub,
        Kind::Star => BinOp::Mul,
        Kind::Slash => BinOp::Div,
        Kind::DoubleSlash => BinOp::FloorDiv,
        Kind::Percent => BinOp::Mod,
        Kind::DoubleStar => BinOp::Pow,
        Kind::ShiftLeft => BinOp::Shl,
        Kind::ShiftRight => BinOp::Shr,
        Kind::Ampersand => BinOp::BitAnd,
        Kind::Pipe => BinOp::BitOr,
        Kind::Caret => BinOp::BitXor,
        _ => return None,
    })
}

/// An operand after any prefix operators, where `None` is `await`.
type Term = (Vec<(Option<UnaryOp>, Span)>, Operand);

pub(super) fn chain<'a>(primary: Rule<'a, Operand>) -> Rule<'a, Expr> {
    let prefix = select! {
        Kind::Minus => Some(UnaryOp::Minus),
        Kind::Plus => Some(UnaryOp::Plus),
        Kind::Tilde => Some(UnaryOp::Invert),
        Kind::Not => Some(UnaryOp::Not),
        Kind::Await => None,
    };
    let infix = choice((
        chumsky::primitive::select(|kind, _| Infix::of(kind)),
        token(Kind::Not).then(token(Kind::In)).to(Infix::Compare(CmpOp::NotIn)),
        token(Kind::Is)
            .ignore_then(token(Kind::Not).or_not())
            .map(|not| Infix::Compare(if not.is_some() { CmpOp::IsNot } else { CmpOp::Is })),
    ));
    let term = prefix.build(|_, op, span| (op, span)).repeated().collect().then(primary);
    term.clone()
        .then(infix.then(term).repeated().collect())
        .build(|builder, (first, rest), _| builder.group(first, rest))
}

/// An operator that waits for its last operand.
enum Waiting {
    Prefix(Option<UnaryOp>, Span),
    /// Each operand so far with the operator after it, and where the first starts.
    Chain(Vec<(Expr, Infix)>, Span),
}

impl Waiting {
    fn level(&self) -> Level {
        match self {
            Waiting::Prefix(Some(UnaryOp::Not), _) => Level::Not,
            Waiting::Prefix(..) => Level::Sign,
            Waiting::Chain(links, _) => links[0].1.level(),
        }
    }
}

impl Builder<'_> {
    fn group(&mut self, first: Term, rest: Vec<(Infix, Term)>) -> Expr {
        let mut stack = Vec::new();
        let mut operand = self.start_term(&mut stack, first);
        for (op, term) in rest {
            let level = op.level();
            while let Some(tighter) = stack.pop_if(|top| top.level() > level) {
                operand = self.finish(tighter, operand);
            }
            match stack.last_mut() {
                Some(Waiting::Chain(links, _))
                    if links[0].1.level() == level && level != Level::Power =>
                {
                    links.push((operand.0, op));
                }
                _ => stack.push(Waiting::Chain(vec![(operand.0, op)], operand.1)),
            }
            operand = self.start_term(&mut stack, term);
        }
        stack.into_iter().rev().fold(operand, |operand, waiting| self.finish(waiting, operand)).0
    }

    fn start_term(&mut self, stack: &mut Vec<Waiting>, (prefixes, operand): Term) -> Operand {
        for (op, span) in prefixes {
            if op == Some(UnaryOp::Not) && stack.last().is_some_and(|top| top.level() > Level::Not)
            {
                let message = msg!("`not` cannot come straight after this operator");
                let help =
                    msg!("put it in brackets with its value, `(not x)`; \"differs\" is `a != b`");
                self.error(Code::InvalidSyntax, span, message, help);
            }
            stack.push(Waiting::Prefix(op, span));
        }
        operand
    }

    fn finish(&mut self, waiting: Waiting, (last, end): Operand) -> Operand {
        let (Waiting::Prefix(_, start) | Waiting::Chain(_, start)) = waiting;
        let span = start.to(end);
        let kind = match waiting {
            Waiting::Prefix(Some(UnaryOp::Minus), _) if self.is_smallest_integer(&last) => {
                last.kind
            }
            Waiting::Prefix(Some(op), _) => ExprKind::Unary { op, operand: Box::new(last) },
            Waiting::Prefix(None, _) => self.refuse_async(start, Message::verbatim("`await`")),
            Waiting::Chain(links, _) => self.join(links, last, span),
        };
        (self.expr(kind, span), span)
    }

    fn join(&mut self, links: Vec<(Expr, Infix)>, last: Expr, span: Span) -> ExprKind {
        if links.iter().any(|(_, op)| *op == Infix::MatrixMultiply) {
            return self.refuse_matrix_multiply(span);
        }
        match links[0].1 {
            Infix::Logic(op) => {
                let operands =
                    links.into_iter().map(|(operand, _)| operand).chain([last]).collect();
                ExprKind::Logic { op, operands }
            }
            Infix::Compare(_) => {
                let pick = |op| if let Infix::Compare(op) = op { Some(op) } else { None };
                let (first, rest) = operators_first(links, last, pick);
                ExprKind::Compare { first, rest }
            }
            _ => {
                let pick = |op| if let Infix::Binary(op) = op { Some(op) } else { None };
                let (first, rest) = operators_first(links, last, pick);
                ExprKind::Binary { first, rest }
            }
        }
    }

    pub(super) fn refuse_matrix_multiply(&mut self, span: Span) -> ExprKind {
        let help = msg!("for a dot product, write `sum(x * y for x, y in zip(a, b))`");
        self.refuse(Code::UnsupportedMatrixMultiply, span, msg!("the `@` operator"), help)
    }

    pub(super) fn refuse_async(&mut self, span: Span, what: Message) -> ExprKind {
        let help = msg!("leave it out: `update` is called every frame, and global variables last");
        self.refuse(Code::UnsupportedAsync, span, what, help)
    }
}

/// Pairs each operator with the operand after it, instead of the one before.
fn operators_first<Op>(
    links: Vec<(Expr, Infix)>,
    last: Expr,
    pick: impl Fn(Infix) -> Option<Op>,
) -> (Box<Expr>, Vec<(Op, Expr)>) {
    let mut rest = Vec::with_capacity(links.len());
    let first = links.into_iter().rev().fold(last, |right, (left, op)| {
        rest.extend(pick(op).map(|op| (op, right)));
        left
    });
    rest.reverse();
    (Box::new(first), rest)
}
