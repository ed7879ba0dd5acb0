//! The review of a game: each player's growth by turn, their luck in battle, and every turn on the map.

mod charts;
mod levels;
mod luck;
mod screen;
mod stats;
mod turns;

use std::io::Write;

use color_eyre::Result;
use serde_json::json;

use crate::output::CliOutput;
use crate::plugin::ReviewHooks;
use crate::screen::BoundScreen;
use crate::session::Record;
pub use screen::ReviewScreen;
use stats::{GameStats, Measure};

pub const REVIEW_HOOKS: ReviewHooks = ReviewHooks {
    review: |record, cx| Ok(BoundScreen::new(ReviewScreen::of_record(record, cx))),
    study: None,
    print,
    puzzles: None,
    levels: Some(levels::LEVEL_HOOKS),
};

/// A line for each player.
fn print(record: Record, game: usize, out: &mut CliOutput) -> Result<()> {
    let snapshot = stats::last_game(record, |_| true)?;
    let Some(dealt) = snapshot.view().game() else { return Ok(()) };
    let stats = GameStats::of(snapshot.view(), dealt);
    for (seat, (name, luck)) in stats.names.iter().zip(&stats.luck).enumerate() {
        let [territories, armies, income] = Measure::ALL.map(|measure| stats.series(seat, measure));
        let [expected_lost, expected_killed] =
            [luck.expected_lost, luck.expected_killed].map(|armies| (armies * 10.0).round() / 10.0);
        if out.json {
            out.object(&json!({
                "game": game, "player": name, "territories": territories, "armies": armies, "income": income,
                "lost": luck.lost, "expected_lost": expected_lost, "killed": luck.killed,
                "expected_killed": expected_killed, "luck": luck.rating(),
            }))?;
        } else {
            let [territories, armies] =
                [territories, armies].map(|series| series.into_iter().max().unwrap_or(0));
            let name = stats.title(seat);
            writeln!(out, "{name}: at most {territories} territories and {armies} armies.")?;
            let (lost, killed, rating) = (luck.lost, luck.killed, luck.rating());
            writeln!(
                out,
                "  Lost {lost} ({expected_lost} expected), killed {killed} ({expected_killed} expected): {rating}."
            )?;
        }
    }
    Ok(())
}
