//! What the controller needs of Othello: its moves, its pacing and its searches.

use std::time::Duration;

use crate::controller::{self, Change, Schedule, SearchContext, TurnGame};
use crate::games::othello::Square;
use crate::games::othello::game::{Command, OthelloGame};
use crate::games::othello::search::{Engine, Level, Rated, TimeLeft, book};
use crate::session::Seated;

/// From one move to the computer's, so that the player sees each of them.
const REPLY_PAUSE: Duration = Duration::from_millis(650);
/// On a clock, that pause takes no more than one part in this many of the time left.
const PAUSE_DIVISOR: u32 = 40;
const HINT_TIME: Duration = Duration::from_millis(250);
const MAX_THREADS: usize = 8;
/// Deep enough to reach the end of any game.
const FULL_DEPTH: u8 = 60;
/// The analysis stops here, so that a board left alone goes quiet.
const DEEPEST_ESTIMATE: u8 = 18;
const MOST_EMPTIES_SOLVED: usize = 24;

/// What the player has chosen about the computer's moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ComputerOptions {
    /// The longest that it may think in a game without clocks.
    pub move_time: Duration,
    pub uses_book: bool,
}

impl TurnGame for OthelloGame {
    /// Every legal move, best first.
    type Analysis = Vec<Rated>;
    type Limits = ComputerOptions;
    type Engine = Engine;

    fn latest_move(&self) -> Option<Square> {
        self.board.moves().next_back()
    }

    fn has_human_move(&self) -> bool {
        let plies = self.board.plies.iter().zip(self.board.start.turn() as usize..);
        let mut chosen = plies.filter(|(ply, _)| ply.is_some()).skip(self.setup.random_moves);
        chosen.any(|(_, turn)| self.is_human(turn % 2))
    }

    fn pause_after(&self, change: Change) -> Option<Duration> {
        let most = self.running_clock().map_or(REPLY_PAUSE, |left| left / PAUSE_DIVISOR);
        (change == Change::Played).then_some(REPLY_PAUSE.min(most))
    }

    fn with_time(&self, command: &Command, used: Duration) -> Option<Command> {
        let (Command::Place(square) | Command::Timed(square, _)) = *command else { return None };
        let is_late = used >= self.board.clocks?.remaining(self.board.turn()?);
        let used = Duration::from_millis(used.as_millis() as u64 / 100 * 100);
        Some(if is_late { Command::Timeout } else { Command::Timed(square, used) })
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
        options: ComputerOptions,
        search: SearchContext<'_>,
    ) -> Option<Square> {
        let level = game.computer_to_move()?;
        let (position, SearchContext { seed, cancelled }) = (&game.board.position, search);
        if options.uses_book
            && level == Level::TOP
            && let Some(square) = book::choose(position, seed)
        {
            return Some(square);
        }
        let best = match game.board.clocks {
            Some(clocks) => {
                let remaining = clocks.remaining(position.turn());
                let time = TimeLeft { remaining, increment: clocks.increment };
                self.choose_on_clock(position, level, time, seed, cancelled)
            }
            None => self.choose(position, level, options.move_time, seed, cancelled),
        };
        Some(best?.square)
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
