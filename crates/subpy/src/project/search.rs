//! Finds and parses the modules that a main file imports, as Python would find them.

use std::collections::BTreeMap;
use std::sync::Arc;

use ahash::AHashMap;
use subpy_message::{Message, msg};
use subpy_syntax::ast::{Alias, Name, Stmt, StmtKind};
use subpy_syntax::{Code, Diagnostic, FileId, Parsed, Size, excerpt, limits};

use super::{Files, Folder, Found, python_modules, stars};
use crate::resolve::{Link, Links, no_module};
use crate::source::Sources;
use crate::{Library, stdlib};

/// One file, or a folder without `__init__.py`, which is like an empty one.
pub(super) struct Module {
    pub parsed: Parsed,
    pub links: Links,
    pub is_package: bool,
    /// What it imports, and whether the program may go on after that has failed.
    pub imports: Vec<(FileId, bool)>,
}

/// Why a module cannot be imported.
#[derive(Clone)]
enum Absence {
    /// Nothing is at this path, with or without `.py`.
    Missing(String),
    Refused(Code, Message, Message),
}

struct Search<'a> {
    library: &'static Library,
    folder: &'a dyn Folder,
    looked: BTreeMap<Box<str>, Found>,
    sources: Sources,
    size: Size,
    modules: Vec<Module>,
    /// By package and name.
    known: AHashMap<(Option<FileId>, Box<str>), Result<FileId, Absence>>,
}

/// The modules by [`FileId`].
pub(super) fn search(
    source: &str,
    library: &'static Library,
    folder: &dyn Folder,
) -> (Vec<Module>, Files) {
    let (looked, sources, size, modules, known) = Default::default();
    let mut search = Search { library, folder, looked, sources, size, modules, known };
    search.add(None, source, Links::default(), false);
    let mut next = 0;
    while let Some(module) = search.modules.get(next) {
        let mut statements = Vec::new();
        imports_in(&module.parsed.module.body, false, &mut statements);
        for (statement, is_guarded) in statements {
            search.follow(FileId(next as u32), &statement, is_guarded);
        }
        next += 1;
    }
    (search.modules, Files { sources: search.sources, looked: Some(Arc::new(search.looked)) })
}

/// Each import, and whether the program may outlive its failure: in a function or under a `try`.
fn imports_in(block: &[Stmt], is_guarded: bool, found: &mut Vec<(StmtKind, bool)>) {
    for stmt in block {
        if matches!(stmt.kind, StmtKind::Import(_) | StmtKind::FromImport { .. }) {
            found.push((stmt.kind.clone(), is_guarded));
        }
        let is_guarded = is_guarded || !matches!(stmt.kind, StmtKind::If { .. });
        stmt.each_block(&mut |inner| imports_in(inner, is_guarded, found));
    }
}

