//! The search against two rivals who think, but not far.
//!
//! It does not ask what a rival should play. It lets a [`glance`] find what the rival would play,
//! and steers for positions in which that goes wrong.

use std::sync::atomic::{AtomicBool, Ordering};

use rand::RngExt;

use super::super::bits::{self, COLUMNS};
use super::super::board::Board;
use super::super::solver::Cancelled;
use super::glance::{self, Branch};
use super::tactics;
use crate::session::{Dice, Outcome};

const PLAYOUTS: u32 = 5_000;
const CURIOSITY: f32 = 0.6;
/// What a draw is worth, where a win is 1.
const DRAW: f32 = 0.05;
/// At these counts of visits a rival's position gets a glance of so many playouts.
const GLANCES: [(f32, u32); 4] = [(16.0, 200), (64.0, 750), (256.0, 1_500), (1024.0, 1_500)];
/// A move is as likely as the attention that it got, to this power.
const DECISIVENESS: i32 = 6;
/// The least chance of any move in the tree, and the share of careless moves in a playout.
const LEAST_CHANCE: f32 = 0.005;
const SLIPS: f32 = 0.3;

/// Whether the others seem to choose their moves. Those who do keep nearer to the middle than
/// chance would, though less so as it fills.
pub fn rivals_think(board: &Board) -> bool {
    let rivals = (0..board.rules().players()).filter(|&seat| seat != board.to_move());
    let discs = rivals.fold(0, |discs, seat| discs | board.discs(seat));
    let spread: usize =
        bits::each(discs).map(|cell| bits::column_of(cell).abs_diff(COLUMNS / 2)).sum();
    spread as f32 <= discs.count_ones() as f32 * (1.15 + board.disc_count() as f32 / 60.0)
}

/// The move to make, in a position that has no win in one.
pub fn best_cell(board: &Board, dice: &mut Dice, cancel: &AtomicBool) -> Result<u64, Cancelled> {
    let (tree, chances) = (vec![Branch::default()], vec![1.0]);
    let mut search = Search { seat: board.to_move(), tree, chances, dice };
    for _ in 0..PLAYOUTS {
        if cancel.load(Ordering::Relaxed) {
            return Err(Cancelled);
        }
        search.visit(0, *board);
    }
    let tree = &search.tree;
    Ok(tree[glance::best_child(tree, 0, |child| tree[child].visits)].cell)
}

struct Search<'a> {
    /// Every reward in the tree is this seat's.
    seat: usize,
    tree: Vec<Branch>,
    /// For each branch that is a rival's move, how likely it is.
    chances: Vec<f32>,
    dice: &'a mut Dice,
}

impl Search<'_> {
    fn visit(&mut self, index: usize, mut board: Board) -> f32 {
        self.tree[index].visits += 1.0;
        if self.tree[index].visits == 1.0 || board.outcome().is_some() || tactics::wins(&board) != 0
        {
            return self.play_out(board);
        }
        let (is_own, sensible) = (board.to_move() == self.seat, tactics::sensible(&board));
        if self.tree[index].children.is_empty() {
            let cells = if is_own { sensible } else { tactics::forced(&board) };
            glance::expand(&mut self.tree, index, cells, self.dice);
            let new = &self.tree[self.chances.len()..];
            self.chances.extend(new.iter().map(|child| f32::from(child.cell & sensible != 0)));
        }
        let chosen = match is_own {
            true => glance::most_urgent(&self.tree, index, CURIOSITY),
            false => self.rivals_move(index, &board),
        };
        board.place(self.tree[chosen].cell);
        let reward = self.visit(chosen, board);
        self.tree[chosen].reward += reward;
        reward
    }

    /// The move whose visits lag furthest behind its chance.
    fn rivals_move(&mut self, index: usize, board: &Board) -> usize {
        let Branch { visits, children, .. } = self.tree[index].clone();
        if let Some(&(_, playouts)) = GLANCES.iter().find(|&&(due, _)| due == visits)
            && children.len() > 1
        {
            let (attention, sensible) =
                (glance::attention(board, playouts, self.dice), tactics::sensible(board));
            let weight = |child: usize| {
                let cell = self.tree[child].cell;
                let care = if cell & sensible != 0 { 1.0 } else { 0.1 };
                care * (attention[bits::column_of(cell)] / playouts as f32).powi(DECISIVENESS)
            };
            let total: f32 = children.clone().map(weight).sum();
            // Earlier glances keep a small say, as the rival's own choice is partly luck.
            let kept = if visits == GLANCES[0].0 { 0.0 } else { 0.3 };
            for child in children {
                self.chances[child] = kept * self.chances[child] + weight(child) / total;
            }
        }
        glance::best_child(&self.tree, index, |child| {
            let lag = self.tree[child].visits + self.dice.random::<f32>();
            (self.chances[child] + LEAST_CHANCE) / lag
        })
    }

    fn play_out(&mut self, board: Board) -> f32 {
        let choices = |board: &Board, dice: &mut Dice| {
            let slips = board.to_move() != self.seat && dice.random::<f32>() < SLIPS;
            if slips { tactics::forced(board) } else { tactics::sensible(board) }
        };
        match tactics::play_out(board, self.dice, choices) {
            Outcome::Won(winner) => f32::from(winner == self.seat),
            Outcome::Drawn => DRAW,
        }
    }
}
