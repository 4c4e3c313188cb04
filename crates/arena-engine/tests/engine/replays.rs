//! Replay files.

use arena_engine::{Action, Angle, Drive, Recorder, Replay, ReplayError, Scenario, World};

use crate::chance::Chance;

fn record(scenario: &Scenario, seed: u64) -> (Vec<u8>, World) {
    let mut recorder = Recorder::new(["戦車", &"é".repeat(200)], scenario, seed);
    let play = |world: &World, actions| recorder.record(world, actions);
    let end = Chance::new(seed).play(scenario.world(seed), play);
    (recorder.finish(&end).to_bytes(), end)
}

#[test]
fn a_replay_gives_the_match_back() {
    for seed in 0..40 {
        let scenario =
            if seed < 5 { Scenario::default() } else { Chance::new(seed).position().scenario() };
        let (bytes, end) = record(&scenario, seed);
        let replay = Replay::from_bytes(&bytes).unwrap();
        assert_eq!(replay.verify(), Ok(end));
        assert_eq!((replay.seed(), replay.names()), (seed, &["戦車".into(), "é".repeat(127)]));
    }
}

#[test]
fn tanks_that_steer_anywhere_in_every_frame_take_two_bytes_a_frame() {
    let (scenario, mut chance) = (Scenario::default(), Chance::new(1));
    let (mut world, mut recorder) = (scenario.world(1), Recorder::new(["a", "b"], &scenario, 1));
    while world.outcome().is_none() {
        let actions = world.tanks().map(|tank| {
            let steer: Angle = tank.angle.turned(chance.below(121) - 60);
            Action { drive: Drive::Forward, steer: Some(steer), ..Action::IDLE }
        });
        recorder.record(&world, actions);
        world.step(actions);
    }
    let bytes = recorder.finish(&world).to_bytes().len();
    assert!(bytes <= 2 * 3600, "{bytes}");
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let (bytes, _) = record(&Scenario::default().with_frames(300), 1);
    for index in 1..bytes.len() {
        assert_eq!(Replay::from_bytes(&bytes[..index]), Err(ReplayError::Cut(index)));
        let mut changed = bytes.clone();
        changed[index] ^= 1 << (index % 8);
        assert!(Replay::from_bytes(&changed).is_err(), "byte {index}");
    }
}

#[test]
fn refusals_say_why() {
    let (bytes, _) = record(&Scenario::default().with_frames(300), 1);
    let with = |index: usize, byte| [&bytes[..index], &[byte], &bytes[index + 1..]].concat();
    let files =
        [vec![], b"def".to_vec(), bytes[..99].to_vec(), with(6, 2), with(7, 9), with(30, 0)];
    let reasons = files.map(|file| Replay::from_bytes(&file).unwrap_err().to_string());
    insta::assert_snapshot!(reasons.join("\n"));
}
