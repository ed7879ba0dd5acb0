//! The picture in a stage's file: its walls, and where the snake starts.

use crate::games::snake::rules::{Cell, Direction, Rules, Size, Snake};

pub const MIN_SIDE: usize = 4;
pub const MAX_SIDE: usize = 128;
/// Where there is room for it.
const FIRST_LENGTH: usize = 4;
const WALL: char = '#';
const FLOOR: char = '.';

/// What is wrong with a picture. Columns count from 1.
#[derive(Debug, thiserror::Error)]
pub enum MazeFault {
    #[error("a map has from {MIN_SIDE} to {MAX_SIDE} rows and columns")]
    Size,
    #[error("this row has {found} cells; expected {expected}, as in the first row")]
    UnevenRow { found: usize, expected: usize },
    #[error(
        "column {column} has \"{found}\"; expected {WALL} for a wall, {FLOOR} for the floor, or \
         one of ^ > v < for the snake"
    )]
    Symbol { column: usize, found: char },
    #[error("the map has no snake; expected one of ^ > v < where its head starts")]
    NoSnake,
    #[error("column {0} has a second snake; expected only one")]
    SecondSnake(usize),
    #[error("the snake in column {0} needs floor in front of it and behind it")]
    NoRoom(usize),
    #[error("the snake cannot reach the cell in column {0}; open a way, or make it a wall")]
    Unreachable(usize),
}

/// A fault, and the row that has it, counted from 0.
pub struct MazeError(pub usize, pub MazeFault);

/// Walls and a start from which every cell of the floor can be reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    rules: Rules,
    is_wall: Vec<bool>,
    /// Cells that a snake could enter but not leave.
    is_dead_end: Vec<bool>,
    head: Cell,
    heading: Direction,
}

impl Maze {
    pub fn parse(rows: &[&str], wrap: bool) -> Result<Self, MazeError> {
        let width = rows.first().map_or(0, |row| row.chars().count());
        if width > MAX_SIDE {
            return Err(MazeError(0, MazeFault::Size));
        }
        let mut is_wall = Vec::new();
        let mut start = None;
        for (y, row) in rows.iter().enumerate().take(MAX_SIDE) {
            for (x, found) in row.chars().enumerate().take(width) {
                let symbol = found.to_ascii_lowercase();
                is_wall.push(symbol == WALL);
                if let Some(way) = Direction::ALL.into_iter().find(|way| way.arrow() == symbol) {
                    if start.replace((Cell::new(x as u16, y as u16), way)).is_some() {
                        return Err(MazeError(y, MazeFault::SecondSnake(x + 1)));
                    }
                } else if ![WALL, FLOOR].contains(&symbol) {
                    return Err(MazeError(y, MazeFault::Symbol { column: x + 1, found }));
                }
            }
            let found = row.chars().count();
            if found != width {
                return Err(MazeError(y, MazeFault::UnevenRow { found, expected: width }));
            }
        }
        if width < MIN_SIDE || !(MIN_SIDE..=MAX_SIDE).contains(&rows.len()) {
            return Err(MazeError(rows.len().saturating_sub(1), MazeFault::Size));
        }
        let (head, heading) = start.ok_or(MazeError(0, MazeFault::NoSnake))?;
        let rules = Rules::new(Size::nearest(width as u16, rows.len() as u16)).with_wrap(wrap);
        let mut maze = Self { rules, is_wall, is_dead_end: Vec::new(), head, heading };
        maze.check()?;
        maze.is_dead_end = maze.find_dead_ends();
        Ok(maze)
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn is_dead_end(&self, cell: Cell) -> bool {
        self.is_dead_end[self.index(cell)]
    }

    /// How many cells can have food while the snake is at its start.
    pub fn room(&self) -> usize {
        self.floor().filter(|&cell| !self.is_dead_end(cell)).count().saturating_sub(FIRST_LENGTH)
    }

    /// The snake at its start, on a board for so many pieces of `food`.
    pub fn snake(&self, food: usize) -> Snake {
        let cells = self.rules.size.cells();
        let walls = Vec::from_iter(cells.filter(|&cell| self.is_wall[self.index(cell)]));
        let back = self.heading.opposite();
        let line = std::iter::successors(Some(self.head), |&cell| self.next(cell, back));
        let mut behind = Vec::from_iter(line.take(FIRST_LENGTH).skip(1));
        behind.reverse();
        Snake::in_maze(self.rules.with_food(food), &walls, &behind, self.head, self.heading)
    }

    /// The picture, as [`Maze::parse`] reads it.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        let symbol = |cell: Cell| match self.is_wall[self.index(cell)] {
            true => WALL,
            false if cell == self.head => self.heading.arrow(),
            false => FLOOR,
        };
        let size = self.rules.size;
        (0..size.height())
            .map(move |y| (0..size.width()).map(|x| symbol(Cell::new(x, y))).collect())
    }

    fn check(&self) -> Result<(), MazeError> {
        let error = |cell: Cell, fault: fn(usize) -> MazeFault| {
            Err(MazeError(cell.y().into(), fault(usize::from(cell.x()) + 1)))
        };
        let ways = [self.heading, self.heading.opposite()];
        if ways.iter().any(|&way| self.next(self.head, way).is_none()) {
            return error(self.head, MazeFault::NoRoom);
        }
        let mut is_reached = vec![false; self.is_wall.len()];
        let mut waiting = vec![self.head];
        while let Some(cell) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[self.index(cell)], true) {
                waiting.extend(self.neighbours(cell));
            }
        }
        let unreached = self.floor().find(|&cell| !is_reached[self.index(cell)]);
        unreached.map_or(Ok(()), |cell| error(cell, MazeFault::Unreachable))
    }

    /// Fills in cells with one way out until there is none left.
    fn find_dead_ends(&self) -> Vec<bool> {
        let mut is_filled = vec![false; self.is_wall.len()];
        let mut waiting = Vec::from_iter(self.floor());
        while let Some(cell) = waiting.pop() {
            let exits = self.neighbours(cell).filter(|&next| !is_filled[self.index(next)]).count();
            if exits < 2 && !std::mem::replace(&mut is_filled[self.index(cell)], true) {
                waiting.extend(self.neighbours(cell));
            }
        }
        is_filled
    }

    fn index(&self, cell: Cell) -> usize {
        self.rules.size.index(cell)
    }

    fn floor(&self) -> impl Iterator<Item = Cell> {
        self.rules.size.cells().filter(|&cell| !self.is_wall[self.index(cell)])
    }

    fn next(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.rules.neighbour(cell, direction).filter(|&next| !self.is_wall[self.index(next)])
    }

    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Direction::ALL.into_iter().filter_map(move |way| self.next(cell, way))
    }
}
