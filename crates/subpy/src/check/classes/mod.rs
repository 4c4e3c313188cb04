//! What a file shows of its own classes: their bases, their members, and the attributes that its
//! lines assign.

mod attributes;
mod constructor;
mod lookup;

use ahash::{AHashMap, AHashSet};
use subpy_syntax::Span;
use subpy_syntax::ast::*;

use super::imported::Imported;
use super::{descend, each_stmt};
use crate::resolve::{Meaning, ScopeKind, Scopes, VariableId};
pub(super) use attributes::Attributes;
pub(super) use constructor::Constructor;

/// A class with more ancestors counts as one with an unknown base, which keeps lookups short.
const MOST_ANCESTORS: usize = 8;

pub type ClassId = usize;

/// What a class starts from, beyond the file's own classes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Root {
    Object,
    Error,
    Enum,
    NamedTuple,
    /// Also if a decorator may have changed the class or one of its ancestors.
    Unknown,
}

/// A name in the body of a class, or an attribute that its methods give to their instance.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    /// Where it is first bound.
    pub name: &'a Name,
    pub kind: MemberKind<'a>,
}

#[derive(Clone, Copy)]
pub enum MemberKind<'a> {
    Method(Receiver, &'a Params, &'a [Stmt]),
    Property(&'a [Stmt]),
    Value(&'a Expr),
    /// `name: type`, with no value.
    Declared,
    Other,
}

/// What a method is handed as its first argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Receiver {
    Instance,
    Class,
    Nothing,
}

pub struct OwnClass<'a> {
    pub syntax: &'a Class,
    pub(super) span: Span,
    parent: Option<ClassId>,
    pub(super) root: Root,
    /// In source order.
    pub(super) members: Vec<Member<'a>>,
    positions: AHashMap<&'a str, usize>,
    /// The attributes that its methods assign through their first parameter, each once.
    pub(super) assigned: Vec<&'a Name>,
    pub(super) methods: Vec<Method<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Method<'a> {
    pub name: &'a Name,
    pub params: &'a Params,
    pub span: Span,
    /// Nothing if a decorator leaves that open.
    pub receiver: Option<Receiver>,
}

pub(super) struct Classes<'a> {
    /// In source order.
    pub all: Vec<OwnClass<'a>>,
    pub imported: Imported<'a>,
    pub attributes: Attributes<'a>,
    /// The variables that are only ever one class.
    by_variable: AHashMap<VariableId, ClassId>,
    /// Each class with each name that a subclass defines.
    below: AHashSet<(ClassId, &'a str)>,
    /// The names that classes of unknown descent define.
    anywhere: AHashSet<&'a str>,
}

impl<'a> Classes<'a> {
    pub fn gather(module: &'a Module, scopes: &'a Scopes, imported: Imported<'a>) -> Classes<'a> {
        let mut classes = Classes {
            all: Vec::new(),
            imported,
            attributes: Attributes::default(),
            by_variable: AHashMap::new(),
            below: AHashSet::new(),
            anywhere: AHashSet::new(),
        };
        each_stmt(&module.body, &mut |stmt| {
            if let StmtKind::Class(class) = &stmt.kind {
                classes.add(class, stmt.span, scopes);
            }
        });
        classes.attributes = Attributes::gather(module, scopes, &classes);
        for (id, name) in std::mem::take(&mut classes.attributes.through_self) {
            classes.all[id].assigned.push(name);
        }
        classes
    }

    /// The class that a variable always is.
    pub fn of_variable(&self, id: VariableId) -> Option<ClassId> {
        self.by_variable.get(&id).copied()
    }

    fn named(&self, expr: &Expr, scopes: &Scopes) -> Option<ClassId> {
        let ExprKind::Name(name) = &expr.kind else { return None };
        if let Meaning::Variable(id) = scopes.meaning(name) { self.of_variable(id) } else { None }
    }

    fn add(&mut self, syntax: &'a Class, span: Span, scopes: &Scopes) {
        let id = self.all.len();
        let parent = syntax.base.as_ref().and_then(|base| self.named(base, scopes));
        let parent = parent.filter(|&parent| self.lineage(parent).count() <= MOST_ANCESTORS);
        let keeps_class =
            |it| matches!(self.imported.callee(it), Some("dataclass" | "total_ordering"));
        let is_kept = syntax.decorators.iter().all(keeps_class);
        let root = match (parent, &syntax.base) {
            _ if !is_kept => Root::Unknown,
            (Some(parent), _) => self.all[parent].root,
            (None, None) => Root::Object,
            (None, Some(base)) => match self.imported.name(base) {
                Some("object" | "ABC") => Root::Object,
                Some("Enum" | "IntEnum") => Root::Enum,
                Some("NamedTuple") => Root::NamedTuple,
                Some(name) if name.ends_with("Error") || name.ends_with("Exception") => Root::Error,
                _ => Root::Unknown,
            },
        };
        let mut class = OwnClass {
            syntax,
            span,
            parent,
            root,
            members: Vec::new(),
            positions: AHashMap::new(),
            assigned: Vec::new(),
            methods: Vec::new(),
        };
        class.read(&syntax.body, &self.imported, true);
        let ancestors: Vec<ClassId> = parent.into_iter().flat_map(|it| self.lineage(it)).collect();
        for &name in class.positions.keys() {
            self.below.extend(ancestors.iter().map(|&ancestor| (ancestor, name)));
            self.anywhere.extend((root == Root::Unknown).then_some(name));
        }
        self.all.push(class);
        if let Meaning::Variable(variable) = scopes.meaning(&syntax.name) {
            let it = &scopes.variables[variable];
            if is_kept && it.bindings.len() == 1 && scopes.scopes[it.scope].kind != ScopeKind::Class
            {
                self.by_variable.insert(variable, id);
            }
        }
    }

    /// The class, then its ancestors in the file.
    pub fn lineage(&self, id: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(id), |&id| self.all[id].parent)
    }

