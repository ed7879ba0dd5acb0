//! One person's way into the game at a table.
//!
//! The session's handle is private to this module, and only a [`SeatCommand`] is ever given to it.

use std::cell::{Cell, Ref};
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::engine::{self, Engine, Event, Refusal, SeatError, TableAccess, View};
use super::notation::{self, Command, SeatCommand, Verb};
use crate::session::{Record, Seat, SessionHandle, Update, ViewGuard};

/// When the turn's time runs out, once its clock is running. The referee sets it.
pub type TurnClock = Rc<Cell<Option<Instant>>>;

pub struct TableSeat {
    /// For one seat, or none.
    handle: SessionHandle<Engine>,
    /// Those of everyone at this keyboard.
    seats: Vec<Seat>,
    allows_hints: bool,
    clock: TurnClock,
    answers: Vec<Event>,
}

/// Keeps the game borrowed while a view of it is in use.
pub struct GameGuard<'a> {
    guard: ViewGuard<'a, Engine>,
    table: Option<TableAccess>,
}

impl<'a> From<ViewGuard<'a, Engine>> for GameGuard<'a> {
    fn from(guard: ViewGuard<'a, Engine>) -> Self {
        Self { guard, table: None }
    }
}

impl GameGuard<'_> {
    pub fn view(&self) -> View<'_> {
        self.restricted(self.guard.view())
    }

    /// What every player may see, for while a keyboard changes hands.
    pub fn public_view(&self) -> View<'_> {
        self.restricted(self.guard.public_view())
    }

    fn restricted<'v>(&self, view: View<'v>) -> View<'v> {
        self.table.map_or(view, |access| view.at_table(access))
    }
}

impl TableSeat {
    pub fn new(session: &SessionHandle<Engine>, allows_hints: bool, clock: TurnClock) -> Self {
        let seats = session.seats().unwrap_or_default().to_vec();
        let handle = session.join_all(&seats[..seats.len().min(1)]);
        Self { handle, seats, allows_hints, clock, answers: Vec::new() }
    }

    pub fn borrow(&self) -> GameGuard<'_> {
        let access = TableAccess { seat: self.handle.seat(), allows_hints: self.allows_hints };
        GameGuard { guard: self.handle.borrow(), table: Some(access) }
    }

    /// For the application, which tells by it when a rematch has begun.
    pub fn record(&self) -> Ref<'_, Record> {
        self.handle.record()
    }

    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        self.clock.get().map(|end| end.saturating_duration_since(now))
    }

    pub fn is_shared(&self) -> bool {
        self.seats.len() > 1
    }

    /// Goes on to another seat at this keyboard if only that has a list to write. Says whether it has.
    pub fn pass_keyboard(&mut self) -> bool {
        let writing = match self.borrow().view() {
            view if view.is_taking_orders() => Vec::from_iter(
                view.game().into_iter().flat_map(|it| it.writing()).map(|it| it.seat()),
            ),
            _ => Vec::new(),
        };
        let next = self.seats.iter().find(|seat| writing.contains(seat));
        let Some(&next) = next.filter(|_| !writing.contains(&self.handle.seat())) else {
            return false;
        };
        self.handle = self.handle.join(next);
        true
    }

    pub fn take_updates(&mut self) -> Vec<Update<Event>> {
        let answers = self.answers.drain(..).map(|answer| Update::Answered(vec![answer]));
        self.handle.take_updates().into_iter().chain(answers).collect()
    }

    pub fn spell(&self, command: &Command) -> String {
        self.handle.spell(command)
    }

    /// The arguments of any other command are not read. The usual words for ending a turn commit the list.
    pub fn parse(&self, line: &str) -> Result<SeatCommand, Refusal> {
        let game = self.borrow();
        let view = game.view();
        match notation::split(line).map_err(|error| view.refusal(error))? {
            (spec, "") if matches!(spec.verb, Verb::EndTurn | Verb::Done) => Ok(SeatCommand::Ready),
            (spec, _) => {
                view.check(spec.verb).map_err(|cause| view.refusal(cause))?;
                self.admit(&self.handle.parse(line).map_err(|refusal| view.refusal(refusal.cause))?)
            }
        }
    }

    pub fn admit(&self, command: &Command) -> Result<SeatCommand, Refusal> {
        let refuse = || self.borrow().view().refusal(SeatError::NotAtTable(command.verb()));
        SeatCommand::of(command).ok_or_else(refuse)
    }

    /// The record gets the command's own spelling, and nothing of what was typed.
    pub fn play(&mut self, command: SeatCommand) -> Result<(), Refusal> {
        let full = Command::from(command);
        let checked = self.borrow().view().check(full.verb());
        checked.map_err(|cause| self.borrow().view().refusal(cause))?;
        if let SeatCommand::Query(query) = command {
            let answer = engine::answer(self.borrow().view(), self.handle.seat(), query)?;
            self.answers.push(answer);
            return Ok(());
        }
        self.handle.play(&full).map_err(|refusal| self.borrow().view().refusal(refusal.cause))
    }
}
