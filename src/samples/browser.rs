//! The list, beside a picture of how the chosen game ends.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::{Line, Span};

use super::shelf::{Item, Opened, Shelf};
use crate::app::{AnyReplay, Context, Entry};
use crate::session::{Tone, words};
use crate::ui::{Painter, Scroll, centred, fit, width, wrap};

/// Larger files are not played just for their picture, so that moving down the list stays instant.
const MAX_PREVIEW_BYTES: u64 = 256 << 10;
const NAME_WIDTH: u16 = 16;

pub struct Browser {
    library: List,
    /// A folder or a file of games, which lies over the library.
    inner: Option<List>,
    preview: Option<Preview>,
}

struct List {
    shelf: Shelf,
    selected: usize,
    scroll: Scroll,
}

enum Preview {
    Game(&'static Entry, Box<dyn AnyReplay>),
    Message(Tone, String),
}

impl List {
    fn new(shelf: Shelf) -> Self {
        let selected = shelf.items.iter().position(Item::can_open).unwrap_or(0);
        Self { shelf, selected, scroll: Scroll::default() }
    }
}

impl Browser {
    pub fn new(library: Shelf) -> Self {
        Self { library: List::new(library), inner: None, preview: None }
    }

    pub fn refresh(&mut self, library: Shelf) {
        self.library.shelf = library;
        self.select_by(0);
    }

    pub fn enter(&mut self, shelf: Shelf) {
        (self.inner, self.preview) = (Some(List::new(shelf)), None);
    }

    pub fn can_leave(&self) -> bool {
        self.inner.is_some()
    }

    pub fn leave(&mut self) {
        (self.inner, self.preview) = (None, None);
    }

    fn list(&mut self) -> &mut List {
        self.inner.as_mut().unwrap_or(&mut self.library)
    }

    pub fn selected(&self) -> Option<&Item> {
        let list = self.inner.as_ref().unwrap_or(&self.library);
        list.shelf.items.get(list.selected)
    }

    pub fn previewed_game(&self) -> Option<&'static Entry> {
        match self.preview {
            Some(Preview::Game(entry, _)) => Some(entry),
            _ => None,
        }
    }

    /// Moves the selection, past headings.
    pub fn select_by(&mut self, rows: isize) {
        let List { shelf: Shelf { items, .. }, selected, .. } = self.list();
        let target = selected.saturating_add_signed(rows).min(items.len().saturating_sub(1));
        let below = (target..items.len()).find(|&index| items[index].can_open());
        let above = (0..items.len().min(target + 1)).rfind(|&index| items[index].can_open());
        *selected = if rows < 0 { above.or(below) } else { below.or(above) }.unwrap_or(0);
        self.preview = None;
    }

    pub fn select_pages(&mut self, pages: isize) {
        let rows = pages * self.list().scroll.page();
        self.select_by(rows);
    }

    /// Selects the item under the mouse, and says whether there is one.
    pub fn select_at(&mut self, at: Position) -> bool {
        let list = self.list();
        let row = list
            .scroll
            .row_at(at)
            .filter(|&row| list.shelf.items.get(row).is_some_and(Item::can_open));
        list.selected = row.unwrap_or(list.selected);
        self.preview = None;
        row.is_some()
    }

    pub fn update(&mut self, cx: &mut Context) {
        if self.preview.is_none() {
            self.preview = self.selected().and_then(|item| preview(item, cx));
        }
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let [left, right] =
            Layout::horizontal([Length((area.width / 2 - 4).min(62)), Fill(1)]).areas(area);
        let List { shelf, selected, scroll } = self.list();
        let inside = painter.text_panel(left, &shelf.title, true);
        for (row, index) in
            inside.rows().zip(scroll.window(inside, shelf.items.len(), Some(*selected)))
        {
            draw_item(painter, row, &shelf.items[index], index == *selected);
        }
        scroll.draw_bar(painter);

        match &self.preview {
            Some(Preview::Game(entry, replay)) => {
                draw_ending(painter, right, entry, replay.as_ref())
            }
            Some(Preview::Message(tone, message)) => {
                let inside = painter.text_panel(right, "", false);
                let (rows, style) = (wrap(message, inside.width), painter.theme.tone(*tone));
                let lines = rows.iter().map(|row| Line::styled(row.as_ref(), style).centered());
                painter.lines(centred(inside, inside.width, rows.len() as u16), lines);
            }
            None => drop(painter.panel(right, "", false)),
        }
    }
}

fn preview(item: &Item, cx: &mut Context) -> Option<Preview> {
    let on_disk = item.path().and_then(|path| path.metadata().ok());
    if on_disk.is_some_and(|found| found.is_dir() || found.len() > MAX_PREVIEW_BYTES) {
        return Some(Preview::Message(Tone::Muted, "Enter opens it.".to_owned()));
    }
    Some(match item.open(cx)? {
        Ok(Opened::Replay(entry, mut replay)) => {
            replay.seek(usize::MAX);
            Preview::Game(entry, replay)
        }
        Ok(Opened::Shelf(games)) => {
            Preview::Message(Tone::Muted, words::count(games.items.len(), "game", "games"))
        }
        Err(problem) => Preview::Message(Tone::Error, problem.to_string()),
    })
}

fn draw_item(painter: &mut Painter<'_>, row: Rect, item: &Item, selected: bool) {
    let theme = painter.theme;
    let (name, about) = item.label();
    let line = match item {
        Item::Heading(_) => Line::styled(name, theme.heading),
        Item::Remark(_) => Line::styled(format!(" {name}"), theme.muted),
        _ => {
            let is_short = row.width < 40 && !matches!(item, Item::Sample(_));
            let name = format!(" {name:0$} ", usize::from(if is_short { 11 } else { NAME_WIDTH }));
            let about = fit(&about, row.width.saturating_sub(width(&name))).into_owned();
            let name =
                fit(name.trim_end(), row.width).into_owned() + &name[name.trim_end().len()..];
            match selected {
                true => Line::styled(name + &about, theme.selected),
                false => Line::from(vec![name.into(), Span::styled(about, theme.muted)]),
            }
        }
    };
    painter.line(row, line);
}

fn draw_ending(painter: &mut Painter<'_>, area: Rect, entry: &Entry, replay: &dyn AnyReplay) {
    let inside = painter.panel(area, entry.title, false);
    let [title, picture, summary] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(inside);
    let heading = replay.script().title.as_deref().unwrap_or_default();
    painter.middle(title, Span::styled(fit(heading, title.width), painter.theme.text.bold()));
    replay.draw(painter, picture);
    painter
        .middle(summary, Span::styled(fit(&replay.summary(), summary.width), painter.theme.muted));
}
