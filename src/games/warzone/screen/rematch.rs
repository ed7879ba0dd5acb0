//! A rematch in the tab, where each game has a record of its own.

use crate::games::warzone::engine::{Engine, Event, Refusal, View};
use crate::games::warzone::machine::{State, Trigger};
use crate::games::warzone::notation::Verb;
use crate::session::{Game, Session, Viewer};
use crate::text::Note;

/// Sets up a game like the `finished` one in an empty `session`, and returns what the console shows.
pub fn start(finished: View<'_>, session: &mut Session<Engine>) -> Result<Vec<Note>, Refusal> {
    let taken = |edge| Event::EdgeTaken { edge, listed_by: None };
    let mut events = Vec::from_iter(State::Win.edge(Trigger::Play).map(taken));
    for command in finished.rematch_commands() {
        if let Verb::Edge(trigger) = command.verb() {
            events.extend(session.game().state().edge(trigger).map(taken));
        }
        events.extend(session.play(session.game().acting_seat(), &command)?.events);
    }
    Ok(session.game().word_for(Viewer::Onlooker, &events))
}
