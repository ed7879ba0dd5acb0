//! The dialog that shows the progress of a file loading in the background.

use std::time::Instant;

use ratatui::layout::Rect;

use crate::runtime::Task;
use crate::screen::{LoadResult, draw_progress};
use crate::text::clean;
use crate::ui::Painter;

const WIDTH: u16 = 40;

/// The dialog over a screen that waits for a file. Closing it cancels the work.
pub struct LoadingDialog {
    title: String,
    task: Task<LoadResult>,
    /// Whether the screen below has a text field open, so that letters are not commands.
    pub is_typing: bool,
}

impl LoadingDialog {
    pub fn new(file: &str, task: Task<LoadResult>, is_typing: bool) -> Self {
        let name = file.rsplit(std::path::is_separator).find(|part| !part.is_empty());
        Self { title: format!("Opening {}", clean(name.unwrap_or(file))), task, is_typing }
    }

    pub fn poll(&self) -> Option<LoadResult> {
        self.task.poll()
    }

    pub fn next_frame(&self, now: Instant) -> Instant {
        self.task.next_frame(now)
    }

    pub fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let inside = painter.dialog(area, &self.title, WIDTH, 4);
        draw_progress(painter, inside, self.task.progress());
    }
}
