//! The Samples tab: a list of games to watch, and a player for them. It names no game.

mod bindings;
mod browser;
mod listing;
mod open;
mod player;
mod preview;
mod seeker;

use std::time::{Duration, Instant};

use ratatui::layout::{Rect, Size};

use crate::app::{Binding, Context, Entry, Help, Screen};
use crate::review;
use crate::runtime::{Click, Input, Mouse};
use crate::session::{FileError, Source, Tone, words};
use crate::ui::{Answers, Form, Painter};
use browser::Browser;
use listing::Listing;
use open::{Opened, Opener, Target};
use player::Player;

pub const ID: &str = "samples";

const ABOUT: &str = "Watch any game again: the bundled samples, every game that you have played, or a \
    file of your own. What kind of file it is follows from its content.\n\n\
    Stop at any move and carry on playing from there. That starts a copy, so the original stays as it is.";

/// How long a frame waits for a preview or a seek before it is drawn without it.
const FRAME_WAIT: Duration = Duration::from_millis(4);

/// The tab: a browser, with a player over it while a replay is open.
pub struct SamplesScreen {
    browser: Browser,
    player: Option<Player>,
    /// Whether a preview or a jump has run for long enough that Esc cancels it.
    is_busy: bool,
}

impl SamplesScreen {
    /// Opens the file named on the command line. A fault in it ends the program, however late.
    pub fn open_argument(&mut self, source: Source, cx: &mut Context) -> Result<(), String> {
        let (target, opener) = (Target::Source(source), Opener::new(cx));
        let name = target.name();
        cx.load(
            self,
            &name,
            move |progress| opener.open(target, progress),
            |screen, opened, cx| {
                screen
                    .show_opened(opened, cx)
                    .inspect_err(|reason| cx.quit(Some(Err(reason.clone()))))
            },
        )
    }

    /// Plays a game, or lists a folder or a file of several games.
    fn open(&mut self, target: Target, cx: &mut Context) -> Result<(), String> {
        self.stop_background_work();
        let (name, opener) = (target.name(), Opener::new(cx));
        cx.load(self, &name, move |progress| opener.open(target, progress), Self::show_opened)
    }

    fn open_or_notify(&mut self, target: Target, cx: &mut Context) {
        if let Err(reason) = self.open(target, cx) {
            cx.notify(Tone::Error, reason);
        }
    }

    fn show_opened(
        &mut self,
        opened: Result<Opened, FileError>,
        cx: &mut Context,
    ) -> Result<(), String> {
        match opened.map_err(|problem| problem.to_string())? {
            Opened::Listing(listing) => {
                self.player = None;
                self.browser.enter(listing);
            }
            Opened::Replay(entry, replay) => {
                self.browser.preview.invalidate();
                self.player = Some(Player::new(entry, replay, cx.now));
            }
        }
        Ok(())
    }

    fn stop_background_work(&mut self) {
        self.browser.preview.cancel();
        self.with_player(Player::stop);
        self.is_busy = false;
    }

    fn open_selected(&mut self, cx: &mut Context) {
        if let Some(target) = self.browser.selected() {
            self.open_or_notify(target, cx);
        }
    }

    /// Reviews the whole of the game in view, wherever its replay has got to.
    fn review(&mut self, cx: &mut Context) {
        let playing =
            self.player.as_ref().map(|player| Target::Script(player.entry, player.script.clone()));
        let Some(target) = playing.or_else(|| self.browser.selected()) else { return };
        self.stop_background_work();
        let (name, opener) = (target.name(), Opener::new(cx));
        let work = move |progress: &_| opener.open_at_end(target, progress);
        let outcome = cx.load(self, &name, work, |screen, opened, cx| match opened {
            Ok(Opened::Replay(_, replay)) => {
                review::open(replay.record().clone(), cx);
                Ok(())
            }
            other => screen.show_opened(other, cx),
        });
        if let Err(reason) = outcome {
            cx.notify(Tone::Error, reason);
        }
    }

    fn browse(&mut self, cx: &mut Context) {
        self.open_or_notify(Target::Path(".".into()), cx);
    }

    fn ask_for_path(&mut self, cx: &mut Context) {
        let form = Form::new("Open a file", "open").path("Path", "", "a file or a folder");
        cx.ask(form, |screen: &mut Self, answers: &Answers, cx| {
            screen.open(Target::Path(words::path(answers.text("Path"))), cx)
        });
    }

    fn game_in_view(&self) -> Option<&'static Entry> {
        self.player.as_ref().map(|player| player.entry).or(self.browser.preview.game())
    }

    fn new_game(&mut self, cx: &mut Context) {
        if let Some(entry) = self.game_in_view().or(cx.games.first()) {
            cx.play(entry.id, None);
        }
    }

    fn with_player(&mut self, action: impl FnOnce(&mut Player)) {
        self.player.as_mut().map(action);
    }
}

impl Screen for SamplesScreen {
    fn new(cx: &mut Context) -> Self {
        Self { browser: Browser::new(Listing::library(cx)), player: None, is_busy: false }
    }

    fn bindings() -> Vec<Binding<Self>> {
        bindings::all()
    }

    fn help(&self) -> Help {
        Help::new(ABOUT)
    }

    fn minimum_size(&self) -> Size {
        Size::new(60, 16)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        match &mut self.player {
            Some(player) => player.draw(painter, area),
            None => self.browser.draw(painter, area),
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        match (input, &mut self.player) {
            (Input::Mouse(mouse), Some(player)) => player.point(*mouse),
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

    fn update(&mut self, cx: &mut Context) {
        if cx.tab != ID {
            self.stop_background_work();
        }
        self.is_busy = match &mut self.player {
            Some(player) => {
                player.update(cx);
                player.is_jumping() && player.seeker.slow_progress(cx.now).is_some()
            }
            None if cx.tab != ID => false,
            None => {
                self.browser.update(cx);
                self.browser.preview.is_slow(cx.now)
            }
        };
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        match &self.player {
            Some(player) => player.deadline(now),
            None => self.browser.preview.deadline(now),
        }
    }

    fn show(&mut self, cx: &mut Context) {
        self.browser.refresh(Listing::library(cx));
    }

    fn pause(&mut self, _: &mut Context) {
        self.with_player(Player::pause);
    }
}

#[cfg(test)]
mod tests;
