//! The autopilot, which plans one meal at a time.
//!
//! Safety comes from the one-way streets of [`map`], on which no snake can be trapped. That leaves
//! the [`planner`] free to seek speed alone. Obstacles, a second odd side or a player's steering can
//! put the snake off the streets; there, a plan must end with a free way from the head to the tail.

mod flood;
mod map;
mod planner;
mod scene;
mod sketch;
mod survival;
mod timetable;
mod variation;

use rand::SeedableRng;

use super::{Cell, Direction, Snake};
use crate::session::Dice;
use flood::Flood;
use map::{Map, Spot};
use scene::Scene;

/// The [`Autopilot::work`] that one plan may take for each cell of the board, and in all. The upper
/// bound keeps a plan well within a frame.
const WORK_PER_CELL: usize = 70;
const WORK_OF_A_PLAN: (usize, usize) = (10_000, 250_000);
/// It gives up on a piece of food after this many steps for each cell of the board.
const PATIENCE: usize = 10;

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
    map: Map,
    flood: Flood,
    dice: Dice,
    /// The rest of the plan, with the next step last.
    route: Vec<Spot>,
    /// The head and the length of the snake that the route is for.
    expected: (Cell, usize),
    /// Steps since the last meal.
    hunger: usize,
}

impl Autopilot {
    /// An autopilot for the board of `snake`, with its obstacles in place.
    pub fn new(snake: &Snake) -> Self {
        Self {
            map: Map::new(snake),
            flood: Flood::default(),
            dice: Dice::seed_from_u64(0),
            route: Vec::new(),
            expected: (snake.head(), snake.length()),
            hunger: 0,
        }
    }

    /// The next step. If the snake takes another, the autopilot plans afresh.
    pub fn steer(&mut self, snake: &Snake) -> Direction {
        self.ensure_plan(snake);
        self.hunger += 1;
        let Some(next) = self.route.pop().map(|spot| self.map.cell(spot)) else {
            return snake.heading();
        };
        self.expected.0 = next;
        let mut ways = Direction::ALL.into_iter().filter(|&way| way != snake.heading().opposite());
        ways.find(|&way| snake.neighbour(snake.head(), way) == Some(next))
            .unwrap_or(snake.heading())
    }

    /// Whether it has circled for so long without a meal that it is unlikely to get another.
    pub fn is_stuck(&self) -> bool {
        self.hunger > PATIENCE * self.map.size.area()
    }

    /// Makes sure that there is a plan for `snake`.
    pub(super) fn ensure_plan(&mut self, snake: &Snake) {
        if snake.size() != self.map.size {
            *self = Self::new(snake);
        }
        if snake.length() != self.expected.1 {
            self.hunger = 0;
        }
        let actual = (snake.head(), snake.length());
        if std::mem::replace(&mut self.expected, actual) != actual || self.route.is_empty() {
            self.route = self.plan(snake);
            self.route.reverse();
        }
    }

    /// The cells that the head is to pass through.
    pub(super) fn route(&self) -> impl Iterator<Item = Cell> + Clone {
        self.route.iter().rev().map(|&spot| self.map.cell(spot))
    }

    /// The effort of all planning so far, in units of about ten nanoseconds.
    pub(super) fn work(&self) -> usize {
        self.flood.work
    }

    fn plan(&mut self, snake: &Snake) -> Vec<Spot> {
        let (scene, flood) = (Scene::new(snake, &self.map), &mut self.flood);
        let area = self.map.size.area();
        let budget = (WORK_PER_CELL * area).clamp(WORK_OF_A_PLAN.0, WORK_OF_A_PLAN.1);
        flood.work += area / 2;
        let to_food = match snake.rules().pass_through {
            true => flood.route(&self.map.anywhere, &scene.start, |spot| scene.is_food(spot)),
            false => planner::plan(&scene, flood, budget),
        };
        to_food.unwrap_or_else(|| {
            let restless = self.hunger > area;
            let steps = survival::wander(&scene, restless, &mut self.dice, flood, budget);
            if steps.is_empty() { survival::escape(&scene, flood, budget) } else { steps }
        })
    }
}
