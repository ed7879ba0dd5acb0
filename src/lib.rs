//! Board games for the terminal.
//!
//! The library offers the rules of each game in [`games`], free of any terminal, clock or file:
//!
//! ```
//! use gameboard::games::ownership::Board;
//!
//! let mut board = Board::new(3, 3, '-')?;
//! let player = board.join()?;
//! board.update(player, 1, 1, 'x')?;
//! assert_eq!(board.count(player), 1);
//! # Ok::<(), gameboard::games::ownership::BoardError>(())
//! ```

mod app;
mod cli;
mod collection;
mod controller;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
#[path = "../tests/fuzz/readers.rs"]
pub mod fuzz;
pub mod games;
mod output;
mod plugin;
mod prefetch;
mod review;
mod runtime;
mod samples;
mod screen;
mod session;
mod ssh;
mod store;
#[cfg(test)]
#[path = "../tests/stress/inside.rs"]
mod stress;
mod study;
mod table;
#[cfg(test)]
mod testing;
mod text;
mod ui;

pub use cli::main;
