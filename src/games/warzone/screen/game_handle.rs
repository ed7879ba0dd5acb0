//! The screen's way to its game: the whole session, or one seat of a table.

use std::cell::Ref;

use crate::games::warzone::engine::{self, Engine, Event, Refusal};
use crate::games::warzone::notation::Command;
use crate::games::warzone::table_seat::{GameGuard, TableSeat};
use crate::session::{Record, SessionHandle, Update};
use crate::text::Note;

pub enum GameHandle {
    Local(SessionHandle<Engine>),
    Table(TableSeat),
}

impl GameHandle {
    /// What undo, files and the computers' turns need. A table has none to give.
    pub fn local(&self) -> Option<&SessionHandle<Engine>> {
        match self {
            Self::Local(session) => Some(session),
            Self::Table(_) => None,
        }
    }

    pub fn is_at_table(&self) -> bool {
        self.local().is_none()
    }

    pub fn borrow(&self) -> GameGuard<'_> {
        match self {
            Self::Local(session) => session.borrow().into(),
            Self::Table(seat) => seat.borrow(),
        }
    }

    pub fn record(&self) -> Ref<'_, Record> {
        match self {
            Self::Local(session) => session.record(),
            Self::Table(seat) => seat.record(),
        }
    }

    pub fn take_updates(&mut self) -> Vec<Update<Event>> {
        match self {
            Self::Local(session) => session.take_updates(),
            Self::Table(seat) => seat.take_updates(),
        }
    }

    pub fn parse(&self, line: &str) -> Result<Command, Refusal> {
        match self {
            Self::Local(session) => session.parse(line),
            Self::Table(seat) => seat.parse(line).map(Command::from),
        }
    }

    pub fn spell(&self, command: &Command) -> String {
        match self {
            Self::Local(session) => session.spell(command),
            Self::Table(seat) => seat.spell(command),
        }
    }

    pub fn word(&self, events: &[Event]) -> Vec<Note> {
        match self {
            Self::Local(session) => session.word(events),
            Self::Table(seat) => {
                events.iter().flat_map(|event| engine::word(seat.borrow().view(), event)).collect()
            }
        }
    }

    /// Gives a command that was read from `line`.
    pub fn play(&mut self, command: &Command, line: &str) -> Result<(), Refusal> {
        match self {
            Self::Local(session) => session.play_typed(command, line),
            Self::Table(seat) => seat.play(seat.admit(command)?),
        }
    }
}
