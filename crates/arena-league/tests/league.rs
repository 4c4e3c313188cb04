//! Series and tournaments between real bots.

use std::convert::Infallible;

use arena_bot::Bot;
use arena_engine::{Scenario, checksum};
use arena_league::stats::{Sprt, Verdict};
use arena_league::{
    Duel, DuelResult, Entrant, Record, ResultLine, ResultLineError, Schedule, Series, Shard,
    Standings, Tournament,
};

const IDLE: &str = "def update(state):\n    return None";
const AIMER: &str = "def update(s):\n    return {'steer': angle_to(s.me.x, s.me.y, s.enemy.x, \
    s.enemy.y), 'fire': s.frame == 30}";
const WILD: &str = "import random\ndef update(s):\n    return {'drive': 'forward', 'steer': \
    random.random() * 360, 'fire': True}";
const FLAKY: &str = "import random\nassert random.random() < 0.7\ndef update(s):\n    return 1";
const ROOM: &str =
    "frames = 60\nmap = '''\n######\n#A...#\n#...B#\n######'''\na.hp = 1\nb.hp = 1\n";

fn schedule(scenario: &str, games: u64) -> Schedule {
    Schedule { setup: Scenario::parse(scenario).unwrap().into(), first_seed: 1, games }
}

fn duel(sources: [&str; 2], schedule: &Schedule, sprt: Option<Sprt>, jobs: usize) -> DuelResult {
    let [a, b] = sources.map(|source| Bot::compile("bot", source).unwrap());
    Duel { bots: [&a, &b], schedule, sprt }.play(jobs, |_| {})
}

fn played(result: DuelResult) -> (Box<Series>, Option<Verdict>) {
    let DuelResult::Played(series, verdict) = result else { panic!("{result:?}") };
    (series, verdict)
}

#[test]
fn a_duel_is_the_same_on_any_number_of_threads_even_if_it_stops_early() {
    let play = |jobs| {
        played(duel([AIMER, WILD], &schedule(ROOM, 2000), Some(Sprt { margin: 100.0 }), jobs))
    };
    let (series, verdict) = play(1);
    assert!(series.record.games() < 200 && verdict == Some(Verdict::Better), "{series:?}");
    assert_eq!(play(5), (series, verdict));
}

#[test]
fn a_bot_that_uses_no_chance_scores_one_half_against_itself() {
    let (series, _) = played(duel([AIMER, AIMER], &schedule(ROOM, 20), None, 2));
    assert_eq!((series.samples().counts, series.side_a.score()), ([0, 0, 10, 0, 0], Some(0.5)));
}

#[test]
fn an_odd_number_of_games_is_played_exactly() {
    let (series, _) = played(duel([WILD, AIMER], &schedule(ROOM, 7), None, 2));
    assert_eq!((series.record.games(), series.samples().seeds()), (7, 4));
}

#[test]
fn games_that_the_seed_does_not_touch_are_one_sample() {
    let fixed = schedule(&format!("{ROOM}a.angle = 0\nb.angle = 180"), 100_000);
    let (series, verdict) = played(duel([AIMER, IDLE], &fixed, Some(Sprt { margin: 20.0 }), 2));
    assert_eq!(
        (series.record.wins, series.samples().repeats, verdict),
        (202, 100, Some(Verdict::Undecided))
    );
    assert!(series.score().low < 0.5);
}

#[test]
fn a_duel_stops_at_the_first_seed_in_which_a_bot_does_not_load() {
    let first_failure = |jobs| match duel([IDLE, FLAKY], &schedule(ROOM, 100), None, jobs) {
        DuelResult::Failed { seed, first_side, errors } => {
            (seed, errors[0].side == first_side.other())
        }
        other => panic!("{other:?}"),
    };
    assert_eq!(first_failure(4), (first_failure(1).0, true));
}

const FIELD: [(&str, &str); 5] =
    [("wild", WILD), ("idle", IDLE), ("broken", "def"), ("aimer", AIMER), ("flaky", FLAKY)];

