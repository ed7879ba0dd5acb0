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
mod map_state;
mod notation;
mod players;
mod renderer;
mod review;
mod rules;
mod runner;
mod screen;
mod script;
mod table;
mod table_seat;
mod tournament;
mod warlight;

use color_eyre::Result;
use include_dir::{Dir, include_dir};

pub use computer::Strategy;
#[cfg(feature = "warzone-trainer")]
pub use computer::train;
pub use library::{DealError, IssueError, Match};
pub use map::{
    Continent, ContinentId, Draft, LookupError, Map, Problem, Strictness, Territory, TerritoryId,
};
pub use notation::ParseRulesError;
pub use rules::{
    Amount, Armies, Board, Card, Cards, Forecast, Front, MAX_PLAYERS, Odds, Order, PlayerId,
    PlayerView, Rules, RulesMismatch, Sight, Standing,
};

#[cfg(any(test, fuzzing))]
pub(crate) use warlight::targets;

use crate::output::{CliOutput, Status};
use crate::plugin::{GamePlugin, Imported, ReviewHooks};
use crate::table::TableHooks;
use crate::text::Source;

pub(crate) struct Warzone;

impl GamePlugin for Warzone {
    const TITLE: &'static str = "Warzone";
    const SAMPLES: &'static Dir<'static> = &include_dir!("$CARGO_MANIFEST_DIR/samples/warzone");
    const REVIEW_HOOKS: Option<ReviewHooks> = Some(review::REVIEW_HOOKS);
    const TABLE_HOOKS: Option<TableHooks> = Some(TableHooks::of::<table::WarzoneTable>());

    type Game = engine::Engine;
    type Screen = screen::WarzoneScreen;
    type Args = cli::Args;

    fn import(source: &Source) -> Imported<'_> {
        let text = source.text().ok().filter(|text| script::is_script(text))?;
        Some(Ok(script::read(text).alone()))
    }

    fn run(args: &Self::Args, out: &mut CliOutput) -> Option<Result<Status>> {
        args.run(out)
    }
}

#[cfg(test)]
mod tests;
