//! The paths that differ from a given one by taking the other exit at one junction.

use super::bfs::{BreadthFirstSearch, CELLS_COPIED_PER_WORK};
use super::graph::CellIndex;
use super::occupancy::Occupancy;
use super::problem::PlanningProblem;

/// Builds the detours from one path, reusing its buffers for each.
pub struct Detours<'a> {
    problem: &'a PlanningProblem<'a>,
    original: &'a [CellIndex],
    /// For each cell, the last step of the original that enters it, counted from 1.
    steps: Vec<u32>,
    /// The snake on the original, at the junction.
    before: Occupancy,
    path: Vec<CellIndex>,
    end: Occupancy,
}

impl<'a> Detours<'a> {
    pub fn new(problem: &'a PlanningProblem<'a>, original: &'a [CellIndex]) -> Self {
        let mut steps = vec![0; problem.start.opens.len()];
        for (&cell, step) in original.iter().zip(1..) {
            steps[cell as usize] = step;
        }
        let path = Vec::new();
        let end = Occupancy::default();
        Self { problem, original, steps, before: problem.start.clone(), path, end }
    }

    /// The path that turns off after `step` steps, and the snake once it has eaten.
    pub fn turning_at(
        &mut self,
        step: usize,
        bfs: &mut BreadthFirstSearch,
    ) -> Option<(&[CellIndex], &Occupancy)> {
        if self.before.clock as usize > step {
            self.before.copy_from(&self.problem.start);
        }
        self.before.follow(&self.original[self.before.clock as usize..step]);
        let mut exits = self.problem.graph.lanes[self.before.head as usize].into_iter();
        let turn = exits.find(|&to| to != self.original[step] && self.before.can_enter(to))?;

        self.path.clear();
        self.path.extend(&self.original[..step]);
        self.end.copy_from(&self.before);
        self.enter(turn);
        let outcome = self.sweep(step).and_then(|()| self.rejoin(bfs));
        bfs.work += self.path.len() / 2 + self.steps.len() / CELLS_COPIED_PER_WORK;
        self.end.grow();
        outcome.map(|()| (self.path.as_slice(), &self.end))
    }

    fn enter(&mut self, cell: CellIndex) {
        self.path.push(cell);
        self.end.enter(cell);
    }

    /// Whether `cell` is food, or the original gets there after more than `step` steps.
    fn is_beyond(&self, cell: CellIndex, step: usize) -> bool {
        self.steps[cell as usize] as usize > step || self.problem.is_food(cell)
    }

    /// Goes round every empty block in reach. If the turn led into a pocket that the original
    /// would wall off, this fills the pocket and comes back.
    fn sweep(&mut self, step: usize) -> Option<()> {
        let graph = self.problem.graph;
        let longest = step + self.steps.len() / 2;
        while !self.is_beyond(self.end.head, step) {
            let head = self.end.head as usize;
            let ([round, across], [_, [front, corner]]) = (graph.lanes[head], graph.ahead[head]);
            let is_empty = |cell| self.end.can_enter(cell) && !self.is_beyond(cell, step);
            let crosses =
                !self.end.can_enter(round) || [across, front, corner].into_iter().all(is_empty);
            let to = if crosses { across } else { round };
            if !self.end.can_enter(to) || self.path.len() > longest {
                return None;
            }
            self.enter(to);
        }
        Some(())
    }

    /// Follows the original to the food, by a way round wherever it is now blocked.
    fn rejoin(&mut self, bfs: &mut BreadthFirstSearch) -> Option<()> {
        while !self.problem.is_food(self.end.head) {
            let step = self.steps[self.end.head as usize] as usize;
            if self.end.can_enter(self.original[step]) {
                self.enter(self.original[step]);
            } else {
                let is_goal = |cell| self.is_beyond(cell, step);
                let way_round = bfs.route(&self.problem.graph.lanes, &self.end, is_goal)?;
                way_round.into_iter().for_each(|cell| self.enter(cell));
            }
        }
        Some(())
    }
}
