//! Lists each character that a name can hold, and whether it can start one, for `.ci/unicode`.

use subpy_syntax::{continues_name, starts_name};

fn main() {
    for c in ('\0'..=char::MAX).filter(|&c| continues_name(c)) {
        println!("{} {}", u32::from(c), if starts_name(c) { "True" } else { "False" });
    }
}
