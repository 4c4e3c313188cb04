//! The walk that finds every scope, and every name that is read or bound in it.

use ahash::{AHashMap, AHashSet};
use subpy_message::{Message, msg};
use subpy_syntax::ast::*;
use subpy_syntax::{Code, Diagnostic, Diagnostics, Span};

use super::{
    CLASS_CELL, Declared, MODULE, Meaning, Occurrence, Scope, ScopeId, ScopeKind, Scopes, imports,
};
use super::{Link, Links};
use crate::{Library, Value, stdlib};

/// Built-ins that are done with their first argument when they return.
const CONSUMERS: &[&str] =
    &["all", "any", "dict", "list", "max", "min", "next", "set", "sorted", "sum", "tuple"];

/// A generator expression that is used up at once, provided that the built-in named is not hidden.
type Consumed<'a> = (ScopeId, Option<&'a str>);

pub(super) fn gather<'a>(
    module: &'a Module,
    library: &'static Library,
    session: Option<&[Box<str>]>,
    links: Links,
    diagnostics: &mut Diagnostics,
) -> (Scopes, Vec<Consumed<'a>>) {
    let scopes = Scopes { interactive: session.is_some(), links, ..Scopes::default() };
    let mut walk = Walk {
        scopes,
        scope: MODULE,
        in_loop: false,
        library,
        diagnostics,
        seen: AHashSet::new(),
        nonlocals: Vec::new(),
        consumed: Vec::new(),
    };
    walk.inside(ScopeKind::Module, Span::default(), |walk| {
        walk.scopes.declare(MODULE, "__name__");
        session.unwrap_or_default().iter().for_each(|name| walk.scopes.declare(MODULE, name));
        for (name, _) in walk.scopes.links.submodules.clone() {
            walk.scopes.declare(MODULE, &name);
        }
        walk.block(&module.body);
    });
    walk.check_nonlocals();
    (walk.scopes, walk.consumed)
}

