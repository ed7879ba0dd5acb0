//! The line protocol of the Warlight AI Challenge 2, from both ends: our computer players as a
//! [`Bot`], and a referee for other people's programs.

mod answer;
mod bot;
mod message;
mod position;
mod program;
mod referee;
mod reports;

pub use bot::Bot;
pub use program::{DEFAULT_TIME_BANK_MS, Program};
pub use referee::{Contestant, Referee};

#[cfg(any(test, fuzzing))]
#[path = "../../../tests/fuzz/warlight.rs"]
pub mod targets;
#[cfg(test)]
mod tests;
