//! Follows what `update` returns back to where it is written, and checks its keys and values.
//!
//! A wrong word is an error only if it is sure to reach the game as it is. One that the bot may
//! change on the way gets a warning, and one that it seems to mend gets nothing.

mod fate;
mod survey;
mod words;

use std::collections::{BTreeMap, BTreeSet};

use subpy::check::{Ty, Types, each_expr, each_stmt, returned};
use subpy::resolve::VariableId;
use subpy::{Diagnostic, Span, Type};
use subpy_message::msg;
use subpy_syntax::ast::{BinOp, Expr, ExprKind, Stmt, yields};
use subpy_syntax::{Code, Diagnostics, Severity, excerpt};

use crate::bad_action::{BadAction, NoAngle, drives, keys};
use fate::{Fate, Hop, Part};
use survey::{Change, Survey, may_hold_drive, may_name_drive};
use words::WrongWord;

/// Far more than a real bot needs. It keeps the work on any file small.
const MOST_STEPS: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Action,
    Drive,
    Steer,
}

/// The way from a value to a `return` of `update`.
#[derive(Clone, Copy)]
struct Way {
    role: Role,
    /// The first variable on it, as an index into [`Tracer::hops`].
    hop: Option<usize>,
    /// The best that it can be, whatever its variables do.
    at_best: Fate,
    /// Before that variable, the value is one of several that a test chooses from.
    is_chosen: bool,
    /// The value stands in the `return` itself.
    is_direct: bool,
    /// A dict that is joined on later may replace its "drive".
    is_overlaid: bool,
}

struct Tracer<'t, 'a> {
    types: &'t Types<'a>,
    source: &'t str,
    survey: Survey<'a>,
    pending: Vec<(&'a Expr, Way)>,
    steps: usize,
    /// Each with the way on from its read.
    hops: Vec<(Hop, Way)>,
    /// The names and calls that have been followed.
    followed: BTreeSet<(Span, Role)>,
    wrong_words: BTreeMap<Span, WrongWord<'a>>,
    found: Diagnostics,
}

/// `body` is that of `update`, whose name is at `name`.
pub(super) fn check<'a>(
    types: &Types<'a>,
    source: &str,
    update: VariableId,
    body: &'a [Stmt],
    name: Span,
) -> Vec<Diagnostic> {
    let mut tracer = Tracer {
        types,
        source,
        survey: Survey::of(types, body),
        pending: Vec::new(),
        steps: 0,
        hops: Vec::new(),
        followed: BTreeSet::new(),
        wrong_words: BTreeMap::new(),
        found: Diagnostics::default(),
    };
    // If the bot calls `update` too, some of what it returns may be meant for the bot alone.
    let is_direct = types.reads(update) == 0 && matches!(types.of_variable(update), Ty::Def(..));
    let at_best = if is_direct { Fate::Sure } else { Fate::Likely };
    let way = Way {
        role: Role::Action,
        hop: None,
        at_best,
        is_chosen: false,
        is_direct,
        is_overlaid: false,
    };
    returned(body).into_iter().for_each(|value| tracer.push(value, way));
    tracer.found.extend(forgotten_return(types, body, name));
    while let Some((value, way)) = tracer.pending.pop() {
        tracer.follow(value, way);
    }
    tracer.report_words();
    tracer.found.into_vec()
}

/// An `update` that builds a dict and returns nothing.
fn forgotten_return(types: &Types<'_>, body: &[Stmt], name: Span) -> Option<Diagnostic> {
    let (mut has_action, keys) = (false, keys());
    each_expr(body, &mut |expr| {
        let ExprKind::Dict(pairs) = &expr.kind else { return };
        has_action |=
            pairs.iter().filter_map(|(key, _)| text(key.as_ref()?)).any(|key| keys.contains(&key));
    });
    let bad = BadAction {
        message: msg!("`update` returns nothing, so the tank never acts"),
        hint: msg!("end it with `return` and the action"),
    };
    (has_action && returned(body).is_empty() && !types.analysis.has_errors())
        .then(|| diagnostic(bad, name, Severity::Warning))
}

fn diagnostic(bad: BadAction, span: Span, severity: Severity) -> Diagnostic {
    Diagnostic { severity, ..Diagnostic::new(Code::InvalidAction, span, bad.message, bad.hint) }
}

fn text(expr: &Expr) -> Option<&str> {
    if let ExprKind::Str(text) = &expr.kind { Some(text) } else { None }
}

