//! The language server: the protocol around `arena-ide`.

mod document;
mod server;

pub use server::{serve, serve_stdio};
