//! The rules: a snake on its board, and several in an arena.

pub(super) mod arena;
mod free_cells;
mod grid;
mod hash_set;
mod queue;

use free_cells::FreeCells;
pub use grid::{Cell, Direction, Size, SnakeError};
pub use hash_set::QuadraticProbingHashSet;
pub use queue::ArrayQueue;

/// No obstacle stands this near the head in its column, since the first key may be up or down.
const CLEARANCE: u16 = 3;

/// What is fixed for a whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(super) size: Size,
    pub(super) wrap: bool,
    pub(super) pass_through: bool,
    pub(super) food: usize,
}

impl Rules {
    /// A walled board with one piece of food, and a snake that must not meet itself.
    pub const fn new(size: Size) -> Self {
        Self { size, wrap: false, pass_through: false, food: 1 }
    }

    /// Whether leaving by one edge comes back in by the other.
    #[must_use]
    pub const fn with_wrap(self, wrap: bool) -> Self {
        Self { wrap, ..self }
    }

    /// Whether the snake may cross its own body.
    #[must_use]
    pub const fn with_pass_through(self, pass_through: bool) -> Self {
        Self { pass_through, ..self }
    }

    /// How many pieces of food are out at once; at least one.
    #[must_use]
    pub fn with_food(self, pieces: usize) -> Self {
        Self { food: pieces.max(1), ..self }
    }

    /// The cell next to `cell`, unless the edge is in between.
    pub(super) fn neighbour(self, cell: Cell, direction: Direction) -> Option<Cell> {
        let along = |from: u16, step: i32, side: u16| match i32::from(from) + step {
            -1 => self.wrap.then_some(side - 1),
            to if to >= i32::from(side) => self.wrap.then_some(0),
            to => Some(to as u16),
        };
        let (across, down) = direction.offset();
        Some(Cell::new(
            along(cell.x(), across, self.size.width())?,
            along(cell.y(), down, self.size.height())?,
        ))
    }
}

/// What came of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// The snake moved on.
    Moved,
    /// It ate, and is one longer.
    Ate,
    /// It ate, and is as long as the board has room for. The game is over.
    Won,
    /// It hit something and stayed where it was. The game is over.
    Crashed(Crash),
}

/// What a snake can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Crash {
    /// The edge of the board.
    Wall,
    /// An obstacle.
    Obstacle,
    /// Its own body.
    Body,
}

/// A game of Snake. A step takes constant time, and allocates only when the body's arrays double.
#[derive(Clone, Debug)]
pub struct Snake {
    rules: Rules,
    /// From the tail to the head.
    body: ArrayQueue<Cell>,
    head: Cell,
    heading: Direction,
    obstacles: QuadraticProbingHashSet<Cell>,
    food: Vec<Cell>,
    free: FreeCells,
    ending: Option<Step>,
}

impl Snake {
    pub(super) const FIRST_LENGTH: usize = 2;

    /// A snake of length 2 on the middle row, heading right, with no food or obstacles yet.
    pub fn new(rules: Rules) -> Self {
        let head = Cell::new((rules.size.width() / 4).max(1), rules.size.height() / 2);
        Self::in_maze(rules, &[], &[Cell::new(head.x() - 1, head.y())], head, Direction::Right)
    }

    /// A snake among `walls` of any shape. `behind` is the rest of its body, from the tail.
    pub(super) fn in_maze(
        rules: Rules,
        walls: &[Cell],
        behind: &[Cell],
        head: Cell,
        heading: Direction,
    ) -> Self {
        let mut body = ArrayQueue::new();
        let mut obstacles = QuadraticProbingHashSet::new();
        let mut free = FreeCells::all(rules.size);
        for &cell in behind.iter().chain([&head]) {
            body.enqueue(cell);
            free.take(cell);
        }
        for &cell in walls {
            obstacles.insert(cell);
            free.take(cell);
        }
        Self { rules, body, head, heading, obstacles, food: Vec::new(), free, ending: None }
    }

    pub(super) fn rules(&self) -> Rules {
        self.rules
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.rules.size
    }

    /// The cells of the snake, from its tail to its head.
    pub fn body(&self) -> &ArrayQueue<Cell> {
        &self.body
    }

    /// Where the head is.
    pub fn head(&self) -> Cell {
        self.head
    }

    /// The way that the head faces.
    pub fn heading(&self) -> Direction {
        self.heading
    }

    /// The length of the snake.
    pub fn length(&self) -> usize {
        self.body.len()
    }

    /// The length that wins: the number of cells without an obstacle.
    pub fn winning_length(&self) -> usize {
        self.size().area() - self.obstacles.len()
    }

