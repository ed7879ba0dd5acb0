//! What a game of turns supplies to the controller.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::review::MoveHistory;
use crate::session::Game;

/// A game of turns without secrets.
pub trait TurnGame: MoveHistory + for<'a> Game<View<'a> = &'a Self> {
    /// What is known so far of the value of each move.
    type Analysis: Clone + Default + Send;
    /// What the player has chosen about the computer's moves, such as their time.
    type Limits: Copy + PartialEq + Send;
    type Engine: Engine<Self>;

    fn latest_move(&self) -> Option<Self::Move>;

    /// Whether a person has made any of the moves so far.
    fn has_human_move(&self) -> bool;

    /// How long the computer's move waits after `change`, so that the game can be followed.
    fn pause_after(&self, change: Change) -> Option<Duration>;

    /// In a game with clocks, what to record in place of a `command` whose turn took `used`.
    fn with_time(&self, _command: &Self::Command, _used: Duration) -> Option<Self::Command> {
        None
    }
}

/// How the present position came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Played,
    Undone,
    Redone,
    Replaced,
}

/// A game's searches. They run on another thread, and only on unfinished games.
pub trait Engine<G: TurnGame>: Send + 'static {
    const SCHEDULE: Schedule;

    fn create() -> Self;

    /// The move of the computer whose turn it is.
    fn computer_move(
        &mut self,
        game: &G,
        limits: G::Limits,
        search: SearchContext<'_>,
    ) -> Option<G::Move>;

    fn hint(&mut self, game: &G, search: SearchContext<'_>) -> Option<G::Move>;

    /// Improves on what is `known`, and reports the whole analysis each time that it changes.
    fn analyse_moves(
        &mut self,
        game: &G,
        known: G::Analysis,
        search: SearchContext<'_>,
        report: &dyn Fn(G::Analysis),
    );

    /// The hint that an analysis gives. [`Schedule::MostUrgent`] needs this.
    fn best_move(_analysis: &G::Analysis) -> Option<G::Move> {
        None
    }

    /// Whether to [`Engine::ponder`] in this position.
    fn ponders(_game: &G) -> bool {
        false
    }

    /// Prepares the computer's answers while a person thinks. The answer gets the same seed.
    fn ponder(&mut self, _game: &G, _search: SearchContext<'_>) {}
}

/// How an engine shares its time when several things are wanted for one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    /// Only the first of the computer's move, the analysis and a hint. Each starts from nothing,
    /// with a seed of its own.
    MostUrgent,
    /// All of them in turn, with one seed. Results last as long as the position.
    AllInTurn,
}

/// What every search is given.
#[derive(Clone, Copy)]
pub struct SearchContext<'a> {
    pub seed: u64,
    /// Set once the result is no longer wanted.
    pub cancelled: &'a AtomicBool,
}

impl SearchContext<'_> {
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}
