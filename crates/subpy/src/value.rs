//! A value: a tag and 64 bits, which are the data itself or a handle into the heap.

/// What the bits of a [`Value`] mean. Everything from `Str` on lives in the heap.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u8)]
pub(crate) enum Tag {
    Int,
    Float,
    Bool,
    None,
    /// An unassigned variable, an argument left out or a field not yet built. Never seen by a
    /// script.
    Unset,
    /// A string of up to 7 bytes, with its length in the top byte. Such strings are never in the
    /// heap.
    Short,
    /// A tuple of two 32-bit integers, so that grid coordinates need no allocation.
    Pair,
    Native,
    Type,
    Module,
    /// A built-in exception's class. The bits are its [`ErrorKind`](crate::ErrorKind).
    ErrorType,
    /// `NotImplemented`, `...` or a name from `typing`. The handle is its [`Type`](crate::Type).
    Singleton,
    Str,
    List,
    /// `extra` is 0, or 1 + the handle of its `namedtuple` class.
    Tuple,
    /// `extra` is the position of its type in the library.
    Record,
    /// Holds what it captured, then its defaults; `extra` names its code.
    Function,
    /// Holds its receiver; `extra` names the native function.
    Method,
    /// Holds start, stop and step.
    Range,
    /// Holds the parts of a class.
    Class,
    /// Holds its attributes; `extra` is 1 + the handle of its class.
    Instance,
    /// A member of an `IntEnum`. `extra` is its value, and its first slot is itself as an instance.
    IntMember,
    /// A method of the script's: holds what to call, and its first argument.
    Bound,
    Dict,
    Set,
    /// The three dict views share the dict's handle; `extra` tells one view from the next.
    Keys,
    Values,
    Items,
    Deque,
    Cell,
    /// `extra` is its [`Type`](crate::Type).
    Iterator,
    /// The host's data behind a lazy record.
    Foreign,
}

impl Tag {
    pub const COUNT: usize = Tag::Foreign as usize + 1;
}

/// A Sub-Python value.
///
/// One that lives in the heap means something only to the machine that made it, and only until
/// that machine next runs script code, unless the script or [`Machine::keep`] holds on to it.
///
/// [`Machine::keep`]: crate::Machine::keep
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub(crate) tag: Tag,
    pub(crate) bits: u64,
}

impl Default for Value {
    fn default() -> Value {
        Value::UNSET
    }
}

impl Value {
    pub const NONE: Value = Value { tag: Tag::None, bits: 0 };
    /// Stands for a field of a lazy record that is built when first read.
    pub const LAZY: Value = Value::UNSET;
    pub(crate) const UNSET: Value = Value { tag: Tag::Unset, bits: 0 };
    pub(crate) const SHORT_MAX: usize = 7;

    #[inline(always)]
    pub const fn int(n: i64) -> Value {
        Value { tag: Tag::Int, bits: n as u64 }
    }

    #[inline(always)]
    pub const fn float(x: f64) -> Value {
        Value { tag: Tag::Float, bits: x.to_bits() }
    }

    #[inline(always)]
    pub const fn bool(b: bool) -> Value {
        Value { tag: Tag::Bool, bits: b as u64 }
    }

    /// A string that needs no heap, for comparing with [`Value::is`].
    ///
    /// # Panics
    /// If `text` is longer than 7 bytes.
    pub const fn short(text: &str) -> Value {
        Value::short_bytes(text.as_bytes())
    }

    #[inline]
    pub(crate) const fn short_bytes(bytes: &[u8]) -> Value {
        assert!(bytes.len() <= Value::SHORT_MAX);
        let mut bits = (bytes.len() as u64) << 56;
        let mut at = 0;
        while at < bytes.len() {
            bits |= (bytes[at] as u64) << (8 * at);
            at += 1;
        }
        Value { tag: Tag::Short, bits }
    }

    /// `short_bytes(&bytes[part])`, in one load where there are bytes to spare.
    #[inline(always)]
    pub(crate) fn short_part(bytes: &[u8], part: std::ops::Range<usize>) -> Value {
        let from = part.start.min(bytes.len().saturating_sub(8));
        let (Some(&word), len @ 1..=Value::SHORT_MAX) = (bytes[from..].first_chunk(), part.len())
        else {
            return Value::short_bytes(&bytes[part]);
        };
        Value::short_word(u64::from_le_bytes(word) >> (8 * (part.start - from)), len)
    }

