//! Every table of high scores, as a screen that covers the tab.

use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::scores;
use crate::games::snake::game::SnakeGame;
use crate::runtime::{Click, Input, Key, Mouse};
use crate::screen::{Binding, Component, Context, Help, Lifecycle, Route, Screen, keys};
use crate::session::Game;
use crate::store::Score;
use crate::ui::{Painter, Scroll, centred, fit};

const MAX_SIZE: Size = Size::new(110, 28);
const PLACES_WIDTH: u16 = 27;
const BEST_WIDTH: u16 = 7;
/// Under the places, for a title that the list cuts short.
const TITLE_ROWS: u16 = 5;

pub struct ScoreTables {
    /// Each title with its scores, best first.
    tables: Vec<(String, Vec<Score>)>,
    selected: usize,
    scroll: Scroll,
}

impl ScoreTables {
    /// Opens on the table called `current`, if that has scores.
    pub fn new(current: Option<&str>, cx: &mut Context) -> Self {
        let mut named = Vec::from_iter(scores::all_tables(cx));
        named.sort_by_cached_key(|(name, _)| scores::heading(name));
        let selected = named.iter().position(|(name, _)| Some(name.as_str()) == current);
        let tables = named.into_iter().map(|(name, table)| (scores::heading(&name).title, table));
        Self {
            tables: tables.collect(),
            selected: selected.unwrap_or(0),
            scroll: Scroll::default(),
        }
    }

    fn select_by(&mut self, rows: isize) {
        let last = self.tables.len().saturating_sub(1);
        self.selected = self.selected.saturating_add_signed(rows).min(last);
    }
}

impl Screen for ScoreTables {
    fn bindings() -> Vec<Binding<Self>> {
        const BACK: &[Key] = &[Key::ESC, Key::ENTER, keys::RESULTS[0]];
        vec![
            Binding::simple_keyed(keys::UP_DOWN, "choose", |screen: &mut Self, key| {
                screen.select_by(keys::direction(key).1);
            })
            .when(|screen| screen.tables.len() > 1)
            .named("↑↓"),
            Binding::simple_keyed(keys::PAGES, "page", |screen: &mut Self, key| {
                screen.select_by(keys::direction(key).1 * screen.scroll.page());
            })
            .in_help_only(),
            Binding::new(BACK, "back", |_, cx| cx.navigate(Route::Back)),
            Binding::new(keys::NEW, "new", |_, cx| cx.navigate(Route::NewGame(SnakeGame::ID)))
                .explained("new game"),
        ]
    }

    fn help(&self) -> Help {
        Help::new(
            "Each set of rules keeps its own ten best scores, and so does each stage that you \
             have cleared.",
        )
    }
}

impl Component for ScoreTables {
    fn minimum_size(&self) -> Size {
        Size::new(56, 12)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let theme = painter.theme;
        let area = centred(area, MAX_SIZE.width, MAX_SIZE.height);
        let Some((title, places)) = self.tables.get(self.selected) else {
            let inside = painter.text_panel(area, "High scores", true);
            return painter.middle(inside, "No game has set a high score yet.");
        };
        let columns = [Constraint::Fill(1), Constraint::Length(PLACES_WIDTH)];
        let [left, right] = Layout::horizontal(columns).areas(area);

        let list = painter.text_panel(left, "High scores", true);
        let shown = self.scroll.window(list, self.tables.len(), Some(self.selected));
        for (row, index) in list.rows().zip(shown) {
            let (title, places) = &self.tables[index];
            painter.fill(row, if index == self.selected { theme.selected } else { Style::new() });
            painter.line(row, Span::raw(fit(title, row.width.saturating_sub(BEST_WIDTH))));
            let best = places.first().map_or(0, |score| score.points);
            painter.line(row, Line::from(best.to_string()).right_aligned());
        }
        self.scroll.draw_bar(painter);

        let inside = painter.text_panel(right, "Ten best", false);
        let rows = [Constraint::Min(places.len() as u16), Constraint::Max(TITLE_ROWS)];
        let [above, below] = Layout::vertical(rows).areas(inside);
        let lines =
            places.iter().enumerate().map(|(place, score)| scores::row(place, score).into());
        painter.lines(above, lines);
        painter.paragraph(below, title, theme.muted);
    }

    fn input(&mut self, input: &Input, _: &mut Context) {
        match *input {
            Input::Mouse(Mouse { click: Click::Wheel(rows), .. }) => self.select_by(rows.signum()),
            Input::Mouse(Mouse { click: Click::Left, at }) => {
                self.selected = self.scroll.row_at(at).unwrap_or(self.selected);
            }
            _ => {}
        }
    }
}

impl Lifecycle for ScoreTables {}
