//! Evaluates each column for the analysis panel: a proven result, or an estimate.

use std::cmp::Ordering;
use std::fmt;
use std::sync::atomic::AtomicBool;

use rand::SeedableRng;

use super::bits::CELLS;
use super::computer::mcts::{MctsTree, Opponents, ProvenResult};
use super::computer::{Computer, Level};
use super::rules::{Bitboard, Board, Cells};
use super::solver::{Cancelled, Position};
use crate::session::{Dice, Outcome, Turns};

const PLAYOUTS_PER_COLUMN: u32 = 30_000;
/// A longer line of play is too much to take in from the board.
const MAX_LINE_LENGTH: usize = 9;

// Ranks, on the scale of an estimate's percentage. Every win is above it and every loss below.
const WIN_RANK: i32 = 200;
const DRAW_RANK: i32 = 40;
const LOSS_RANK: i32 = -100;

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

    fn of_proof(board: &Board, proof: ProvenResult) -> Option<Self> {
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
            Self::Wins(discs) => WIN_RANK - discs as i32,
            Self::Draws => DRAW_RANK,
            Self::Unclear(percent) => percent.into(),
            Self::Loses(discs) => LOSS_RANK + discs as i32,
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
    /// Evaluates one of the legal columns.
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
        let after = board.after(column);
        match after.standard() {
            Some(standard) => estimate(board, &standard, cancel),
            None => estimate(board, after.bitboard(), cancel),
        }
    }

    /// The best play from `column` to the win that `evaluation` states; empty if that is far off.
    pub(super) fn principal_variation(
        &mut self,
        board: &Board,
        column: usize,
        evaluation: MoveEvaluation,
        cancel: &AtomicBool,
    ) -> Result<Vec<usize>, Cancelled> {
        let (MoveEvaluation::Wins(rounds) | MoveEvaluation::Loses(rounds)) = evaluation else {
            return Ok(Vec::new());
        };
        let most = rounds * board.rules().players();
        if most > MAX_LINE_LENGTH + 1 {
            return Ok(Vec::new());
        }
        let mut line = vec![column];
        let mut end = board.after(column);
        while line.len() < most.min(MAX_LINE_LENGTH)
            && let Some(column) = self.choose_until(&end, Level::Perfect, 0, cancel)?
        {
            line.push(column);
            end = end.after(column);
        }
        let as_promised = matches!(end.outcome(), Some(Outcome::Won(winner))
            if (winner == board.to_move()) == matches!(evaluation, MoveEvaluation::Wins(_)));
        Ok(if as_promised { line } else { Vec::new() })
    }
}

/// What a tree search makes of the move from `board` to `after`.
fn estimate<C: Cells>(
    board: &Board,
    after: &Bitboard<C>,
    cancel: &AtomicBool,
) -> Result<MoveEvaluation, Cancelled> {
    let dice = &mut Dice::seed_from_u64(0);
    let tree = MctsTree::search(after, PLAYOUTS_PER_COLUMN, Opponents::Flawless, dice, cancel)?;
    let percent = (100.0 * tree.expected_reward(board.to_move())).clamp(1.0, 99.0);
    let proven = tree.proof().and_then(|proof| MoveEvaluation::of_proof(board, proof));
    Ok(proven.unwrap_or(MoveEvaluation::Unclear(percent.round() as u8)))
}

#[cfg(test)]
mod tests {
    use super::super::rules::Rules;
    use super::*;

    static NEVER: AtomicBool = AtomicBool::new(false);

    #[test]
    fn evaluations_count_the_winners_discs_and_come_with_their_line() {
        let mut computer = Computer::new();
        let mut evaluate = |board: Board, column: usize| {
            let evaluation = computer.evaluate_column(&board, column, &NEVER).unwrap();
            (
                evaluation,
                computer.principal_variation(&board, column, evaluation, &NEVER).unwrap().len(),
            )
        };
        let classic = |moves| Board::from_moves(Rules::CLASSIC, moves).unwrap();
        assert_eq!(evaluate(classic(""), 3), (MoveEvaluation::Wins(21), 0));
        assert_eq!(evaluate(classic(""), 2), (MoveEvaluation::Draws, 0));
        assert_eq!(evaluate(classic(""), 0), (MoveEvaluation::Loses(20), 0));
        assert_eq!(evaluate(classic("4455"), 2), (MoveEvaluation::Wins(2), 3));
        assert_eq!(evaluate(classic("445"), 0), (MoveEvaluation::Loses(2), 4));
        assert_eq!(evaluate(classic("121212"), 0), (MoveEvaluation::Wins(1), 1));
        assert_eq!(evaluate(classic("12121"), 1), (MoveEvaluation::Loses(1), 2));

        let three_players = |moves| Board::from_moves(Rules::new(4, 3).unwrap(), moves).unwrap();
        let short = Board::from_moves(Rules::new(3, 2).unwrap(), "44").unwrap();
        assert_eq!(evaluate(short, 2), (MoveEvaluation::Wins(2), 3));
        assert_eq!(evaluate(three_players("3374471175"), 0), (MoveEvaluation::Loses(1), 2));
        assert!(matches!(evaluate(three_players(""), 3), (MoveEvaluation::Unclear(20..60), 0)));
    }
}
