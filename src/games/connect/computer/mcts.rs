//! Monte Carlo tree search for any number of players.
//!
//! Every player is taken to look after their own result (max^n). Where the tree reaches the end
//! of the game on every line that matters, sampling stops and the result is backed up as proven
//! (MCTS-Solver).

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use rand::RngExt;
use rand::seq::SliceRandom;

use super::super::rules::{Bitboard, Cells, MAX_PLAYERS};
use super::super::solver::Cancelled;
use super::tactics;
use crate::session::{Dice, Outcome};

/// How much the search favours moves that it has tried less.
const UCT_EXPLORATION: f32 = 0.7;

/// The share of a fallible opponent's moves that look no further than a win or a block.
const BLUNDER_RATE: f32 = 0.08;
/// A fallible opponent chooses no better than it could with this many playouts.
const OPPONENT_PLAYOUTS: f32 = 150.0;
/// A fallible opponent always sees a result that is this many moves off.
const OPPONENT_HORIZON: u8 = 2;
/// What a draw is worth against fallible opponents, where it is a chance missed.
const FALLIBLE_DRAW_REWARD: f32 = 0.15;

// The final choice of a move.

/// A proven win is worth this, less one for every `PLIES_PER_WIN_POINT` plies: more than any other
/// move.
const PROVEN_WIN_VALUE: f32 = 2.0;
const PLIES_PER_WIN_POINT: f32 = 100.0;
/// Any other proven result gains one for this many plies, which only breaks ties.
const PLIES_PER_DELAY_POINT: f32 = 10_000.0;
/// An unproven move is worth its mean reward less this over the root of its visits.
const CONFIDENCE_MARGIN: f32 = 0.5;
/// It is never worth less than this, with ties broken by visits.
const MIN_UNPROVEN_VALUE: f32 = 0.01;
const VISITS_PER_POINT: f32 = 1e9;

/// What the search takes the other players to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponents {
    /// Each plays the best move that the search finds for it.
    Flawless,
    /// Between three flawless players most games are drawn, and each relies on another to block.
    /// Expecting mistakes, the search sets traps and relies on nobody.
    Fallible,
}

/// What a game is worth to each seat, from 0 for a loss to 1 for a win.
type Rewards = [f32; MAX_PLAYERS];

/// A proven result: what happens if everyone plays as the search assumes.
#[derive(Clone, Copy, Debug)]
pub struct ProvenResult {
    /// An average, where a player who cannot win gets to choose who does.
    pub rewards: Rewards,
    /// The moves that are left.
    pub plies: u8,
    pub is_draw: bool,
}

/// A position in the tree, with its statistics.
#[derive(Default)]
struct MctsNode<C> {
    /// The move that leads here.
    cell: C,
    visits: u32,
    /// The sum of the rewards of the player who made that move.
    reward: f32,
    children: Range<u32>,
    proof: Option<ProvenResult>,
}

/// The tree that a search has built from one position.
pub struct MctsTree<C> {
    root: Bitboard<C>,
    opponents: Opponents,
    /// The root comes first, and the children of a node lie together.
    nodes: Vec<MctsNode<C>>,
    total: Rewards,
}

impl<C: Cells> MctsTree<C> {
    /// Searches until it has made `playouts` or proven the result.
    pub fn search(
        root: &Bitboard<C>,
        playouts: u32,
        opponents: Opponents,
        dice: &mut Dice,
        cancel: &AtomicBool,
    ) -> Result<Self, Cancelled> {
        let mut tree =
            Self { root: *root, opponents, nodes: vec![MctsNode::default()], total: [0.0; _] };
        while tree.nodes[0].visits < playouts && tree.proof().is_none() {
            if cancel.load(Ordering::Relaxed) {
                return Err(Cancelled);
            }
            let rewards = tree.visit(0, *root, dice);
            for (total, reward) in tree.total.iter_mut().zip(rewards) {
                *total += reward;
            }
        }
        Ok(tree)
    }

    pub fn proof(&self) -> Option<ProvenResult> {
        self.nodes[0].proof
    }

    pub fn expected_reward(&self, seat: usize) -> f32 {
        let sampled = self.total[seat] / self.nodes[0].visits as f32;
        self.proof().map_or(sampled, |proof| proof.rewards[seat])
    }

    /// The move to make; no cell if the game is over.
    pub fn best_cell(&self) -> C {
        let value = |child: &MctsNode<C>| match child.proof {
            // A win is better soon, and anything else late, as the others may still blunder.
            Some(ProvenResult { rewards, plies, .. }) => match rewards[self.root.to_move()] {
                1.0 => PROVEN_WIN_VALUE - f32::from(plies) / PLIES_PER_WIN_POINT,
                reward => reward + f32::from(plies) / PLIES_PER_DELAY_POINT,
            },
            // A mean of few samples is not trusted, though it is better than a certain loss.
            None => {
                let visits = child.visits.max(1) as f32;
                (child.reward / visits - CONFIDENCE_MARGIN / visits.sqrt())
                    .max(MIN_UNPROVEN_VALUE + visits / VISITS_PER_POINT)
            }
        };
        let best = self.children(0).iter().max_by(|a, b| value(a).total_cmp(&value(b)));
        best.map_or(C::NONE, |child| child.cell)
    }

