//! The marks for a game's moves, puzzles from its missed chances, and results by level.
//!
//! They work for any game for two that implements [`Reviewable`] and [`ComputerLevels`].

mod analyser;
mod board;
mod history;
mod mark;
mod moves;
mod print;
mod puzzles;
mod results;
mod traits;
mod typing;

pub use analyser::{Analyser, Comparison, Effort, MoveValue};
pub use board::{ChartColours, Highlight, ReviewBoard, board_and_side};
pub use history::MoveHistory;
pub use mark::Mark;
pub use moves::{ReviewedMove, record_with_setup};
pub use print::print;
pub use traits::{ComputerLevels, Reviewable, ValueScale};
pub use typing::{NameMatch, TypedName};

use crate::plugin::{GameEntry, LevelHooks};
use crate::runtime::Key;
use crate::screen::{Binding, BoundScreen, Context, GameScreen, Route, keys};
use crate::session::{Game, Record, Session};
use crate::text::FileError;

pub const fn level_hooks<G: Reviewable + ComputerLevels>() -> LevelHooks {
    LevelHooks {
        names: G::level_names,
        result: |record| match record.study() {
            Some(_) => Ok(None),
            None => Ok(Session::<G>::resume(record, 0)?.game().level_result()),
        },
        new_game: |level, _| Record::new(G::ID, &G::setup_against(level).to_string()),
    }
}

pub fn puzzle_screen<G: Reviewable>(cx: &mut Context) -> BoundScreen {
    BoundScreen::new(puzzles::PuzzleScreen::<G>::new(cx))
}

/// Why a game cannot be reviewed.
#[derive(Debug, thiserror::Error)]
pub enum NoReview {
    #[error("{0} has no opponent whose choices could be weighed against yours")]
    NoOpponent(&'static str),
    #[error("{}", .0.cause)]
    Refused(#[from] FileError),
}

pub fn review_screen(
    entry: &GameEntry,
    record: &Record,
    cx: &mut Context,
) -> Result<BoundScreen, NoReview> {
    let hooks = entry.review_hooks.ok_or(NoReview::NoOpponent(entry.title))?;
    Ok((hooks.review)(record.fork(), cx)?)
}

pub fn results_screen(games: &'static [GameEntry], cx: &mut Context) -> BoundScreen {
    BoundScreen::new(results::ResultsScreen::new(games, cx))
}

/// The key that reviews a screen's own game.
pub fn review_binding<S: GameScreen>() -> Binding<S> {
    let review: fn(&mut S, &mut Context) =
        |screen, cx| cx.navigate(Route::Review(screen.record().clone()));
    Binding::new(keys::REVIEW, "review", review)
        .explained("look back over this game, and try other moves")
}

/// The keys that lead to the puzzles of `G` and to the results.
pub fn practice_bindings<S, G: Game>() -> [Binding<S>; 2] {
    [
        Binding::new(keys::PUZZLES, "puzzles", |_, cx| cx.navigate(Route::Puzzles(G::ID)))
            .explained("puzzles from the chances that you missed"),
        results_binding(),
    ]
}

pub fn results_binding<S>() -> Binding<S> {
    Binding::new(keys::RESULTS, "results", |_, cx| cx.navigate(Route::Results))
        .explained("your results at each level, and the level to try next")
}

/// The key that takes a review, a puzzle or the results off the tab.
pub fn back_binding<S>() -> Binding<S> {
    Binding::new(&[Key::ESC], "back", |_, cx| cx.navigate(Route::Back))
        .explained("stop, and go back to the tab")
}

/// The key for a new game, on a screen that is pushed over a tab.
pub fn new_game_binding<S, G: Game>() -> Binding<S> {
    Binding::new(keys::NEW, "new", |_, cx| cx.navigate(Route::NewGame(G::ID)))
        .explained("new game")
        .in_help_only()
}

#[cfg(test)]
mod tests;
