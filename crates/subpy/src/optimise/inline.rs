//! Puts the body of a function in place of its call.

use super::Term;
use super::calls::miss;
use super::formula::{Formula, Step, Steps, Target};
use super::specialise::{Known, Specialiser};
use crate::ir::Priced;
use crate::price::VARIABLES;
use crate::runtime::{LEAST_WEIGHT, Place};
use crate::value::Value;

/// The most calls inside one another.
pub(super) const MOST_DEPTH: usize = 6;

/// The variables of a call that is being inlined.
#[derive(Clone, Default)]
pub(super) struct Frame {
    pub locals: Vec<Known>,
    /// Where the function itself is, unless it is a method.
    pub function: Option<Place>,
    /// Tells this call from others of the same function.
    pub path: usize,
    pub depth: usize,
}

impl Frame {
    /// That of a call that `formula` may make.
    pub fn inside(&self, formula: &Formula) -> Frame {
        let path = self.path.rotate_left(13) ^ std::ptr::from_ref(formula).addr();
        Frame { path, depth: self.depth + 1, ..Frame::default() }
    }
}

/// The steps that are left of a block, and of those around it.
#[derive(Clone, Copy)]
struct Rest<'a>(&'a [Priced<Step>], Option<&'a Rest<'a>>);

impl Specialiser<'_> {
    /// The result of a code for arguments that are kept.
    pub fn inline(
        &mut self,
        code: u32,
        mut args: Vec<Known>,
        keywords: &[Box<str>],
        mut frame: Frame,
    ) -> Option<Known> {
        let body = self.bodies.get(code as usize).and_then(Option::as_deref);
        let Some(body) = body.filter(|_| frame.depth <= MOST_DEPTH) else { return miss() };
        let named = args.split_off(args.len() - keywords.len());
        let (given, mut params) = (args.len(), args.into_iter().map(Some).collect::<Vec<_>>());
        params.resize(body.params.len(), None);
        let positions =
            keywords.iter().map(|key| body.params.iter().position(|(name, _)| name == key));
        if body
            .arity
            .bind(given, positions, |nth, at| params[at] = Some(named[nth].clone()))
            .is_err()
        {
            return miss();
        }
        for (param, (_, default)) in params.into_iter().zip(&body.params) {
            let value = param.or_else(|| self.known(default.as_ref()?, &frame))?;
            frame.locals.push(self.kept(value)?);
        }
        frame.locals.resize(body.size, Term::MISS.into());
        self.scope().price +=
            body.price + keywords.len() as u64 * (body.params.len() as u64 / VARIABLES);
        *self.weight.get_or_insert(0) += body.weight + LEAST_WEIGHT;
        self.run(Rest(&body.steps, None), frame)
    }

    fn run(&mut self, Rest(steps, around): Rest, mut frame: Frame) -> Option<Known> {
        for (at, Priced { price, inner: step }) in steps.iter().enumerate() {
            self.count_part()?;
            self.scope().price += price;
            match step {
                Step::Assign(pairs) => {
                    let values = pairs.iter().map(|(_, value)| {
                        self.known(value, &frame).and_then(|value| self.kept(value))
                    });
                    for ((target, formula), value) in
                        pairs.iter().zip(values.collect::<Option<Vec<_>>>()?)
                    {
                        self.assign(target, (formula, value), &mut frame)?;
                    }
                }
                Step::If(branches, orelse) => {
                    return self.branch(branches, orelse, &Rest(&steps[at + 1..], around), &frame);
                }
                Step::Return(value) => return self.known(value, &frame),
                Step::Raise => return miss(),
            }
        }
        match around {
            Some(&rest) => self.run(rest, frame),
            None => Some(Term::constant(Value::NONE).into()),
        }
    }

    /// Each arm goes on to the end of the function by itself.
    fn branch(
        &mut self,
        branches: &[(Priced<Formula>, Steps)],
        orelse: &[Priced<Step>],
        after: &Rest,
        frame: &Frame,
    ) -> Option<Known> {
        let Some(((test, then), others)) = branches.split_first() else {
            return self.run(Rest(orelse, Some(after)), frame.clone());
        };
        self.scope().price += test.price;
        let test = self.test(&test.inner, frame)?;
        let arm = |this: &mut Self, holds| match holds {
            true => this.run(Rest(then, Some(after)), frame.clone()),
            false => this.branch(others, orelse, after, frame),
        };
        let raises =
            |steps: &[Priced<Step>]| matches!(steps, [Priced { inner: Step::Raise, .. }, ..]);
        if !(raises(then) || (others.is_empty() && raises(orelse))) {
            return self.choose(test, arm);
        }
        // What follows a mere check of the arguments stays in this scope, and so its objects unmade.
        let goes_on = !raises(then);
        let check = self.choose(test, |_, holds| match holds == goes_on {
            true => Some(Term::constant(Value::NONE).into()),
            false => miss(),
        })?;
        self.kept(check)?;
        arm(self, goes_on)
    }

    fn assign(
        &mut self,
        target: &Target,
        (formula, value): (&Formula, Known),
        frame: &mut Frame,
    ) -> Option<()> {
        match target {
            &Target::Local(slot) => frame.locals[slot] = value,
            Target::Locals(slots) => {
                for (&slot, item) in slots.iter().zip(self.unpack(value, slots.len())?) {
                    let item = match item {
                        Known::Term(term) => {
                            let apart = Frame {
                                path: frame.path.wrapping_add(slot + 1),
                                ..Frame::default()
                            };
                            self.observed(term, formula, &apart).into()
                        }
                        object => object,
                    };
                    frame.locals[slot] = self.kept(item)?;
                }
            }
            Target::Field(name) => {
                let Known::Object(at) = frame.locals[0] else { return None };
                let (depth, object) = (self.scopes.len() - 1, &mut self.objects[at]);
                if !object.is_open
                    || object.depth != depth
                    || matches!(value, Known::Object(it) if it == at)
                {
                    return None;
                }
                match object.names.iter().position(|known| known.id == name.id) {
                    Some(slot) => object.items[slot] = value,
                    None => {
                        object.names.push(name.clone());
                        object.items.push(value);
                    }
                }
            }
        }
        Some(())
    }
}