    fn children(&self, index: usize) -> &[MctsNode<C>] {
        let Range { start, end } = self.nodes[index].children;
        &self.nodes[start as usize..end as usize]
    }

    fn is_fallible(&self, seat: usize) -> bool {
        self.opponents == Opponents::Fallible && seat != self.root.to_move()
    }

    /// One iteration: selection, expansion, a playout and backpropagation.
    fn visit(&mut self, index: usize, mut board: Bitboard<C>, dice: &mut Dice) -> Rewards {
        if self.nodes[index].visits == 0 {
            self.nodes[index].proof = self.immediate_proof(&board);
        }
        let node = &mut self.nodes[index];
        node.visits += 1;
        if let Some(proof) = node.proof {
            return proof.rewards;
        } else if node.visits == 1 {
            return self
                .rewards(tactics::play_out(board, dice, |board, _| tactics::safe_moves(board)));
        } else if node.children.is_empty() {
            self.expand(index, &board, dice);
        }

        let seat = board.to_move();
        let blunder_rate = if self.is_fallible(seat) { BLUNDER_RATE } else { 0.0 };
        let chosen = match blunder_rate > 0.0 && dice.random::<f32>() < blunder_rate {
            true => dice.random_range(self.nodes[index].children.clone()) as usize,
            false => self.select(index, seat),
        };
        board.place(self.nodes[chosen].cell);
        let rewards = self.visit(chosen, board, dice);
        self.nodes[chosen].reward += rewards[seat];
        if self.nodes[chosen].proof.is_some() {
            self.nodes[index].proof =
                ProvenResult::back_up(seat, blunder_rate, self.children(index));
        }
        rewards
    }

    fn expand(&mut self, index: usize, board: &Bitboard<C>, dice: &mut Dice) {
        let start = self.nodes.len();
        let moves = C::each(match self.is_fallible(board.to_move()) {
            true => tactics::forced_moves(board),
            false => tactics::safe_moves(board),
        });
        self.nodes.extend(moves.map(|cell| MctsNode { cell, ..MctsNode::default() }));
        self.nodes[start..].shuffle(dice);
        self.nodes[index].children = start as u32..self.nodes.len() as u32;
    }

    /// The child with the highest upper confidence bound for `seat`.
    fn select(&self, index: usize, seat: usize) -> usize {
        let parent = &self.nodes[index];
        let visits = parent.visits as f32;
        let is_fallible = self.is_fallible(seat);
        let counted_visits = if is_fallible { visits.min(OPPONENT_PLAYOUTS) } else { visits };
        let exploration = UCT_EXPLORATION * (counted_visits.ln() * visits / counted_visits).sqrt();
        let upper_bound = |child: &MctsNode<C>| match child.proof {
            Some(proof) if !is_fallible || proof.plies <= OPPONENT_HORIZON => proof.rewards[seat],
            _ if child.visits == 0 => f32::MAX,
            _ => (child.reward + exploration * (child.visits as f32).sqrt()) / child.visits as f32,
        };
        let ranked = self.children(index).iter().map(upper_bound).zip(parent.children.clone());
        ranked.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(index, |(_, child)| child as usize)
    }

    /// The result, if the game is over or the player to move can end it.
    fn immediate_proof(&self, board: &Bitboard<C>) -> Option<ProvenResult> {
        let win = (tactics::winning_moves(board) != C::NONE).then(|| Outcome::Won(board.to_move()));
        let outcome = win.or(board.outcome())?;
        let is_draw = outcome == Outcome::Drawn;
        Some(ProvenResult { rewards: self.rewards(outcome), plies: win.is_some().into(), is_draw })
    }

    fn rewards(&self, outcome: Outcome) -> Rewards {
        let wants_a_win =
            |seat| self.opponents == Opponents::Fallible && seat == self.root.to_move();
        std::array::from_fn(|seat| match outcome {
            Outcome::Won(winner) => f32::from(seat == winner),
            Outcome::Drawn if wants_a_win(seat) => FALLIBLE_DRAW_REWARD,
            Outcome::Drawn => 1.0 / self.root.rules().players() as f32,
        })
    }
}

impl ProvenResult {
    /// The result of `seat`'s choice, if all `children` are proven or it is sure to take a win.
    fn back_up<C>(seat: usize, blunder_rate: f32, children: &[MctsNode<C>]) -> Option<Self> {
        let proofs = || children.iter().filter_map(|child| child.proof);
        let best = proofs().map(|proof| proof.rewards[seat]).fold(0.0, f32::max);
        if (best < 1.0 || blunder_rate > 0.0) && proofs().count() < children.len() {
            return None;
        }
        let chosen = || proofs().filter(|proof| proof.rewards[seat] == best);
        let mean = |seat: usize| {
            let reward = |proof: ProvenResult| proof.rewards[seat];
            let intended = chosen().map(reward).sum::<f32>() / chosen().count() as f32;
            let blundered = proofs().map(reward).sum::<f32>() / proofs().count() as f32;
            intended + blunder_rate * (blundered - intended)
        };
        let plies = chosen().map(|proof| proof.plies + 1);
        Some(Self {
            rewards: std::array::from_fn(mean),
            plies: if best == 1.0 { plies.min()? } else { plies.max()? },
            is_draw: chosen().all(|proof| proof.is_draw),
        })
    }
}
