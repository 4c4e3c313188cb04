//! A round robin, which can be stopped, resumed and split between machines.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::ControlFlow;
use std::str::FromStr;

use arena_bot::{Bot, Setup};
use arena_engine::checksum;
use arena_engine::constants::RULES_VERSION;
use subpy_message::{Message, msg};

use crate::parallel::in_order;
use crate::{Entrant, Game, ResultLine, Schedule, Series, Standings, composed};

/// The most bots in a tournament.
pub const MAX_ENTRANTS: usize = 1000;

/// This goes into the checksum of every stored round, so a change to it has them all played again.
/// It does not follow Arena's version. A change to the game takes a new [`RULES_VERSION`].
const RESULTS_EDITION: &str = "0.1.0";

/// One of several equal shares of a tournament's rounds. It is written `K/N`, from `1/N` to `N/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// All the rounds.
    pub const WHOLE: Self = Self { index: 0, count: 1 };
}

impl FromStr for Shard {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((k @ 1.., count)) if k <= count => Ok(Self { index: k - 1, count }),
            _ => Err(msg!("write it as K/N, such as 2/8, with K from 1 to N")),
        }
    }
}

/// Two entrants that both load, by their positions.
type Pair = (usize, usize);

/// A set of rounds, kept as bits, and only in stretches that have any.
#[derive(Clone, Default)]
struct Rounds(BTreeMap<u64, u64>);

impl Rounds {
    fn contains(&self, round: u64) -> bool {
        self.0.get(&(round / 64)).is_some_and(|bits| bits >> (round % 64) & 1 == 1)
    }

    fn insert(&mut self, round: u64) {
        *self.0.entry(round / 64).or_default() |= 1 << (round % 64);
    }
}

/// A round robin, and the results that it has so far.
pub struct Tournament {
    /// By name, so that the order in which they were given changes nothing.
    entrants: Vec<Entrant>,
    schedule: Schedule,
    conditions: u64,
    series: BTreeMap<Pair, Series>,
    recalled: BTreeMap<Pair, Rounds>,
}

impl Tournament {
    /// A tournament in which each pair of entrants plays `schedule`.
    pub fn new(mut entrants: Vec<Entrant>, schedule: Schedule) -> Self {
        entrants.sort_by(|a, b| a.name.cmp(&b.name));
        let Setup { fuel, scenario } = &schedule.setup;
        let conditions = format!("{RESULTS_EDITION} {RULES_VERSION} {fuel} {scenario}");
        let conditions = checksum(conditions.as_bytes());
        Self { entrants, schedule, conditions, series: BTreeMap::new(), recalled: BTreeMap::new() }
    }

    /// Takes a stored round, so that it need not be played. Returns `false`, and does nothing, if
    /// it belongs to other bots, sources, conditions or seeds. A round counts once, however often
    /// it is given.
    pub fn recall(&mut self, line: &ResultLine) -> bool {
        let position = |name: String| self.entrants.binary_search_by(|e| e.name.cmp(&name)).ok();
        let [Some(i), Some(j)] = line.bots.each_ref().map(|name| position(composed(name))) else {
            return false;
        };
        let round = line.seed.wrapping_sub(self.schedule.first_seed);
        let fits = i != j && self.bots((i, j)).is_some() && round < self.schedule.rounds();
        if !fits || !self.inputs((i, j)).any(|inputs| inputs == line.inputs) {
            return false;
        }
        // Decomposed names can have had the other order.
        let (pair, games) =
            if i < j { ((i, j), line.games.clone()) } else { ((j, i), line.swapped_games()) };
        let Some(games) = games.get(..self.schedule.sides(round).len()) else { return false };
        let recalled = self.recalled.entry(pair).or_default();
        if !recalled.contains(round) {
            recalled.insert(round);
            self.series.entry(pair).or_default().add(line.seed, games);
        }
        true
    }

    /// The games of `shard` that have not been recalled.
    pub fn games_to_play(&self, shard: Shard) -> u64 {
        self.rounds_to_play(shard)
            .map(|(_, _, round)| self.schedule.sides(round).len() as u64)
            .sum()
    }

    /// Plays those games on `jobs` threads, and gives each round to `keep`.
    pub fn play(
        mut self,
        shard: Shard,
        jobs: usize,
        mut keep: impl FnMut(&ResultLine) + Send,
    ) -> Standings {
        let mut series = std::mem::take(&mut self.series);
        let play_round = |(pair, bots, round)| {
            let play = |&side| self.schedule.play(bots, round, side).unwrap_or_else(Game::from);
            let games = self.schedule.sides(round).iter().map(play).collect();
            let names = <[usize; 2]>::from(pair).map(|i| self.entrants[i].name.clone());
            let inputs = self.inputs(pair).next().unwrap_or_default();
            (pair, ResultLine::new(names, self.schedule.seed(round), games, inputs))
        };
        let ControlFlow::Continue(()) =
            in_order(self.rounds_to_play(shard), jobs, play_round, |(pair, line)| {
                series.entry(pair).or_default().add(line.seed, &line.games);
                keep(&line);
                ControlFlow::<Infallible>::Continue(())
            });
        Standings::new(&self.entrants, &series, self.schedule.games)
    }

    fn rounds_to_play(&self, shard: Shard) -> impl Iterator<Item = (Pair, [&Bot; 2], u64)> {
        let count = self.entrants.len();
        let pairs = (0..count).flat_map(move |i| (i + 1..count).map(move |j| (i, j)));
        let pairs = pairs.filter_map(|pair| Some((pair, self.bots(pair)?)));
        let rounds = pairs
            .flat_map(|(pair, bots)| (0..self.schedule.rounds()).map(move |r| (pair, bots, r)));
        // Rounds are dealt out like cards, so that a slow bot slows every shard alike.
        let dealt = rounds.zip(0..).filter(move |(_, turn)| turn % shard.count == shard.index);
        let is_recalled = |pair, round| self.recalled.get(&pair).is_some_and(|r| r.contains(round));
        dealt.map(|(round, _)| round).filter(move |&(pair, _, round)| !is_recalled(pair, round))
    }

    fn bots(&self, (i, j): Pair) -> Option<[&Bot; 2]> {
        Some([self.entrants[i].bot.as_ref().ok()?, self.entrants[j].bot.as_ref().ok()?])
    }

    /// Each checksum that a round of these two may be stored with. The first is the one to write.
    fn inputs(&self, (i, j): Pair) -> impl Iterator<Item = u64> {
        let [firsts, seconds] = [i, j].map(|k| &self.entrants[k].checksums);
        let both = firsts.iter().flat_map(move |&a| seconds.iter().map(move |&b| (a, b)));
        both.map(|(a, b)| checksum([self.conditions, a, b].map(u64::to_le_bytes).as_flattened()))
    }
}
