//! Whole flows through the real program. They share one test binary, which links once.

#[path = "../support/mod.rs"]
mod support;

mod command_line;
mod connect;
#[cfg(all(unix, feature = "ssh"))]
mod friends;
mod maps;
mod othello;
mod ownership;
mod paths;
mod pipes;
mod review;
mod saving;
mod snake;
#[cfg(unix)]
mod sound;
#[cfg(unix)]
mod terminal;
mod tour;
mod warzone;
#[cfg(unix)]
mod warzone_bots;