struct Walk<'a, 'd> {
    scopes: Scopes,
    scope: ScopeId,
    in_loop: bool,
    library: &'static Library,
    diagnostics: &'d mut Diagnostics,
    /// The names met so far, since a declaration must come before any use.
    seen: AHashSet<(ScopeId, &'a str)>,
    nonlocals: Vec<(ScopeId, &'a Name)>,
    consumed: Vec<Consumed<'a>>,
}

impl<'a> Walk<'a, '_> {
    fn inside(&mut self, kind: ScopeKind, span: Span, walk: impl FnOnce(&mut Self)) {
        let (id, parent) = (self.scopes.scopes.len(), self.scope);
        self.scopes.scopes.push(Scope {
            kind,
            parent,
            span,
            variables: Vec::new(),
            frame: id,
            names: AHashMap::new(),
        });
        self.scopes.by_span.insert(span, id);
        self.scope = id;
        self.looping(matches!(kind, ScopeKind::Generator | ScopeKind::Inline), walk);
        self.scope = parent;
    }

    fn looping(&mut self, in_loop: bool, walk: impl FnOnce(&mut Self)) {
        let around = std::mem::replace(&mut self.in_loop, in_loop);
        walk(self);
        self.in_loop = around;
    }

    fn note(&mut self, name: Name, binds: bool, imports: Option<Value>) {
        if binds {
            self.scopes.declare(self.scope, &name.text);
        }
        self.scopes.occurrences.push(Occurrence {
            name,
            scope: self.scope,
            binds,
            meaning: Meaning::Undefined,
            unbinds: false,
            is_walrus: false,
            imports,
            in_loop: self.in_loop,
        });
    }

    fn name(&mut self, name: &'a Name, binds: bool) {
        self.seen.insert((self.scope, &name.text));
        self.note(name.clone(), binds, None);
    }

    fn report(&mut self, code: Code, span: Span, message: Message, help: Message) {
        self.diagnostics.push(Diagnostic::new(code, span, message, help));
    }

    fn latest(&mut self) -> &mut Occurrence {
        self.scopes.occurrences.last_mut().expect("one was just noted")
    }

    fn unbind(&mut self, name: &'a Name) {
        self.name(name, true);
        self.latest().unbinds = true;
    }

    /// In a comprehension, `:=` assigns a variable of the scope around it.
    fn walrus(&mut self, name: &'a Name) {
        let (here, scopes) = (self.scope, &self.scopes.scopes);
        while matches!(scopes[self.scope].kind, ScopeKind::Generator | ScopeKind::Inline) {
            self.scope = scopes[self.scope].parent;
        }
        self.name(name, true);
        self.scope = here;
        let occurrence = self.latest();
        (occurrence.scope, occurrence.is_walrus) = (here, true);
    }

    /// `super()` in a class reads its hidden variable, at the place of the bracket.
    fn note_super(&mut self, callee: &Expr, args: &[Element]) {
        if args.is_empty()
            && matches!(&callee.kind, ExprKind::Name(name) if &*name.text == "super")
            && self.scopes.look_up(self.scope, CLASS_CELL).is_some()
        {
            self.note(Name { text: CLASS_CELL.into(), span: callee.span.after() }, false, None);
        }
    }

    fn block(&mut self, body: &'a [Stmt]) {
        body.iter().for_each(|stmt| self.stmt(stmt));
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Expr(value) => self.expr(value),
            StmtKind::Assign { targets, value } => {
                self.expr(value);
                targets.iter().for_each(|target| self.target(target));
            }
            StmtKind::Declare(name) => self.name(name, true),
            StmtKind::AugAssign { target, value, .. } => {
                if let TargetKind::Name(name) = &target.kind {
                    self.name(name, false);
                }
                self.expr(value);
                self.target(target);
            }
            StmtKind::If { branches, orelse } => {
                for branch in branches {
                    self.expr(&branch.test);
                    self.block(&branch.body);
                }
                self.block(orelse);
            }
            StmtKind::While { test, body, orelse } => {
                self.expr(test);
                self.looping(true, |walk| walk.block(body));
                self.block(orelse);
            }
            StmtKind::For { target, iter, body, orelse } => {
                self.expr(iter);
                self.looping(true, |walk| {
                    walk.target(target);
                    walk.block(body);
                });
                self.block(orelse);
            }
            StmtKind::Break | StmtKind::Continue | StmtKind::Pass => {}
            StmtKind::Return(value) => self.exprs(value),
            StmtKind::Def { name, params, body, decorators } => {
                self.exprs(decorators);
                self.function(stmt.span, params, |walk| walk.block(body));
                self.name(name, true);
            }
            StmtKind::Class(class) => {
                self.exprs(class.decorators.iter().chain(&class.base));
                self.inside(ScopeKind::Class, stmt.span, |walk| {
                    walk.scopes.declare(walk.scope, CLASS_CELL);
                    walk.block(&class.body);
                });
                self.name(&class.name, true);
            }
            StmtKind::Try(parts) => {
                self.block(&parts.body);
                for handler in &parts.handlers {
                    self.exprs(&handler.types);
                    handler.name.iter().for_each(|name| self.unbind(name));
                    self.block(&handler.body);
                }
                self.block(&parts.orelse);
                self.block(&parts.finally);
            }
            StmtKind::Raise { exception, cause } => {
                self.exprs(exception.iter().chain(cause.as_deref()))
            }
            StmtKind::Match { subject, cases } => {
                self.expr(subject);
                for case in cases {
                    case.pattern.each_expr(&mut |expr| self.expr(expr));
                    case.pattern.each_name(&mut |name| self.name(name, true));
                    self.exprs(&case.guard);
                    self.block(&case.body);
                }
            }
            StmtKind::Global(names) => {
                names.iter().for_each(|name| self.declaration(name, Declared::Global))
            }
            StmtKind::Nonlocal(names) => {
                names.iter().for_each(|name| self.declaration(name, Declared::Nonlocal))
            }
            StmtKind::Assert { test, message } => self.exprs([test].into_iter().chain(message)),
            StmtKind::Del(targets) => targets.iter().for_each(|target| match &target.kind {
                TargetKind::Name(name) => self.unbind(name),
                _ => self.target(target),
            }),
            StmtKind::Import(aliases) => {
                for alias in aliases {
                    let module = self.module(&alias.name, &[]);
                    let module = module.and(stdlib::module(self.library, alias.bound_module()));
                    let mut bound = alias.bound().clone();
                    bound.text = bound.text.split('.').next().unwrap_or_default().into();
                    self.note(bound, true, module);
                }
            }
            StmtKind::FromImport { module, names } => self.import_from(module, names.as_deref()),
            StmtKind::Refused { binds, body } => {
                binds.iter().for_each(|name| self.name(name, true));
                self.block(body);
            }
        }
    }

