//! What every game's pane has: the board under a row of figures, a prompt and a result.

use ratatui::layout::{Constraint, Layout, Position, Rect, Size as ScreenSize};
use ratatui::text::{Line, Span};

use super::viewport::{self, Scene, Viewport};
use crate::games::snake::options::Background;
use crate::games::snake::rules::{Cell, Size};
use crate::ui::{Painter, centred, width};

pub const PLAY_AGAIN: &str = "Enter plays again";
const SCORE_ROWS: u16 = 1;
pub const MIN_ROOM: ScreenSize = ScreenSize::new(40, 10);
const RESULT_WIDTH: u16 = 26;

pub fn fitted_board(room: ScreenSize) -> Size {
    viewport::fitted_board(ScreenSize::new(room.width, room.height.saturating_sub(SCORE_ROWS)))
}

pub fn room_for(board: Size) -> ScreenSize {
    let ScreenSize { width, height } = viewport::room_for(board);
    ScreenSize::new(width.max(MIN_ROOM.width), (height + SCORE_ROWS).max(MIN_ROOM.height))
}

/// Draws a game, and remembers where, for the mouse.
pub struct BoardPane {
    pub viewport: Viewport,
    /// Where the result offers another game.
    pub play_again: Rect,
    /// Whether the autopilot's path is drawn.
    pub shows_path: bool,
}

impl BoardPane {
    pub fn new() -> Self {
        Self { viewport: Viewport::default(), play_again: Rect::default(), shows_path: true }
    }

    /// Returns the row above the board.
    pub fn draw_scene(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        scene: &Scene<'_>,
        background: Background,
    ) -> Rect {
        let [_, below] =
            Layout::vertical([Constraint::Length(SCORE_ROWS), Constraint::Fill(1)]).areas(area);
        self.viewport = Viewport::new(scene, below, &painter.theme);
        self.viewport.draw(painter, scene, background);
        Rect { y: self.viewport.frame().y.saturating_sub(SCORE_ROWS), height: 1, ..area }
    }

    /// On the wall, where it hides nothing that the player needs before going on.
    pub fn draw_prompt(&self, painter: &mut Painter<'_>, area: Rect, prompt: &str) {
        let wall = Rect { y: self.viewport.frame().bottom().saturating_sub(1), height: 1, ..area };
        painter.line(centred(wall, width(prompt), 1), Span::styled(prompt, painter.theme.selected));
    }

    /// Beside the board, or else on the side away from `head`, so that the end stays in view.
    /// The last of the `lines` offers another game.
    pub fn draw_result(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        head: Cell,
        title: &str,
        lines: Vec<Line<'_>>,
    ) {
        let board_end = self.viewport.frame().right();
        let beside = Rect { x: board_end, width: area.right().saturating_sub(board_end), ..area };
        let middle = Position::new(area.x + area.width / 2, area.y);
        let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);
        let side = match self.viewport.offset(head, middle) {
            _ if beside.width >= RESULT_WIDTH + 4 => beside,
            _ if left.width < RESULT_WIDTH + 4 => area,
            (..0, _) => left,
            _ => right,
        };
        let inside = painter.dialog(side, title, RESULT_WIDTH, lines.len() as u16);
        painter.lines(inside, lines);
        self.play_again = inside.rows().next_back().unwrap_or_default();
    }
}
