//! The language server: the protocol around `arena-ide`.

mod document;
mod lifecycle;
mod program;
mod server;
mod transport;
mod uri;

pub use lifecycle::{Ending, serve};