    fn declaration(&mut self, name: &'a Name, declared: Declared) {
        let keyword = if declared == Declared::Global { "global" } else { "nonlocal" };
        let text = &name.text;
        let known = self.scopes.scopes[self.scope].names.get(text).copied();
        let (message, help) = if self.scope == MODULE && declared == Declared::Nonlocal {
            (
                msg!("`nonlocal` only works in a function inside another function"),
                msg!("remove this line"),
            )
        } else if self.seen.contains(&(self.scope, text)) {
            let help = msg!(
                "move `{keyword} {text}` to the top of the function; a parameter cannot be declared"
            );
            (msg!("`{text}` is used before this `{keyword}` line"), help)
        } else if self.scope == MODULE {
            return;
        } else if matches!(known, Some(Declared::Global | Declared::Nonlocal))
            && known != Some(declared)
        {
            (
                msg!("`{text}` is declared both `global` and `nonlocal`"),
                msg!("keep only one of the two"),
            )
        } else {
            self.scopes.scopes[self.scope].names.insert(text.clone(), declared);
            self.nonlocals.extend((declared == Declared::Nonlocal).then_some((self.scope, name)));
            return;
        };
        self.report(Code::BadDeclaration, name.span, message, help);
    }

    fn check_nonlocals(&mut self) {
        for (scope, Name { text, span }) in std::mem::take(&mut self.nonlocals) {
            let found = self.scopes.look_up(scope, text);
            if found.is_none_or(|variable| self.scopes.variables[variable].scope == MODULE) {
                self.scopes.declare(MODULE, text);
                let help = msg!("for a variable of the top level, write `global {text}`");
                self.report(
                    Code::BadDeclaration,
                    *span,
                    msg!("no function around this one has a variable `{text}`"),
                    help,
                );
            }
        }
    }

    fn module(&mut self, name: &Name, wanted: &[Alias]) -> Option<Value> {
        let found = stdlib::module(self.library, &name.text);
        self.diagnostics.extend(match self.scopes.links.imports.get(&name.span) {
            Some(Link::Own { .. }) => imports::special_member(wanted),
            Some(Link::Refused(refusal)) => Some(refusal.clone()),
            None => found.is_none().then(|| imports::no_module(self.library, name, wanted, None)),
        });
        found
    }

    fn import_from(&mut self, module: &Name, names: Option<&[Alias]>) {
        let found = self.module(module, names.unwrap_or_default());
        let members: Vec<_> =
            found.map(|found| stdlib::members(self.library, found)).unwrap_or_default();
        let Some(names) = names else {
            for (text, value) in members {
                self.note(Name { text: text.into(), span: module.span }, true, Some(value));
            }
            for text in self.scopes.links.starred(module).to_vec() {
                self.note(Name { text, span: module.span }, true, None);
            }
            return;
        };
        for alias in names {
            let text = &alias.name.text;
            let member = members.iter().find(|(name, _)| *name == &**text).map(|&(_, value)| value);
            if member.is_none() && found.is_some() {
                let known = members.iter().map(|&(name, _)| name);
                self.diagnostics.push(imports::no_member(&module.text, &alias.name, known));
            }
            self.note(alias.bound().clone(), true, member);
        }
    }

    fn function(&mut self, span: Span, params: &'a Params, body: impl FnOnce(&mut Self)) {
        self.exprs(params.named.iter().filter_map(|param| param.default.as_ref()));
        self.inside(ScopeKind::Function, span, |walk| {
            params.names().for_each(|name| walk.name(name, true));
            body(walk);
        });
    }

    fn target(&mut self, target: &'a Target) {
        match &target.kind {
            TargetKind::Name(name) => self.name(name, true),
            TargetKind::Attribute { object, .. } => self.expr(object),
            TargetKind::Item { object, index } => self.exprs([&**object, index]),
            TargetKind::Slice { object, slice } => self.slice(object, slice),
            TargetKind::Unpack { targets, .. } => {
                targets.iter().for_each(|target| self.target(target))
            }
            TargetKind::Refused => {}
        }
    }

