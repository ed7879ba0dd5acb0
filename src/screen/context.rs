//! What a screen may ask of the application.

use std::any::Any;
use std::collections::VecDeque;
use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use ratatui::layout::Size;

use super::appearance::Appearance;
use super::confirm::Confirmation;
use crate::collection::{Collection, Collections, GameId};
use crate::runtime::{Audio, Job, PROGRESS_DELAY, Reporter, Sound, Task, TaskPool, Waker};
use crate::session::{Dice, LoadProgress, Record, Script, Seat};
use crate::store::{Settings, Store};
use crate::text::{FileError, Note, Source, Tone, sandbox};
use crate::ui::{Answers, Form, Overrides, Theme};

/// The services that every screen shares.
pub struct Context {
    /// The time of the event being handled. Screens read no other clock.
    pub now: Instant,
    /// The size of the area that screens are drawn in.
    pub room: Size,
    pub theme: Theme,
    pub overrides: Overrides,
    pub settings: Settings,
    pub store: Store,
    pub collections: Collections,
    /// The tab in view.
    pub tab: &'static str,
    /// Whether a dialog, another screen or too small a window hides that tab's own screen.
    pub is_covered: bool,
    /// The title of the game that a text belongs to, for refusing it in the wrong tab.
    pub game_title_of: Box<GameTitleOf>,
    /// `None` for a guest, for whom no program is ever started.
    pub audio: Option<Audio>,
    pub waker: Waker,
    pub tasks: TaskPool,
    requests: VecDeque<Request>,
    seeds: Dice,
}

type GameTitleOf = dyn Fn(&Source) -> Option<&'static str>;

/// An error here is shown to the player, in the dialog if that is still open.
pub type DialogResult = Result<(), Box<dyn Error>>;

/// Code to run later on the screen that supplied it, whose type is erased.
pub type Callback<T = ()> = Box<dyn FnOnce(&mut dyn Any, T, &mut Context)>;

/// Hands a file that has loaded to the screen that asked for it.
pub type LoadResult = Box<dyn FnOnce(&mut dyn Any, &mut Context) -> DialogResult + Send>;

/// What a screen does with the answers of a form.
pub struct OnAccept(Box<AcceptFn>);

type AcceptFn = dyn Fn(&mut dyn Any, &Answers, &mut Context) -> DialogResult;

impl OnAccept {
    pub fn new<S: Any>(
        accept: impl Fn(&mut S, &Answers, &mut Context) -> DialogResult + 'static,
    ) -> Self {
        Self(Box::new(move |screen, answers, cx| {
            screen.downcast_mut().map_or(Ok(()), |screen| accept(screen, answers, cx))
        }))
    }

    pub fn without_screen(
        accept: impl Fn(&Answers, &mut Context) -> DialogResult + 'static,
    ) -> Self {
        Self(Box::new(move |_, answers, cx| accept(answers, cx)))
    }

    pub fn run(&self, screen: &mut dyn Any, answers: &Answers, cx: &mut Context) -> DialogResult {
        self.0(screen, answers, cx)
    }
}

/// What to print once the terminal is back to normal.
pub enum ExitMessage {
    Success(String),
    /// The program then fails.
    Failure(String),
}

