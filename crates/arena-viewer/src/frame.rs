//! The frames of a live match and of a replay, in one form.

use std::io;

use arena_bot::{Match, Turn};
use arena_engine::{Action, Event, Replay, ReplayError, Side, World};

/// One frame, whole.
pub struct Frame<'a> {
    /// What the bots saw.
    pub world: &'a World,
    /// What they asked for. A replay knows only the part that had an effect.
    pub actions: [Action; 2],
    /// What then happened.
    pub events: &'a [Event],
    /// What else their calls did. A replay does not know.
    pub turns: Option<[Turn<'a>; 2]>,
}

/// Plays a match to its end, or until `look` fails.
pub fn look_on(game: &mut Match, mut look: impl FnMut(&Frame) -> io::Result<()>) -> io::Result<()> {
    subpy::with_stack(|| {
        let mut events = Vec::new();
        while game.world().outcome().is_none() {
            let world = game.world().clone();
            let actions = game.decide();
            events.clear();
            game.advance(actions, |event| events.push(event));
            let turns = Some(Side::BOTH.map(|side| game.turn(side)));
            look(&Frame { world: &world, actions, events: &events, turns })?;
        }
        Ok(())
    })
}

/// Works a replay out again, and returns the world at its end.
pub fn look_back(replay: &Replay, mut look: impl FnMut(&Frame)) -> Result<World, ReplayError> {
    let mut world = replay.scenario().world(replay.seed());
    replay.play(|after, actions, events| {
        look(&Frame { world: &world, actions, events, turns: None });
        world.clone_from(after);
    })
}
