//! The tab bar, and the message for a window that is too small.

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::ui::{Painter, centred, fit, width, wrap};

const BRAND: &str = " gameboard ";

/// Why a tab that is not in view wants a look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Turn,
    Message,
}

/// The top line. It remembers where each tab was drawn.
#[derive(Default)]
pub struct TabBar(Vec<Rect>);

impl TabBar {
    pub fn draw<'a>(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        tabs: impl Iterator<Item = (&'a str, Option<Mark>)>,
        current: usize,
    ) {
        let theme = painter.theme;
        painter.fill(area, theme.bar);
        let tabs: Vec<_> = tabs.collect();
        let tabs_width: u16 = tabs.iter().map(|(title, _)| width(title) + 2).sum();
        let mut x = area.x;
        if let Some(spare) = area.width.checked_sub(tabs_width + width(BRAND) + 1) {
            painter.line(area, Span::styled(BRAND, theme.bar_key));
            x += width(BRAND) + 1;
            let cue = Line::from(vec![Span::styled("Tab", theme.bar_key), " switch ".into()]);
            if tabs.len() > 1 && usize::from(spare) > cue.width() {
                painter.line(area, cue.right_aligned());
            }
        }
        self.0.clear();
        for (index, (title, mark)) in tabs.into_iter().enumerate() {
            let shortened = tabs_width > area.width && index != current;
            let label = format!(" {} ", fit(title, if shortened { 3 } else { u16::MAX }));
            let place = Rect::new(x, area.y, width(&label), area.height);
            painter.line(
                place,
                Span::styled(label, if index == current { theme.selected } else { theme.bar }),
            );
            if let Some(mark) = mark.filter(|_| index != current) {
                let sign = if mark == Mark::Turn { "●" } else { "+" };
                painter.line(place, Span::styled(sign, theme.bar_key));
                painter.buffer.set_style(place, theme.bar_key);
            }
            self.0.push(place);
            x = place.right();
        }
    }

    /// What is left of `area` after the tabs.
    pub fn spare(&self, area: Rect) -> Rect {
        Rect { x: self.0.last().map_or(area.x, |last| last.right()), ..area }.intersection(area)
    }

    pub fn tab_at(&self, at: Position) -> Option<usize> {
        self.0.iter().position(|place| place.contains(at))
    }
}

pub fn draw_too_small(
    painter: &mut Painter<'_>,
    area: Rect,
    title: &str,
    needed: Size,
    advice: &str,
) {
    let window = painter.buffer.area;
    let message = format!(
        "{title} needs a window of {}x{}.\nThis one is {}x{}.\n{advice}",
        needed.width, needed.height, window.width, window.height
    );
    let rows = wrap(&message, area.width);
    let lines = rows.iter().map(|row| Line::styled(row.as_ref(), Style::new().bold()).centered());
    painter.lines(centred(area, area.width, rows.len() as u16), lines);
}
