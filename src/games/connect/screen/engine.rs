//! What the controller needs of Connect: its moves, its pacing and its searches.

use std::time::Duration;

use super::super::analysis::MoveEvaluation;
use super::super::computer::{Computer, Level};
use super::super::game::ConnectGame;
use super::super::rules::{Board, MAX_COLUMNS, Rules};
use super::super::setup::Player;
use crate::controller::{Change, Engine, Schedule, SearchContext, TurnGame};
use crate::session::{Seated, Turns};

/// Between the moves of a game that nobody plays in, so that it can be followed.
const SPECTATORS_PAUSE: Duration = Duration::from_millis(500);

/// What the analysis has found about one column.
#[derive(Clone, Debug, Default)]
pub struct ColumnAnalysis {
    pub evaluation: Option<MoveEvaluation>,
    /// The columns played from this one to the end, if that is near.
    pub line: Vec<usize>,
}

type Analysis = [ColumnAnalysis; MAX_COLUMNS];

impl TurnGame for ConnectGame {
    type Analysis = Analysis;
    type Limits = ();
    type Engine = Computer;

    fn latest_move(&self) -> Option<usize> {
        self.moves.last().copied()
    }

    fn has_human_move(&self) -> bool {
        (0..self.moves.len()).any(|seat| self.is_human(seat))
    }

    fn pause_after(&self, _: Change) -> Option<Duration> {
        (self.setup.humans() == 0).then_some(SPECTATORS_PAUSE)
    }
}

impl Engine<ConnectGame> for Computer {
    const SCHEDULE: Schedule = Schedule::AllInTurn;

    fn create() -> Self {
        Self::new()
    }

    fn computer_move(
        &mut self,
        game: &ConnectGame,
        (): (),
        search: SearchContext<'_>,
    ) -> Option<usize> {
        let Player::Computer(level) = game.player_to_move() else { return None };
        self.choose_until(&game.board, level, search.seed, search.cancelled).ok()?
    }

    fn hint(&mut self, game: &ConnectGame, search: SearchContext<'_>) -> Option<usize> {
        self.choose_until(&game.board, Level::Perfect, search.seed, search.cancelled).ok()?
    }

    /// Every column is evaluated before any line is sought.
    fn analyse_moves(
        &mut self,
        game: &ConnectGame,
        mut analysis: Analysis,
        search: SearchContext<'_>,
        report: &dyn Fn(Analysis),
    ) {
        let (board, cancelled) = (&game.board, search.cancelled);
        for column in open_columns(board) {
            let Ok(evaluation) = self.evaluate_column(board, column, cancelled) else { return };
            analysis[column].evaluation = Some(evaluation);
            report(analysis.clone());
        }
        for column in open_columns(board) {
            let Some(evaluation) = analysis[column].evaluation else { continue };
            let Ok(line) = self.principal_variation(board, column, evaluation, cancelled) else {
                return;
            };
            analysis[column].line = line;
            report(analysis.clone());
        }
    }

    /// Only the solver gains by it, through its transposition table.
    fn ponders(game: &ConnectGame) -> bool {
        let next = game.setup.player(game.setup.colour(game.board.next_seat()));
        game.player_to_move() == Player::Human
            && game.setup.rules == Rules::CLASSIC
            && next == Player::Computer(Level::Perfect)
    }

    fn ponder(&mut self, game: &ConnectGame, search: SearchContext<'_>) {
        for column in open_columns(&game.board) {
            let next = game.board.after(column);
            if self.choose_until(&next, Level::Perfect, search.seed, search.cancelled).is_err() {
                return;
            }
        }
    }
}

/// From the centre outwards.
fn open_columns(board: &Board) -> Vec<usize> {
    let mut columns = Vec::from_iter(board.legal_columns());
    columns.sort_by_key(|column| (2 * column + 1).abs_diff(board.rules().columns()));
    columns
}
