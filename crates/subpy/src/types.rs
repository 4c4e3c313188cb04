//! The built-in types.

use crate::value::{Tag, Value};

macro_rules! types {
    ($($variant:ident $name:literal,)*) => {
        /// A built-in type.
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Type { $($variant,)* }

        impl Type {
            pub const ALL: &[Type] = &[$(Type::$variant,)*];

            /// The name that CPython gives it.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }
        }
    };
}

types! {
    Bool "bool",
    Int "int",
    Float "float",
    Str "str",
    List "list",
    Tuple "tuple",
    Dict "dict",
    Set "set",
    Range "range",
    Type "type",
    Enumerate "enumerate",
    Zip "zip",
    Map "map",
    Filter "filter",
    Reversed "reversed",
    Deque "collections.deque",
    DefaultDict "collections.defaultdict",
    None "NoneType",
    Function "function",
    Builtin "builtin_function_or_method",
    MethodDescriptor "method_descriptor",
    Module "module",
    Keys "dict_keys",
    Values "dict_values",
    Items "dict_items",
    Generator "generator",
    ListIterator "list_iterator",
    ListReverseIterator "list_reverseiterator",
    TupleIterator "tuple_iterator",
    StrIterator "str_iterator",
    AsciiIterator "str_ascii_iterator",
    RangeIterator "range_iterator",
    SetIterator "set_iterator",
    KeyIterator "dict_keyiterator",
    ValueIterator "dict_valueiterator",
    ItemIterator "dict_itemiterator",
    ReverseKeyIterator "dict_reversekeyiterator",
    ReverseValueIterator "dict_reversevalueiterator",
    ReverseItemIterator "dict_reverseitemiterator",
    DequeIterator "collections._deque_iterator",
    ReverseDequeIterator "collections._deque_reverse_iterator",
    CallableIterator "callable_iterator",
}

impl Type {
    pub(crate) const fn value(self) -> Value {
        Value::object(Tag::Type, self as u32, 0)
    }

    /// The type that a type value stands for, unless it is one of the host's records.
    pub(crate) fn from_value(value: Value) -> Option<Type> {
        Type::ALL.get(value.handle() as usize).copied().filter(|_| value.tag == Tag::Type)
    }

    /// The type value of the library's record type at `position`.
    pub(crate) fn record(position: u32) -> Value {
        Value::object(Tag::Type, Type::ALL.len() as u32 + position, 0)
    }

    /// The tags of the values that have this type's methods.
    pub(crate) fn tags(self) -> &'static [Tag] {
        match self {
            Type::Int | Type::Bool => &[Tag::Int, Tag::Bool],
            Type::Float => &[Tag::Float],
            Type::Str => &[Tag::Short, Tag::Str],
            Type::List => &[Tag::List],
            Type::Tuple => &[Tag::Pair, Tag::Tuple],
            Type::Dict | Type::DefaultDict => &[Tag::Dict],
            Type::Set => &[Tag::Set],
            Type::Range => &[Tag::Range],
            Type::Deque => &[Tag::Deque],
            Type::Keys => &[Tag::Keys, Tag::Items],
            _ => &[],
        }
    }
}

impl Value {
    /// The `namedtuple` class of a tuple that has one.
    pub(crate) fn class(self) -> Option<Value> {
        (self.tag == Tag::Tuple && self.extra() != 0)
            .then(|| Value::object(Tag::Class, self.extra() - 1, 0))
    }
}
