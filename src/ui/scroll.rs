//! A window onto a list that is taller than its pane.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use super::Painter;

/// The place `step` on from `index` in a list, going round either end.
pub fn cycle(index: usize, step: isize, length: usize) -> usize {
    (index as isize + step).rem_euclid(length.max(1) as isize) as usize
}

/// Which rows show, and where they were last drawn.
#[derive(Clone, Debug, Default)]
pub struct Scroll {
    top: usize,
    total: usize,
    area: Rect,
}

impl Scroll {
    /// Moves the window; up is negative.
    pub fn by(&mut self, rows: isize) {
        self.top = self.top.saturating_add_signed(rows).min(self.last_top());
    }

    /// How far a page key moves.
    pub fn page(&self) -> isize {
        (self.area.height as isize - 1).max(1)
    }

    /// The rows to draw in `area`, moving just enough to show `keep` with a little round it.
    pub fn window(&mut self, area: Rect, total: usize, keep: Option<usize>) -> Range<usize> {
        self.area = area;
        self.total = total;
        let height = usize::from(area.height);
        if let Some(row) = keep {
            let margin = (height.saturating_sub(1) / 2).min(2);
            self.top = self
                .top
                .min(row.saturating_sub(margin))
                .max((row + margin + 1).saturating_sub(height));
        }
        self.top = self.top.min(self.last_top());
        self.top..total.min(self.top + height)
    }

    /// How many rows the list had when it was last drawn.
    pub fn total(&self) -> usize {
        self.total
    }

    pub fn contains(&self, at: Position) -> bool {
        self.area.contains(at)
    }

    /// The row that was drawn at a position.
    pub fn row_at(&self, at: Position) -> Option<usize> {
        let row = self.contains(at).then(|| self.top + usize::from(at.y - self.area.y))?;
        (row < self.total).then_some(row)
    }

    /// Marks the window's place on the right edge of the text panel round it, if rows are hidden.
    pub fn draw_bar(&self, painter: &mut Painter<'_>) {
        let height = usize::from(self.area.height);
        if self.total <= height || height == 0 {
            return;
        }
        let length = (height * height / self.total).max(1);
        let start = (height - length) * self.top / self.last_top();
        for y in (self.area.y + start as u16..).take(length) {
            if let Some(cell) = painter.buffer.cell_mut((self.area.right().saturating_add(1), y)) {
                cell.set_char(if painter.theme.ascii { '#' } else { '┃' })
                    .set_style(painter.theme.accent);
            }
        }
    }

    fn last_top(&self) -> usize {
        self.total.saturating_sub(self.area.height.into())
    }
}
