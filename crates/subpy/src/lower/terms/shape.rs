//! The generics that specialise an operator by the kind and the shapes of its operands.

use subpy_syntax::ast::BinOp;

use super::leaf::{Field, Item, Source};
use super::node;
use crate::ops::number::quick;
use crate::optimise::{Term, TermKind, Ty, Unary, computed_as};
use crate::runtime::{Place, Quick};
use crate::stdlib::hot;
use crate::value::Tag;
use crate::{Machine, Value};

/// What an operator works in.
pub(super) trait Kind: Copy + Into<Value> + Send + Sync + 'static {
    const TY: Ty;

    /// With `widens`, a float may stand for an integer that it equals.
    fn of(value: Value, widens: bool) -> Option<Self>;
}

impl Kind for f64 {
    const TY: Ty = Ty::Float;

    #[inline(always)]
    fn of(value: Value, widens: bool) -> Option<f64> {
        if value.tag == Tag::Float {
            return Some(value.f64());
        }
        seldom();
        let is_int = matches!(value.tag, Tag::Int | Tag::Bool);
        (widens && is_int && value.bits.wrapping_add(1 << 53) < 1 << 54).then(|| value.i64() as f64)
    }
}

/// Keeps the branch that calls it out of the way of the other.
#[cold]
#[inline(always)]
fn seldom() {}

impl Kind for i64 {
    const TY: Ty = Ty::Int;

    #[inline(always)]
    fn of(value: Value, _: bool) -> Option<i64> {
        (value.tag == Tag::Int).then(|| value.i64())
    }
}

impl Kind for Value {
    const TY: Ty = Ty::Any;

    #[inline(always)]
    fn of(value: Value, _: bool) -> Option<Value> {
        Some(value)
    }
}

/// An operand. It gives a value whose tag the compiler knows, unless `K` is `Value`.
pub(super) trait Get<K>: Send + Sync + 'static {
    fn get(&self, m: &mut Machine) -> Option<Value>;
}

/// With whether it may be widened. One that is expected to be a float may not: that it is one is
/// why its operator works in floats.
pub(super) struct Checked<S>(S, bool);

impl<S> Checked<S> {
    fn new(source: S, term: &Term) -> Checked<S> {
        Checked(source, term.ty != Ty::Float)
    }
}

impl<K: Kind, S: Source> Get<K> for Checked<S> {
    #[inline(always)]
    fn get(&self, m: &mut Machine) -> Option<Value> {
        K::of(self.0.value(m)?, self.1).map(K::into)
    }
}

pub(super) struct Fixed<K>(K);

impl<K: Kind> Get<K> for Fixed<K> {
    #[inline(always)]
    fn get(&self, _: &mut Machine) -> Option<Value> {
        Some(self.0.into())
    }
}

/// A sum, a difference or a product of two leaves.
pub(super) struct Small<A, B>(BinOp, A, B);

impl<K: Kind, A: Get<K>, B: Get<K>> Get<K> for Small<A, B> {
    #[inline(always)]
    fn get(&self, m: &mut Machine) -> Option<Value> {
        let (a, b) = (self.1.get(m)?, self.2.get(m)?);
        match self.0 {
            BinOp::Mul => quick(BinOp::Mul, a, b),
            BinOp::Add => quick(BinOp::Add, a, b),
            _ => quick(BinOp::Sub, a, b),
        }
    }
}

pub(super) enum Shape<K> {
    Node(Checked<Quick>),
    Fixed(Fixed<K>),
    Place(Checked<Place>),
}

/// More shapes, for the commonest operators.
pub(super) enum Rich<K> {
    Lean(Shape<K>),
    Field(Checked<Field>),
    Item(Checked<Item>),
    Places(Small<Checked<Place>, Checked<Place>>),
    Shifted(Small<Checked<Place>, Fixed<K>>),
    Fields(Small<Checked<Field>, Checked<Field>>),
}

/// Evaluates `$body` with `$name` as the operand's own shape.
macro_rules! by_shape {
    ($name:ident => $body:expr) => {
        match $name {
            Shape::Node($name) => $body,
            Shape::Fixed($name) => $body,
            Shape::Place($name) => $body,
        }
    };
    ($name:ident: $kind:ty => $body:expr) => {
        match $name {
            Rich::Lean($name) => by_shape!($name => $body),
            Rich::Field($name) => $body,
            Rich::Item($name) => $body,
            // Testing a constant keeps the compiler from making closures that are never used.
            _ if const { matches!(<$kind>::TY, Ty::Any) } => unreachable!("only numbers have these"),
            Rich::Places($name) => $body,
            Rich::Shifted($name) => $body,
            Rich::Fields($name) => $body,
        }
    };
}
pub(super) use by_shape;

