//! Special methods: finding them, and calling them or any other method with no bound object made.

use subpy_syntax::ast::{BinOp, CmpOp};

use super::{Flag, Machine, Name};
use crate::error::Result;
use crate::fail;
use crate::price::{ARGUMENT, CALL, OBJECT};
use crate::types::Type;
use crate::value::{Tag, Value};

/// A name that the interpreter itself looks up in a class.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Special(u32);

macro_rules! specials {
    ($($constant:ident $name:literal)*; $($operator:literal)*) => {
        #[allow(clippy::upper_case_acronyms, non_camel_case_types)]
        enum Position { $($constant,)* OPERATORS }

        impl Special {
            $(pub const $constant: Special = Special(Position::$constant as u32);)*

            /// Each operator has three: its own, the reflected and the one in place.
            const NAMES: &[&str] = &[
                $(concat!("__", $name, "__"),)*
                $(
                    concat!("__", $operator, "__"),
                    concat!("__r", $operator, "__"),
                    concat!("__i", $operator, "__"),
                )*
            ];
        }
    };
}

// The comparisons are in the order of `CmpOp`, and the operators in that of `BinOp`.
specials! {
    EQ "eq" NE "ne" LT "lt" LE "le" GT "gt" GE "ge"
    INIT "init" REPR "repr" STR "str" FORMAT "format" HASH "hash" BOOL "bool" CALL "call"
    LEN "len" CONTAINS "contains" ITER "iter" NEXT "next" REVERSED "reversed"
    GET_ITEM "getitem" SET_ITEM "setitem" DELETE_ITEM "delitem"
    NEG "neg" POS "pos" INVERT "invert" ABS "abs" ROUND "round" INT "int" FLOAT "float"
    COPY "copy" DEEP_COPY "deepcopy" POST_INIT "post_init" MATCH_ARGS "match_args";
    "add" "sub" "mul" "truediv" "floordiv" "mod" "pow" "lshift" "rshift" "and" "or" "xor"
}

impl Special {
    /// The ids of the names in a program's source start here.
    pub const COUNT: u32 = Special::NAMES.len() as u32;

    /// For one of the six that order or equate.
    pub fn comparison(op: CmpOp) -> Special {
        [Special::EQ, Special::NE, Special::LT, Special::LE, Special::GT, Special::GE][op as usize]
    }

    /// The method of `op`, the reflected one, and the one in place.
    pub fn operator(op: BinOp) -> [Special; 3] {
        [0, 1, 2].map(|nth| Special(Position::OPERATORS as u32 + 3 * op as u32 + nth))
    }

    #[inline(always)]
    pub fn name(self) -> Name<'static> {
        Name { id: self.0, text: Special::NAMES[self.0 as usize] }
    }

    /// How a method that `dataclass` has made tells which it is.
    pub fn value(self) -> Value {
        Value::int(self.0.into())
    }

    pub fn is_one(name: &str) -> bool {
        Special::NAMES.contains(&name)
    }
}

/// What an attribute turns out to be.
#[derive(Clone, Copy)]
pub(crate) enum Found {
    Value(Value),
    /// Something to call with this first argument.
    Method(Value, Value),
}

impl Machine {
    /// What the class of `value` defines by this name.
    #[inline(always)]
    pub(crate) fn special(&mut self, value: Value, which: Special) -> Result<Option<Value>> {
        let Some(class) = self.class_of(value) else { return Ok(None) };
        let member = self.member(class, which.name())?;
        Ok(self.class_value(&member))
    }

    /// Calls a special method of the first of `args`, if its class has it. They all stay alive.
    #[inline(always)]
    pub(crate) fn call_special<const N: usize>(
        &mut self,
        which: Special,
        args: [Value; N],
    ) -> Result<Option<Value>> {
        self.special(args[0], which)?.map(|method| self.call_method(method, args)).transpose()
    }

