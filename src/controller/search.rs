//! Runs a game's engine on another thread, and keeps its results for the position in view.

use super::game::{Engine, Schedule, SearchContext, TurnGame};
use crate::runtime::{Reporter, Worker};
use crate::screen::Context;
use crate::session::Turns;

/// What is wanted of the engine, most urgent first.
#[derive(Clone, Copy, PartialEq)]
pub struct Tasks<Limits> {
    pub computer_move: Option<Limits>,
    pub hint: bool,
    pub analysis: bool,
}

impl<Limits> Tasks<Limits> {
    fn is_empty(&self) -> bool {
        self.computer_move.is_none() && !self.hint && !self.analysis
    }
}

enum Report<G: TurnGame> {
    ComputerMove(G::Move),
    Hint(G::Move),
    Analysis(G::Analysis),
}

/// An engine at work on one position, and what it has found.
pub struct BackgroundSearch<G: TurnGame> {
    worker: Worker<G::Engine, Report<G>>,
    /// What the worker was last started on. `None` after a change of position.
    tasks: Option<Tasks<G::Limits>>,
    seed: u64,
    may_ponder: bool,
    is_pondering: bool,
    computer_move: Option<G::Move>,
    hint: Option<G::Move>,
    analysis: G::Analysis,
}

impl<G: TurnGame> BackgroundSearch<G> {
    pub fn new(game: &G, cx: &mut Context) -> Self {
        let mut search = Self {
            worker: Worker::new(G::Engine::create()),
            tasks: None,
            seed: 0,
            may_ponder: true,
            is_pondering: false,
            computer_move: None,
            hint: None,
            analysis: G::Analysis::default(),
        };
        search.set_position(game, cx);
        search
    }

    /// Stops, and forgets the last position.
    pub fn set_position(&mut self, game: &G, cx: &mut Context) {
        let was_pondered = self.is_pondering && !game.is_human(game.position().to_move());
        if G::Engine::SCHEDULE == Schedule::AllInTurn && !was_pondered {
            self.seed = cx.seed();
        }
        self.is_pondering = self.may_ponder && G::Engine::ponders(game);
        self.tasks = None;
        self.worker.stop();
        self.clear_results();
    }

    /// For an engine that makes no moves, and so has no answers to prepare.
    pub fn stop_pondering(&mut self) {
        self.may_ponder = false;
        self.is_pondering = false;
    }

    pub fn computer_move(&self) -> Option<G::Move> {
        self.computer_move
    }

    pub fn hint(&self) -> Option<G::Move> {
        self.hint
    }

    pub fn analysis(&self) -> &G::Analysis {
        &self.analysis
    }

    /// Takes in the engine's reports, and restarts it if something else is `wanted` now.
    pub fn update(&mut self, game: &G, wanted: Tasks<G::Limits>, cx: &mut Context) {
        while let Some(report) = self.worker.poll() {
            match report {
                Report::ComputerMove(chosen) => self.computer_move = Some(chosen),
                Report::Hint(hint) => self.hint = Some(hint),
                Report::Analysis(analysis) => self.analysis = analysis,
            }
        }
        let tasks = self.schedule(wanted);
        if self.tasks.replace(tasks) != Some(tasks) {
            self.restart(game, tasks, cx);
        }
    }

    fn schedule(&self, wanted: Tasks<G::Limits>) -> Tasks<G::Limits> {
        match G::Engine::SCHEDULE {
            Schedule::MostUrgent => Tasks {
                hint: wanted.hint && !wanted.analysis,
                analysis: wanted.analysis && wanted.computer_move.is_none(),
                ..wanted
            },
            // A hint that is found stays on the list, or the tasks after it would start again.
            Schedule::AllInTurn => Tasks { hint: wanted.hint || self.hint.is_some(), ..wanted },
        }
    }

    fn restart(&mut self, game: &G, tasks: Tasks<G::Limits>, cx: &mut Context) {
        let starts_afresh = G::Engine::SCHEDULE == Schedule::MostUrgent;
        if starts_afresh {
            self.clear_results();
        }
        if game.is_finished() || (tasks.is_empty() && !self.is_pondering) {
            return self.worker.stop();
        }
        if starts_afresh {
            self.seed = cx.seed();
        }
        let (game, known, seed) = (game.clone(), self.analysis.clone(), self.seed);
        let ponders = self.is_pondering;
        self.worker.start(&cx.waker, move |engine, reporter| {
            let search = SearchContext { seed, cancelled: reporter.cancelled() };
            run(engine, &game, tasks, known, search, reporter);
            if ponders && !search.is_cancelled() {
                engine.ponder(&game, search);
            }
        });
    }

    fn clear_results(&mut self) {
        self.computer_move = None;
        self.hint = None;
        self.analysis = G::Analysis::default();
    }
}

/// The worker thread's part: each of `tasks` in turn.
fn run<G: TurnGame>(
    engine: &mut G::Engine,
    game: &G,
    tasks: Tasks<G::Limits>,
    known: G::Analysis,
    search: SearchContext<'_>,
    reporter: &Reporter<Report<G>>,
) {
    let found = match tasks.computer_move {
        Some(limits) => engine.computer_move(game, limits, search).map(Report::ComputerMove),
        None if tasks.hint => engine.hint(game, search).map(Report::Hint),
        None => None,
    };
    if let Some(report) = found {
        reporter.report(report);
    }
    if tasks.analysis && !search.is_cancelled() {
        engine.analyse_moves(game, known, search, &|analysis| {
            reporter.report(Report::Analysis(analysis));
        });
    }
}
