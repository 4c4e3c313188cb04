//! All of the library that is about classes: making them, and the built-ins and modules for them.

pub(super) mod abc;
pub(super) mod arrangement;
pub(super) mod builtins;
pub(super) mod copy;
mod data_methods;
pub(super) mod dataclasses;
mod define;
pub(super) mod enums;
mod matching;
pub(super) mod object;
pub(super) mod typing;

pub(super) use data_methods::CALLS as DATA_METHODS;
