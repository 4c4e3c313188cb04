//! What a bot's variables hold at a step. Every value here is read from the machine.

use serde::Serialize;
use subpy::{Value, Variables};
use subpy_message::msg;
use ts_rs::TS;

use crate::catalogue::Catalogue;

/// The most variables that are shown of one call or of the globals.
const MOST_IN_SCOPE: usize = 1000;
/// The most that are shown of all calls together. The innermost come first.
const MOST_IN_CALLS: usize = 10_000;
/// What reading and keeping a variable is reckoned to take, besides its text.
pub const BYTES_A_VARIABLE: usize = 48;

/// A variable's name, and its value as `repr` cut at 200 characters.
pub type Binding = (String, String);

/// The variables of a call in progress, or the globals.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Scope {
    /// The function's name; empty for the globals.
    pub function: String,
    /// The path of its file from the bot's folder, unless that is the main file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip)]
    pub(crate) module: Option<String>,
    /// Those that have a value, parameters first.
    #[serde(serialize_with = "as_map")]
    pub values: Vec<Binding>,
    /// How many more there are than can be shown.
    pub omitted: usize,
}

fn as_map<S: serde::Serializer>(values: &[Binding], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(values.iter().map(|(name, value)| (name, value)))
}

impl Scope {
    pub(crate) fn of_globals(variables: Variables) -> Self {
        let own = variables.globals().map(|(name, value)| (name.to_owned(), value));
        let imported = variables.module_globals();
        let imported = imported.map(|(module, name, value)| (format!("{module}.{name}"), value));
        Self::read("", own.chain(imported), variables, MOST_IN_SCOPE)
    }

    /// The `most` innermost calls, outermost first.
    pub(crate) fn of_calls(variables: Variables, most: usize) -> Vec<Self> {
        let mut room = MOST_IN_CALLS;
        let read = variables.calls().rev().take(most).map(|call| {
            let scope =
                Self::read(call.function(), call.locals(), variables, room.min(MOST_IN_SCOPE));
            room -= scope.values.len();
            let [file, module] = [call.file(), call.module()].map(|it| it.map(str::to_owned));
            Self { file, module, ..scope }
        });
        let mut scopes: Vec<_> = read.collect();
        scopes.reverse();
        scopes
    }

    fn read(
        function: &str,
        mut all: impl Iterator<Item = (impl Into<String>, Value)>,
        variables: Variables,
        room: usize,
    ) -> Self {
        let shown = all.by_ref().take(room);
        let values = shown.map(|(name, value)| (name.into(), variables.show(value))).collect();
        Self { function: function.to_owned(), values, omitted: all.count(), ..Self::default() }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&String> {
        self.values.iter().find(|(own, _)| own == name).map(|(_, value)| value)
    }

    /// Those that it had at an `earlier` look, and that `del` or the end of an `except` has taken.
    pub(crate) fn losses_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = Binding> {
        let was_there = |&(at, (name, _)): &(usize, &Binding)| {
            self.omitted > 0
                || self.values.get(at).is_some_and(|now| now.0 == *name)
                || self.get(name).is_some()
        };
        let lost = earlier.values.iter().enumerate().filter(move |each| !was_there(each));
        lost.map(|(_, (name, _))| (name.clone(), msg!("(gone)").to_string()))
    }

    /// Those whose values differ from an `earlier` look at the same scope.
    pub(crate) fn changes_since<'a>(
        &'a self,
        earlier: &'a Self,
    ) -> impl Iterator<Item = &'a Binding> {
        // Nearly every variable is where it was.
        let was_there = |&(at, now): &(usize, &Binding)| match earlier.values.get(at) {
            Some(old) if old.0 == now.0 => old == now,
            _ => earlier.values.contains(now),
        };
        self.values.iter().enumerate().filter(move |each| !was_there(each)).map(|(_, now)| now)
    }
}

pub fn size_of_bindings(values: &[Binding]) -> usize {
    values.iter().map(|(name, value)| BYTES_A_VARIABLE + name.len() + value.len()).sum()
}

/// All the variables after each of some steps. What stays the same is stored once.
#[derive(Debug, Default, Serialize, TS)]
pub struct StepVariables {
    #[ts(as = "Vec<Binding>")]
    bindings: Catalogue<Binding>,
    #[ts(as = "Vec<StoredScope>")]
    scopes: Catalogue<StoredScope>,
    /// For each step, numbers in `scopes`: the globals, then the calls from the outermost in.
    stacks: Vec<Vec<u32>>,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize, TS)]
struct StoredScope {
    function: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    file: Option<String>,
    /// The line that it has reached; 0 for the globals.
    line: u32,
    /// Numbers in `bindings`.
    values: Vec<u32>,
    omitted: usize,
}

impl StepVariables {
    pub(crate) fn add<'a>(&mut self, scopes: impl Iterator<Item = (&'a Scope, u32)>) {
        let stored = scopes.map(|(Scope { function, file, values, omitted, .. }, line)| {
            let values = values.iter().map(|each| self.bindings.number(each.clone()).0).collect();
            let scope = StoredScope {
                function: function.clone(),
                file: file.clone(),
                line,
                values,
                omitted: *omitted,
            };
            self.scopes.number(scope).0
        });
        self.stacks.push(stored.collect());
    }
}
