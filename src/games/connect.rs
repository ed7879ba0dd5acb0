//! Connect 4 and ConnectN: two or three players drop discs to make a line of three to six.
//!
//! A [`Board`] plays by any [`Rules`]. The [`Solver`] finds the exact result of the classic game.
//!
//! ```
//! use gameboard::games::connect::{Board, Outcome, Position, Rules, Solver};
//!
//! let mut board = Board::from_moves(Rules::CLASSIC, "445566")?;
//! assert_eq!(Solver::new().solve(&Position::try_from(&board)?), 18);
//! board.play(2)?;
//! assert_eq!(board.outcome(), Some(Outcome::Won(0)));
//!
//! let three_handed = Board::from_moves(Rules::new(3, 3)?, "17217265")?;
//! assert_eq!(three_handed.to_move(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod bits;
mod cli;
mod computer;
mod file;
mod game;
mod notation;
mod reasons;
mod review;
mod rules;
mod screen;
mod setup;
mod solver;
mod study;
mod view;

use color_eyre::Result;
use include_dir::{Dir, include_dir};

pub use bits::{COLUMNS, ROWS};
pub use computer::{Computer, Level};
pub use rules::{Board, MoveError, MovesError, Rules, RulesError};
#[cfg(feature = "connect-book")]
pub use solver::generate_book;
pub use solver::{Cancelled, Position, PositionError, Solver};

use crate::controller::TurnTable;
use crate::output::{CliOutput, Status};
use crate::plugin::{Export, GamePlugin, Imported, ReviewHooks};
use crate::screen::Context;
pub use crate::session::Outcome;
use crate::session::Script;
use crate::table::TableHooks;
use crate::text::{FileError, Source};

/// Connect as a plugin of the application.
pub(crate) struct Connect;

impl GamePlugin for Connect {
    const TITLE: &'static str = "Connect 4";
    const SAMPLES: &'static Dir<'static> = &include_dir!("$CARGO_MANIFEST_DIR/samples/connect");
    const REVIEW_HOOKS: Option<ReviewHooks> = Some(crate::study::hooks::<game::ConnectGame>());
    const TABLE_HOOKS: Option<TableHooks> =
        Some(TableHooks::of::<TurnTable<screen::ConnectScreen>>());

    type Game = game::ConnectGame;
    type Screen = screen::ConnectScreen;
    type Args = cli::Args;

    fn import(source: &Source) -> Imported<'_> {
        file::scripts(source.text().ok()?)
    }

    fn export(game: &Self::Game, _: &Script) -> Result<Vec<Export>, FileError> {
        Ok(vec![Export { format: "move string", extension: "txt", text: file::write(game) }])
    }

    fn run(args: &Self::Args, out: &mut CliOutput) -> Option<Result<Status>> {
        args.run(out)
    }

    fn launch(args: &Self::Args, screen: &mut Self::Screen, cx: &mut Context) -> Result<()> {
        screen.launch(args.rules()?, cx);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
