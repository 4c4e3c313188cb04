//! What a whole bot does with its variables, as far as that can change an action.

use std::collections::{BTreeMap, BTreeSet};

use subpy::check::{Ty, Types, each_expr, each_stmt, returned};
use subpy::resolve::{MODULE, Meaning, Scopes, VariableId};
use subpy::{Span, Type};
use subpy_syntax::ast::{Expr, ExprKind, Name, Stmt, StmtKind, Target, TargetKind};

use super::text;

/// Something that is put into a variable.
#[derive(Clone, Copy)]
pub(super) enum Change<'a> {
    /// `variable = value`
    Whole(&'a Expr),
    /// `variable[key] = value`
    Item(&'a Expr, &'a Expr),
    /// `variable.update(...)`
    Update(&'a Expr),
}

impl Change<'_> {
    pub fn span(self) -> Span {
        let (Change::Whole(expr) | Change::Item(expr, _) | Change::Update(expr)) = self;
        expr.span
    }
}

/// How one variable is used.
#[derive(Default)]
pub(super) struct Uses<'a> {
    changes: Vec<Change<'a>>,
    /// The reads that hand it to no one who could change it or choose by it.
    pub plain_reads: BTreeSet<Span>,
    /// Where its "drive" is replaced or removed, or may be.
    pub drive_changes: Vec<Span>,
    pub drive_is_read: bool,
    /// The bindings by `|=` and its like.
    pub augmented: BTreeSet<Span>,
    /// It is given its value together with another target.
    pub has_twin: bool,
    /// A `:=` assigns it, in the middle of a statement.
    pub has_walrus: bool,
}

pub(super) struct Survey<'a> {
    scopes: &'a Scopes,
    uses: BTreeMap<VariableId, Uses<'a>>,
    /// How often each string is written, but for being printed.
    strings: BTreeMap<&'a str, isize>,
    /// The body of each `def`.
    pub bodies: BTreeMap<Span, &'a [Stmt]>,
    /// Something may take keys out of a dict without naming them.
    pub removes_keys: bool,
    /// The callee of the last `pop` that names what it takes.
    named_pop: Option<Span>,
}

