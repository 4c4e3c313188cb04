//! What scripts do with their own modules: import them, and read and assign their attributes.

use subpy_syntax::FileId;

use crate::error::cut;
use crate::price::{COPIED_BYTES, ENTRY, IMPORT, ITEM};
use crate::runtime::{Address, LEAST_WEIGHT, Stage};
use crate::value::{Tag, Value};
use crate::{ErrorKind, Machine, Message, Result, fail, msg, refuse};

/// The help for a name that is not among those of an own module.
pub(crate) fn own_choices<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Message {
    match subpy_syntax::Speller::brief().nearest(name, known.take(MOST_COMPARED)) {
        Some(near) => msg!("did you mean `{near}`?"),
        None => msg!("give it a value at the top level of that file, with `=`, `def` or `class`"),
    }
}

const MOST_COMPARED: usize = 64;

impl Machine {
    /// The module of `file`. It runs now, after its packages, unless it has run or is running.
    pub(crate) fn import(&mut self, file: FileId) -> Result<Value> {
        self.pay(IMPORT)?;
        let has_begun = |m: &Machine| matches!(m.stage(file), Stage::Running | Stage::Done);
        let package = self.module(file).package;
        if let Some(package) = package.filter(|_| !has_begun(self)) {
            self.descending(LEAST_WEIGHT / 4, |m| m.import(package))?;
        }
        if !has_begun(self) {
            self.run_module(file)?;
            if let Some(package) = package {
                let name = self.module(file).name.rsplit('.').next().unwrap_or_default();
                let slot = self.module_slot(package, name).expect("a submodule has a global");
                Address::global(slot).set(self, self.module_value(file));
            }
        }
        Ok(self.module_value(file))
    }

    /// The file of an own module, unless that has been run again since.
    fn file_of(&self, module: Value) -> Result<FileId> {
        let file = module.own_module().expect("it is an own module");
        if self.module_value(file).is(module) {
            return Ok(file);
        }
        let name = cut(&self.module(file).name);
        self.refuse_of_module(
            msg!("this `{name}` is left from an import that failed and was then done again"),
            msg!("import `{name}` again here"),
        )
    }

    fn refuse_of_module<T>(&self, message: Message, hint: Message) -> Result<T> {
        refuse!(self, RuntimeError, message; hint)
    }

    fn paid_slot(&self, file: FileId, name: &str) -> Result<Option<usize>> {
        self.pay(ITEM + name.len() as u64 / COPIED_BYTES)?;
        Ok(self.module_slot(file, name))
    }

    fn extras(&self, file: FileId) -> Option<Value> {
        Some(Address::global(self.module(file).extras).get(self)).filter(|dict| !dict.is_unset())
    }

    /// `module.name` of an own module, if it has that.
    pub(crate) fn module_member(&mut self, module: Value, name: &str) -> Result<Option<Value>> {
        let file = self.file_of(module)?;
        match (self.paid_slot(file, name)?, self.extras(file)) {
            (Some(slot), _) => Ok(self.module_global(file, slot)),
            (None, Some(extras)) => self.str(name).and_then(|key| self.get(extras, key)),
            (None, None) => Ok(None),
        }
    }

    /// `module.name` of an own module.
    pub(crate) fn module_attribute(&mut self, module: Value, name: &str) -> Result<Value> {
        if let Some(member) = self.module_member(module, name)? {
            return Ok(member);
        }
        let file = self.file_of(module)?;
        let (owner, name) = (self.module_name(file), cut(name));
        let message = msg!("module '{owner}' has no attribute '{name}'");
        self.absent(ErrorKind::AttributeError, message, module, &name)
    }

    fn module_name(&self, file: FileId) -> String {
        cut(&self.module(file).name)
    }

    /// Raises that a module lacks a name. The hint is made only if somebody is to read it.
    fn absent(
        &mut self,
        kind: ErrorKind,
        message: Message,
        module: Value,
        name: &str,
    ) -> Result<Value> {
        let is_running = self.stage(self.file_of(module)?) == Stage::Running;
        self.pay(name.len() as u64 / COPIED_BYTES)?;
        let subject = [module, self.str(name)?];
        self.raise(kind, message, None);
        Err(match is_running {
            true => self.word_later(subject, |m, it, error| error.hint = m.why_absent(it, true)),
            false => self.word_later(subject, |m, it, error| error.hint = m.why_absent(it, false)),
        })
    }

    fn why_absent(&self, [module, name]: [Value; 2], was_running: bool) -> Option<Message> {
        let (file, name) = (module.own_module()?, &*self.str_of(name));
        let global = self.module_slot(file, name).map(|slot| &self.modules().globals[slot]);
        let module = self.module_name(file);
        Some(if global.is_some_and(|global| global.submodule.is_some()) {
            msg!("add `import {module}.{name}`")
        } else if global.is_some() && was_running {
            msg!(
                "files import each other in a circle, and `{module}` has not yet run that far; \
                 write `import {module}` and use the name inside a function"
            )
        } else {
            let globals = &self.modules().globals[self.module(file).slots.clone()];
            own_choices(name, globals.iter().map(|global| &*global.name).filter(|it| *it != name))
        })
    }