/// Another screen to go to. Games are named by their ids.
pub enum Route {
    /// A game's tab, to start a new game.
    NewGame(&'static str),
    /// A game's tab, to carry on with this record.
    Play(Record),
    Review(Record),
    /// The study board of a game that has one.
    Study(&'static str, Arc<Script>, StudyPurpose),
    Puzzles(&'static str),
    Results,
    /// A list of games, stacked on the screen in view.
    Games(ChosenGames),
    /// The dialog that opens a table in the tab in view.
    Invite(TablePlan),
    /// A game's tab without its table, which is closed for good.
    CloseTable(&'static str),
    /// A screen of the tab's own making, from `BoundScreen::push`.
    Push(Box<dyn Any>),
    /// The same over the screen that covers the tab, to which [`Route::Back`] then returns.
    Stack(Box<dyn Any>),
    /// From a screen that covers the tab to the one beneath it.
    Back,
}

/// Some games out of collections, which are all of one game.
pub struct ChosenGames {
    pub title: &'static str,
    pub collections: Vec<Collection>,
    pub games: Vec<GameId>,
    pub open: OpenGame,
}

/// Shows the game that the player has picked from a list.
pub type OpenGame = Box<dyn Fn(&Script, &mut Context)>;

/// A game that is to be played with friends. The computer has the seats that are not listed.
#[derive(Clone)]
pub struct TablePlan {
    pub record: Record,
    /// The seats of the people at this keyboard.
    pub host_seats: Vec<Seat>,
    pub guest_seats: Vec<Seat>,
}

/// What the study board opens for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StudyPurpose {
    /// To watch the game from its start.
    Replay,
    /// To look at its mistakes.
    Review,
}

/// Something for the application to do once the screen has returned.
pub enum Request {
    Notify(Note),
    /// A notice that is shown only the first time.
    NotifyOnce(Note),
    SaveFailed(FileError),
    OpenForm(Form, OnAccept),
    Confirm(Confirmation, Callback<bool>),
    /// Shows the progress of a file that is slow to load.
    AwaitLoad {
        file: String,
        task: Task<LoadResult>,
    },
    Navigate(Route),
    /// Runs once the game is saved and no question or file is being waited for.
    AfterSaving(Callback),
    Quit(Option<ExitMessage>),
}

impl Context {
    pub fn new(store: Store, overrides: Overrides, seed: u64, waker: Waker) -> Self {
        let mut settings = Settings::load(&store);
        let appearance = Appearance::load(&mut settings);
        Self {
            now: Instant::now(),
            room: Size::ZERO,
            theme: appearance.theme(overrides),
            overrides,
            settings,
            store,
            collections: Collections::default(),
            tab: "",
            is_covered: false,
            game_title_of: Box::new(|_| None),
            audio: Some(appearance.audio()),
            tasks: TaskPool::new(waker.clone()),
            waker,
            requests: VecDeque::new(),
            seeds: Dice::seed_from_u64(seed),
        }
    }

    /// The services of someone at another machine: no store, no settings file and no sound player.
    pub fn for_guest(overrides: Overrides, seed: u64, waker: Waker) -> Self {
        Self { audio: None, ..Self::new(Store::NONE, overrides, seed, waker) }
    }

    pub fn is_guest(&self) -> bool {
        self.audio.is_none()
    }

    /// A seed for a new session or a search. `--seed` fixes the whole series.
    pub fn seed(&mut self) -> u64 {
        self.seeds.random()
    }

    /// Starts `work` on another thread. Each report is followed by an update of the screens.
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce(Reporter<T>) + Send + 'static,
    ) -> Job<T> {
        Job::spawn(&self.waker, work)
    }

    pub fn sound(&self, sound: Sound) {
        if let Some(audio) = &self.audio {
            audio.play(sound, &self.waker);
        }
    }

    /// Saves and applies the options that all tabs share.
    pub fn set_appearance(&mut self, appearance: &Appearance) {
        appearance.save(&mut self.settings);
        self.theme = appearance.theme(self.overrides);
        if let Some(audio) = &mut self.audio {
            *audio = appearance.audio();
        }
    }

    /// Shows a message over the screen until the next key.
    pub fn notify(&mut self, tone: Tone, text: impl Into<String>) {
        self.requests.push_back(Request::Notify(Note::new(tone, text)));
    }

    /// Shows what is wrong with a file of the store, once.
    pub fn report(&mut self, problem: &FileError) {
        self.requests.push_back(Request::NotifyOnce(Note::new(Tone::Error, problem.to_string())));
    }

    /// Says that the disk is not taking what is written, unless the player knows.
    pub fn report_unsaved(&mut self, problem: &FileError) {
        self.requests.push_back(Request::SaveFailed(problem.clone()));
    }

    /// Opens a dialog. It stays open, showing the reason, for as long as `accept` refuses.
    pub fn open_form<S: Any>(
        &mut self,
        form: Form,
        accept: impl Fn(&mut S, &Answers, &mut Self) -> DialogResult + 'static,
    ) {
        self.requests.push_back(Request::OpenForm(form, OnAccept::new(accept)));
    }

    /// Asks a question, and tells `answered` whether the player said yes.
    pub fn confirm<S: Any>(
        &mut self,
        question: Confirmation,
        answered: impl FnOnce(&mut S, bool, &mut Self) + 'static,
    ) {
        self.requests.push_back(Request::Confirm(question, erase(answered)));
    }

    /// Runs `next` once what has been played so far is saved.
    pub fn after_saving<S: Any>(&mut self, next: fn(&mut S, &mut Self)) {
        let next = erase(move |screen, (), cx| next(screen, cx));
        self.requests.push_back(Request::AfterSaving(next));
    }

    /// Runs `work` on another thread and gives its result to `done`.
    ///
    /// Quick work ends within this call, which returns what `done` does. Slow work goes on behind
    /// a dialog, and a refusal from `done` then becomes a notice.
    pub fn load_file<S: Any, T: Send + 'static>(
        &mut self,
        screen: &mut S,
        file: &str,
        work: impl FnOnce(&LoadProgress) -> T + Send + 'static,
        done: impl FnOnce(&mut S, T, &mut Self) -> DialogResult + Send + 'static,
    ) -> DialogResult {
        if self.is_guest() {
            return Err(sandbox::NoFiles.into());
        }
        let task = self.tasks.spawn(self.now, |progress| -> LoadResult {
            let result = work(progress);
            Box::new(|screen, cx| {
                screen.downcast_mut().map_or(Ok(()), |screen| done(screen, result, cx))
            })
        });
        if let Some(deliver) = self.tasks.wait(&task, PROGRESS_DELAY) {
            return deliver(screen, self);
        }
        self.requests.push_front(Request::AwaitLoad { file: file.to_owned(), task });
        Ok(())
    }

    pub fn navigate(&mut self, route: Route) {
        self.requests.push_back(Request::Navigate(route));
    }

    /// Saves and leaves.
    pub fn quit(&mut self, message: Option<ExitMessage>) {
        self.requests.push_back(Request::Quit(message));
    }

    /// For the application: the oldest request that it has not served.
    pub fn next_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    /// For the application: whether a screen has just asked a yes-or-no question.
    pub fn wants_confirmation(&self) -> bool {
        self.requests.iter().any(|request| matches!(request, Request::Confirm(..)))
    }
}

fn erase<S: Any, T>(callback: impl FnOnce(&mut S, T, &mut Context) + 'static) -> Callback<T> {
    Box::new(move |screen, value, cx| {
        if let Some(screen) = screen.downcast_mut() {
            callback(screen, value, cx);
        }
    })
}
