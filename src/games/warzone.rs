//! Warzone: everyone writes orders, and then all orders run.
//!
//! Read a [`Map`] through a [`Draft`], and play on it with a [`Match`].

mod cli;
mod completion;
mod computer;
mod engine;
mod library;
mod machine;
mod map;
mod notation;
mod players;
mod renderer;
mod review;
mod rules;
mod runner;
mod screen;
mod script;
mod session;
mod tournament;

use color_eyre::Result;
use include_dir::{Dir, include_dir};

pub use computer::Strategy;
pub use library::{DealError, IssueError, Match};
pub use map::{
    Continent, ContinentId, Draft, LookupError, Map, Problem, Strictness, Territory, TerritoryId,
};
pub use rules::{
    Amount, Armies, Board, Card, Cards, Forecast, Front, MAX_PLAYERS, Odds, Order, PlayerId,
    PlayerView, Standing,
};

use crate::app::{Imported, Kit, Lessons};
use crate::cli::{Shell, Status};
use crate::session::Source;

pub(crate) struct Warzone;

impl Kit for Warzone {
    const TITLE: &'static str = "Warzone";
    const SAMPLES: &'static Dir<'static> = &include_dir!("$CARGO_MANIFEST_DIR/samples/warzone");
    const REVIEW_HOOKS: Option<Lessons> = Some(review::REVIEW_HOOKS);

    type Game = engine::Engine;
    type Screen = screen::WarzoneScreen;
    type Args = cli::Args;

    fn import(source: &Source) -> Imported<'_> {
        let text = source.text().ok().filter(|text| script::is_script(text))?;
        Some(Ok(script::read(text).alone()))
    }

    fn run(args: &Self::Args, shell: &mut Shell) -> Option<Result<Status>> {
        args.run(shell)
    }
}

#[cfg(test)]
mod tests;
