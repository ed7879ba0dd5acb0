//! The lists that have been entered, the one in view beside its preview, and the line below them.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span};

use super::filter;
use super::library::Library;
use super::list::{List, Listing};
use super::preview::PreviewPane;
use super::query::Query;
use crate::plugin::GameEntry;
use crate::runtime::Input;
use crate::screen::Context;
use crate::text::Tone;
use crate::ui::{Painter, fit, width};

/// The preview keeps a third of the window, and all that a list does not need.
const MAX_LIST_WIDTH: u16 = 104;
const MAX_FOLDER_WIDTH: u16 = 62;

/// The state of the tab while no replay is open.
pub struct Browser {
    root: List,
    /// A folder, a list of games, or one and then the other. The last is in view.
    inner: Vec<List>,
    /// Whether keys go to the search.
    pub is_searching: bool,
    pub preview: PreviewPane,
}

impl Browser {
    pub fn new(root: Listing) -> Self {
        let preview = PreviewPane::default();
        Self { root: List::new(root), inner: Vec::new(), is_searching: false, preview }
    }

    pub fn refresh(&mut self, cx: &mut Context) {
        if let Listing::Library(library) = &mut self.root.listing {
            library.refresh(&self.root.query, cx);
            self.root.select_by(0);
        }
        self.preview.invalidate();
    }

    pub fn enter(&mut self, listing: Listing) {
        let is_games = matches!(listing, Listing::Games(_));
        self.inner.retain(|list| is_games && matches!(list.listing, Listing::Folder(..)));
        self.inner.push(List::new(listing));
        self.is_searching = false;
        self.preview.invalidate();
    }

    pub fn can_leave(&self) -> bool {
        !self.inner.is_empty()
    }

    pub fn leave(&mut self) {
        self.inner.pop();
        self.preview.invalidate();
    }

    pub fn list(&self) -> &List {
        self.inner.last().unwrap_or(&self.root)
    }

    pub fn list_mut(&mut self) -> &mut List {
        self.inner.last_mut().unwrap_or(&mut self.root)
    }

    /// The library and its selected row, if it is in view.
    pub fn library(&self) -> Option<(&Library, usize)> {
        let List { listing: Listing::Library(library), selected, .. } = self.list() else {
            return None;
        };
        Some((library, *selected))
    }

    pub fn is_filtered(&self) -> bool {
        self.is_searching || self.list().query != Query::default()
    }

    pub fn show_all(&mut self) {
        self.is_searching = false;
        self.list_mut().show_all();
    }

    pub fn type_search(&mut self, input: &Input, cx: &mut Context) {
        let list = self.list_mut();
        if let Err(full) = list.search.edit(input) {
            cx.notify(Tone::Warning, full.to_string());
        }
        list.query.search_for(list.search.value());
    }

    pub fn select_by(&mut self, rows: isize) {
        self.list_mut().select_by(rows);
        self.preview.invalidate();
    }

    pub fn select_pages(&mut self, pages: isize) {
        self.select_by(pages * self.list().page());
    }

    /// Selects the item under the mouse, and says whether there is one.
    pub fn click(&mut self, at: Position) -> bool {
        self.preview.invalidate();
        self.list_mut().click(at)
    }

    /// Stops the work that nobody is looking at.
    pub fn pause(&mut self) {
        self.preview.cancel();
        if let Listing::Library(library) = &mut self.root.listing {
            library.pause();
        }
    }

    /// Brings the rows up to the query, before a key acts on the selected one.
    pub fn update_list(&mut self, cx: &mut Context) {
        cx.collections.update(&cx.waker);
        if self.list_mut().update(cx) {
            self.preview.invalidate();
        }
    }

    pub fn update(&mut self, games: &'static [GameEntry], cx: &mut Context) {
        self.update_list(cx);
        let list = self.inner.last().unwrap_or(&self.root);
        self.preview.update(games, || list.target(), cx);
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let [main, below] = Layout::vertical([Fill(1), Length(1)]).areas(area);
        let list_width = match self.list().listing {
            Listing::Folder(..) => (area.width / 2 - 4).min(MAX_FOLDER_WIDTH),
            _ => (area.width - area.width / 3).min(MAX_LIST_WIDTH),
        };
        let [left, right] = Layout::horizontal([Length(list_width), Fill(1)]).areas(main);
        self.list_mut().draw(painter, left);
        self.preview.draw(painter, right);
        self.draw_status(painter, below.inner(Margin::new(1, 0)));
    }

    /// The search and the filter, or else the whole of the selected row.
    fn draw_status(&self, painter: &mut Painter<'_>, area: Rect) {
        let (list, theme) = (self.list(), painter.theme);
        let filter = filter::describe(list);
        let [left, right] =
            Layout::horizontal([Fill(1), Length(width(&filter))]).spacing(1).areas(area);
        painter.line(right, Span::styled(filter, theme.accent));
        if self.is_searching {
            let [mark, field] = Layout::horizontal([Length(2), Fill(1)]).areas(left);
            painter.line(mark, Span::styled("/", theme.accent));
            return list.search.draw(painter, field, "a player, an event, a year…", true);
        }
        let typed = fit(list.search.value(), left.width / 3);
        let search = if typed.is_empty() { String::new() } else { format!("/ {typed}  ") };
        let details = list.row(list.selected).map(|row| row.details()).unwrap_or_default();
        let details = fit(&details, left.width.saturating_sub(width(&search)));
        let spans = vec![Span::styled(search, theme.accent), Span::styled(details, theme.muted)];
        painter.line(left, Line::from(spans));
    }
}
