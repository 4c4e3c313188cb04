//! A replay is refused or played, even if its checksum has been forged.

#![no_main]

use std::sync::LazyLock;

use arena_engine::{Action, Recorder, Replay, Scenario, checksum};

/// The magic and the versions, which the body's length and checksum follow.
const PREFIX_BYTES: usize = 8;
const HEADER_BYTES: usize = PREFIX_BYTES + 4 + 8;

static SAMPLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let scenario = Scenario::default().with_frames(70);
    let (mut world, mut recorder) = (scenario.world(1), Recorder::new(["a", "b"], &scenario, 1));
    let actions = [Action { fire: true, ..Action::IDLE }, Action::IDLE];
    while world.outcome().is_none() {
        recorder.record(&world, actions);
        world.step(actions);
    }
    recorder.finish(&world).to_bytes()
});

fn sealed(body: &[u8]) -> Vec<u8> {
    let (length, sum) = ((body.len() as u32).to_le_bytes(), checksum(body).to_le_bytes());
    [&SAMPLE[..PREFIX_BYTES], &length, &sum, body].concat()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Read as changes to a true replay, the input gets past the outer layers from the start.
    let mut changed = SAMPLE[HEADER_BYTES..].to_vec();
    for &[low, high, byte] in bytes.as_chunks().0 {
        let at = usize::from(u16::from_le_bytes([low, high])) % changed.len();
        changed[at] = byte;
    }
    for file in [bytes.to_vec(), sealed(bytes), sealed(&changed)] {
        if let Ok(replay) = Replay::from_bytes(&file) {
            let _verdict = replay.verify();
        }
    }
});
