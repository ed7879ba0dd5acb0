//! The board in the tab: where it is, the chosen column and the falling disc.

use std::time::Instant;

use super::super::rules::GridSize;
use super::super::view::BoardView;
use super::animation::DropAnimation;
use crate::runtime::{Click, Mouse};
use crate::screen::Context;
use crate::ui::cycle;

pub struct BoardPane {
    /// Where the board was last drawn.
    pub view: BoardView,
    pub cursor: usize,
    columns: usize,
    pub falling: Option<DropAnimation>,
}

impl BoardPane {
    pub fn new(size: GridSize) -> Self {
        let columns = size.columns();
        Self { view: BoardView::default(), cursor: columns / 2, columns, falling: None }
    }

    pub fn centre_cursor(&mut self) {
        self.cursor = self.columns / 2;
    }

    /// Follows a change of game.
    pub fn reset(&mut self, size: GridSize) {
        self.falling = None;
        if size.columns() != self.columns {
            *self = Self::new(size);
        }
    }

    /// A column past the last leaves the cursor where it is.
    pub fn aim(&mut self, column: usize) {
        if column < self.columns {
            self.cursor = column;
        }
    }

    pub fn move_cursor(&mut self, step: isize) {
        self.cursor = cycle(self.cursor, step, self.columns);
    }

    /// Follows the mouse, and returns the column that was clicked.
    pub fn mouse(&mut self, Mouse { click, at }: Mouse) -> Option<usize> {
        match (click, self.view.column_at(at)) {
            (Click::Left, column) => return column,
            (Click::Hover, Some(column)) => self.aim(column),
            (Click::Wheel(rows), _) => self.move_cursor(rows.signum()),
            _ => {}
        }
        None
    }

    pub fn update(&mut self, cx: &Context) {
        self.falling.take_if(|falling| falling.advance(cx));
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        self.falling.as_ref().map(|falling| falling.next_frame(now))
    }

    pub fn skip_animation(&mut self) {
        if let Some(falling) = &mut self.falling {
            falling.skip();
        }
    }
}
