//! The frames of a replay, in the same form as those of a live match.

use std::ops::ControlFlow;

use arena_bot::PlayedFrame;
use arena_engine::{Replay, ReplayError, World};

/// Works a replay out again, and shows `observer` each frame until it breaks. If it never does,
/// this gives the world at the end.
pub fn play_back<B>(
    replay: &Replay,
    mut observer: impl FnMut(&PlayedFrame) -> ControlFlow<B>,
) -> Result<ControlFlow<B, World>, ReplayError> {
    let (mut world, mut stop) = (replay.scenario().world(replay.seed()), None);
    let end = replay.play(|after, actions, events| {
        if stop.is_none() {
            let frame = PlayedFrame { world: &world, after, actions, events, turns: None };
            stop = observer(&frame).break_value();
            world.clone_from(after);
        }
    })?;
    Ok(stop.map_or(ControlFlow::Continue(end), ControlFlow::Break))
}