impl Search<'_> {
    fn module(&mut self, FileId(at): FileId) -> &mut Module {
        &mut self.modules[at as usize]
    }

    fn add(&mut self, path: Option<String>, text: &str, links: Links, is_package: bool) -> FileId {
        let file = self.sources.next_file();
        self.sources.add_at(path, text);
        let parsed = subpy_syntax::parse_among(text, file, &mut self.size);
        let links = Links { file, ..links };
        self.modules.push(Module { parsed, links, is_package, imports: Vec::new() });
        file
    }

    fn follow(&mut self, from: FileId, statement: &StmtKind, is_guarded: bool) {
        let mut reached = Vec::new();
        match statement {
            StmtKind::Import(aliases) => {
                for alias in aliases {
                    reached.extend(self.link(from, &alias.name, &[]));
                }
            }
            StmtKind::FromImport { module, names } => {
                let wanted = names.as_deref().unwrap_or_default();
                let Some(found) = self.link(from, module, wanted) else { return };
                reached.push(found);
                if self.module(found).is_package {
                    let listed = || stars::listed(&self.modules[found.0 as usize].parsed.module).0;
                    let listed = if names.is_none() { listed() } else { Vec::new() };
                    let named = wanted.iter().map(|alias| (&*alias.name.text, &alias.name));
                    for (text, at) in named.chain(listed.iter().map(|text| (&**text, module))) {
                        reached.extend(self.submodule(from, found, text, at));
                    }
                }
            }
            _ => {}
        }
        self.module(from).imports.extend(reached.into_iter().map(|file| (file, is_guarded)));
    }

    /// What `from package import text` may mean, if the package has no such global.
    fn submodule(
        &mut self,
        from: FileId,
        package: FileId,
        text: &str,
        at: &Name,
    ) -> Option<FileId> {
        let found = self.find(Some(package), text);
        if let Err(Absence::Refused(code, why, help)) = found.clone() {
            self.module(from).parsed.diagnostics.push(Diagnostic::new(code, at.span, why, help));
        }
        found.ok()
    }

    /// Notes what `name` means, unless that is one of the library's modules.
    fn link(&mut self, from: FileId, name: &Name, wanted: &[Alias]) -> Option<FileId> {
        let top = name.text.split('.').next().unwrap_or_default();
        if stdlib::module(self.library, top).is_some() {
            return None;
        }
        let chain = self.walk(from, &name.text);
        let found = chain.as_ref().ok().and_then(|chain| chain.last().copied());
        let link = match chain {
            Ok(chain) => Link::Own { chain, starred: Vec::new() },
            Err(Absence::Missing(path)) => {
                Link::Refused(no_module(self.library, name, wanted, Some(&path)))
            }
            Err(Absence::Refused(code, why, help)) => {
                Link::Refused(Diagnostic::new(code, name.span, why, help))
            }
        };
        self.module(from).links.imports.insert(name.span, link);
        found
    }

    /// The module that each part of a dotted name means.
    fn walk(&mut self, from: FileId, dotted: &str) -> Result<Vec<FileId>, Absence> {
        let absolute = dotted.trim_start_matches('.');
        let mut chain = Vec::new();
        if let dots @ 1.. = dotted.len() - absolute.len() {
            chain.push(self.package_above(from, dots)?);
        }
        for part in absolute.split('.').filter(|part| !part.is_empty()) {
            let package = chain.last().copied();
            if let Some(file) = package.filter(|&file| !self.module(file).is_package) {
                let name = excerpt(&self.module(file).links.name);
                let why = msg!("`{name}` is a file, so there are no modules in it");
                let help = msg!("write `from {name} import {part}`", part = excerpt(part));
                return Err(Absence::Refused(Code::MissingModule, why, help));
            }
            chain.push(self.find(package, part)?);
        }
        Ok(chain)
    }

    /// Where a relative import starts.
    fn package_above(&mut self, from: FileId, dots: usize) -> Result<FileId, Absence> {
        let steps = dots - usize::from(self.module(from).is_package);
        (0..steps).try_fold(from, |file, _| self.module(file).links.package).ok_or_else(|| {
            let why =
                msg!("these dots lead to the main file's folder or above, which is no package");
            let help = msg!(
                "leave the dots out, and name the module from the main file's folder, as in \
                 `import geometry` or `from brain import plans`"
            );
            Absence::Refused(Code::MissingModule, why, help)
        })
    }

    fn find(&mut self, package: Option<FileId>, name: &str) -> Result<FileId, Absence> {
        let key = (package, name.into());
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let found = self.read(package, name);
        self.known.insert(key, found.clone());
        found
    }

    fn look(&mut self, path: &str) -> Result<Found, Absence> {
        match self.looked.entry(path.into()).or_insert_with(|| self.folder.look(path)).clone() {
            Found::Refused { why, help } => Err(Absence::Refused(Code::UnreadableFile, why, help)),
            found => Ok(found),
        }
    }

    fn read(&mut self, package: Option<FileId>, name: &str) -> Result<FileId, Absence> {
        let dotted = match package {
            Some(package) => format!("{}.{name}", self.module(package).links.name),
            None => name.to_owned(),
        };
        let stem = dotted.replace('.', "/");
        if !name.chars().all(subpy_syntax::continues_name) || stem.len() > limits::PATH_BYTES {
            return Err(Absence::Missing(stem));
        }
        self.check_room(&stem)?;
        let is_folder = self.look(&stem)? == Found::Folder;
        let (init, plain) = (format!("{stem}/__init__.py"), format!("{stem}.py"));
        let (path, text, is_package) = if is_folder && let Found::File(text) = self.look(&init)? {
            (init, text, true)
        } else if let Found::File(text) = self.look(&plain)? {
            (plain, text, false)
        } else if is_folder {
            (format!("{stem}/"), "".into(), true)
        } else {
            return Err(Absence::Missing(stem));
        };
        let is_hidden = python_modules::hides_file(&dotted)
            || path.ends_with('/') && python_modules::hides_plain_folder(&dotted);
        if is_hidden {
            let why = msg!("Python would import its own module `{dotted}` here, and not `{path}`");
            let help = msg!("give your module another name");
            return Err(Absence::Refused(Code::UnsupportedModule, why, help));
        }
        if self.modules.len() >= limits::FILES {
            let why = msg!("a program has at most {most} files and packages", most = limits::FILES);
            let help = msg!("put small files together");
            return Err(Absence::Refused(Code::SourceTooLarge, why, help));
        }
        let links = Links { name: dotted.into(), package, ..Links::default() };
        let file = self.add(Some(path), &text, links, is_package);
        if let Some(package) = package {
            self.module(package).links.submodules.push((name.into(), file));
        }
        Ok(file)
    }

    /// Keeps what is read from the folder within bounds.
    fn check_room(&self, stem: &str) -> Result<(), Absence> {
        let (why, help) = if stem.matches('/').count() > limits::FOLDER_DEPTH {
            let most = limits::FOLDER_DEPTH;
            (msg!("a module is at most {most} folders deep"), msg!("move it nearer the main file"))
        } else if self.size.is_past_limit() || self.looked.len() > limits::PATHS {
            let why = msg!("the program is too large for any more files to be read");
            (why, msg!("remove what is not used"))
        } else {
            return Ok(());
        };
        Err(Absence::Refused(Code::SourceTooLarge, why, help))
    }
}
