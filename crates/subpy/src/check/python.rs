//! The names that Python 3.15 has and Sub-Python leaves out, so that they are refused as such and
//! not taken for misspellings.

/// For the built-ins (`""`), each module and each type: its names, separated by spaces.
const LEFT_OUT: &[(&str, &str)] = &[
    (
        "",
        "aiter anext ascii breakpoint bytearray bytes callable classmethod compile complex \
         copyright credits delattr dir eval exec exit frozendict frozenset getattr globals hasattr \
         hash help id input issubclass license locals memoryview object oct open property quit \
         sentinel setattr slice staticmethod super vars Ellipsis NotImplemented",
    ),
    (
        "math",
        "acosh asinh atanh comb cosh erf erfc exp2 expm1 factorial fma fmax fmin frexp fsum \
         gamma integer isnormal issubnormal ldexp lgamma log1p modf nextafter perm remainder \
         signbit sinh sumprod ulp",
    ),
    (
        "random",
        "Random SystemRandom betavariate binomialvariate expovariate gammavariate getrandbits \
         getstate lognormvariate normalvariate paretovariate randbytes setstate triangular \
         vonmisesvariate weibullvariate",
    ),
    (
        "heapq",
        "heapify_max heappop_max heappush_max heappushpop heappushpop_max heapreplace \
         heapreplace_max merge nlargest nsmallest",
    ),
    ("collections", "ChainMap Counter OrderedDict UserDict UserList UserString abc"),
    (
        "str",
        "casefold encode expandtabs format_map isascii isdecimal isidentifier isnumeric \
         isprintable istitle maketrans rindex rpartition swapcase title translate",
    ),
    (
        "int",
        "as_integer_ratio bit_count conjugate denominator from_bytes imag numerator real to_bytes",
    ),
    ("float", "as_integer_ratio conjugate from_number fromhex hex imag real"),
];

const EXCEPTIONS: &str = "ArithmeticError AssertionError AttributeError BaseException \
    BaseExceptionGroup BlockingIOError BrokenPipeError BufferError BytesWarning ChildProcessError \
    ConnectionAbortedError ConnectionError ConnectionRefusedError ConnectionResetError \
    DeprecationWarning EOFError EncodingWarning EnvironmentError Exception ExceptionGroup \
    FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError \
    ImportCycleError ImportError ImportWarning IndentationError IndexError InterruptedError \
    IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError ModuleNotFoundError \
    NameError NotADirectoryError NotImplementedError OSError OverflowError \
    PendingDeprecationWarning PermissionError ProcessLookupError PythonFinalizationError \
    RecursionError ReferenceError ResourceWarning RuntimeError RuntimeWarning StopAsyncIteration \
    StopIteration SyntaxError SyntaxWarning SystemError SystemExit TabError TimeoutError TypeError \
    UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError \
    UnicodeWarning UserWarning ValueError Warning WindowsError ZeroDivisionError";

/// What to write in place of the modules and names that people most often reach for.
const INSTEAD: &[(&str, &str)] = &[
    (
        "input open os sys pathlib json pickle",
        "a program cannot reach outside; write its data in the file",
    ),
    ("time datetime", "there is no clock, so that every run is the same; count steps instead"),
    ("eval exec compile", "write the code itself, or keep functions in a dict"),
    ("exit quit", "leave a function with `return`, and a loop with `break`"),
    ("getattr hasattr setattr delattr vars", "write `value.name`, or keep the data in a dict"),
    ("globals locals", "keep the values in a dict"),
    ("id hash", "use the value itself as a key, or number the values with `enumerate`"),
    ("frozenset", "use `set(items)`, or `tuple(sorted(items))` as a key"),
    ("frozendict OrderedDict", "use a dict, which keeps its order"),
    ("help dir", "`arena syntax` lists all that there is"),
    ("breakpoint", "`print` the values"),
    ("oct", "write `f\"{n:#o}\"`"),
    ("slice", "write `items[start:stop]`"),
    ("numpy scipy statistics cmath", "use `math` and lists: `[a + b for a, b in zip(xs, ys)]`"),
    ("typing __future__", "delete the line: annotations are ignored, so they may use any name"),
    ("dataclasses enum", "use a `namedtuple` from `collections`, a dict, or plain constants"),
    ("itertools", "write the loop, or a comprehension such as `[(a, b) for a in xs for b in ys]`"),
    ("functools", "write a loop or a `lambda`; to remember results, use a dict"),
    ("operator", "write a `lambda`, such as `lambda pair: pair[0]`"),
    ("copy", "copy with `list(items)`, `dict(table)` or `[row[:] for row in rows]`"),
    ("queue", "use `deque` from `collections`, or `heapq`"),
    ("factorial", "write `math.prod(range(1, n + 1))`"),
    ("fsum", "write `sum(values)`"),
    ("normalvariate", "write `random.gauss(mu, sigma)`"),
    ("Random", "call the functions of `random` directly, after `random.seed(n)` if you like"),
    ("nsmallest", "write `sorted(items)[:n]`"),
    ("nlargest", "write `sorted(items, reverse=True)[:n]`"),
    ("heappushpop heapreplace", "call `heappush` and `heappop` one after the other"),
    ("Counter", "count in a `defaultdict(int)`: `counts[key] += 1`"),
    ("title", "write `\" \".join(word.capitalize() for word in text.split())`"),
    ("casefold", "write `text.lower()`"),
    ("isdecimal isnumeric", "write `text.isdigit()`"),
    ("rindex", "write `text.rfind(part)`"),
    ("rpartition", "write `text.rsplit(separator, 1)`"),
    ("bit_count", "write `bin(n).count(\"1\")`"),
];

fn lists(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

/// Whether Python's module or type `owner` has `name`. The built-ins have an empty `owner`.
pub(super) fn has(owner: &str, name: &str) -> bool {
    LEFT_OUT.iter().any(|&(listed, names)| listed == owner && lists(names, name))
        || (owner.is_empty() && lists(EXCEPTIONS, name))
}

/// What to write in place of a module or a name that is left out.
pub(super) fn instead(name: &str) -> Option<&'static str> {
    let advice = INSTEAD.iter().find(|(names, _)| lists(names, name)).map(|&(_, advice)| advice);
    advice.or(lists(EXCEPTIONS, name)
        .then_some("errors cannot be raised or caught; test with `if` or `assert`"))
}
