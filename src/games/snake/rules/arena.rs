//! One round of a battle: up to four snakes that all move at once.
//!
//! Every crash is judged on the position before the step, so the order of the snakes never matters.

use super::{ArrayQueue, Cell, Direction, Rules, Size, SnakeError};

pub const SIZE: Size = Size::fixed(29, 17);
pub const MAX_SNAKES: usize = 4;
/// After this many steps the longest snake wins.
pub const ROUND_STEPS: u16 = 500;
const FIRST_LENGTH: usize = 4;
/// How many cells a meal adds, one on each of the next steps.
const GROWTH: usize = 3;
/// Turning the board half round swaps the first two, swaps the last two, and keeps the food.
const STARTS: [(Cell, Direction); MAX_SNAKES] = [
    (Cell::new(5, 3), Direction::Right),
    (Cell::new(23, 13), Direction::Left),
    (Cell::new(25, 5), Direction::Down),
    (Cell::new(3, 11), Direction::Up),
];
const FIRST_FOOD: [Cell; 5] =
    [Cell::new(14, 8), Cell::new(11, 5), Cell::new(17, 11), Cell::new(19, 7), Cell::new(9, 9)];

/// What put a snake out of a round. Other snakes are known by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collision {
    Wall,
    Body(usize),
    /// It met the head of a snake that was at least as long.
    Head(usize),
}

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundResult {
    Won(usize),
    Drawn,
}

/// What a step did to one snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incident {
    Ate,
    Crashed(Collision),
}

/// One snake in an arena. Once it is out, its body is in nobody's way.
#[derive(Clone, Debug)]
pub struct ArenaSnake {
    /// From the tail to the head.
    pub body: ArrayQueue<Cell>,
    pub head: Cell,
    pub heading: Direction,
    /// For how many more steps the tail stays where it is.
    pub growth: usize,
    /// The step at which it went out.
    pub out_at: Option<u16>,
}

impl ArenaSnake {
    /// A straight snake, cut short where it would leave the board.
    pub fn new(head: Cell, heading: Direction, length: usize) -> Self {
        let cells = std::iter::successors(Some(head), |&cell| neighbour(cell, heading.opposite()));
        let mut body = ArrayQueue::new();
        Vec::from_iter(cells.take(length)).into_iter().rev().for_each(|cell| body.enqueue(cell));
        Self { body, head, heading, growth: 0, out_at: None }
    }

    pub fn is_alive(&self) -> bool {
        self.out_at.is_none()
    }

    pub fn length(&self) -> usize {
        self.body.len()
    }

    /// Whether `cell` is still part of it after the next step.
    fn keeps(&self, cell: Cell) -> bool {
        self.body.contains(&cell) && (self.growth > 0 || self.body.front() != Some(&cell))
    }

    fn enter(&mut self, cell: Cell) {
        match self.growth.checked_sub(1) {
            Some(growth) => self.growth = growth,
            None => _ = self.body.dequeue(),
        }
        self.body.enqueue(cell);
        self.head = cell;
    }
}

/// The board of a round. Like [`super::Snake`], it leaves the placing of food to the caller.
#[derive(Clone, Debug)]
pub struct Arena {
    snakes: Vec<ArenaSnake>,
    food: Vec<Cell>,
    steps: u16,
}

impl Arena {
    /// The start of a round for up to [`MAX_SNAKES`].
    pub fn new(snakes: usize) -> Self {
        let starts = STARTS.into_iter().take(snakes);
        Self::with_snakes(starts.map(|(head, way)| ArenaSnake::new(head, way, FIRST_LENGTH)))
    }

    pub fn with_snakes(snakes: impl IntoIterator<Item = ArenaSnake>) -> Self {
        Self { snakes: Vec::from_iter(snakes), food: FIRST_FOOD.to_vec(), steps: 0 }
    }

    pub fn snakes(&self) -> &[ArenaSnake] {
        &self.snakes
    }

