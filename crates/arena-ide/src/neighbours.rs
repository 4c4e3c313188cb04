//! Completion and hover for what a file takes from the program's other files.

use subpy::check::each_stmt;
use subpy::resolve::MODULE;
use subpy::{Folder, Found, Span, stdlib};
use subpy_syntax::ast::StmtKind;
use subpy_syntax::continues_name;

use crate::{Item, Mode, word_start};

/// The folder of the program that a file is part of.
pub struct Neighbours<'a> {
    pub mode: Mode,
    pub folder: &'a dyn Folder,
    /// The dotted name of the package that the file is in, if it is in one.
    pub package: &'a str,
}

impl Neighbours<'_> {
    /// The globals of the own module that stands before the dot or the `import` at `offset`.
    pub fn complete(&self, source: &str, offset: usize) -> Vec<Item> {
        let before = &source[..word_start(source, offset)];
        let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let module = match line.split_whitespace().collect::<Vec<_>>()[..] {
            _ if line.contains('#') => None,
            ["from", module, "import", ..] => self.absolute(module),
            _ => line.strip_suffix('.').and_then(|line| self.meaning(source, last_dotted(line))),
        };
        module.map(|module| self.globals(&module)).unwrap_or_default()
    }

    /// The global of another file that the name at `offset` means, and the name's place.
    pub fn hover(&self, source: &str, offset: usize) -> Option<(Item, Span)> {
        let end = source.len() - source[offset..].trim_start_matches(continues_name).len();
        let meaning = self.meaning(source, last_dotted(&source[..end]))?;
        let (module, name) = meaning.rsplit_once('.')?;
        let item = self.globals(module).into_iter().find(|item| item.label == name)?;
        Some((item, Span::new(word_start(source, end), end)))
    }

    fn absolute(&self, module: &str) -> Option<String> {
        let name = module.trim_start_matches('.');
        let Some(up) = (module.len() - name.len()).checked_sub(1) else { return Some(name.into()) };
        let mut parts: Vec<_> = self.package.split('.').collect();
        parts.truncate(parts.len().checked_sub(up)?);
        parts.extend(Some(name).filter(|name| !name.is_empty()));
        Some(parts.join("."))
    }

    /// `dotted` with the full name of what its first part imports, unless more than imports bind it.
    fn meaning(&self, source: &str, dotted: &str) -> Option<String> {
        let (head, rest) = dotted.split_at(dotted.find('.').unwrap_or(dotted.len()));
        self.mode.ask(source, |types| {
            let (mut found, mut imports) = (None, 0);
            each_stmt(&types.analysis.module.body, &mut |stmt| {
                let (module, aliases) = match &stmt.kind {
                    StmtKind::Import(aliases) => (None, aliases),
                    StmtKind::FromImport { module, names: Some(names) } => (Some(module), names),
                    _ => return,
                };
                for alias in
                    aliases.iter().filter(|it| it.bound().text.split('.').next() == Some(head))
                {
                    imports += 1;
                    found = match module {
                        Some(from) => {
                            self.absolute(&from.text).map(|it| it + "." + &alias.name.text)
                        }
                        None => Some(alias.bound_module().to_owned()),
                    };
                }
            });
            let variables = types.analysis.scopes.variables.iter().filter(|it| *it.name == *head);
            let bindings: usize = variables.map(|variable| variable.bindings.len()).sum();
            found.filter(|_| bindings == imports).map(|found| found + rest)
        })
    }

    fn globals(&self, module: &str) -> Vec<Item> {
        let is_name = |part: &str| !part.is_empty() && part.chars().all(continues_name);
        let top = module.split('.').next().unwrap_or_default();
        if !module.split('.').all(is_name) || stdlib::module(self.mode.library(), top).is_some() {
            return Vec::new();
        }
        let stem = module.replace('.', "/");
        let text = |path: String| match self.folder.look(&path) {
            Found::File(text) => Some(text),
            _ => None,
        };
        let Some(text) = text(format!("{stem}/__init__.py")).or_else(|| text(format!("{stem}.py")))
        else {
            return Vec::new();
        };
        self.mode.ask(&text, |types| {
            let scopes = &types.analysis.scopes;
            let ids = scopes.scopes[MODULE].variables.iter();
            let own = ids.filter(|&&id| !scopes.variables[id].bindings.is_empty());
            own.map(|&id| Item::variable(types, id)).collect()
        })
    }
}

/// The names and dots that `text` ends with.
fn last_dotted(text: &str) -> &str {
    &text[text.trim_end_matches(|c| c == '.' || continues_name(c)).len()..]
}
