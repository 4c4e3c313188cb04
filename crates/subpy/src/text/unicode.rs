//! Python's classes and cases of characters. Those of `std` follow the compiler's version of
//! Unicode, so past ASCII they all come from tables that are pinned to CPython's.

use icu_casemap::CaseMapper;
use icu_casemap::options::{LeadingAdjustment, TitlecaseOptions, TrailingCase};
use icu_locale_core::LanguageIdentifier;
use icu_properties::props::{
    BinaryProperty, CaseIgnorable, Cased, EnumeratedProperty, GeneralCategory,
    GeneralCategoryGroup, Lowercase, NumericType, Uppercase, WhiteSpace,
};

/// Python's cases are the same in every language.
const ANY_LANGUAGE: &LanguageIdentifier = &LanguageIdentifier::UNKNOWN;

fn is_in(group: GeneralCategoryGroup, c: char) -> bool {
    group.contains(GeneralCategory::for_char(c))
}

#[inline]
pub(crate) fn is_space(c: char) -> bool {
    if c.is_ascii() { matches!(c, '\t'..='\r' | '\x1c'..=' ') } else { WhiteSpace::for_char(c) }
}

pub(crate) fn is_line_break(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\x1c'..='\x1e' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

#[inline]
pub(crate) fn is_alpha(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_alphabetic() } else { is_in(GeneralCategoryGroup::Letter, c) }
}

#[inline]
pub(crate) fn is_alnum(c: char) -> bool {
    const BOTH: GeneralCategoryGroup =
        GeneralCategoryGroup::Letter.union(GeneralCategoryGroup::Number);
    if c.is_ascii() { c.is_ascii_alphanumeric() } else { is_in(BOTH, c) }
}

pub(crate) fn is_lower(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_lowercase() } else { Lowercase::for_char(c) }
}

pub(crate) fn is_upper(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_uppercase() } else { Uppercase::for_char(c) }
}

pub(crate) fn is_title(c: char) -> bool {
    !c.is_ascii() && is_in(GeneralCategoryGroup::TitlecaseLetter, c)
}

pub(crate) fn is_decimal(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_digit() } else { is_in(GeneralCategoryGroup::DecimalNumber, c) }
}

/// Decimal digits of any script, and raised, lowered and circled ones.
#[inline]
pub(crate) fn is_digit(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_digit();
    }
    matches!(NumericType::for_char(c), NumericType::Decimal | NumericType::Digit)
}

/// The ASCII digit for a decimal digit of any script. Unicode keeps them in runs from 0 to 9.
pub(crate) fn ascii_digit(c: char) -> Option<char> {
    let run = ('0'..=c).rev().take_while(|&before| is_decimal(before)).count();
    run.checked_sub(1).map(|value| char::from(b'0' + (value % 10) as u8))
}

/// Whether `repr` shows it as it is.
pub(crate) fn is_printable(c: char) -> bool {
    const UNSEEN: GeneralCategoryGroup =
        GeneralCategoryGroup::Other.union(GeneralCategoryGroup::Separator);
    if c.is_ascii() { !c.is_ascii_control() } else { !is_in(UNSEEN, c) }
}

pub(crate) fn to_lower(text: &str) -> String {
    CaseMapper::new().lowercase_to_string(text, ANY_LANGUAGE).into_owned()
}

pub(crate) fn to_upper(text: &str) -> String {
    CaseMapper::new().uppercase_to_string(text, ANY_LANGUAGE).into_owned()
}

/// The very first character in title case, and the rest in lower.
pub(crate) fn capitalized(text: &str) -> String {
    if text.is_ascii() {
        let mut out = text.to_ascii_lowercase();
        out[..text.len().min(1)].make_ascii_uppercase();
        return out;
    }
    let mut options = TitlecaseOptions::default();
    options.leading_adjustment = Some(LeadingAdjustment::None);
    options.trailing_case = Some(TrailingCase::Lower);
    CaseMapper::new()
        .titlecase_segment_with_only_case_data_to_string(text, ANY_LANGUAGE, options)
        .into_owned()
}

/// Digits, fractions, Roman numerals and the like.
pub(crate) fn is_numeric(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_digit() } else { NumericType::for_char(c) != NumericType::None }
}

fn is_cased(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_alphabetic() } else { Cased::for_char(c) }
}

pub(crate) fn is_titled(text: &str) -> bool {
    let (mut in_word, mut has_word) = (false, false);
    let fits = text.chars().all(|c| {
        let (is_capital, was_in_word) = (is_upper(c) || is_title(c), in_word);
        in_word = is_capital || is_lower(c);
        has_word |= in_word;
        !in_word || is_capital != was_in_word
    });
    fits && has_word
}

pub(crate) fn folded(text: &str) -> String {
    CaseMapper::new().fold_string(text).into_owned()
}

/// Appends the lower case of `c`, which is at the byte `at`. A sigma has a form for a word's end.
fn push_lower(out: &mut String, text: &str, at: usize, c: char) {
    let counts = |&c: &char| !CaseIgnorable::for_char(c);
    let is_final = || {
        text[..at].chars().rfind(counts).is_some_and(is_cased)
            && !text[at..].chars().skip(1).find(counts).is_some_and(is_cased)
    };
    match c {
        _ if c.is_ascii() => out.push(c.to_ascii_lowercase()),
        'Σ' if is_final() => out.push('ς'),
        _ => out.push_str(&to_lower(c.encode_utf8(&mut [0; 4]))),
    }
}

/// Appends what `change` makes of `c`, which for ASCII is its upper case.
fn push_capital(out: &mut String, c: char, change: fn(&str) -> String) {
    if c.is_ascii() {
        out.push(c.to_ascii_uppercase())
    } else {
        out.push_str(&change(c.encode_utf8(&mut [0; 4])))
    }
}

pub(crate) fn swapped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        match c {
            _ if is_upper(c) => push_lower(&mut out, text, at, c),
            _ if is_lower(c) => push_capital(&mut out, c, to_upper),
            _ => out.push(c),
        }
    }
    out
}

/// A word is a run of characters that have a case.
pub(crate) fn titled(text: &str) -> String {
    let (mut out, mut in_word) = (String::with_capacity(text.len()), false);
    for (at, c) in text.char_indices() {
        if in_word {
            push_lower(&mut out, text, at, c)
        } else {
            push_capital(&mut out, c, capitalized)
        }
        in_word = is_cased(c);
    }
    out
}
