//! The language server for Arena bots.
