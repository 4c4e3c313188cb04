//! Turns the interpreter's events into steps, with their variables, and into fuel by line.

use std::collections::HashSet;
use std::ops::Range;

use arena_bot::Tracer;
use subpy::{Event, Variables, Watch};

use crate::variables::{BYTES_A_VARIABLE, Binding, Scope, StepVariables, size_of_bindings};
use crate::{Call, Detail, LineCost, Step, StepKind};

/// A window ends early once its steps have taken about so many bytes, which bounds its memory, and
/// with [`Detail::Everything`] its time.
const WINDOW_BYTES: usize = 24 << 20;

/// Counts every step, but keeps, and reads the variables of, only those in a window. So a long
/// call needs no more memory than a short one.
#[derive(Default)]
pub struct StepRecorder {
    call: Call,
    window: Range<u64>,
    /// Whether the variables have been read since the latest step began.
    has_read: bool,
    bytes: usize,
    /// The variables as they were last told.
    told_globals: Scope,
    told_calls: Vec<Scope>,
    /// The name of each call in progress, and the line that it has reached.
    stack: Vec<(String, Place)>,
    /// The paths of the files that have been entered.
    files: Vec<Option<String>>,
    /// Which of them the next function is in.
    next_file: usize,
    /// Indexed by file, and then by line.
    costs: Vec<Vec<Option<LineCost>>>,
    /// The line of the latest step of this call.
    line: Option<Place>,
    /// The fuel of this call that steps have been charged with.
    charged: u64,
}

#[derive(Clone, Copy)]
struct Place {
    file: usize,
    line: u32,
}

impl Tracer for StepRecorder {
    fn watching(&self) -> Watch {
        // Step number `total` is the next to begin, so the one before the window is watched too.
        let (next, Range { start, end }) = (self.call.total, self.window.clone());
        match start < end && start <= next && (next < end || (next == end && !self.has_read)) {
            true => Watch::Values,
            false => Watch::Lines,
        }
    }

    fn trace(&mut self, event: Event<'_>) {
        match event {
            Event::Enter { function, line, fuel_used } => {
                self.end_step(fuel_used);
                self.told_calls.truncate(self.stack.len());
                let line = Place { file: self.next_file, line };
                self.stack.push((function.to_owned(), line));
                self.begin_step(StepKind::Call, line, function, None);
            }
            Event::Line { line, fuel_used, .. } => {
                self.end_step(fuel_used);
                let file = self.stack.last().map_or(self.next_file, |(_, place)| place.file);
                self.begin_step(StepKind::Line, Place { file, line }, "", None);
            }
            Event::Assigned { name, value } => {
                if let Some(step) = self.kept_step() {
                    step.values.push((name.to_owned(), value.to_owned()));
                }
            }
            Event::Leave { value, fuel_used } => {
                self.end_step(fuel_used);
                if let (Some((left, _)), Some(&(_, line))) = (self.stack.pop(), self.stack.last()) {
                    self.begin_step(StepKind::Return, line, &left, value);
                }
            }
        }
    }

    fn trace_file(&mut self, path: Option<&str>) {
        let known = self.files.iter().position(|file| file.as_deref() == path);
        self.next_file = known.unwrap_or_else(|| {
            self.files.push(path.map(str::to_owned));
            self.costs.push(Vec::new());
            self.files.len() - 1
        });
    }

    fn inspect(&mut self, variables: Variables<'_>) {
        match std::mem::replace(&mut self.has_read, true) {
            true => {}
            false if self.call.total == self.window.start => self.read_opening(variables),
            false => self.read_step(variables),
        }
    }
}

impl StepRecorder {
    /// Keeps the steps whose numbers, counted from 0, are in `window`.
    pub fn new(window: Range<u64>, detail: Detail) -> Self {
        let after_steps = (detail == Detail::Everything).then(StepVariables::default);
        let call = Call { from: window.start, after_steps, ..Call::default() };
        Self { call, window, ..Self::default() }
    }

    /// The call, which has ended and used `fuel` in all.
    pub fn finish(mut self, fuel: u64) -> Call {
        self.end_call(fuel);
        Call { lines: self.costs(), fuel, ..self.call }
    }

    /// Ends a call that used `fuel` in all. The costs of the next are added to its own.
    pub(crate) fn end_call(&mut self, fuel: u64) {
        self.end_step(fuel);
        (self.line, self.charged) = (None, 0);
    }

