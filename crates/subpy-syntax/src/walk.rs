//! The children of each node, in source order, for passes that care about a few kinds of node.

use crate::ast::*;
use crate::excerpt;

impl Stmt {
    /// Visits the expressions of this statement, but not those of the blocks inside it.
    pub fn each_expr<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        self.targets().iter().for_each(|target| target.each_expr(visit));
        match &self.kind {
            StmtKind::Expr(value)
            | StmtKind::Return(Some(value))
            | StmtKind::Assign { value, .. }
            | StmtKind::AugAssign { value, .. }
            | StmtKind::While { test: value, .. }
            | StmtKind::For { iter: value, .. } => visit(value),
            StmtKind::If { branches, .. } => branches.iter().for_each(|branch| visit(&branch.test)),
            StmtKind::Def { params, decorators, .. } => {
                decorators.iter().chain(params.defaults()).for_each(visit);
            }
            StmtKind::Class(class) => class.decorators.iter().chain(&class.base).for_each(visit),
            StmtKind::Try(it) => it.handlers.iter().flat_map(|it| &it.types).for_each(visit),
            StmtKind::Raise { exception, cause } => {
                exception.iter().chain(cause.as_deref()).for_each(visit);
            }
            StmtKind::Match { subject, cases } => {
                visit(subject);
                for case in cases {
                    case.pattern.each_expr(visit);
                    case.guard.iter().for_each(&mut *visit);
                }
            }
            StmtKind::Assert { test, message } => [test].into_iter().chain(message).for_each(visit),
            _ => {}
        }
    }

    /// Visits the blocks directly inside this statement, the body of a function or a class included.
    pub fn each_block<'a>(&'a self, visit: &mut dyn FnMut(&'a [Stmt])) {
        match &self.kind {
            StmtKind::If { branches, orelse } => {
                branches.iter().for_each(|branch| visit(&branch.body));
                visit(orelse);
            }
            StmtKind::While { body, orelse, .. } | StmtKind::For { body, orelse, .. } => {
                visit(body);
                visit(orelse);
            }
            StmtKind::Def { body, .. } | StmtKind::Refused { body, .. } => visit(body),
            StmtKind::Class(class) => visit(&class.body),
            StmtKind::Try(it) => {
                visit(&it.body);
                it.handlers.iter().for_each(|handler| visit(&handler.body));
                visit(&it.orelse);
                visit(&it.finally);
            }
            StmtKind::Match { cases, .. } => cases.iter().for_each(|case| visit(&case.body)),
            _ => {}
        }
    }

    /// Visits the names that this statement itself binds or deletes, but for those of `:=` and
    /// `import *`.
    pub fn each_name<'a>(&'a self, visit: &mut dyn FnMut(&'a Name)) {
        self.targets().iter().for_each(|target| target.each_name(visit));
        match &self.kind {
            StmtKind::Declare(name) | StmtKind::Def { name, .. } => visit(name),
            StmtKind::Class(class) => visit(&class.name),
            StmtKind::Try(it) => it.handlers.iter().flat_map(|it| &it.name).for_each(visit),
            StmtKind::Match { cases, .. } => {
                cases.iter().for_each(|case| case.pattern.each_name(visit));
            }
            StmtKind::Import(aliases) | StmtKind::FromImport { names: Some(aliases), .. } => {
                aliases.iter().map(Alias::bound).for_each(visit);
            }
            StmtKind::Refused { binds, .. } => binds.iter().for_each(visit),
            _ => {}
        }
    }

    /// Whether its block is a scope of its own.
    pub fn is_definition(&self) -> bool {
        matches!(self.kind, StmtKind::Def { .. } | StmtKind::Class(_))
    }

    /// What this statement assigns to or deletes.
    pub fn targets(&self) -> &[Target] {
        match &self.kind {
            StmtKind::Assign { targets, .. } | StmtKind::Del(targets) => targets,
            StmtKind::AugAssign { target, .. } | StmtKind::For { target, .. } => {
                std::slice::from_ref(target)
            }
            _ => &[],
        }
    }
}

/// Whether a function with this body is a generator.
pub fn yields(body: &[Stmt]) -> bool {
    body.iter().any(|stmt| {
        let mut found = false;
        stmt.each_expr(&mut |expr| found = found || expr.yields());
        if !stmt.is_definition() {
            stmt.each_block(&mut |block| found = found || yields(block));
        }
        found
    })
}

