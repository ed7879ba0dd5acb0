//! The state machine at work: it takes a seat's [`Command`] and reports [`Event`]s or a [`Refusal`].
//!
//! Everything else reads the game through a [`View`].

mod answers;
mod context;
mod error;
mod event;
mod game;
mod glue;
mod interpreter;
mod position;
mod precomputed;
mod tally;
mod view;
mod wording;

pub use answers::{describe, summary};
pub use error::Refusal;
pub use event::{Event, Reply};
pub use game::DealtGame;
pub use view::View;
pub use wording::percent;

use super::machine::Trigger;
use super::notation::{Command, QueryKind, Verb};
use crate::session::{Audience, MoveInputs, Seat, Viewer};
use crate::text::Note;
use context::CommandContext;
use error::Cause;
use interpreter::Interpreter;
use position::Position;

/// A game of Warzone in any of its states.
#[derive(Clone, Debug, Default)]
pub struct Engine {
    position: Position,
    /// The events of the last move that can be shown on the board.
    last_move: Vec<Event>,
    edited_orders: bool,
}

impl Engine {
    /// Who gives a command that names no seat.
    pub fn acting_seat(&self) -> Seat {
        self.position.game().map_or(Seat::FIRST, |game| game.acting_player().seat())
    }

    pub fn view(&self, viewer: Viewer) -> View<'_> {
        View::new(&self.position, &self.last_move, viewer)
    }

    /// Makes a move or answers a query. A refusal changes nothing.
    pub fn play(
        &mut self,
        seat: Seat,
        command: &Command,
        inputs: &mut MoveInputs<'_>,
    ) -> Result<Reply, Refusal> {
        let mut cx = CommandContext::new(inputs);
        let outcome = Interpreter::new(&mut self.position, seat, &mut cx).run(command);
        outcome.map_err(|cause| self.refuse(seat, cause))?;
        let CommandContext { events, is_move, .. } = cx;
        if is_move {
            self.last_move = events.iter().filter(|event| event.is_on_board()).cloned().collect();
            self.edited_orders = events.iter().any(Event::edits_orders);
        }
        Ok(Reply { events, is_move })
    }

    /// Whether the last move changed an order list and nothing else, so that it can be undone.
    pub fn edited_orders(&self) -> bool {
        self.edited_orders
    }

    pub fn audience(event: &Event) -> Audience {
        event.audience()
    }

    /// Reads a line. A command that is not valid now is refused before its arguments are read.
    pub fn parse(&self, seat: Seat, line: &str) -> Result<Command, Refusal> {
        let parse = || -> Result<Command, Cause> {
            let (verb, arguments) = self.position.admit(seat, line)?;
            if verb == Verb::Edge(Trigger::IssueOrder) && !arguments.is_empty() {
                self.position.game().ok_or(Cause::NotDealt)?.human_in(seat)?;
            }
            let preview = match verb {
                Verb::Query(QueryKind::Show) => Some(self.position.viewable_map()?),
                _ => None,
            };
            let map = preview.as_deref().or(self.position.map());
            Ok(Command::parse(verb, arguments, map, self.position.players())?)
        };
        parse().map_err(|cause| self.refuse(seat, cause))
    }

    /// The line that gives `command`.
    #[cfg_attr(not(test), expect(dead_code, reason = "records hold lines as they were typed"))]
    pub fn spell(&self, command: &Command) -> String {
        command.spell(self.position.viewable_map().ok().as_deref(), self.position.players())
    }

    /// Puts an event of the command that has just run into English.
    pub fn word(&self, event: &Event) -> Vec<Note> {
        match *event {
            Event::Answered { seat, ref answer } => answers::word(self.view(seat.into()), answer),
            _ => wording::word(self.view(Viewer::Onlooker), event),
        }
    }

    /// Adds the commands that `seat` could give instead.
    pub fn refuse<C>(&self, seat: Seat, cause: C) -> Refusal<C> {
        Refusal::new(cause, self.view(seat.into()).valid_commands())
    }
}
