//! Points, cells and grids. A character cell is one pixel wide and two high.

use std::ops::{Add, Mul, Sub};

use ratatui::layout::{Position, Rect};

/// The distance between the points of a curve, in pixels.
pub const STEP: f32 = 0.5;

/// A point or a step, in pixels or in the units of a layout.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The `index`th point of a sunflower spiral, which is a way to part points that coincide.
    pub fn spiral(index: usize) -> Self {
        const GOLDEN_ANGLE: f32 = 2.399_963;
        let (sin, cos) = (index as f32 * GOLDEN_ANGLE).sin_cos();
        Self::new(cos, sin) * (index as f32 + 0.5).sqrt()
    }

    /// The top left and the bottom right of the box round `points`.
    pub fn bounds(points: impl IntoIterator<Item = Self>) -> (Self, Self) {
        let far = Self::new(f32::MAX, f32::MAX);
        points.into_iter().fold((far, far * -1.0), |(low, high), Self { x, y }| {
            (Self::new(low.x.min(x), low.y.min(y)), Self::new(high.x.max(x), high.y.max(y)))
        })
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-6))
    }

    /// Turned by a right angle.
    pub fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub fn times(self, other: Self) -> Self {
        Self::new(self.x * other.x, self.y * other.y)
    }

    pub fn over(self, other: Self) -> Self {
        Self::new(self.x / other.x.max(1e-6), self.y / other.y.max(1e-6))
    }

    /// The cell that this pixel is in.
    pub fn cell(self) -> Cell {
        Cell::new(floor(self.x), floor(self.y) >> 1)
    }

    /// 0 in the upper half of its cell, 1 in the lower.
    pub fn half(self) -> usize {
        (floor(self.y) & 1) as usize
    }
}

/// Points along a curve whose middle swings out by `bend` times its length.
pub fn curve(from: Point, to: Point, bend: f32) -> impl Iterator<Item = Point> {
    let chord = to - from;
    let steps = (chord.length() * (1.0 + 2.0 * bend.abs()) / STEP).ceil().max(1.0);
    (0..=steps as usize).map(move |step| {
        let along = step as f32 / steps;
        from + chord * along + chord.turned() * (4.0 * bend * along * (1.0 - along))
    })
}

/// On plain x86-64, `f32::floor` is a call into the C library, and this is needed for every pixel.
fn floor(value: f32) -> i32 {
    let whole = value as i32;
    whole.saturating_sub((value < whole as f32).into())
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A column and a row, or a size in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub const SIDES: [Self; 4] =
        [Self::new(1, 0), Self::new(0, 1), Self::new(-1, 0), Self::new(0, -1)];

    /// The steps to the sides and the corners, row by row.
    pub const RING: [(i32, i32); 8] =
        [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Every cell from `self` to `last`, both included, row by row.
    pub fn through(self, last: Self) -> impl Iterator<Item = Self> + Clone {
        (self.y..=last.y).flat_map(move |y| (self.x..=last.x).map(move |x| Self::new(x, y)))
    }

    /// This cell and those within `x` columns and `y` rows of it.
    pub fn around(self, x: i32, y: i32) -> impl Iterator<Item = Self> + Clone {
        self.moved(-x, -y).through(self.moved(x, y))
    }

    pub fn moved(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y)
    }

    pub fn halved(self) -> Self {
        Self::new(self.x / 2, self.y / 2)
    }

    /// In pixels.
    pub fn middle(self) -> Point {
        Point::new(self.x as f32 + 0.5, 2.0 * self.y as f32 + 1.0)
    }

    /// The position of this cell of `area`, unless it is outside.
    pub fn on_screen(self, area: Rect) -> Option<Position> {
        let (x, y) = (u16::try_from(self.x).ok()?, u16::try_from(self.y).ok()?);
        (x < area.width && y < area.height).then(|| Position::new(area.x + x, area.y + y))
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.moved(other.x, other.y)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.moved(-other.x, -other.y)
    }
}

/// A value for each cell of a rectangle. Outside it, reading gives the default and writing is lost.
pub struct Raster<T> {
    pub size: Cell,
    values: Vec<T>,
}

impl<T: Copy + Default> Raster<T> {
    pub fn new(size: Cell) -> Self {
        Self { size, values: vec![T::default(); size.x as usize * size.y as usize] }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        Cell::new(0, 0).through(self.size.moved(-1, -1))
    }

    pub fn contains(&self, at: Cell) -> bool {
        (0..self.size.x).contains(&at.x) && (0..self.size.y).contains(&at.y)
    }

    pub fn get(&self, at: Cell) -> T {
        if self.contains(at) { self.values[self.index(at)] } else { T::default() }
    }

    pub fn set(&mut self, at: Cell, value: T) {
        if self.contains(at) {
            let index = self.index(at);
            self.values[index] = value;
        }
    }

    /// The cells, row by row, that hold a value and may have another beside them or at a corner.
    pub fn edges(&self) -> Vec<Cell>
    where
        T: PartialEq,
    {
        let width = self.size.x as usize;
        let is_edge = |&at: &Cell| {
            let value = self.values[self.index(at)];
            let differs = |first: usize| self.values[first..first + 3] != [value; 3];
            let is_inner = self.contains(at.moved(-1, -1)) && self.contains(at.moved(1, 1));
            value != T::default()
                && (!is_inner
                    || (0..3).any(|row| differs(self.index(at.moved(-1, -1)) + row * width)))
        };
        self.cells().filter(is_edge).collect()
    }

    fn index(&self, at: Cell) -> usize {
        at.y as usize * self.size.x as usize + at.x as usize
    }
}
