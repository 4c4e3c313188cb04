//! The names with two underscores at each end that Sub-Python knows.

/// The special methods that a class may define.
#[rustfmt::skip]
pub const SPECIAL_METHODS: &[&str] = &[
    "__init__", "__post_init__", "__repr__", "__str__", "__format__", "__hash__", "__bool__",
    "__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__",
    "__len__", "__contains__", "__iter__", "__next__", "__reversed__",
    "__getitem__", "__setitem__", "__delitem__", "__call__", "__copy__", "__deepcopy__",
    "__neg__", "__pos__", "__abs__", "__invert__", "__round__", "__int__", "__float__",
    "__add__", "__radd__", "__iadd__", "__sub__", "__rsub__", "__isub__",
    "__mul__", "__rmul__", "__imul__", "__truediv__", "__rtruediv__", "__itruediv__",
    "__floordiv__", "__rfloordiv__", "__ifloordiv__", "__mod__", "__rmod__", "__imod__",
    "__pow__", "__rpow__", "__ipow__", "__lshift__", "__rlshift__", "__ilshift__",
    "__rshift__", "__rrshift__", "__irshift__", "__and__", "__rand__", "__iand__",
    "__or__", "__ror__", "__ior__", "__xor__", "__rxor__", "__ixor__",
];

pub fn is_special_method(name: &str) -> bool {
    SPECIAL_METHODS.contains(&name)
}