impl<'a> Survey<'a> {
    pub fn of(types: &Types<'a>, update: &'a [Stmt]) -> Survey<'a> {
        let mut survey = Survey {
            scopes: &types.analysis.scopes,
            uses: BTreeMap::new(),
            strings: BTreeMap::new(),
            bodies: BTreeMap::new(),
            removes_keys: false,
            named_pop: None,
        };
        returned(update).into_iter().for_each(|value| survey.plain_read(value));
        let module = &types.analysis.module.body;
        each_stmt(module, &mut |stmt| survey.stmt(stmt, types));
        each_expr(module, &mut |expr| survey.expr(expr, types));
        survey
    }

    pub fn variable(&self, expr: &Expr) -> Option<VariableId> {
        if let ExprKind::Name(name) = &expr.kind { self.named(name) } else { None }
    }

    pub fn uses(&self, id: VariableId) -> Option<&Uses<'a>> {
        self.uses.get(&id)
    }

    pub fn changes(&self, id: VariableId) -> &[Change<'a>] {
        self.uses(id).map_or(&[], |uses| &uses.changes)
    }

    pub fn mentions(&self, word: &str) -> usize {
        self.strings.get(word).map_or(0, |count| count.unsigned_abs())
    }

    fn named(&self, name: &Name) -> Option<VariableId> {
        if let Meaning::Variable(id) = self.scopes.meaning(name) { Some(id) } else { None }
    }

    fn uses_of(&mut self, expr: &Expr) -> Option<&mut Uses<'a>> {
        self.variable(expr).map(|id| self.uses.entry(id).or_default())
    }

    fn count(&mut self, expr: &'a Expr, times: isize) {
        if let Some(word) = text(expr) {
            *self.strings.entry(word).or_default() += times;
        }
    }

    fn plain_read(&mut self, expr: &Expr) {
        self.uses_of(expr).map(|uses| uses.plain_reads.insert(expr.span));
    }

    fn stmt(&mut self, stmt: &'a Stmt, types: &Types<'a>) {
        match &stmt.kind {
            StmtKind::Def { body, .. } => drop(self.bodies.insert(stmt.span, body)),
            // A global that a helper returns could be changed by any of its callers.
            StmtKind::Return(Some(value))
                if self
                    .variable(value)
                    .is_some_and(|id| self.scopes.variables[id].scope != MODULE) =>
            {
                self.plain_read(value);
            }
            _ => {}
        }
        for target in stmt.targets() {
            self.whole_target(stmt, target);
            target.each_item(&mut |object, index| {
                let key = index.and_then(text);
                let is_del = matches!(stmt.kind, StmtKind::Del(_));
                self.removes_keys |= is_del && key.is_none() && may_be_dict(types, object);
                if let (Some(uses), Some(key)) = (self.uses_of(object), key) {
                    uses.plain_reads.insert(object.span);
                    uses.drive_changes.extend((key == "drive").then_some(object.span));
                }
            });
        }
    }

    fn whole_target(&mut self, stmt: &'a Stmt, target: &'a Target) {
        match (&target.kind, &stmt.kind) {
            (TargetKind::Item { object, index }, StmtKind::Assign { value, .. }) => {
                self.entry(text(index), value);
                if let Some(uses) = self.uses_of(object) {
                    uses.changes.push(Change::Item(index, value));
                }
            }
            (TargetKind::Name(name), kind) => {
                let Some(id) = self.named(name) else { return };
                let uses = self.uses.entry(id).or_default();
                uses.has_twin |= stmt.targets().len() > 1;
                uses.augmented
                    .extend(matches!(kind, StmtKind::AugAssign { .. }).then_some(name.span));
            }
            _ => {}
        }
    }

    fn entry(&mut self, key: Option<&str>, value: &Expr) {
        if key == Some("drive") {
            self.plain_read(value);
        }
    }

    /// `object[key]` or `object.get(key)`
    fn look_up(&mut self, object: &Expr, key: &Expr) {
        if let (Some(uses), Some(key)) = (self.uses_of(object), text(key)) {
            uses.plain_reads.insert(object.span);
            uses.drive_is_read |= key == "drive";
        }
    }

    fn expr(&mut self, expr: &'a Expr, types: &Types<'a>) {
        let is_print = matches!(&expr.kind, ExprKind::Call { callee, .. }
            if matches!(types.of(callee), Ty::Native(function) if function.name() == "print"));
        if is_print || matches!(expr.kind, ExprKind::FString(_)) {
            return expr.each_child(&mut |shown| {
                self.plain_read(shown);
                self.count(shown, -1);
            });
        }
        self.count(expr, 1);
        match &expr.kind {
            ExprKind::Dict(pairs) => {
                pairs.iter().for_each(|(key, value)| self.entry(key.as_ref().and_then(text), value))
            }
            ExprKind::Walrus { name, .. } => {
                if let Some(id) = self.named(name) {
                    self.uses.entry(id).or_default().has_walrus = true;
                }
            }
            ExprKind::Item { object, index } => self.look_up(object, index),
            ExprKind::Attribute { object, name }
                if matches!(&*name.text, "clear" | "pop" | "popitem")
                    && self.named_pop != Some(expr.span) =>
            {
                self.removes_keys |= may_be_dict(types, object);
            }
            ExprKind::Call { callee, args, keywords } => {
                keywords
                    .iter()
                    .for_each(|(key, value)| self.entry(key.as_ref().map(|key| &*key.text), value));
                let ExprKind::Attribute { object, name } = &callee.kind else { return };
                match (&*name.text, args.first().map(|arg| &arg.value)) {
                    ("get", Some(key)) => self.look_up(object, key),
                    (
                        "pop",
                        None | Some(Expr { kind: ExprKind::Str(_) | ExprKind::Int(_), .. }),
                    ) => {
                        self.named_pop = Some(callee.span);
                    }
                    ("update", other) => {
                        let sets_drive =
                            other.is_some_and(may_hold_drive) || may_name_drive(keywords);
                        let Some(uses) = self.uses_of(object) else { return };
                        uses.changes.push(Change::Update(expr));
                        uses.plain_reads.insert(object.span);
                        uses.drive_changes.extend(sets_drive.then_some(object.span));
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

fn may_be_dict<'a>(types: &Types<'a>, expr: &'a Expr) -> bool {
    matches!(
        types.of(expr),
        Ty::Unknown
            | Ty::Of(Type::Dict | Type::Counter | Type::OrderedDict)
            | Ty::Class(Type::Dict)
    )
}

pub(super) fn may_hold_drive(dict: &Expr) -> bool {
    let ExprKind::Dict(pairs) = &dict.kind else { return true };
    pairs.iter().any(|(key, _)| key.as_ref().and_then(text).is_none_or(|key| key == "drive"))
}

pub(super) fn may_name_drive(keywords: &[(Option<Name>, Expr)]) -> bool {
    keywords.iter().any(|(key, _)| key.as_ref().is_none_or(|key| &*key.text == "drive"))
}
