//! Grows the opening book by drop-out expansion: the line that has lost least is taken further.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::super::Engine;
use super::super::book::MAX_LOSS;
use crate::games::othello::rules::OpeningLine;
use crate::games::othello::{Position, Square};

/// The depth of the search that picks the moves which are worth a deep one.
const SCREENING_DEPTH: u8 = 9;
/// It passes those within this many discs of its best.
const SCREENING_MARGIN: f32 = 4.0;
/// A longer line counts as having lost this many discs more for each move.
const COST_PER_MOVE: f32 = 0.3;

/// A position of the book. Leaves have no moves yet.
struct Node {
    line: OpeningLine,
    /// For the side to move: a search's at a leaf, and else that of the best move.
    value: f32,
    moves: Vec<(Square, usize)>,
}

/// The positions so far, the start first.
pub struct BookBuilder {
    engine: Engine,
    depth: u8,
    nodes: Vec<Node>,
    by_position: HashMap<Position, usize>,
    /// The nodes in order of the length of their lines, so parents before children.
    order: Vec<usize>,
}

impl BookBuilder {
    pub fn new(depth: u8) -> Self {
        let start = Node { line: OpeningLine::START, value: 0.0, moves: Vec::new() };
        let (nodes, order) = (vec![start], vec![0]);
        Self { engine: Engine::new(1), depth, nodes, by_position: HashMap::new(), order }
    }

    /// Adds the moves of one more position.
    pub fn grow(&mut self) {
        let Some(leaf) = self.cheapest_leaf() else { return };
        let line = self.nodes[leaf].line.clone();
        let mut values = Vec::new();
        self.engine.analyse(&line.position, SCREENING_DEPTH, &AtomicBool::new(false), &mut |all| {
            values = all.to_vec();
        });
        for rated in &values {
            if rated.value.discs >= values[0].value.discs - SCREENING_MARGIN
                && let Some(child) = line.clone().then(rated.square).and_then(|it| self.node(it))
                && self.nodes[leaf].moves.iter().all(|&(_, earlier)| earlier != child)
            {
                self.nodes[leaf].moves.push((rated.square, child));
            }
        }
        self.order.sort_by_key(|&node| self.nodes[node].line.moves.len());
        for &node in self.order.iter().rev() {
            let values = self.nodes[node].moves.iter().map(|&(_, child)| -self.nodes[child].value);
            self.nodes[node].value = values.reduce(f32::max).unwrap_or(self.nodes[node].value);
        }
    }

    /// Finds or adds a position. `None` if its side has to pass.
    fn node(&mut self, line: OpeningLine) -> Option<usize> {
        let key = line.position.canonical();
        if let Some(&known) = self.by_position.get(&key) {
            return Some(known);
        }
        // All searches end on the same side's move, so that the odd-even effect favours no line.
        let depth = self.depth + (line.moves.len() % 2) as u8;
        let never = AtomicBool::new(false);
        let best = self.engine.choose_at_depth(&line.position, depth, Duration::MAX, &never)?;
        let added = self.nodes.len();
        self.nodes.push(Node { line, value: best.value.discs, moves: Vec::new() });
        self.by_position.insert(key, added);
        self.order.push(added);
        Some(added)
    }

    /// Each move of a node, with its child and the discs that it loses.
    fn losses(&self, node: usize) -> impl Iterator<Item = (Square, usize, f32)> {
        let Node { value, moves, .. } = &self.nodes[node];
        moves.iter().map(move |&(square, child)| (square, child, value + self.nodes[child].value))
    }

    fn cheapest_leaf(&self) -> Option<usize> {
        let mut costs = vec![f32::INFINITY; self.nodes.len()];
        costs[0] = 0.0;
        for &node in &self.order {
            for (_, child, loss) in self.losses(node) {
                costs[child] = costs[child].min(costs[node] + loss + COST_PER_MOVE);
            }
        }
        let leaves = (0..self.nodes.len()).filter(|&node| self.nodes[node].moves.is_empty());
        leaves.min_by(|&a, &b| costs[a].total_cmp(&costs[b]))
    }

    /// The contents of `book.txt`.
    pub fn text(&self) -> String {
        let mut text = "# Made by othello-trainer. A line of play, then its good moves with the \
            discs that each loses.\n"
            .to_owned();
        for &node in &self.order {
            let good = self.losses(node).filter(|&(_, _, loss)| loss < MAX_LOSS);
            let moves = Vec::from_iter(good.map(|(square, _, loss)| format!("{square} {loss:.1}")));
            if !moves.is_empty() {
                let moves = moves.join(", ").to_lowercase();
                let _ = writeln!(text, "{}: {moves}", self.nodes[node].line);
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_book_grows_from_the_start_and_counts_mirrored_moves_once() {
        let mut builder = BookBuilder::new(2);
        (0..3).for_each(|_| builder.grow());
        let text = builder.text();
        let entries: Vec<_> = text.lines().skip(1).collect();
        assert_eq!(entries.len(), 3);
        assert!(entries[0].starts_with(": ") && !entries[0].contains(','), "{text}");
        assert!(entries.iter().all(|entry| entry.contains(" 0.0")), "{text}");
    }
}
