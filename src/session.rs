//! A game is its setup plus a list of moves, and each seat sees its own view of it.
//!
//! The console, command files, undo, autosave and the Samples tab all work on that one list,
//! through [`Session`]. A game plugs in through [`Game`] and [`Notation`].

mod game;
mod handle;
mod info;
mod inputs;
mod progress;
mod record;
mod replay;
mod script;
mod seat;
mod state;
mod steps;
mod tree;
mod turns;

pub use game::{Game, Notation, Reply, visible_to};
pub use handle::{SessionHandle, Update, ViewGuard};
pub use info::{GameInfo, GameStatus};
pub use inputs::{Dice, InputError, MoveInputs};
pub use progress::{Cancelled, LoadProgress, LoadStage};
pub use record::{Record, Revision};
pub use replay::{Replay, ScriptOutput, Scriptable};
pub use script::{Script, Scripts};
pub use seat::{Audience, Seat, Viewer};
pub use state::Session;
pub use tree::{MoveTree, NodeId};
pub use turns::{Outcome, Seated, Turns};

#[cfg(test)]
pub(crate) mod tests;
