//! Values to text and back.

mod float;
mod format;
pub(crate) mod parse;
mod repr;
mod spec;
mod template;
pub(crate) mod unicode;

pub(crate) use repr::push_escaped;
pub(crate) use spec::Spec;

use std::fmt::Write;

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
fn push_digits(out: &mut String, mut n: u64, least: usize) {
    let (mut digits, mut start) = ([0; 20], 20);
    while n > 0 || 20 - start < least {
        start -= 1;
        digits[start] = (n % 10) as u8;
        n /= 10;
    }
    digits[start..].iter().for_each(|&digit| out.push(char::from(b'0' + (digit & 15))));
}

fn push_display(out: &mut String, text: std::fmt::Arguments) {
    out.write_fmt(text).expect("a string takes any text");
}

pub(crate) fn push_repeated(out: &mut String, c: char, count: u64) {
    out.extend(std::iter::repeat_n(c, count as usize));
}
