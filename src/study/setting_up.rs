//! The board while a position is being set up.

use ratatui::layout::Rect;

use super::traits::PositionEditor;
use crate::review::{ReviewBoard, board_and_side};
use crate::runtime::{Click, Job, Mouse};
use crate::screen::Context;
use crate::ui::{Painter, Theme, centred};

const PANEL_WIDTH: u16 = 44;
const PANEL_HEIGHT: u16 = 14;

pub struct SettingUp<G, E: PositionEditor<G>> {
    editor: E,
    /// Turns the position into a game.
    job: Option<Job<Result<G, E::Error>>>,
    refusal: Option<E::Error>,
    /// Where the board was last drawn.
    board: Rect,
}

impl<G: ReviewBoard, E: PositionEditor<G>> SettingUp<G, E> {
    pub fn new(game: &G) -> Self {
        Self { editor: E::new(game), job: None, refusal: None, board: Rect::ZERO }
    }

    /// The editor, for a change that outdates whatever was found out about the position.
    pub fn edit(&mut self) -> &mut E {
        self.job = None;
        self.refusal = None;
        &mut self.editor
    }

    pub fn mouse(&mut self, Mouse { click, at }: Mouse, theme: &Theme) {
        if self.editor.point_at(self.board, theme, at) && click == Click::Left {
            self.edit().cycle_cell();
        }
    }

    pub fn finish(&mut self, cx: &Context) {
        let editor = self.editor.clone();
        self.job = Some(cx.spawn(move |reporter| _ = reporter.report(editor.finish())));
    }

    /// The game, once [`Self::finish`] has found one.
    pub fn poll(&mut self) -> Option<G> {
        let outcome = self.job.as_ref()?.poll()?;
        outcome.map_err(|refusal| self.refusal = Some(refusal)).ok()
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let theme = painter.theme;
        let [board, side] = board_and_side::<G>(area, PANEL_WIDTH, &theme);
        self.board = board;
        self.editor.draw(painter, board);
        let panel = centred(side, side.width, PANEL_HEIGHT);
        let inside = painter.text_panel(panel, "Set up a position", true);
        let last = match &self.refusal {
            Some(refusal) => (refusal.to_string(), theme.error),
            None => ("Enter starts a new study from here.".to_owned(), theme.muted),
        };
        let instructions = (E::INSTRUCTIONS.to_owned(), theme.text);
        painter.paragraphs(inside, [(self.editor.status(), theme.heading), instructions, last]);
    }
}
