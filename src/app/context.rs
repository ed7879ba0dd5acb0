//! What a screen may ask of the application.

use std::any::Any;
use std::collections::VecDeque;
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use ratatui::layout::Size;

use super::appearance::{Appearance, Overrides};
use super::confirm::Confirmation;
use super::loading::LoadingDialog;
use super::{Cover, Entry, Screen};
use crate::runtime::{Audio, Job, Key, Reporter, Sound, TaskPool, Waker};
use crate::session::{Dice, FileError, Note, Record, Tone};
use crate::store::{Settings, Store};
use crate::ui::{Answers, Form, Theme};

/// The services that every screen shares.
pub struct Context {
    /// The time of the event being handled. Screens read no other clock.
    pub now: Instant,
    /// The size of the area that screens are drawn in.
    pub room: Size,
    pub theme: Theme,
    pub settings: Settings,
    pub store: Store,
    pub games: &'static [Entry],
    /// The tab in view.
    pub tab: &'static str,
    pub(super) overrides: Overrides,
    pub(super) audio: Audio,
    pub(super) requests: VecDeque<Request>,
    pub(super) farewell: Option<Farewell>,
    pub waker: Waker,
    pub tasks: TaskPool,
    seeds: Dice,
}

/// The last words of the program, which as an error make it fail.
pub type Farewell = Result<String, String>;

pub(super) enum Request {
    Notify(Note),
    /// A notice that is shown once for each kind.
    Report(String, Note),
    /// A notice that is shown once for each cause, until something is saved again.
    Unsaved(String, Note),
    Saved,
    Ask(Question),
    Confirm(Confirmation),
    Load(LoadingDialog),
    Play(&'static str, Option<Record>),
    Cover(Option<Cover>),
    /// Saves, and then presses a key on the current screen.
    Press(Key),
    Quit,
}

type Answered = Box<dyn Fn(&mut dyn Any, &Answers, &mut Context) -> Result<(), String>>;

pub(super) struct Question {
    pub form: Form,
    pub answered: Answered,
}

impl Context {
    pub fn new(
        store: Store,
        games: &'static [Entry],
        overrides: Overrides,
        seed: u64,
        waker: Waker,
    ) -> Self {
        let mut settings = Settings::load(&store);
        let appearance = Appearance::load(&mut settings);
        Self {
            now: Instant::now(),
            room: Size::ZERO,
            theme: appearance.theme(overrides),
            audio: appearance.audio(),
            settings,
            store,
            games,
            tab: "",
            overrides,
            requests: VecDeque::new(),
            farewell: None,
            tasks: TaskPool::new(waker.clone()),
            waker,
            seeds: Dice::seed_from_u64(seed),
        }
    }

    /// A seed for a new session or a search. `--seed` fixes the whole series.
    pub fn seed(&mut self) -> u64 {
        self.seeds.random()
    }

    /// Starts `work` on another thread. Each report is followed by a [`Screen::update`].
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce(Reporter<T>) + Send + 'static,
    ) -> Job<T> {
        Job::spawn(&self.waker, work)
    }

    pub fn sound(&self, sound: Sound) {
        self.audio.play(sound, &self.waker);
    }

    pub(super) fn report_sound_failure(&mut self) {
        if let Some(failure) = self.audio.new_failure() {
            let note = Note::new(Tone::Warning, failure.to_string());
            self.requests.push_back(Request::Report(failure.to_string(), note));
        }
    }

    /// Shows a message over the screen until the next key.
    pub fn notify(&mut self, tone: Tone, text: impl Into<String>) {
        self.requests.push_back(Request::Notify(Note::new(tone, text)));
    }

    /// Shows what is wrong with a file of the store, once.
    pub fn report(&mut self, problem: &FileError) {
        self.requests.push_back(Request::Report(
            problem.to_string(),
            Note::new(Tone::Error, problem.to_string()),
        ));
    }

    /// Says that the disk is not taking what is written, unless the player knows.
    pub fn report_unsaved(&mut self, problem: &FileError) {
        let note = Note::new(Tone::Error, format!("Cannot save {problem}. You can play on."));
        self.requests.push_back(Request::Unsaved(problem.cause.clone(), note));
    }

    /// Opens a dialog. It stays open, showing the reason, for as long as `answered` refuses.
    pub fn ask<S: Screen>(
        &mut self,
        form: Form,
        answered: fn(&mut S, &Answers, &mut Self) -> Result<(), String>,
    ) {
        let answered: Answered = Box::new(move |screen, answers, cx| {
            screen.downcast_mut().map_or(Ok(()), |screen| answered(screen, answers, cx))
        });
        self.requests.push_back(Request::Ask(Question { form, answered }));
    }

    pub(super) fn confirm(&mut self, confirmation: Confirmation) {
        self.requests.push_back(Request::Confirm(confirmation));
    }

    pub(super) fn wants_confirmation(&self) -> bool {
        self.requests.iter().any(|request| matches!(request, Request::Confirm(_)))
    }

    /// Goes to a game's tab, to carry on with `record` or else to start a new game.
    pub fn play(&mut self, game: &'static str, record: Option<Record>) {
        self.requests.push_back(Request::Play(game, record));
    }

    /// Shows another screen in this tab, in place of any that covers it now. `None` shows the tab's own.
    pub fn cover(&mut self, cover: Option<Cover>) {
        self.requests.push_back(Request::Cover(cover));
    }

    /// The registry's entry for a game.
    pub fn game(&self, id: &str) -> Option<&'static Entry> {
        self.games.iter().find(|entry| entry.id == id)
    }

    /// Saves and leaves. `farewell` is printed once the terminal is back to normal.
    pub fn quit(&mut self, farewell: Option<Farewell>) {
        self.farewell = farewell;
        self.requests.push_back(Request::Quit);
    }
}
