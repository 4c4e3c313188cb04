//! The process's allocator. Scripts that hold many objects run up to a third faster on it than on
//! the system's.

use mimalloc::MiMalloc;
use mimalloc::sys::{
    mi_option_arena_purge_immediate_size, mi_option_arena_purge_mult, mi_option_purge_delay,
};

#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

/// A script with a higher limit is allowed to trade memory for speed.
const MOST_THRIFTY_LIMIT: u64 = 64 << 20;

/// Under a low memory limit, freed pages go back to the system at once. Kept for a while, as they
/// are by default, they would let a bot hold far more of the host's memory than of its own.
pub fn suit_to(limit: u64) {
    let milliseconds = if limit <= MOST_THRIFTY_LIMIT { 0 } else { 1000 };
    mimalloc::option_set(mi_option_purge_delay, milliseconds);
}

/// Keeps the smallest freed pages for a millisecond, so that the next match of a series finds them.
/// Getting them from the system again would take a tenth of a short match's time.
#[allow(dead_code, reason = "the fuel benchmark shares this file")]
pub fn suit_to_series() {
    const SMALLEST_LARGE_PAGE_KIB: std::ffi::c_long = 128;
    mimalloc::option_set(mi_option_arena_purge_immediate_size, SMALLEST_LARGE_PAGE_KIB);
    mimalloc::option_set(mi_option_arena_purge_mult, 1);
    mimalloc::option_set(mi_option_purge_delay, 1);
}
