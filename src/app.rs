//! The shell round the games: tabs, help, options, notices and autosave. It names no game.

mod appearance;
mod autosave;
mod binding;
mod chrome;
mod confirm;
mod console;
mod context;
pub mod files;
mod help;
pub mod keys;
mod loading;
mod overlay;
mod registry;
mod routing;
mod screen;
mod tab;

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Size};

pub use appearance::{Overrides, audio};
pub use binding::Binding;
pub use console::{ConsoleScreen, console_bindings};
pub use context::Context;
pub use help::Help;
pub use loading::draw_progress;
pub use registry::{AnyReplay, Entry, Imported, Kit, Ladder, Lessons, Standing, View};
pub use screen::Screen;
pub use tab::{Cover, Tab};

use binding::Bindings;
use chrome::{Notices, TabBar};
use confirm::Confirmation;
use context::{Farewell, Request};
use overlay::Overlay;

use crate::runtime::{Flow, Input, Program};
use crate::session::{Errand, FileError, Record};
use crate::ui::{KeyBar, Painter};

/// Rows taken by the tab bar and the key bar.
const CHROME_ROWS: u16 = 2;
const LAST_TAB: &str = "tab";

/// The whole application.
pub struct App {
    cx: Context,
    tabs: Vec<Tab>,
    current: usize,
    bindings: Bindings<Self>,
    overlay: Option<Overlay>,
    /// Shown in place of the overlay, if there is one.
    confirmation: Option<Confirmation>,
    flow: Flow,
    notices: Notices,
    tab_bar: TabBar,
    key_bar: KeyBar,
}

impl App {
    /// Opens on the tab called `first`, or else where the player left.
    pub fn new(mut cx: Context, tabs: Vec<Tab>, first: Option<&str>, window: Size) -> Self {
        cx.room = room_in(window);
        let last = cx.store.recall(LAST_TAB);
        let wanted = first.or(last.as_deref());
        let current = tabs.iter().position(|tab| Some(tab.id) == wanted).unwrap_or(0);
        cx.tab = tabs[current].id;
        let (notices, tab_bar, key_bar) = Default::default();
        let (bindings, overlay, flow) = (Bindings::new(Self::bindings()), None, Flow::Continue);
        let mut app = Self {
            cx,
            tabs,
            current,
            bindings,
            overlay,
            confirmation: None,
            flow,
            notices,
            tab_bar,
            key_bar,
        };
        if first.is_some() && first != last.as_deref() {
            app.remember_tab();
        }
        app
    }

    /// Runs `action` on the screen of the current tab, which must be an `S`.
    pub fn with_screen<S: Screen, T>(
        &mut self,
        action: impl FnOnce(&mut S, &mut Context) -> T,
    ) -> Option<T> {
        let screen = self.tabs[self.current].open(&mut self.cx).as_any().downcast_mut()?;
        Some(action(screen, &mut self.cx))
    }

    /// Saves everything, and returns what could not be saved and the screens' last words.
    pub fn close(mut self) -> (Vec<FileError>, Option<Farewell>) {
        self.pause();
        let unsaved = self.tabs.iter_mut().filter_map(|tab| tab.close().err()).collect();
        (unsaved, self.cx.farewell.take())
    }

    fn switch_to(&mut self, index: usize) {
        if index < self.tabs.len() && index != self.current {
            self.pause();
            (self.current, self.cx.tab, self.overlay) = (index, self.tabs[index].id, None);
            self.remember_tab();
            self.tabs[index].open(&mut self.cx).show(&mut self.cx);
        }
    }

    fn remember_tab(&mut self) {
        if let Err(problem) = self.cx.store.remember(LAST_TAB, self.tabs[self.current].id) {
            self.cx.report_unsaved(&problem);
        }
    }

    /// Whether letters go into a text field rather than act as keys.
    fn is_typing(&self) -> bool {
        match &self.overlay {
            _ if self.confirmation.is_some() => false,
            Some(overlay) => overlay.is_typing(),
            None => self.tabs[self.current].screen().is_some_and(|screen| screen.is_typing()),
        }
    }

    /// The window size that the current tab needs, if the window is smaller.
    fn needed_size(&self) -> Option<Size> {
        let Size { width, height } = self.tabs[self.current].screen()?.minimum_size();
        let cramped = self.cx.room.width < width || self.cx.room.height < height;
        cramped.then(|| Size::new(width, height.saturating_add(CHROME_ROWS)))
    }

