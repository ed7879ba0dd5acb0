//! The moves of a game under review, each with its mark and comment.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::analyser::{Analyser, Comparison, Effort};
use super::history::{self, MoveHistory};
use super::mark::Mark;
use super::traits::Reviewable;
use crate::session::{Record, Seat, Session};
use crate::text::FileError;

/// One move of a game, with the position that it was played in.
#[derive(Clone)]
pub struct ReviewedMove<G: MoveHistory> {
    pub before: G,
    pub played: G::Move,
    /// `None` until the move is analysed.
    pub comparison: Option<Comparison<G::Move>>,
}

/// The moves of a record, of which there is at least one, or why it cannot be reviewed.
pub fn from_record<G: Reviewable>(record: Record) -> Result<Vec<ReviewedMove<G>>, FileError> {
    let file = record.origin().to_owned();
    let session = Session::<G>::resume(record, 0)?;
    let moves = from_game(session.game());
    match session.game().refusal() {
        Some(cause) => Err(FileError::new(&file, None, cause)),
        None if moves.is_empty() => Err(FileError::new(&file, None, "no move has been made yet")),
        None => Ok(moves),
    }
}

pub fn from_game<G: MoveHistory>(game: &G) -> Vec<ReviewedMove<G>> {
    let (setup, moves) = game.history();
    let mut session = Session::<G>::new(setup, 0);
    let moves = moves.into_iter().map_while(|played| {
        let before = session.game().clone();
        history::play(&mut session, played).ok()?;
        Some(ReviewedMove { before, played, comparison: None })
    });
    moves.collect()
}

/// The moves of `game` under another setup.
pub fn record_with_setup<G: MoveHistory>(game: &G, setup: G::Setup) -> Option<Record> {
    let mut session = Session::<G>::new(setup, 0);
    for played in game.history().1 {
        history::play(&mut session, played).ok()?;
    }
    Some(session.record().clone())
}

/// Analyses each move that has no exact value yet, and passes every move to `report`.
///
/// It works back from the end, as late positions are quick and fill the engine's table for
/// earlier ones.
pub fn analyse<G: Reviewable>(
    moves: &mut [ReviewedMove<G>],
    analyser: &mut G::Analyser,
    effort: Effort,
    cancel: &AtomicBool,
    mut report: impl FnMut(usize, &ReviewedMove<G>),
) {
    for (index, reviewed) in moves.iter_mut().enumerate().rev() {
        if cancel.load(Relaxed) {
            return;
        }
        if !reviewed.is_exact()
            && let Some(comparison) =
                analyser.compare(&reviewed.before, reviewed.played, effort, cancel)
        {
            reviewed.comparison = Some(comparison);
        }
        report(index, reviewed);
    }
}

impl<G: Reviewable> ReviewedMove<G> {
    pub fn seat(&self) -> Seat {
        self.before.acting_seat()
    }

    pub fn side_name(&self) -> String {
        self.before.side_name(self.seat())
    }

    pub fn name(&self) -> String {
        self.before.move_name(self.played)
    }

    pub fn is_exact(&self) -> bool {
        self.comparison.as_ref().is_some_and(Comparison::is_exact)
    }

    pub fn mark(&self) -> Option<Mark> {
        let comparison = self.comparison?;
        let (best, played) = (comparison.best_value.score, comparison.played_value.score);
        let was_undecided = best > -G::BLUNDER && played < G::BLUNDER;
        let least_mistake = if was_undecided { G::MISTAKE } else { G::BLUNDER };
        let loss = comparison.loss();
        let is_proved_to_lose = comparison.worsens_result() && played < 0.0;
        Some(if is_proved_to_lose || (was_undecided && loss >= G::BLUNDER) {
            Mark::Blunder
        } else if comparison.worsens_result() || loss >= least_mistake {
            Mark::Mistake
        } else if loss > 0.0 {
            Mark::Good
        } else {
            Mark::Best
        })
    }

    pub fn is_mistake(&self) -> bool {
        self.mark() >= Some(Mark::Mistake)
    }

    /// The review opens on the mistake for which this is greatest: a person's before the
    /// computer's, then the easiest to understand, and then the worst.
    pub fn interest(&self) -> impl Ord + use<G> {
        let game = &self.before;
        let depth = self.comparison.map(|comparison| game.mistake_depth(&comparison));
        let fall =
            self.comparison.map_or(0.0, |Comparison { best_value, played_value, .. }| {
                game.chart_height(best_value) - game.chart_height(played_value)
            });
        (game.awaits_human(), Reverse(depth), self.mark(), (1e3 * fall) as i32)
    }

    /// What the move did, with each value under the name of the side that it favours.
    pub fn verdict(&self) -> Option<String> {
        let (comparison, game) = (self.comparison?, &self.before);
        let best = game.move_name(comparison.best);
        let possible = game.state_value(comparison.best_value);
        let actual = game.state_value(comparison.played_value);
        Some(match self.mark()? {
            Mark::Best if game.legal_moves().len() == 1 => format!("The only move. {actual}."),
            Mark::Best => format!("No move is better. {actual}."),
            Mark::Good => format!("{actual}.\nBest was {best}: {possible}."),
            Mark::Mistake | Mark::Blunder => {
                let reason = game.explain_mistake(self.played).map(|text| text + "\n");
                format!("{}{actual}.\nBest was {best}: {possible}.", reason.unwrap_or_default())
            }
        })
    }

    /// The same from the mover's side, as `gameboard review` gives its values.
    pub fn comment(&self) -> Option<String> {
        let comparison = self.comparison?;
        let best = self.before.move_name(comparison.best);
        let possible = self.before.describe_value(comparison.best_value);
        let actual = self.before.describe_value(comparison.played_value);
        Some(match self.mark()? {
            Mark::Best if self.before.legal_moves().len() == 1 => {
                format!("The only move. It leads to {actual}.")
            }
            Mark::Best => format!("No move is better. It leads to {actual}."),
            Mark::Good => {
                format!("It leads to {actual}, and the best move, {best}, to {possible}.")
            }
            Mark::Mistake | Mark::Blunder => {
                format!("This turned {possible} into {actual}. The best move was {best}.")
            }
        })
    }
}
