//! Series and tournaments between real bots.

use arena_bot::Bot;
use arena_engine::Scenario;
use arena_league::stats::{Sprt, Verdict};
use arena_league::{
    Duel, DuelResult, Entrant, Pace, Record, ResultLine, ResultLineError, Schedule, Series, Shard,
    SlowBot, Standings, Tournament,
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
    let enter = |&(name, source): &(&str, &str)| {
        Entrant::new(
            name,
            &subpy::Files::alone(source),
            Bot::compile(name, source).map_err(|_| "refused".to_owned()),
        )
    };
    Tournament::new(field.iter().map(enter).collect(), schedule(ROOM, games))
}

fn play(tournament: Tournament, shard: Shard, jobs: usize) -> (Standings, Vec<String>) {
    let mut lines = Vec::new();
    (tournament.play(shard, jobs, |line| lines.push(line.to_string())), lines)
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

#[test]
fn a_line_that_is_cut_anywhere_and_joined_to_another_gives_that_one() {
    let (_, lines) = play(tournament(&[("戦車{", IDLE), ("b", IDLE)], 2), Shard::WHOLE, 1);
    let whole = lines[0].parse::<ResultLine>().unwrap();
    for (end, bom) in (0..lines[0].len()).flat_map(|end| [(end, ""), (end, "\u{feff}")]) {
        let cut = String::from_utf8_lossy(&lines[0].as_bytes()[..end]);
        let read = ResultLine::read_all(&format!("{cut}{bom}{}\r\n", lines[0]));
        assert_eq!(read, Ok(vec![whole.clone()]), "{cut}");
    }
    assert_eq!(ResultLine::read_all(&lines[0].repeat(2)), Ok(vec![whole; 2]));
    assert_eq!(ResultLine::read_all(&format!("x{}", lines[0])), Err(ResultLineError::Foreign));
}

#[test]
fn only_a_bot_that_fails_on_every_seed_never_loads() {
    let [flaky, failing] = ["random.random() < 0.1", "False"].map(|holds| {
        Bot::compile("bot", &format!("import random\nassert {holds}\n{IDLE}")).unwrap()
    });
    assert!(schedule(ROOM, 2).never_loads(&flaky, 2, |_| {}).is_some());
    assert!(schedule(ROOM, 100).never_loads(&flaky, 2, |_| {}).is_none());
    assert!(schedule(ROOM, 100).never_loads(&failing, 2, |_| {}).is_some());
}

#[test]
fn forfeits_of_different_seeds_are_counted_and_are_no_repeats() {
    let (standings, _) =
        play(tournament(&[("flaky", FLAKY), ("wild", WILD)], 100), Shard::WHOLE, 2);
    let flaky = standings.bots.iter().find(|bot| bot.name == "flaky").unwrap();
    assert!((15..45).contains(&flaky.conduct.forfeits), "{flaky:?}");
    assert_eq!((standings.games, standings.repeated_games), (100, 0));
}

#[test]
fn the_rounded_scores_of_two_opponents_add_up() {
    for (wins, losses, draws) in
        (0..41 * 41 * 3).map(|n| (n % 41, n / 41 % 41, n / 41 / 41)).skip(1)
    {
        let record = Record { wins, losses, draws };
        for parts in [100, 10_000] {
            let [own, other] = [record, record.reversed()].map(|r| r.score_out_of(parts).unwrap());
            assert_eq!(own + other, parts, "{record:?}");
            assert!((own as f64 - record.score().unwrap() * parts as f64).abs() < 0.500_001);
        }
    }
}

#[test]
fn a_slow_bot_is_found_once_and_its_opponent_never() {
    let (_, lines) = play(tournament(&FIELD[..2], 2), Shard::WHOLE, 1);
    let mut game = lines[0].parse::<ResultLine>().unwrap().games[0];
    for (fuel, rounds) in [(100_000, 1), (10_000, 100)] {
        (game.frames, game.fuel) = (1000, [1000 * 50, 1000 * fuel]);
        let mut pace = Pace::default();
        let found = (1..=200).flat_map(|round| {
            pace.add(["quick", "slow"], &[game]).into_iter().map(move |bot| (round, bot))
        });
        let slow = SlowBot { name: "slow", fuel, opponents_fuel: 50 };
        assert_eq!(found.collect::<Vec<_>>(), [(rounds, slow)]);
    }
}
