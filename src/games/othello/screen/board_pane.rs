//! The board in the tab: where it is, the cursor, a half-typed move and the turning discs.

use std::mem;
use std::time::{Duration, Instant};

use crate::games::othello::Square;
use crate::games::othello::state::GameState;
use crate::games::othello::view::{BoardView, Scene, Tag};
use crate::runtime::{Click, Key, Mouse};
use crate::screen::keys;
use crate::ui::{Animation, Painter};

const FLIP_TIME: Duration = Duration::from_millis(420);

pub struct BoardPane {
    /// Where the board was last drawn.
    pub view: BoardView,
    pub cursor: Square,
    typed: Typed,
    flipping: Option<Animation>,
}

/// What the board shows to help with a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aids {
    None,
    Cursor,
    CursorAndMarkers,
}

impl Aids {
    pub fn new(awaits_move: bool, has_markers: bool) -> Self {
        match (awaits_move, has_markers) {
            (false, _) => Self::None,
            (true, false) => Self::Cursor,
            (true, true) => Self::CursorAndMarkers,
        }
    }
}

/// How far a square's name has been typed on the board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Typed {
    Nothing,
    Letter,
    /// The move is made, so an Enter out of habit means nothing more.
    Square,
}

impl BoardPane {
    pub fn new() -> Self {
        let view = BoardView::default();
        Self { view, cursor: Square::A1, typed: Typed::Nothing, flipping: None }
    }

    /// Makes ready for another game.
    pub fn reset(&mut self, board: &GameState) {
        self.point_at(board.position.legal_moves().next().unwrap_or(self.cursor));
        self.flipping = None;
    }

    pub fn point_at(&mut self, square: Square) {
        self.cursor = square;
        self.forget_typing();
    }

    pub fn move_cursor(&mut self, arrow: Key) {
        let (across, down) = keys::direction(arrow);
        self.point_at(self.cursor.shifted(across, down));
    }

    pub fn forget_typing(&mut self) {
        self.typed = Typed::Nothing;
    }

    /// Whether a column has been typed, but no row yet.
    pub fn awaits_row(&self) -> bool {
        self.typed == Typed::Letter
    }

    pub fn type_column(&mut self, column: isize) {
        self.cursor = self.cursor.shifted(column - isize::from(self.cursor.column()), 0);
        self.typed = Typed::Letter;
    }

    /// Finishes a square's name, and returns the square.
    pub fn type_row(&mut self, row: isize) -> Square {
        self.cursor = self.cursor.shifted(0, row - isize::from(self.cursor.row()));
        self.cursor
    }

    /// Notes that the typed square has been played.
    pub fn ignore_next_enter(&mut self) {
        self.typed = Typed::Square;
    }

    /// Whether an Enter is to be acted on.
    pub fn accept_enter(&mut self) -> bool {
        mem::replace(&mut self.typed, Typed::Nothing) != Typed::Square
    }

    /// Follows the mouse, and returns the square that was clicked.
    pub fn mouse(&mut self, Mouse { click, at }: Mouse) -> Option<Square> {
        let is_pointing = matches!(click, Click::Left | Click::Hover);
        let square = self.view.square_at(at).filter(|_| is_pointing)?;
        self.point_at(square);
        (click == Click::Left).then_some(square)
    }

    pub fn start_flipping(&mut self, now: Instant) {
        self.flipping = Some(Animation::new(now, FLIP_TIME));
    }

    pub fn update(&mut self, now: Instant) {
        self.flipping.take_if(|flipping| flipping.is_over(now));
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        self.flipping.map(|flipping| flipping.next_frame(now))
    }

    pub fn skip_animation(&mut self) {
        self.flipping = None;
    }

    /// `tags` wait until the discs have turned.
    pub fn draw(&self, painter: &mut Painter<'_>, board: &GameState, aids: Aids, tags: &[Tag]) {
        let scene = Scene {
            board,
            shows_moves: aids == Aids::CursorAndMarkers,
            cursor: (aids != Aids::None).then_some(self.cursor),
            turning: self.flipping.map_or(1.0, |flipping| flipping.progress(painter.now)),
            tags: if self.flipping.is_some() { &[] } else { tags },
        };
        self.view.draw(painter, &scene);
    }
}
