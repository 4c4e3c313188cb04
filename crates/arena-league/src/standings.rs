//! The outcome of a tournament, in the shape of its JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::stats::ratings;
use crate::{Conduct, Entrant, Record, Series};

/// Every bot's results, best first.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standings {
    /// The games played, which leaves out those of bots that do not load.
    pub games: u64,
    /// The games that those bots forfeit to the others.
    pub forfeited_games: u64,
    /// The frames of all the games.
    pub frames: u64,
    /// The games that only repeated those of another seed.
    pub repeated_games: u64,
    /// The share of the points that went to whichever bot played A.
    pub side_a_score: Option<f64>,
    /// By rating; bots that do not load come last.
    pub bots: Vec<Standing>,
}

/// One bot's results.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    /// From 1. Bots with the same rating share a rank.
    pub rank: usize,
    /// What the bot is called.
    pub name: String,
    /// Its Elo rating, to a tenth of a point; `None` if it does not load.
    pub rating: Option<f64>,
    /// The lower end of the rating's 95% interval.
    pub rating_low: Option<f64>,
    /// The upper end.
    pub rating_high: Option<f64>,
    /// Its share of the points.
    pub score: Option<f64>,
    /// All its games, forfeits included.
    #[serde(flatten)]
    pub record: Record,
    /// Its faults and forfeits.
    #[serde(flatten)]
    pub conduct: Conduct,
    /// Why it does not load.
    pub error: Option<String>,
    /// Its games against each bot, in the order of the standings.
    pub against: Vec<Record>,
}

impl Standings {
    /// A bot that does not load loses `games_each` to every bot that does. Those say nothing of
    /// anyone's strength, so the ratings leave them out.
    pub(crate) fn new(
        entrants: &[Entrant],
        series: &BTreeMap<(usize, usize), Series>,
        games_each: u64,
    ) -> Self {
        let loaded: Vec<usize> = (0..entrants.len()).filter(|&i| entrants[i].bot.is_ok()).collect();
        let number = |entrant: usize| loaded.partition_point(|&i| i < entrant);
        let pairings: Vec<_> =
            series.iter().map(|(&(i, j), s)| (number(i), number(j), s.samples())).collect();
        let rated = ratings(loaded.len(), &pairings);
        let rating = |i: usize| entrants[i].bot.is_ok().then(|| rated[number(i)]);
        // Whole tenths, so that equal results tie whatever the last bits of the arithmetic.
        let tenths = |points: f64| (points * 10.0).round();
        let strength = |i: usize| rating(i).map(|rating| tenths(rating.value) as i64);

        let between = |i: usize, j: usize| match (series.get(&(i, j)), series.get(&(j, i))) {
            (Some(series), _) => series.record,
            (_, Some(series)) => series.record.reversed(),
            _ => {
                let forfeits =
                    |to: usize, by: usize| u64::from(rating(to).is_some() && rating(by).is_none());
                Record {
                    wins: games_each * forfeits(i, j),
                    losses: games_each * forfeits(j, i),
                    draws: 0,
                }
            }
        };
        let forfeits_each = games_each * loaded.len() as u64;
        let absences = |entrant: &Entrant| if entrant.bot.is_ok() { 0 } else { forfeits_each };
        let mut conduct: Vec<_> = entrants.iter().map(absences).map(Conduct::absent).collect();
        let mut side_a = Record::default();
        for (&(i, j), series) in series {
            conduct[i] += series.conduct[0];
            conduct[j] += series.conduct[1];
            side_a += series.side_a;
        }

        let mut order: Vec<usize> = (0..entrants.len()).collect();
        order.sort_by_key(|&i| std::cmp::Reverse(strength(i)));
        let standing = |&i: &usize| {
            let against: Vec<Record> = order.iter().map(|&j| between(i, j)).collect();
            let mut record = Record::default();
            against.iter().for_each(|&games| record += games);
            Standing {
                rank: 1 + order.partition_point(|&j| strength(j) > strength(i)),
                name: entrants[i].name.clone(),
                rating: rating(i).map(|rating| tenths(rating.value) / 10.0),
                rating_low: rating(i).map(|rating| tenths(rating.low) / 10.0),
                rating_high: rating(i).map(|rating| tenths(rating.high) / 10.0),
                score: record.score(),
                record,
                conduct: conduct[i],
                error: entrants[i].bot.as_ref().err().cloned(),
                against,
            }
        };
        Self {
            games: side_a.games(),
            forfeited_games: entrants.iter().map(absences).sum(),
            frames: series.values().map(|series| series.frames).sum(),
            repeated_games: 2 * pairings.iter().map(|(_, _, samples)| samples.repeats).sum::<u64>(),
            side_a_score: side_a.score(),
            bots: order.iter().map(standing).collect(),
        }
    }
}
