//! Plugs the rules and the notation into a session, which adds records, undo and replay.

use super::notation::{self, BoardTable, CommandError};
use super::rules::{Command, Event, OwnershipGame, Setup};
use crate::session::{Game, GameInfo, MoveInputs, Notation, Reply, Scriptable, Seat, Viewer};
use crate::text::{Note, Tone};

impl Game for OwnershipGame {
    const ID: &'static str = "ownership";

    type Setup = Setup;
    type Command = Command;
    type Event = Event;
    type Error = CommandError;
    type View<'a> = &'a Self;

    fn start(setup: Setup) -> Self {
        Self::new(setup)
    }

    /// There are no turns: each command names its player.
    fn acting_seat(&self) -> Seat {
        Seat::FIRST
    }

    fn play(
        &mut self,
        _: Seat,
        command: &Command,
        _: &mut MoveInputs<'_>,
    ) -> Result<Reply<Event>, CommandError> {
        Ok(match self.run(*command) {
            event @ Event::Changed(..) => Reply::moved([event]),
            event => Reply::answered([event]),
        })
    }

    fn view(&self, _: Viewer) -> &Self {
        self
    }
}

impl Notation for OwnershipGame {
    fn parse(&self, _: Seat, line: &str) -> Result<Command, CommandError> {
        notation::parse_command(self.setup().kind(), line)
    }

    fn spell(&self, command: &Command) -> String {
        command.to_string()
    }

    fn word(&self, event: &Event) -> Vec<Note> {
        let tone = match event {
            // In the second player's red, a change would look like an error.
            Event::Changed(..) | Event::Owner(_) | Event::Displayed(..) => Tone::Plain,
            Event::Refused(..) => Tone::Warning,
        };
        vec![Note::new(tone, event.to_string())]
    }

    fn describe(&self) -> String {
        BoardTable(self.setup(), self.board()).to_string()
    }

    fn info(&self) -> GameInfo {
        let [first, second] = self.board().counts();
        GameInfo {
            players: ["Player 1", "2"].map(str::to_owned),
            result: format!("{first}-{second}"),
            event: self.setup().title(),
            ..GameInfo::default()
        }
    }

    fn summary(&self) -> String {
        let [first, second] = self.board().counts();
        format!("{}, cells {first} to {second}", self.setup().title())
    }
}

impl Scriptable for OwnershipGame {}
