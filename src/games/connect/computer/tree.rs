//! Monte Carlo tree search for any number of players.
//!
//! Every player is taken to look after their own result (max^n). Where the tree reaches the end
//! of the game on every line that matters, sampling stops and the result is backed up as proven.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use rand::RngExt;
use rand::seq::SliceRandom;

use super::super::bits;
use super::super::board::{Board, MAX_PLAYERS};
use super::super::solver::Cancelled;
use super::tactics;
use crate::session::{Dice, Outcome};

/// The playouts of the top level.
pub const LONGEST_SEARCH: u32 = 20_000;
/// How much the search favours moves that it has tried less.
const CURIOSITY: f32 = 0.7;

/// The share of a fallible rival's moves that look no further than a win or a block.
const SLIPS: f32 = 0.08;
/// A fallible rival chooses no better than it could with this many playouts.
const RIVALS_PLAYOUTS: f32 = 150.0;
/// A fallible rival always sees a result that is this many moves off.
const RIVALS_SIGHT: u8 = 2;
/// A draw against fallible rivals is a chance missed.
const DISAPPOINTING_DRAW: f32 = 0.15;

/// What the search takes the other players to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rivals {
    Flawless,
    /// Between three flawless players most games are drawn, and each relies on another to block.
    /// Expecting mistakes, the search sets traps and relies on nobody.
    Fallible,
}

/// What a game is worth to each seat, from 0 for a loss to 1 for a win.
type Rewards = [f32; MAX_PLAYERS];

/// The result if everyone plays as the search takes them to.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    /// An average, where a player who cannot win gets to choose who does.
    pub rewards: Rewards,
    /// The moves that are left.
    pub plies: u8,
    pub is_draw: bool,
}

#[derive(Default)]
struct Branch {
    /// The move that leads here.
    cell: u64,
    visits: u32,
    /// The sum of the rewards of the player who made that move.
    reward: f32,
    children: Range<u32>,
    proof: Option<Proof>,
}

pub struct Tree {
    root: Board,
    rivals: Rivals,
    /// The root comes first, and the children of a branch lie together.
    branches: Vec<Branch>,
    total: Rewards,
}

impl Tree {
    /// Searches until it has made `playouts` or proven the result.
    pub fn grow(
        root: &Board,
        playouts: u32,
        rivals: Rivals,
        dice: &mut Dice,
        cancel: &AtomicBool,
    ) -> Result<Self, Cancelled> {
        let mut tree =
            Self { root: *root, rivals, branches: vec![Branch::default()], total: [0.0; _] };
        while tree.branches[0].visits < playouts && tree.proof().is_none() {
            if cancel.load(Ordering::Relaxed) {
                return Err(Cancelled);
            }
            let rewards = tree.visit(0, *root, dice);
            tree.total.iter_mut().zip(rewards).for_each(|(total, reward)| *total += reward);
        }
        Ok(tree)
    }

    pub fn proof(&self) -> Option<Proof> {
        self.branches[0].proof
    }

    pub fn expected_reward(&self, seat: usize) -> f32 {
        let sampled = self.total[seat] / self.branches[0].visits as f32;
        self.proof().map_or(sampled, |proof| proof.rewards[seat])
    }

    /// The move to make; no cell if the game is over.
    pub fn best_cell(&self) -> u64 {
        let worth = |child: &Branch| match child.proof {
            // A win is better soon, and anything else late, as the others may still slip.
            Some(Proof { rewards, plies, .. }) => match rewards[self.root.to_move()] {
                1.0 => 2.0 - f32::from(plies) / 100.0,
                reward => reward + f32::from(plies) / 10_000.0,
            },
            // A mean of few samples is not trusted, though it is better than a certain loss.
            None => {
                let visits = child.visits.max(1) as f32;
                (child.reward / visits - 0.5 / visits.sqrt()).max(0.01 + visits / 1e9)
            }
        };
        let best = self.children(0).iter().max_by(|a, b| worth(a).total_cmp(&worth(b)));
        best.map_or(0, |child| child.cell)
    }

    fn children(&self, index: usize) -> &[Branch] {
        let Range { start, end } = self.branches[index].children;
        &self.branches[start as usize..end as usize]
    }

    fn is_fallible(&self, seat: usize) -> bool {
        self.rivals == Rivals::Fallible && seat != self.root.to_move()
    }