    fn serve_requests(&mut self) {
        while let Some(request) = self.cx.requests.pop_front() {
            match request {
                Request::Notify(note) => self.notices.show(note),
                Request::Report(kind, note) => self.notices.show_once(kind, note),
                Request::Unsaved(cause, note) => self.notices.show_save_failure(cause, note),
                Request::Saved => self.notices.forget_save_failures(),
                Request::Ask(question) => {
                    self.pause();
                    self.overlay = Some(Overlay::Question(question));
                }
                Request::Load(dialog) => {
                    self.pause();
                    self.overlay = Some(Overlay::Loading(dialog));
                }
                Request::Confirm(confirmation) => {
                    self.pause();
                    self.confirmation = Some(confirmation);
                }
                Request::Play(game, record) => self.play(game, record),
                Request::Cover(cover) => {
                    self.pause();
                    self.tabs[self.current].cover(cover);
                }
                Request::Press(key) if let Some(confirmation) = &mut self.confirmation => {
                    confirmation.postponed = Some(key);
                }
                Request::Press(key) => {
                    if let Some(Overlay::Loading(dialog)) = &mut self.overlay {
                        dialog.held_key = Some(key);
                        continue;
                    }
                    let tab = &mut self.tabs[self.current];
                    tab.save_if_due(&mut self.cx);
                    tab.open(&mut self.cx).press(key, &mut self.cx);
                }
                Request::Quit => self.flow = Flow::Quit,
            }
        }
    }

    fn play(&mut self, game: &str, record: Option<Record>) {
        let Some(index) = self.tabs.iter().position(|tab| tab.id == game) else { return };
        self.switch_to(index);
        self.tabs[index].cover(None);
        let screen = self.tabs[index].open(&mut self.cx);
        match record.map(|record| screen.take_up(record, &mut self.cx)) {
            Some(Ok(())) => {}
            Some(Err(problem)) => self.cx.report(&problem),
            None => drop(screen.press(keys::NEW[1], &mut self.cx)),
        }
    }
}

impl Program for App {
    fn input(&mut self, input: Input, now: Instant) -> Flow {
        self.cx.now = now;
        if !input.is_hover() {
            self.notices.dismiss();
        }
        self.route(input);
        self.serve_requests();
        // Not left to the next frame: a burst of keys may finish one game and start another.
        self.tabs[self.current].save_if_due(&mut self.cx);
        std::mem::replace(&mut self.flow, Flow::Continue)
    }

    fn pause(&mut self) {
        if let Some(screen) = self.tabs[self.current].screen_mut() {
            screen.pause(&mut self.cx);
        }
    }

    fn update(&mut self, now: Instant, window: Size) -> Flow {
        let room = room_in(window);
        let before = std::mem::replace(&mut self.cx.room, room);
        self.cx.now = now;
        self.tabs[self.current].open(&mut self.cx);
        if room.width < before.width || room.height < before.height || self.needed_size().is_some()
        {
            self.pause();
        }
        self.finish_loading();
        for tab in &mut self.tabs {
            tab.update(&mut self.cx);
        }
        self.cx.report_sound_failure();
        for problem in self.cx.settings.take_problems() {
            self.cx.report(&problem);
        }
        if let Some(problem) = self.cx.settings.take_unsaved() {
            self.cx.report_unsaved(&problem);
        }
        self.serve_requests();
        std::mem::replace(&mut self.flow, Flow::Continue)
    }

    fn draw(&mut self, buffer: &mut Buffer) -> Option<Position> {
        let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)];
        let [top, body, bottom] = Layout::vertical(rows).areas(buffer.area);
        let theme = self
            .overlay
            .as_ref()
            .and_then(|overlay| overlay.theme(&self.cx))
            .unwrap_or(self.cx.theme);
        let mut painter = Painter::new(buffer, theme, self.cx.now);

        let needed = self.needed_size();
        let tab = &mut self.tabs[self.current];
        match (needed, tab.title, tab.screen_mut()) {
            (Some(needed), title, Some(screen)) => {
                chrome::draw_too_small(&mut painter, body, title, needed, screen.way_to_fit());
            }
            (None, _, Some(screen)) => screen.draw(&mut painter, body),
            (.., None) => {}
        }
        if let Some(confirmation) = &mut self.confirmation {
            confirmation.draw(&mut painter, body);
        } else if let Some(overlay) = &mut self.overlay {
            overlay.draw(&mut painter, body);
        }
        self.notices.draw(&mut painter, body);
        self.tab_bar.draw(&mut painter, top, self.tabs.iter().map(|tab| tab.title), self.current);
        let (hints, pinned) = self.hints();
        self.key_bar.draw(&mut painter, bottom, &hints, &pinned);
        painter.finish()
    }

    fn errands(&self) -> Vec<Errand> {
        self.tabs[self.current].screen().map(|screen| screen.errands()).unwrap_or_default()
    }

    fn deadline(&self) -> Option<Instant> {
        let overlay = self.overlay.as_ref().and_then(|overlay| overlay.deadline(self.cx.now));
        self.tabs.iter().filter_map(|tab| tab.deadline(self.cx.now)).chain(overlay).min()
    }
}

fn room_in(window: Size) -> Size {
    Size::new(window.width, window.height.saturating_sub(CHROME_ROWS))
}

#[cfg(test)]
mod tests;
