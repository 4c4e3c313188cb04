//! `typing` and `collections.abc`: names for annotations and aliases, which do nothing else.

use crate::stdlib::namedtuple::namedtuple;
use crate::stdlib::typed::{Named, Rest, builtin};
use crate::{Constant, Function, Type, Value, fail};

const DOC: &str = "Only for annotations and aliases.";

/// Those before the `;` are in both modules.
macro_rules! annotations {
    ($($shared:ident)*; $($own:ident)*) => {
        enum Position { $($shared,)* $($own,)* }

        pub const COLLECTIONS: &[Constant] = &[$(annotations!(@one $shared),)*];
        pub const CONSTANTS: &[Constant] = &[
            $(annotations!(@one $shared),)*
            $(annotations!(@one $own),)*
            Constant { name: "Self", value: Value::annotation(u32::MAX), doc: DOC },
            Constant { name: "TYPE_CHECKING", value: Value::bool(false), doc: "False when a program runs." },
        ];
    };
    (@one $name:ident) => {
        Constant { name: stringify!($name), value: Value::annotation(Position::$name as u32), doc: DOC }
    };
}

annotations! {
    Callable Collection Container Generator Hashable ItemsView Iterable Iterator KeysView Mapping
    MutableMapping MutableSequence MutableSet Reversible Sequence Set Sized ValuesView;
    AbstractSet Annotated Any ClassVar Counter DefaultDict Deque Dict Final FrozenSet List Literal Never
    NoReturn Optional OrderedDict Tuple Type TypeAlias Union
}

pub const FUNCTIONS: &[Function] = &[
    builtin!("cast(type, value)", 0, "`value`, unchanged.", |m, _ty: Value, value: Value| Ok(
        value
    ))
    .narrowed(),
    builtin!(
        "TypeVar(name, /, *types, **options)",
        3,
        DOC,
        |m, _name: Value, _types: Rest, _options: Named| {
            m.new_object(Type::Alias, &[Value::NONE])
        }
    ),
];

pub const TYPES: &[Function] = &[builtin!(
    "NamedTuple(typename, fields, /)",
    20,
    "The base of a named tuple whose fields are annotations; or a new one, from pairs of a name and a type.",
    |m, typename: Value, fields: Value| {
        let names = m.list(&[])?;
        m.root(names);
        m.each(fields, |m, pair| match m.two_items(pair) {
            Some([name, _]) => m.push(names, name),
            None => fail!(m, ValueError, "each field must be a pair of a name and a type"),
        })?;
        namedtuple(m, typename, names, false, None)
    }
)
.plus("as `namedtuple`")];
