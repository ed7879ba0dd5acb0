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
mod game;
mod messages;
mod net;
mod plain;
mod rules;
mod screen;
pub mod search;
mod setup;
mod sounds;
mod view;

use color_eyre::Result;
use include_dir::{Dir, include_dir};

pub use rules::{Color, MoveError, ParseSquareError, Position, Square, Squares};

use crate::app::{Context, Kit};
use crate::cli::{Shell, Status};

pub(crate) struct Othello;

impl Kit for Othello {
    const TITLE: &'static str = "Othello";
    const SAMPLES: &'static Dir<'static> = &include_dir!("$CARGO_MANIFEST_DIR/samples/othello");

    type Game = game::OthelloGame;
    type Screen = screen::OthelloScreen;
    type Args = cli::Args;

    fn run(args: &Self::Args, shell: &mut Shell) -> Option<Result<Status>> {
        args.run(shell)
    }

    fn launch(args: &Self::Args, screen: &mut Self::Screen, cx: &mut Context) -> Result<()> {
        args.launch(screen, cx)
    }
}
