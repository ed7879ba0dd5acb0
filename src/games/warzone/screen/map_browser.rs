//! The screen that chooses the map of a new game: a list beside a preview.

mod listing;

use std::any::Any;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::text::Line;

use super::preferences::Preferences;
use super::preview::{self, MapPreview, PreviewError};
use crate::games::warzone::engine::Engine;
use crate::games::warzone::map::Map;
use crate::runtime::{Click, Input, Key, Mouse, Task};
use crate::screen::{
    Binding, BoundScreen, Component, Context, DialogResult, Help, Lifecycle, Route, Screen, keys,
};
use crate::session::Game;
use crate::text::{Tone, words};
use crate::ui::{Form, Painter, Scroll, fit};
use listing::{Listing, Row, Target};

/// How long a frame waits for its preview, so that a quick one does not flicker.
const FRAME_WAIT: Duration = Duration::from_millis(4);
/// In the player's data.
const OWN_FOLDER: &str = "maps";
const ABOUT: &str = "Choose the map of the next game. The list has the bundled maps, and those in \
    the folder \"maps\" of your data. Any other folder can be opened from it. Files in the \
    Conquest and Domination formats are read.";

type Loaded = Result<(Arc<Map>, MapPreview), PreviewError>;

pub struct MapBrowser {
    listing: Listing,
    /// The first list, while a folder shows in its place.
    home: Option<Listing>,
    selected: usize,
    scroll: Scroll,
    preview: Preview,
    /// Where the player's own maps go.
    own_folder: PathBuf,
}

/// The picture of the selected row.
enum Preview {
    Wanted,
    Loading(Task<Loaded>),
    Ready(Box<Loaded>),
    /// The row is not a map.
    Nothing,
}

impl MapBrowser {
    /// Covers the tab, with the map called `present` selected if it is in the first list.
    pub fn open(tab: &mut impl Any, present: String, cx: &mut Context) -> DialogResult {
        let own_folder = cx.store.data_folder(OWN_FOLDER);
        let read = move |progress: &_| (Listing::home(&own_folder, progress), own_folder);
        cx.load_file(tab, OWN_FOLDER, read, move |_, (listing, own_folder), cx| {
            let is_present =
                |row: &Row| matches!(&row.target, Target::Map(name) if *name == present);
            let selected = listing.rows.iter().position(is_present).unwrap_or(0);
            let (scroll, preview) = (Scroll::default(), Preview::Wanted);
            let browser = Self { listing, home: None, selected, scroll, preview, own_folder };
            BoundScreen::new(browser).push(cx);
            Ok(())
        })
    }

    fn target(&self) -> Option<&Target> {
        self.listing.rows.get(self.selected).map(|row| &row.target)
    }

    fn select(&mut self, row: usize) {
        let row = row.min(self.listing.rows.len().saturating_sub(1));
        if std::mem::replace(&mut self.selected, row) != row {
            self.preview = Preview::Wanted;
        }
    }

    fn select_by(&mut self, rows: isize) {
        self.select(self.selected.saturating_add_signed(rows));
    }

    /// Returns the list that showed before.
    fn show_listing(&mut self, listing: Listing) -> Listing {
        self.selected = listing.rows.iter().position(Row::is_map).unwrap_or(0);
        self.preview = Preview::Wanted;
        std::mem::replace(&mut self.listing, listing)
    }

    fn choose(&mut self, cx: &mut Context) {
        match self.target().cloned() {
            Some(Target::Map(name)) => return_with(name, cx),
            Some(Target::Folder(path)) => {
                if let Err(problem) = self.enter(path, cx) {
                    cx.notify(Tone::Error, problem.to_string());
                }
            }
            Some(Target::TypedPath) => self.ask_for_path(cx),
            None => {}
        }
    }

    fn enter(&mut self, folder: PathBuf, cx: &mut Context) -> DialogResult {
        let name = folder.to_string_lossy().into_owned();
        let read = move |progress: &_| Listing::folder(&folder, progress);
        cx.load_file(self, &name, read, |browser, listing, _| {
            let before = browser.show_listing(listing?);
            browser.home.get_or_insert(before);
            Ok(())
        })
    }

    fn ask_for_path(&mut self, cx: &mut Context) {
        let mut form = Form::new("Open", "open");
        let field = form.add_path("Path", "", "a folder or a map file").id();
        cx.open_form(form, move |browser: &mut Self, answers, cx| {
            let path = std::path::absolute(words::path(&answers.get(&field)))?;
            if !path.is_file() {
                return browser.enter(path, cx);
            }
            return_with(path.to_string_lossy().into_owned(), cx);
            Ok(())
        });
    }

    fn back(&mut self, cx: &mut Context) {
        if let Some(home) = self.home.take() {
            self.show_listing(home);
        } else {
            cx.navigate(Route::NewGame(Engine::ID));
        }
    }
}

