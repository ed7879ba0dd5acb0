//! How a position looks to a player who thinks a little: a plain tree search with random playouts.

use std::ops::Range;

use super::super::bits::{self, COLUMNS};
use super::super::board::Board;
use super::tactics;
use crate::session::{Dice, Outcome};

const CURIOSITY: f32 = 1.2;

/// A move in a tree whose root comes first, and in which the children of a branch lie together.
#[derive(Clone, Default)]
pub struct Branch {
    pub cell: u64,
    pub visits: f32,
    pub reward: f32,
    pub children: Range<usize>,
}

/// Gives a branch a child for each of `cells`, in random order.
pub fn expand(tree: &mut Vec<Branch>, index: usize, mut cells: u64, dice: &mut Dice) {
    let start = tree.len();
    while cells != 0 {
        let cell = tactics::any_of(cells, dice);
        cells ^= cell;
        tree.push(Branch { cell, ..Branch::default() });
    }
    tree[index].children = start..tree.len();
}

/// The child with the highest upper confidence bound.
pub fn most_urgent(tree: &[Branch], index: usize, curiosity: f32) -> usize {
    let bonus = curiosity * tree[index].visits.ln().sqrt();
    best_child(tree, index, |child| match tree[child] {
        Branch { visits: 0.0, .. } => f32::MAX,
        Branch { visits, reward, .. } => (reward + bonus * visits.sqrt()) / visits,
    })
}

pub fn best_child(tree: &[Branch], index: usize, mut worth: impl FnMut(usize) -> f32) -> usize {
    let rated = tree[index].children.clone().map(|child| (worth(child), child));
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(index, |(_, child)| child)
}

/// How many of its playouts the search spends on each column.
pub fn attention(board: &Board, playouts: u32, dice: &mut Dice) -> [f32; COLUMNS] {
    let mut tree = vec![Branch::default()];
    (0..playouts).for_each(|_| _ = visit(&mut tree, 0, *board, dice));
    let mut attention = [0.0; COLUMNS];
    for child in &tree[tree[0].children.clone()] {
        attention[bits::column_of(child.cell)] = child.visits;
    }
    attention
}

fn visit(tree: &mut Vec<Branch>, index: usize, mut board: Board, dice: &mut Dice) -> Outcome {
    tree[index].visits += 1.0;
    if tree[index].visits == 1.0 || board.outcome().is_some() {
        return tactics::play_out(board, dice, |board, _| board.playable());
    } else if tree[index].children.is_empty() {
        expand(tree, index, board.playable(), dice);
    }
    let (seat, chosen) = (board.to_move(), most_urgent(tree, index, CURIOSITY));
    board.place(tree[chosen].cell);
    let outcome = visit(tree, chosen, board, dice);
    tree[chosen].reward += match outcome {
        Outcome::Won(winner) => f32::from(winner == seat),
        Outcome::Drawn => 1.0 / board.rules().players() as f32,
    };
    outcome
}
