//! The parts of the window that belong to no screen.

use std::collections::HashSet;

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::session::Note;
use crate::ui::{Painter, centred, fit, width, wrap};

const BRAND: &str = " gameboard ";

/// The top line. It remembers where each tab was drawn.
#[derive(Default)]
pub(super) struct TabBar(Vec<Rect>);

impl TabBar {
    pub fn draw<'a>(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        titles: impl Iterator<Item = &'a str>,
        current: usize,
    ) {
        let theme = painter.theme;
        painter.fill(area, theme.bar);
        let titles: Vec<_> = titles.collect();
        let tabs_width: u16 = titles.iter().map(|title| width(title) + 2).sum();
        let mut x = area.x;
        if let Some(spare) = area.width.checked_sub(tabs_width + width(BRAND) + 1) {
            painter.line(area, Span::styled(BRAND, theme.bar_key));
            x += width(BRAND) + 1;
            let cue = Line::from(vec![Span::styled("Tab", theme.bar_key), " switch ".into()]);
            if usize::from(spare) > cue.width() {
                painter.line(area, cue.right_aligned());
            }
        }
        self.0.clear();
        for (index, title) in titles.into_iter().enumerate() {
            let shortened = tabs_width > area.width && index != current;
            let label = format!(" {} ", fit(title, if shortened { 3 } else { u16::MAX }));
            let place = Rect::new(x, area.y, width(&label), area.height);
            painter.line(
                place,
                Span::styled(label, if index == current { theme.selected } else { theme.bar }),
            );
            self.0.push(place);
            x = place.right();
        }
    }

    pub fn tab_at(&self, at: Position) -> Option<usize> {
        self.0.iter().position(|place| place.contains(at))
    }
}

/// Messages that lie over the top of the screen until the next key.
#[derive(Default)]
pub(super) struct Notices {
    showing: Vec<Note>,
    /// How many of them have been on screen. A key already on its way must not dismiss the rest.
    seen: usize,
    reported: HashSet<String>,
    /// The causes of failed writes that have been shown since a game was last saved.
    save_failures: HashSet<String>,
}

impl Notices {
    pub fn show(&mut self, note: Note) {
        self.showing.push(note);
    }

    pub fn show_once(&mut self, kind: String, note: Note) {
        if self.reported.insert(kind) {
            self.show(note);
        }
    }

    pub fn show_save_failure(&mut self, cause: String, note: Note) {
        if self.save_failures.insert(cause) {
            self.show(note);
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

pub(super) fn draw_too_small(
    painter: &mut Painter<'_>,
    area: Rect,
    title: &str,
    needed: Size,
    way_out: &str,
) {
    let window = painter.buffer.area;
    let message = format!(
        "{title} needs a window of {}x{}.\nThis one is {}x{}.\n{way_out}",
        needed.width, needed.height, window.width, window.height
    );
    let rows = wrap(&message, area.width);
    let lines = rows.iter().map(|row| Line::styled(row.as_ref(), Style::new().bold()).centered());
    painter.lines(centred(area, area.width, rows.len() as u16), lines);
}
