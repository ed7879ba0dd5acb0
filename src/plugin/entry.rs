//! How a game plugs in: one [`GamePlugin`], turned into one [`GameEntry`].

use std::any::Any;
use std::sync::Arc;

use clap::{ArgMatches, Args, Command, FromArgMatches};
use color_eyre::Result;
use include_dir::Dir;

use super::packing::{self, Export};
use super::replay::{AnyReplay, DrawPosition};
use super::review_hooks::ReviewHooks;
use crate::collection::{ListGames, PackedGame, PackedGames};
use crate::output::{CliOutput, Status};
use crate::screen::{BoundScreen, Context, GameScreen};
use crate::session::{Game, LoadProgress, Replay, Script, Scriptable, Scripts};
use crate::table::TableHooks;
use crate::text::{FileError, Source};

/// Everything that the application needs from a game.
pub trait GamePlugin: 'static {
    const TITLE: &'static str;
    /// The folder of bundled samples.
    const SAMPLES: &'static Dir<'static>;
    /// Whether its samples head the list.
    const SAMPLES_FIRST: bool = false;
    /// Its review, puzzles and results, if it has any.
    const REVIEW_HOOKS: Option<ReviewHooks> = None;
    /// How friends can join it, if they can.
    const TABLE_HOOKS: Option<TableHooks> = None;

    type Game: Scriptable + DrawPosition;
    type Screen: GameScreen;
    /// What follows the game's name on the command line. Its doc comment is the help.
    type Args: Args;

    /// The games in a file of one of this game's own formats; `None` if it is something else.
    fn import(_source: &Source) -> Imported<'_> {
        None
    }

    /// The same games, packed for a list.
    fn list(source: &Source) -> Option<PackedGames<'_>> {
        packing::list::<Self::Game>(Self::import(source)?.ok()?).into()
    }

    /// A game from [`GamePlugin::list`] that has no script of its own.
    fn unpack(game: &PackedGame) -> Script {
        packing::unpack(game)
    }

    /// The `game` that `script` plays, in the formats that other programs read.
    fn export(_game: &Self::Game, _script: &Script) -> Result<Vec<Export>, FileError> {
        Ok(Vec::new())
    }

    /// Runs a command that needs no screen; `None` if the arguments ask for the tab.
    fn run(args: &Self::Args, out: &mut CliOutput) -> Option<Result<Status>>;

    /// Applies the arguments to the tab, after its last game is back and before the first frame.
    fn launch(_args: &Self::Args, _screen: &mut Self::Screen, _cx: &mut Context) -> Result<()> {
        Ok(())
    }
}

/// The games in a file; `None` if the file is in none of a game's formats.
pub type Imported<'a> = Option<Result<Scripts<'a>, FileError>>;
type ReplayResult = Result<Box<dyn AnyReplay>, FileError>;

/// A [`GamePlugin`] with its types erased.
pub struct GameEntry {
    pub id: &'static str,
    pub title: &'static str,
    pub samples: &'static Dir<'static>,
    pub samples_first: bool,
    pub review_hooks: Option<ReviewHooks>,
    pub table_hooks: Option<TableHooks>,
    pub screen: fn(&mut Context) -> BoundScreen,
    pub import: fn(&Source) -> Imported<'_>,
    pub list: ListGames,
    pub unpack: fn(&PackedGame) -> Script,
    pub exports: fn(&Script) -> Result<Vec<Export>, FileError>,
    pub replay: fn(Script, u64) -> ReplayResult,
    /// `replay` for a background task, which can be watched and cancelled.
    pub load_replay: fn(Arc<Script>, u64, &LoadProgress) -> ReplayResult,
    pub command: fn() -> Command,
    pub run: fn(&ArgMatches, &mut CliOutput) -> Option<Result<Status>>,
    pub launch: fn(&ArgMatches, &mut dyn Any, &mut Context) -> Result<()>,
}

impl GameEntry {
    pub fn has_study_board(&self) -> bool {
        self.review_hooks.is_some_and(|hooks| hooks.study.is_some())
    }

    pub const fn of<P: GamePlugin>() -> Self {
        Self {
            id: P::Game::ID,
            title: P::TITLE,
            samples: P::SAMPLES,
            samples_first: P::SAMPLES_FIRST,
            review_hooks: P::REVIEW_HOOKS,
            table_hooks: P::TABLE_HOOKS,
            screen: |cx| BoundScreen::for_game(P::Screen::new(cx)),
            import: P::import,
            list: P::list,
            unpack: P::unpack,
            exports: |script| packing::exports(script, P::export),
            replay: |script, seed| Ok(Box::new(Replay::<P::Game>::new(script, seed)?)),
            load_replay: |script, seed, progress| {
                Ok(Box::new(Replay::<P::Game>::load(script, seed, progress)?))
            },
            command: || P::Args::augment_args(Command::new(P::Game::ID)),
            run: |matches, out| match P::Args::from_arg_matches(matches) {
                Ok(args) => P::run(&args, out),
                Err(usage) => Some(Err(usage.into())),
            },
            launch: |matches, screen, cx| {
                let args = P::Args::from_arg_matches(matches)?;
                screen.downcast_mut().map_or(Ok(()), |screen| P::launch(&args, screen, cx))
            },
        }
    }
}