    /// Calls an attribute of the class of the first of `args`. They all stay alive.
    #[inline(never)]
    pub(crate) fn call_method<const N: usize>(
        &mut self,
        method: Value,
        args: [Value; N],
    ) -> Result<Value> {
        self.holding(
            args,
            #[inline(always)]
            |m| {
                if method.tag != Tag::Function {
                    return m.call_other_method(method, &args);
                }
                m.pay(CALL + N as u64 * ARGUMENT)?;
                m.invoke_counted(method, args, &[])
            },
        )
    }

    #[inline(never)]
    fn call_other_method(&mut self, method: Value, args: &[Value]) -> Result<Value> {
        let class = self.class_of(args[0]).expect("it has found a method");
        let found = self.reached(method, Some(args[0]), class)?;
        let (callee, start) = self.begin_call(found);
        self.stack.extend(args[1..].iter().copied());
        self.call_on_stack(callee, start)
    }

    /// Roots what is to be called, and pushes its first argument if it has one. Gives it, and where
    /// its arguments start.
    #[inline(always)]
    pub(crate) fn begin_call(&mut self, found: Found) -> (Value, usize) {
        let (Found::Value(callee) | Found::Method(callee, _)) = found;
        self.root(callee);
        let start = self.stack.len();
        if let Found::Method(_, receiver) = found {
            self.stack.push(receiver);
        }
        (callee, start)
    }

    /// What an attribute of `class` is when it is reached through an instance, or through the class.
    #[inline]
    pub(crate) fn reached(
        &mut self,
        held: Value,
        instance: Option<Value>,
        class: Value,
    ) -> Result<Found> {
        Ok(match (held.object_type(), instance) {
            (None, Some(instance)) if held.tag == Tag::Function => Found::Method(held, instance),
            (
                Some(Type::Function | Type::Cached | Type::Partial | Type::DataMethod),
                Some(instance),
            ) => Found::Method(held, instance),
            (Some(Type::StaticMethod), _) => Found::Value(self.seq(held)[0]),
            (Some(Type::ClassMethod), _) => Found::Method(self.seq(held)[0], class),
            (Some(Type::Property | Type::CachedProperty), Some(instance)) => {
                Found::Value(self.read_property(held, instance)?)
            }
            _ => Found::Value(held),
        })
    }

    /// A property holds its getter, setter and deleter; a cached one its getter and its name.
    fn read_property(&mut self, property: Value, instance: Value) -> Result<Value> {
        let getter = self.seq(property)[0];
        if getter.is_none() {
            return fail!(self, AttributeError, "this property has no getter");
        }
        let (name, is_cached) = (self.seq(property)[1], property.is_a(Type::CachedProperty));
        let is_closed = |class| instance.tag == Tag::Tuple || self.has_flag(class, Flag::Closed);
        if is_cached && (!name.is_str() || self.class_of(instance).is_none_or(is_closed)) {
            return fail!(self, TypeError, "a cached property has nowhere to keep its value";
                "it must stand in the body of a class that has no `__slots__`");
        }
        // `super()` reaches it even once the instance has the value.
        if is_cached && let Some(value) = self.stored(instance, &self.str_of(name)) {
            return Ok(value);
        }
        self.holding([property, instance], |m| {
            let value = m.call(getter, &[instance])?;
            if is_cached {
                m.store(instance, m.seq(property)[1], value)?;
            }
            Ok(value)
        })
    }

    /// The attribute as a value.
    #[inline(always)]
    pub(crate) fn as_value(&mut self, found: Found) -> Result<Value> {
        match found {
            Found::Value(value) => Ok(value),
            Found::Method(callee, receiver) => {
                self.pay(OBJECT)?;
                self.row(Tag::Bound, 0, &[callee, receiver])
            }
        }
    }

    /// Something that calls `callee`, goes by `name`, and becomes a method in a class as a function
    /// does.
    pub(crate) fn function_like(&mut self, callee: Value, name: Value) -> Result<Value> {
        self.new_object(Type::Function, &[callee, name])
    }
}
