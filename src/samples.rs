//! The Samples tab: the library of games, and their playback. It works for any game.

mod bindings;
mod browser;
mod editing;
mod filter;
mod game_list;
mod library;
mod list;
mod open;
mod own_games;
mod playback;
mod preview;
mod query;
mod row;
mod seeker;
mod target;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use ratatui::layout::{Rect, Size};

use crate::plugin::GameEntry;
use crate::runtime::{Click, Input, Mouse};
use crate::screen::{
    Binding, ChosenGames, Component, Context, DialogResult, ExitMessage, Help, Lifecycle, OpenGame,
    Route, Screen, StudyPurpose,
};
use crate::store::CollectionFile;
use crate::text::{FileError, Source, Tone, words};
use crate::ui::{Form, Painter};
use browser::Browser;
use editing::Removed;
use game_list::{GameList, Origin};
use library::Library;
use list::Listing;
use open::{Opened, Opener};
use playback::Playback;
use target::{Target, file_name};

pub const ID: &str = "samples";

const ABOUT: &str = "Watch any game again: the bundled samples, every game that you have played, or a \
    file of your own. What kind of file it is follows from its content.\n\n\
    A file of several games is a collection. It is remembered here, and Othello's study board shows \
    what its games played from any position. A search finds the rows that have all of its words.\n\n\
    A game that you delete is only put aside. The filter shows the deleted games, and u brings one back.\n\n\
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
    /// What has been deleted or forgotten, the latest last.
    removed: Vec<Removed>,
    /// The tab that it is in.
    tab: &'static str,
    /// What opens a game, if this is a list that another screen has asked for.
    open_game: Option<OpenGame>,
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
        if let Target::Path(path) = &target
            && let Ok(path) = path.canonicalize()
            && let Some(known) = cx.collections.get_current(&path)
            && let Some(entry) = self.games.iter().find(|entry| entry.id == known.game)
        {
            self.show_collections(entry, vec![Some(path)], cx);
            return Ok(());
        }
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
            Opened::Folder(folder) => {
                self.playback = None;
                self.browser.enter(Listing::Folder(folder, Vec::new()));
            }
            Opened::Collection(entry, started, path) => {
                cx.collections.add(*started, &cx.waker);
                self.show_collections(entry, vec![path], cx);
            }
            Opened::Remembered(entry, paths) => {
                paths.iter().for_each(|path| cx.collections.request(entry.id, entry.list, path));
                self.show_collections(entry, paths.into_iter().map(Some).collect(), cx);
            }
            Opened::Replay(entry, replay) => match &self.open_game {
                Some(open) => open(replay.script(), cx),
                None if entry.has_study_board() => {
                    self.playback = None;
                    cx.navigate(Route::Study(
                        entry.id,
                        replay.script().clone(),
                        StudyPurpose::Replay,
                    ));
                }
                None => {
                    self.browser.preview.invalidate();
                    self.playback = Some(Playback::new(entry, replay, cx.now));
                }
            },
        }
        Ok(())
    }

    /// Lists collections that are in memory or on their way, and remembers their files.
    fn show_collections(
        &mut self,
        entry: &'static GameEntry,
        paths: Vec<Option<PathBuf>>,
        cx: &mut Context,
    ) {
        let name = match &paths[..] {
            [only] => cx.collections.get(only.as_deref()).map_or("", |it| file_name(&it.file)),
            _ => entry.title,
        };
        let name = name.to_owned();
        let file =
            |path: &PathBuf| CollectionFile { game: entry.id.to_owned(), path: path.clone() };
        let files: Vec<_> = paths.iter().flatten().map(file).collect();
        if !files.is_empty() {
            if let Err(problem) = cx.store.add_collections(&files) {
                cx.report(&problem);
            }
            self.browser.refresh(cx);
        }
        self.playback = None;
        self.browser.enter(Listing::Games(GameList::new(entry, name, Origin::Files(paths))));
    }

    fn ask_for_filter(&mut self, cx: &mut Context) {
        let (form, apply) = filter::form(self.browser.list(), self.games);
        cx.open_form(form, move |screen: &mut Self, answers, _| {
            apply(answers, &mut screen.browser.list_mut().query);
            Ok(())
        });
    }

    fn is_tab(&self) -> bool {
        self.open_game.is_none()
    }

    fn stop_background_work(&mut self) {
        self.browser.pause();
        self.with_playback(Playback::stop);
        self.is_busy = false;
    }

    fn open_selected(&mut self, cx: &mut Context) {
        self.browser.update_list(cx);
        if let Some(target) = self.browser.list().target() {
            self.browser.is_searching = false;
            self.open_or_notify(target, cx);
        }
    }

    /// Reviews the whole of the game in view, wherever its replay has got to.
    fn review(&mut self, cx: &mut Context) {
        let playing = self
            .playback
            .as_ref()
            .map(|playback| Target::Script(playback.entry, playback.script.clone()));
        let Some(target) = playing.or_else(|| self.browser.list().target()) else { return };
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

    pub fn new(games: &'static [GameEntry], cx: &mut Context) -> Self {
        Self::with_list(games, Listing::Library(Library::new(games, cx)), ID)
    }

    /// Just a list of some games, for another screen.
    pub fn of_games(
        games: &'static [GameEntry],
        chosen: ChosenGames,
        cx: &Context,
    ) -> Option<Self> {
        let game = chosen.collections.first()?.game;
        let entry = games.iter().find(|entry| entry.id == game)?;
        let origin = Origin::Chosen(chosen.collections, chosen.games.into());
        let list = Listing::Games(GameList::new(entry, chosen.title.to_owned(), origin));
        Some(Self { open_game: Some(chosen.open), ..Self::with_list(games, list, cx.tab) })
    }

    fn with_list(games: &'static [GameEntry], listing: Listing, tab: &'static str) -> Self {
        Self {
            games,
            browser: Browser::new(listing),
            playback: None,
            is_busy: false,
            removed: Vec::new(),
            tab,
            open_game: None,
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
            (Input::Mouse(Mouse { click: Click::Left, at }), None) if self.browser.click(*at) => {
                self.open_selected(cx)
            }
            (Input::Key(_) | Input::Paste(_), None) if self.browser.is_searching => {
                self.browser.type_search(input, cx)
            }
            // A file dropped on the terminal arrives as its pasted path.
            (Input::Paste(path), _) if self.open_game.is_none() => {
                self.open_or_notify(Target::Path(words::path(path)), cx)
            }
            _ => {}
        }
    }

    fn is_typing(&self) -> bool {
        self.playback.is_none() && self.browser.is_searching
    }
}

impl Lifecycle for SamplesScreen {
    fn update(&mut self, cx: &mut Context) {
        if cx.tab != self.tab {
            self.stop_background_work();
        }
        self.is_busy = match &mut self.playback {
            Some(playback) => {
                playback.update(cx);
                playback.is_jumping() && playback.seeker.slow_progress(cx.now).is_some()
            }
            None if cx.tab != self.tab => false,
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
        self.browser.refresh(cx);
    }

    fn uncover(&mut self, cx: &mut Context) {
        self.browser.refresh(cx);
    }

    fn pause(&mut self, _: &mut Context) {
        self.with_playback(Playback::pause);
    }
}

#[cfg(test)]
mod tests;
