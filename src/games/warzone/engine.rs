//! The state machine at work: it takes a seat's [`Command`] and reports [`Event`]s or a [`Refusal`].
//!
//! Everything else reads the game through a [`View`].

mod access;
mod answers;
mod context;
mod error;
mod event;
mod game;
mod hint_wording;
mod interpreter;
mod journal;
mod lists;
mod plurals;
mod position;
mod precomputed;
mod rules_wording;
mod setup;
mod tally;
mod view;
mod wording;

use std::fmt;
use std::str::FromStr;

pub use access::TableAccess;
pub use answers::{next_steps, summary};
pub use error::{Refusal, SeatError};
pub use event::Event;
#[cfg(test)]
pub use game::DealtGame;
pub use hint_wording::reason as word_reason;
pub use interpreter::MAX_WATCHED_TURNS;
pub use journal::Step;
pub use rules_wording::join_names;
pub use view::{GameView, Snapshot, View};
pub use wording::{invalid as word_invalid, percent, sighting as word_sighting, sighting_note};

use super::machine::{State, Trigger};
use super::notation::{Command, Query, QueryKind, Verb};
use crate::session::{
    Audience, Game, GameInfo, MoveInputs, Notation, Reply, Seat, Viewer, visible_to,
};
use crate::text::{Note, excerpt};
use context::CommandContext;
use error::Cause;
use interpreter::Interpreter;
use position::Position;

/// A game of Warzone in any of its states.
#[derive(Clone, Debug, Default)]
pub struct Engine {
    position: Position,
    /// Whether the last move only changed the acting seat's own list, so that it can be undone.
    edited_orders: bool,
}

/// Warzone's setup is empty, as a game is set up by commands.
pub struct EmptySetup;

#[derive(Debug, thiserror::Error)]
#[error("found \"{0}\"; expected an empty setup")]
pub struct SetupError(String);

impl FromStr for EmptySetup {
    type Err = SetupError;

    fn from_str(setup: &str) -> Result<Self, SetupError> {
        match setup.trim() {
            "" => Ok(Self),
            found => Err(SetupError(excerpt(found).to_string())),
        }
    }
}

impl fmt::Display for EmptySetup {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl Engine {
    pub fn state(&self) -> State {
        self.position.state
    }

    /// The view of the seat that is to act.
    pub fn acting_view(&self) -> View<'_> {
        self.view(self.acting_seat().into())
    }

    /// Those of `events` that `viewer` may know of, in words.
    pub fn word_for(&self, viewer: impl Into<Viewer>, events: &[Event]) -> Vec<Note> {
        self.word_all(&visible_to::<Self>(viewer.into(), events))
    }

    /// The same for the seat that is to act, as a script plays every seat in turn.
    pub fn word_for_script(&self, events: &[Event]) -> Vec<Note> {
        self.word_for(self.acting_seat(), events)
    }

    /// The whole game, secrets included.
    #[cfg(test)]
    pub fn dealt_game(&self) -> Option<&DealtGame> {
        self.position.game()
    }

    fn refuse(&self, seat: Seat, cause: Cause) -> Refusal {
        self.view(seat.into()).refusal(cause)
    }
}

/// An event in words, as of `view`.
pub fn word(view: View<'_>, event: &Event) -> Vec<Note> {
    match event {
        Event::Answered { answer, .. } => answers::word(view, answer),
        _ => wording::word(view, event),
    }
}

/// The answer that `view` gives to a question from `seat`.
pub fn answer(view: View<'_>, seat: Seat, query: Query) -> Result<Event, Refusal> {
    let answer = answers::answer(view, query).map_err(|cause| view.refusal(cause))?;
    Ok(Event::Answered { seat, answer })
}

impl Game for Engine {
    const ID: &'static str = "warzone";

    type Setup = EmptySetup;
    type Command = Command;
    type Event = Event;
    type Error = Refusal;
    type View<'a> = View<'a>;

    fn start(_: EmptySetup) -> Self {
        Self::default()
    }

    fn acting_seat(&self) -> Seat {
        self.position.game().map_or(Seat::FIRST, |game| game.acting_player().seat())
    }

    fn play(
        &mut self,
        seat: Seat,
        command: &Command,
        inputs: &mut MoveInputs<'_>,
    ) -> Result<Reply<Event>, Refusal> {
        let mut cx = CommandContext::new(inputs);
        let outcome = Interpreter::new(&mut self.position, seat, &mut cx).run(command);
        outcome.map_err(|cause| self.refuse(seat, cause))?;
        let CommandContext { events, is_move, .. } = cx;
        if is_move {
            self.edited_orders =
                seat == self.acting_seat() && events.iter().any(Event::edits_orders);
        }
        Ok(Reply { events, is_move })
    }

    fn view(&self, viewer: Viewer) -> View<'_> {
        View::new(&self.position, viewer)
    }

    fn audience(event: &Event) -> Audience {
        event.audience()
    }

    fn can_undo(&self) -> bool {
        self.edited_orders
    }

    fn is_finished(&self) -> bool {
        self.state() >= State::Win
    }

    fn checkpoint(&self) -> Option<Self> {
        (self.acting_view().is_taking_orders() && !self.edited_orders).then(|| self.clone())
    }
}

impl Notation for Engine {
    /// Reads a line. A command that is not valid now is refused before its arguments are read.
    fn parse(&self, seat: Seat, line: &str) -> Result<Command, Refusal> {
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
            Ok(Command::parse(verb, arguments, map, self.position.players(), self.position.rules)?)
        };
        parse().map_err(|cause| self.refuse(seat, cause))
    }

    fn spell(&self, command: &Command) -> String {
        command.spell(self.position.viewable_map().ok().as_deref(), self.position.players())
    }

    fn word(&self, event: &Event) -> Vec<Note> {
        match *event {
            Event::Answered { seat, .. } => word(self.view(seat.into()), event),
            _ => word(self.view(Viewer::Onlooker), event),
        }
    }

    fn describe(&self) -> String {
        answers::describe(self.acting_view())
    }

    fn info(&self) -> GameInfo {
        answers::info(self.acting_view())
    }

    fn summary(&self) -> String {
        answers::summary(self.acting_view())
    }
}
