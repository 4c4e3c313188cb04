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
    FrozenSet "frozenset",
    Slice "slice",
    Counter "collections.Counter",
    OrderedDict "collections.OrderedDict",
    OrderedKeys "odict_keys",
    OrderedValues "odict_values",
    OrderedItems "odict_items",
    OrderedIterator "odict_iterator",
    Accumulate "itertools.accumulate",
    Batched "itertools.batched",
    Chain "itertools.chain",
    Combinations "itertools.combinations",
    CombinationsWithReplacement "itertools.combinations_with_replacement",
    Count "itertools.count",
    Cycle "itertools.cycle",
    Dropwhile "itertools.dropwhile",
    Groupby "itertools.groupby",
    Islice "itertools.islice",
    Pairwise "itertools.pairwise",
    Permutations "itertools.permutations",
    Product "itertools.product",
    Repeat "itertools.repeat",
    Starmap "itertools.starmap",
    Takewhile "itertools.takewhile",
    ZipLongest "itertools.zip_longest",
    Grouper "itertools._grouper",
    ItemGetter "operator.itemgetter",
    AttrGetter "operator.attrgetter",
    Partial "functools.partial",
    Cached "functools._lru_cache_wrapper",
    CachedProperty "functools.cached_property",
    KeyWrapper "functools.KeyWrapper",
    Object "object",
    Super "super",
    Property "property",
    StaticMethod "staticmethod",
    ClassMethod "classmethod",
    BoundMethod "method",
    Iterator "iterator",
    NotImplemented "NotImplementedType",
    Ellipsis "ellipsis",
    Alias "types.GenericAlias",
    Enum "enum.Enum",
    IntEnum "enum.IntEnum",
    Auto "enum.auto",
    Abc "abc.ABC",
    NamedTuple "typing.NamedTuple",
    Field "dataclasses.Field",
    DataMethod "dataclasses._method",
    DataDecorator "dataclasses._decorator",
    CacheDecorator "functools._cache_decorator",
    Comparison "functools._comparison",
    Wraps "functools._wraps",
    NewName "functools._name",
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
    pub(crate) const NOT_IMPLEMENTED: Value =
        Value::object(Tag::Singleton, Type::NotImplemented as u32, 0);
    pub(crate) const ELLIPSIS: Value = Value::object(Tag::Singleton, Type::Ellipsis as u32, 0);

    /// One of the names that only annotations have a use for.
    pub(crate) const fn annotation(nth: u32) -> Value {
        Value::object(Tag::Singleton, Type::Alias as u32, nth)
    }

    pub(crate) fn is_annotation(self) -> bool {
        self.tag == Tag::Singleton && self.handle() == Type::Alias as u32
    }

    pub(crate) fn is_type(self) -> bool {
        matches!(self.tag, Tag::Type | Tag::ErrorType | Tag::Class)
    }

    /// Whether it is a native object of this type.
    #[inline(always)]
    pub(crate) fn is_a(self, ty: Type) -> bool {
        self.tag == Tag::Method && self.extra() == ty.object_extra()
    }

    /// The class of an instance, or of a tuple that has one.
    #[inline(always)]
    pub(crate) fn class(self) -> Option<Value> {
        (matches!(self.tag, Tag::Tuple | Tag::Instance) && self.extra() != 0)
            .then(|| Value::object(Tag::Class, self.extra() - 1, 0))
    }
}

/// Marks the `extra` of a [`Tag::Method`] that is a native object, whose type is in the rest.
const NATIVE_OBJECT: u32 = 0x7fff_0000;

impl Type {
    /// Whether it has the methods of `base`.
    pub(crate) fn inherits(self, base: Type) -> bool {
        use self::Type::{Bool, Counter, DefaultDict, Dict, Int, OrderedDict};
        self == base
            || matches!((self, base), (Bool, Int) | (DefaultDict | Counter | OrderedDict, Dict))
    }

    /// The `extra` of its native objects.
    pub(crate) fn object_extra(self) -> u32 {
        NATIVE_OBJECT | self as u32
    }

    /// The attributes that the first slots of its native objects are.
    pub fn fields(self) -> &'static [&'static str] {
        match self {
            Type::Slice => &["start", "stop", "step"],
            Type::Property => &["fget", "fset", "fdel"],
            Type::Field => &["name"],
            Type::KeyWrapper => &["obj"],
            Type::Partial => &["func", "args", "keywords"],
            _ => &[],
        }
    }
}

impl Value {
    /// The type of a native object, such as a slice or a `partial`.
    #[inline]
    pub(crate) fn object_type(self) -> Option<Type> {
        let at = (self.extra() ^ NATIVE_OBJECT) as usize;
        if self.tag == Tag::Method { Type::ALL.get(at).copied() } else { None }
    }
}
