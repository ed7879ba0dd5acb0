//! Messages that lie over the top of the screen until the next key.

use std::collections::HashSet;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::text::{FileError, Note, Tone};
use crate::ui::{Painter, wrap};

/// One more takes the place of the oldest.
const MAX_SHOWING: usize = 32;

/// The notices on screen, and those that are not to be repeated.
#[derive(Default)]
pub struct Notices {
    showing: Vec<Note>,
    /// How many of them have been on screen. A key already on its way must not dismiss the rest.
    seen: usize,
    /// The text that [`Notices::show_latest`] last showed.
    latest: String,
    reported: HashSet<String>,
    /// The causes of failed writes that have been shown since a game was last saved.
    save_failures: HashSet<String>,
}

impl Notices {
    pub fn show(&mut self, note: Note) {
        if self.showing.len() == MAX_SHOWING {
            self.showing.remove(0);
            self.seen = self.seen.saturating_sub(1);
        }
        self.showing.push(note);
    }

    /// Shows a line of a chat in place of the one before, so that talk cannot bury the game.
    pub fn show_latest(&mut self, note: Note) {
        let earlier = std::mem::replace(&mut self.latest, note.text.clone());
        if let Some(index) = self.showing.iter().position(|note| note.text == earlier) {
            self.showing.remove(index);
            self.seen -= usize::from(index < self.seen);
        }
        self.show(note);
    }

    pub fn show_once(&mut self, note: Note) {
        if self.reported.insert(note.text.clone()) {
            self.show(note);
        }
    }

    pub fn show_save_failure(&mut self, problem: &FileError) {
        if self.save_failures.insert(problem.cause.clone()) {
            self.show(Note::new(Tone::Error, format!("Cannot save {problem}. You can play on.")));
        }
    }

    pub fn forget_save_failures(&mut self) {
        self.save_failures.clear();
    }

    pub fn dismiss(&mut self) {
        self.showing.drain(..std::mem::take(&mut self.seen));
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        self.seen = self.showing.len();
        let (theme, columns) = (painter.theme, area.width.saturating_sub(8));
        let rows = self.showing.iter().flat_map(|note| {
            wrap(&note.text, columns)
                .into_iter()
                .map(|row| Line::from(Span::styled(row, theme.tone(note.tone))))
        });
        let lines: Vec<_> = rows.take(area.height.into()).collect();
        if let Some(widest) = lines.iter().map(Line::width).max() {
            let (height, cursor) = (lines.len() as u16, painter.cursor);
            let strip = Rect { height: area.height.min(height + 2), ..area };
            let inside = painter.dialog(strip, "", widest as u16, height);
            painter.lines(inside, lines);
            painter.cursor = cursor;
        }
    }
}
