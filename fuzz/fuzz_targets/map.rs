//! A map is refused, or reads back from its own text as the same map.

#![no_main]

use arena_engine::Map;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(map) = Map::parse(text) {
        assert_eq!(Map::parse(&map.to_string()), Ok(map));
    }
});
