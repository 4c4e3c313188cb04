//! What is said of a name, in a list of completions or on hover.

use subpy::check::{Ty, Types, each_expr, each_stmt};
use subpy::resolve::{ScopeKind, VariableId};
use subpy::{Field, Function, Span, Value, stdlib};
use subpy_message::{Message, msg};
use subpy_syntax::ast::{ExprKind, Name, Stmt, StmtKind};

use crate::own;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    Function,
    Class,
    Field,
    Variable,
    Module,
    Keyword,
    Constant,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Item {
    pub label: String,
    pub kind: ItemKind,
    /// Its declaration, as Python.
    pub detail: String,
    /// Markdown.
    pub doc: Message,
}

impl Item {
    pub(crate) fn plain(label: &str, kind: ItemKind) -> Item {
        Item { label: label.into(), kind, detail: label.into(), doc: Message::default() }
    }

    pub(crate) fn field(field: &Field) -> Item {
        let detail = format!("{}: {}", field.name, field.ty);
        Item { label: field.name.into(), kind: ItemKind::Field, detail, doc: msg!(field.doc) }
    }

    fn function(function: &Function) -> Item {
        let doc =
            msg!("{doc}\n\nFuel: {price}.", doc = function.doc, price = function.price_text());
        Item {
            detail: function.signature.plain(),
            doc,
            ..Item::plain(function.name(), ItemKind::Function)
        }
    }

    /// A built-in, a name of the host's, or a member of a module.
    pub(crate) fn declared(types: &Types<'_>, name: &str, value: Value) -> Item {
        let library = types.library;
        let standard = stdlib::CONSTANTS.iter().flat_map(|&(_, constants)| constants);
        let mut constants = library.constants.iter().chain(standard);
        if let Some(function) = stdlib::function(library, value) {
            Item { label: name.into(), ..Item::function(function) }
        } else if let Some(constant) = constants.find(|constant| constant.name == name) {
            let detail = format!("{name} = {}", constant.value_text());
            Item { detail, doc: msg!(constant.doc), ..Item::plain(name, ItemKind::Constant) }
        } else if let Some(record) = library.records.iter().find(|record| record.name == name) {
            Item { doc: msg!(record.doc), ..Item::plain(name, ItemKind::Constant) }
        } else {
            Item::plain(
                name,
                if value.as_number().is_some() { ItemKind::Constant } else { ItemKind::Module },
            )
        }
    }

    pub(crate) fn variable(types: &Types<'_>, id: VariableId) -> Item {
        let variable = &types.analysis.scopes.variables[id];
        let name = &*variable.name;
        if let Some(value) = variable.imported {
            return Item::declared(types, name, value);
        }
        let member = variable
            .bindings
            .first()
            .filter(|_| types.analysis.scopes.scopes[variable.scope].kind == ScopeKind::Class);
        member
            .and_then(|&at| own::defined_at(types, name, at))
            .unwrap_or_else(|| Item::typed(types, name, types.of_variable(id)))
    }

    /// A variable or an attribute that holds a `ty`.
    pub(crate) fn typed<'a>(types: &Types<'a>, name: &str, ty: Ty<'a>) -> Item {
        let mut item = Item::plain(name, ItemKind::Variable);
        let names =
            |ty| types.records(ty).map(|record| record.name).collect::<Vec<_>>().join(" | ");
        match ty {
            Ty::Def(params, body) | Ty::Bound(params, body) => {
                item.detail = params.signature(name, matches!(ty, Ty::Bound(..)));
                (item.kind, item.doc) = (ItemKind::Function, docstring(body));
            }
            Ty::Own(id) => {
                let usage = types.class_usage(id, name).unwrap_or(item.detail);
                item.detail = format!("class {usage}");
                (item.kind, item.doc) =
                    (ItemKind::Class, docstring(&types.classes()[id].syntax.body));
            }
            Ty::Instance(id) => {
                let class = types.classes()[id].syntax;
                (item.detail, item.doc) =
                    (format!("{name}: {}", class.name.text), docstring(&class.body));
            }
            Ty::Records(_) => {
                item.detail = format!("{name}: {}", names(ty));
                let docs = types.records(ty).map(|record| msg!(record.doc));
                item.doc = docs.reduce(|one, other| msg!("{one} {other}")).unwrap_or_default();
            }
            Ty::ListOf(records) => {
                item.detail = format!("{name}: list[{}]", names(Ty::Records(records)))
            }
            Ty::Of(builtin) => item.detail = format!("{name}: {}", builtin.name()),
            _ => {}
        }
        item
    }
}

pub(crate) fn docstring(body: &[Stmt]) -> Message {
    if let Some(StmtKind::Expr(first)) = body.first().map(|first| &first.kind)
        && let ExprKind::Str(text) = &first.kind
    {
        return Message::verbatim(text.lines().map(str::trim).collect::<Vec<_>>().join("\n"));
    }
    Message::default()
}

/// What can follow a dot after a value of this type.
pub(crate) fn members<'a>(types: &Types<'a>, ty: Ty<'a>) -> Vec<Item> {
    let mut items: Vec<Item> =
        types.records(ty).flat_map(|record| record.fields).map(Item::field).collect();
    let builtin_types = if let Ty::Class(class) = ty { vec![class] } else { ty.builtin_types() };
    let methods = builtin_types.into_iter().flat_map(stdlib::methods);
    items.extend(methods.filter(|method| !method.name().starts_with('_')).map(Item::function));
    items.extend(own::members(types, ty));
    if let Ty::Module(module) = ty {
        let members = stdlib::members(types.library, module);
        items.extend(members.into_iter().map(|(name, value)| Item::declared(types, name, value)));
    }
    items
}

/// Whether a cursor at `offset` is in or just after `span`.
pub(crate) fn touches(span: Span, offset: usize) -> bool {
    (span.start as usize..=span.end as usize).contains(&offset)
}

/// The attribute at `offset`, and the type of what is before its dot.
pub(crate) fn attribute_at<'a>(types: &Types<'a>, offset: usize) -> Option<(&'a Name, Ty<'a>)> {
    let mut found = None;
    each_expr(&types.analysis.module.body, &mut |expr| {
        if let ExprKind::Attribute { object, name } = &expr.kind
            && touches(name.span, offset)
        {
            found = Some((name, types.of(object)));
        }
    });
    each_stmt(&types.analysis.module.body, &mut |stmt| {
        for target in stmt.targets() {
            target.each_attribute(&mut |object, name| {
                if touches(name.span, offset) {
                    found = Some((name, types.of(object)));
                }
            });
        }
    });
    found
}
