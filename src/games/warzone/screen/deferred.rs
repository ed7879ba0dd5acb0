//! A command that waits for the computers' orders, so that the screen does not.

use std::collections::VecDeque;
use std::time::Duration;

use crate::games::warzone::engine::{Engine, GameView, MAX_WATCHED_TURNS};
use crate::games::warzone::notation::Command;
use crate::runtime::Task;
use crate::screen::Context;
use crate::session::SessionHandle;
use crate::text::{Note, Tone};

/// Orders that come this soon are used in the frame that asked for them.
const FRAME_WAIT: Duration = Duration::from_millis(2);

pub struct DeferredCommand {
    pub command: Command,
    pub line: String,
    /// Whether the computers are to play on, turn after turn.
    pub auto_advance: bool,
    /// The lines that have been entered meanwhile.
    pub typed_ahead: VecDeque<String>,
    turn: Option<u32>,
    task: Task<()>,
}

impl DeferredCommand {
    /// `None` if the command can be played at once.
    pub fn if_slow(
        command: &Command,
        line: &str,
        session: &SessionHandle<Engine>,
        cx: &Context,
    ) -> Option<Self> {
        let is_slow = closes_orders(command) && has_slow_computer(session);
        let deferred = is_slow.then(|| Self::new(command.clone(), line.to_owned(), session, cx))?;
        cx.tasks.wait(&deferred.task, FRAME_WAIT).is_none().then_some(deferred)
    }

    pub fn new(
        command: Command,
        line: String,
        session: &SessionHandle<Engine>,
        cx: &Context,
    ) -> Self {
        let (guard, dice) = (session.borrow(), session.dice());
        let game = guard.view().game();
        let open = game.filter(|_| guard.view().is_taking_orders());
        let plans = open.map(|game| game.await_computers(&dice));
        let task = cx.tasks.spawn(cx.now, move |_| plans.into_iter().for_each(|plans| plans()));
        let turn = game.map(GameView::turn);
        Self { command, line, auto_advance: false, typed_ahead: VecDeque::new(), turn, task }
    }

    pub fn is_ready(&self) -> bool {
        self.task.poll().is_some()
    }

    /// Whether another screen has ended the turn meanwhile.
    pub fn is_stale(&self, session: &SessionHandle<Engine>) -> bool {
        session.borrow().view().game().map(GameView::turn) != self.turn
    }

    /// Whether it is part of a run of turns, which any key stops.
    pub fn is_watching(&self) -> bool {
        self.auto_advance || matches!(self.command, Command::Watch { .. })
    }

    pub fn note(&self) -> Note {
        let how_to_stop = if self.is_watching() { " Any key stops them." } else { "" };
        Note::new(Tone::Plain, format!("The computers are thinking.{how_to_stop}"))
    }
}

pub fn closes_orders(command: &Command) -> bool {
    matches!(command, Command::EndTurn | Command::EndIssueOrders | Command::Watch { .. })
}

/// Slow computers are watched a turn at a time. This gives the first turn, and the rest.
pub fn split_watch(command: &Command, session: &SessionHandle<Engine>) -> Option<[Command; 2]> {
    let &Command::Watch { turns: turns @ 2..=MAX_WATCHED_TURNS } = command else { return None };
    has_slow_computer(session).then(|| [1, turns - 1].map(|turns| Command::Watch { turns }))
}

fn has_slow_computer(session: &SessionHandle<Engine>) -> bool {
    session.borrow().view().game().is_some_and(GameView::has_slow_computer)
}
