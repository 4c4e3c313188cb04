//! The lexer, parser and diagnostics of Sub-Python.

pub mod ast;
mod span;

pub use span::Span;
