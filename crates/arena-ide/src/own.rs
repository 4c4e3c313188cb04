//! What is said of the file's own classes and their members.

use subpy::Span;
use subpy::check::{Member, MemberKind, OwnClass, Receiver, Ty, Types};

use crate::item::docstring;
use crate::{Item, ItemKind};

/// What can follow a dot after an own class or an instance of one. Of its special methods, none is
/// meant to be called so.
pub(crate) fn members<'a>(types: &Types<'a>, ty: Ty<'a>) -> Vec<Item> {
    let (Ty::Own(id) | Ty::Instance(id)) = ty else { return Vec::new() };
    let own = types.own_members(ty).into_iter().filter(|member| !member.name.is_dunder());
    let given = types.given_attributes(ty).iter().map(|name| Item::plain(name, ItemKind::Field));
    own.map(|it| member(types, &types.classes()[id], ty, it)).chain(given).collect()
}

/// The member of a class that is first bound at `at`.
pub(crate) fn defined_at(types: &Types<'_>, name: &str, at: Span) -> Option<Item> {
    let (id, class, found) = types.classes().iter().enumerate().find_map(|(id, class)| {
        Some((id, class, class.member(name).filter(|it| it.name.span == at)?))
    })?;
    Some(member(types, class, Ty::Own(id), found))
}

fn member<'a>(types: &Types<'a>, class: &OwnClass<'a>, of: Ty<'a>, member: Member<'a>) -> Item {
    let name = class.as_written(&member.name.text);
    match member.kind {
        MemberKind::Method(receiver, params, body) => {
            let is_bound = receiver == Receiver::Class
                || receiver == Receiver::Instance && matches!(of, Ty::Instance(_));
            let detail = params.signature(name, is_bound);
            Item { detail, doc: docstring(body), ..Item::plain(name, ItemKind::Function) }
        }
        MemberKind::Property(body) => {
            Item { doc: docstring(body), ..Item::plain(name, ItemKind::Field) }
        }
        _ => {
            let ty = types.attribute(of, &member.name.text).unwrap_or(Ty::Unknown);
            Item { kind: ItemKind::Field, ..Item::typed(types, name, ty) }
        }
    }
}
