//! Lets a game whose commands are still strings run in a session, until it has types.

use super::game::{Game, Notation, Reply};
use super::inputs::{InputError, MoveInputs};
use super::replay::{ScriptOutput, Scriptable};
use super::seat::{Seat, Viewer};
use super::state::Session;
use crate::text::Note;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextReply {
    pub notes: Vec<Note>,
    pub changed: bool,
}

impl TextReply {
    pub fn moved(notes: impl Into<Vec<Note>>) -> Self {
        Self { notes: notes.into(), changed: true }
    }

    pub fn answered(notes: impl Into<Vec<Note>>) -> Self {
        Self { notes: notes.into(), changed: false }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct LegacyError(String);

impl From<InputError> for String {
    fn from(error: InputError) -> Self {
        error.to_string()
    }
}

pub struct LegacySetup<G>(String, G);

impl<G: LegacyGame> std::str::FromStr for LegacySetup<G> {
    type Err = LegacyError;

    fn from_str(setup: &str) -> Result<Self, LegacyError> {
        Ok(Self(setup.to_owned(), <G as LegacyGame>::start(setup).map_err(LegacyError)?))
    }
}

impl<G> std::fmt::Display for LegacySetup<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

pub trait LegacyGame: Sized + Send + 'static {
    const ID: &'static str;
    fn start(setup: &str) -> Result<Self, String>;
    fn play(&mut self, command: &str, inputs: &mut MoveInputs<'_>) -> Result<TextReply, String>;
    fn play_scripted(session: &mut Session<Self>, command: &str) -> Result<TextReply, String> {
        session.play_text(command)
    }
    fn ends_script(_command: &str) -> bool {
        false
    }
    fn can_undo(&self, _last: &str) -> bool {
        true
    }
    fn is_finished(&self) -> bool {
        false
    }
    fn practice_setup(&self) -> Option<String> {
        None
    }
    fn checkpoint(&self) -> Option<Self> {
        None
    }
    fn join(_last: &str, _next: &str) -> Option<String> {
        None
    }
    fn describe(&self) -> String;
    fn summary(&self) -> String;
}

impl<G: LegacyGame> Game for G {
    const ID: &'static str = <G as LegacyGame>::ID;
    type Setup = LegacySetup<G>;
    type Command = String;
    type Event = Note;
    type Error = LegacyError;
    type View<'a> = &'a G;

    fn start(setup: Self::Setup) -> Self {
        setup.1
    }
    fn acting_seat(&self) -> Seat {
        Seat::FIRST
    }
    fn play(
        &mut self,
        _: Seat,
        command: &String,
        inputs: &mut MoveInputs<'_>,
    ) -> Result<Reply<Note>, LegacyError> {
        let reply = LegacyGame::play(self, command, inputs).map_err(LegacyError)?;
        Ok(Reply { events: reply.notes, is_move: reply.changed })
    }
    fn view(&self, _: Viewer) -> &G {
        self
    }
    fn can_undo(&self) -> bool {
        LegacyGame::can_undo(self, "")
    }
    fn is_finished(&self) -> bool {
        LegacyGame::is_finished(self)
    }
    fn practice_setup(&self) -> Option<Self::Setup> {
        LegacyGame::practice_setup(self)?.parse().ok()
    }
    fn checkpoint(&self) -> Option<Self> {
        LegacyGame::checkpoint(self)
    }
}

impl<G: LegacyGame> Notation for G {
    fn parse(&self, _: Seat, line: &str) -> Result<String, LegacyError> {
        Ok(line.to_owned())
    }
    fn spell(&self, command: &String) -> String {
        command.clone()
    }
    fn word(&self, event: &Note) -> Vec<Note> {
        vec![event.clone()]
    }
    fn join(last: &str, next: &str) -> Option<String> {
        <G as LegacyGame>::join(last, next)
    }
    fn describe(&self) -> String {
        LegacyGame::describe(self)
    }
    fn summary(&self) -> String {
        LegacyGame::summary(self)
    }
}

impl<G: LegacyGame> Scriptable for G {
    fn run_script_line(
        session: &mut Session<Self>,
        line: &str,
    ) -> Result<ScriptOutput, LegacyError> {
        let notes = G::play_scripted(session, line).map_err(LegacyError)?.notes;
        Ok(ScriptOutput { notes, ends_script: G::ends_script(line) })
    }
}

impl<G: Notation> Session<G> {
    pub fn from_text(setup: &str, seed: u64) -> Result<Self, String> {
        Self::with_setup_text(setup, seed).map_err(|error| error.to_string())
    }

    pub fn play_text(&mut self, line: &str) -> Result<TextReply, String> {
        let reply = self.play_line(line).map_err(|error| error.to_string())?;
        Ok(TextReply { notes: self.game().word_all(&reply.events), changed: reply.is_move })
    }

    pub fn redo_text(&mut self) -> Option<(String, TextReply)> {
        let events = self.redo()?;
        Some((
            self.record().last_move()?.to_owned(),
            TextReply::moved(self.game().word_all(&events)),
        ))
    }

    pub fn resume_text(
        record: super::Record,
        seed: u64,
        mut observe: impl FnMut(&str, TextReply),
    ) -> Result<Self, crate::text::FileError> {
        let lines: Vec<_> = record.moves().map(str::to_owned).collect();
        let mut lines = lines.iter();
        Self::resume_watching(record, seed, |game, events| {
            observe(
                lines.next().map_or("", String::as_str),
                TextReply::moved(game.word_all(&events)),
            );
        })
    }
}
