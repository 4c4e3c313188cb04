//! The names that Python 3.15 has and Sub-Python leaves out, so that they are refused as such and
//! not taken for misspellings.

use subpy_message::{Message, msg};
use subpy_syntax::ast::Name;
use subpy_syntax::{Code, Diagnostic};

use crate::Type;

/// For the built-ins (`""`), each module and each type: its names, separated by spaces.
const LEFT_OUT: &[(&str, &str)] = &[
    (
        "",
        "aiter anext ascii breakpoint bytearray bytes compile complex copyright credits delattr dir \
         eval exec exit frozendict globals help id input license locals memoryview open quit \
         sentinel vars",
    ),
    (
        "math",
        "acosh asinh atanh cosh erf erfc exp2 expm1 fma fmax fmin frexp gamma integer isnormal \
         issubnormal ldexp lgamma log1p modf nextafter remainder signbit sinh sumprod ulp",
    ),
    (
        "random",
        "Random SystemRandom betavariate binomialvariate expovariate gammavariate getrandbits \
         getstate lognormvariate normalvariate paretovariate randbytes setstate triangular \
         vonmisesvariate weibullvariate",
    ),
    ("heapq", "heapify_max heappop_max heappush_max heappushpop_max heapreplace_max merge"),
    ("itertools", "compress filterfalse tee"),
    (
        "functools",
        "Placeholder WRAPPER_ASSIGNMENTS WRAPPER_UPDATES partialmethod singledispatch \
         singledispatchmethod update_wrapper",
    ),
    ("operator", "call countOf imatmul indexOf length_hint matmul methodcaller"),
    ("collections", "ChainMap UserDict UserList UserString abc"),
    ("copy", "Error error replace"),
    ("dataclasses", "Field InitVar KW_ONLY MISSING fields is_dataclass make_dataclass"),
    (
        "enum",
        "CONFORM CONTINUOUS EJECT EnumCheck EnumDict EnumMeta EnumType Flag FlagBoundary IntFlag \
         KEEP NAMED_FLAGS ReprEnum STRICT StrEnum UNIQUE bin global_enum global_enum_repr \
         global_flag_repr global_str member nonmember pickle_by_enum_name pickle_by_global_name \
         property show_flag_values unique verify",
    ),
    (
        "abc",
        "ABCMeta abstractclassmethod abstractproperty abstractstaticmethod get_cache_token update_abstractmethods",
    ),
    (
        "typing",
        "AnyStr AsyncContextManager AsyncGenerator AsyncIterable AsyncIterator Awaitable BinaryIO \
         ChainMap Concatenate ContextManager Coroutine ForwardRef Generic IO LiteralString \
         MappingView Match NewType NoDefault NoExtraItems NotRequired ParamSpec ParamSpecArgs \
         ParamSpecKwargs Pattern Protocol ReadOnly Required SupportsAbs SupportsBytes \
         SupportsComplex SupportsFloat SupportsIndex SupportsInt SupportsRound Text TextIO \
         TypeAliasType TypeForm TypeGuard TypeIs TypeVarTuple TypedDict Unpack assert_never \
         assert_type clear_overloads dataclass_transform disjoint_base evaluate_forward_ref final \
         get_args get_origin get_overloads get_protocol_members get_type_hints is_protocol \
         is_typeddict no_type_check overload override reveal_type runtime_checkable",
    ),
    (
        "collections.abc",
        "AsyncGenerator AsyncIterable AsyncIterator Awaitable Buffer Coroutine MappingView",
    ),
    (
        "generator",
        "close gi_code gi_frame gi_running gi_state gi_suspended gi_yieldfrom send throw",
    ),
    ("Exception", "add_note errno filename msg name name_from obj path strerror with_traceback"),
    ("range", "count index"),
    ("dict_keys", "mapping"),
    ("dict_values", "mapping"),
    ("dict_items", "mapping"),
    ("odict_keys", "mapping"),
    ("odict_values", "mapping"),
    ("odict_items", "mapping"),
    ("itertools.chain", "from_iterable"),
    ("enum.auto", "value"),
    (
        "dataclasses.Field",
        "compare default default_factory doc hash init kw_only metadata repr type",
    ),
    ("collections.Counter", "fromkeys"),
    ("collections.defaultdict", "fromkeys"),
    ("functools._lru_cache_wrapper", "cache_parameters"),
    ("functools.cached_property", "attrname func"),
    ("str", "encode"),
    (
        "int",
        "as_integer_ratio bit_count conjugate denominator from_bytes imag numerator real to_bytes",
    ),
    ("float", "as_integer_ratio conjugate from_number fromhex hex imag real"),
];