    /// The innermost method around `offset`, and its class.
    pub fn method_around(&self, offset: u32) -> Option<(ClassId, &Method<'a>)> {
        let mut around =
            self.all.iter().enumerate().rev().filter(|(_, it)| it.span.contains(offset));
        around.find_map(|(id, class)| {
            Some((id, class.methods.iter().find(|method| method.span.contains(offset))?))
        })
    }
}

impl<'a> OwnClass<'a> {
    /// How a name is written inside this class, where `_Tank__hp` is `__hp`.
    pub fn as_written<'n>(&self, name: &'n str) -> &'n str {
        let own = self.syntax.name.text.trim_start_matches('_');
        let private = name.strip_prefix('_').and_then(|name| name.strip_prefix(own));
        private.filter(|name| name.starts_with("__")).unwrap_or(name)
    }

    pub fn member(&self, name: &str) -> Option<Member<'a>> {
        self.positions.get(name).map(|&at| self.members[at])
    }

    /// `is_sure` says that the block always runs.
    fn read(&mut self, block: &'a [Stmt], imported: &Imported<'a>, is_sure: bool) {
        for stmt in block {
            let kind = match &stmt.kind {
                StmtKind::Def { name, params, body, decorators } => {
                    let decorator = decorators.first().map(|it| imported.name(it));
                    let receiver = match decorator {
                        _ if decorators.len() > 1 => None,
                        None | Some(Some("property" | "cached_property" | "abstractmethod")) => {
                            Some(Receiver::Instance)
                        }
                        Some(Some("classmethod")) => Some(Receiver::Class),
                        Some(Some("staticmethod")) => Some(Receiver::Nothing),
                        Some(_) => is_accessor(&decorators[0]).then_some(Receiver::Instance),
                    };
                    self.methods.push(Method { name, params, span: stmt.span, receiver });
                    match (decorator, receiver) {
                        (Some(Some("property" | "cached_property")), _) => {
                            MemberKind::Property(body)
                        }
                        (Some(None), Some(_)) if self.member(&name.text).is_some() => continue,
                        (None | Some(Some(_)), Some(it)) => MemberKind::Method(it, params, body),
                        _ => MemberKind::Other,
                    }
                }
                StmtKind::Assign { targets, value }
                    if targets.iter().all(|it| matches!(it.kind, TargetKind::Name(_))) =>
                {
                    MemberKind::Value(value)
                }
                StmtKind::Declare(_) => MemberKind::Declared,
                _ => MemberKind::Other,
            };
            stmt.each_name(&mut |name| {
                self.bind(name, if is_sure { kind } else { MemberKind::Other })
            });
            stmt.each_expr(&mut |expr| {
                descend(expr, &mut |inner| {
                    if let ExprKind::Walrus { name, .. } = &inner.kind {
                        self.bind(name, MemberKind::Other);
                    }
                });
            });
            if !stmt.is_definition() {
                stmt.each_block(&mut |inner| self.read(inner, imported, false));
            }
        }
    }

    fn bind(&mut self, name: &'a Name, kind: MemberKind<'a>) {
        let next = self.members.len();
        match *self.positions.entry(&name.text).or_insert(next) {
            at if at < next => self.members[at].kind = MemberKind::Other,
            _ => self.members.push(Member { name, kind }),
        }
    }
}

/// Whether a decorator is `@x.setter` or its like.
fn is_accessor(decorator: &Expr) -> bool {
    matches!(&decorator.kind, ExprKind::Attribute { name, .. }
        if matches!(&*name.text, "setter" | "getter" | "deleter"))
}