    fn visit(&mut self, index: usize, mut board: Board, dice: &mut Dice) -> Rewards {
        if self.branches[index].visits == 0 {
            self.branches[index].proof = self.proof_at_a_glance(&board);
        }
        let branch = &mut self.branches[index];
        branch.visits += 1;
        if let Some(proof) = branch.proof {
            return proof.rewards;
        } else if branch.visits == 1 {
            return self
                .rewards(tactics::play_out(board, dice, |board, _| tactics::sensible(board)));
        } else if branch.children.is_empty() {
            self.expand(index, &board, dice);
        }

        let seat = board.to_move();
        let slips = if self.is_fallible(seat) { SLIPS } else { 0.0 };
        let chosen = match slips > 0.0 && dice.random::<f32>() < slips {
            true => dice.random_range(self.branches[index].children.clone()) as usize,
            false => self.select(index, seat),
        };
        board.place(self.branches[chosen].cell);
        let rewards = self.visit(chosen, board, dice);
        self.branches[chosen].reward += rewards[seat];
        if self.branches[chosen].proof.is_some() {
            self.branches[index].proof = Proof::by_choice(seat, slips, self.children(index));
        }
        rewards
    }

    fn expand(&mut self, index: usize, board: &Board, dice: &mut Dice) {
        let start = self.branches.len();
        let moves = bits::each(match self.is_fallible(board.to_move()) {
            true => tactics::forced(board),
            false => tactics::sensible(board),
        });
        self.branches.extend(moves.map(|cell| Branch { cell, ..Branch::default() }));
        self.branches[start..].shuffle(dice);
        self.branches[index].children = start as u32..self.branches.len() as u32;
    }

    /// The child with the highest upper confidence bound for `seat`.
    fn select(&self, index: usize, seat: usize) -> usize {
        let parent = &self.branches[index];
        let (visits, is_fallible) = (parent.visits as f32, self.is_fallible(seat));
        let heeded = if is_fallible { visits.min(RIVALS_PLAYOUTS) } else { visits };
        let curiosity = CURIOSITY * (heeded.ln() * visits / heeded).sqrt();
        let urgency = |child: &Branch| match child.proof {
            Some(proof) if !is_fallible || proof.plies <= RIVALS_SIGHT => proof.rewards[seat],
            _ if child.visits == 0 => f32::MAX,
            _ => (child.reward + curiosity * (child.visits as f32).sqrt()) / child.visits as f32,
        };
        let ranked = self.children(index).iter().map(urgency).zip(parent.children.clone());
        ranked.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(index, |(_, child)| child as usize)
    }

    /// The result, if the game is over or the player to move can end it.
    fn proof_at_a_glance(&self, board: &Board) -> Option<Proof> {
        let win = (tactics::wins(board) != 0).then(|| Outcome::Won(board.to_move()));
        let outcome = win.or(board.outcome())?;
        let is_draw = outcome == Outcome::Drawn;
        Some(Proof { rewards: self.rewards(outcome), plies: win.is_some().into(), is_draw })
    }

    fn rewards(&self, outcome: Outcome) -> Rewards {
        let is_ambitious = |seat| self.rivals == Rivals::Fallible && seat == self.root.to_move();
        std::array::from_fn(|seat| match outcome {
            Outcome::Won(winner) => f32::from(seat == winner),
            Outcome::Drawn if is_ambitious(seat) => DISAPPOINTING_DRAW,
            Outcome::Drawn => 1.0 / self.root.rules().players() as f32,
        })
    }
}

impl Proof {
    /// The result of `seat`'s choice, if all `children` are proven or it is sure to take a win.
    fn by_choice(seat: usize, slips: f32, children: &[Branch]) -> Option<Self> {
        let proofs = || children.iter().filter_map(|child| child.proof);
        let best = proofs().map(|proof| proof.rewards[seat]).fold(0.0, f32::max);
        if (best < 1.0 || slips > 0.0) && proofs().count() < children.len() {
            return None;
        }
        let chosen = || proofs().filter(|proof| proof.rewards[seat] == best);
        let mean = |seat: usize| {
            let reward = |proof: Proof| proof.rewards[seat];
            let meant = chosen().map(reward).sum::<f32>() / chosen().count() as f32;
            let slipped = proofs().map(reward).sum::<f32>() / proofs().count() as f32;
            meant + slips * (slipped - meant)
        };
        let plies = chosen().map(|proof| proof.plies + 1);
        Some(Self {
            rewards: std::array::from_fn(mean),
            plies: if best == 1.0 { plies.min()? } else { plies.max()? },
            is_draw: chosen().all(|proof| proof.is_draw),
        })
    }
}