    /// The string of the first `len` bytes of a little-endian word.
    #[inline(always)]
    pub(crate) fn short_word(word: u64, len: usize) -> Value {
        Value { tag: Tag::Short, bits: word & ((1 << (8 * len)) - 1) | (len as u64) << 56 }
    }

    #[inline]
    pub(crate) fn char(c: char) -> Value {
        Value::short(c.encode_utf8(&mut [0; 4]))
    }

    pub(crate) fn count(n: usize) -> Value {
        Value::int(n as i64)
    }

    /// The tuple `(a, b)`, if it needs no heap.
    #[inline(always)]
    pub(crate) fn pair(a: Value, b: Value) -> Option<Value> {
        if a.tag as u8 | b.tag as u8 != Tag::Int as u8 {
            return None;
        }
        let (a, b) = (i32::try_from(a.i64()).ok()?, i32::try_from(b.i64()).ok()?);
        Some(Value::object(Tag::Pair, a as u32, b as u32))
    }

    #[inline(always)]
    pub(crate) fn halves(self) -> [Value; 2] {
        [Value::int((self.handle() as i32).into()), Value::int((self.extra() as i32).into())]
    }

    #[inline(always)]
    pub(crate) const fn object(tag: Tag, handle: u32, extra: u32) -> Value {
        Value { tag, bits: handle as u64 | (extra as u64) << 32 }
    }

    #[inline(always)]
    pub(crate) fn handle(self) -> u32 {
        self.bits as u32
    }

    #[inline(always)]
    pub(crate) fn extra(self) -> u32 {
        (self.bits >> 32) as u32
    }

    #[inline(always)]
    pub(crate) fn i64(self) -> i64 {
        self.bits as i64
    }

    #[inline(always)]
    pub(crate) fn f64(self) -> f64 {
        f64::from_bits(self.bits)
    }

    /// A copy made field by field. A value that was just stored in two parts is slow to load in
    /// one, which is what `memcpy` would do.
    #[inline(always)]
    pub(crate) fn fieldwise(&self) -> Value {
        Value { tag: self.tag, bits: self.bits }
    }

    /// Whether the two are the very same object, or the same bits.
    #[inline(always)]
    pub fn is(self, other: Value) -> bool {
        self.bits == other.bits && self.tag == other.tag
    }

    #[inline(always)]
    pub fn is_none(self) -> bool {
        self.tag == Tag::None
    }

    #[inline(always)]
    pub(crate) fn is_unset(self) -> bool {
        self.tag == Tag::Unset
    }

    #[inline(always)]
    pub(crate) fn in_heap(self) -> bool {
        self.tag as u8 >= Tag::Str as u8
    }

    #[inline(always)]
    pub(crate) fn is_str(self) -> bool {
        matches!(self.tag, Tag::Short | Tag::Str)
    }

    #[inline(always)]
    pub(crate) fn is_tuple(self) -> bool {
        matches!(self.tag, Tag::Pair | Tag::Tuple)
    }

    /// Whether it is an `Int`, a `Short` or a `Pair`, which equals another of its tag only by
    /// having the same bits.
    #[inline(always)]
    pub(crate) fn is_exact(self) -> bool {
        matches!(self.tag, Tag::Int | Tag::Short | Tag::Pair)
    }

    /// The value of an `int`, a `bool` or a member of an `IntEnum`.
    #[inline(always)]
    pub fn as_int(self) -> Option<i64> {
        match self.tag {
            Tag::Int | Tag::Bool => Some(self.i64()),
            Tag::IntMember => Some((self.extra() as i32).into()),
            _ => None,
        }
    }

    /// The `int` of an `IntEnum`'s member, or else itself.
    #[inline(always)]
    pub(crate) fn plain(self) -> Value {
        self.as_int().filter(|_| self.tag == Tag::IntMember).map_or(self, Value::int)
    }

    /// The value of a `float`, an `int` or a `bool`.
    #[inline(always)]
    pub fn as_number(self) -> Option<f64> {
        match self.tag {
            Tag::Float => Some(self.f64()),
            Tag::Int => Some(self.i64() as f64),
            _ => self.as_rare_number(),
        }
    }

    /// Apart, since a choice of four tags compiles to an indirect jump.
    #[cold]
    #[inline(never)]
    fn as_rare_number(self) -> Option<f64> {
        self.as_int().map(|n| n as f64)
    }
}

impl From<i64> for Value {
    fn from(n: i64) -> Value {
        Value::int(n)
    }
}

impl From<f64> for Value {
    fn from(x: f64) -> Value {
        Value::float(x)
    }
}

impl From<bool> for Value {
    fn from(b: bool) -> Value {
        Value::bool(b)
    }
}
