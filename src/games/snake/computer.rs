//! The autopilot, which plans a path to one piece of food at a time.
//!
//! Safety comes from the one-way lanes of the [`graph`], on which no snake can be trapped. That
//! leaves the [`planner`] free to look only for speed. Obstacles, a second odd side or a player's
//! steering can put the snake off the lanes; there, a plan must end with a free path from the head
//! to the tail.

mod bfs;
mod detour;
mod dijkstra;
mod graph;
mod occupancy;
mod planner;
mod problem;
mod rival;
mod survival;

use rand::SeedableRng;

use super::{Cell, Direction, Snake};
use crate::session::Dice;
use bfs::BreadthFirstSearch;
use graph::{BoardGraph, CellIndex};
use problem::PlanningProblem;
pub use rival::Skill;

/// The [`Autopilot::work`] that one plan may take for each cell of the board, within the two
/// bounds. The upper one keeps a plan well within a frame.
const WORK_PER_CELL: usize = 70;
const MIN_PLAN_WORK: usize = 10_000;
const MAX_PLAN_WORK: usize = 250_000;
/// It gives up on a piece of food after this many steps for each cell of the board.
const MAX_STEPS_PER_CELL: usize = 10;

/// Steers one game of Snake, from any point in it. It sees what a player sees.
///
/// From the start, it fills an open board of 4x4 or more with an even side, wherever food falls.
/// On any board, once the head has a way to the tail, it never crashes.
///
/// ```
/// use gameboard::games::snake::{Autopilot, Rules, Size, Snake, Step};
///
/// let mut snake = Snake::new(Rules::new(Size::new(6, 5)?));
/// let mut autopilot = Autopilot::new(&snake);
/// while snake.ending().is_none() {
///     if snake.wants_food() {
///         snake.place_food(snake.free_cells()[0])?;
///     }
///     snake.step(autopilot.steer(&snake));
/// }
/// assert_eq!(snake.ending(), Some(Step::Won));
/// # Ok::<(), gameboard::games::snake::SnakeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Autopilot {
    graph: BoardGraph,
    bfs: BreadthFirstSearch,
    dice: Dice,
    /// The rest of the plan, with the next step last.
    route: Vec<CellIndex>,
    /// The head and the length of the snake that the route is for.
    expected: (Cell, usize),
    steps_since_meal: usize,
}

impl Autopilot {
    /// An autopilot for the board of `snake`, with its obstacles in place.
    pub fn new(snake: &Snake) -> Self {
        Self {
            graph: BoardGraph::new(snake),
            bfs: BreadthFirstSearch::default(),
            dice: Dice::seed_from_u64(0),
            route: Vec::new(),
            expected: (snake.head(), snake.length()),
            steps_since_meal: 0,
        }
    }

    /// The next step. If the snake takes another, the autopilot plans afresh.
    pub fn steer(&mut self, snake: &Snake) -> Direction {
        self.ensure_plan(snake);
        self.steps_since_meal += 1;
        let Some(next) = self.route.pop().map(|index| self.graph.cell(index)) else {
            return snake.heading();
        };
        self.expected.0 = next;
        let mut ways = Direction::ALL.into_iter().filter(|&way| way != snake.heading().opposite());
        ways.find(|&way| snake.neighbour(snake.head(), way) == Some(next))
            .unwrap_or(snake.heading())
    }

    /// Whether it has circled for so long without a meal that it is unlikely to get another.
    pub fn is_stuck(&self) -> bool {
        self.steps_since_meal > MAX_STEPS_PER_CELL * self.graph.size.area()
    }

    /// Makes sure that there is a plan for `snake`.
    pub(super) fn ensure_plan(&mut self, snake: &Snake) {
        if snake.size() != self.graph.size {
            *self = Self::new(snake);
        }
        if snake.length() != self.expected.1 {
            self.steps_since_meal = 0;
        }
        let actual = (snake.head(), snake.length());
        if std::mem::replace(&mut self.expected, actual) != actual || self.route.is_empty() {
            self.route = self.plan(snake);
            self.route.reverse();
        }
    }

    /// The cells that the head is to pass through.
    pub(super) fn route(&self) -> impl Iterator<Item = Cell> + Clone {
        self.route.iter().rev().map(|&index| self.graph.cell(index))
    }

    /// The effort of all planning so far, in units of about ten nanoseconds.
    pub(super) fn work(&self) -> usize {
        self.bfs.work
    }

    /// A safe path to food, or else a few safe steps, or else the best try at an escape.
    fn plan(&mut self, snake: &Snake) -> Vec<CellIndex> {
        let problem = PlanningProblem::new(snake, &self.graph);
        let bfs = &mut self.bfs;
        let area = self.graph.size.area();
        let budget = (WORK_PER_CELL * area).clamp(MIN_PLAN_WORK, MAX_PLAN_WORK);
        bfs.work += area / 2;
        let to_food = match snake.rules().pass_through {
            true => bfs.route(&self.graph.neighbours, &problem.start, |cell| problem.is_food(cell)),
            false => planner::plan(&problem, bfs, budget),
        };
        to_food.unwrap_or_else(|| {
            let ignores_lanes = self.steps_since_meal > area;
            let steps = survival::wander(&problem, ignores_lanes, &mut self.dice, bfs, budget);
            if steps.is_empty() { survival::escape(&problem, bfs, budget) } else { steps }
        })
    }
}
