//! `misspelt-init`: a method that nothing calls is spelt nearly like `__init__`.

use subpy_message::msg;
use subpy_syntax::{Code, Diagnostic};

use super::Linter;
use super::classes::Method;

impl Linter<'_, '_> {
    pub(super) fn misspelt_inits(&mut self) {
        let classes = &self.types.sources.classes;
        for class in classes.all.iter().filter(|class| class.member("__init__").is_none()) {
            let is_meant = |Method { name, params, .. }: &&Method<'_>| {
                let written = class.as_written(&name.text);
                let looks_like_it = match &*written.trim_matches('_').to_ascii_lowercase() {
                    // Another file may call a plain `init`.
                    "init" => written.contains('_') || !self.types.is_open,
                    "int" => written == "__int__" && params.names().count() > 1,
                    "innit" | "inti" | "constructor" => true,
                    _ => false,
                };
                looks_like_it && !classes.attributes.reads.contains_key(&*name.text)
            };
            for Method { name, .. } in class.methods.iter().filter(is_meant) {
                let text = self.text(name.span);
                let message = msg!("`{text}` is not called when an instance is made");
                let help = msg!("write `__init__`, with two underscores at each end");
                self.found.push(Diagnostic::new(Code::MisspeltInit, name.span, message, help));
            }
        }
    }
}
