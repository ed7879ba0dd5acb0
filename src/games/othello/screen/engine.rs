//! What the controller needs of Othello: its moves, its pacing and its searches.

use std::time::Duration;

use crate::controller::{self, Change, Schedule, SearchContext, TurnGame};
use crate::games::othello::Square;
use crate::games::othello::game::OthelloGame;
use crate::games::othello::search::{Engine, Rated};
use crate::session::Seated;

/// From one move to the computer's, so that the player sees each of them.
const REPLY_PAUSE: Duration = Duration::from_millis(650);
const HINT_TIME: Duration = Duration::from_millis(250);
const MAX_THREADS: usize = 8;
/// Deep enough to reach the end of any game.
const FULL_DEPTH: u8 = 60;
/// The analysis stops here, so that a board left alone goes quiet.
const DEEPEST_ESTIMATE: u8 = 18;
const MOST_EMPTIES_SOLVED: usize = 24;

impl TurnGame for OthelloGame {
    /// Every legal move, best first.
    type Analysis = Vec<Rated>;
    /// The longest that the computer may think.
    type Limits = Duration;
    type Engine = Engine;

    fn latest_move(&self) -> Option<Square> {
        self.board.moves().next_back()
    }

    fn has_human_move(&self) -> bool {
        let mut plies = self.board.plies.iter().zip(self.board.start.turn() as usize..);
        plies.any(|(ply, turn)| ply.is_some() && self.is_human(turn % 2))
    }

    fn pause_after(&self, change: Change) -> Option<Duration> {
        (change == Change::Played).then_some(REPLY_PAUSE)
    }
}

impl controller::Engine<OthelloGame> for Engine {
    const SCHEDULE: Schedule = Schedule::MostUrgent;

    fn create() -> Self {
        // One core is left to the screen.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self::new((cores - 1).clamp(1, MAX_THREADS))
    }

    fn computer_move(
        &mut self,
        game: &OthelloGame,
        time: Duration,
        search: SearchContext<'_>,
    ) -> Option<Square> {
        let level = game.computer_to_move()?;
        let best = self.choose(&game.board.position, level, time, search.seed, search.cancelled)?;
        Some(best.square)
    }

    fn hint(&mut self, game: &OthelloGame, search: SearchContext<'_>) -> Option<Square> {
        let position = &game.board.position;
        Some(self.choose_at_depth(position, FULL_DEPTH, HINT_TIME, search.cancelled)?.square)
    }

    fn analyse_moves(
        &mut self,
        game: &OthelloGame,
        _: Vec<Rated>,
        search: SearchContext<'_>,
        report: &dyn Fn(Vec<Rated>),
    ) {
        let can_solve = game.board.empties() <= MOST_EMPTIES_SOLVED;
        let depth = if can_solve { FULL_DEPTH } else { DEEPEST_ESTIMATE };
        self.analyse(&game.board.position, depth, search.cancelled, &mut |values| {
            report(values.to_vec());
        });
    }

    fn best_move(analysis: &Vec<Rated>) -> Option<Square> {
        analysis.first().map(|best| best.square)
    }
}
