//! Turns a formula into a term for the values that it meets now, and the types that it has met.
//!
//! It learns a value by running the term that it has just made, so no operator is written again here.

use ahash::{AHashMap, AHashSet};
use subpy_syntax::ast::BinOp;

use super::formula::{Body, Formula};
use super::forward::forward;
use super::inline::Frame;
use super::objects::Object;
use super::{Block, Check, Term, TermKind, Ty, Unary, simplify};
use crate::ir::Priced;
use crate::runtime::{Place, Special};
use crate::{Machine, Value};

/// The most parts that a term may have.
const MOST_PARTS: usize = 400;

/// The value of a term as things stand, unless it misses.
pub(crate) type Sampler = fn(&Term, &mut Machine) -> Option<Value>;

/// What the parts of a formula have met so far. Each goes by its address and the calls around it.
#[derive(Default)]
pub(crate) struct Seen {
    types: AHashMap<(usize, usize), Ty>,
    /// Those that have read something that takes the slower way.
    unusual: AHashSet<usize>,
}

/// What a part of a formula has come to.
#[derive(Clone)]
pub(super) enum Known {
    Term(Term),
    /// One of [`Specialiser::objects`].
    Object(usize),
}

impl From<Term> for Known {
    fn from(term: Term) -> Known {
        Known::Term(term)
    }
}

/// What runs only on some condition, or all of the formula.
#[derive(Default)]
pub(super) struct Scope {
    pub price: u64,
    pub bytes: u64,
    pub lets: Vec<(Place, Term)>,
    pub checks: Vec<Check>,
}

/// Its methods give `None` when the formula turns out to be too large, or to have an effect.
pub(super) struct Specialiser<'a> {
    pub m: &'a mut Machine,
    pub bodies: &'a [Option<Box<Body>>],
    sampler: Sampler,
    seen: &'a mut Seen,
    pub scopes: Vec<Scope>,
    pub objects: Vec<Object>,
    temporaries: usize,
    parts: usize,
    /// Of all the calls, once there is one or something is made.
    pub weight: Option<u32>,
    /// The values at hand would lead here. Elsewhere they are only a hint.
    pub is_reached: bool,
}

/// The term, and how much work it was to make.
pub(crate) fn specialise(
    formula: &Formula,
    bodies: &[Option<Box<Body>>],
    seen: &mut Seen,
    (m, sampler): (&mut Machine, Sampler),
) -> (Option<Term>, usize) {
    let (scopes, objects) = (vec![Scope::default()], Vec::new());
    let (temporaries, parts, weight, is_reached) = (0, 0, None, true);
    let mut this = Specialiser {
        m,
        bodies,
        sampler,
        seen,
        scopes,
        objects,
        temporaries,
        parts,
        weight,
        is_reached,
    };
    let value = this.term(formula, &Frame::default());
    (value.map(|value| this.close(value, this.weight)), this.parts)
}

