//! Cell Ownership: two players claim the cells of a board and give them values.

mod board;
mod cli;
mod command;
mod file;
mod game;
mod screen;
mod view;

use color_eyre::Result;
use include_dir::{Dir, include_dir};

pub use board::{Board, BoardError, MAX_SIDE, Player};

use crate::app::{Imported, Kit};
use crate::cli::{Shell, Status};
use crate::session::{Script, Source};

pub(crate) struct Ownership;

impl Kit for Ownership {
    const TITLE: &'static str = "Ownership";
    const SAMPLES: &'static Dir<'static> = &include_dir!("$CARGO_MANIFEST_DIR/samples/ownership");
    const SAMPLES_FIRST: bool = true;

    type Game = game::OwnershipGame;
    type Screen = screen::OwnershipScreen;
    type Args = cli::Args;

    fn import(source: &Source) -> Imported<'_> {
        let text = source.text().ok().filter(|text| file::is_command_file(text))?;
        Some(file::script(text).map(Script::alone))
    }

    fn run(args: &Self::Args, shell: &mut Shell) -> Option<Result<Status>> {
        args.run(shell)
    }
}

#[cfg(test)]
mod tests;