const EXCEPTIONS: &str = "BaseExceptionGroup BlockingIOError BufferError BytesWarning ChildProcessError \
    ConnectionAbortedError ConnectionError ConnectionRefusedError ConnectionResetError \
    DeprecationWarning EncodingWarning EnvironmentError ExceptionGroup FileExistsError \
    FileNotFoundError FutureWarning GeneratorExit IOError ImportCycleError ImportWarning \
    IndentationError InterruptedError IsADirectoryError NotADirectoryError PendingDeprecationWarning \
    PermissionError ProcessLookupError PythonFinalizationError ReferenceError ResourceWarning \
    RuntimeWarning StopAsyncIteration SyntaxError SyntaxWarning SystemError SystemExit TabError \
    UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError UnicodeWarning \
    UserWarning Warning WindowsError";

/// What to write in place of the modules and names that people most often reach for.
static INSTEAD: &[(&str, Message)] = &[
    (
        "input open os sys pathlib json pickle",
        msg!("a program cannot reach outside; write its data in the file"),
    ),
    (
        "time datetime",
        msg!("there is no clock, so that every run is the same; count steps instead"),
    ),
    ("eval exec compile", msg!("write the code itself, or keep functions in a dict")),
    ("exit quit", msg!("leave a function with `return`, and a loop with `break`")),
    ("delattr vars", msg!("write `del value.name`, or keep the data in a dict")),
    ("globals locals", msg!("keep the values in a dict")),
    ("id", msg!("use the value itself as a key, or number the values with `enumerate`")),
    ("frozendict", msg!("use a dict, which keeps its order")),
    ("help dir", msg!("`arena syntax` lists all that there is")),
    ("breakpoint", msg!("`print` the values")),
    (
        "numpy scipy statistics cmath",
        msg!("use `math` and lists: `[a + b for a, b in zip(xs, ys)]`"),
    ),
    ("__future__", msg!("delete the line: annotations are ignored, so they may use any name")),
    ("TypedDict", msg!("use a plain dict or a dataclass")),
    (
        "NewType Generic Protocol",
        msg!("delete it: annotations are ignored, so they may use any name"),
    ),
    ("final overload override unique", msg!("delete it: it changes nothing in a right program")),
    ("Flag IntFlag StrEnum", msg!("use `Enum` or `IntEnum`, and a set for several members")),
    ("send throw close", msg!("a generator can only be stepped, with `next` or a loop")),
    ("compress filterfalse", msg!("write a comprehension with an `if`")),
    ("tee", msg!("make a list of the items, and go through it twice")),
    (
        "call methodcaller partialmethod",
        msg!("write a `lambda`, such as `lambda text: text.strip()`"),
    ),
    ("countOf indexOf", msg!("write `items.count(item)` or `items.index(item)`")),
    ("update_wrapper", msg!("write `@functools.wraps(function)` above the wrapper")),
    ("queue", msg!("use `deque` from `collections`, or `heapq`")),
    ("normalvariate", msg!("write `random.gauss(mu, sigma)`")),
    ("Random", msg!("call the functions of `random` directly, after `random.seed(n)` if you like")),
    ("bit_count", msg!("write `bin(n).count(\"1\")`")),
];

fn lists(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

/// Whether Python's module or type `owner` has `name`. The built-ins have an empty `owner`.
pub(crate) fn has(owner: &str, name: &str) -> bool {
    LEFT_OUT.iter().any(|&(listed, names)| listed == owner && lists(names, name))
        || (owner.is_empty() && lists(EXCEPTIONS, name))
}

/// What to write in place of a module or a name that is left out.
pub(crate) fn instead(name: &str) -> Option<Message> {
    let advice = INSTEAD.iter().find(|(names, _)| lists(names, name));
    advice.map(|(_, advice)| advice.clone()).or(lists(EXCEPTIONS, name)
        .then_some(msg!("nothing here raises it; use `Exception`, or a class of your own")))
}

/// What to do about a member that Python's module or type `owner` has.
pub(super) fn instead_of_member(owner: &str, name: &str) -> Option<Message> {
    (!owner.is_empty() && has(owner, name)).then(|| {
        instead(name).unwrap_or_else(|| msg!("`arena syntax {owner}` lists what there is"))
    })
}

/// The refusal of such a member.
pub(crate) fn member(owner: &str, Name { text, span }: &Name) -> Option<Diagnostic> {
    let help = instead_of_member(owner, text)?;
    let is_type = Type::ALL.iter().any(|ty| ty.name() == owner);
    let code = if is_type { Code::UnsupportedMethod } else { Code::UnsupportedImport };
    let what = Message::verbatim(format!("`{owner}.{text}`"));
    Some(Diagnostic::unsupported(code, *span, what, help))
}
