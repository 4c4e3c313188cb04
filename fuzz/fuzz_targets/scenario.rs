//! A scenario is refused, or can be played and gives the same start from its own text.

#![no_main]

use arena_engine::{Action, Drive, Scenario};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(scenario) = Scenario::parse(text) else { return };
    let mut world = scenario.world(1);
    let stored = Scenario::parse(&scenario.pinned(1).to_string()).expect("its own text is valid");
    assert_eq!(stored.world(1), world);
    let charge = Action { drive: Drive::Forward, fire: true, ..Action::IDLE };
    while world.outcome().is_none() && world.frame() < 20 {
        world.step([charge; 2]);
    }
});
