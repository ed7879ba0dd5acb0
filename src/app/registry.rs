//! How a game plugs in: one [`Kit`], turned into one [`Entry`].

use std::cmp::Ordering;
use std::sync::Arc;

use clap::{ArgMatches, Args, Command, FromArgMatches};
use color_eyre::Result;
use include_dir::Dir;
use ratatui::layout::Rect;

use super::{App, Context, Cover, Screen, Tab};
use crate::cli::{Shell, Status};
use crate::session::{
    Cancelled, FileError, Game, LoadProgress, Record, Replay, Script, Scripts, Source, Transcript,
};
use crate::ui::Painter;

/// A position that can draw itself, for replays.
pub trait View {
    /// Draws as much as fits in `area`, whatever its size.
    fn draw(&self, painter: &mut Painter<'_>, area: Rect);
}

/// Everything that the application needs from a game.
pub trait Kit: 'static {
    const TITLE: &'static str;
    /// The folder of bundled samples.
    const SAMPLES: &'static Dir<'static>;
    /// Whether its samples head the list.
    const SAMPLES_FIRST: bool = false;
    /// What there is to learn from a game of it. [`crate::review`] builds this.
    const LESSONS: Option<Lessons> = None;

    type Game: Game + View + Send;
    type Screen: Screen;
    /// What follows the game's name on the command line. Its doc comment is the help.
    type Args: Args;

    /// The games in a file of one of this game's own formats; `None` if it is something else.
    fn import(_source: &Source) -> Imported<'_> {
        None
    }

    /// Runs a command that needs no screen; `None` if the arguments ask for the tab.
    fn run(args: &Self::Args, shell: &mut Shell) -> Option<Result<Status>>;

    /// Applies the arguments to the tab, after its last game is back and before the first frame.
    fn launch(_args: &Self::Args, _screen: &mut Self::Screen, _cx: &mut Context) -> Result<()> {
        Ok(())
    }
}

/// The ways to look back on a game.
#[derive(Clone, Copy)]
pub struct Lessons {
    pub review: fn(Record, &mut Context) -> Result<Cover, FileError>,
    /// Prints the review of a record, which has this number in its file.
    pub print: fn(Record, usize, &mut Shell) -> Result<()>,
    pub puzzles: Option<fn(&mut Context) -> Cover>,
    pub ladder: Option<Ladder>,
}

/// A game's computer opponents, from the weakest.
#[derive(Clone, Copy)]
pub struct Ladder {
    pub levels: fn() -> Vec<String>,
    /// `None` unless the record is of one person's finished game against the computer.
    pub standing: fn(Record) -> Result<Option<Standing>, FileError>,
    /// The setup of a new game against a level.
    pub setup: fn(usize) -> String,
}

/// How a person fared against one level of a [`Ladder`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub level: usize,
    /// `Greater` for a win.
    pub result: Ordering,
}

pub type Imported<'a> = Option<Result<Scripts<'a>, FileError>>;
type Replayed = Result<Box<dyn AnyReplay>, FileError>;

/// A [`Kit`] with its types erased.
pub struct Entry {
    pub id: &'static str,
    pub title: &'static str,
    pub samples: &'static Dir<'static>,
    pub samples_first: bool,
    pub lessons: Option<Lessons>,
    pub tab: fn() -> Tab,
    pub import: fn(&Source) -> Imported<'_>,
    pub replay: fn(Script, u64) -> Replayed,
    /// `replay` for a background task, which can be watched and cancelled.
    pub load_replay: fn(Arc<Script>, u64, &LoadProgress) -> Replayed,
    pub command: fn() -> Command,
    pub run: fn(&ArgMatches, &mut Shell) -> Option<Result<Status>>,
    pub launch: fn(&ArgMatches, &mut App) -> Result<()>,
}

impl Entry {
    pub const fn of<K: Kit>() -> Self {
        Self {
            id: K::Game::ID,
            title: K::TITLE,
            samples: K::SAMPLES,
            samples_first: K::SAMPLES_FIRST,
            lessons: K::LESSONS,
            tab: || Tab::new::<K::Screen>(K::Game::ID, K::TITLE),
            import: K::import,
            replay: |script, seed| Ok(Box::new(Replay::<K::Game>::new(script, seed)?)),
            load_replay: |script, seed, progress| {
                Ok(Box::new(Replay::<K::Game>::load(script, seed, progress)?))
            },
            command: || K::Args::augment_args(Command::new(K::Game::ID)),
            run: |matches, shell| match K::Args::from_arg_matches(matches) {
                Ok(args) => K::run(&args, shell),
                Err(usage) => Some(Err(usage.into())),
            },
            launch: |matches, app| {
                let args = K::Args::from_arg_matches(matches)?;
                app.with_screen(|screen, cx| K::launch(&args, screen, cx)).unwrap_or(Ok(()))
            },
        }
    }
}

/// A [`Replay`] of any game.
pub trait AnyReplay: Send {
    fn script(&self) -> &Arc<Script>;
    fn position(&self) -> usize;
    fn seek_with(&mut self, target: usize, progress: &LoadProgress) -> Result<(), Cancelled>;
    fn play_on(&mut self) -> Result<(), FileError>;
    fn output(&self) -> &Transcript;
    fn record(&self) -> &Record;
    fn practice_copy(&self) -> Record;
    fn describe(&self) -> String;
    fn summary(&self) -> String;
    fn draw(&self, painter: &mut Painter<'_>, area: Rect);
}

impl<G: Game + View + Send> AnyReplay for Replay<G> {
    fn script(&self) -> &Arc<Script> {
        self.script()
    }

    fn position(&self) -> usize {
        self.position()
    }

    fn seek_with(&mut self, target: usize, progress: &LoadProgress) -> Result<(), Cancelled> {
        self.seek_with(target, progress)
    }

    fn output(&self) -> &Transcript {
        self.output()
    }

    fn play_on(&mut self) -> Result<(), FileError> {
        self.play_on()
    }

    fn record(&self) -> &Record {
        self.session().record()
    }

    fn practice_copy(&self) -> Record {
        self.session().practice_copy()
    }

    fn describe(&self) -> String {
        self.session().game().describe()
    }

    fn summary(&self) -> String {
        self.session().game().summary()
    }

    fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        self.session().game().draw(painter, area);
    }
}
