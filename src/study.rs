//! The study board: a tree of moves with comments, the engine's marks and analysis.
//!
//! It is both the review and the replay of any game that implements [`Studied`].

mod analysis;
mod document;
mod screen;
mod setting_up;
mod traits;

pub use screen::{Studied, StudyScreen};
pub use traits::*;

use crate::plugin::ReviewHooks;
use crate::review::{self, ComputerLevels};
use crate::screen::{BoundScreen, StudyPurpose};
use crate::session::{MoveTree, Script};
use crate::text::FileError;

/// The study board, puzzles and results of a game of turns.
pub const fn hooks<G: Studied + ComputerLevels>() -> ReviewHooks {
    ReviewHooks {
        review: |record, cx| {
            let purpose = StudyPurpose::Review;
            StudyScreen::<G>::open(&Script::recorded(record), purpose, cx).map(BoundScreen::new)
        },
        study: Some(|script, purpose, cx| {
            StudyScreen::<G>::open(script, purpose, cx).map(BoundScreen::new)
        }),
        print: review::print::<G>,
        puzzles: Some(review::puzzle_screen::<G>),
        levels: Some(review::level_hooks::<G>()),
    }
}

/// All the lines of the game or the study that `script` holds.
pub fn lines<G: Studied>(script: &Script) -> Result<MoveTree<G::Move>, FileError> {
    Ok(document::Study::<G>::load(script)?.0.tree().clone())
}

#[cfg(test)]
mod tests;
