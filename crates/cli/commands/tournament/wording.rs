//! The words and figures that the terminal and the page both give for the standings.

use arena_league::{Record, Standing, Standings};
use subpy_message::{Message, msg};

use crate::counts;
use crate::terminal::grouped;

/// The columns of the ranking, of which the first is for the rank.
pub fn headings() -> [Message; 9] {
    [
        Message::default(),
        msg!("bot"),
        msg!("rating"),
        msg!("95% interval"),
        msg!("score"),
        msg!("won"),
        msg!("lost"),
        msg!("drawn"),
        msg!("games with faults"),
    ]
}

/// What stands under each of the [`headings`] for a bot. The name is as the user gave it.
pub fn cells(bot: &Standing) -> [String; 9] {
    let interval = match bot.rating_low.zip(bot.rating_high) {
        Some((low, high)) => msg!("{low:.0} to {high:.0}"),
        None => msg!("does not load"),
    };
    let percent = |tenths: u64| format!("{}.{}%", tenths / 10, tenths % 10);
    [
        bot.rank.to_string(),
        bot.name.clone(),
        bot.rating.map_or("-".to_owned(), |rating| format!("{rating:.0}")),
        interval.to_string(),
        bot.record.score_out_of(1000).map_or("-".to_owned(), percent),
        grouped(bot.record.wins),
        grouped(bot.record.losses),
        grouped(bot.record.draws),
        grouped(bot.conduct.faulty_games),
    ]
}

/// What the cross-table calls each bot: its rank, with a letter if it shares that.
pub fn labels(bots: &[Standing]) -> Vec<String> {
    fn letters(number: usize) -> String {
        let before = (number / 26).checked_sub(1).map(letters).unwrap_or_default();
        format!("{before}{}", char::from(b'a' + (number % 26) as u8))
    }
    let of_rank = |tied: &[Standing]| match tied {
        [only] => vec![only.rank.to_string()],
        _ => (0..tied.len()).map(|number| format!("{}{}", tied[0].rank, letters(number))).collect(),
    };
    bots.chunk_by(|a, b| a.rank == b.rank).flat_map(of_rank).collect()
}

pub fn record(&Record { wins, losses, draws }: &Record) -> Message {
    msg!("{wins} won, {losses} lost, {draws} drawn")
}

/// The number of games, which is half of all the bots' wins, losses and draws.
pub fn games(standings: &Standings) -> Message {
    let Standings { games: played, forfeited_games: forfeited, .. } = *standings;
    let all = counts::games(played + forfeited);
    let [played, forfeited] = [played, forfeited].map(grouped);
    match standings.forfeited_games {
        0 => all,
        _ => msg!("{all} ({played} played, and {forfeited} forfeited by bots that do not load)"),
    }
}

/// What a reader needs beside the tables to understand them.
pub fn notes(standings: &Standings) -> impl Iterator<Item = Message> {
    let repeats = (standings.repeated_games > 0).then(|| {
        let games = counts::games(standings.repeated_games);
        msg!("{games} only repeated others, and add no evidence.")
    });
    let unloaded = standings.bots.iter().filter(|bot| bot.error.is_some()).count();
    let unplayed = (unloaded > 1).then(|| msg!("Bots that do not load have no games together."));
    repeats.into_iter().chain(unplayed)
}
