//! A call of a script as a debugger shows it.

use serde::Serialize;
use ts_rs::TS;

use crate::variables::{Binding, Scope, StepVariables};

/// How much is told of the variables at each step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// Only [`Step::values`].
    #[default]
    Changes,
    /// [`Call::after_steps`] as well.
    Everything,
}

/// What a [`Step`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    /// A function or the body of a class begins, or a generator goes on, at its `def` or `class`.
    Call,
    /// A statement, or another round of a loop, begins.
    Line,
    /// A function has ended or has yielded, and the line that called it goes on.
    Return,
}

/// A stretch of a call that is spent on one line.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Step {
    /// How it began.
    pub kind: StepKind,
    /// The path of its file from the bot's folder, unless that is the main file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub file: Option<String>,
    /// Its line.
    pub line: u32,
    /// The calls in progress; 1 in `update` itself.
    pub depth: usize,
    /// The function that began or ended; empty for [`StepKind::Line`].
    pub function: String,
    /// What the function that ended gave, unless it failed.
    pub returned: Option<String>,
    /// The variables of its own call, and the globals, that it assigned or that have changed since
    /// they were last told. A global that a local hides is called `global NAME`, and one of
    /// an imported module `MODULE.NAME`.
    pub values: Vec<Binding>,
    /// The fuel that the call had used before it.
    pub fuel_before: u64,
    /// The fuel that it used.
    pub fuel: u64,
}

/// What one line has cost, apart from the lines of the functions that it calls.
#[derive(Clone, Debug, Serialize, TS)]
pub struct LineCost {
    /// The path of its file from the bot's folder, unless that is the main file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub file: Option<String>,
    /// Which line.
    pub line: u32,
    /// The number of its first step.
    pub first: u64,
    /// How often it began.
    pub runs: u64,
    /// All the fuel spent on it.
    pub fuel: u64,
}

/// One call of a script, with those of its steps that were asked for.
#[derive(Debug, Default, Serialize, TS)]
pub struct Call {
    /// The global variables just before the first of `steps`.
    pub globals: Vec<Binding>,
    /// How many more there are than can be shown.
    pub globals_omitted: usize,
    /// The number of the first of `steps`.
    pub from: u64,
    /// The calls in progress just before that step, outermost first.
    #[ts(skip)]
    pub stack: Vec<Scope>,
    /// The steps that were asked for, or the first of them if their variables are very many.
    pub steps: Vec<Step>,
    /// All the variables after each of `steps`, with [`Detail::Everything`].
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(as = "StepVariables")]
    pub after_steps: Option<StepVariables>,
    /// The number of steps in the whole call.
    pub total: u64,
    /// Each line that ran in the whole call.
    pub lines: Vec<LineCost>,
    /// The fuel of the whole call.
    pub fuel: u64,
}
