//! The engine from outside: single rules, seeded properties, and the files that it reads.

mod chance;
mod files;
mod lines;
mod properties;
mod replays;
mod rules;