impl<K: Kind> Get<K> for Shape<K> {
    #[inline(always)]
    fn get(&self, m: &mut Machine) -> Option<Value> {
        let shape = self;
        by_shape!(shape => Get::<K>::get(shape, m))
    }
}

impl<K: Kind> Shape<K> {
    pub fn of(term: &Term) -> Shape<K> {
        match (term.place(), term.value().and_then(|value| K::of(value, true))) {
            (Some(place), _) => Shape::Place(Checked::new(place, term)),
            (_, Some(constant)) => Shape::Fixed(Fixed(constant)),
            _ => Shape::Node(Checked::new(node(term), term)),
        }
    }
}

impl<K: Kind> Rich<K> {
    pub fn of(term: &Term) -> Rich<K> {
        let field = || Field::of(term).map(|field| Rich::Field(Checked::new(field, term)));
        let item = || Item::of(term).map(|item| Rich::Item(Checked::new(item, term)));
        field()
            .or_else(item)
            .or_else(|| Rich::small(term))
            .unwrap_or_else(|| Rich::Lean(Shape::of(term)))
    }

    fn small(term: &Term) -> Option<Rich<K>> {
        let &TermKind::Binary(op @ (BinOp::Add | BinOp::Sub | BinOp::Mul), ref parts) = &term.kind
        else {
            return None;
        };
        let [a, b] = &**parts;
        if K::TY == Ty::Any || computed_as(op, a.ty, b.ty) != K::TY {
            return None;
        }
        if let Some((first, second)) = Field::of(a).zip(Field::of(b)) {
            return Some(Rich::Fields(Small(op, Checked::new(first, a), Checked::new(second, b))));
        }
        let first = Checked::new(a.place()?, a);
        Some(match b.place() {
            Some(second) => Rich::Places(Small(op, first, Checked::new(second, b))),
            None => Rich::Shifted(Small(op, first, Fixed(K::of(b.value()?, true)?))),
        })
    }
}

/// What an operator gives, unless it misses.
pub(super) trait One:
    Fn(&mut Machine, Value) -> Option<Value> + Send + Sync + 'static
{
}
impl<F: Fn(&mut Machine, Value) -> Option<Value> + Send + Sync + 'static> One for F {}

pub(super) trait Two:
    Fn(&mut Machine, Value, Value) -> Option<Value> + Send + Sync + 'static
{
}
impl<F: Fn(&mut Machine, Value, Value) -> Option<Value> + Send + Sync + 'static> Two for F {}

pub(super) fn unary<K: Kind>(operand: Rich<K>, op: impl One) -> Quick {
    by_shape!(operand: K => Box::new(move |m| {
        let operand = Get::<K>::get(&operand, m)?;
        op(m, operand)
    }))
}

pub(super) fn binary<K: Kind>(operands: &[Term; 2], op: impl Two) -> Quick {
    let [a, b] = operands.each_ref().map(Rich::<K>::of);
    by_shape!(a: K => by_shape!(b: K => joined::<K, K>(a, b, op)))
}

/// As `binary`, for an operator that is rarer, or whose right operand is mostly simple.
pub(super) fn lean_binary<K: Kind>([a, b]: &[Term; 2], op: impl Two) -> Quick {
    let (a, b) = (Rich::<K>::of(a), Shape::<K>::of(b));
    by_shape!(a: K => by_shape!(b => joined::<K, K>(a, b, op)))
}

/// As `binary`, for an operator that is not worth a closure for each shape.
pub(super) fn rare_binary<K: Kind>(operands: &[Term; 2], op: impl Two) -> Quick {
    let [a, b] = operands.each_ref().map(Shape::<K>::of);
    joined::<K, K>(a, b, op)
}

/// `int(variable)`
struct Whole(Place);

impl Get<i64> for Whole {
    #[inline(always)]
    fn get(&self, m: &mut Machine) -> Option<Value> {
        hot::int(Some(self.0.get(m)).filter(|number| !number.in_heap())?)
    }
}

pub(super) fn indexing(object: Rich<Value>, index: &Term) -> Quick {
    let item = |m: &mut Machine, object, index| m.quick_item(object, index);
    if let TermKind::Unary(Unary::Int, number) = &index.kind
        && let Some(index) = number.place().map(Whole)
    {
        return by_shape!(object: Value => joined::<Value, i64>(object, index, item));
    }
    let index = Rich::<i64>::of(index);
    by_shape!(object: Value => by_shape!(index: i64 => joined::<Value, i64>(object, index, item)))
}

fn joined<A: Kind, B: Kind>(a: impl Get<A>, b: impl Get<B>, op: impl Two) -> Quick {
    Box::new(move |m| {
        let a = a.get(m)?;
        let b = b.get(m)?;
        op(m, a, b)
    })
}
