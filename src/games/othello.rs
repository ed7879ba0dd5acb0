//! Othello, by the official rules.
//!
//! ```
//! use gameboard::games::othello::{Color, Position};
//!
//! let mut position = Position::START;
//! let flipped = position.play("d3".parse()?)?;
//! assert_eq!(flipped.len(), 1);
//! assert_eq!(position.discs(Color::Black).len(), 4);
//! assert_eq!(position.turn(), Color::White);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cli;
mod explorer;
mod file;
mod game;
mod messages;
mod net;
mod notation;
mod openings;
mod review;
mod rules;
mod screen;
pub mod search;
mod setup;
mod sounds;
mod state;
mod study;
#[cfg(any(test, fuzzing))]
#[path = "../../tests/fuzz/othello.rs"]
pub(crate) mod targets;
mod view;

use color_eyre::Result;
use include_dir::{Dir, include_dir};

#[cfg(test)]
pub(crate) use game::OthelloGame;
pub use rules::{Color, MoveError, ParseSquareError, Position, Square, Squares};

use crate::collection::{PackedGame, PackedGames};
use crate::controller::TurnTable;
use crate::output::{CliOutput, Status};
use crate::plugin::{Export, GamePlugin, Imported, ReviewHooks};
use crate::screen::Context;
use crate::session::Script;
use crate::table::TableHooks;
use crate::text::{FileError, Source};

/// Othello as a plugin of the application.
pub(crate) struct Othello;

impl GamePlugin for Othello {
    const TITLE: &'static str = "Othello";
    const SAMPLES: &'static Dir<'static> = &include_dir!("$CARGO_MANIFEST_DIR/samples/othello");
    const REVIEW_HOOKS: Option<ReviewHooks> = Some(crate::study::hooks::<game::OthelloGame>());
    const TABLE_HOOKS: Option<TableHooks> =
        Some(TableHooks::of::<TurnTable<screen::OthelloScreen>>());

    type Game = game::OthelloGame;
    type Screen = screen::OthelloScreen;
    type Args = cli::Args;

    fn import(source: &Source) -> Imported<'_> {
        file::scripts(source).map(Ok)
    }

    fn list(source: &Source) -> Option<PackedGames<'_>> {
        explorer::list(source)
    }

    fn unpack(game: &PackedGame) -> Script {
        explorer::unpack(game)
    }

    fn export(game: &Self::Game, script: &Script) -> Result<Vec<Export>, FileError> {
        study::exports(game, script)
    }

    fn run(args: &Self::Args, out: &mut CliOutput) -> Option<Result<Status>> {
        args.run(out)
    }

    fn launch(args: &Self::Args, screen: &mut Self::Screen, cx: &mut Context) -> Result<()> {
        args.launch(screen, cx)
    }
}
