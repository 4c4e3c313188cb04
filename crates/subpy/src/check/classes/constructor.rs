//! What a call of an own class takes.

use subpy_syntax::ast::{Annotation, Class, Expr, ExprKind, Name, Params};
use subpy_syntax::excerpt;

use super::{ClassId, Classes, MemberKind, Receiver, Root};

/// A class with more fields is not checked, which keeps the work for each call small.
const MOST_FIELDS: usize = 32;

pub(in crate::check) enum Constructor<'a> {
    Init(&'a Params),
    /// Each with whether it has a default. A class with no `__init__` has none.
    Fields(Vec<(&'a str, bool)>),
}

impl Constructor<'_> {
    pub fn usage(&self, class: &str) -> String {
        let fields = match self {
            Constructor::Init(params) => return params.signature(class, true),
            Constructor::Fields(fields) => fields.iter(),
        };
        let shown = fields
            .map(|&(name, has_default)| excerpt(name) + if has_default { "=..." } else { "" });
        format!("{class}({})", shown.collect::<Vec<_>>().join(", "))
    }
}

impl<'a> Classes<'a> {
    /// Nothing if that is not certain.
    pub fn constructor(&self, id: ClassId) -> Option<Constructor<'a>> {
        let root = self.all[id].root;
        if matches!(root, Root::Enum | Root::Unknown) || self.attributes.may_be_stored("__init__") {
            return None;
        }
        for at in self.lineage(id) {
            let class = &self.all[at];
            let has_fields = self.dataclass(class.syntax).is_some()
                || root == Root::NamedTuple && class.parent.is_none();
            match class.member("__init__").map(|init| init.kind) {
                None if has_fields => return self.fields(at).map(Constructor::Fields),
                None => {}
                Some(MemberKind::Method(Receiver::Instance, params, _))
                    if !has_fields && root != Root::NamedTuple =>
                {
                    return Some(Constructor::Init(params));
                }
                Some(_) => return None,
            }
        }
        (root == Root::Object).then(|| Constructor::Fields(Vec::new()))
    }

    fn dataclass(&self, class: &'a Class) -> Option<&'a Expr> {
        class.decorators.iter().find(|it| self.imported.callee(it) == Some("dataclass"))
    }

    fn fields(&self, id: ClassId) -> Option<Vec<(&'a str, bool)>> {
        // A `ClassVar` keeps its place, for a subclass that makes a field of it.
        let mut fields: Vec<(&str, Option<bool>)> = Vec::new();
        for at in self.lineage(id).collect::<Vec<_>>().into_iter().rev() {
            let class = &self.all[at];
            match self.dataclass(class.syntax) {
                Some(decorator) => drop(plain_options(decorator)?),
                None if class.root == Root::NamedTuple && class.parent.is_none() => {}
                None => continue,
            }
            if class.syntax.annotated.len() > MOST_FIELDS {
                return None;
            }
            for (name, annotation) in &class.syntax.annotated {
                let earlier = fields.iter().position(|(field, _)| **field == *name.text);
                let has_default = match annotation {
                    Annotation::ClassVar => None,
                    Annotation::Field => Some(self.has_default(at, name)?),
                };
                match earlier {
                    Some(earlier) => fields[earlier].1 = has_default,
                    None => fields.push((&name.text, has_default)),
                }
            }
        }
        Some(fields.into_iter().filter_map(|(name, default)| Some((name, default?))).collect())
    }

    fn has_default(&self, id: ClassId, field: &Name) -> Option<bool> {
        let class = &self.all[id];
        match class.member(&field.text)?.kind {
            MemberKind::Declared => {
                let inherits = class.parent.and_then(|parent| self.inherited(parent, &field.text));
                inherits
                    .is_none_or(|(_, it)| matches!(it.kind, MemberKind::Declared))
                    .then_some(false)
            }
            MemberKind::Value(value) if self.imported.callee(value) == Some("field") => {
                Some(plain_options(value)?.iter().any(|option| option.starts_with("default")))
            }
            // Another call may be a helper that makes a `field`.
            MemberKind::Value(Expr { kind: ExprKind::Call { .. }, .. }) => None,
            MemberKind::Value(_) => Some(true),
            _ => None,
        }
    }
}

/// The keywords of a call, unless one of them may change how the class is called.
fn plain_options(call: &Expr) -> Option<Vec<&str>> {
    let ExprKind::Call { keywords, .. } = &call.kind else { return Some(Vec::new()) };
    let names = keywords.iter().map(|(name, _)| name.as_ref().map(|name| &*name.text));
    names.map(|name| name.filter(|name| !matches!(*name, "init" | "kw_only"))).collect()
}
