//! The Samples tab: a list of games to watch, and their playback. It works for any game.

mod bindings;
mod browser;
mod listing;
mod open;
mod playback;
mod preview;
mod seeker;
mod target;

use std::time::{Duration, Instant};

use ratatui::layout::{Rect, Size};

use crate::plugin::GameEntry;
use crate::runtime::{Click, Input, Mouse};
use crate::screen::{
    Binding, Component, Context, DialogResult, ExitMessage, Help, Lifecycle, Route, Screen,
    StudyPurpose,
};
use crate::text::{FileError, Source, Tone, words};
use crate::ui::{Form, Painter};
use browser::Browser;
use listing::Listing;
use open::{Opened, Opener};
use playback::Playback;
use target::Target;

pub const ID: &str = "samples";

const ABOUT: &str = "Watch any game again: the bundled samples, every game that you have played, or a \
    file of your own. What kind of file it is follows from its content.\n\n\
    Stop at any move and carry on playing from there. That starts a copy, so the original stays as it is.";

/// How long a frame waits for a preview or a seek before it is drawn without it.
const FRAME_WAIT: Duration = Duration::from_millis(4);

/// The tab: a browser, with the playback over it while a replay is open.
pub struct SamplesScreen {
    games: &'static [GameEntry],
    browser: Browser,
    playback: Option<Playback>,
    /// Whether a preview or a jump has run for long enough that Esc cancels it.
    is_busy: bool,
}

impl SamplesScreen {
    /// Opens the file named on the command line. A fault in it ends the program, however late.
    pub fn open_argument(&mut self, source: Source, cx: &mut Context) -> DialogResult {
        let (target, opener) = (Target::Source(source), Opener::new(self.games, cx));
        let name = target.name();
        cx.load_file(
            self,
            &name,
            move |progress| opener.open(target, progress),
            |screen, opened, cx| {
                let outcome = screen.show_opened(opened, cx);
                if let Err(reason) = &outcome {
                    cx.quit(Some(ExitMessage::Failure(reason.to_string())));
                }
                outcome
            },
        )
    }

    /// Plays a game, or lists a folder or a file of several games.
    fn open(&mut self, target: Target, cx: &mut Context) -> DialogResult {
        self.stop_background_work();
        let (name, opener) = (target.name(), Opener::new(self.games, cx));
        cx.load_file(self, &name, move |progress| opener.open(target, progress), Self::show_opened)
    }

    fn open_or_notify(&mut self, target: Target, cx: &mut Context) {
        if let Err(reason) = self.open(target, cx) {
            cx.notify(Tone::Error, reason.to_string());
        }
    }

    fn show_opened(&mut self, opened: Result<Opened, FileError>, cx: &mut Context) -> DialogResult {
        match opened? {
            Opened::Listing(listing) => {
                self.playback = None;
                self.browser.enter(listing);
            }
            Opened::Replay(entry, replay) if entry.has_study_board() => {
                self.playback = None;
                cx.navigate(Route::Study(entry.id, replay.script().clone(), StudyPurpose::Replay));
            }
            Opened::Replay(entry, replay) => {
                self.browser.preview.invalidate();
                self.playback = Some(Playback::new(entry, replay, cx.now));
            }
        }
        Ok(())
    }

    fn stop_background_work(&mut self) {
        self.browser.preview.cancel();
        self.with_playback(Playback::stop);
        self.is_busy = false;
    }

    fn open_selected(&mut self, cx: &mut Context) {
        if let Some(target) = self.browser.selected() {
            self.open_or_notify(target, cx);
        }
    }

