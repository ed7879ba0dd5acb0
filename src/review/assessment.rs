//! A game laid out move by move, and what is said of each move.

use std::cmp::Ordering;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Comparison, Effort, Judge, Reviewable};
use crate::session::{Record, Session, Turns};
use crate::text::{FileError, Tone};

/// How good a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Best,
    Good,
    Mistake,
    Blunder,
}

impl Mark {
    pub const ALL: [Self; 4] = [Self::Best, Self::Good, Self::Mistake, Self::Blunder];

    pub fn name(self) -> &'static str {
        ["best", "good", "mistake", "blunder"][self as usize]
    }

    pub fn sign(self) -> char {
        ['★', '+', '?', '!'][self as usize]
    }

    /// The sign, and the name too if `width` characters hold both.
    pub fn label(self, width: usize) -> String {
        match self.name().len() + 2 <= width {
            true => format!("{} {}", self.sign(), self.name()),
            false => self.sign().to_string(),
        }
    }

    pub fn tone(self) -> Tone {
        [Tone::Good, Tone::Heading, Tone::Warning, Tone::Error][self as usize]
    }
}

/// One move of a game.
#[derive(Clone)]
pub struct Turn<G> {
    pub before: G,
    pub played: String,
    pub comparison: Option<Comparison>,
}

/// The turns of a recorded game, or why it cannot be reviewed.
pub fn turns_in<G: Reviewable>(record: Record) -> Result<Vec<Turn<G>>, FileError> {
    let file = record.origin().to_owned();
    let session = Session::<G>::resume(record, 0)?;
    let turns = turns_of(session.game());
    match session.game().refusal().or(turns.is_empty().then_some("no move has been made yet")) {
        Some(cause) => Err(FileError::new(&file, None, cause)),
        None => Ok(turns),
    }
}

pub fn turns_of<G: Reviewable>(game: &G) -> Vec<Turn<G>> {
    let (setup, moves) = game.history();
    let Ok(mut session) = Session::<G>::from_text(&setup, 0) else { return Vec::new() };
    let turns = moves.into_iter().map_while(|played| {
        let before = session.game().clone();
        session.play_text(&played).ok().map(|_| Turn { before, played, comparison: None })
    });
    turns.collect()
}

/// Judges each turn that has no exact value yet, and tells `found` of it.
///
/// It works back from the end, as late positions are quick and fill the engine's table for earlier ones.
pub fn assess<G: Reviewable>(
    turns: &mut [Turn<G>],
    judge: &mut G::Judge,
    effort: Effort,
    cancel: &AtomicBool,
    mut found: impl FnMut(usize, &Turn<G>),
) {
    for (index, turn) in turns.iter_mut().enumerate().rev().take_while(|_| !cancel.load(Relaxed)) {
        if !turn.is_exact() {
            let better = judge.compare(&turn.before, &turn.played, effort, cancel);
            turn.comparison = better.or(turn.comparison.take());
        }
        found(index, turn);
    }
}

impl Comparison {
    /// To a tenth of a unit, which is finer than any estimate is right.
    pub fn loss(&self) -> f32 {
        ((self.of_best.score - self.of_played.score).max(0.0) * 10.0).round() / 10.0
    }

    pub fn is_exact(&self) -> bool {
        self.of_best.exact && self.of_played.exact
    }

    fn turns_result(&self) -> bool {
        self.of_played.result() < self.of_best.result()
    }
}

impl<G: Reviewable> Turn<G> {
    pub fn seat(&self) -> usize {
        self.before.position().to_move()
    }

    pub fn side(&self) -> String {
        self.before.side(self.seat())
    }

    pub fn is_exact(&self) -> bool {
        self.comparison.as_ref().is_some_and(Comparison::is_exact)
    }

    pub fn mark(&self) -> Option<Mark> {
        let found = self.comparison.as_ref()?;
        let was_open = found.of_best.score > -G::BLUNDER && found.of_played.score < G::BLUNDER;
        Some(match found.of_played.result() {
            Ordering::Less if found.is_exact() && found.turns_result() => Mark::Blunder,
            _ if found.loss() >= G::BLUNDER && was_open => Mark::Blunder,
            _ if found.is_exact() && found.turns_result() => Mark::Mistake,
            _ if found.loss() >= if was_open { G::MISTAKE } else { G::BLUNDER } => Mark::Mistake,
            _ if found.loss() > 0.0 => Mark::Good,
            _ => Mark::Best,
        })
    }

    pub fn is_mistake(&self) -> bool {
        self.mark() >= Some(Mark::Mistake)
    }

    /// What the move did, in a plain sentence or two.
    pub fn comment(&self) -> Option<String> {
        let found = self.comparison.as_ref()?;
        let [could, got] = [found.of_best, found.of_played].map(|worth| self.before.phrase(worth));
        Some(match self.mark()? {
            Mark::Best if self.before.legal_moves().len() == 1 => {
                format!("The only move. It leads to {got}.")
            }
            Mark::Best => format!("No move is better. It leads to {got}."),
            Mark::Good => {
                format!("It leads to {got}, and the best move, {}, to {could}.", found.best)
            }
            _ => format!("This turned {could} into {got}. The best move was {}.", found.best),
        })
    }
}
