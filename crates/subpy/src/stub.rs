//! A host's declarations, for Python's own editors and type checkers.

use super::Library;

impl Library {
    /// The text of a `.pyi` file, to be named after [`Library::module`].
    pub fn stub(&self) -> String {
        let docstring = |text: &str| format!("\"\"\"{}\"\"\"\n", text.replace('"', "'"));
        let mut stub = docstring("What the game gives to a script. This file is only for editors.");
        stub += "\nfrom dataclasses import dataclass\nfrom typing import Final\n\n";
        for constant in self.constants {
            stub += &format!(
                "{}: Final[{}] = {}\n",
                constant.name,
                constant.ty(),
                constant.value_text()
            );
            stub += &docstring(constant.doc);
        }
        for record in self.records {
            stub += &format!(
                "\n@dataclass(frozen=True)\nclass {}:\n    {}\n",
                record.name,
                docstring(record.doc)
            );
            for field in record.fields {
                stub += &format!("    {}: {}\n    {}", field.name, field.ty, docstring(field.doc));
            }
        }
        for function in self.functions.iter().copied().flatten() {
            let doc = format!("{} Fuel: {}.", function.doc, function.price_text());
            stub += &format!("\ndef {}:\n    {}", function.signature.text, docstring(&doc));
        }
        stub
    }

    /// The text of `__builtins__.pyi`, from which Pyright learns the names that need no import.
    pub fn builtins_stub(&self) -> String {
        let names: String = self.names().map(|name| format!("    {name} as {name},\n")).collect();
        let module = self.module.unwrap_or_default();
        format!(
            "# The names that need no import. This file is only for editors.\nfrom {module} import (\n{names})\n"
        )
    }

    /// The names of its constants and functions.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        let functions = self.functions.iter().copied().flatten().map(|function| function.name());
        self.constants.iter().map(|constant| constant.name).chain(functions)
    }
}
