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
            StmtKind::Def { params, .. } => params.defaults().for_each(visit),
            StmtKind::Assert { test, message } => [test].into_iter().chain(message).for_each(visit),
            _ => {}
        }
    }

    /// Visits the blocks directly inside this statement, the body of a function included.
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
            _ => {}
        }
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

impl Target {
    /// Visits the objects and indices that storing into this target evaluates.
    pub fn each_expr<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        match &self.kind {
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
            TargetKind::Name(_) | TargetKind::Refused => {}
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
    pub fn each_child<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        match &self.kind {
            ExprKind::FString(parts) => each_field(parts, visit),
            ExprKind::List(items) | ExprKind::Tuple(items) | ExprKind::Set(items) => {
                items.iter().for_each(|item| visit(&item.value));
            }
            ExprKind::Dict(pairs) => pairs.iter().flat_map(|(k, v)| [k, v]).for_each(visit),
            ExprKind::Comprehension(comprehension) => {
                comprehension.output.values().for_each(&mut *visit);
                for clause in &comprehension.clauses {
                    clause.target.each_expr(visit);
                    visit(&clause.iter);
                    clause.conditions.iter().for_each(&mut *visit);
                }
            }
            ExprKind::Unary { operand: only, .. } | ExprKind::Attribute { object: only, .. } => {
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
    pub fn signature(&self, name: &str) -> String {
        let default = |param: &Param| if param.default.is_some() { "=..." } else { "" };
        let named = self.named.iter().map(|param| excerpt(&param.name.text) + default(param));
        let rest = self.rest.iter().map(|rest| format!("*{}", excerpt(&rest.text)));
        format!("{name}({})", named.chain(rest).collect::<Vec<_>>().join(", "))
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.named.iter().map(|param| &param.name).chain(&self.rest)
    }
}

impl Slice {
    pub fn bounds(&self) -> impl Iterator<Item = &Expr> {
        [&self.start, &self.stop, &self.step].into_iter().flatten()
    }
}