    /// `module.name = value` of an own module.
    pub(crate) fn set_module_attribute(
        &mut self,
        module: Value,
        name: &str,
        value: Value,
    ) -> Result<()> {
        let file = self.file_of(module)?;
        if let Some(slot) = self.paid_slot(file, name)? {
            Address::global(slot).set(self, value);
            return Ok(());
        }
        if self.module(file).builtins.contains(name) {
            let (module, name) = (self.module_name(file), cut(name));
            return self.refuse_of_module(
                msg!("the built-in `{name}` that `{module}` uses cannot be hidden from outside"),
                msg!("choose another name"),
            );
        }
        let extras = self.extras(file).map_or_else(|| self.new_table(Tag::Dict), Ok)?;
        Address::global(self.module(file).extras).set(self, extras);
        let key = self.str(name)?;
        self.insert(extras, key, value)
    }

    /// `del module.name` of an own module.
    pub(crate) fn delete_module_attribute(&mut self, module: Value, name: &str) -> Result<()> {
        self.module_attribute(module, name)?;
        let file = self.file_of(module)?;
        match (self.module_slot(file, name), self.extras(file)) {
            (Some(slot), _) => Address::global(slot).set(self, self.deleted_global(slot)),
            (None, Some(extras)) => drop(self.str(name).and_then(|key| self.remove(extras, key))?),
            (None, None) => {}
        }
        Ok(())
    }

    /// What a global holds once it is deleted: the built-in that it hid, or nothing.
    fn deleted_global(&self, slot: usize) -> Value {
        let global = &self.modules().globals[slot];
        if global.hides_builtin { global.first_value } else { Value::UNSET }
    }

    fn submodule(&self, package: FileId, name: &str) -> Option<FileId> {
        self.modules().globals[self.module_slot(package, name)?].submodule
    }

    /// The first half of `from module import name`: runs the submodule that is meant, if one is.
    pub(crate) fn import_submodule(&mut self, module: Value, name: &str) -> Result<()> {
        let file = self.file_of(module)?;
        if self.module(file).is_package
            && self.module_member(module, name)?.is_none()
            && let Some(submodule) = self.submodule(file, name)
        {
            self.import(submodule)?;
        }
        Ok(())
    }

    /// The second half. In a circle of imports, a submodule is not yet an attribute of its package.
    pub(crate) fn imported(&mut self, module: Value, name: &str) -> Result<Value> {
        if module.own_module().is_none() {
            return self.refuse_of_module(
                msg!("a package on the way to `{name}` has been replaced", name = cut(name)),
                msg!("give the variable in `__init__.py` another name than the folder's"),
            );
        }
        if let Some(member) = self.module_member(module, name)? {
            return Ok(member);
        }
        let file = self.file_of(module)?;
        let has_begun = |&file: &FileId| matches!(self.stage(file), Stage::Running | Stage::Done);
        if let Some(submodule) = self.submodule(file, name).filter(has_begun) {
            return Ok(self.module_value(submodule));
        }
        let (owner, name) = (self.module_name(file), cut(name));
        let message = msg!("cannot import name '{name}' from '{owner}'");
        self.absent(ErrorKind::ImportError, message, module, &name)
    }

    /// `from module import *`, in the file `into`.
    pub(crate) fn import_all(&mut self, from: FileId, into: FileId) -> Result<()> {
        let (module, into) = (self.import(from)?, self.module_value(into));
        let Some(all) = self.module_member(module, "__all__")? else {
            for name in self.public_names(from)? {
                let value = self.module_attribute(module, &name)?;
                self.set_module_attribute(into, &name, value)?;
            }
            return Ok(());
        };
        let names = self.listed_names(all)?;
        names.iter().try_for_each(|name| self.import_submodule(module, name))?;
        for name in &names {
            if self.module(from).is_package && self.module_member(module, name)?.is_none() {
                // Python would look for a file of this name now.
                return self.refuse_of_module(
                    msg!("`__all__` lists `{name}`, which the package lacks", name = cut(name)),
                    msg!("list the package's own names and files, each written out as a string"),
                );
            }
            let value = self.module_attribute(module, name)?;
            self.set_module_attribute(into, name, value)?;
        }
        Ok(())
    }

    fn public_names(&self, file: FileId) -> Result<Vec<String>> {
        self.pay_items(self.module(file).slots.len())?;
        let extras =
            self.extras(file).and_then(|extras| self.entries(extras)).into_iter().flatten();
        let mut names = Vec::new();
        for name in self.globals_of(file).map(|(name, _)| self.paid_copy(name)) {
            names.push(name?);
        }
        for (key, _) in extras {
            names.push(self.paid_copy(&self.str_of(key))?);
        }
        names.retain(|name| !name.starts_with('_'));
        Ok(names)
    }

    fn listed_names(&self, all: Value) -> Result<Vec<String>> {
        let Some(items) = self.items(all) else {
            let message = msg!("`__all__` must be a list or a tuple, not {}", self.type_name(all));
            return self
                .refuse_of_module(message, msg!("write `__all__ = [\"first\", \"second\"]`"));
        };
        let mut size = 0;
        let mut name = |&item: &Value| match self.text(item) {
            Some(name) => {
                size += crate::price::STR_SIZE + name.len() as u64;
                self.afford(size).and_then(|()| self.paid_copy(&name))
            }
            None => {
                fail!(self, TypeError, "Item in __all__ must be str, not {}", self.type_name(item))
            }
        };
        items.iter().map(&mut name).collect()
    }

    fn paid_copy(&self, name: &str) -> Result<String> {
        self.pay(ENTRY + name.len() as u64 / COPIED_BYTES).map(|()| name.to_owned())
    }
}
