//! The parts of the study board that a game supplies.

use std::error::Error;

use ratatui::layout::{Position, Rect};

use crate::review::MoveHistory;
use crate::runtime::Input;
use crate::screen::Context;
use crate::ui::{Painter, Theme};

/// A game's own panel beside the board, about the position on it.
pub trait SidePanel<G: MoveHistory>: Default + 'static {
    /// Called before every frame, with the position on the board.
    fn update(&mut self, _game: &G, _cx: &mut Context) {}

    /// How many rows it wants, frame included, of the `room` that there is. At 0 it is hidden.
    fn height(&self, _room: u16) -> u16 {
        0
    }

    fn draw(&mut self, _painter: &mut Painter<'_>, _area: Rect) {}

    /// The mouse, while it is over the panel. A move that is returned is played on the board.
    fn input(&mut self, _input: &Input, _cx: &mut Context) -> Option<G::Move> {
        None
    }
}

impl<G: MoveHistory> SidePanel<G> for () {}

/// A position that is being set up, with a cursor on one of its cells.
pub trait PositionEditor<G>: Clone + Send + 'static {
    /// Why a position cannot be played from.
    type Error: Error + Send + 'static;

    /// What a click does, in a sentence or two.
    const INSTRUCTIONS: &'static str;
    /// What the player chooses besides the discs, in a word or two for the key bar.
    const SIDE_LABEL: &'static str;

    fn new(game: &G) -> Self;

    fn move_cursor(&mut self, across: isize, down: isize);

    /// Puts the cursor under the mouse, and says whether that is on the board drawn in `area`.
    fn point_at(&mut self, area: Rect, theme: &Theme, at: Position) -> bool;

    /// Changes the cell at the cursor to the next thing that it can hold.
    fn cycle_cell(&mut self);

    fn switch_side(&mut self);

    fn clear(&mut self);

    /// The discs and the side to move, in a line or two.
    fn status(&self) -> String;

    fn draw(&self, painter: &mut Painter<'_>, area: Rect);

    /// A game that stands at this position. It may take a search.
    fn finish(&self) -> Result<G, Self::Error>;
}