    /// Where the obstacles are.
    pub fn obstacles(&self) -> &QuadraticProbingHashSet<Cell> {
        &self.obstacles
    }

    /// Where the food is.
    pub fn food(&self) -> &[Cell] {
        &self.food
    }

    /// The cells with nothing on them, in no particular order.
    pub fn free_cells(&self) -> &[Cell] {
        self.free.as_slice()
    }

    pub(super) fn is_free(&self, cell: Cell) -> bool {
        self.free.contains(cell)
    }

    /// The step that ended the game, if it is over.
    pub fn ending(&self) -> Option<Step> {
        self.ending
    }

    /// The cell next to `cell`, unless a wall is in between.
    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.rules.neighbour(cell, direction)
    }

    /// Whether a piece of food is due. If so, there is a free cell for it.
    pub fn wants_food(&self) -> bool {
        self.food.len() < self.rules.food.min(self.meals_left())
    }

    /// Puts the piece of food that is due on a free cell.
    ///
    /// # Errors
    ///
    /// [`SnakeError::EnoughFood`] if none is due, and [`SnakeError::NotFree`] if the cell is taken
    /// or off the board.
    pub fn place_food(&mut self, cell: Cell) -> Result<(), SnakeError> {
        if !self.wants_food() {
            return Err(SnakeError::EnoughFood);
        } else if !self.free.contains(cell) {
            return Err(SnakeError::NotFree(cell));
        }
        self.free.take(cell);
        self.food.push(cell);
        Ok(())
    }

    /// Puts an obstacle on a free cell.
    ///
    /// It may not touch the edge or another obstacle, even at a corner. That leaves a ring of open
    /// cells round each, so none can wall a cell off or make a dead end. Nor may it be in the
    /// head's row, or close above or below the head.
    ///
    /// # Errors
    ///
    /// [`SnakeError::NotFree`] if the cell is taken or off the board, and [`SnakeError::InTheWay`]
    /// if it breaks one of those rules.
    pub fn place_obstacle(&mut self, cell: Cell) -> Result<(), SnakeError> {
        if !self.free.contains(cell) {
            return Err(SnakeError::NotFree(cell));
        }
        let x = cell.x();
        let y = cell.y();
        let is_inside =
            (1..self.size().width() - 1).contains(&x) && (1..self.size().height() - 1).contains(&y);
        let touches = || {
            let mut ring =
                (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| Cell::new(x, y)));
            ring.any(|near| self.obstacles.contains(&near))
        };
        let clearance = if x == self.head.x() { CLEARANCE } else { 0 };
        if !is_inside || y.abs_diff(self.head.y()) <= clearance || touches() {
            return Err(SnakeError::InTheWay(cell));
        }
        self.free.take(cell);
        self.obstacles.insert(cell);
        Ok(())
    }

    /// Moves one cell. Asked to reverse, it goes straight on; once the game is over, it stays.
    pub fn step(&mut self, direction: Direction) -> Step {
        if let Some(ending) = self.ending {
            return ending;
        }
        if direction != self.heading.opposite() {
            self.heading = direction;
        }
        let step = self.target().map_or_else(Step::Crashed, |cell| self.enter(cell));
        if !matches!(step, Step::Moved | Step::Ate) {
            self.ending = Some(step);
        }
        step
    }

    /// The cell that the head is about to enter, or what it would hit.
    fn target(&self) -> Result<Cell, Crash> {
        let cell = self.neighbour(self.head, self.heading).ok_or(Crash::Wall)?;
        // The tail leaves its cell as the head comes in.
        let solid = !self.rules.pass_through && self.body.front() != Some(&cell);
        if self.free.contains(cell) {
            Ok(cell)
        } else if self.obstacles.contains(&cell) {
            Err(Crash::Obstacle)
        } else if solid && self.body.contains(&cell) {
            Err(Crash::Body)
        } else {
            Ok(cell)
        }
    }

    fn enter(&mut self, cell: Cell) -> Step {
        let meal = self.food.iter().position(|&food| food == cell);
        if let Some(index) = meal {
            self.food.swap_remove(index);
        } else if let Some(tail) = self.body.dequeue()
            && !(self.rules.pass_through && self.body.contains(&tail))
        {
            self.free.release(tail);
        }
        self.free.take(cell);
        self.body.enqueue(cell);
        self.head = cell;
        match meal {
            None => Step::Moved,
            Some(_) if self.meals_left() == 0 => Step::Won,
            Some(_) => Step::Ate,
        }
    }

    fn meals_left(&self) -> usize {
        self.winning_length().saturating_sub(self.length())
    }
}
