//! What the name under the cursor is.

use subpy::Span;
use subpy::resolve::Meaning;

use crate::item::{attribute_at, members, touches};
use crate::{Item, Mode};

/// The name or attribute at a byte offset, and its place.
pub fn hover(mode: Mode, source: &str, offset: usize) -> Option<(Item, Span)> {
    mode.ask(source, |types| {
        if let Some((name, object)) = attribute_at(types, offset) {
            let item = members(types, object).into_iter().find(|item| {
                *item.label == *name.text || item.label == source[name.span.range()]
            })?;
            return Some((item, name.span));
        }
        let occurrence =
            types.analysis.scopes.occurrences.iter().find(|at| touches(at.name.span, offset))?;
        let item = match occurrence.meaning {
            Meaning::Variable(id) => Item::variable(types, id),
            Meaning::Builtin(value) => Item::declared(types, &occurrence.name.text, value),
            Meaning::Undefined => return None,
        };
        Some((item, occurrence.name.span))
    })
}