    fn slice(&mut self, object: &'a Expr, slice: &'a Slice) {
        self.expr(object);
        self.exprs([&slice.start, &slice.stop, &slice.step].into_iter().flatten());
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::None
            | ExprKind::Ellipsis
            | ExprKind::Bool(_)
            | ExprKind::Int(_)
            | ExprKind::Float(_)
            | ExprKind::Str(_)
            | ExprKind::Refused => {}
            ExprKind::FString(parts) => self.fstring(parts),
            ExprKind::Name(name) => self.name(name, false),
            ExprKind::List(items) | ExprKind::Tuple(items) | ExprKind::Set(items) => {
                self.exprs(items.iter().map(|item| &item.value));
            }
            ExprKind::Dict(pairs) => {
                self.exprs(pairs.iter().flat_map(|(key, value)| key.iter().chain([value])))
            }
            ExprKind::Comprehension(comprehension) => self.comprehension(expr.span, comprehension),
            ExprKind::Unary { operand, .. } => self.expr(operand),
            ExprKind::Binary { first, rest } => {
                self.exprs([&**first].into_iter().chain(rest.iter().map(|link| &link.1)))
            }
            ExprKind::Compare { first, rest } => {
                self.exprs([&**first].into_iter().chain(rest.iter().map(|link| &link.1)))
            }
            ExprKind::Logic { operands, .. } => self.exprs(operands),
            ExprKind::Conditional { test, then, orelse } => self.exprs([&**test, then, orelse]),
            ExprKind::Lambda { params, body } => {
                self.function(expr.span, params, |walk| walk.expr(body))
            }
            ExprKind::Call { callee, args, keywords } => {
                self.expr(callee);
                self.exprs(
                    args.iter()
                        .map(|arg| &arg.value)
                        .chain(keywords.iter().map(|(_, value)| value)),
                );
                self.note_consumer(callee, args);
                self.note_super(callee, args);
            }
            ExprKind::Walrus { name, value } => {
                self.expr(value);
                self.walrus(name);
            }
            ExprKind::Yield(value) => self.exprs(value.as_deref()),
            ExprKind::YieldFrom(value) => self.expr(value),
            ExprKind::Attribute { object, .. } => self.expr(object),
            ExprKind::Item { object, index } => self.exprs([&**object, index]),
            ExprKind::Slice { object, slice } => self.slice(object, slice),
        }
    }

    fn note_consumer(&mut self, callee: &'a Expr, args: &[Element]) {
        let Some(Element {
            value: Expr { kind: ExprKind::Comprehension(_), span },
            starred: false,
        }) = args.first()
        else {
            return;
        };
        let consumer = match &callee.kind {
            // With more arguments, these two may return the generator itself.
            ExprKind::Name(name) if args.len() > 1 && matches!(&*name.text, "min" | "max") => {
                return;
            }
            ExprKind::Name(name) if CONSUMERS.contains(&&*name.text) => Some(&*name.text),
            ExprKind::Attribute { object, name }
                if matches!(object.kind, ExprKind::Str(_)) && &*name.text == "join" =>
            {
                None
            }
            _ => return,
        };
        self.consumed.push((self.scopes.opened_at(*span), consumer));
    }

    fn fstring(&mut self, parts: &'a [FStringPart]) {
        for part in parts {
            if let FStringPart::Field { value, spec, .. } = part {
                self.expr(value);
                self.fstring(spec);
            }
        }
    }

    fn comprehension(&mut self, span: Span, Comprehension { output, clauses }: &'a Comprehension) {
        // The first iterable belongs to the scope around.
        self.exprs(clauses.first().map(|clause| &clause.iter));
        let kind = if matches!(output, Output::Generator(_)) {
            ScopeKind::Generator
        } else {
            ScopeKind::Inline
        };
        self.inside(kind, span, |walk| {
            for (at, clause) in clauses.iter().enumerate() {
                walk.exprs((at > 0).then_some(&clause.iter));
                walk.target(&clause.target);
                walk.exprs(&clause.conditions);
            }
            match output {
                Output::List(item) | Output::Set(item) | Output::Generator(item) => walk.expr(item),
                Output::Dict(key, value) => walk.exprs([key, value]),
            }
        });
    }
}
