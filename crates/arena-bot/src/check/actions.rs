//! Follows what `update` returns back to where it is written, and checks its keys and values.

use std::collections::{BTreeMap, BTreeSet};

use arena_engine::Drive;
use subpy::check::{Ty, Types, each_expr, each_stmt, returned};
use subpy::resolve::{Meaning, VariableId};
use subpy::{Diagnostic, Span, Type};
use subpy_message::{Message, msg};
use subpy_syntax::ast::{BinOp, Expr, ExprKind, Stmt, StmtKind, TargetKind};
use subpy_syntax::{Code, Diagnostics, Severity, excerpt, nearest};

use crate::ACTION_KEYS;

/// Words that people guess, and the key or the drive value that they mean.
const SYNONYMS: &[(&str, &str)] = &[
    ("move go throttle", "drive"),
    ("turn angle aim rotate heading direction", "steer"),
    ("shoot attack", "fire"),
    ("shield block", "barrier"),
    ("ahead front fwd", "forward"),
    ("back reverse", "backward"),
    ("halt brake stay wait idle", "stop"),
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Action,
    Drive,
    Steer,
}

/// How surely a value reaches the game as it is written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// It is one of several that a variable holds, or that a function returns.
    Maybe,
    /// It is the only value of a variable, but may be changed on the way.
    Likely,
    /// It stands in a `return` of `update`.
    Surely,
}

/// What has been followed once need not be again.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Holder {
    Variable(VariableId),
    /// Known by its first statement.
    Function(Span),
}

struct Follower<'t, 'a> {
    types: &'t Types<'a>,
    /// What is put into each variable by `variable["key"] = value`, or by its `update` method.
    changes: BTreeMap<VariableId, Vec<Change<'a>>>,
    /// The strings that the bot looks up or compares with, and so uses for itself.
    own_words: BTreeSet<&'a str>,
    pending: Vec<(&'a Expr, Role, Reach)>,
    followed: BTreeSet<(Holder, Role)>,
    found: Diagnostics,
}

#[derive(Clone, Copy)]
enum Change<'a> {
    Entry(&'a Expr, &'a Expr),
    Update(&'a Expr),
}

/// `body` is that of `update`, whose name is at `name`.
pub(super) fn check<'a>(types: &Types<'a>, body: &'a [Stmt], name: Span) -> Vec<Diagnostic> {
    let pending: Vec<_> =
        returned(body).into_iter().map(|value| (value, Role::Action, Reach::Surely)).collect();
    let mut follower = Follower {
        types,
        changes: BTreeMap::new(),
        own_words: BTreeSet::new(),
        pending,
        followed: BTreeSet::new(),
        found: Diagnostics::default(),
    };
    follower.survey();
    follower.found.extend(forgotten_return(types, body, name));
    while let Some((value, role, reach)) = follower.pending.pop() {
        follower.follow(value, role, reach);
    }
    follower.found.into_vec()
}

/// An `update` that builds a dict and returns nothing.
fn forgotten_return(types: &Types<'_>, body: &[Stmt], name: Span) -> Option<Diagnostic> {
    let mut has_action = false;
    each_expr(body, &mut |expr| {
        let ExprKind::Dict(pairs) = &expr.kind else { return };
        has_action |= pairs.iter().filter_map(|(key, _)| text(key)).any(is_key);
    });
    let (message, help) = (
        msg!("`update` returns nothing, so the tank never acts"),
        msg!("end it with `return` and the action"),
    );
    let warning = Diagnostic {
        severity: Severity::Warning,
        ..Diagnostic::new(Code::InvalidAction, name, message, help)
    };
    (has_action && returned(body).is_empty() && !types.analysis.has_errors()).then_some(warning)
}

fn text(expr: &Expr) -> Option<&str> {
    if let ExprKind::Str(text) = &expr.kind { Some(text) } else { None }
}

fn is_key(word: &str) -> bool {
    ACTION_KEYS.iter().any(|key| key.name == word)
}

