//! One list of things to open, with its selection, its search and its filter.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::Span;

use super::game_list::GameList;
use super::library::Library;
use super::query::{Column, Query};
use super::row::{Columns, Row};
use super::target::Target;
use crate::collection::fold;
use crate::plugin::folder::{Folder, FolderEntry};
use crate::screen::Context;
use crate::ui::{Painter, Scroll, TextField};

/// What a list holds.
pub enum Listing {
    Library(Library),
    /// With the indices of the entries that the search finds.
    Folder(Folder, Vec<usize>),
    Games(GameList),
}

pub struct List {
    pub listing: Listing,
    pub search: TextField,
    pub query: Query,
    /// The query that the selection belongs to. Under another it starts at the top.
    selected_under: Option<Query>,
    pub selected: usize,
    scroll: Scroll,
    /// Where the names of the columns were drawn.
    headings: [Rect; 4],
}

impl List {
    pub fn new(listing: Listing) -> Self {
        let mut list = Self {
            listing,
            search: TextField::default(),
            query: Query::default(),
            selected_under: None,
            selected: 0,
            scroll: Scroll::default(),
            headings: Default::default(),
        };
        list.select_by(0);
        list
    }

    pub fn len(&self) -> usize {
        match &self.listing {
            Listing::Library(library) => library.len(),
            Listing::Folder(_, found) => found.len(),
            Listing::Games(games) => games.len(),
        }
    }

    fn can_open(&self, index: usize) -> bool {
        match &self.listing {
            Listing::Library(library) => library.can_open(index),
            _ => index < self.len(),
        }
    }

    fn folder_entry(&self, index: usize) -> Option<&FolderEntry> {
        let Listing::Folder(folder, found) = &self.listing else { return None };
        folder.entries.get(*found.get(index)?)
    }

    pub fn row(&self, index: usize) -> Option<Row<'_>> {
        match &self.listing {
            Listing::Library(library) => library.row(index),
            Listing::Folder(..) => {
                let name = self.folder_entry(index)?.label.clone();
                Some(Row::File { name, about: String::new() })
            }
            Listing::Games(games) => games.row(index),
        }
    }

    pub fn target(&self) -> Option<Target> {
        match &self.listing {
            Listing::Library(library) => library.target(self.selected),
            Listing::Folder(..) => {
                Some(Target::Path(self.folder_entry(self.selected)?.path.clone()))
            }
            Listing::Games(games) => games.target(self.selected),
        }
    }

    /// Moves the selection, past headings.
    pub fn select_by(&mut self, rows: isize) {
        let length = self.len();
        let target = self.selected.saturating_add_signed(rows).min(length.saturating_sub(1));
        let below = (target..length).find(|&index| self.can_open(index));
        let above = (0..length.min(target + 1)).rfind(|&index| self.can_open(index));
        self.selected = if rows < 0 { above.or(below) } else { below.or(above) }.unwrap_or(0);
    }

    pub fn page(&self) -> isize {
        self.scroll.page()
    }

    /// Selects the item under the mouse and says whether there is one, or sorts by a heading.
    pub fn click(&mut self, at: Position) -> bool {
        if let Some(heading) = self.headings.iter().position(|area| area.contains(at)) {
            self.query.order = self.query.order.after_click(Column::ALL[heading]);
        }
        let row = self.scroll.row_at(at).filter(|&row| self.can_open(row));
        self.selected = row.unwrap_or(self.selected);
        row.is_some()
    }

    /// Ends the search and the filter.
    pub fn show_all(&mut self) {
        self.search = TextField::default();
        self.query = Query::default();
    }

    /// Follows the query and background work, and says whether another item may be selected.
    pub fn update(&mut self, cx: &mut Context) -> bool {
        let is_new_query = self.selected_under.as_ref() != Some(&self.query);
        let has_moved = match &mut self.listing {
            Listing::Library(library) => library.update(&self.query, cx),
            Listing::Folder(folder, found) => {
                if is_new_query {
                    let is_found =
                        |&at: &usize| self.query.finds(&[&fold(&folder.entries[at].label)]);
                    *found = (0..folder.entries.len()).filter(is_found).collect();
                }
                is_new_query
            }
            Listing::Games(games) => {
                let before = games.id(self.selected);
                if !games.update(&self.query, cx) {
                    return false;
                }
                // A game that was chosen stays so while others arrive round it.
                let chosen = before.filter(|_| self.selected > 0);
                self.selected = chosen.and_then(|id| games.position_of(id)).unwrap_or(0);
                games.id(self.selected) != before
            }
        };
        if is_new_query && self.selected_under.replace(self.query.clone()).is_some() {
            self.selected = 0;
        }
        self.select_by(0);
        has_moved || is_new_query
    }

    fn title(&self) -> String {
        match &self.listing {
            Listing::Library(_) => "Samples".to_owned(),
            Listing::Folder(folder, _) => folder.name.clone(),
            Listing::Games(games) => games.title(),
        }
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let mut inside = painter.text_panel(area, &self.title(), true);
        self.headings = Default::default();
        let (columns, is_loading) = match &self.listing {
            Listing::Games(games) => {
                let columns = Columns::of_collection(inside.width, self.query.order);
                let [heading, rows] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
                Row::Columns.draw(painter, heading, &columns, false);
                (self.headings, inside) = (columns.areas(heading), rows);
                (columns, games.is_loading())
            }
            listing => (
                Columns::of_own_games(inside.width, self.query.order),
                matches!(listing, Listing::Library(library) if library.is_loading()),
            ),
        };
        let shown = self.scroll.window(inside, self.len(), Some(self.selected));
        for (area, index) in inside.rows().zip(shown) {
            let Some(row) = self.row(index) else { break };
            row.draw(painter, area, &columns, index == self.selected && self.can_open(index));
            if matches!(row, Row::Columns) {
                self.headings = columns.areas(area);
            }
        }
        if self.len() == 0 {
            let text = if is_loading { "Reading…" } else { "Nothing is found." };
            painter.middle(inside, Span::styled(text, painter.theme.muted));
        }
        self.scroll.draw_bar(painter);
    }
}
