//! The progress of a file that is slow to load.

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;

use crate::session::{LoadProgress, LoadStage};
use crate::ui::{Painter, centred};

const WIDTH: u16 = 40;

/// Draws a line of text and a gauge in the middle of `area`.
pub fn draw_progress(painter: &mut Painter<'_>, area: Rect, progress: &LoadProgress) {
    let [label, gauge] =
        Layout::vertical([Length(1); 2]).areas(centred(area, WIDTH.min(area.width), 2));
    let text = match progress.stage() {
        LoadStage::Reading => "Reading the file…".to_owned(),
        LoadStage::Playing { done, total } => {
            painter.gauge(gauge, done, total, painter.theme.accent);
            format!("Played {done} of {total}…")
        }
    };
    painter.middle(label, Span::styled(text, painter.theme.text));
}
