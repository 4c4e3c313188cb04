//! Where each variable gets its values from, and where each function is called.

use subpy_syntax::ast::*;

use super::each_expr;
use crate::resolve::{Meaning, Scopes, VariableId};

/// One binding of a variable.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Value(&'a Expr),
    /// An item of this iterable.
    Item(&'a Expr),
    Def(&'a Params, &'a [Stmt]),
    /// The parameter at `position` of the `def` that binds `function`.
    Param {
        function: VariableId,
        position: usize,
        param: &'a Param,
    },
}

pub(super) struct Sources<'a> {
    scopes: &'a Scopes,
    /// For each variable. A binding that is not understood is left out.
    pub bindings: Vec<Vec<Source<'a>>>,
    /// For each variable, the calls of it.
    pub calls: Vec<Vec<&'a Expr>>,
    /// For each variable, how often it is read, in calls too.
    pub reads: Vec<usize>,
    /// What has items put into it, if it is a list.
    pub extended: Vec<&'a Expr>,
}

impl<'a> Sources<'a> {
    pub fn gather(module: &'a Module, scopes: &'a Scopes) -> Sources<'a> {
        let count = scopes.variables.len();
        let (bindings, calls) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        let mut sources =
            Sources { scopes, bindings, calls, reads: vec![0; count], extended: Vec::new() };
        for occurrence in scopes.occurrences.iter().filter(|occurrence| !occurrence.binds) {
            if let Meaning::Variable(id) = occurrence.meaning {
                sources.reads[id] += 1;
            }
        }
        sources.block(&module.body);
        each_expr(&module.body, &mut |expr| sources.expr(expr));
        sources
    }

    pub fn variable(&self, name: &Name) -> Option<VariableId> {
        match self.scopes.meaning(name) {
            Meaning::Variable(id) => Some(id),
            _ => None,
        }
    }

    fn bind(&mut self, name: &Name, source: Source<'a>) {
        if let Some(id) = self.variable(name) {
            self.bindings[id].push(source);
        }
    }

    fn block(&mut self, block: &'a [Stmt]) {
        for stmt in block {
            match &stmt.kind {
                StmtKind::Assign { targets, value } => {
                    targets.iter().for_each(|target| self.assign(target, value))
                }
                StmtKind::For { target, iter, .. } => self.iterate(target, iter),
                StmtKind::Def { name, params, body } => self.def(name, params, body),
                // The methods of a refused class look like functions, but are not called as such.
                StmtKind::Refused { .. } => continue,
                _ => {}
            }
            stmt.each_block(&mut |inner| self.block(inner));
        }
    }

    fn def(&mut self, name: &Name, params: &'a Params, body: &'a [Stmt]) {
        self.bind(name, Source::Def(params, body));
        let Some(function) = self.variable(name) else { return };
        for (position, param) in params.named.iter().enumerate() {
            self.bind(&param.name, Source::Param { function, position, param });
        }
    }

    fn assign(&mut self, target: &'a Target, value: &'a Expr) {
        match (&target.kind, &value.kind) {
            (TargetKind::Name(name), _) => self.bind(name, Source::Value(value)),
            (TargetKind::Item { object, .. } | TargetKind::Slice { object, .. }, _) => {
                self.extended.push(object)
            }
            (TargetKind::Unpack { targets, star: None }, ExprKind::Tuple(items))
                if targets.len() == items.len() && items.iter().all(|item| !item.starred) =>
            {
                targets
                    .iter()
                    .zip(items)
                    .for_each(|(target, item)| self.assign(target, &item.value));
            }
            _ => {}
        }
    }

    fn iterate(&mut self, target: &'a Target, iter: &'a Expr) {
        match (&target.kind, &iter.kind) {
            (TargetKind::Name(name), _) => self.bind(name, Source::Item(iter)),
            (TargetKind::Unpack { targets, star: None }, ExprKind::Call { callee, args, .. })
                if self.builtin(callee) == Some("enumerate") =>
            {
                if let ([_, item], [Element { value, starred: false }, ..]) =
                    (&targets[..], &args[..])
                {
                    self.iterate(item, value);
                }
            }
            _ => {}
        }
    }

    /// The name of the built-in that `expr` is.
    pub fn builtin<'e>(&self, expr: &'e Expr) -> Option<&'e str> {
        let ExprKind::Name(name) = &expr.kind else { return None };
        matches!(self.scopes.meaning(name), Meaning::Builtin(_)).then_some(&name.text)
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Comprehension(comprehension) => {
                comprehension
                    .clauses
                    .iter()
                    .for_each(|clause| self.iterate(&clause.target, &clause.iter));
            }
            ExprKind::Attribute { object, name }
                if matches!(&*name.text, "append" | "extend" | "insert") =>
            {
                self.extended.push(object);
            }
            ExprKind::Call { callee, args, keywords } => {
                if let ExprKind::Name(name) = &callee.kind
                    && let Some(id) = self.variable(name)
                {
                    self.calls[id].push(expr);
                }
                self.key_function(callee, args, keywords);
            }
            _ => {}
        }
    }

    /// The parameter of `key=lambda m: ...` is an item of what is being ordered.
    fn key_function(
        &mut self,
        callee: &'a Expr,
        args: &'a [Element],
        keywords: &'a [(Name, Expr)],
    ) {
        let ordered = match (&callee.kind, args) {
            (ExprKind::Attribute { object, name }, []) if &*name.text == "sort" => &**object,
            (_, [Element { value, starred: false }])
                if matches!(self.builtin(callee), Some("min" | "max" | "sorted")) =>
            {
                value
            }
            _ => return,
        };
        for (keyword, value) in keywords {
            if let ("key", ExprKind::Lambda { params, .. }) = (&*keyword.text, &value.kind)
                && let Some(param) = params.named.first()
            {
                self.bind(&param.name, Source::Item(ordered));
            }
        }
    }
}
