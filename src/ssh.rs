//! The SSH server, which gives each guest's terminal to the event loop as a [`Link`].
//!
//! It knows no game. Its thread, and the only async runtime, exist while a [`Server`] does.

#![cfg_attr(not(feature = "ssh"), allow(dead_code))]

mod frame;
#[cfg(feature = "ssh")]
pub mod input;
mod link;
mod secret;
#[cfg_attr(not(feature = "ssh"), path = "ssh/no_server.rs")]
mod server;

pub use link::Link;
#[cfg(test)]
pub use link::Remote;
pub use secret::{Code, HostKey};
pub use server::Server;

use crate::runtime::listen::AddressError;

/// Why there is no server.
#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    #[error(transparent)]
    Address(#[from] AddressError),
    #[error("The server could not start: {0}.")]
    Start(#[from] std::io::Error),
}

/// Someone who has connected with a good code.
pub struct Arrival {
    pub code: Code,
    pub link: Link,
}
