//! A snake as the planner sees it: the step at which each cell can be entered.

use super::graph::{BoardGraph, CellIndex};
use crate::games::snake::Snake;

/// A number of steps from now.
pub type Time = i32;
pub const NEVER: Time = Time::MAX;

/// A snake cannot reverse, so even the shortest blocks its own cells as one of this length does.
pub const MIN_LENGTH: Time = 3;
/// Keeps the sums of [`Occupancy::roughness`] in range on the largest board.
const MAX_GAP: Time = 1000;

/// When each cell is free of the snake. Moving the snake takes one write, however long it is.
#[derive(Clone, Debug, Default)]
pub struct Occupancy {
    /// For each cell, the first step that may enter it.
    pub opens: Vec<Time>,
    /// The steps that the tail has made.
    pub clock: Time,
    pub length: Time,
    pub head: CellIndex,
}

impl Occupancy {
    pub fn new(snake: &Snake, graph: &BoardGraph) -> Self {
        let mut opens = vec![0; snake.size().area()];
        opens.push(NEVER);
        let length = snake.length() as Time;
        // A snake that may cross itself has only its head and neck in the way.
        let solid = if snake.rules().pass_through { 2 } else { length };
        let times = (1..=solid.max(MIN_LENGTH)).rev();
        for (&cell, time) in snake.body().iter().rev().zip(times).take(solid as usize) {
            opens[graph.index_of(cell) as usize] = time;
        }
        Self { opens, clock: 0, length, head: graph.index_of(snake.head()) }
    }

    /// As `clone_from`, but reuses the buffer, which the derived one would not.
    pub fn copy_from(&mut self, other: &Self) {
        self.opens.clone_from(&other.opens);
        self.clock = other.clock;
        self.length = other.length;
        self.head = other.head;
    }

    pub fn can_enter(&self, cell: CellIndex) -> bool {
        self.opens[cell as usize] <= self.clock + 1
    }

    pub fn enter(&mut self, cell: CellIndex) {
        self.clock += 1;
        self.opens[cell as usize] = self.clock + self.length.max(MIN_LENGTH);
        self.head = cell;
    }

    pub fn follow(&mut self, path: &[CellIndex]) {
        path.iter().for_each(|&cell| self.enter(cell));
    }

    /// Makes the last step a meal, at which the tail stayed where it was.
    pub fn grow(&mut self) {
        self.clock -= Time::from(self.length >= MIN_LENGTH);
        self.length += 1;
    }

    /// How much neighbouring cells differ in when they open, up to 1 for each pair. It is low for a
    /// compact body, whose tail will free a compact area too.
    pub fn roughness(&self, width: usize) -> f32 {
        let cells = &self.opens[..self.opens.len() - 1];
        let widest = (self.length / 2).min(MAX_GAP);
        let gap = |(&one, &other): (&Time, &Time)| {
            (one.max(self.clock) - other.max(self.clock)).abs().min(widest)
        };
        let down: Time = cells.iter().zip(&cells[width..]).map(gap).sum();
        // One long row vectorises best; the pairs that span two rows are then taken out.
        let across: Time = cells.iter().zip(&cells[1..]).map(gap).sum();
        let seams = cells[width - 1..].iter().zip(&cells[width..]).step_by(width);
        (down + (across - seams.map(gap).sum::<Time>())) as f32 / widest as f32
    }
}
