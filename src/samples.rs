//! The Samples tab: a list of games to watch, and a player for them. It names no game.

mod browser;
mod player;
mod shelf;

use std::path::Path;
use std::time::Instant;

use ratatui::layout::{Rect, Size};

use crate::app::{Binding, Context, Entry, Help, Screen, keys};
use crate::review;
use crate::runtime::{Click, Input, Key, Mouse};
use crate::session::{FileError, Source, Tone, words};
use crate::ui::{Answers, Form, Painter};
use browser::Browser;
use player::Player;
use shelf::{Opened, Shelf};

pub const ID: &str = "samples";

const ABOUT: &str = "Watch any game again: the bundled samples, every game that you have played, or a \
    file of your own. What kind of file it is follows from its content.\n\n\
    Stop at any move and carry on playing from there. That starts a copy, so the original stays as it is.";

const BROWSE: &[Key] = &[Key::char('b')];
const OPEN_PATH: &[Key] = &[Key::char('f')];
const SPEED: &[Key] = &[Key::char('+'), Key::char('-'), Key::char('=')];
const PLAY: &[Key] = &[Key::SPACE, Key::ENTER];
const CARRY_ON: &[Key] = &[Key::char('c')];

pub struct SamplesScreen {
    browser: Browser,
    player: Option<Player>,
}

impl SamplesScreen {
    /// Plays a file, or lists its games if it has several.
    pub fn open(&mut self, source: &Source, cx: &mut Context) -> Result<(), FileError> {
        self.take(shelf::open_source(source, cx)?, cx);
        Ok(())
    }

    fn take(&mut self, opened: Opened, cx: &Context) {
        self.player = None;
        match opened {
            Opened::Shelf(shelf) => self.browser.enter(shelf),
            Opened::Replay(entry, replay) => self.player = Some(Player::new(entry, replay, cx.now)),
        }
    }

    fn take_or_explain(&mut self, opened: Result<Opened, FileError>, cx: &mut Context) {
        match opened {
            Ok(opened) => self.take(opened, cx),
            Err(problem) => cx.notify(Tone::Error, problem.to_string()),
        }
    }

    fn open_selected(&mut self, cx: &mut Context) {
        if let Some(opened) = self.browser.selected().and_then(|item| item.open(cx)) {
            self.take_or_explain(opened, cx);
        }
    }

    /// Reviews the whole of the game in view, wherever its replay has got to.
    fn review(&mut self, cx: &mut Context) {
        let opened = match &self.player {
            Some(player) => {
                Some(shelf::open_script(player.entry, player.replay.script().clone(), cx))
            }
            None => self.browser.selected().and_then(|item| item.open(cx)),
        };
        match opened {
            Some(Ok(Opened::Replay(_, mut replay))) => {
                replay.seek(usize::MAX);
                review::open(replay.record().clone(), cx);
            }
            Some(other) => self.take_or_explain(other, cx),
            None => {}
        }
    }

    fn browse(&mut self, cx: &mut Context) {
        self.take_or_explain(Shelf::folder(Path::new(".")).map(Opened::Shelf), cx);
    }

    fn ask_for_path(&mut self, cx: &mut Context) {
        let form = Form::new("Open a file", "open").text("Path", "", "a file or a folder");
        cx.ask(form, |screen: &mut Self, answers: &Answers, cx| {
            let opened = shelf::open_path(&words::path(answers.text("Path")), cx);
            screen.take(opened.map_err(|problem| problem.to_string())?, cx);
            Ok(())
        });
    }

