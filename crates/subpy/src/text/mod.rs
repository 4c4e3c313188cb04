//! Numbers and characters to text and back. Nothing here knows of a machine.

pub(crate) mod float;
pub(crate) mod parse;
mod spec;
pub(crate) mod unicode;

pub(crate) use spec::Spec;

use std::fmt::Write;

use unicode::is_printable;

/// The first place where `text` holds `part`, in time that is linear in their lengths.
#[inline(always)]
pub(crate) fn find_bytes(text: &[u8], part: &[u8]) -> Option<usize> {
    match *part {
        [wanted] if text.len() < 16 => text.iter().position(|&byte| byte == wanted),
        [wanted] => memchr::memchr(wanted, text),
        // A proper search takes longer to set up than this takes on a short text.
        [first, second, ..] if text.len() <= 64 => text
            .windows(part.len())
            .position(|here| here[0] == first && here[1] == second && here == part),
        _ => memchr::memmem::find(text, part),
    }
}

/// Appends `n` in decimal, in less time than `write!` takes to start.
#[inline]
pub(crate) fn push_digits(out: &mut String, mut n: u64, least: usize) {
    let (mut digits, mut start) = ([0; 20], 20);
    while n > 0 || 20 - start < least {
        start -= 1;
        digits[start] = (n % 10) as u8;
        n /= 10;
    }
    digits[start..].iter().for_each(|&digit| out.push(char::from(b'0' + (digit & 15))));
}

pub(crate) fn push_display(out: &mut String, text: std::fmt::Arguments) {
    out.write_fmt(text).expect("a string takes any text");
}

pub(crate) fn push_repeated(out: &mut String, c: char, count: u64) {
    out.extend(std::iter::repeat_n(c, count as usize));
}

#[inline]
pub(crate) fn push_int(out: &mut String, n: i64) {
    if n < 0 {
        out.push('-');
    }
    push_digits(out, n.unsigned_abs(), 1);
}

/// Appends `c`, or Python's escape for it if it is not printable.
pub(crate) fn push_escaped(out: &mut String, c: char) {
    match (c, u32::from(c)) {
        _ if is_printable(c) => out.push(c),
        ('\n' | '\r' | '\t', _) => out.extend(c.escape_default()),
        (_, code) => {
            let (letter, digits) = if code < 0x100 {
                ('x', 2)
            } else if code < 0x10000 {
                ('u', 4)
            } else {
                ('U', 8)
            };
            out.extend(['\\', letter]);
            out.extend(
                (0..digits)
                    .rev()
                    .filter_map(|digit| char::from_digit(code >> (4 * digit) & 15, 16)),
            );
        }
    }
}
