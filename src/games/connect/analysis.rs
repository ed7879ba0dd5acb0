//! What each column leads to, in words for a player.

use std::cmp::Ordering;
use std::fmt;
use std::sync::atomic::AtomicBool;

use rand::SeedableRng;

use super::bits::CELLS;
use super::board::Board;
use super::computer::tree::{Proof, Rivals, Tree};
use super::computer::{Computer, Level};
use super::solver::{Cancelled, Position};
use crate::session::{Dice, Outcome, Turns};

const PLAYOUTS_PER_COLUMN: u32 = 30_000;
/// A longer line of play explains nothing at a glance.
const LONGEST_LINE: usize = 9;

/// The result of a move for the player who makes it. The numbers count the winner's discs from now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveEvaluation {
    Wins(usize),
    Draws,
    Loses(usize),
    /// Nothing is proven, and the search expects this many points in a hundred.
    Unclear(u8),
}

impl MoveEvaluation {
    /// The meaning of the solver's `score` for a move in `board`.
    pub fn of_score(board: &Board, score: i32) -> Self {
        let winners_discs = (CELLS / 2 + 1 - score.abs()) as usize;
        match score.cmp(&0) {
            Ordering::Greater => Self::Wins(winners_discs - board.disc_count() / 2),
            Ordering::Equal => Self::Draws,
            Ordering::Less => Self::Loses(winners_discs - board.disc_count().div_ceil(2)),
        }
    }

    fn of_proof(board: &Board, proof: Proof) -> Option<Self> {
        let rounds = usize::from(proof.plies) / board.rules().players() + 1;
        match proof.rewards[board.to_move()] {
            _ if proof.is_draw => Some(Self::Draws),
            1.0 => Some(Self::Wins(rounds)),
            0.0 => Some(Self::Loses(rounds)),
            _ => None,
        }
    }

    /// Higher for a better result.
    pub fn rank(self) -> i32 {
        match self {
            Self::Wins(discs) => 200 - discs as i32,
            Self::Draws => 40,
            Self::Unclear(percent) => percent.into(),
            Self::Loses(discs) => discs as i32 - 100,
        }
    }
}

impl fmt::Display for MoveEvaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wins(discs) => write!(f, "wins in {discs}"),
            Self::Draws => write!(f, "draws"),
            Self::Loses(discs) => write!(f, "loses in {discs}"),
            Self::Unclear(percent) => write!(f, "about {percent}%"),
        }
    }
}

impl Computer {
    /// The verdict on one of the legal columns.
    pub(super) fn evaluate_column(
        &mut self,
        board: &Board,
        column: usize,
        cancel: &AtomicBool,
    ) -> Result<MoveEvaluation, Cancelled> {
        if let Ok(position) = Position::try_from(board)
            && let Some(score) = self.solver.score_column(&position, column, cancel)?
        {
            return Ok(MoveEvaluation::of_score(board, score));
        }
        let dice = &mut Dice::seed_from_u64(0);
        let after = board.after(column);
        let tree = Tree::grow(&after, PLAYOUTS_PER_COLUMN, Rivals::Flawless, dice, cancel)?;
        let percent = (100.0 * tree.expected_reward(board.to_move())).clamp(1.0, 99.0);
        let proven = tree.proof().and_then(|proof| MoveEvaluation::of_proof(board, proof));
        Ok(proven.unwrap_or(MoveEvaluation::Unclear(percent.round() as u8)))
    }

    /// The best play from `column` to the win that `verdict` promises; nothing if that is far off.
    pub(super) fn principal_variation(
        &mut self,
        board: &Board,
        column: usize,
        verdict: MoveEvaluation,
        cancel: &AtomicBool,
    ) -> Result<Vec<usize>, Cancelled> {
        let (MoveEvaluation::Wins(rounds) | MoveEvaluation::Loses(rounds)) = verdict else {
            return Ok(Vec::new());
        };
        let most = rounds * board.rules().players();
        if most > LONGEST_LINE + 1 {
            return Ok(Vec::new());
        }
        let (mut line, mut end) = (vec![column], board.after(column));
        while line.len() < most.min(LONGEST_LINE)
            && let Some(column) = self.choose_until(&end, Level::Perfect, 0, cancel)?
        {
            line.push(column);
            end = end.after(column);
        }
        let as_promised = matches!(end.outcome(), Some(Outcome::Won(winner))
            if (winner == board.to_move()) == matches!(verdict, MoveEvaluation::Wins(_)));
        Ok(if as_promised { line } else { Vec::new() })
    }
}
