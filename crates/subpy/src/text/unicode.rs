//! Python's classes of characters, where they are not Rust's.

use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

#[inline]
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1c'..='\x1f')
}

pub(crate) fn is_line_break(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\x1c'..='\x1e' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

#[inline]
pub(crate) fn is_alpha(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_alphabetic()
    } else {
        c.general_category_group() == GeneralCategoryGroup::Letter
    }
}

#[inline]
pub(crate) fn is_alnum(c: char) -> bool {
    is_alpha(c) || c.is_numeric()
}

pub(crate) fn is_title(c: char) -> bool {
    !c.is_ascii() && c.general_category() == GeneralCategory::TitlecaseLetter
}

fn is_decimal(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_digit()
    } else {
        c.general_category() == GeneralCategory::DecimalNumber
    }
}

/// Decimal digits of any script, and raised, lowered and circled ones.
#[inline]
pub(crate) fn is_digit(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_digit() } else { is_wide_digit(c) }
}

#[inline(never)]
fn is_wide_digit(c: char) -> bool {
    is_decimal(c)
        || matches!(u32::from(c),
            0xb2..=0xb3 | 0xb9 | 0x1369..=0x1371 | 0x19da | 0x2070 | 0x2074..=0x2079
            | 0x2080..=0x2089 | 0x2460..=0x2468 | 0x2474..=0x247c | 0x2488..=0x2490 | 0x24ea
            | 0x24f5..=0x24fd | 0x24ff | 0x2776..=0x277e | 0x2780..=0x2788 | 0x278a..=0x2792
            | 0x10a40..=0x10a43 | 0x10e60..=0x10e68 | 0x11052..=0x1105a | 0x1f100..=0x1f10a)
}

/// The ASCII digit for a decimal digit of any script. Unicode keeps them in runs from 0 to 9.
pub(crate) fn ascii_digit(c: char) -> Option<char> {
    let run = ('0'..=c).rev().take_while(|&before| is_decimal(before)).count();
    run.checked_sub(1).map(|value| char::from(b'0' + (value % 10) as u8))
}

/// Whether `repr` shows it as it is.
pub(crate) fn is_printable(c: char) -> bool {
    if c.is_ascii() {
        return !c.is_ascii_control();
    }
    !matches!(
        c.general_category_group(),
        GeneralCategoryGroup::Other | GeneralCategoryGroup::Separator
    )
}

pub(crate) fn push_titlecase(out: &mut String, c: char) {
    match unicode_case_mapping::to_titlecase(c) {
        // The table leaves out what maps to itself, and what is newer than it.
        [0, ..] if matches!(c, '\u{10d0}'..='\u{10ff}') || is_title(c) => out.push(c),
        [0, ..] => out.extend(c.to_uppercase()),
        mapped => {
            out.extend(mapped.into_iter().filter(|&code| code != 0).filter_map(char::from_u32))
        }
    }
}