impl Pattern {
    pub fn each_child<'a>(&'a self, visit: &mut dyn FnMut(&'a Pattern)) {
        match &self.kind {
            PatternKind::Any | PatternKind::Value(_) => {}
            PatternKind::Capture(inner, _) => visit(inner),
            PatternKind::Sequence { items, .. } | PatternKind::Or(items) => {
                items.iter().for_each(visit);
            }
            PatternKind::Mapping { items, .. } => items.iter().for_each(|(_, value)| visit(value)),
            PatternKind::Class { args, keywords, .. } => {
                args.iter().chain(keywords.iter().map(|(_, value)| value)).for_each(visit);
            }
        }
    }

    /// Visits the values, keys and classes in this pattern, at any depth.
    pub fn each_expr<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        match &self.kind {
            PatternKind::Value(value) | PatternKind::Class { class: value, .. } => visit(value),
            PatternKind::Mapping { items, .. } => items.iter().for_each(|(key, _)| visit(key)),
            _ => {}
        }
        self.each_child(&mut |child| child.each_expr(visit));
    }

    /// Visits the names that this pattern binds, once for each alternative.
    pub fn each_name<'a>(&'a self, visit: &mut dyn FnMut(&'a Name)) {
        self.each_child(&mut |child| child.each_name(visit));
        self.bound().into_iter().for_each(visit);
    }

    /// The name that it binds itself.
    pub fn bound(&self) -> Option<&Name> {
        match &self.kind {
            PatternKind::Capture(_, name) => Some(name),
            PatternKind::Mapping { rest, .. } => rest.as_ref(),
            _ => None,
        }
    }

    pub fn matches_anything(&self) -> bool {
        match &self.kind {
            PatternKind::Any => true,
            PatternKind::Capture(inner, _) => inner.matches_anything(),
            PatternKind::Or(all) => all.iter().any(Pattern::matches_anything),
            _ => false,
        }
    }
}

impl Target {
    /// Visits the objects and indices that storing into this target evaluates.
    pub fn each_expr<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        match &self.kind {
            TargetKind::Attribute { object, .. } => visit(object),
            TargetKind::Item { object, index } => [&**object, index].into_iter().for_each(visit),
            TargetKind::Slice { object, slice } => {
                visit(object);
                slice.bounds().for_each(visit);
            }
            TargetKind::Unpack { targets, .. } => {
                targets.iter().for_each(|target| target.each_expr(visit));
            }
            TargetKind::Name(_) | TargetKind::Refused => {}
        }
    }

    /// Visits each object that this target stores into, with the index unless it is a slice.
    pub fn each_item<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr, Option<&'a Expr>)) {
        match &self.kind {
            TargetKind::Item { object, index } => visit(object, Some(index)),
            TargetKind::Slice { object, .. } => visit(object, None),
            TargetKind::Unpack { targets, .. } => {
                targets.iter().for_each(|target| target.each_item(visit));
            }
            TargetKind::Name(_) | TargetKind::Attribute { .. } | TargetKind::Refused => {}
        }
    }

    /// Visits the object and the name of each attribute that this target stores into.
    pub fn each_attribute<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr, &'a Name)) {
        match &self.kind {
            TargetKind::Attribute { object, name } => visit(object, name),
            TargetKind::Unpack { targets, .. } => {
                targets.iter().for_each(|target| target.each_attribute(visit));
            }
            _ => {}
        }
    }

    /// Visits the names that this target binds.
    pub fn each_name<'a>(&'a self, visit: &mut dyn FnMut(&'a Name)) {
        match &self.kind {
            TargetKind::Name(name) => visit(name),
            TargetKind::Unpack { targets, .. } => {
                targets.iter().for_each(|target| target.each_name(visit));
            }
            _ => {}
        }
    }
}

impl Expr {
    pub fn is_yield(&self) -> bool {
        matches!(self.kind, ExprKind::Yield(_) | ExprKind::YieldFrom(_))
    }

    /// Whether it is or holds a `yield`. None can be in a lambda.
    pub fn yields(&self) -> bool {
        let mut found = self.is_yield();
        self.each_child(&mut |child| found = found || child.yields());
        found
    }

