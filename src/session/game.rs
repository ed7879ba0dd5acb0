//! What a game implements: its rules in types ([`Game`]), and its commands and events in text
//! ([`Notation`]).

use std::error::Error;
use std::fmt::Display;
use std::str::FromStr;

use super::info::GameInfo;
use super::inputs::MoveInputs;
use super::seat::{Audience, Seat, Viewer};
use crate::text::Note;

/// The state of one game, and the rules that change it.
pub trait Game: Sized + Send + 'static {
    /// The game's name in records, folders and settings, and on the command line.
    const ID: &'static str;

    /// What is chosen before the first move. A record holds it as text.
    type Setup: FromStr<Err: Error> + Display;
    /// A move, or a question about the game.
    type Command;
    /// Something that a command made happen, or the answer to a question.
    type Event: Clone;
    /// Why a command is refused.
    type Error: Error;
    /// All that a screen, a hint or a computer player gets. Without secrets it is `&'a Self`.
    type View<'a>;

    /// The position before the first move.
    fn start(setup: Self::Setup) -> Self;

    /// Who gives a command that names no seat: one from a script, a record or a shared keyboard.
    fn acting_seat(&self) -> Seat;

    /// Makes a move or answers a question. Dice and whatever else does not follow from the
    /// position and the command must come through `inputs`.
    ///
    /// # Errors
    ///
    /// If `seat` may not give this command now. The game is then unchanged.
    fn play(
        &mut self,
        seat: Seat,
        command: &Self::Command,
        inputs: &mut MoveInputs<'_>,
    ) -> Result<Reply<Self::Event>, Self::Error>;

    fn view(&self, viewer: Viewer) -> Self::View<'_>;

    /// Who may know of an event of a move.
    fn audience(_event: &Self::Event) -> Audience {
        Audience::EVERYONE
    }

    /// Whether the move that led to this position may be taken back.
    fn can_undo(&self) -> bool {
        true
    }

    /// Whether the game has a result. Undo then leaves its record alone and goes on in a copy.
    fn is_finished(&self) -> bool {
        false
    }

    /// The setup for a copy of this game that the results leave out, if the game has results.
    fn practice_setup(&self) -> Option<Self::Setup> {
        None
    }

    /// A copy of this position, if undo never goes behind it and so can replay from here.
    fn checkpoint(&self) -> Option<Self> {
        None
    }
}

/// A game as it is typed, recorded and printed.
pub trait Notation: Game {
    /// Reads a line that `seat` has typed.
    ///
    /// # Errors
    ///
    /// If the line is no command.
    fn parse(&self, seat: Seat, line: &str) -> Result<Self::Command, Self::Error>;

    /// A line that [`Notation::parse`] reads as this command.
    fn spell(&self, command: &Self::Command) -> String;

    /// An event in words. It is called later than the event happened, so whatever may have
    /// changed since must be in the event.
    fn word(&self, event: &Self::Event) -> Vec<Note>;

    /// One line that does what the lines `last` and `next` do, to take their place in the record.
    fn join(_last: &str, _next: &str) -> Option<String> {
        None
    }

    /// Who played the game, where and when, if that is known.
    fn title(&self) -> Option<String> {
        None
    }

    /// The position as plain text.
    fn describe(&self) -> String;

    /// One line on how the game stands.
    fn summary(&self) -> String;

    /// What a list of games says of it.
    fn info(&self) -> GameInfo {
        GameInfo { result: self.summary(), ..GameInfo::default() }
    }

    /// Some events in words.
    fn word_all(&self, events: &[Self::Event]) -> Vec<Note> {
        events.iter().flat_map(|event| self.word(event)).collect()
    }
}

/// What came of a command that a game accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply<E> {
    pub events: Vec<E>,
    /// Whether the command was a move, which is recorded, rather than a question.
    pub is_move: bool,
}

impl<E> Reply<E> {
    pub fn moved(events: impl Into<Vec<E>>) -> Self {
        Self { events: events.into(), is_move: true }
    }

    pub fn answered(events: impl Into<Vec<E>>) -> Self {
        Self { events: events.into(), is_move: false }
    }
}

/// Those of `events` that `viewer` may know of.
pub fn visible_to<G: Game>(viewer: Viewer, events: &[G::Event]) -> Vec<G::Event> {
    events.iter().filter(|event| G::audience(event).includes(viewer)).cloned().collect()
}
