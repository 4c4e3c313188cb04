//! An interactive session inside a match, with `state` and the helpers.

use arena_engine::{Action, Side, World};
use subpy::{Session, Settings};

use crate::api::{state, tank_fields};
use crate::bot_host::BotHost;
use crate::snapshot::Camera;
use crate::{LIBRARY, LOAD_FUEL, MEMORY, Setup};

/// A session that sees a match as side A does.
pub struct Explorer {
    /// Runs the entries.
    pub session: Session,
    world: World,
    camera: Camera,
}

impl Explorer {
    /// Starts at frame 0.
    pub fn new(setup: &Setup, seed: u64) -> Self {
        let world = setup.scenario.world(seed);
        let mut camera = Camera::new(&world);
        let host = BotHost::new(Side::A, camera.take(&world).clone());
        let settings = Settings { memory: MEMORY, seed, ..Settings::default() };
        let mut explorer = Self { session: Session::new(&LIBRARY, settings, host), world, camera };
        explorer.step(0);
        explorer
    }

    /// The world that `state` shows.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Plays up to `frames` frames with both tanks idle, and sets `state` to the one after them.
    pub fn step(&mut self, frames: u32) {
        for _ in 0..frames {
            if self.world.outcome().is_some() {
                break;
            }
            self.world.step([Action::IDLE; 2]);
        }
        let machine = self.session.machine();
        let now = self.camera.take(&self.world);
        let [me, enemy] = self.world.tanks().each_ref().map(tank_fields);
        machine.host_mut::<BotHost>().begin_call(now);
        // If the entries have filled the memory, `state` stays as it was.
        if let Ok(state) = machine.enter(LOAD_FUEL, |m| state(m, now, &me, &enemy)) {
            self.session.define("state", state);
        }
    }

    /// The lines printed since the last time, cut as they are in one frame of a match.
    pub fn take_prints(&mut self) -> Vec<String> {
        let host = self.session.machine().host_mut::<BotHost>();
        host.shapes.clear();
        std::mem::take(&mut host.log).lines().iter().map(|line| line.text).collect()
    }
}
