//! The shape that the review and the puzzles share.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::Reviewable;
use crate::ui::{Theme, centred};

const NARROWEST_SIDE: u16 = 35;

/// The room for the board, and that for panels up to `widest` beside it.
pub fn board_and_side<G: Reviewable>(area: Rect, widest: u16, theme: &Theme) -> [Rect; 2] {
    let room = Rect { width: area.width.saturating_sub(NARROWEST_SIDE + 2), ..area };
    let width = G::board_width(room, theme);
    let whole = centred(area, width + 2 + widest, area.height);
    let [_, board, _, side] =
        Layout::horizontal([Length(1), Length(width), Length(1), Fill(1)]).areas(whole);
    [board, side]
}
