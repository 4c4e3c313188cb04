//! A program of several files: finding them, and resolving and checking each among the others.

mod folder;
mod outside;
mod python_modules;
mod search;
mod stars;

use std::collections::BTreeSet;

use subpy_syntax::{Diagnostic, FileId};

use crate::check::{self, Analysis};
use crate::{Library, with_stack};
pub use folder::{Files, Folder, Found};

/// A main file and all that it imports, each analysed. [`Program::of`] compiles it.
///
/// ```
/// use subpy::{Library, Machine, Program, Project, Settings};
///
/// let folder = vec![("shapes/square.py", "def area(side):\n    return side * side")];
/// let main = "from shapes import square\nprint(square.area(3))";
/// let program = Program::of(Project::new(main, &Library::SCRIPT, &folder)).unwrap();
/// let mut machine = Machine::new(&program, Settings::default(), String::new());
/// machine.run(1_000).unwrap();
/// assert_eq!(machine.host::<String>(), "9\n");
/// ```
///
/// [`Program::of`]: crate::Program::of
pub struct Project {
    pub(crate) files: Files,
    pub(crate) library: &'static Library,
    /// By [`FileId`].
    pub(crate) analyses: Vec<Analysis>,
}

impl Project {
    /// Reads what `source` imports from `folder`, and what that imports in turn.
    pub fn new(source: &str, library: &'static Library, folder: &dyn Folder) -> Project {
        with_stack(|| {
            let (mut modules, files) = search::search(source, library, folder);
            stars::name_all(&mut modules, library);
            let outside = outside::Outside::of(&modules);
            let (mut first_global, mut captures_before) = (0, 0);
            let analyse = |module: search::Module| {
                let links = crate::resolve::Links { first_global, captures_before, ..module.links };
                let mut analysis = Analysis::linked(module.parsed, library, None, links);
                outside.iter().for_each(|outside| outside.apply(&mut analysis));
                first_global += analysis.scopes.global_names().len();
                captures_before += analysis.scopes.captures;
                analysis
            };
            Project { analyses: modules.into_iter().map(analyse).collect(), files, library }
        })
    }

    /// A program that has no folder, and so imports only the library's modules.
    pub fn alone(source: &str, library: &'static Library) -> Project {
        let analyses = vec![Analysis::new(source, library)];
        Project { files: Files::alone(source), library, analyses }
    }

    /// The program that `files` were read for.
    pub fn again(files: &Files, library: &'static Library) -> Project {
        match files.looked {
            Some(_) => Project::new(files.main(), library, files),
            None => Project::alone(files.main(), library),
        }
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn analysis(&self, FileId(at): FileId) -> &Analysis {
        &self.analyses[at as usize]
    }

    pub fn has_errors(&self) -> bool {
        self.analyses.iter().any(Analysis::has_errors)
    }

    /// What can be said without linting, file by file.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.check(|_, _, _| Vec::new())
    }

    /// The same, with what `lint` finds in each file, given its analysis and its text.
    pub fn check(
        &self,
        mut lint: impl FnMut(FileId, &Analysis, &str) -> Vec<Diagnostic>,
    ) -> Vec<Diagnostic> {
        let of_file = |file| {
            let analysis = self.analysis(file);
            let mut found = lint(file, analysis, self.files.text(file));
            found.extend(outside::unknown_members(self, analysis));
            check::merged(analysis, found)
        };
        let mut found: Vec<_> = with_stack(|| self.files.ids().flat_map(of_file).collect());
        // A main file that is also imported is two modules, whose mistakes are the same.
        let mut said = BTreeSet::new();
        let main = self.files.main();
        found.retain(|Diagnostic { span, code, .. }| {
            let is_main = span.file == FileId::MAIN || self.files.text(span.file) == main;
            !is_main || said.insert((span.start, span.end, *code))
        });
        found
    }

    /// As [`check::script`], for each file.
    pub fn check_script(&self) -> Vec<Diagnostic> {
        self.check(|_, analysis, source| check::lint_script(analysis, source))
    }
}