    /// Reviews the whole of the game in view, wherever its replay has got to.
    fn review(&mut self, cx: &mut Context) {
        let playing = self
            .playback
            .as_ref()
            .map(|playback| Target::Script(playback.entry, playback.script.clone()));
        let Some(target) = playing.or_else(|| self.browser.selected()) else { return };
        self.stop_background_work();
        let (name, opener) = (target.name(), Opener::new(self.games, cx));
        let work = move |progress: &_| opener.open_at_end(target, progress);
        let outcome = cx.load_file(self, &name, work, |screen, opened, cx| match opened {
            Ok(Opened::Replay(entry, replay)) if entry.has_study_board() => {
                cx.navigate(Route::Study(entry.id, replay.script().clone(), StudyPurpose::Review));
                Ok(())
            }
            Ok(Opened::Replay(_, replay)) => {
                cx.navigate(Route::Review(replay.record().clone()));
                Ok(())
            }
            other => screen.show_opened(other, cx),
        });
        if let Err(reason) = outcome {
            cx.notify(Tone::Error, reason.to_string());
        }
    }

    fn browse(&mut self, cx: &mut Context) {
        self.open_or_notify(Target::Path(".".into()), cx);
    }

    fn ask_for_path(&mut self, cx: &mut Context) {
        let mut form = Form::new("Open a file", "open");
        let path = form.add_path("Path", "", "a file or a folder").id();
        cx.open_form(form, move |screen: &mut Self, answers, cx| {
            screen.open(Target::Path(words::path(&answers.get(&path))), cx)
        });
    }

    fn game_in_view(&self) -> Option<&'static GameEntry> {
        self.playback.as_ref().map(|playback| playback.entry).or(self.browser.preview.game())
    }

    fn new_game(&mut self, cx: &mut Context) {
        if let Some(entry) = self.game_in_view().or(self.games.first()) {
            cx.navigate(Route::NewGame(entry.id));
        }
    }

    fn with_playback(&mut self, action: impl FnOnce(&mut Playback)) {
        if let Some(playback) = &mut self.playback {
            action(playback);
        }
    }

    pub fn new(games: &'static [GameEntry], cx: &Context) -> Self {
        Self {
            games,
            browser: Browser::new(Listing::library(games, &cx.store)),
            playback: None,
            is_busy: false,
        }
    }
}

impl Screen for SamplesScreen {
    fn bindings() -> Vec<Binding<Self>> {
        bindings::all()
    }

    fn help(&self) -> Help {
        Help::new(ABOUT)
    }
}

impl Component for SamplesScreen {
    fn minimum_size(&self) -> Size {
        Size::new(60, 16)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        match &mut self.playback {
            Some(playback) => playback.draw(painter, area),
            None => self.browser.draw(painter, area),
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        match (input, &mut self.playback) {
            (Input::Mouse(mouse), Some(playback)) => playback.mouse_input(*mouse),
            (Input::Mouse(Mouse { click: Click::Wheel(rows), .. }), None) => {
                self.browser.select_by(*rows)
            }
            (Input::Mouse(Mouse { click: Click::Left, at }), None)
                if self.browser.select_at(*at) =>
            {
                self.open_selected(cx)
            }
            // A file dropped on the terminal arrives as its pasted path.
            (Input::Paste(path), _) => self.open_or_notify(Target::Path(words::path(path)), cx),
            _ => {}
        }
    }
}

impl Lifecycle for SamplesScreen {
    fn update(&mut self, cx: &mut Context) {
        if cx.tab != ID {
            self.stop_background_work();
        }
        self.is_busy = match &mut self.playback {
            Some(playback) => {
                playback.update(cx);
                playback.is_jumping() && playback.seeker.slow_progress(cx.now).is_some()
            }
            None if cx.tab != ID => false,
            None => {
                self.browser.update(self.games, cx);
                self.browser.preview.is_slow(cx.now)
            }
        };
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        match &self.playback {
            Some(playback) => playback.deadline(now),
            None => self.browser.preview.deadline(now),
        }
    }

    fn show(&mut self, cx: &mut Context) {
        self.browser.refresh(Listing::library(self.games, &cx.store));
    }

    fn pause(&mut self, _: &mut Context) {
        self.with_playback(Playback::pause);
    }
}

#[cfg(test)]
mod tests;