fn tournament(field: &[(&str, &str)], games: u64) -> Tournament {
    let enter = |&(name, source): &(&str, &str)| Entrant {
        name: name.to_owned(),
        source_checksum: checksum(source.as_bytes()),
        bot: Bot::compile(name, source).map_err(|_| "refused".to_owned()),
    };
    Tournament::new(field.iter().map(enter).collect(), schedule(ROOM, games))
}

fn play(tournament: Tournament, shard: Shard, jobs: usize) -> (Standings, Vec<String>) {
    let mut lines = Vec::new();
    let keep = |line: &ResultLine| {
        lines.push(line.to_string());
        Ok::<_, Infallible>(())
    };
    (tournament.play(shard, jobs, keep).unwrap(), lines)
}

fn recalling<'a>(
    mut tournament: Tournament,
    lines: impl IntoIterator<Item = &'a String>,
) -> Tournament {
    for line in lines {
        tournament.recall(&line.parse().unwrap());
    }
    tournament
}

#[test]
fn threads_shards_and_resuming_change_nothing() {
    let fresh = || tournament(&FIELD, 9);
    let (standings, lines) = play(fresh(), Shard::WHOLE, 1);
    assert_eq!(play(fresh(), Shard::WHOLE, 3), (standings.clone(), lines.clone()));

    let shards = ["1/3", "2/3", "3/3"].map(|shard| play(fresh(), shard.parse().unwrap(), 2).1);
    assert_eq!(shards.each_ref().map(Vec::len), [10; 3]);
    let twice_and_backward = shards.iter().chain(&shards).flatten().rev();
    assert_eq!(
        play(recalling(fresh(), twice_and_backward), Shard::WHOLE, 2),
        (standings.clone(), vec![])
    );

    assert_eq!(
        play(recalling(fresh(), &lines[..13]), Shard::WHOLE, 2),
        (standings, lines[13..].to_vec())
    );
}

#[test]
fn only_what_has_changed_is_played_again() {
    let (_, lines) = play(tournament(&FIELD, 4), Shard::WHOLE, 2);
    let left = |field: &[_], games| {
        recalling(tournament(field, games), &lines).games_to_play(Shard::WHOLE)
    };
    let mut edited = FIELD;
    edited[1].1 = AIMER;
    assert_eq!(
        [left(&FIELD, 4), left(&FIELD, 3), left(&FIELD, 6), left(&edited, 4)],
        [0, 0, 6 * 2, 3 * 4]
    );
}

#[test]
fn a_bot_that_does_not_load_forfeits_and_moves_no_rating() {
    let (standings, _) = play(tournament(&FIELD, 20), Shard::WHOLE, 2);
    let (best, last) = (&standings.bots[0], &standings.bots[4]);
    assert_eq!((&*best.name, best.against[4]), ("aimer", Record { wins: 20, losses: 0, draws: 0 }));
    assert_eq!((&*last.name, last.rating, last.record.losses), ("broken", None, 80));
    let (without, _) =
        play(tournament(&[FIELD[0], FIELD[1], FIELD[3], FIELD[4]], 20), Shard::WHOLE, 2);
    assert_eq!(without.bots[0].rating, best.rating);
    let (none, _) = play(tournament(&[("x", "def"), ("y", "def")], 20), Shard::WHOLE, 2);
    assert_eq!((none.games, none.bots[1].rank), (0, 1));
}

#[test]
fn a_line_that_is_cut_anywhere_is_told_from_a_foreign_one() {
    let (_, lines) = play(tournament(&FIELD[..2], 2), Shard::WHOLE, 1);
    for end in 0..lines[0].len() {
        assert_eq!(lines[0][..end].parse::<ResultLine>(), Err(ResultLineError::Cut), "{end}");
    }
    assert_eq!("{\"arena_results\":2}".parse::<ResultLine>(), Err(ResultLineError::Version(2)));
    assert_eq!("def update(state):".parse::<ResultLine>(), Err(ResultLineError::Foreign));
}
