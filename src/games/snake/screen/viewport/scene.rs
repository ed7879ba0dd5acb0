//! What is to be drawn, as plain cells and bodies. It is all that the drawing knows of a game.

use crate::games::snake::rules::{ArrayQueue, Cell, Direction, Size};

/// A marked snake shows its mark behind the head, and again after this many cells.
const MARK_SPACING: usize = 4;

/// A board at one moment.
pub struct Scene<'a> {
    pub size: Size,
    /// Whether the edges are open.
    pub wrap: bool,
    /// The walls of a maze, which look like the edge.
    pub walls: Vec<Cell>,
    pub obstacles: Vec<Cell>,
    pub food: &'a [Cell],
    /// Bonus food, and how much of it is left, from 1 down to 0.
    pub bonus: Option<(Cell, f32)>,
    /// Later ones lie on top. A board that is too large for its room follows the last.
    pub bodies: Vec<Body<'a>>,
    /// A head, and then the cells that it is about to pass through.
    pub path: Vec<Cell>,
}

/// One snake.
pub struct Body<'a> {
    /// From the tail to the head.
    pub cells: &'a ArrayQueue<Cell>,
    pub head: Cell,
    pub heading: Direction,
    pub has_crashed: bool,
    /// Which of the four colours it has.
    pub colour: usize,
    /// Tells it from other snakes without colour.
    pub mark: Option<char>,
}

/// One cell of a snake or a path, and the ways to those that it joins.
pub struct Segment {
    pub cell: Cell,
    /// Counted from 0 at the head.
    pub number: usize,
    pub to_head: Option<Direction>,
    pub to_tail: Option<Direction>,
}

impl Scene<'_> {
    /// The path as a snake of its own, whose tail is at the real one's head.
    pub fn path_segments(&self) -> impl Iterator<Item = Segment> {
        chain(self.path.iter().copied(), self.path.len())
    }
}

impl Body<'_> {
    /// From the tail, so that where the snake crosses itself the newer part lies on top.
    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        chain(self.cells.iter().copied(), self.cells.len())
    }

    pub fn mark_on(&self, segment: &Segment) -> Option<char> {
        self.mark.filter(|_| segment.number % MARK_SPACING == 1)
    }
}

impl Segment {
    pub fn links(&self) -> impl Iterator<Item = Direction> + use<> {
        self.to_head.into_iter().chain(self.to_tail)
    }
}

fn chain(
    cells: impl Iterator<Item = Cell> + Clone,
    length: usize,
) -> impl Iterator<Item = Segment> {
    let ahead = cells.clone().skip(1).map(Some).chain([None]);
    let behind = [None].into_iter().chain(cells.clone().map(Some));
    cells.zip(ahead.zip(behind)).zip((0..length).rev()).map(|((cell, (ahead, behind)), number)| {
        Segment {
            cell,
            number,
            to_head: ahead.map(|ahead| cell.towards(ahead)),
            to_tail: behind.map(|behind| cell.towards(behind)),
        }
    })
}