impl Specialiser<'_> {
    pub fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("the outermost stays")
    }

    pub fn sample(&mut self, term: &Term) -> Option<Value> {
        (self.sampler)(term, self.m)
    }

    pub fn count_part(&mut self) -> Option<()> {
        self.parts += 1;
        (self.parts <= MOST_PARTS).then_some(())
    }

    /// Gives a term that has no type yet the one that `formula` has had.
    pub fn observed(&mut self, term: Term, formula: &Formula, frame: &Frame) -> Term {
        if term.ty != Ty::Any {
            return term;
        }
        let now = self.sample(&term).map(Ty::of);
        self.is_reached &= now.is_some();
        let key = (std::ptr::from_ref(formula).addr(), frame.path);
        let seen = self.seen.types.entry(key).or_insert(Ty::Never);
        *seen = seen.or(now.filter(|ty| self.is_reached || ty.is_number()).unwrap_or(Ty::Never));
        Term { ty: if *seen == Ty::Never { Ty::Any } else { *seen }, ..term }
    }

    /// Whether the part that `inner` is for is unusual now, or has ever been.
    pub fn has_been(&mut self, is_unusual: bool, inner: &Frame) -> bool {
        self.seen.unusual.extend(is_unusual.then_some(inner.path));
        self.seen.unusual.contains(&inner.path)
    }

    /// Has the scope at a depth work a term out into a place.
    pub fn keep_in(&mut self, depth: usize, term: Term) -> Option<Term> {
        let place = Place::temporary(self.temporaries)?;
        self.temporaries += 1;
        Some(self.put(depth, place, term))
    }

    fn put(&mut self, depth: usize, place: Place, term: Term) -> Term {
        let (value, ty) = (self.sample(&term), term.ty);
        self.is_reached &= value.is_some();
        place.set(self.m, value.unwrap_or(Value::NONE));
        self.scopes[depth].lets.push((place, term));
        Term { ty, kind: TermKind::Place(place) }
    }

    /// The same in a form that may be used any number of times, or never.
    pub fn kept(&mut self, known: Known) -> Option<Known> {
        match known {
            Known::Term(term)
                if !matches!(term.kind, TermKind::Constant(_) | TermKind::Place(_)) =>
            {
                self.keep_in(self.scopes.len() - 1, term).map(Known::Term)
            }
            _ => Some(known),
        }
    }

    /// A place that holds it, or that has no value if it has none.
    pub fn placed(&mut self, term: Term) -> Option<Place> {
        term.place().or_else(|| self.keep_in(self.scopes.len() - 1, term)?.place())
    }

    /// Ends a scope.
    pub fn close(&mut self, value: Term, weight: Option<u32>) -> Term {
        let Scope { price, bytes, lets, checks } = self.scopes.pop().expect("it is open");
        let mut block = Block { price, bytes, lets, checks, value, weight };
        forward(&mut block);
        if (price, bytes, weight) == (0, 0, None)
            && block.lets.is_empty()
            && block.checks.is_empty()
        {
            return block.value;
        }
        Term { ty: block.value.ty, kind: TermKind::Block(Box::new(block)) }
    }

    pub fn term(&mut self, formula: &Formula, frame: &Frame) -> Option<Term> {
        self.known(formula, frame).and_then(|known| self.made(known))
    }

    fn both(&mut self, [a, b]: &[Formula; 2], frame: &Frame) -> Option<[Known; 2]> {
        Some([self.known(a, frame)?, self.known(b, frame)?])
    }

    pub fn paid(&mut self, formula: &Priced<Formula>, frame: &Frame) -> Option<Known> {
        self.scope().price += formula.price;
        self.known(&formula.inner, frame)
    }

    pub fn known(&mut self, formula: &Formula, frame: &Frame) -> Option<Known> {
        self.count_part()?;
        let known = match formula {
            &Formula::Constant(value) => return Some(Term::constant(value).into()),
            &Formula::Local(slot) => return Some(frame.locals[slot].clone()),
            &Formula::Place(place) => Term::any(TermKind::Place(place)).into(),
            &Formula::Variable(address) => Term::any(TermKind::Variable(address)).into(),
            &Formula::Held(at) => Term::any(TermKind::Held(frame.function?, at)).into(),
            Formula::Cell(cell) => {
                Term::any(TermKind::Cell(Box::new(self.term(cell, frame)?))).into()
            }
            Formula::Attribute(object, attribute) => {
                let object = self.known(object, frame)?;
                self.attribute(object, attribute, frame.inside(formula))?
            }
            Formula::Item(parts) => {
                let [object, index] = self.both(parts, frame)?;
                self.item(object, index, frame.inside(formula))?
            }
            Formula::Unary(op @ (Unary::Not | Unary::Truth), operand) => {
                simplify::unary(*op, self.test(operand, frame)?).into()
            }
            Formula::Unary(op, operand) => {
                let operand = self.known(operand, frame)?;
                self.unary(*op, operand, frame.inside(formula))?
            }
            Formula::Binary { op, in_place, operands } => {
                let operands = self.both(operands, frame)?;
                self.binary(*op, *in_place, operands, frame.inside(formula))?
            }
            Formula::Extreme(is_max, parts) => {
                let [a, b] = [self.term(&parts[0], frame)?, self.term(&parts[1], frame)?];
                let ty = if a.ty == b.ty && a.ty.is_number() { a.ty } else { Ty::Number };
                Term { ty, kind: TermKind::Extreme(*is_max, Box::new([a, b])) }.into()
            }
            Formula::Compare(first, links) => {
                let first = self.term(first, frame)?;
                self.compare(first, links, frame)?
            }
            Formula::Logic(op, operands) => self.logic(*op, operands, frame)?,
            Formula::Conditional(parts) => {
                let test = self.test(&parts.0, frame)?;
                self.choose(test, |this, holds| this.paid(&parts.1[usize::from(!holds)], frame))?
            }
            Formula::Row(tag, items) => {
                let items = self.each(items, frame)?;
                self.row(*tag, items)?
            }
            Formula::Native(function, args) => {
                let args = args.iter().map(|arg| self.term(arg, frame)).collect::<Option<_>>()?;
                Term::any(TermKind::Native(function, args)).into()
            }
            &Formula::OnFloats(quick, price, ref args) => {
                let args = args.iter().map(|arg| self.term(arg, frame)).collect::<Option<_>>()?;
                Term { ty: Ty::Float, kind: TermKind::OnFloats(quick, price, args) }.into()
            }
            Formula::Call(call) => self.call(call, frame, frame.inside(formula))?,
            Formula::Unpacked(count, value) => {
                let value = self.known(value, frame)?;
                for (nth, item) in self.unpack(value, *count)?.into_iter().enumerate() {
                    let item = self.made(item)?;
                    self.put(0, Place::given(nth), item);
                }
                Term::constant(Value::NONE).into()
            }
        };
        Some(match known {
            Known::Term(term) => self.observed(term, formula, frame).into(),
            object => object,
        })
    }

    pub fn each(&mut self, formulas: &[Formula], frame: &Frame) -> Option<Vec<Known>> {
        formulas.iter().map(|it| self.known(it, frame).and_then(|known| self.kept(known))).collect()
    }

    fn unary(&mut self, op: Unary, operand: Known, inner: Frame) -> Option<Known> {
        let which = match op {
            Unary::Negate => Some(Special::NEG),
            Unary::Abs => Some(Special::ABS),
            _ => None,
        };
        match which.filter(|_| self.is_instance(&operand)) {
            Some(which) => self.special(which, vec![operand], inner),
            None => Some(simplify::unary(op, self.made(operand)?).into()),
        }
    }

    fn binary(
        &mut self,
        op: BinOp,
        in_place: bool,
        [a, b]: [Known; 2],
        inner: Frame,
    ) -> Option<Known> {
        if self.is_instance(&a) || self.is_instance(&b) {
            return self.overloaded(op, in_place, [a, b], inner);
        }
        Some(simplify::binary(op, self.made(a)?, self.made(b)?).into())
    }
}
