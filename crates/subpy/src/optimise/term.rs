//! A formula as it is specialised: with types, and with no calls of the script's.
//!
//! Terms have no effects, so they may be worked out in any order. Each is worked out once, if only
//! to find that it misses.

use std::sync::Arc;

use subpy_syntax::ast::{BinOp, CmpOp};

use super::{Fact, computed_as};
use crate::ir::Priced;
use crate::runtime::{Address, Function, Key, OnFloats, Place};
use crate::stdlib::Attribute;
use crate::value::{Tag, Value};

/// What a term is expected to give. Whatever relies on a kind of number checks it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ty {
    Int,
    Float,
    /// Either of those.
    Number,
    /// This one is certain.
    Bool,
    Any,
    /// It always misses.
    Never,
}

#[derive(Clone)]
pub(crate) struct Term {
    pub ty: Ty,
    pub kind: TermKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Not,
    Truth,
    Abs,
    Sqrt,
    Int,
    Len,
    Square,
}

#[derive(Clone)]
pub(crate) enum TermKind {
    Constant(Value),
    Place(Place),
    /// It may have no value.
    Variable(Address),
    Cell(Box<Term>),
    /// One of the values that a function holds.
    Held(Place, usize),
    /// That of one of the fields of a class.
    Default(Place, usize),
    /// An attribute that is simply a field, and any other.
    Field(Box<Term>, Key),
    Attribute(Box<Term>, Arc<Attribute>),
    /// An item of a list or a tuple, and any other.
    Item(Box<[Term; 2]>),
    Lookup(Box<[Term; 2]>),
    Unary(Unary, Box<Term>),
    Binary(BinOp, Box<[Term; 2]>),
    /// `max` or `min` of two.
    Extreme(bool, Box<[Term; 2]>),
    Compare(CmpOp, Box<[Term; 2]>),
    Native(&'static Function, Vec<Term>),
    /// With its price.
    OnFloats(OnFloats, u64, Vec<Term>),
    /// The test, and the values if it holds and if not.
    Choice(Box<(Term, [Priced<Term>; 2])>),
    /// The first if it has this truth, and else the second.
    Either(bool, Box<(Term, Priced<Term>)>),
    Between(Box<Between>),
    /// With its class. Its memory is owed already.
    Row(Tag, Option<Place>, Vec<Term>),
    /// A tuple of two small integers.
    Pair(Box<[Term; 2]>),
    /// A tuple that needs memory only if its items are not two small integers.
    Two(Box<[Term; 2]>),
    Block(Box<Block>),
    Miss,
}

/// Such as `0 <= x < width`, on numbers.
#[derive(Clone)]
pub(crate) struct Between {
    pub operands: [Term; 3],
    /// `<` or `<=`.
    pub ops: [CmpOp; 2],
    /// Of the second comparison.
    pub price: u64,
}

/// What comes before a value.
#[derive(Clone)]
pub(crate) struct Block {
    pub price: u64,
    pub bytes: u64,
    pub lets: Vec<(Place, Term)>,
    pub checks: Vec<Check>,
    pub value: Term,
    /// The outermost has the weight of the calls that it stands for, and requests the memory.
    pub weight: Option<u32>,
}

/// What must be true of the value in a place.
#[derive(Clone)]
pub(crate) enum Check {
    Float(Place),
    /// It is no string, and has no special methods.
    Plain(Place),
    /// It is a value, and not `NotImplemented`.
    Answer(Place),
    /// It is a list or a tuple of so many items.
    Length(Place, usize),
    /// It is a function of this code.
    Code(Place, u32),
    /// Its class gives this answer, or it does as a class.
    Fact {
        subject: Place,
        is_class: bool,
        fact: Arc<Fact>,
        answer: u64,
    },
}

impl Check {
    pub fn subject(&self) -> Place {
        use Check::*;
        let (Float(subject)
        | Plain(subject)
        | Answer(subject)
        | Length(subject, _)
        | Code(subject, _)
        | Fact { subject, .. }) = self;
        *subject
    }

    /// Whether the two say the same of a function or a class.
    pub fn is_like(&self, other: &Check) -> bool {
        self.subject() == other.subject()
            && match (self, other) {
                (Check::Code(_, a), Check::Code(_, b)) => a == b,
                (
                    Check::Fact { fact: a, is_class: x, .. },
                    Check::Fact { fact: b, is_class: y, .. },
                ) => a.key() == b.key() && x == y,
                _ => false,
            }
    }
}

impl Ty {
    pub fn of(value: Value) -> Ty {
        match value.tag {
            Tag::Int => Ty::Int,
            Tag::Float => Ty::Float,
            _ => Ty::Any,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Ty::Int | Ty::Float | Ty::Number)
    }

    /// That of something that is one or the other.
    pub fn or(self, other: Ty) -> Ty {
        match (self, other) {
            (Ty::Never, ty) | (ty, Ty::Never) => ty,
            _ if self == other => self,
            _ if self.is_number() && other.is_number() => Ty::Number,
            _ => Ty::Any,
        }
    }
}

impl Term {
    pub const MISS: Term = Term { ty: Ty::Never, kind: TermKind::Miss };

    pub fn constant(value: Value) -> Term {
        let ty = if value.tag == Tag::Bool { Ty::Bool } else { Ty::of(value) };
        Term { ty, kind: TermKind::Constant(value) }
    }

    pub fn any(kind: TermKind) -> Term {
        Term { ty: Ty::Any, kind }
    }

    pub fn value(&self) -> Option<Value> {
        if let TermKind::Constant(value) = self.kind { Some(value) } else { None }
    }

    /// Where it is, for a reader that misses anyway if there is no value.
    pub fn place(&self) -> Option<Place> {
        match self.kind {
            TermKind::Place(place) => Some(place),
            TermKind::Variable(address) => address.register().map(Place::from),
            _ => None,
        }
    }

    pub fn is_surely_float(&self) -> bool {
        matches!(self.kind, TermKind::OnFloats(..))
            || matches!(&self.kind, TermKind::Binary(op, parts) if computed_as(*op, parts[0].ty, parts[1].ty) == Ty::Float)
    }

    pub fn choice(test: Term, arms: [Priced<Term>; 2]) -> Term {
        let ty = arms[0].inner.ty.or(arms[1].inner.ty);
        Term { ty, kind: TermKind::Choice(Box::new((test, arms))) }
    }
}
