//! The language server: the protocol around `arena-ide`.

mod document;
mod lifecycle;
mod server;
mod transport;

pub use lifecycle::{Ending, serve};
