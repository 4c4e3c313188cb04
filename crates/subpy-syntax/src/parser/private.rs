//! Inside `class Tank`, the name `__hp` stands for `_Tank__hp`.

use std::rc::Rc;

use subpy_message::msg;

use super::Builder;
use crate::ast::Name;
use crate::{Code, Span, limits};

/// The name of the innermost class without its leading underscores, if that leaves anything.
pub(crate) type Owner = Option<Rc<str>>;

impl Builder<'_> {
    /// `name` is where the name of the class is written.
    pub(super) fn enter_class(&mut self, name: Span) {
        let name = crate::lexer::normalised(&self.words.source[name.range()]);
        self.owner = Some(name.trim_start_matches('_')).filter(|it| !it.is_empty()).map(Rc::from);
    }

    pub(super) fn mangle(&mut self, name: Name) -> Name {
        let text = &name.text;
        let is_private = text.starts_with("__") && !text.ends_with("__") && !text.contains('.');
        let Some(owner) = self.owner.as_ref().filter(|_| is_private) else { return name };
        self.mangled += owner.len();
        if self.mangled <= limits::MANGLED_BYTES {
            return Name { text: format!("_{owner}{text}").into(), ..name };
        }
        let limit = limits::MANGLED_BYTES >> 10;
        let message = msg!("private names repeat more than {limit} KiB of the names of classes");
        self.error(Code::SourceTooLarge, name.span, message, msg!("give the class a shorter name"));
        name
    }
}
