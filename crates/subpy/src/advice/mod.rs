//! The advice on each mistake that both the checker and a running script can find, so that they give
//! the same. `code` is the source of the value that is misused, or empty where that is not known.

pub(crate) mod left_out;

use subpy_message::{Message, msg};
use subpy_syntax::Speller;

/// The names that other languages give to what Python has.
static SYNONYMS: &[(&[&str], Message)] = &[
    (&["length", "len", "size"], msg!("for the number of items, write `len(items)`")),
    (&["push"], msg!("to add an item to a list, write `items.append(item)`")),
    (&["contains", "includes", "has", "has_key"], msg!("write `item in items`")),
];

/// What lacks an attribute.
#[derive(Clone, Copy)]
pub(crate) enum Owner<'a> {
    /// With the words that people guess, separated by spaces, and the attribute that they mean.
    Record(&'a [(&'a str, &'a str)]),
    Dict {
        code: &'a str,
    },
    Module(&'a str),
    /// A value of the built-in type of this name.
    Value(&'a str),
}

pub(crate) fn did_you_mean(near: &str) -> Message {
    msg!("did you mean `{near}`?")
}

/// For an attribute, a method or a member that is not among `known`.
pub(crate) fn unknown_attribute(
    owner: Owner<'_>,
    wanted: &str,
    mut known: Vec<&str>,
    speller: &Speller,
) -> Message {
    if let Owner::Module(owner) | Owner::Value(owner) = owner
        && let Some(instead) = left_out::instead_of_member(owner, wanted)
    {
        return instead;
    }
    known.retain(|name| !name.starts_with('_'));
    known.sort_unstable();
    known.dedup();
    if let Some(near) = speller.nearest(wanted, known.iter().copied()) {
        return did_you_mean(near);
    }
    let names = known.join(", ");
    let synonym = SYNONYMS.iter().find(|(words, _)| words.contains(&wanted));
    match (owner, synonym) {
        (Owner::Record(guesses), _) => {
            let is_said_as = |word| word == wanted || speller.nearest(wanted, [word]).is_some();
            let guessed = guesses.iter().filter(|(words, _)| words.split(' ').any(is_said_as));
            let in_part =
                known.iter().rev().filter(|name| name.split('_').any(|word| word == wanted));
            let mut meant = guessed.map(|(_, name)| name).chain(in_part);
            meant
                .find(|name| known.contains(name))
                .map_or(msg!("it has {names}"), |it| did_you_mean(it))
        }
        (Owner::Dict { .. } | Owner::Value(_), Some((_, advice))) => advice.clone(),
        (Owner::Dict { code }, None) => {
            msg!("the values of a dict are read with brackets: `{code}[\"{wanted}\"]`")
        }
        _ => msg!("in Sub-Python it has: {names}"),
    }
}

/// For `record["name"]`.
pub(crate) fn record_is_indexed(code: &str, name: &str) -> Message {
    msg!("write `{code}.{name}`, with a dot")
}

/// For `function[argument]`.
pub(crate) fn function_is_indexed(code: &str, argument: &str) -> Message {
    msg!("call it with round brackets: `{code}({argument})`")
}

/// For `items(0)`.
pub(crate) fn collection_is_called(code: &str) -> Message {
    msg!("for an item, use square brackets: `{code}[0]`")
}

/// For `2(3)`.
pub(crate) const NUMBER_IS_CALLED: Message = msg!(
    "a number stands before the `(`; leave the brackets out, write `*` to multiply, or rename a \
     variable that has taken a function's name"
);

/// For a variable that a function assigns, and reads as if it were the one outside. `keyword` is
/// `global` or `nonlocal`.
pub(crate) fn outer_variable_is_hidden(name: &str, keyword: &str) -> Message {
    msg!(
        "assigning `{name}` in a function makes a new variable there; to use the outer one, start \
         the function with `{keyword} {name}`"
    )
}
