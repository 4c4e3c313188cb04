//! `class`, decorators and `super()`.

use subpy_syntax::Span;
use subpy_syntax::ast::{self, Annotation, Name, Params};

use super::builder::Builder;
use super::{Body, Expr, ExprKind, Namespace, Priced, Stmt, StmtKind};
use crate::arity::Arity;
use crate::price::{ARGUMENT, CALL, OBJECT, VARIABLES};
use crate::resolve::{CLASS_CELL, Meaning, ScopeId};
use crate::types::Type;

impl Builder<'_> {
    /// What a `def` or a `class` assigns.
    pub fn decorated(
        &mut self,
        decorators: &[ast::Expr],
        build: impl FnOnce(&mut Self) -> Expr,
    ) -> Expr {
        let Some(first) = decorators.first() else { return build(self) };
        let mut parts: Vec<_> =
            self.nested(1, |this| decorators.iter().map(|it| this.expr(it)).collect());
        parts.push(build(self));
        Expr::new(ExprKind::Decorated(parts), first.span)
    }

    /// Its body is a function, whose only parameter is the class.
    pub fn class(&mut self, class: &ast::Class, span: Span) -> Expr {
        let header = span.to(class.name.span);
        let object = Expr::new(ExprKind::Constant(Type::Object.value()), header);
        let (scope, mut own) = (self.scopes.opened_at(span), None);
        let base = class.base.as_ref().map_or(object, |base| {
            let base = self.expr(base);
            self.guarded_base(class, scope, base)
        });
        let mut body =
            self.framed(class.name.unmangled(), span, scope, &Params::default(), |this| {
                let id = this.scopes.scopes[scope].variables[0];
                this.assigned.add(id);
                let variable = *own.insert(this.variable_at(id, header));
                let mut block = this.block(&class.body);
                let namespace =
                    this.namespace(class, scope, Expr::new(ExprKind::Variable(variable), header));
                let price = namespace.variables.len() as u64;
                let kind = StmtKind::FinishClass(Box::new(namespace));
                block.push(Priced { price, inner: Stmt { kind, span: header, last_point: 0 } });
                Body::Statements(block)
            });
        body.params = own.map(|own| (CLASS_CELL.into(), own)).into_iter().collect();
        (body.has_default, body.arity) = (vec![false], Arity::plain(1, 1, false));
        self.price += OBJECT + CALL + ARGUMENT + body.frame.captures.len() as u64 / VARIABLES;
        let body = Expr::new(ExprKind::Function(Box::new((body, Vec::new()))), header);
        Expr::new(
            ExprKind::Class(self.string(class.name.unmangled()), Box::new([body, base])),
            header,
        )
    }

    fn namespace(&mut self, source: &ast::Class, scope: ScopeId, class: Expr) -> Namespace {
        let scopes = self.scopes;
        let variable = |&id: &usize| {
            (self.string(&scopes.variables[id].name), self.variable_at(id, class.span))
        };
        let variables = scopes.scopes[scope].variables[1..].iter().map(variable).collect();
        let annotated = source.annotated.iter().map(|(name, kind)| {
            let name = self.string(&name.text);
            match kind {
                Annotation::Field => name,
                Annotation::ClassVar => self.heap.add_literal_tuple(vec![name]),
            }
        });
        let annotated = annotated.collect();
        let path = self.path[..self
            .path
            .floor_char_boundary((self.path.len() - 1).min(crate::runtime::Name::MOST_BYTES))]
            .to_owned();
        Namespace {
            class,
            variables,
            path: self.string(&path),
            annotated: self.heap.add_literal_tuple(annotated),
        }
    }

    /// The arguments that `super()` stands for in a method: its class and its first parameter.
    pub fn super_arguments(&mut self, callee: &ast::Expr) -> Option<Vec<Expr>> {
        let ast::ExprKind::Name(name) = &callee.kind else { return None };
        if !matches!(self.scopes.meaning(name), Meaning::Builtin(value) if value.is(Type::Super.value()))
        {
            return None;
        }
        let hidden = Name { text: CLASS_CELL.into(), span: callee.span.after() };
        let Meaning::Variable(class) = self.scopes.meaning(&hidden) else { return None };
        let receiver = self.layout.receiver?;
        let read =
            |id| Expr::new(ExprKind::Variable(self.variable_at(id, callee.span)), callee.span);
        Some([class, receiver].map(read).into())
    }
}
