//! Where each variable gets its values from, and where each function is called.

use ahash::AHashMap;
use subpy_syntax::Span;
use subpy_syntax::ast::*;

use super::caught::{self, Caught};
use super::classes::{ClassId, Classes, Method, Receiver};
use super::imported::Imported;
use super::reach::{self, Reach};
use super::tested::{TYPE_TESTS, Tested};
use super::{each_expr, each_stmt};
use crate::resolve::{Meaning, ScopeKind, Scopes, VariableId};
use crate::{Type, stdlib};

/// Only the first parameters are traced to their arguments, which keeps that work linear.
const MOST_PARAMS: usize = 16;
/// For the same reason, only those of the first methods of one name.
const MOST_NAMESAKES: usize = 16;

/// One binding of a variable.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Value(&'a Expr),
    /// An item of this iterable.
    Item(&'a Expr),
    Def(&'a Params, &'a [Stmt]),
    Param(Parameter<'a>),
    Class(ClassId),
    /// The first parameter of a method.
    Instance(ClassId),
}

/// How the calls of a `def` are found.
#[derive(Clone, Copy)]
pub(super) enum Callee<'a> {
    Variable(VariableId),
    /// Any call of an attribute of this name may be one.
    Method(&'a str),
}

/// The parameter of `function` that takes the argument at `position`.
#[derive(Clone, Copy)]
pub(super) struct Parameter<'a> {
    pub function: Callee<'a>,
    pub position: usize,
    pub param: &'a Param,
}

impl<'a> Parameter<'a> {
    /// What `call` passes for it, which may be nothing. `None` if that cannot be told.
    pub fn argument(self, call: &'a Expr) -> Option<Option<&'a Expr>> {
        let ExprKind::Call { args, keywords, .. } = &call.kind else { return None };
        if args.iter().take(self.position + 1).any(|arg| arg.starred) {
            return None;
        }
        if let Some(arg) = args.get(self.position) {
            return Some(Some(&arg.value));
        }
        for (name, value) in keywords {
            if name.as_ref()?.text == self.param.name.text {
                return Some(Some(value));
            }
        }
        Some(None)
    }
}

pub(super) struct Sources<'a> {
    scopes: &'a Scopes,
    /// For each variable. A binding that is not understood is left out.
    pub bindings: Vec<Vec<Source<'a>>>,
    /// For each variable, the calls of it.
    pub calls: Vec<Vec<&'a Expr>>,
    /// For each variable, how often it is read, in calls too.
    pub reads: Vec<usize>,
    pub tested: Tested<'a>,
    pub classes: Classes<'a>,
    reaches: AHashMap<Span, Reach>,
    caught: AHashMap<Span, Caught>,
}

