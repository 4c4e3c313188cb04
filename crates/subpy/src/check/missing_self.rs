//! `missing-self`: a method lacks `self`, as a parameter or before an attribute.

use subpy_message::{Message, msg};
use subpy_syntax::ast::Name;
use subpy_syntax::{Code, Diagnostic, Severity, excerpt};

use super::Linter;
use super::classes::{ClassId, Classes, Method, Receiver};
use crate::resolve::Meaning;

/// What to do about a name in a method that nothing defines, if the cause is `self`.
pub(super) fn undefined(classes: &Classes<'_>, name: &Name) -> Option<Message> {
    let (class, method) = classes.method_around(name.span.start)?;
    let first = method.params.positional().first().map(|first| &*first.name.text);
    let has_receiver = method.receiver != Some(Receiver::Nothing);
    let text = excerpt(&name.text);
    match (&*name.text, first) {
        ("self", _) if method.receiver == Some(Receiver::Instance) => Some(ADD_PARAMETER),
        ("this", Some("self")) => Some(msg!("in Python, write `self`")),
        (_, Some(first @ ("self" | "cls"))) if has_receiver && has(classes, class, name) => {
            Some(msg!("write `{first}.{text}`", text = classes.all[class].as_written(&text)))
        }
        _ => None,
    }
}

pub(super) const ADD_PARAMETER: Message =
    msg!("a method is handed its instance first: start its parameters with `self`");

fn has(classes: &Classes<'_>, class: ClassId, name: &Name) -> bool {
    let assigns = |id: ClassId| classes.all[id].assigned.iter().any(|it| it.text == name.text);
    classes.inherited(class, &name.text).is_some() || classes.lineage(class).any(assigns)
}

impl Linter<'_, '_> {
    pub(super) fn methods_without_self(&mut self) {
        let classes = &self.types.sources.classes;
        for method in classes.all.iter().flat_map(|class| &class.methods) {
            let Method { name, params, receiver, .. } = *method;
            let is_read = matches!(self.types.analysis.scopes.meaning(name), Meaning::Variable(id) if self.types.reads(id) > 0);
            if receiver == Some(Receiver::Instance)
                && params.positional().is_empty()
                && params.rest.is_none()
                && !is_read
                && !classes.attributes.unbound.contains(&*name.text)
            {
                let message =
                    msg!("the method `{name}` has no `self`", name = self.text(name.span));
                let found = Diagnostic::new(Code::MissingSelf, name.span, message, ADD_PARAMETER);
                self.found.push(Diagnostic { severity: Severity::Warning, ..found });
            }
        }
    }

    /// A method assigns a variable that it never reads, and its instance has such an attribute.
    pub(super) fn variable_is_meant_as_attribute(&self, name: &Name) -> Option<Diagnostic> {
        let classes = &self.types.sources.classes;
        if !classes.attributes.reads.contains_key(&*name.text) {
            return None;
        }
        let (class, method) = classes.method_around(name.span.start)?;
        let first = &*method.params.positional().first()?.name.text;
        let is_in_init = &*method.name.text == "__init__";
        if first != "self" || !(is_in_init || has(classes, class, name)) {
            return None;
        }
        let text = self.text(name.span);
        let message = msg!("this makes a variable `{text}` for one call, and nothing reads it");
        let help = msg!("to keep it in the instance, write `self.{text}`");
        let found = Diagnostic::new(Code::MissingSelf, name.span, message, help);
        Some(Diagnostic { severity: Severity::Warning, ..found })
    }
}
