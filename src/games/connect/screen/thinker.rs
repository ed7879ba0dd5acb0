//! All the thinking about the position in view, done on another thread.

use std::sync::atomic::AtomicBool;

use super::super::analysis::MoveEvaluation;
use super::super::bits::COLUMNS;
use super::super::computer::{Computer, Level};
use super::super::game::ConnectGame;
use super::super::rules::{Board, Rules};
use super::super::setup::Player;
use super::super::solver::Cancelled;
use crate::runtime::Worker;
use crate::screen::Context;
use crate::session::Turns;

const FROM_THE_CENTRE: [usize; COLUMNS] = [3, 2, 4, 1, 5, 0, 6];

/// What is known of one column.
#[derive(Clone, Debug, Default)]
pub struct Column {
    pub verdict: Option<MoveEvaluation>,
    /// The columns played from this one to the end, if that is near.
    pub line: Vec<usize>,
}

enum Finding {
    Choice(usize),
    Hint(usize),
    Evaluation(usize, MoveEvaluation),
    Line(usize, Vec<usize>),
}

/// What there is to find out, in order of urgency.
#[derive(Clone, Copy)]
struct Agenda {
    board: Board,
    /// Decides the computer's next move, so that pondering finds the very move that it will play.
    seed: u64,
    choice: Option<Level>,
    hint: bool,
    analysis: bool,
    /// Whether to work out the solver's answer to each move that the player could make.
    ponder: bool,
}

pub struct Thinker {
    worker: Worker<Computer, Finding>,
    agenda: Agenda,
    /// Whether the agenda has changed since the job began.
    stale: bool,
    choice: Option<usize>,
    hint: Option<usize>,
    pub columns: [Column; COLUMNS],
}

impl Thinker {
    pub fn new(game: &ConnectGame, analysis: bool, cx: &mut Context) -> Self {
        let (worker, agenda) =
            (Worker::new(Computer::new()), Agenda::of(game, analysis, cx.seed()));
        let (choice, hint, columns) = Default::default();
        Self { worker, agenda, stale: true, choice, hint, columns }
    }

    /// Drops all thought of the last position.
    pub fn turn_to(&mut self, game: &ConnectGame, analysis: bool, cx: &mut Context) {
        let pondered = self.agenda.ponder && game.player_to_move() != Player::Human;
        let seed = if pondered { self.agenda.seed } else { cx.seed() };
        self.worker.stop();
        (self.agenda, self.stale) = (Agenda::of(game, analysis, seed), true);
        (self.choice, self.hint, self.columns) = Default::default();
    }

    pub fn want_hint(&mut self) {
        self.stale |= !std::mem::replace(&mut self.agenda.hint, true);
    }

    pub fn want_analysis(&mut self, wanted: bool) {
        self.stale |= std::mem::replace(&mut self.agenda.analysis, wanted) != wanted;
    }

    /// The move of the computer whose turn it is.
    pub fn choice(&self) -> Option<usize> {
        self.choice
    }

    pub fn hint(&self) -> Option<usize> {
        self.hint
    }

    pub fn is_seeking_hint(&self) -> bool {
        self.agenda.hint && self.hint.is_none()
    }

    /// Whether [`Thinker::catch_up`] has a job to start.
    pub fn is_stale(&self) -> bool {
        self.stale
    }

    /// Takes in what has been found, and starts a job if there is something new to do.
    pub fn catch_up(&mut self, cx: &Context) {
        while let Some(finding) = self.worker.poll() {
            match finding {
                Finding::Choice(column) => self.choice = Some(column),
                Finding::Hint(column) => self.hint = Some(column),
                Finding::Evaluation(column, verdict) => {
                    self.columns[column].verdict = Some(verdict)
                }
                Finding::Line(column, line) => self.columns[column].line = line,
            }
        }
        match (std::mem::take(&mut self.stale), self.agenda) {
            (true, agenda) if agenda.has_work() => {
                self.worker.start(&cx.waker, move |computer, reporter| {
                    let report = |finding| reporter.report(finding).then_some(()).ok_or(Cancelled);
                    let _ = agenda.work(computer, reporter.cancelled(), report);
                });
            }
            (true, _) => self.worker.stop(),
            (false, _) => {}
        }
    }
}

impl Agenda {
    fn of(game: &ConnectGame, analysis: bool, seed: u64) -> Self {
        let choice = match game.player_to_move() {
            Player::Computer(level) => Some(level),
            Player::Human => None,
        };
        let next = game.setup.player(game.setup.colour(game.board.next_seat()));
        let ponder = choice.is_none()
            && game.setup.rules == Rules::CLASSIC
            && next == Player::Computer(Level::Perfect);
        Self { board: game.board, seed, choice, hint: false, analysis, ponder }
    }

    fn has_work(&self) -> bool {
        self.board.outcome().is_none()
            && (self.choice.is_some() || self.hint || self.analysis || self.ponder)
    }

    fn work(
        &self,
        computer: &mut Computer,
        cancel: &AtomicBool,
        report: impl Fn(Finding) -> Result<(), Cancelled>,
    ) -> Result<(), Cancelled> {
        let board = &self.board;
        let columns =
            || FROM_THE_CENTRE.into_iter().filter(|&column| board.landing(column).is_some());
        if let Some(level) = self.choice.or(self.hint.then_some(Level::Perfect))
            && let Some(column) = computer.choose_until(board, level, self.seed, cancel)?
        {
            report(if self.hint { Finding::Hint(column) } else { Finding::Choice(column) })?;
        }
        let mut verdicts = Vec::new();
        for column in columns().filter(|_| self.analysis) {
            let verdict = computer.evaluate_column(board, column, cancel)?;
            report(Finding::Evaluation(column, verdict))?;
            verdicts.push((column, verdict));
        }
        for (column, verdict) in verdicts {
            report(Finding::Line(
                column,
                computer.principal_variation(board, column, verdict, cancel)?,
            ))?;
        }
        for column in columns().filter(|_| self.ponder) {
            computer.choose_until(&board.after(column), Level::Perfect, self.seed, cancel)?;
        }
        Ok(())
    }
}
