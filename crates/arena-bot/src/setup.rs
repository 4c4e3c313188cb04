//! The conditions of a match, and what a bot may use in it.

use arena_engine::Scenario;

/// The fuel for one call of `update`.
pub const CALL_FUEL: u64 = 100_000;
/// The most that a match may raise that to.
pub const MAX_CALL_FUEL: u64 = 10_000_000_000;
/// The fuel for a bot's top level.
pub const LOAD_FUEL: u64 = 10_000_000;
/// The bytes that a bot may hold.
pub const MEMORY: u64 = 16 << 20;

/// All that decides a match besides its bots and its seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The map, the starting position and the length.
    pub scenario: Scenario,
    /// The fuel for one call of `update`.
    pub fuel: u64,
}

impl Default for Setup {
    fn default() -> Self {
        Scenario::default().into()
    }
}

impl From<Scenario> for Setup {
    fn from(scenario: Scenario) -> Self {
        Self { scenario, fuel: CALL_FUEL }
    }
}
