//! A message reads as `format!` would have written it, and can be put into other words.

use subpy_message::{Message, Template, msg};

macro_rules! assert_as_format {
    ($($given:tt)+) => { assert_eq!(msg!($($given)+).to_string(), format!($($given)+)) };
}

#[test]
fn english_is_what_format_gives() {
    let (name, x, odd) = ("hp", 1.25, "{name} }{ {{");
    assert_as_format!("plain {{braces}} and {{name}} beside {name}");
    assert_as_format!("{} then {:?}, {{{}}} and {0}", name, name, 7);
    assert_as_format!("{x:.1} is not {x}, nor {y:>6.2}", y = 2.0 * x);
    assert_as_format!("{odd}");
    assert_as_format!("a user's `{odd}` stays text beside {name}");
}

#[test]
fn a_count_picks_the_singular_or_the_plural() {
    let games = |count: usize| msg!(count => "one game", "{count} games").to_string();
    assert_eq!([0, 1, 2].map(games), ["0 games", "one game", "2 games"]);
}

#[test]
fn a_translation_reorders_arguments_and_reaches_phrases_but_not_users_text() {
    const LIST: Message = msg!("a list");
    let catalogue = |template: &Template, count| match (template.text, count) {
        ("a list", _) => Some("リスト"),
        ("{0} is not {1}", _) => Some("{1}ではありません: {0}"),
        ("{count} game", 3) => Some("{count}試合"),
        _ => None,
    };
    let (phrase, count) = (&LIST, 3);
    let said = [
        msg!("{} is not {}", "a list", phrase),
        msg!("nothing is known of {phrase}"),
        msg!(count => "{count} game", "{count} games"),
        msg!("{phrase}"),
        Message::verbatim("a list"),
    ];
    assert_eq!(
        said.map(|message| message.translated(&catalogue)),
        ["リストではありません: a list", "nothing is known of リスト", "3試合", "リスト", "a list"]
    );
}
