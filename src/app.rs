//! The shell round the screens: tabs, help, options, notices and autosave. It names no game.

mod autosave;
mod chrome;
mod help_page;
mod host;
mod loading;
mod notices;
mod options;
mod overlay;
mod routing;
mod tab;
mod tables;

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Size};

use chrome::TabBar;
pub use host::{Host, HostError, saved_tables};
use loading::LoadingDialog;
use notices::Notices;
use overlay::Overlay;
use tab::Tab;

use crate::plugin::{GameEntry, files};
use crate::prefetch::PrefetchTask;
use crate::runtime::{Audio, Flow, Input, Program};
use crate::screen::{
    Bindings, BoundScreen, Callback, Confirmation, Context, ExitMessage, Request, Route,
};
use crate::session::Record;
use crate::table::{Member, TableDialog};
use crate::text::{FileError, Note, Tone};
use crate::ui::{KeyBar, Painter};
use crate::{review, samples};

/// Rows taken by the tab bar and the key bar.
const CHROME_ROWS: u16 = 2;
const LAST_TAB: &str = "tab";

/// The whole application.
pub struct App {
    cx: Context,
    games: &'static [GameEntry],
    tabs: Vec<Tab>,
    current: usize,
    bindings: Bindings<Self>,
    table_bindings: Bindings<Self>,
    overlay: Option<Overlay>,
    /// Shown in place of the overlay, if there is one.
    confirmation: Option<(Confirmation, Callback<bool>)>,
    /// The rest of a console's pasted lines, which wait for a question or a file.
    postponed: Option<Callback>,
    flow: Flow,
    exit_message: Option<ExitMessage>,
    notices: Notices,
    tab_bar: TabBar,
    key_bar: KeyBar,
    /// Text that is on its way to the clipboard.
    copied: Option<String>,
}

impl App {
    /// Opens on the tab called `first`, or else where the player left.
    pub fn new(
        mut cx: Context,
        games: &'static [GameEntry],
        first: Option<&str>,
        window: Size,
    ) -> Self {
        let tabs: Vec<_> = games.iter().map(Tab::for_game).chain([Tab::samples(games)]).collect();
        let last = cx.store.recall(LAST_TAB);
        let wanted = first.or(last.as_deref());
        let current = tabs.iter().position(|tab| Some(tab.id) == wanted).unwrap_or(0);
        cx.game_title_of =
            Box::new(|source| Some(files::identify(source, games).ok()?.entry.title));
        let mut app = Self::with_tabs(cx, games, tabs, current, window);
        if first.is_some() && first != last.as_deref() {
            app.remember_tab();
        }
        app.resume_tables();
        app
    }

    /// The application as a guest has it: one tab, with the game at the table.
    fn for_guest(cx: Context, entry: &'static GameEntry, member: Member, window: Size) -> Self {
        let tabs = vec![Tab::for_guest(entry, member)];
        let mut app = Self::with_tabs(cx, std::slice::from_ref(entry), tabs, 0, window);
        app.screen();
        app.greet_guest();
        app
    }

    fn with_tabs(
        mut cx: Context,
        games: &'static [GameEntry],
        tabs: Vec<Tab>,
        current: usize,
        window: Size,
    ) -> Self {
        cx.room = room_in(window);
        cx.tab = tabs[current].id;
        Self {
            bindings: Bindings::new(Self::bindings(cx.is_guest())),
            table_bindings: Bindings::new(tables::bindings()),
            cx,
            games,
            tabs,
            current,
            overlay: None,
            confirmation: None,
            postponed: None,
            flow: Flow::Continue,
            exit_message: None,
            notices: Notices::default(),
            tab_bar: TabBar::default(),
            key_bar: KeyBar::default(),
            copied: None,
        }
    }