    /// The snakes that are still in the round, with their indexes.
    pub fn alive(&self) -> impl Iterator<Item = (usize, &ArenaSnake)> + Clone {
        self.snakes.iter().enumerate().filter(|(_, snake)| snake.is_alive())
    }

    pub fn food(&self) -> &[Cell] {
        &self.food
    }

    pub fn steps(&self) -> u16 {
        self.steps
    }

    pub fn result(&self) -> Option<RoundResult> {
        if self.alive().count() > 1 && self.steps < ROUND_STEPS {
            return None;
        }
        let most = self.alive().map(|(_, snake)| snake.length()).max();
        let mut longest = self.alive().filter(|(_, snake)| Some(snake.length()) == most);
        Some(match (longest.next(), longest.next()) {
            (Some((index, _)), None) => RoundResult::Won(index),
            _ => RoundResult::Drawn,
        })
    }

    /// Takes a snake off the board.
    pub fn withdraw(&mut self, index: usize) {
        let snake = &mut self.snakes[index];
        snake.out_at.get_or_insert(self.steps);
        snake.body = ArrayQueue::new();
    }

    pub fn free_cells(&self) -> Vec<Cell> {
        SIZE.cells().filter(|&cell| self.is_free(cell)).collect()
    }

    /// Whether a piece of food is due. If so, there is a free cell for it.
    pub fn wants_food(&self) -> bool {
        let taken: usize = self.alive().map(|(_, snake)| snake.length()).sum();
        self.food.len() < FIRST_FOOD.len() && taken + self.food.len() < SIZE.area()
    }

    pub fn place_food(&mut self, cell: Cell) -> Result<(), SnakeError> {
        if !self.is_free(cell) {
            return Err(SnakeError::NotFree(cell));
        }
        self.food.push(cell);
        Ok(())
    }

    /// Moves every living snake the way that `steer` gives for its index. One that is asked to
    /// reverse goes straight on.
    pub fn step(&mut self, steer: impl Fn(usize) -> Direction) -> Vec<(usize, Incident)> {
        self.steps += 1;
        for (index, snake) in self.snakes.iter_mut().enumerate() {
            if snake.is_alive() && steer(index) != snake.heading.opposite() {
                snake.heading = steer(index);
            }
        }
        let targets = Vec::from_iter(self.alive().map(|(index, _)| (index, self.target(index))));
        let mut incidents = Vec::new();
        for (index, target) in targets {
            let snake = &mut self.snakes[index];
            match target {
                Ok(cell) => {
                    snake.enter(cell);
                    if let Some(meal) = self.food.iter().position(|&food| food == cell) {
                        self.food.remove(meal);
                        snake.growth += GROWTH;
                        incidents.push((index, Incident::Ate));
                    }
                }
                Err(collision) => {
                    snake.out_at = Some(self.steps);
                    incidents.push((index, Incident::Crashed(collision)));
                }
            }
        }
        incidents
    }

    /// The cell that a snake is about to enter, or what it would hit.
    fn target(&self, index: usize) -> Result<Cell, Collision> {
        let snake = &self.snakes[index];
        let cell = neighbour(snake.head, snake.heading).ok_or(Collision::Wall)?;
        for (other_index, other) in self.alive() {
            let other_cell = neighbour(other.head, other.heading);
            let swaps = cell == other.head && other_cell == Some(snake.head);
            let meets = other_index != index && (swaps || other_cell == Some(cell));
            if other.keeps(cell) && !swaps {
                return Err(Collision::Body(other_index));
            } else if meets && other.length() >= snake.length() {
                return Err(Collision::Head(other_index));
            }
        }
        Ok(cell)
    }

    fn is_free(&self, cell: Cell) -> bool {
        SIZE.contains(cell)
            && !self.food.contains(&cell)
            && self.alive().all(|(_, snake)| !snake.body.contains(&cell))
    }
}

/// The cell next to `cell`, unless the wall is in between.
pub fn neighbour(cell: Cell, direction: Direction) -> Option<Cell> {
    Rules::new(SIZE).neighbour(cell, direction)
}
