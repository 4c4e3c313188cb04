//! The page that shows an Arena match, and the server that keeps it up to date. What they show
//! comes from [`arena_debug`].

#![warn(missing_docs)]

mod page;
mod server;
#[cfg(test)]
mod types;

pub use page::{PAGE_START, page_of};
pub use server::Server;
