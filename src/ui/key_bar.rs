//! The bottom line: the keys that apply now, each of which can be clicked.

use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::{Painter, width};
use crate::runtime::Key;

const GAP: u16 = 2;

/// A key and what it does.
#[derive(Clone, Debug)]
pub struct Hint {
    /// What a click on the hint presses.
    pub key: Key,
    pub name: String,
    pub label: &'static str,
    /// Other keys, each of which is pressed by a click on its own part of the name.
    others: &'static [Key],
}

impl Hint {
    pub fn new(key: Key, label: &'static str) -> Self {
        Self { key, name: key.to_string(), label, others: &[] }
    }

    /// One name for several keys.
    pub fn named(self, name: &str, others: &'static [Key]) -> Self {
        Self { name: name.to_owned(), others, ..self }
    }

    fn width(&self) -> u16 {
        width(&self.name) + 1 + width(self.label)
    }
}

/// Remembers where each hint was drawn.
#[derive(Debug, Default)]
pub struct KeyBar(Vec<(Rect, Key)>);

impl KeyBar {
    /// Draws `pinned` on the right, and as many of `hints` as fit on the left.
    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect, hints: &[Hint], pinned: &[Hint]) {
        painter.fill(area, painter.theme.bar);
        self.0.clear();
        let pinned_width: u16 = pinned.iter().map(|hint| hint.width() + GAP).sum();
        let split = area.right().saturating_sub(pinned_width).saturating_add(1).max(area.x);
        self.draw_hints(painter, area.y, area.x + 1..split.saturating_sub(GAP), hints);
        self.draw_hints(painter, area.y, split..area.right(), pinned);
    }

    pub fn key_at(&self, at: Position) -> Option<Key> {
        self.0.iter().find(|(area, _)| area.contains(at)).map(|&(_, key)| key)
    }

    fn draw_hints(
        &mut self,
        painter: &mut Painter<'_>,
        y: u16,
        room: std::ops::Range<u16>,
        hints: &[Hint],
    ) {
        let mut x = room.start;
        for hint in hints {
            if x.saturating_add(hint.width()) > room.end {
                continue;
            }
            let area = Rect::new(x, y, hint.width(), 1);
            let name = Span::styled(&hint.name, painter.theme.bar_key);
            painter.line(area, Line::from(vec![name, " ".into(), hint.label.into()]));
            self.0.extend(hint.others.iter().filter_map(|&key| {
                let (before, _) = hint.name.split_once(&key.to_string())?;
                Some((Rect::new(x + width(before), y, width(&key.to_string()), 1), key))
            }));
            self.0.push((area, hint.key));
            x = area.right().saturating_add(GAP);
        }
    }
}
