//! The list of openings, from which one is chosen with the side to play.

use ratatui::layout::{Position as Point, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::deck::{Deck, Drill, KNOWN_STREAK};
use crate::games::othello::Color;
use crate::games::othello::openings::{OPENINGS, Opening};
use crate::ui::{Painter, Scroll, fit};

/// The columns at the end of a row that tell how well its opening is known.
const STATUS_WIDTH: u16 = 7;

pub struct OpeningList {
    selected: usize,
    pub color: Color,
    pub scroll: Scroll,
}

impl OpeningList {
    pub fn new(selected: Option<&Opening>, color: Color) -> Self {
        let selected = OPENINGS.iter().position(|opening| Some(opening) == selected).unwrap_or(0);
        Self { selected, color, scroll: Scroll::default() }
    }

    pub fn drill(&self) -> Drill {
        Drill { opening: &OPENINGS[self.selected], color: self.color }
    }

    /// Those of the selected opening.
    pub fn variations(&self) -> impl Iterator<Item = Drill> {
        let Drill { opening: parent, color } = self.drill();
        let variations = OPENINGS.iter().filter(|opening| opening.is_variation_of(parent));
        variations.map(move |opening| Drill { opening, color })
    }

    pub fn move_by(&mut self, rows: isize) {
        self.selected = self.selected.saturating_add_signed(rows).min(OPENINGS.len() - 1);
    }

    /// Selects the row under a click, and says whether it was selected already.
    pub fn click(&mut self, at: Point) -> bool {
        self.scroll.row_at(at).is_some_and(|row| std::mem::replace(&mut self.selected, row) == row)
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect, deck: &Deck) {
        let theme = painter.theme;
        let inside = painter.text_panel(area, &format!("Openings, as {}", self.color), true);
        let window = self.scroll.window(inside, OPENINGS.len(), Some(self.selected));
        for (row, index) in inside.rows().zip(window) {
            let opening = &OPENINGS[index];
            let depth = OPENINGS.iter().filter(|parent| opening.is_variation_of(parent)).count();
            let (status, style) = match deck.streak(Drill { opening, color: self.color }) {
                None => (String::new(), Style::new()),
                Some(KNOWN_STREAK..) => ("known".to_owned(), theme.good),
                Some(streak) => (format!("{streak} of {KNOWN_STREAK}"), theme.warning),
            };
            let name = format!("{}{}", " ".repeat(depth), opening.name());
            let room = row.width.saturating_sub(if status.is_empty() { 0 } else { STATUS_WIDTH });
            painter.line(row, fit(&name, room).into_owned());
            painter.line(row, Line::from(Span::styled(status, style)).right_aligned());
            if index == self.selected {
                painter.buffer.set_style(row, theme.selected);
            }
        }
        self.scroll.draw_bar(painter);
    }
}