    pub fn each_child<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        match &self.kind {
            ExprKind::FString(parts) => each_field(parts, visit),
            ExprKind::List(items) | ExprKind::Tuple(items) | ExprKind::Set(items) => {
                items.iter().for_each(|item| visit(&item.value));
            }
            ExprKind::Dict(pairs) => {
                pairs.iter().flat_map(|(k, v)| k.iter().chain([v])).for_each(visit)
            }
            ExprKind::Comprehension(comprehension) => {
                comprehension.output.values().for_each(&mut *visit);
                for clause in &comprehension.clauses {
                    clause.target.each_expr(visit);
                    visit(&clause.iter);
                    clause.conditions.iter().for_each(&mut *visit);
                }
            }
            ExprKind::Unary { operand: only, .. }
            | ExprKind::Attribute { object: only, .. }
            | ExprKind::Walrus { value: only, .. }
            | ExprKind::Yield(Some(only))
            | ExprKind::YieldFrom(only) => {
                visit(only);
            }
            ExprKind::Binary { first, rest } => {
                visit(first);
                rest.iter().for_each(|(_, operand)| visit(operand));
            }
            ExprKind::Compare { first, rest } => {
                visit(first);
                rest.iter().for_each(|(_, operand)| visit(operand));
            }
            ExprKind::Logic { operands, .. } => operands.iter().for_each(visit),
            ExprKind::Conditional { test, then, orelse } => {
                [&**then, test, orelse].into_iter().for_each(visit);
            }
            ExprKind::Lambda { params, body } => params.defaults().chain([&**body]).for_each(visit),
            ExprKind::Call { callee, args, keywords } => {
                visit(callee);
                args.iter().for_each(|arg| visit(&arg.value));
                keywords.iter().for_each(|(_, value)| visit(value));
            }
            ExprKind::Item { object, index } => [&**object, index].into_iter().for_each(visit),
            ExprKind::Slice { object, slice } => {
                visit(object);
                slice.bounds().for_each(visit);
            }
            ExprKind::None
            | ExprKind::Ellipsis
            | ExprKind::Yield(None)
            | ExprKind::Bool(_)
            | ExprKind::Int(_)
            | ExprKind::Float(_)
            | ExprKind::Str(_)
            | ExprKind::Name(_)
            | ExprKind::Refused => {}
        }
    }
}

fn each_field<'a>(parts: &'a [FStringPart], visit: &mut dyn FnMut(&'a Expr)) {
    for part in parts {
        if let FStringPart::Field { value, spec, .. } = part {
            visit(value);
            each_field(spec, visit);
        }
    }
}

impl Output {
    /// The item, or the key and the value.
    pub fn values(&self) -> impl Iterator<Item = &Expr> {
        let (first, second) = match self {
            Output::List(item) | Output::Set(item) | Output::Generator(item) => (item, None),
            Output::Dict(key, value) => (key, Some(value)),
        };
        [first].into_iter().chain(second)
    }
}

impl Params {
    pub fn defaults(&self) -> impl Iterator<Item = &Expr> {
        self.named.iter().filter_map(|param| param.default.as_ref())
    }

    /// How a function called `name` with these parameters is called, as in `aim(x, lead=...)`.
    /// `is_bound` leaves out the first, which a method is handed by itself.
    pub fn signature(&self, name: &str, is_bound: bool) -> String {
        let default = |param: &Param| if param.default.is_some() { "=..." } else { "" };
        let show = |param: &Param| excerpt(&param.name.text) + default(param);
        let mut parts: Vec<String> = self.positional().iter().map(show).collect();
        if self.positional_only > 0 {
            parts.insert(self.positional_only, "/".into());
        }
        if is_bound && !self.positional().is_empty() {
            parts.drain(..if self.positional_only == 1 { 2 } else { 1 });
        }
        match &self.rest {
            Some(rest) => parts.push(format!("*{}", excerpt(&rest.text))),
            None => parts.extend((self.keyword_only > 0).then(|| "*".into())),
        }
        parts.extend(self.by_keyword().iter().map(show));
        parts.extend(self.named_rest.iter().map(|rest| format!("**{}", excerpt(&rest.text))));
        format!("{name}({})", parts.join(", "))
    }

    /// Those that can be given by position.
    pub fn positional(&self) -> &[Param] {
        &self.named[..self.named.len() - self.keyword_only]
    }

    /// Those that can only be given by name.
    pub fn by_keyword(&self) -> &[Param] {
        &self.named[self.named.len() - self.keyword_only..]
    }

    /// The named ones, then `*args`, then `**kwargs`.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.named.iter().map(|param| &param.name).chain(&self.rest).chain(&self.named_rest)
    }
}

impl Slice {
    pub fn bounds(&self) -> impl Iterator<Item = &Expr> {
        [&self.start, &self.stop, &self.step].into_iter().flatten()
    }
}
