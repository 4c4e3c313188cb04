//! The characters of names, by the version of Unicode that CPython has.

use icu_properties::props::{BinaryProperty, XidContinue, XidStart};

/// Whether a name can start with `c`.
pub fn starts_name(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_alphabetic() || c == '_' } else { XidStart::for_char(c) }
}

/// Whether `c` can stand later in a name.
pub fn continues_name(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_alphanumeric() || c == '_' } else { XidContinue::for_char(c) }
}
