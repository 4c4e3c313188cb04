//! Pieces of messages.

/// Longer names are not typing slips, and comparing them would take quadratic time.
const LONGEST_COMPARED: usize = 64;
const LONGEST_EXCERPT: usize = 60;

/// The candidate that `name` is most likely a misspelling of. Ties go to the first in
/// alphabetical order, so the order of the candidates does not matter.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > LONGEST_COMPARED {
        return None;
    }
    let folded = name.to_lowercase();
    let length = name.chars().count();
    let distance = |candidate: &'a str| {
        if candidate.len() > LONGEST_COMPARED || candidate == name {
            return None;
        }
        let other_length = candidate.chars().count();
        let allowed = (length.max(other_length) / 3).min(3);
        if length.abs_diff(other_length) > allowed {
            return None;
        }
        let edits = strsim::osa_distance(&folded, &candidate.to_lowercase());
        (edits <= allowed).then_some((edits, candidate))
    };
    candidates.into_iter().filter_map(distance).min().map(|(_, candidate)| candidate)
}

/// The start of `text`, short enough to quote in a message and on one line.
pub fn excerpt(text: &str) -> String {
    let mut shown: String =
        text.chars().take_while(|c| !matches!(c, '\r' | '\n')).take(LONGEST_EXCERPT).collect();
    if shown.len() < text.len() {
        shown.push_str("...");
    }
    shown
}
