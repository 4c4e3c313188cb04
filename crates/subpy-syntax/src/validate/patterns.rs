//! What Python asks of the patterns of a `match` as a whole.

use std::collections::{BTreeMap, BTreeSet};

use subpy_message::{Message, msg};

use super::Validator;
use crate::ast::{Case, Expr, ExprKind, Name, Pattern, PatternKind};
use crate::{Code, Span, excerpt};

type Bound<'a> = BTreeMap<&'a str, &'a Name>;

/// A literal key. Those that are equal in Python are equal here.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key<'a> {
    None,
    Whole(i128),
    Float(u64),
    Text(&'a str),
}

impl Validator<'_> {
    pub(super) fn cases(&mut self, cases: &[Case]) {
        for (at, case) in cases.iter().enumerate() {
            if case.guard.is_none() && at + 1 < cases.len() {
                self.must_be_last(&case.pattern);
            }
            self.pattern(&case.pattern, &mut Bound::new());
        }
    }

    fn must_be_last(&mut self, pattern: &Pattern) {
        if !pattern.matches_anything() {
            return;
        }
        let help = match pattern.bound().filter(|name| name.span == pattern.span) {
            Some(name) => msg!(
                "a plain name takes the value; to compare with it, write `case value if value == {name}:`",
                name = excerpt(&name.text)
            ),
            None => msg!("move it to the end"),
        };
        let message = msg!("this pattern matches anything, so those after it are never tried");
        self.bad_pattern(pattern.span, message, help);
    }

    fn pattern<'a>(&mut self, pattern: &'a Pattern, bound: &mut Bound<'a>) {
        match &pattern.kind {
            PatternKind::Or(all) => return self.alternatives(all, bound),
            PatternKind::Mapping { items, .. } => {
                let mut seen = BTreeSet::new();
                for (written, _) in items {
                    if key(written, 1).is_some_and(|key| !seen.insert(key)) {
                        self.repeated(written.span);
                    }
                }
            }
            PatternKind::Class { keywords, .. } => {
                let mut seen = BTreeSet::new();
                for (name, _) in keywords {
                    self.attribute(name);
                    if !seen.insert(&name.text) {
                        self.repeated(name.span);
                    }
                }
            }
            _ => {}
        }
        pattern.each_child(&mut |child| self.pattern(child, bound));
        pattern.bound().into_iter().for_each(|name| self.bind(name, bound));
    }

    fn alternatives<'a>(&mut self, all: &'a [Pattern], bound: &mut Bound<'a>) {
        let mut first = None;
        for (at, pattern) in all.iter().enumerate() {
            if at + 1 < all.len() {
                self.must_be_last(pattern);
            }
            let mut own = Bound::new();
            self.pattern(pattern, &mut own);
            match &first {
                None => first = Some(own),
                Some(first) if first.keys().eq(own.keys()) => {}
                Some(_) => {
                    let message =
                        msg!("the patterns around `|` must give values to the same names");
                    self.bad_pattern(pattern.span, message, msg!("write a `case` for each"));
                }
            }
        }
        first.into_iter().flat_map(Bound::into_values).for_each(|name| self.bind(name, bound));
    }

    fn bind<'a>(&mut self, name: &'a Name, bound: &mut Bound<'a>) {
        if bound.insert(&name.text, name).is_some() {
            let message =
                msg!("`{name}` takes two values in this pattern", name = excerpt(&name.text));
            let help = msg!("use two names, and compare them in a guard: `case [a, b] if a == b:`");
            self.bad_pattern(name.span, message, help);
        }
    }

    fn repeated(&mut self, span: Span) {
        let text = excerpt(&self.source[span.range()]);
        let message = msg!("`{text}` is asked for twice in this pattern");
        self.bad_pattern(span, message, msg!("delete one of them"));
    }

    fn bad_pattern(&mut self, span: Span, message: Message, help: Message) {
        self.error(Code::InvalidPattern, span, message, help);
    }
}

fn key(expr: &Expr, sign: i8) -> Option<Key<'_>> {
    Some(match expr.kind {
        ExprKind::None => Key::None,
        ExprKind::Bool(value) => Key::Whole(value.into()),
        ExprKind::Int(value) => Key::Whole(i128::from(value) * i128::from(sign)),
        ExprKind::Float(value) if value.fract() == 0.0 && value < 1e30 => {
            Key::Whole(value as i128 * i128::from(sign))
        }
        ExprKind::Float(value) => Key::Float((value * f64::from(sign)).to_bits()),
        ExprKind::Str(ref text) => Key::Text(text),
        ExprKind::Unary { ref operand, .. } => return key(operand, -1),
        _ => return None,
    })
}
