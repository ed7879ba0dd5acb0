//! A game is its setup plus a list of moves, and each seat sees its own view of it.
//!
//! The console, command files, undo, autosave and the Samples tab all work on that one list,
//! through [`Session`]. A game plugs in through [`Game`] and [`Notation`].

mod game;
mod handle;
mod inputs;
mod legacy;
mod progress;
mod record;
mod replay;
mod script;
mod seat;
mod state;
mod steps;
mod turns;

pub use game::{Game, Notation, Reply, visible_to};
pub use handle::{SessionHandle, Update, ViewGuard};
pub use inputs::{Dice, InputError, MoveInputs};
pub use legacy::{LegacyGame, TextReply};
pub use progress::{Cancelled, LoadProgress, LoadStage};
pub use record::{Record, Revision};
pub use replay::{Replay, ScriptOutput, Scriptable};
pub use script::{Script, Scripts};
pub use seat::{Audience, Seat, Viewer};
pub use state::Session;
pub use turns::{Outcome, Seated, Turns};

// Old paths, until every game has moved.
pub use crate::prefetch::{PrefetchTask as Errand, SharedLazy as Ahead};
pub(crate) use crate::text::{self, FileError, Note, Source, Text, Tone, Transcript, words};
pub use inputs::MoveInputs as Facts;

#[cfg(test)]
pub(crate) mod tests;
