//! The list of things to open, with its selection, beside a preview.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::{Line, Span};

use super::listing::{Item, Listing};
use super::preview::PreviewPane;
use super::target::Target;
use crate::plugin::GameEntry;
use crate::screen::Context;
use crate::ui::{Painter, Scroll, fit, width};

const NAME_WIDTH: u16 = 16;

/// The state of the tab while no replay is open.
pub struct Browser {
    library: List,
    /// A folder or a file of games, shown in place of the library.
    inner: Option<List>,
    pub preview: PreviewPane,
}

/// A listing with its selection and scroll position.
struct List {
    listing: Listing,
    selected: usize,
    scroll: Scroll,
}

impl List {
    fn new(listing: Listing) -> Self {
        let selected = listing.items.iter().position(Item::can_open).unwrap_or(0);
        Self { listing, selected, scroll: Scroll::default() }
    }

    fn target(&self) -> Option<Target> {
        self.listing.items.get(self.selected)?.target()
    }
}

impl Browser {
    pub fn new(library: Listing) -> Self {
        Self { library: List::new(library), inner: None, preview: PreviewPane::default() }
    }

    pub fn refresh(&mut self, library: Listing) {
        self.library.listing = library;
        self.select_by(0);
    }

    pub fn enter(&mut self, listing: Listing) {
        self.inner = Some(List::new(listing));
        self.preview.invalidate();
    }

    pub fn can_leave(&self) -> bool {
        self.inner.is_some()
    }

    pub fn leave(&mut self) {
        self.inner = None;
        self.preview.invalidate();
    }

    fn list(&mut self) -> &mut List {
        self.inner.as_mut().unwrap_or(&mut self.library)
    }

    pub fn selected(&self) -> Option<Target> {
        self.inner.as_ref().unwrap_or(&self.library).target()
    }

    /// Moves the selection, past headings.
    pub fn select_by(&mut self, rows: isize) {
        let List { listing: Listing { items, .. }, selected, .. } = self.list();
        let target = selected.saturating_add_signed(rows).min(items.len().saturating_sub(1));
        let below = (target..items.len()).find(|&index| items[index].can_open());
        let above = (0..items.len().min(target + 1)).rfind(|&index| items[index].can_open());
        *selected = if rows < 0 { above.or(below) } else { below.or(above) }.unwrap_or(0);
        self.preview.invalidate();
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
            .filter(|&row| list.listing.items.get(row).is_some_and(Item::can_open));
        list.selected = row.unwrap_or(list.selected);
        self.preview.invalidate();
        row.is_some()
    }

    pub fn update(&mut self, games: &'static [GameEntry], cx: &mut Context) {
        let list = self.inner.as_ref().unwrap_or(&self.library);
        self.preview.update(games, || list.target(), cx);
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let [left, right] =
            Layout::horizontal([Length((area.width / 2 - 4).min(62)), Fill(1)]).areas(area);
        let List { listing, selected, scroll } = self.list();
        let inside = painter.text_panel(left, &listing.title, true);
        for (row, index) in
            inside.rows().zip(scroll.window(inside, listing.items.len(), Some(*selected)))
        {
            draw_item(painter, row, &listing.items[index], index == *selected);
        }
        scroll.draw_bar(painter);
        self.preview.draw(painter, right);
    }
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
