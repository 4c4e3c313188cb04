//! The attributes of own classes and of their instances.

use ahash::AHashSet;
use subpy_syntax::ast::{Annotation, Class, Expr, ExprKind, Name};

use super::{ClassId, Classes, Member, MemberKind, OwnClass, Receiver, Root};
use crate::check::doubt::Doubt;
use crate::check::{Ty, Types};
use crate::{Type, stdlib};

impl Root {
    /// The attributes that come with it, but for those that start with `_`.
    fn attributes(self) -> &'static [&'static str] {
        match self {
            Root::Object | Root::Unknown => &[],
            Root::Error => &["args"],
            Root::Enum => &["name", "value"],
            Root::NamedTuple => &["count", "index"],
        }
    }

    /// Whether Python may give it an attribute of this name, even if Sub-Python does not.
    fn may_have(self, name: &str) -> bool {
        match self {
            Root::Object => name == "mro",
            Root::Enum if stdlib::methods(Type::Int).any(|it| it.name() == name) => true,
            Root::Error | Root::Unknown => true,
            _ => name.starts_with('_') || self.attributes().contains(&name),
        }
    }
}

impl<'a> Classes<'a> {
    /// The member that a class has or inherits, and the class that defines it.
    pub fn inherited(&self, id: ClassId, name: &str) -> Option<(ClassId, Member<'a>)> {
        self.lineage(id).find_map(|id| Some((id, self.all[id].member(name)?)))
    }

    fn is_defined_below(&self, id: ClassId, name: &str) -> bool {
        self.below.contains(&(id, name)) || self.anywhere.contains(name)
    }

    /// The members that it has or inherits, and those that its methods assign, each once.
    pub fn members(&self, id: ClassId, of_instance: bool) -> Vec<Member<'a>> {
        let (mut members, mut seen) = (Vec::new(), AHashSet::new());
        for class in self.lineage(id).map(|id| &self.all[id]) {
            let assigned = class
                .assigned
                .iter()
                .filter(|it| of_instance && self.inherited(id, &it.text).is_none());
            members.extend(assigned.map(|name| Member { name, kind: MemberKind::Other }));
            members.extend(&class.members);
        }
        members.retain(|member| seen.insert(&member.name.text));
        members
    }
}

impl<'a> Types<'a> {
    pub fn classes(&self) -> &[OwnClass<'a>] {
        &self.sources.classes.all
    }

    /// What the file gives to one of its classes or to an instance of one.
    pub fn own_members(&self, ty: Ty<'a>) -> Vec<Member<'a>> {
        match ty {
            Ty::Own(id) => self.sources.classes.members(id, false),
            Ty::Instance(id) => self.sources.classes.members(id, true),
            _ => Vec::new(),
        }
    }

    /// How an own class is called, as in `Vec(x, y=...)`, if that is certain.
    pub fn class_usage(&self, id: ClassId, name: &str) -> Option<String> {
        Some(self.sources.classes.constructor(id)?.usage(name))
    }

    /// What an instance has from a base that is not the file's own.
    pub fn given_attributes(&self, ty: Ty<'a>) -> &'static [&'static str] {
        if let Ty::Instance(id) = ty { self.classes()[id].root.attributes() } else { &[] }
    }

    /// `None` if no line of this file gives it such an attribute.
    pub(in crate::check) fn own_attribute(
        &self,
        id: ClassId,
        of_instance: bool,
        name: &str,
    ) -> Option<Ty<'a>> {
        let classes = &self.sources.classes;
        let (root, attributes) = (classes.all[id].root, &classes.attributes);
        if attributes.stores_any
            || root == Root::Unknown
            || of_instance && classes.is_defined_below(id, name)
        {
            return Some(Ty::Unknown);
        }
        let stores = attributes.stores.get_key_value(name);
        let Some((owner, member)) = classes.inherited(id, name) else {
            return match stores {
                _ if root.may_have(name) => Some(Ty::Unknown),
                Some((name, _)) => Some(self.stored(name)),
                None => None,
            };
        };
        if self.is_open {
            self.note(Doubt::ELSEWHERE);
        }
        Some(match (member.kind, stores) {
            (MemberKind::Method(receiver, params, body), None) => match (receiver, of_instance) {
                (Receiver::Nothing, _) | (Receiver::Instance, false) => Ty::Def(params, body),
                _ => Ty::Bound(params, body),
            },
            (MemberKind::Value(value), _) if root == Root::Enum => {
                let is_member = match value.kind {
                    ExprKind::Call { .. } => classes.imported.callee(value) == Some("auto"),
                    ExprKind::Lambda { .. } | ExprKind::Name(_) | ExprKind::Attribute { .. } => {
                        false
                    }
                    _ => !name.starts_with('_'),
                };
                if is_member { Ty::Instance(owner) } else { Ty::Unknown }
            }
            (MemberKind::Value(value), _) => {
                let ty = self.shared(&classes.all[owner], member.name, value);
                stores.map_or(ty, |(name, _)| ty.or(self.stored(name)))
            }
            _ => Ty::Unknown,
        })
    }

    /// What is read through a name that the body of a class gives one value.
    fn shared(&self, class: &OwnClass<'a>, name: &Name, value: &'a Expr) -> Ty<'a> {
        self.remembered(&self.results, name.span.start, || {
            let Class { decorators, annotated, .. } = class.syntax;
            let is_default = (class.root == Root::NamedTuple || !decorators.is_empty())
                && annotated
                    .iter()
                    .any(|(it, kind)| it.text == name.text && *kind == Annotation::Field);
            match self.of(value) {
                _ if is_default => Ty::Unknown,
                // It becomes a method.
                Ty::Def(..) => Ty::Unknown,
                ty => ty,
            }
        })
    }

    /// What all the lines agree on that assign an attribute of this name, to anything.
    fn stored(&self, name: &'a str) -> Ty<'a> {
        if self.is_open {
            self.note(Doubt::ELSEWHERE);
        }
        self.remembered(&self.stored, name, || {
            let values = self.sources.classes.attributes.stores[name].iter();
            let types = values.map(|value| value.map_or(Ty::Unknown, |value| self.of(value)));
            match types.fold(Ty::Nothing, Ty::or) {
                Ty::Def(..) => Ty::Unknown,
                ty => ty,
            }
        })
    }
}
