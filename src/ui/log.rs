//! Scrollback: the newest output at the bottom, wrapped to the pane.

use std::borrow::Cow;

use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::{Painter, fit, width, wrap};
use crate::text::{Note, Tone};

const TAB_STOP: u16 = 8;

/// A scrollable pane of output. The caller keeps the lines.
#[derive(Debug, Default)]
pub struct Log {
    rows_back: usize,
    area: Rect,
    is_cut: bool,
}

impl Log {
    /// Moves the view; up is negative.
    pub fn scroll(&mut self, rows: isize) {
        self.rows_back = self.rows_back.saturating_add_signed(-rows);
    }

    pub fn scroll_pages(&mut self, pages: isize) {
        self.scroll(pages * (self.area.height as isize - 2).max(1));
    }

    pub fn show_newest(&mut self) {
        self.rows_back = 0;
    }

    pub fn is_scrolled_back(&self) -> bool {
        self.rows_back > 0
    }

    /// Whether the start of a command's output was above the pane when it was last drawn.
    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    pub fn contains(&self, at: Position) -> bool {
        self.area.contains(at)
    }

    pub fn draw<'n>(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        newest_first: impl Iterator<Item = &'n Note>,
    ) {
        self.area = area;
        let height = usize::from(area.height);
        let mut newest_first = newest_first
            .flat_map(|note| rows(note, area.width).into_iter().rev().map(|row| (note.tone, row)));
        let found: Vec<_> = newest_first.by_ref().take(self.rows_back + height).collect();
        self.rows_back = self.rows_back.min(found.len().saturating_sub(height));

        let theme = painter.theme;
        let shown = found[self.rows_back..].iter().rev();
        self.is_cut = shown.clone().all(|&(tone, _)| tone != Tone::Echo)
            && newest_first.next().is_some_and(|(tone, _)| tone != Tone::Echo);
        painter.lines(
            area,
            shown.map(|(tone, row)| Span::styled(row.as_ref(), theme.tone(*tone)).into()),
        );
        if let Some(bottom) = area.rows().next_back().filter(|_| self.rows_back > 0) {
            let more = Span::styled(format!(" ↓ {} more ", self.rows_back), theme.selected);
            painter.line(bottom, Line::from(more).right_aligned());
        }
    }
}

fn rows(note: &Note, columns: u16) -> Vec<Cow<'_, str>> {
    if note.tone == Tone::Echo {
        let echo = format!("› {}", note.text);
        wrap(&echo, columns).into_iter().map(|row| row.into_owned().into()).collect()
    } else if note.text.contains('\t') {
        vec![table_row(&note.text, columns).into()]
    } else {
        wrap(&note.text, columns)
    }
}

fn table_row(text: &str, columns: u16) -> String {
    let mut row = String::new();
    for cell in text.split('\t').take(usize::from(columns / TAB_STOP) + 2) {
        row.push_str(cell);
        row.extend(std::iter::repeat_n(' ', usize::from(TAB_STOP - width(cell) % TAB_STOP)));
    }
    fit(row.trim_end(), columns).into_owned()
}
