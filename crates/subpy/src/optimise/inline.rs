//! Puts the body of a function in place of its call, with a check that it is the one called.

use std::sync::Arc;

use subpy_syntax::ast::BinOp;

use super::formula::{Call, Formula, Step, Steps, Target};
use super::specialise::{Known, Specialiser};
use super::{Check, Fact, Term, TermKind, Ty};
use crate::ir::Priced;
use crate::price::{ARGUMENT, CALL, OBJECT, SLOT_SIZE, VARIABLES};
use crate::runtime::{LEAST_WEIGHT, Maker, Place, Question, Special};
use crate::stdlib::{Arrangement, Attribute};
use crate::value::{Tag, Value};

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
    depth: usize,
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

fn miss() -> Option<Known> {
    Some(Term::MISS.into())
}

impl Specialiser<'_> {
    /// A value that has the class of `known` or is that class, and which of the two.
    fn subject(&mut self, known: &Known) -> Option<(Value, bool)> {
        match known {
            Known::Term(term) if term.ty != Ty::Any => None,
            Known::Term(term) => Some((self.sample(term)?, false)),
            &Known::Object(at) => Some((self.objects[at].class?.get(self.m), true)),
        }
    }

    pub fn is_instance(&mut self, known: &Known) -> bool {
        self.subject(known).is_some_and(|(value, is_class)| is_class || value.class().is_some())
    }

    pub fn answer(&mut self, instance: &Known, fact: &Fact) -> Option<u64> {
        let (subject, is_class) = self.subject(instance)?;
        fact.answer(self.m, subject, is_class)
    }

    /// What the class of a kept instance says, which the term from now on checks.
    pub fn ask(&mut self, instance: &Known, fact: Fact) -> Option<u64> {
        match instance {
            Known::Term(term) => self.ask_at(term.place()?, false, fact),
            &Known::Object(at) => self.ask_at(self.objects[at].class?, true, fact),
        }
    }

    fn ask_at(&mut self, subject: Place, is_class: bool, fact: Fact) -> Option<u64> {
        let answer = fact.answer(self.m, subject.get(self.m), is_class)?;
        self.require(Check::Fact { subject, is_class, fact: Arc::new(fact), answer });
        Some(answer)
    }

    pub fn require(&mut self, check: Check) {
        if !self.scopes.iter().flat_map(|scope| &scope.checks).any(|made| made.is_like(&check)) {
            self.scope().checks.push(check);
        }
    }

    pub fn call(&mut self, call: &Call, frame: &Frame, inner: Frame) -> Option<Known> {
        let mut callee = self.known(&call.callee, frame)?;
        let (mut args, keywords) = (self.each(&call.args, frame)?, &call.keywords);
        if let Some(name) = &call.method {
            callee = self.kept(callee)?;
            if let Some((code, is_bound)) = self.method(&callee, name) {
                args.splice(..0, is_bound.then_some(callee));
                return self.inline(code, args, keywords, inner);
            }
            callee = self.attribute(callee, name, inner.clone())?;
        }
        let place = self.made(callee).and_then(|callee| self.placed(callee))?;
        match place.get(self.m) {
            function @ Value { tag: Tag::Function, .. } => {
                self.require(Check::Code(place, function.extra()));
                self.inline(
                    function.extra(),
                    args,
                    keywords,
                    Frame { function: Some(place), ..inner },
                )
            }
            Value { tag: Tag::Class, .. } => self.construct(place, args, call, inner),
            _ => miss(),
        }
    }

    /// The code of a method of a kept instance or class, and whether it is given that.
    fn method(&mut self, receiver: &Known, name: &Arc<Attribute>) -> Option<(u32, bool)> {
        let class = match receiver {
            Known::Term(term) => term.place().filter(|place| place.get(self.m).tag == Tag::Class),
            Known::Object(_) => None,
        };
        [Question::Method, Question::Static].into_iter().find_map(|question| {
            let fact = Fact::Named(question, name.clone());
            let code = match class {
                Some(class) => self.ask_at(class, true, fact),
                None => self.ask(receiver, fact),
            };
            Some((code? as u32, class.is_none() && question == Question::Method))
        })
    }

    /// Calls a special method of the first of `args`.
    pub fn special(&mut self, which: Special, args: Vec<Known>, inner: Frame) -> Option<Known> {
        let args = args.into_iter().map(|arg| self.kept(arg)).collect::<Option<Vec<_>>>()?;
        let Some(code) = self.ask(&args[0], Fact::Special(Question::Method, which)) else {
            return miss();
        };
        self.scope().price += CALL + args.len() as u64 * ARGUMENT;
        self.inline(code as u32, args, &[], inner)
    }

    /// `a op b`, where only one side has a method to offer.
    pub fn overloaded(
        &mut self,
        op: BinOp,
        in_place: bool,
        [a, b]: [Known; 2],
        inner: Frame,
    ) -> Option<Known> {
        let (a, b, [own, reflected, changing]) =
            (self.kept(a)?, self.kept(b)?, Special::operator(op));
        let lacks = |which| Fact::Special(Question::Lacks, which);
        let (which, args) = if self.is_instance(&a) { (own, [a, b]) } else { (reflected, [b, a]) };
        if in_place && (which == reflected || self.ask(&args[0], lacks(changing)).is_none()) {
            return miss();
        }
        if self.is_instance(&args[1]) {
            if self.ask(&args[1], lacks(reflected)).is_none() {
                return miss();
            }
        } else {
            let other = self.made(args[1].clone())?;
            if !(other.value().is_some() && other.ty.is_number()) {
                let other = self.placed(other)?;
                self.require(Check::Plain(other));
            }
        }
        let result = self.special(which, args.into(), inner)?;
        let Known::Term(term) = &result else { return Some(result) };
        if matches!(
            term.kind,
            TermKind::Binary(..) | TermKind::Unary(..) | TermKind::Pair(_) | TermKind::Two(_)
        ) {
            return Some(result);
        }
        let ty = term.ty;
        let place = self.placed(term.clone())?;
        self.require(Check::Answer(place));
        Some(Term { ty, kind: TermKind::Place(place) }.into())
    }

    fn construct(
        &mut self,
        class: Place,
        mut args: Vec<Known>,
        call: &Call,
        inner: Frame,
    ) -> Option<Known> {
        let keywords = &call.keywords;
        self.scope().price += OBJECT;
        match self.m.plain_maker(class.get(self.m)) {
            Some(Maker::Fields(..)) => {
                let fact = Fact::Fields(call.number, args.len(), keywords.clone());
                match self.ask_at(class, true, fact) {
                    Some(answer) => self.arranged(class, Arrangement(answer), &args, keywords),
                    None => miss(),
                }
            }
            Some(Maker::Init(init)) => {
                let at = self.new_object(Tag::Instance, Some(class), Vec::new());
                self.objects[at].is_open = true;
                args.insert(0, Known::Object(at));
                let Known::Term(result) = self.inline(init.extra(), args, keywords, inner)? else {
                    return None;
                };
                result.value().filter(|result| result.is_none())?;
                let names = self.objects[at].names.clone();
                let Some(slots) = self.ask_at(class, true, Fact::Init(init.extra(), names)) else {
                    return miss();
                };
                self.scope().bytes += slots * SLOT_SIZE;
                self.objects[at].items.resize(slots as usize, Term::constant(Value::UNSET).into());
                self.objects[at].is_open = false;
                Some(Known::Object(at))
            }
            _ => miss(),
        }
    }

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
