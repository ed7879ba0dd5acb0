//! Learning from games: the review, puzzles from lost chances, and results by level.
//!
//! It names no game. A game of turns supplies its judgement through [`Reviewable`] and [`Judge`].

mod assessment;
mod judge;
mod layout;
mod print;
mod puzzles;
mod results;
mod screen;

pub use assessment::Mark;
pub use judge::{Comparison, Effort, Judge, Paints, Pointer, Ranked, Reviewable, Worth};

use crate::app::{Binding, Context, Cover, Entry, Ladder, Lessons, Screen, keys};
use crate::runtime::Key;
use crate::session::{Game, Record, Session, Tone};

/// Everything that this module can do for a game of turns.
pub const fn lessons<G: Reviewable + Ranked>() -> Lessons {
    Lessons {
        review: Cover::on::<screen::ReviewScreen<G>>,
        print: print::review::<G>,
        puzzles: Some(Cover::new::<puzzles::PuzzleScreen<G>>),
        ladder: Some(Ladder {
            levels: G::levels,
            standing: |record| Ok(Session::<G>::resume(record, 0)?.game().standing()),
            setup: G::setup_against,
        }),
    }
}

/// Opens the review of `record` over the current tab, or says why there is none.
pub fn open(record: Record, cx: &mut Context) {
    let Some(entry) = cx.game(record.game()) else { return };
    match entry.lessons.map(|lessons| (lessons.review)(record.fork(), cx)) {
        Some(Ok(cover)) => cx.cover(Some(cover)),
        Some(Err(problem)) => {
            cx.notify(Tone::Warning, format!("There is no review: {}.", problem.cause))
        }
        None => cx.notify(Tone::Warning, format!("There is no review: {}.", has_none(entry))),
    }
}

/// Why a game without [`Lessons`] has no review.
pub fn has_none(entry: &Entry) -> String {
    format!("{} has no opponent whose choices could be weighed against yours", entry.title)
}

pub fn open_puzzles(game: &str, cx: &mut Context) {
    let cover = cx.game(game).and_then(|entry| entry.lessons?.puzzles).map(|open| open(cx));
    cx.cover(cover);
}

pub fn open_results(cx: &mut Context) {
    let cover = Cover::new::<results::ResultsScreen>(cx);
    cx.cover(Some(cover));
}

/// The key that reviews a screen's own game.
pub fn review_binding<S: Screen>() -> Binding<S> {
    let review: fn(&mut S, &mut Context) =
        |screen, cx| screen.record().into_iter().for_each(|record| open(record.clone(), cx));
    Binding::new(keys::REVIEW, "review", review).explained("look back over this game")
}

/// The keys that lead to the puzzles of `G` and to the results.
pub fn practice_bindings<S, G: Reviewable>() -> [Binding<S>; 2] {
    [
        Binding::new(keys::PUZZLES, "puzzles", |_, cx| open_puzzles(G::ID, cx))
            .explained("puzzles from the chances that you missed"),
        results_binding(),
    ]
}

pub fn results_binding<S>() -> Binding<S> {
    Binding::new(keys::RESULTS, "results", |_, cx| open_results(cx))
        .explained("your results at each level, and the level to try next")
}

/// The key that takes a review, a puzzle or the results off the tab.
pub fn back_binding<S>() -> Binding<S> {
    Binding::new(&[Key::ESC], "back", |_, cx| cx.cover(None))
        .explained("stop, and go back to the tab")
}

/// The key for a new game, on a screen that covers a tab.
pub fn new_game_binding<S, G: Game>() -> Binding<S> {
    Binding::new(keys::NEW, "new", |_, cx| cx.play(G::ID, None))
        .explained("new game")
        .in_help_only()
}

#[cfg(test)]
mod tests;