/// Goes back to the new-game dialog, with `map` chosen.
fn return_with(map: String, cx: &mut Context) {
    Preferences { map, ..Preferences::load(cx) }.save(cx);
    cx.navigate(Route::NewGame(Engine::ID));
}

/// The list, the preview and the line under them.
fn areas(area: Rect) -> [Rect; 3] {
    let [top, foot] = Layout::vertical([Fill(1), Length(1)]).areas(area);
    let list = Length((area.width / 4).clamp(22, 36));
    let [list, preview] = Layout::horizontal([list, Fill(1)]).areas(top);
    [list, preview, foot.inner(Margin::new(1, 0))]
}

impl Screen for MapBrowser {
    fn bindings() -> Vec<Binding<Self>> {
        vec![
            Binding::simple_keyed(keys::UP_DOWN, "select", |browser: &mut Self, key| {
                browser.select_by(keys::direction(key).1)
            })
            .named("↑↓"),
            Binding::simple_keyed(keys::PAGES, "page", |browser: &mut Self, key| {
                browser.select_by(keys::direction(key).1 * browser.scroll.page())
            })
            .in_help_only(),
            Binding::new(keys::CONFIRM, "choose", Self::choose)
                .explained("choose the map, or open the folder"),
            Binding::new(const { &[Key::char('/')] }, "path", Self::ask_for_path)
                .explained("type the path of a folder or a map"),
            Binding::new(&[Key::ESC], "back", Self::back),
            Binding::new(keys::NEW, "new", |_, cx| cx.navigate(Route::NewGame(Engine::ID)))
                .explained("back to the new game")
                .in_help_only(),
        ]
    }

    fn help(&self) -> Help {
        Help::new(ABOUT)
    }
}

impl Component for MapBrowser {
    fn minimum_size(&self) -> Size {
        Size::new(60, 16)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let (theme, [list, picture, foot]) = (painter.theme, areas(area));
        let (inside, rows) =
            (painter.text_panel(list, &self.listing.title, true), &self.listing.rows);
        let lines = self.scroll.window(inside, rows.len(), Some(self.selected)).map(|index| {
            let style = match &rows[index] {
                _ if index == self.selected => theme.selected,
                row if row.is_map() => theme.text,
                _ => theme.accent,
            };
            Line::styled(fit(&rows[index].label, inside.width), style)
        });
        painter.lines(inside, lines);
        self.scroll.draw_bar(painter);
        let advice = format!("Your own maps go in {}", self.own_folder.display());
        painter.line(foot, Line::styled(fit(&advice, foot.width), theme.muted));

        let inside = painter.panel(picture, "", false);
        match &mut self.preview {
            Preview::Ready(loaded) => match &mut **loaded {
                Ok((map, preview)) => preview.draw_captioned(painter, inside, map),
                Err(cause) => preview::draw_error(painter, inside, cause),
            },
            Preview::Loading(task) if task.is_slow(painter.now) => {
                painter.middle(inside, "Reading…")
            }
            Preview::Nothing => {
                painter.middle(inside, Line::styled("Enter opens it.", theme.muted))
            }
            Preview::Wanted | Preview::Loading(_) => {}
        }
    }

    /// A click selects a row, and a second one chooses it.
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let Input::Mouse(Mouse { click, at }) = *input else { return };
        match (click, self.scroll.row_at(at)) {
            (Click::Wheel(rows), _) => self.select_by(rows.signum()),
            (Click::Left, Some(row)) if row == self.selected => self.choose(cx),
            (Click::Left, Some(row)) => self.select(row),
            _ => {}
        }
    }
}

impl Lifecycle for MapBrowser {
    fn update(&mut self, cx: &mut Context) {
        let loaded = match (&self.preview, self.target()) {
            (Preview::Wanted, Some(Target::Map(name))) => {
                let inside = areas(cx.room.into())[1].inner(Margin::new(1, 1));
                let (name, theme) = (name.clone(), cx.theme);
                let task = cx.tasks.spawn(cx.now, move |_| -> Loaded {
                    let map = preview::load(&name)?;
                    let preview = MapPreview::laid_out(&map, inside, &theme);
                    Ok((map, preview))
                });
                let loaded = cx.tasks.wait(&task, FRAME_WAIT);
                self.preview = Preview::Loading(task);
                loaded
            }
            (Preview::Wanted, _) => {
                self.preview = Preview::Nothing;
                None
            }
            (Preview::Loading(task), _) => task.poll(),
            _ => None,
        };
        if let Some(loaded) = loaded {
            self.preview = Preview::Ready(Box::new(loaded));
        }
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let Preview::Loading(task) = &self.preview else { return None };
        (!task.is_slow(now)).then(|| task.next_frame(now))
    }
}
