//! Turns the interpreter's events into steps and into fuel by line.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;
use subpy::Event;

/// What a [`Step`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    /// A function begins, at its `def`.
    Call,
    /// A statement, or another round of a loop, begins.
    Line,
    /// A function has ended, and the line that called it goes on.
    Return,
}

/// A stretch of a call that is spent on one line.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    /// How it began.
    pub kind: StepKind,
    /// Its line.
    pub line: u32,
    /// The calls in progress; 1 in `update` itself.
    pub depth: usize,
    /// The function that began or ended; empty for [`StepKind::Line`].
    pub function: String,
    /// What the function that ended gave, unless it failed.
    pub returned: Option<String>,
    /// The variables that it assigned or changed, with their new values.
    pub values: Vec<(String, String)>,
    /// The fuel that the call had used before it.
    pub fuel_before: u64,
    /// The fuel that it used.
    pub fuel: u64,
}

/// A call in progress.
#[derive(Clone, Debug, Serialize)]
pub struct Scope {
    /// The function's name.
    pub function: String,
    /// Its variables so far.
    pub values: BTreeMap<String, String>,
    #[serde(skip)]
    line: u32,
}

/// What one line has cost, apart from the lines of the functions that it calls.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct LineCost {
    /// Which line.
    pub line: u32,
    /// The number of its first step.
    pub first: u64,
    /// How often it began.
    pub runs: u64,
    /// All the fuel spent on it.
    pub fuel: u64,
}

/// Counts every step but keeps only those in a window, so a long call needs no more memory than a
/// short one.
#[derive(Default)]
pub struct StepRecorder {
    window: Range<u64>,
    pub total: u64,
    pub steps: Vec<Step>,
    /// The calls in progress just before the window.
    pub opening_stack: Vec<Scope>,
    stack: Vec<Scope>,
    /// Indexed by line.
    costs: Vec<Option<LineCost>>,
    /// The line of the latest step of this call.
    line: Option<u32>,
    /// The fuel of this call that steps have been charged with.
    charged: u64,
}

impl StepRecorder {
    pub fn new(window: Range<u64>) -> Self {
        Self { window, ..Self::default() }
    }

    pub fn hear(&mut self, event: Event) {
        match event {
            Event::Enter { function, line, fuel_used } => {
                self.end_step(fuel_used);
                let values = BTreeMap::new();
                self.stack.push(Scope { function: function.to_owned(), values, line });
                self.begin_step(StepKind::Call, line, function, None);
            }
            Event::Line { line, fuel_used, .. } => {
                self.end_step(fuel_used);
                self.begin_step(StepKind::Line, line, "", None);
            }
            Event::Assigned { name, value } => {
                if let Some(step) = self.kept_step() {
                    step.values.push((name.to_owned(), value.to_owned()));
                } else if let Some(scope) = self.stack.last_mut() {
                    scope.values.insert(name.to_owned(), value.to_owned());
                }
            }
            Event::Leave { value, fuel_used } => {
                self.end_step(fuel_used);
                if let (Some(left), Some(caller)) = (self.stack.pop(), self.stack.last()) {
                    self.begin_step(StepKind::Return, caller.line, &left.function, value);
                }
            }
        }
    }

    /// Ends a call of `update` that used `fuel` in all.
    pub fn end_call(&mut self, fuel: u64) {
        self.end_step(fuel);
        (self.line, self.charged) = (None, 0);
    }

    /// The lines that have run, in order.
    pub fn costs(&self) -> Vec<LineCost> {
        self.costs.iter().flatten().copied().collect()
    }

    fn kept_step(&mut self) -> Option<&mut Step> {
        self.steps.last_mut().filter(|_| self.total <= self.window.end)
    }

    fn cost(&mut self, line: u32) -> &mut LineCost {
        self.costs.resize(self.costs.len().max(line as usize + 1), None);
        let unseen = LineCost { line, first: self.total, runs: 0, fuel: 0 };
        self.costs[line as usize].get_or_insert(unseen)
    }

    /// What is spent before the first step is left for that step.
    fn end_step(&mut self, fuel_used: u64) {
        if self.total == self.window.start {
            self.opening_stack.clone_from(&self.stack);
        }
        let Some(line) = self.line else { return };
        let spent = fuel_used.saturating_sub(self.charged);
        self.charged += spent;
        self.cost(line).fuel += spent;
        if let Some(step) = self.kept_step() {
            step.fuel += spent;
        }
    }

    fn begin_step(&mut self, kind: StepKind, line: u32, function: &str, returned: Option<&str>) {
        self.cost(line).runs += u64::from(kind != StepKind::Return);
        self.line = Some(line);
        if let Some(scope) = self.stack.last_mut() {
            scope.line = line;
        }
        if self.window.contains(&self.total) {
            self.steps.push(Step {
                kind,
                line,
                depth: self.stack.len(),
                function: function.to_owned(),
                returned: returned.map(str::to_owned),
                values: Vec::new(),
                fuel_before: self.charged,
                fuel: 0,
            });
        }
        self.total += 1;
    }
}
