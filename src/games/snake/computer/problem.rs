//! The position that a plan starts from, and the cost function for paths from it.

use super::bfs::BreadthFirstSearch;
use super::graph::{BoardGraph, CellIndex};
use super::occupancy::Occupancy;
use crate::games::snake::Snake;

/// How many times the mean distance to the next food counts. It is more than once because cells
/// that are hard to reach stay so for several meals.
const NEXT_FOOD_WEIGHT: f32 = 1.6;
/// The steps that a unit of roughness costs, times the snake's length in board sides.
const ROUGHNESS_WEIGHT: f32 = 0.065;
/// The steps that a move off the lanes costs, for the gaps that it leaves.
const OFF_LANE_COST: f32 = 50.0;
/// Measuring roughness costs one unit of work for this many cells.
const ROUGHNESS_CELLS_PER_WORK: usize = 6;

/// What one plan is made for: the board, the snake and the food.
pub struct PlanningProblem<'a> {
    pub graph: &'a BoardGraph,
    pub start: Occupancy,
    /// Whether the whole body lies along the lanes.
    pub is_on_lanes: bool,
    food: Vec<bool>,
    /// The cells without snake or obstacle after the next meal.
    free: usize,
    roughness_weight: f32,
}

/// What a path costs, in steps. Every safe path is better than any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PathCost(u64);

impl PathCost {
    pub const MAX: Self = Self(u64::MAX / 2);
    const UNSAFE: u64 = 1 << 48;
    const PER_STEP: f32 = 1024.0;

    fn of(steps: f32) -> Self {
        Self((steps * Self::PER_STEP) as u64)
    }

    fn steps(self) -> f32 {
        self.0 as f32 / Self::PER_STEP
    }

    pub fn plus(self, steps: f32) -> Self {
        Self(self.0 + Self::of(steps).0)
    }

    pub fn is_safe(self) -> bool {
        self.0 < Self::UNSAFE
    }
}

impl<'a> PlanningProblem<'a> {
    pub fn new(snake: &Snake, graph: &'a BoardGraph) -> Self {
        let start = Occupancy::new(snake, graph);
        let mut food = vec![false; start.opens.len()];
        for &cell in snake.food() {
            food[graph.index_of(cell) as usize] = true;
        }
        let area = graph.size.area() as f32;
        let body = snake.body().iter().map(|&cell| graph.index_of(cell));
        Self {
            graph,
            start,
            is_on_lanes: graph.off_lane_moves(body) == 0,
            food,
            free: snake.winning_length().saturating_sub(snake.length() + 1),
            roughness_weight: ROUGHNESS_WEIGHT * snake.length() as f32 / area.sqrt(),
        }
    }

    pub fn is_food(&self, cell: CellIndex) -> bool {
        self.food[cell as usize]
    }

    /// Moves the snake of `occupancy` on, and feeds it if there is food.
    pub fn step(&self, occupancy: &mut Occupancy, to: CellIndex) {
        occupancy.enter(to);
        if self.is_food(to) {
            occupancy.grow();
        }
    }

    /// The steps of `path`, and a guess at those that it will cost later. `end` is the snake after
    /// its meal. Gives `None` as soon as the cost is known to be over `limit`.
    pub fn cost(
        &self,
        path: &[CellIndex],
        end: &Occupancy,
        limit: PathCost,
        bfs: &mut BreadthFirstSearch,
    ) -> Option<PathCost> {
        let graph = self.graph;
        let mut steps = path.len() as f32;
        if self.free == 0 {
            return Some(PathCost::of(steps)).filter(|&cost| cost < limit);
        }
        let off_lane_moves =
            graph.off_lane_moves([self.start.head].into_iter().chain(path.iter().copied()));
        steps += OFF_LANE_COST * off_lane_moves as f32;
        steps += self.roughness_weight * end.roughness(graph.size.width().into());
        bfs.work += end.opens.len() / ROUGHNESS_CELLS_PER_WORK;

        let furthest = (limit.steps() - steps) / NEXT_FOOD_WEIGHT;
        steps += NEXT_FOOD_WEIGHT
            * match graph.is_on_a_lane(end.head) {
                true => bfs.mean_distance(&graph.lanes, end, self.free, furthest),
                false => bfs.mean_distance(&graph.neighbours, end, self.free, furthest),
            };
        let cost = Some(PathCost::of(steps)).filter(|&cost| cost < limit)?;
        let is_safe =
            (self.is_on_lanes && off_lane_moves == 0) || bfs.reaches_tail(&graph.neighbours, end);
        Some(if is_safe { cost } else { PathCost(cost.0 + PathCost::UNSAFE) })
            .filter(|&cost| cost < limit)
    }
}
