//! The replay page of Arena and its local server.
