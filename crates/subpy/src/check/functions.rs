//! The types that go into functions and come out of them.

use subpy_syntax::ast::*;

use super::caught::Caught;
use super::doubt::Doubt;
use super::reach::Reach;
use super::sources::{Callee, Parameter};
use super::{Entry, Ty, Types};
use crate::stdlib;

impl<'a> Types<'a> {
    /// What every call passes, provided that the function is used for nothing but calling.
    pub(super) fn of_param(&self, parameter: Parameter<'a>) -> Ty<'a> {
        let Parameter { function, position, param } = parameter;
        let calls = self.sources.calls_of(function);
        let (reads, entry) = match function {
            Callee::Variable(id) => {
                let is_entry =
                    |entry: &Entry| self.analysis.scopes.global(entry.function) == Some(id);
                (self.sources.reads[id], self.entry.filter(is_entry))
            }
            Callee::Method(name) => {
                // Some of the calls may be of another class's method.
                self.note(Doubt::GUARDED);
                (self.sources.classes.attributes.reads.get(name).copied().unwrap_or(0), None)
            }
        };
        let from_host = match entry {
            Some(entry) if position == 0 => Ty::annotated(self.library, entry.record),
            _ if calls.is_empty() => return Ty::Unknown,
            _ => Ty::Nothing,
        };
        if calls.len() != reads {
            return Ty::Unknown;
        }
        if !calls.is_empty() {
            self.note(Doubt::PASSED);
        }
        let passed = |call: &'a Expr| {
            let Some(argument) = parameter.argument(call) else { return Ty::Unknown };
            let (ty, doubt) = self.with_doubt(|| argument.map_or(Ty::Nothing, |it| self.of(it)));
            let is_caught = self.sources.caught(call.span) != Caught::No;
            self.note(doubt.through_call(if is_caught {
                Reach::Never
            } else {
                self.sources.reach(call)
            }));
            ty
        };
        let default = param.default.as_ref().map_or(Ty::Nothing, |default| self.of(default));
        calls.iter().fold(from_host.or(default), |ty, call| ty.or(passed(call)))
    }

    /// Whether a built-in gives whatever a special method of an own class does.
    fn may_be_answered_by_class(&self, function: &str, args: &'a [Element]) -> bool {
        let classes = &self.sources.classes;
        matches!(function, "abs" | "round" | "pow" | "sum" | "prod")
            && (self.analysis.scopes.links.has_company || !classes.all.is_empty())
            && !args.iter().all(|arg| matches!(self.of(&arg.value), Ty::Number))
    }

    pub(super) fn result(
        &self,
        callee: &'a Expr,
        args: &'a [Element],
        keywords: &[(Option<Name>, Expr)],
    ) -> Ty<'a> {
        if let (Some(builtin), [Element { value, starred: false }]) =
            (self.sources.builtin(callee), args)
        {
            match builtin {
                "sorted" | "list" => return self.item_of(value).list(),
                "min" | "max"
                    if keywords.iter().all(|(name, _)| {
                        name.as_ref().is_some_and(|name| &*name.text == "key")
                    }) =>
                {
                    return self.item_of(value);
                }
                _ => {}
            }
        }
        match self.of(callee) {
            Ty::Native(function) if self.may_be_answered_by_class(function.name(), args) => {
                Ty::Unknown
            }
            Ty::Native(function) | Ty::Method(function) => {
                Ty::annotated(self.library, function.signature.returns)
            }
            Ty::Class(ty) => stdlib::constructor(ty)
                .map_or(Ty::Unknown, |make| Ty::annotated(self.library, make.signature.returns)),
            Ty::Own(id) => Ty::Instance(id),
            Ty::Def(_, body @ [first, ..]) | Ty::Bound(_, body @ [first, ..]) => {
                self.remembered(&self.results, first.span.start, || {
                    if yields(body) {
                        return Ty::Generator;
                    }
                    returned(body).into_iter().fold(Ty::Nothing, |ty, value| ty.or(self.of(value)))
                })
            }
            _ => Ty::Unknown,
        }
    }
}

/// The values that the `return` statements of a function give.
pub fn returned(body: &[Stmt]) -> Vec<&Expr> {
    let mut values = Vec::new();
    for stmt in body {
        match &stmt.kind {
            StmtKind::Return(value) => values.extend(value),
            _ if stmt.is_definition() => {}
            _ => stmt.each_block(&mut |block| values.extend(returned(block))),
        }
    }
    values
}