    /// The ids of the tabs, in order.
    pub fn tab_ids(games: &[GameEntry]) -> impl Iterator<Item = &'static str> {
        games.iter().map(|entry| entry.id).chain([samples::ID])
    }

    /// The screen in view, and the context to use it with.
    pub fn screen(&mut self) -> (&mut BoundScreen, &mut Context) {
        (self.tabs[self.current].open(&mut self.cx), &mut self.cx)
    }

    /// Saves everything, and returns what could not be saved and what a screen wants printed.
    pub fn close(mut self) -> (Vec<FileError>, Option<ExitMessage>) {
        self.pause();
        let unsaved =
            self.tabs.iter_mut().filter_map(|tab| tab.close(&mut self.cx).err()).collect();
        (unsaved, self.exit_message)
    }

    fn switch_to(&mut self, index: usize) {
        if index < self.tabs.len() && index != self.current {
            self.pause();
            self.close_overlay();
            self.current = index;
            self.cx.tab = self.tabs[index].id;
            self.remember_tab();
            let (screen, cx) = self.screen();
            screen.show(cx);
        }
    }

    fn close_overlay(&mut self) {
        self.overlay = None;
        self.postponed = None;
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
        loop {
            while let Some(request) = self.cx.next_request() {
                self.serve(request);
            }
            let is_waiting =
                self.confirmation.is_some() || matches!(self.overlay, Some(Overlay::Loading(_)));
            let Some(next) = self.postponed.take_if(|_| !is_waiting) else { return };
            self.tabs[self.current].save_if_due(&self.cx, &mut self.notices);
            let (screen, cx) = self.screen();
            next(screen.as_any(), (), cx);
        }
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::Notify(note) => self.notices.show(note),
            Request::NotifyOnce(note) => self.notices.show_once(note),
            Request::SaveFailed(problem) => self.notices.show_save_failure(&problem),
            Request::OpenForm(form, accept) => self.open_overlay(Overlay::Form(form, accept)),
            Request::AwaitLoad { file, task } => {
                let is_typing = self.screen().0.is_typing();
                self.open_overlay(Overlay::Loading(LoadingDialog::new(&file, task, is_typing)));
            }
            Request::Confirm(question, answered) => {
                self.pause();
                self.confirmation = Some((question, answered));
            }
            Request::Navigate(route) => self.navigate(route),
            Request::AfterSaving(next) => self.postponed = Some(next),
            Request::Quit(message) => {
                self.exit_message = message;
                self.flow = Flow::Quit;
            }
        }
    }

    fn open_overlay(&mut self, overlay: Overlay) {
        self.pause();
        self.overlay = Some(overlay);
    }

    fn navigate(&mut self, route: Route) {
        let Some(route) = self.check_route(route) else { return };
        let (games, cx) = (self.games, &mut self.cx);
        let find = |id: &str| games.iter().find(|entry| entry.id == id);
        let pushed = match route {
            Route::NewGame(game) => return self.go_to_game(game, None),
            Route::Play(record) => {
                let Some(entry) = find(record.game()) else { return };
                return self.go_to_game(entry.id, Some(record));
            }
            Route::Review(record) => {
                let Some(entry) = find(record.game()) else { return };
                match review::review_screen(entry, &record, cx) {
                    Ok(screen) => Some(screen),
                    Err(cause) => {
                        return cx.notify(Tone::Warning, format!("There is no review: {cause}."));
                    }
                }
            }
            Route::Study(game, script, purpose) => {
                let Some(open) = find(game).and_then(|entry| entry.review_hooks?.study) else {
                    return;
                };
                match open(&script, purpose, cx) {
                    Ok(screen) => Some(screen),
                    Err(FileError { cause, .. }) => {
                        return cx.notify(Tone::Warning, format!("There is no review: {cause}."));
                    }
                }
            }
            Route::Puzzles(game) => {
                find(game).and_then(|entry| Some(entry.review_hooks?.puzzles?(cx)))
            }
            Route::Results => Some(review::results_screen(games, cx)),
            Route::Push(screen) => screen.downcast().ok().map(|screen| *screen),
            Route::Invite(plan) => {
                let dialog = TableDialog::invite(plan, cx);
                return self.open_overlay(Overlay::Table(dialog));
            }
            Route::CloseTable(game) => {
                let tab = self.tabs.iter_mut().find(|tab| tab.id == game);
                return tab.map_or((), |tab| tab.close_table(cx));
            }
            Route::Games(chosen) => {
                let list = samples::SamplesScreen::of_games(games, chosen, cx);
                return list.map_or((), |list| BoundScreen::new(list).stack(cx));
            }
            Route::Stack(screen) => {
                self.pause();
                let tab = &mut self.tabs[self.current];
                tab.beneath.extend(tab.pushed.take());
                tab.pushed = screen.downcast().ok().map(|screen| *screen);
                return;
            }
            Route::Back => {
                self.pause();
                let tab = &mut self.tabs[self.current];
                tab.pushed = tab.beneath.pop();
                let (screen, cx) = self.screen();
                return screen.uncover(cx);
            }
        };
        self.pause();
        self.tabs[self.current].beneath.clear();
        self.tabs[self.current].pushed = pushed;
    }

    /// Opens a game's own screen, on `record` or else for a new game.
    fn go_to_game(&mut self, game: &str, record: Option<Record>) {
        let Some(index) = self.tabs.iter().position(|tab| tab.id == game) else { return };
        self.pause();
        self.switch_to(index);
        self.tabs[index].pushed = None;
        self.tabs[index].beneath.clear();
        let (screen, cx) = self.screen();
        let Some(screen) = screen.as_game_mut() else { return };
        let Some(record) = record else { return screen.new_game(cx) };
        if let Err(problem) = screen.load_record(record, cx) {
            cx.report(&problem);
        }
    }

    /// Closes the loading dialog if its file is ready.
    fn finish_loading(&mut self) {
        let Some(Overlay::Loading(dialog)) = &self.overlay else { return };
        let Some(deliver) = dialog.poll() else { return };
        self.overlay = None;
        let (screen, cx) = self.screen();
        if let Err(reason) = deliver(screen.as_any(), cx) {
            cx.notify(Tone::Error, reason.to_string());
        }
    }

    fn report_background_failures(&mut self) {
        if let Some(failure) = self.cx.audio.as_mut().and_then(Audio::new_failure) {
            self.notices.show_once(Note::new(Tone::Warning, failure.to_string()));
        }
        for problem in self.cx.settings.take_problems() {
            self.cx.report(&problem);
        }
        if let Some(problem) = self.cx.settings.take_unsaved() {
            self.cx.report_unsaved(&problem);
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
        self.tabs[self.current].save_if_due(&self.cx, &mut self.notices);
        std::mem::replace(&mut self.flow, Flow::Continue)
    }

    fn pause(&mut self) {
        if let Some(screen) = self.tabs[self.current].screen_mut() {
            screen.pause(&mut self.cx);
        }
    }

    fn update(&mut self, now: Instant, window: Size) -> Flow {
        let mut room = room_in(window);
        let before = std::mem::replace(&mut self.cx.room, room);
        self.cx.now = now;
        self.tabs[self.current].open(&mut self.cx);
        let strip = self.strip_area(window).as_size();
        room.height -= self.strip_rows(room);
        self.cx.room = room;
        if room.width < before.width || room.height < before.height || self.needed_size().is_some()
        {
            self.pause();
        }
        self.finish_loading();
        self.cx.is_covered = self.overlay.is_some()
            || self.confirmation.is_some()
            || self.tabs[self.current].pushed.is_some()
            || self.needed_size().is_some();
        for tab in &mut self.tabs {
            tab.update(&mut self.cx, &mut self.notices);
        }
        let is_chatting = matches!(self.overlay, Some(Overlay::Table(TableDialog::Chat(_))));
        if let Some(note) = self.tabs[self.current].read_messages(strip).filter(|_| !is_chatting) {
            self.notices.show_latest(note);
        }
        self.report_background_failures();
        self.serve_requests();
        std::mem::replace(&mut self.flow, Flow::Continue)
    }

    fn draw(&mut self, buffer: &mut Buffer) -> Option<Position> {
        let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)];
        let [top, body, bottom] = Layout::vertical(rows).areas(buffer.area);
        let tried_theme = self.overlay.as_ref().and_then(|overlay| overlay.theme(&self.cx));
        let mut painter = Painter::new(buffer, tried_theme.unwrap_or(self.cx.theme), self.cx.now);

        let needed = self.needed_size();
        let rows = [Constraint::Fill(1), Constraint::Length(self.strip_rows(body.as_size()))];
        let [room, _] = Layout::vertical(rows).areas(body);
        let labels = self.tabs.iter().map(|tab| (tab.title, tab.mark()));
        self.tab_bar.draw(&mut painter, top, labels, self.current);
        let strip = self.strip_area(painter.buffer.area.as_size());
        let tab = &mut self.tabs[self.current];
        if let Some(member) = &tab.member {
            tab.strip.draw(member, &mut painter, strip);
        }
        match (needed, tab.title, tab.screen_mut()) {
            (Some(needed), title, Some(screen)) => {
                let advice = screen.too_small_advice();
                chrome::draw_too_small(&mut painter, body, title, needed, advice);
            }
            (None, _, Some(screen)) => screen.draw(&mut painter, room),
            (.., None) => {}
        }
        if let Some((confirmation, _)) = &mut self.confirmation {
            confirmation.draw(&mut painter, body);
        } else if let Some(overlay) = &mut self.overlay {
            overlay.draw(&mut painter, body);
        }
        self.notices.draw(&mut painter, body);
        let (hints, pinned) = self.hints();
        self.key_bar.draw(&mut painter, bottom, &hints, &pinned);
        painter.finish()
    }

    fn prefetch_tasks(&self) -> Vec<PrefetchTask> {
        self.tabs[self.current].screen().map(|screen| screen.prefetch_tasks()).unwrap_or_default()
    }

    fn take_copied(&mut self) -> Option<String> {
        self.copied.take()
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
