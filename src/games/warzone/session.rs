//! The engine as a [`Session`] drives it: lines in, notes out.

use super::engine::{self, Engine};
use super::script;
use crate::session::{LegacyGame, MoveInputs, Session, TextReply as Reply};
use crate::text::excerpt;

impl LegacyGame for Engine {
    const ID: &'static str = "warzone";

    fn start(setup: &str) -> Result<Self, String> {
        match setup.trim() {
            "" => Ok(Self::default()),
            found => Err(format!("found \"{}\"; expected an empty setup", excerpt(found))),
        }
    }

    fn play(&mut self, line: &str, inputs: &mut MoveInputs<'_>) -> Result<Reply, String> {
        let seat = self.acting_seat();
        let reply = self.parse(seat, line).and_then(|command| self.play(seat, &command, inputs));
        let reply = reply.map_err(|refusal| refusal.to_string())?;
        // A move may pass the keyboard on, and what follows is for the next seat.
        let viewers = [seat, self.acting_seat()];
        let known = reply.events.iter().filter(|event| {
            viewers.iter().any(|&viewer| Self::audience(event).includes(viewer.into()))
        });
        let notes = known.flat_map(|event| self.word(event)).collect();
        Ok(Reply { notes, changed: reply.is_move })
    }

    fn play_scripted(session: &mut Session<Self>, command: &str) -> Result<Reply, String> {
        script::close_game(session, command).unwrap_or_else(|| session.play_text(command))
    }

    fn ends_script(command: &str) -> bool {
        script::is_quit(command)
    }

    fn can_undo(&self, _last: &str) -> bool {
        self.edited_orders()
    }

    fn checkpoint(&self) -> Option<Self> {
        (self.is_taking_orders() && !self.edited_orders()).then(|| self.clone())
    }

    fn describe(&self) -> String {
        engine::describe(self.acting_view())
    }

    fn summary(&self) -> String {
        engine::summary(self.acting_view())
    }
}