impl<'a> Tracer<'_, 'a> {
    fn push(&mut self, value: &'a Expr, mut way: Way) {
        if self.types.is_dead(value) {
            way.at_best = way.at_best.min(Fate::Likely);
        }
        self.steps += 1;
        self.pending.extend((self.steps <= MOST_STEPS).then_some((value, way)));
    }

    fn follow(&mut self, value: &'a Expr, way: Way) {
        let is_action = way.role == Role::Action;
        let chosen = Way { is_chosen: true, ..way };
        match &value.kind {
            ExprKind::Conditional { then, orelse, .. } => {
                [then, orelse].into_iter().for_each(|arm| self.push(arm, chosen));
            }
            ExprKind::Logic { operands, .. } => self.push(&operands[operands.len() - 1], chosen),
            ExprKind::Binary { rest, .. } if is_action && rest[0].0 == BinOp::BitOr => {
                value.each_child(&mut |operand| {
                    let is_overlaid =
                        way.is_overlaid || operand.span.end < rest[rest.len() - 1].1.span.end;
                    self.push(operand, Way { is_direct: false, is_overlaid, ..way });
                });
            }
            ExprKind::Dict(pairs) if is_action => {
                // Of two values for one key, the last is kept.
                let (mut seen, mut way) = (BTreeSet::new(), way);
                for (key, value) in pairs.iter().rev() {
                    let Some(key) = key else {
                        let is_overlaid = way.is_overlaid || seen.contains("drive");
                        way.is_direct = false;
                        self.push(value, Way { is_overlaid, ..way });
                        way.is_overlaid |= may_hold_drive(value);
                        continue;
                    };
                    if let Some(word) = text(key).filter(|word| seen.insert(*word)) {
                        self.entry(word, key.span, true, value, way);
                    }
                }
            }
            ExprKind::Name(_) | ExprKind::Call { .. }
                if !self.followed.insert((value.span, way.role)) => {}
            ExprKind::Name(_) => self.variable(value, way),
            ExprKind::Call { callee, .. } => self.call(value, callee, way),
            ExprKind::Str(word) if way.role == Role::Drive && !drives().contains(&&**word) => {
                self.wrong_word(word, value.span, Part::Drive, true, way);
            }
            _ if way.is_direct => self.wrong_kind(value, way),
            _ => {}
        }
    }

    fn call(&mut self, call: &'a Expr, callee: &'a Expr, way: Way) {
        match self.types.surely_of(callee) {
            Ty::Class(Type::Dict) if way.role == Role::Action => self.arguments(call, way),
            Ty::Def(_, body) | Ty::Bound(_, body) if self.steps < MOST_STEPS => {
                each_stmt(body, &mut |_| self.steps += 1);
                let values = if yields(body) { Vec::new() } else { returned(body) };
                let is_chosen = values.len() > 1;
                // Its other callers may be the only ones to get some of its results.
                let callers = self.survey.variable(callee).map(|id| self.types.reads(id));
                let at_best =
                    if is_chosen && callers != Some(1) { Fate::Likely } else { Fate::Sure };
                let way = Way {
                    at_best: way.at_best.min(at_best),
                    is_chosen: way.is_chosen || is_chosen,
                    is_direct: false,
                    ..way
                };
                values.into_iter().for_each(|value| self.push(value, way));
            }
            _ => {}
        }
    }

    fn variable(&mut self, read: &'a Expr, way: Way) {
        let Some(variable) = self.survey.variable(read) else { return };
        let values = self.types.assigned_values(variable).map(Change::Whole);
        let changes = self.survey.changes(variable).iter().copied();
        let changes = changes.filter(|_| way.role == Role::Action);
        let room = MOST_STEPS.saturating_sub(self.steps);
        for change in values.chain(changes).take(room).collect::<Vec<_>>() {
            self.steps += 1;
            let (holds_dict, is_whole) =
                (way.role == Role::Action, matches!(change, Change::Whole(_)));
            let hop = Hop { variable, write: change.span(), read: read.span, holds_dict, is_whole };
            self.hops.push((hop, way));
            let way =
                Way { hop: Some(self.hops.len() - 1), is_chosen: false, is_direct: false, ..way };
            match change {
                Change::Whole(value) => self.push(value, way),
                Change::Item(key, value) => {
                    if let Some(word) = text(key) {
                        self.entry(word, key.span, true, value, way);
                    }
                }
                Change::Update(call) => self.arguments(call, way),
            }
        }
    }

    /// The arguments of `dict(...)` or of `action.update(...)`.
    fn arguments(&mut self, call: &'a Expr, way: Way) {
        let ExprKind::Call { args, keywords, .. } = &call.kind else { return };
        let is_overlaid = way.is_overlaid || may_name_drive(keywords);
        for arg in args.iter().filter(|arg| !arg.starred) {
            self.push(&arg.value, Way { is_direct: false, is_overlaid, ..way });
        }
        for (key, value) in keywords {
            match key {
                Some(key) => self.entry(&key.text, key.span, false, value, way),
                None => self.push(value, Way { is_direct: false, ..way }),
            }
        }
    }

    fn entry(&mut self, key: &'a str, span: Span, is_literal: bool, value: &'a Expr, mut way: Way) {
        if self.types.is_dead(value) {
            way.at_best = way.at_best.min(Fate::Likely);
        }
        match key {
            "drive" => self.push(value, Way { role: Role::Drive, ..way }),
            "steer" if way.is_direct => self.push(value, Way { role: Role::Steer, ..way }),
            _ if keys().contains(&key) => {}
            _ => self.wrong_word(key, span, Part::Key, is_literal, way),
        }
    }

    fn wrong_word(&mut self, word: &'a str, span: Span, part: Part, is_literal: bool, way: Way) {
        let wrong = WrongWord { word, part, is_literal, ways: Vec::new() };
        self.wrong_words.entry(span).or_insert(wrong).ways.push(way);
    }

    fn wrong_kind(&mut self, value: &'a Expr, way: Way) {
        let shown = excerpt(&self.source[value.span.range()]);
        let bad = match (way.role, self.types.surely_of(value)) {
            (_, Ty::Unknown)
            | (
                Role::Action,
                Ty::Nothing | Ty::Of(Type::Dict | Type::Counter | Type::OrderedDict),
            ) => return,
            (Role::Drive, Ty::Of(Type::Str)) | (Role::Steer, Ty::Number | Ty::Instance(_)) => {
                return;
            }
            (Role::Action, _) => BadAction::not_a_dict(&shown, text(value)),
            (Role::Drive, _) => BadAction::drive(&shown, None),
            (Role::Steer, Ty::Nothing) => BadAction::steer(&shown, NoAngle::None),
            (Role::Steer, _) => BadAction::steer(&shown, NoAngle::Other),
        };
        let severity = if way.at_best == Fate::Sure { Severity::Error } else { Severity::Warning };
        self.found.push(diagnostic(bad, value.span, severity));
    }
}
