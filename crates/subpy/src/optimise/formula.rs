//! An expression that may turn out to have no effects, and a function whose body is made of such.

use std::sync::Arc;

use subpy_syntax::ast::{BinOp, CmpOp, LogicOp};

use super::Unary;
use crate::arity::Arity;
use crate::ir::Priced;
use crate::runtime::{Address, Function, OnFloats, Place};
use crate::stdlib::Attribute;
use crate::value::{Tag, Value};

pub(crate) enum Formula {
    Constant(Value),
    /// A variable that is sure to have a value, or a value that has been handed over.
    Place(Place),
    Variable(Address),
    /// In a [`Body`]: one of its own slots, and one of the values that the function holds.
    Local(usize),
    Held(usize),
    Cell(Box<Formula>),
    Attribute(Box<Formula>, Arc<Attribute>),
    Item(Box<[Formula; 2]>),
    Unary(Unary, Box<Formula>),
    Binary {
        op: BinOp,
        in_place: bool,
        operands: Box<[Formula; 2]>,
    },
    /// `max` or `min` of two.
    Extreme(bool, Box<[Formula; 2]>),
    Compare(Box<Formula>, Box<[(CmpOp, Priced<Formula>)]>),
    Logic(LogicOp, Box<[Priced<Formula>]>),
    Conditional(Box<(Formula, [Priced<Formula>; 2])>),
    /// A list or a tuple.
    Row(Tag, Box<[Formula]>),
    Native(&'static Function, Box<[Formula]>),
    /// With its price.
    OnFloats(OnFloats, u64, Box<[Formula]>),
    Call(Box<Call>),
    /// Leaves so many items in the [given places](Place::given).
    Unpacked(usize, Box<Formula>),
}

pub(crate) struct Call {
    /// No other call of the program has it.
    pub number: u32,
    /// What is called, or what has the method.
    pub callee: Formula,
    pub method: Option<Arc<Attribute>>,
    /// The last of them are named by `keywords`.
    pub args: Box<[Formula]>,
    pub keywords: Box<[Box<str>]>,
}

pub(crate) struct Body {
    /// With their defaults. They take the first slots.
    pub(super) params: Box<[(Box<str>, Option<Formula>)]>,
    pub(super) arity: Arity,
    pub(super) size: usize,
    pub(super) price: u64,
    pub(super) weight: u32,
    pub(super) steps: Steps,
}

pub(super) type Steps = Box<[Priced<Step>]>;

pub(super) enum Step {
    /// Each target gets one value, after all have been worked out.
    Assign(Box<[(Target, Formula)]>),
    If(Box<[(Priced<Formula>, Steps)]>, Steps),
    Return(Formula),
    /// Only the general nodes can go on from here.
    Raise,
}

pub(super) enum Target {
    Local(usize),
    Locals(Box<[usize]>),
    /// Of the instance that an `__init__` is given.
    Field(Arc<Attribute>),
}

impl Formula {
    /// A call of the first given value with the others.
    pub fn call_of_given(number: u32, count: usize, keywords: Box<[Box<str>]>) -> Formula {
        let args = (1..=count).map(Formula::given).collect();
        Formula::Call(Box::new(Call {
            number,
            callee: Formula::given(0),
            method: None,
            args,
            keywords,
        }))
    }

    pub fn truth(self) -> Formula {
        Formula::Unary(Unary::Truth, Box::new(self))
    }

    pub fn given(nth: usize) -> Formula {
        Formula::Place(Place::given(nth))
    }

    pub fn binary(op: BinOp, in_place: bool, operands: [Formula; 2]) -> Formula {
        Formula::Binary { op, in_place, operands: Box::new(operands) }
    }
}
