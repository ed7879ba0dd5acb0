//! The board while a position is being set up.

use ratatui::layout::Rect;

use super::traits::{PositionEditor, Studied};
use crate::review::board_and_side;
use crate::ui::{Painter, centred};

const PANEL_WIDTH: u16 = 44;
const PANEL_HEIGHT: u16 = 13;

/// Draws the editor with its instructions, and returns where the board is.
pub fn draw<G: Studied>(editor: &G::Editor, painter: &mut Painter<'_>, area: Rect) -> Rect {
    let theme = painter.theme;
    let [board, side] = board_and_side::<G>(area, PANEL_WIDTH, &theme);
    editor.draw(painter, board);
    let panel = centred(side, side.width, PANEL_HEIGHT);
    let inside = painter.text_panel(panel, "Set up a position", true);
    painter.paragraphs(
        inside,
        [
            (editor.status(), theme.heading),
            (G::Editor::INSTRUCTIONS.to_owned(), theme.text),
            (
                "Enter starts a new study from here. The present one is kept.".to_owned(),
                theme.muted,
            ),
        ],
    );
    board
}
