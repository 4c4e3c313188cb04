//! Finds out what a call, an operator or a constructor will run, and has the term check that.

use std::sync::Arc;

use subpy_syntax::ast::BinOp;

use super::formula::Call;
use super::inline::Frame;
use super::specialise::{Known, Specialiser};
use super::{Check, Fact, Term, TermKind, Ty};
use crate::price::{ARGUMENT, CALL, OBJECT, SLOT_SIZE};
use crate::runtime::{Maker, Place, Question, Special};
use crate::stdlib::{Arrangement, Attribute};
use crate::value::{Tag, Value};

pub(super) fn miss() -> Option<Known> {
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
}
