//! Tree search against two opponents who think, but not far.
//!
//! It is tuned for the standard grid, and used only there.
//!
//! It does not ask what an opponent should play. It lets the [`opponent_model`] predict what the
//! opponent would play, and steers for positions in which that goes wrong.

use std::sync::atomic::{AtomicBool, Ordering};

use rand::RngExt;

use super::super::bits::{self, COLUMNS};
use super::super::rules::Bitboard;
use super::super::solver::Cancelled;
use super::opponent_model::{self, UctNode};
use super::tactics;
use crate::session::{Dice, Outcome};

const PLAYOUTS: u32 = 5_000;
/// How much the search favours moves that it has tried less.
const UCT_EXPLORATION: f32 = 0.6;
/// What a draw is worth, where a win is 1.
const DRAW_REWARD: f32 = 0.05;
/// When an opponent's node reaches this many visits, the model is run with this many playouts.
const MODEL_SCHEDULE: [(f32, u32); 4] = [(16.0, 200), (64.0, 750), (256.0, 1_500), (1024.0, 1_500)];
/// A move is as likely as its share of the model's visits, to this power.
const POLICY_EXPONENT: i32 = 6;
/// A move that lets the next player win at once is this much less likely.
const UNSAFE_MOVE_WEIGHT: f32 = 0.1;
/// The weight that earlier runs of the model keep, since an opponent's choice is partly luck.
const EARLIER_MODEL_WEIGHT: f32 = 0.3;
/// The least probability of any move in the tree.
const MIN_PROBABILITY: f32 = 0.005;
/// The share of an opponent's moves in a playout that look no further than a win or a block.
const BLUNDER_RATE: f32 = 0.3;
/// Opponents seem to think if their discs are on average within this many columns of the middle,
/// and one more for every `DISCS_PER_COLUMN_OF_SPREAD` discs on the grid.
const THINKING_SPREAD: f32 = 1.15;
const DISCS_PER_COLUMN_OF_SPREAD: f32 = 60.0;

/// Whether the others seem to choose their moves. Those who do keep nearer to the middle than
/// chance would, though less so as it fills.
pub fn opponents_think(board: &Bitboard<u64>) -> bool {
    let opponents = (0..board.rules().players()).filter(|&seat| seat != board.to_move());
    let discs = opponents.fold(0, |discs, seat| discs | board.discs(seat));
    let spread: usize =
        bits::each(discs).map(|cell| bits::column_of(cell).abs_diff(COLUMNS / 2)).sum();
    let mean_limit =
        THINKING_SPREAD + board.occupied().count_ones() as f32 / DISCS_PER_COLUMN_OF_SPREAD;
    spread as f32 <= discs.count_ones() as f32 * mean_limit
}

/// The move to make, in a position that has no win in one.
pub fn best_cell(
    board: &Bitboard<u64>,
    dice: &mut Dice,
    cancel: &AtomicBool,
) -> Result<u64, Cancelled> {
    let tree = vec![UctNode::default()];
    let probabilities = vec![1.0];
    let mut search = TrapSearch { seat: board.to_move(), tree, probabilities, dice };
    for _ in 0..PLAYOUTS {
        if cancel.load(Ordering::Relaxed) {
            return Err(Cancelled);
        }
        search.visit(0, *board);
    }
    let tree = &search.tree;
    Ok(tree[opponent_model::best_child(tree, 0, |child| tree[child].visits)].cell)
}

/// A tree in which one seat chooses by UCT and its opponents by the model's probabilities.
struct TrapSearch<'a> {
    /// Every reward in the tree is this seat's.
    seat: usize,
    tree: Vec<UctNode>,
    /// For each node that is an opponent's move, how likely it is.
    probabilities: Vec<f32>,
    dice: &'a mut Dice,
}

impl TrapSearch<'_> {
    fn visit(&mut self, index: usize, mut board: Bitboard<u64>) -> f32 {
        self.tree[index].visits += 1.0;
        if self.tree[index].visits == 1.0
            || board.outcome().is_some()
            || tactics::winning_moves(&board) != 0
        {
            return self.play_out(board);
        }
        let is_own = board.to_move() == self.seat;
        let safe_moves = tactics::safe_moves(&board);
        if self.tree[index].children.is_empty() {
            let cells = if is_own { safe_moves } else { tactics::forced_moves(&board) };
            opponent_model::expand(&mut self.tree, index, cells, self.dice);
            let new = &self.tree[self.probabilities.len()..];
            self.probabilities
                .extend(new.iter().map(|child| f32::from(child.cell & safe_moves != 0)));
        }
        let chosen = match is_own {
            true => opponent_model::select_uct(&self.tree, index, UCT_EXPLORATION),
            false => self.opponent_move(index, &board),
        };
        board.place(self.tree[chosen].cell);
        let reward = self.visit(chosen, board);
        self.tree[chosen].reward += reward;
        reward
    }

    /// The move whose visits lag furthest behind its probability.
    fn opponent_move(&mut self, index: usize, board: &Bitboard<u64>) -> usize {
        let UctNode { visits, children, .. } = self.tree[index].clone();
        if let Some(&(_, playouts)) = MODEL_SCHEDULE.iter().find(|&&(due, _)| due == visits)
            && children.len() > 1
        {
            let visit_counts = opponent_model::visit_counts(board, playouts, self.dice);
            let safe_moves = tactics::safe_moves(board);
            let weight = |child: usize| {
                let cell = self.tree[child].cell;
                let safety = if cell & safe_moves != 0 { 1.0 } else { UNSAFE_MOVE_WEIGHT };
                safety
                    * (visit_counts[bits::column_of(cell)] / playouts as f32).powi(POLICY_EXPONENT)
            };
            let total: f32 = children.clone().map(weight).sum();
            let kept = if visits == MODEL_SCHEDULE[0].0 { 0.0 } else { EARLIER_MODEL_WEIGHT };
            for child in children {
                self.probabilities[child] =
                    kept * self.probabilities[child] + weight(child) / total;
            }
        }
        opponent_model::best_child(&self.tree, index, |child| {
            let lag = self.tree[child].visits + self.dice.random::<f32>();
            (self.probabilities[child] + MIN_PROBABILITY) / lag
        })
    }

    fn play_out(&mut self, board: Bitboard<u64>) -> f32 {
        let choices = |board: &Bitboard<u64>, dice: &mut Dice| {
            let blunders = board.to_move() != self.seat && dice.random::<f32>() < BLUNDER_RATE;
            if blunders { tactics::forced_moves(board) } else { tactics::safe_moves(board) }
        };
        match tactics::play_out(board, self.dice, choices) {
            Outcome::Won(winner) => f32::from(winner == self.seat),
            Outcome::Drawn => DRAW_REWARD,
        }
    }
}
