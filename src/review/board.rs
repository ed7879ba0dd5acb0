//! How a game draws its board on the study board and in the puzzles, and the layout that those share.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Color;

use super::analyser::MoveValue;
use super::history::MoveHistory;
use super::mark::Mark;
use crate::ui::{Painter, Theme, centred};

const MIN_SIDE_WIDTH: u16 = 35;

/// Why a move stands out on a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Highlight {
    /// The player is about to choose it.
    Cursor,
    /// A legal move, with its mark.
    Marked(Mark),
    /// A legal move, with its value for the side to move.
    Valued { value: MoveValue, is_best: bool },
    /// The move that led to the position, with its mark.
    Played(Mark),
    /// A better move than the one that led to the position.
    Missed,
}

/// The colours of the chart of a game's values.
pub struct ChartColours {
    /// The usual background, and that of the selected move.
    pub backgrounds: [Color; 2],
    /// For each seat, the bars of exact values.
    pub exact: [Color; 2],
    /// For each seat, the bars of estimates.
    pub estimated: [Color; 2],
}

/// Draws a position with some moves highlighted.
pub trait ReviewBoard: MoveHistory {
    /// The width of the largest board that fits in `room`.
    fn board_width(room: Rect, theme: &Theme) -> u16;

    /// The last of `highlights` is the one in focus.
    fn draw_board(
        &self,
        painter: &mut Painter<'_>,
        area: Rect,
        highlights: &[(Self::Move, Highlight)],
    );

    /// The move under the mouse, legal or not, on the board that is drawn in `area`.
    fn move_at(&self, area: Rect, theme: &Theme, at: Position) -> Option<Self::Move>;

    fn chart_colours(&self, theme: &Theme) -> ChartColours;
}

/// Splits `area` into the board and the panels beside it.
pub fn board_and_side<G: ReviewBoard>(area: Rect, max_side_width: u16, theme: &Theme) -> [Rect; 2] {
    let room = Rect { width: area.width.saturating_sub(MIN_SIDE_WIDTH + 2), ..area };
    let width = G::board_width(room, theme);
    let whole = centred(area, width + 2 + max_side_width, area.height);
    let [_, board, _, side] =
        Layout::horizontal([Length(1), Length(width), Length(1), Fill(1)]).areas(whole);
    [board, side]
}