/// The one of `words` that `given` is a slip or another word for.
fn meant(given: &str, words: &[&'static str]) -> Option<&'static str> {
    let synonym = SYNONYMS.iter().find(|(guesses, word)| {
        words.contains(word) && guesses.split(' ').any(|guess| guess == given)
    });
    synonym.map(|&(_, word)| word).or_else(|| nearest(given, words.iter().copied()))
}

impl<'a> Follower<'_, 'a> {
    fn survey(&mut self) {
        let module = &self.types.analysis.module.body;
        each_stmt(module, &mut |stmt| {
            for target in stmt.targets() {
                let TargetKind::Item { object, index } = &target.kind else { continue };
                match &stmt.kind {
                    StmtKind::Assign { value, .. } => {
                        self.note_change(object, Change::Entry(index, value))
                    }
                    _ => self.own_words.extend(text(index)),
                }
            }
        });
        each_expr(module, &mut |expr| match &expr.kind {
            ExprKind::Item { index, .. } => self.own_words.extend(text(index)),
            ExprKind::Compare { .. } => expr.each_child(&mut |operand| {
                self.own_words.extend(text(operand));
                operand.each_child(&mut |item| self.own_words.extend(text(item)));
            }),
            ExprKind::Call { callee, args, .. } => {
                let ExprKind::Attribute { object, name } = &callee.kind else { return };
                match &*name.text {
                    "update" => self.note_change(object, Change::Update(expr)),
                    "pop" | "get" => {
                        self.own_words.extend(args.first().and_then(|key| text(&key.value)))
                    }
                    _ => {}
                }
            }
            _ => {}
        });
    }

    fn note_change(&mut self, object: &Expr, change: Change<'a>) {
        if let ExprKind::Name(name) = &object.kind
            && let Meaning::Variable(id) = self.types.analysis.scopes.meaning(name)
        {
            self.changes.entry(id).or_default().push(change);
        }
    }

    fn follow(&mut self, value: &'a Expr, role: Role, reach: Reach) {
        let is_action = role == Role::Action;
        match &value.kind {
            ExprKind::Conditional { then, orelse, .. } => {
                self.pending.extend([(&**then, role, reach), (orelse, role, reach)])
            }
            ExprKind::Logic { operands, .. } => {
                self.pending.extend(operands.last().map(|last| (last, role, reach)))
            }
            ExprKind::Binary { rest, .. } if is_action && rest[0].0 == BinOp::BitOr => {
                value.each_child(&mut |operand| {
                    self.pending.push((operand, role, reach.min(Reach::Likely)))
                });
            }
            ExprKind::Dict(pairs) if is_action => {
                for (key, value) in pairs {
                    self.entry(text(key), key.span, value, reach);
                }
            }
            ExprKind::Name(_) => self.variable(value, role, reach),
            ExprKind::Call { callee, .. } => match self.types.of(callee) {
                Ty::Class(Type::Dict) if is_action => self.arguments(value, reach),
                Ty::Def(_, body @ [first, ..])
                    if self.followed.insert((Holder::Function(first.span), role)) =>
                {
                    let values = returned(body);
                    let reach =
                        reach.min(if values.len() == 1 { Reach::Likely } else { Reach::Maybe });
                    self.pending.extend(values.into_iter().map(|value| (value, role, reach)));
                }
                _ => {}
            },
            ExprKind::Str(word) if role == Role::Drive => self.drive(word, value.span, reach),
            _ if reach == Reach::Surely => self.wrong_kind(value, role),
            _ => {}
        }
    }

    fn variable(&mut self, variable: &'a Expr, role: Role, reach: Reach) {
        let ExprKind::Name(name) = &variable.kind else { return };
        let Meaning::Variable(id) = self.types.analysis.scopes.meaning(name) else { return };
        if !self.followed.insert((Holder::Variable(id), role)) {
            return;
        }
        let values = self.types.assigned_values(id);
        let is_only = self.types.analysis.scopes.variables[id].bindings.len() == 1;
        let reach = reach.min(if is_only { Reach::Likely } else { Reach::Maybe });
        self.pending.extend(values.map(|value| (value, role, reach)));
        let changes = if role == Role::Action { self.changes.remove(&id) } else { None };
        for change in changes.unwrap_or_default() {
            match change {
                Change::Entry(key, value) => self.entry(text(key), key.span, value, reach),
                Change::Update(call) => self.arguments(call, reach),
            }
        }
    }

    /// The arguments of `dict(...)` or of `action.update(...)`.
    fn arguments(&mut self, call: &'a Expr, reach: Reach) {
        let ExprKind::Call { args, keywords, .. } = &call.kind else { return };
        self.pending
            .extend(args.iter().map(|arg| (&arg.value, Role::Action, reach.min(Reach::Likely))));
        for (key, value) in keywords {
            self.entry(Some(&key.text), key.span, value, reach);
        }
    }

    fn entry(&mut self, key: Option<&str>, span: Span, value: &'a Expr, reach: Reach) {
        match key {
            Some("drive") => self.pending.push((value, Role::Drive, reach)),
            Some("steer") => self.pending.push((value, Role::Steer, reach)),
            Some(key) if !is_key(key) => {
                let keys: Vec<_> = ACTION_KEYS.iter().map(|key| key.name).collect();
                let message = msg!("an action has no key \"{key}\"", key = excerpt(key));
                self.wrong_word(
                    key,
                    span,
                    reach,
                    &keys,
                    message,
                    msg!("the keys are \"drive\", \"steer\", \"fire\" and \"barrier\""),
                );
            }
            _ => {}
        }
    }

    fn drive(&mut self, word: &str, span: Span, reach: Reach) {
        let words = Drive::ALL.map(Drive::name);
        if !words.contains(&word) && (reach == Reach::Surely || !word.is_empty()) {
            let message = msg!("\"{word}\" is not a way to drive", word = excerpt(word));
            let help = msg!(
                "write \"forward\", \"backward\" or \"stop\"; to turn, give \"steer\" an angle"
            );
            self.wrong_word(word, span, reach, &words, message, help);
        }
    }

    /// A word that may never reach the game is an error only if it is clearly a slip.
    fn wrong_word(
        &mut self,
        word: &str,
        span: Span,
        reach: Reach,
        words: &[&'static str],
        message: Message,
        help: Message,
    ) {
        if reach != Reach::Surely && self.own_words.contains(word) {
            return;
        }
        let near = meant(word, words);
        let help = near.map_or_else(|| help, |near| msg!("did you mean \"{near}\"?"));
        let is_sure = reach > Reach::Maybe || near.is_some();
        let severity = if is_sure { Severity::Error } else { Severity::Warning };
        self.found.push(Diagnostic {
            severity,
            ..Diagnostic::new(Code::InvalidAction, span, message, help)
        });
    }

    fn wrong_kind(&mut self, value: &'a Expr, role: Role) {
        let (message, help) = match (role, self.types.of(value)) {
            (_, Ty::Unknown) | (Role::Action, Ty::Nothing | Ty::Of(Type::Dict)) => return,
            (Role::Drive, Ty::Of(Type::Str)) | (Role::Steer, Ty::Number) => return,
            (Role::Action, _) => (
                msg!("`update` must return a dict or `None`"),
                msg!("write `return {{\"drive\": \"forward\", \"steer\": 90, \"fire\": True}}`"),
            ),
            (Role::Drive, _) => (
                msg!("\"drive\" must be a word"),
                msg!("write \"forward\", \"backward\" or \"stop\""),
            ),
            (Role::Steer, _) => (
                msg!("\"steer\" must be a number"),
                msg!("give the angle to face, such as `state.me.angle + 90`, or leave it out"),
            ),
        };
        self.found.push(Diagnostic::new(Code::InvalidAction, value.span, message, help));
    }
}
