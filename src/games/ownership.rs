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

use crate::app::Kit;
use crate::cli::{Shell, Status};
use crate::session::{FileError, Script, Source};

pub(crate) struct Ownership;

impl Kit for Ownership {
    const TITLE: &'static str = "Ownership";
    const SAMPLES: &'static Dir<'static> = &include_dir!("$CARGO_MANIFEST_DIR/samples/ownership");
    const SAMPLES_FIRST: bool = true;

    type Game = game::OwnershipGame;
    type Screen = screen::OwnershipScreen;
    type Args = cli::Args;

    fn import(source: &Source) -> Option<Result<Vec<Script>, FileError>> {
        let text = source.text().ok().filter(file::is_command_file)?;
        Some(file::script(&text).map(|script| vec![script]))
    }

    fn run(args: &Self::Args, shell: &mut Shell) -> Option<Result<Status>> {
        args.run(shell)
    }
}

#[cfg(test)]
mod tests;