impl<'a> Sources<'a> {
    pub fn gather(module: &'a Module, scopes: &'a Scopes) -> Sources<'a> {
        let imported = Imported::gather(module, scopes);
        let count = scopes.variables.len();
        let (bindings, calls) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        let mut sources = Sources {
            scopes,
            bindings,
            calls,
            reads: vec![0; count],
            tested: Tested::default(),
            caught: caught::gather(&module.body, &imported),
            classes: Classes::gather(module, scopes, imported),
            reaches: AHashMap::new(),
        };
        for occurrence in scopes.occurrences.iter().filter(|occurrence| !occurrence.binds) {
            if let Meaning::Variable(id) = occurrence.meaning {
                sources.reads[id] += 1;
            }
        }
        sources.block(&module.body);
        let mut tested = Vec::new();
        each_stmt(&module.body, &mut |stmt| {
            if let StmtKind::Match { subject, .. } = &stmt.kind {
                tested.push(subject);
            }
        });
        each_expr(&module.body, &mut |expr| sources.expr(expr, &mut tested));
        sources.methods();
        sources.tested = Tested::follow(tested, &sources);
        sources.reaches = reach::gather(module, &sources);
        sources
    }

    pub fn reach(&self, expr: &Expr) -> Reach {
        self.reaches.get(&expr.span).copied().unwrap_or_default()
    }

    pub fn caught(&self, expr: Span) -> Caught {
        self.caught.get(&expr).copied().unwrap_or_default()
    }

    pub fn calls_of(&self, function: Callee<'a>) -> &[&'a Expr] {
        match function {
            Callee::Variable(id) => &self.calls[id],
            Callee::Method(name) => self.classes.attributes.calls.get(name).map_or(&[], |it| it),
        }
    }

    /// Until the body of a class assigns such a variable, it reads the global of that name.
    pub fn is_in_class(&self, id: VariableId) -> bool {
        self.scopes.scopes[self.scopes.variables[id].scope].kind == ScopeKind::Class
    }

    /// The sources of a variable, if each of its bindings is understood.
    pub fn all_of(&self, id: VariableId) -> Option<&[Source<'a>]> {
        let (known, variable) = (&self.bindings[id], &self.scopes.variables[id]);
        (!known.is_empty()
            && !self.is_in_class(id)
            && known.len() == variable.bindings.len()
            && !variable.is_set_outside)
            .then_some(known)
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
                StmtKind::Def { name, params, body, decorators } if decorators.is_empty() => {
                    self.def(name, params, body)
                }
                StmtKind::Class(class) => {
                    let id = self.variable(&class.name).and_then(|it| self.classes.of_variable(it));
                    id.into_iter().for_each(|id| self.bind(&class.name, Source::Class(id)));
                }
                // What is in it may have been meant as methods, which are not called as functions.
                StmtKind::Refused { .. } => continue,
                _ => {}
            }
            stmt.each_block(&mut |inner| self.block(inner));
        }
    }

    fn def(&mut self, name: &Name, params: &'a Params, body: &'a [Stmt]) {
        self.bind(name, Source::Def(params, body));
        if let Some(function) = self.variable(name).filter(|&id| !self.is_in_class(id)) {
            self.params(Callee::Variable(function), params.positional());
        }
    }

    fn params(&mut self, function: Callee<'a>, params: &'a [Param]) {
        for (position, param) in params.iter().enumerate().take(MOST_PARAMS) {
            self.bind(&param.name, Source::Param(Parameter { function, position, param }));
        }
    }

    fn methods(&mut self) {
        let all = self.classes.all.iter().enumerate();
        let all: Vec<_> =
            all.flat_map(|(id, it)| it.methods.iter().map(move |&it| (id, it))).collect();
        let builtin = Type::ALL.iter().copied().flat_map(stdlib::methods);
        let mut namesakes: AHashMap<&str, usize> =
            builtin.filter(|_| !all.is_empty()).map(|it| (it.name(), MOST_NAMESAKES)).collect();
        for (class, Method { name, params, receiver, .. }) in all {
            let (Some(Receiver::Instance), [first, others @ ..]) = (receiver, params.positional())
            else {
                continue;
            };
            let attributes = &self.classes.attributes;
            let is_called_in_class =
                self.variable(name).is_some_and(|id| !self.calls[id].is_empty());
            if is_called_in_class || attributes.borrowed.contains(&*name.text) {
                continue;
            }
            let count = namesakes.entry(&name.text).or_default();
            *count += 1;
            if *count <= MOST_NAMESAKES
                && !name.is_dunder()
                && !attributes.unbound.contains(&*name.text)
            {
                self.params(Callee::Method(&name.text), others);
            }
            self.bind(&first.name, Source::Instance(class));
        }
    }

    fn assign(&mut self, target: &'a Target, value: &'a Expr) {
        match (&target.kind, &value.kind) {
            (TargetKind::Name(name), _) => self.bind(name, Source::Value(value)),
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

    fn expr(&mut self, expr: &'a Expr, tested: &mut Vec<&'a Expr>) {
        match &expr.kind {
            ExprKind::Comprehension(comprehension) => {
                comprehension
                    .clauses
                    .iter()
                    .for_each(|clause| self.iterate(&clause.target, &clause.iter));
            }
            ExprKind::Walrus { name, value } => self.bind(name, Source::Value(value)),
            ExprKind::Call { callee, args, keywords } => {
                if let ExprKind::Name(name) = &callee.kind {
                    match self.variable(name) {
                        Some(id) => self.calls[id].push(expr),
                        None if TYPE_TESTS.contains(&&*name.text) => {
                            tested.extend(args.first().map(|arg| &arg.value));
                        }
                        None => {}
                    }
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
        keywords: &'a [(Option<Name>, Expr)],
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
            if let (Some(keyword), ExprKind::Lambda { params, .. }) = (keyword, &value.kind)
                && &*keyword.text == "key"
                && let Some(param) = params.positional().first()
            {
                self.bind(&param.name, Source::Item(ordered));
            }
        }
    }
}
