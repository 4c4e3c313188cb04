//! What is said of a name, in a list of completions or on hover.

use subpy::check::{Ty, Types, each_expr};
use subpy::resolve::VariableId;
use subpy::{Field, Function, Span, Value, stdlib};
use subpy_message::{Message, msg};
use subpy_syntax::ast::{ExprKind, Name, StmtKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    Function,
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
        let (ty, mut item) = (types.of_variable(id), Item::plain(name, ItemKind::Variable));
        let names =
            |ty| types.records(ty).map(|record| record.name).collect::<Vec<_>>().join(" | ");
        match ty {
            Ty::Def(params, body) => {
                (item.kind, item.detail) = (ItemKind::Function, params.signature(name));
                if let Some(StmtKind::Expr(first)) = body.first().map(|first| &first.kind)
                    && let ExprKind::Str(docstring) = &first.kind
                {
                    item.doc = Message::verbatim(
                        docstring.lines().map(str::trim).collect::<Vec<_>>().join("\n"),
                    );
                }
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

/// What can follow a dot after a value of this type.
pub(crate) fn members<'a>(types: &Types<'a>, ty: Ty<'a>) -> Vec<Item> {
    let mut items: Vec<Item> =
        types.records(ty).flat_map(|record| record.fields).map(Item::field).collect();
    let builtin_types = if let Ty::Class(class) = ty { vec![class] } else { ty.builtin_types() };
    let methods = builtin_types.into_iter().flat_map(stdlib::methods);
    items.extend(methods.filter(|method| !method.name().starts_with('_')).map(Item::function));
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
    found
}
