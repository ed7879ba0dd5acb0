//! Cell Ownership: two players claim the cells of a board and give them values.
//!
//! `rules` has the types, `notation` reads and writes them as text, and `game` joins the two for a
//! session. `screen` is the tab, and `cli` the command.

mod cli;
mod game;
mod notation;
mod rules;
mod screen;

use color_eyre::Result;
use include_dir::{Dir, include_dir};

pub use rules::{Board, BoardError, MAX_SIDE, Player};

use crate::output::{CliOutput, Status};
use crate::plugin::{GamePlugin, Imported};
use crate::session::Script;
use crate::text::Source;
use notation::file;

/// Registers the game, its tab and its command with the application.
pub(crate) struct OwnershipPlugin;

impl GamePlugin for OwnershipPlugin {
    const TITLE: &'static str = "Ownership";
    const SAMPLES: &'static Dir<'static> = &include_dir!("$CARGO_MANIFEST_DIR/samples/ownership");
    const SAMPLES_FIRST: bool = true;

    type Game = rules::OwnershipGame;
    type Screen = screen::OwnershipScreen;
    type Args = cli::Args;

    fn import(source: &Source) -> Imported<'_> {
        let text = source.text().ok().filter(|text| file::is_command_file(text))?;
        Some(file::script(text).map(Script::alone))
    }

    fn run(args: &Self::Args, out: &mut CliOutput) -> Option<Result<Status>> {
        args.run(out)
    }
}

#[cfg(test)]
mod tests;