    /// The lines that have run, in order.
    pub(crate) fn costs(&self) -> Vec<LineCost> {
        let mut costs: Vec<_> = self.costs.iter().flatten().flatten().cloned().collect();
        costs.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        costs
    }

    /// Notes the variables as they are before the window.
    pub(crate) fn read_opening(&mut self, variables: Variables) {
        self.told_globals = Scope::of_globals(variables);
        self.told_calls = Scope::of_calls(variables, usize::MAX);
        self.call.globals.clone_from(&self.told_globals.values);
        self.call.globals_omitted = self.told_globals.omitted;
        self.call.stack.clone_from(&self.told_calls);
    }

    /// Notes the variables as the latest step has left them.
    fn read_step(&mut self, variables: Variables) {
        let most = if self.call.after_steps.is_some() { usize::MAX } else { 1 };
        let (globals, mut calls) = (Scope::of_globals(variables), Scope::of_calls(variables, most));
        if let Some(after_steps) = &mut self.call.after_steps {
            let lines = self.stack.iter().map(|(_, place)| place.line);
            let all = [(&globals, 0)].into_iter().chain(calls.iter().zip(lines));
            let size = |(scope, _): (&Scope, _)| BYTES_A_VARIABLE + size_of_bindings(&scope.values);
            self.bytes += all.clone().map(size).sum::<usize>();
            after_steps.add(all);
        }
        self.told_calls.resize_with(self.stack.len(), Scope::default);
        let (Some(step), Some(locals), Some(told_locals)) =
            (self.call.steps.last_mut(), calls.pop(), self.told_calls.last_mut())
        else {
            return;
        };

        let assigned = std::mem::take(&mut step.values).into_iter();
        let assigned = assigned.map(|(name, then)| {
            let name = match &locals.module {
                Some(module) if locals.get(&name).is_none() => format!("{module}.{name}"),
                _ => name,
            };
            let now = locals.get(&name).or_else(|| globals.get(&name)).cloned();
            (name, now.unwrap_or(then))
        });
        let hidden = |(name, value): &Binding| match locals.get(name) {
            Some(_) => (format!("global {name}"), value.clone()),
            None => (name.clone(), value.clone()),
        };
        let changed =
            locals.changes_since(told_locals).cloned().chain(locals.losses_since(told_locals));
        let mut told = HashSet::new();
        let all =
            assigned.chain(changed).chain(globals.changes_since(&self.told_globals).map(hidden));
        let all = all.chain(globals.losses_since(&self.told_globals).map(|lost| hidden(&lost)));
        step.values = all.filter(|(name, _)| told.insert(name.clone())).collect();
        (self.told_globals, *told_locals) = (globals, locals);

        self.bytes +=
            size_of_bindings(&step.values) + step.returned.as_ref().map_or(0, String::len);
        if self.bytes > WINDOW_BYTES {
            self.window.end = self.call.total;
        }
    }

    /// The latest step, if it is in the window.
    fn kept_step(&mut self) -> Option<&mut Step> {
        self.call.steps.last_mut().filter(|_| self.call.total <= self.window.end)
    }

    fn cost(&mut self, Place { file, line }: Place) -> &mut LineCost {
        let (costs, first) = (&mut self.costs[file], self.call.total);
        costs.resize(costs.len().max(line as usize + 1), None);
        let unseen = || LineCost { file: self.files[file].clone(), line, first, runs: 0, fuel: 0 };
        costs[line as usize].get_or_insert_with(unseen)
    }

    /// What is spent before the first step is left for that step.
    fn end_step(&mut self, fuel_used: u64) {
        let Some(line) = self.line else { return };
        let spent = fuel_used.saturating_sub(self.charged);
        self.charged += spent;
        self.cost(line).fuel += spent;
        if let Some(step) = self.kept_step() {
            step.fuel += spent;
        }
    }

    fn begin_step(&mut self, kind: StepKind, line: Place, function: &str, returned: Option<&str>) {
        self.cost(line).runs += u64::from(kind != StepKind::Return);
        self.line = Some(line);
        if let Some((_, reached)) = self.stack.last_mut() {
            *reached = line;
        }
        if self.window.contains(&self.call.total) {
            self.call.steps.push(Step {
                kind,
                file: self.files[line.file].clone(),
                line: line.line,
                depth: self.stack.len(),
                function: function.to_owned(),
                returned: returned.map(str::to_owned),
                values: Vec::new(),
                fuel_before: self.charged,
                fuel: 0,
            });
        }
        self.call.total += 1;
        self.has_read = false;
    }
}
