//! The engine's work on the position in view, done on another thread.

use std::time::Duration;

use crate::games::othello::search::{Engine, Level, Rated};
use crate::games::othello::state::GameState;
use crate::games::othello::{Position, Square};
use crate::runtime::Worker;
use crate::screen::Context;

const HINT_TIME: Duration = Duration::from_millis(250);
/// The analysis stops here, so that a board left alone goes quiet.
const DEEPEST_ESTIMATE: u8 = 18;
const MOST_EMPTIES_SOLVED: usize = 24;

/// What is wanted of the engine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Move(Level, Duration),
    Hint,
    Analyse,
}

enum Finding {
    Choice(Square),
    Values(Vec<Rated>),
}

/// Starts afresh whenever the position or the task changes, and forgets what it had found.
pub struct Thinker {
    worker: Worker<Engine, Finding>,
    subject: Option<(Position, Task)>,
    /// The answer to [`Task::Move`] or [`Task::Hint`].
    pub choice: Option<Square>,
    /// Every legal move, best first, as far as [`Task::Analyse`] has got.
    pub values: Vec<Rated>,
}

impl Thinker {
    pub fn new() -> Self {
        // One core is left to the screen.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let worker = Worker::new(Engine::new((cores - 1).clamp(1, 8)));
        Self { worker, subject: None, choice: None, values: Vec::new() }
    }

    /// Turns to `task` on `board`, and takes in what has been found about it.
    pub fn attend(&mut self, board: &GameState, task: Option<Task>, cx: &mut Context) {
        let subject = task.map(|task| (board.position, task));
        if subject != self.subject {
            (self.subject, self.choice, self.values) = (subject, None, Vec::new());
            match task {
                Some(task) => self.start(board, task, cx),
                None => self.worker.stop(),
            }
        }
        while let Some(finding) = self.worker.poll() {
            match finding {
                Finding::Choice(square) => self.choice = Some(square),
                Finding::Values(values) => self.values = values,
            }
        }
    }

    fn start(&mut self, board: &GameState, task: Task, cx: &mut Context) {
        let (position, seed) = (board.position, cx.seed());
        let depth = if board.empties() <= MOST_EMPTIES_SOLVED { 60 } else { DEEPEST_ESTIMATE };
        self.worker.start(&cx.waker, move |engine, reporter| {
            let stop = reporter.cancelled();
            let choice = match task {
                Task::Move(level, time) => engine.choose(&position, level, time, seed, stop),
                Task::Hint => engine.choose_at_depth(&position, 60, HINT_TIME, stop),
                Task::Analyse => {
                    return engine.analyse(&position, depth, stop, &mut |values| {
                        reporter.report(Finding::Values(values.to_vec()));
                    });
                }
            };
            choice.map(|best| reporter.report(Finding::Choice(best.square)));
        });
    }
}