    fn game_in_view(&self) -> Option<&'static Entry> {
        self.player.as_ref().map(|player| player.entry).or(self.browser.previewed_game())
    }

    fn new_game(&mut self, cx: &mut Context) {
        if let Some(entry) = self.game_in_view().or(cx.games.first()) {
            cx.play(entry.id, None);
        }
    }

    fn with_player(&mut self, action: impl FnOnce(&mut Player)) {
        self.player.as_mut().map(action);
    }

    fn list_bindings() -> Vec<Binding<Self>> {
        let bindings = [
            Binding::simple_keyed(keys::UP_DOWN, "choose", |screen: &mut Self, key| {
                screen.browser.select_by(keys::direction(key).1);
            })
            .named("↑↓"),
            Binding::new(keys::CONFIRM, "open", Self::open_selected)
                .explained("replay the game, or open the folder"),
            Binding::new(OPEN_PATH, "file", Self::ask_for_path)
                .explained("open a file by its path"),
            Binding::new(BROWSE, "browse", Self::browse).explained("pick a file from a folder"),
            Binding::simple_keyed(keys::PAGES, "page", |screen: &mut Self, key| {
                screen.browser.select_pages(keys::direction(key).1);
            })
            .explained("a page of the list")
            .in_help_only(),
            Binding::simple_keyed(keys::ENDS, "ends", |screen: &mut Self, key| {
                screen.browser.select_by(if key == Key::END { isize::MAX } else { isize::MIN });
            })
            .explained("either end of the list")
            .in_help_only(),
        ];
        bindings.map(|binding| binding.when(|screen| screen.player.is_none())).into()
    }

    fn player_bindings() -> Vec<Binding<Self>> {
        let toggle: fn(&mut Self, &mut Context) =
            |screen, cx| screen.with_player(|player| player.toggle(cx.now));
        let pause = Binding::new(PLAY, "pause", toggle)
            .when(|screen| screen.player.as_ref().is_some_and(Player::is_playing));
        let bindings = [
            Binding::new(PLAY, "play", toggle),
            Binding::simple_keyed(keys::MOVE, "step", |screen: &mut Self, key| {
                let (across, down) = keys::direction(key);
                screen.with_player(|player| player.step(across + down));
            })
            .named("←→")
            .explained("one move back or on"),
            Binding::new(CARRY_ON, "carry on", |screen: &mut Self, cx| {
                screen.with_player(|player| player.carry_on(cx))
            })
            .explained("play on from this position, in the game's own tab"),
            Binding::simple(&[Key::ESC], "list", |screen: &mut Self| screen.player = None)
                .explained("back to the list"),
            Binding::keyed(SPEED, "speed", |screen: &mut Self, key, cx| {
                screen.with_player(|player| player.change_speed(key != Key::char('-'), cx.now));
            })
            .named("+-")
            .explained("faster, slower"),
            Binding::simple_keyed(keys::ENDS, "jump", |screen: &mut Self, key| {
                screen.with_player(|player| {
                    player.stop_at(if key == Key::END { usize::MAX } else { 0 })
                });
            })
            .named("Home End")
            .explained("the start or the end of the game"),
            Binding::simple_keyed(keys::PAGES, "scroll", |screen: &mut Self, key| {
                screen.with_player(|player| player.log.scroll_pages(keys::direction(key).1));
            })
            .explained("scroll the output")
            .in_help_only(),
        ];
        [pause]
            .into_iter()
            .chain(bindings.map(|binding| binding.when(|screen| screen.player.is_some())))
            .collect()
    }
}

impl Screen for SamplesScreen {
    fn new(cx: &mut Context) -> Self {
        Self { browser: Browser::new(Shelf::library(cx)), player: None }
    }

    fn bindings() -> Vec<Binding<Self>> {
        let mut bindings = Self::list_bindings();
        bindings.extend(Self::player_bindings());
        bindings.extend([
            Binding::simple(&[Key::ESC], "back", |screen: &mut Self| screen.browser.leave())
                .when(|screen| screen.browser.can_leave())
                .explained("leave the folder"),
            Binding::new(keys::REVIEW, "review", Self::review)
                .offered(|screen| {
                    screen.game_in_view().is_some_and(|entry| entry.lessons.is_some())
                })
                .explained("review the game in view"),
            review::results_binding(),
            Binding::new(keys::NEW, "new", Self::new_game)
                .explained("a new game of the kind in view")
                .in_help_only(),
        ]);
        bindings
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
            (Input::Paste(path), _) => {
                self.take_or_explain(shelf::open_path(&words::path(path), cx), cx)
            }
            _ => {}
        }
    }

    fn update(&mut self, cx: &mut Context) {
        match &mut self.player {
            Some(player) => player.update(cx.now),
            None => self.browser.update(cx),
        }
    }

    fn deadline(&self, _: Instant) -> Option<Instant> {
        self.player.as_ref()?.deadline()
    }

    fn show(&mut self, cx: &mut Context) {
        self.browser.refresh(Shelf::library(cx));
    }

    fn pause(&mut self, _: &mut Context) {
        self.with_player(Player::pause);
    }
}

#[cfg(test)]
mod tests;
