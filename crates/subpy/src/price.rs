//! Fuel prices and memory sizes. They are rules of the game: the manual's tables come from here.

/// One row of a published table.
#[derive(Debug, Clone, Copy)]
pub struct Rate {
    pub amount: u64,
    pub what: &'static str,
}

macro_rules! rates {
    ($(#[$doc:meta])* $table:ident: $($name:ident = $amount:literal, $what:literal;)*) => {
        $(#[doc = $what] pub const $name: u64 = $amount;)*
        $(#[$doc])*
        pub const $table: &[Rate] = &[$(Rate { amount: $amount, what: $what },)*];
    };
}

rates! {
    /// Fuel for each piece of source. Names and literals are free.
    PRICES:
    STATEMENT = 1, "a statement, an `elif`, and each target after the first";
    OPERATOR = 1,
        "an operator or comparison; each operand of `and` and `or` after the first; \
         `a if c else b`";
    POWER = 6, "`**`";
    ACCESS = 1, "an attribute or an item, read, assigned or deleted";
    SLICE = 4, "a slice, besides the items that it copies or moves";
    LOOP = 1,
        "each round of a loop or of a comprehension's `for`, and each `if` of a comprehension";
    CALL = 2, "a call, besides the price of a built-in";
    ARGUMENT = 1, "each argument, default value and imported name; `import *` counts at most 38 names of \
         `math`, 10 of `random` and 3 of `heapq` or `collections`";
    IMPORT = 2, "each own module or package that an import asks for";
    MODULE_RUN = 12, "running an own module, besides its statements and 1 for each global";
    OBJECT = 3,
        "a list, tuple, dict, set, instance, comprehension, f-string, `def` or `lambda`; a method that is \
         not called at once; `+` or `*` on sequences";
    GENERATOR = 4, "a generator expression, besides that, and each of its `for`s";
    DEQUE = 6, "each deque made, besides the call or operator that makes it";
    STAR_TARGET = 8, "a `*` among the targets of an assignment or loop";
    ITEM = 1, "each item made, copied, moved, unpacked, compared, hashed or taken from an iterable";
    ENTRY = 3,
        "each key added to or removed from a dict or set, each looked up by a whole-set or \
         `Counter` operation, and each item of a `frozenset` hashed";
    RESUME = 2, "each item asked of a generator, `map`, `filter`, `zip`, `enumerate` or `itertools`";
    DELEGATION = 4, "each item that passes through a `yield from`, besides that";
    CAUGHT_STOP = 1000, "a `StopIteration` from the function of a `map`, `filter` or `iter`";
    COMPARISON = 1, "sorting: each item, times the number of binary digits of their count";
    FORMAT = 4, "each value turned into text";
    PERCENT = 4, "`%` on a string, besides 1 a byte of it, and again for each of its fields";
    FLOAT_TEXT = 12, "each float turned into text, besides that";
    LONG_FLOAT_TEXT = 100,
        "a float formatted or rounded to over 19 digits, or with `e` or `g`, plus 4 a digit and 2 \
         for each step of its binary exponent";
    CLASS = 40, "a `class`, besides its body and the names in it";
    CLASS_CHANGE = 20,
        "a name that is new to a class or to its instances, besides 3 as a key; a method or property replaced on a class";
    NAME_SEARCH = 8, "an attribute of an own class whose name is a value, as in `getattr`, plus 1 a base; changing an attribute of a class";
    PATTERN = 1, "each `case`, and each pattern in it";
    RAISE = 10, "raising an exception, besides making it";
    CATCH = 40,
        "stopping an error, for an `except` or a `finally`; 10 more, and 1 for 2 bytes, for each value \
         that its message shows";
    CAUGHT_CALL = 6, "each call that an error has left before it is stopped";
    UPKEEP = 12,
        "each reachable object past the first 32,768, when all memory is counted";
}

rates! {
    /// Work that costs one unit of fuel for each whole so many.
    BULK:
    COPIED_BYTES = 8,
        "bytes of text made, compared or hashed, or of non-ASCII text indexed or sliced (twice \
         with a step)";
    SEARCHED_BYTES = 4, "bytes of text searched or printed";
    EXAMINED_BYTES = 1, "bytes of text classified, converted, stripped, split at spaces or parsed";
    VARIABLES = 4,
        "variables named in a function, its inner ones included, at each call and for each \
         keyword argument; variables that a `def` or `lambda` captures; fields of a named tuple, \
         at each attribute read";
    GENERATOR_NAMES = 8,
        "names written in a generator expression, when it is made and at each item";
    BASES = 4, "own classes above a class, when it is asked for an attribute or what it comes from";
    EXPONENT_STEPS = 8,
        "binary digits by which the left of a float `%`, `//` or `fmod` outgrows the right";
    COUNTED_BYTES = 64,
        "bytes of reachable data other than text, past the first 2 MiB, when all memory is counted";
}

rates! {
    /// Bytes of memory that each reachable thing counts for.
    SIZES:
    SLOT_SIZE = 16,
        "each variable, item, field or default; `None`, bools, numbers, strings of up to 7 bytes \
         and tuples of two 32-bit integers need nothing more";
    OBJECT_SIZE = 48,
        "a list, tuple, record, range or slice (3 slots), function, bound method, instance, class (14 slots, two dicts), or object of \
         `operator` or `functools`, besides its slots";
    DEQUE_SIZE = 128, "a deque, besides its slots";
    STR_SIZE = 48, "a longer string, besides its bytes in UTF-8";
    TABLE_SIZE = 128, "a dict or set";
    ENTRY_SIZE = 64, "each key of a dict or set, with its value";
    CELL_SIZE = 16, "a variable that an inner function captures";
    ITERATOR_SIZE = 128, "an iterator or generator; one of `itertools` also has a list of up to 5 slots, and lists of \
         the items and positions that it keeps";
    CURSOR_SIZE = 32, "each iterable that `zip`, `map` or `itertools` reads, and each `for` of a generator";
}

/// The objects that a script may hold without paying [`UPKEEP`].
pub const FREE_OBJECTS: u64 = 32_768;

/// The bytes that it may hold without paying for [`COUNTED_BYTES`].
pub const FREE_BYTES: u64 = 2 << 20;

/// The most own classes above a class.
pub const MAX_BASES: u32 = 100;

/// The most calls, nested iterators, or levels of data in a comparison, `repr` or hash.
pub const MAX_DEPTH: u32 = 1000;
