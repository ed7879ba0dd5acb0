//! Predicts the move of a moderate opponent with a short, plain UCT search.
//!
//! The search for traps builds its own tree from the same nodes and selection rule.

use std::ops::Range;

use super::super::bits::{self, COLUMNS};
use super::super::rules::Bitboard;
use super::tactics;
use crate::session::{Dice, Outcome};

/// How much the search favours moves that it has tried less.
const UCT_EXPLORATION: f32 = 1.2;

/// A node of a tree that is kept in a vector, with the root first and siblings side by side.
#[derive(Clone, Default)]
pub struct UctNode {
    /// The move that leads here.
    pub cell: u64,
    pub visits: f32,
    pub reward: f32,
    pub children: Range<usize>,
}

/// Gives a node a child for each of `cells`, in random order.
pub fn expand(tree: &mut Vec<UctNode>, index: usize, mut cells: u64, dice: &mut Dice) {
    let start = tree.len();
    while cells != 0 {
        let cell = tactics::random_cell(cells, dice);
        cells ^= cell;
        tree.push(UctNode { cell, ..UctNode::default() });
    }
    tree[index].children = start..tree.len();
}

/// UCB1: the child with the highest upper confidence bound.
pub fn select_uct(tree: &[UctNode], index: usize, exploration: f32) -> usize {
    let bonus = exploration * tree[index].visits.ln().sqrt();
    best_child(tree, index, |child| match tree[child] {
        UctNode { visits: 0.0, .. } => f32::MAX,
        UctNode { visits, reward, .. } => (reward + bonus * visits.sqrt()) / visits,
    })
}

/// The child that `value` rates highest, or `index` if there is none.
pub fn best_child(tree: &[UctNode], index: usize, mut value: impl FnMut(usize) -> f32) -> usize {
    let rated = tree[index].children.clone().map(|child| (value(child), child));
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(index, |(_, child)| child)
}

/// How many of its playouts the search spends on each column.
pub fn visit_counts(board: &Bitboard<u64>, playouts: u32, dice: &mut Dice) -> [f32; COLUMNS] {
    let mut tree = vec![UctNode::default()];
    for _ in 0..playouts {
        visit(&mut tree, 0, *board, dice);
    }
    let mut visit_counts = [0.0; COLUMNS];
    for child in &tree[tree[0].children.clone()] {
        visit_counts[bits::column_of(child.cell)] = child.visits;
    }
    visit_counts
}

/// One iteration: selection, expansion, a random playout and backpropagation.
fn visit(
    tree: &mut Vec<UctNode>,
    index: usize,
    mut board: Bitboard<u64>,
    dice: &mut Dice,
) -> Outcome {
    tree[index].visits += 1.0;
    if tree[index].visits == 1.0 || board.outcome().is_some() {
        return tactics::play_out(board, dice, |board, _| board.playable());
    } else if tree[index].children.is_empty() {
        expand(tree, index, board.playable(), dice);
    }
    let seat = board.to_move();
    let chosen = select_uct(tree, index, UCT_EXPLORATION);
    board.place(tree[chosen].cell);
    let outcome = visit(tree, chosen, board, dice);
    tree[chosen].reward += match outcome {
        Outcome::Won(winner) => f32::from(winner == seat),
        Outcome::Drawn => 1.0 / board.rules().players() as f32,
    };
    outcome
}
