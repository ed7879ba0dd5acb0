//! Stepping through a script in either direction.

use std::fmt::Display;
use std::sync::Arc;

use super::game::Notation;
use super::progress::{Cancelled, LoadProgress};
use super::script::Script;
use super::seat::Seat;
use super::state::{self, Session};
use super::steps::Step;
use crate::text::{FileError, Note, Tone, Transcript};

/// A game that command files can play.
pub trait Scriptable: Notation {
    /// Runs a line of a command file, which may be allowed more than the console is.
    fn run_script_line(
        session: &mut Session<Self>,
        line: &str,
    ) -> Result<ScriptOutput, Self::Error> {
        let seat = session.game().acting_seat();
        let reply = session.play_line(line)?;
        Ok(ScriptOutput::of(session.game(), seat, &reply.events))
    }
}

/// What came of one line of a command file.
pub struct ScriptOutput {
    pub notes: Vec<Note>,
    /// Whether the lines after it are to be left alone.
    pub ends_script: bool,
}

impl ScriptOutput {
    /// A script plays every seat in turn, so it is told what `seat`, which gave the command, and
    /// the next seat to act may know.
    pub fn of<G: Notation>(game: &G, seat: Seat, events: &[G::Event]) -> Self {
        let viewers = [seat, game.acting_seat()];
        let is_known = |event: &&G::Event| {
            viewers.iter().any(|&viewer| G::audience(event).includes(viewer.into()))
        };
        let notes = events.iter().filter(is_known).flat_map(|event| game.word(event)).collect();
        Self { notes, ends_script: false }
    }
}

/// A script, played up to some step.
pub struct Replay<G> {
    script: Arc<Script>,
    seed: u64,
    session: Session<G>,
    position: usize,
    output: Transcript,
    /// Whether a command has ended the script, so that the steps after it do nothing.
    has_quit: bool,
}

impl<G: Scriptable> Replay<G> {
    /// Opens `script` before its first step. A record with a move that cannot be made is refused.
    pub fn new(script: Script, seed: u64) -> Result<Self, FileError> {
        Self::load(Arc::new(script), seed, &LoadProgress::default())
    }

    /// [`Replay::new`], reporting to `progress` and stopping if that is cancelled.
    pub fn load(
        mut script: Arc<Script>,
        seed: u64,
        progress: &LoadProgress,
    ) -> Result<Self, FileError> {
        if let Some(fault) = &script.fault {
            return Err(fault.clone());
        }
        if let Some(record) = &script.record
            && state::ends_in_partial_move::<G>(record, progress)
        {
            let mut record = record.clone();
            record.pop();
            script = Arc::new(Script { title: script.title.clone(), ..Script::recorded(record) });
        }
        if let Some(record) = &script.record {
            state::rebuild::<G>(record, progress, |_, _| ())?;
        }
        let seed = script.seed.unwrap_or(seed);
        let session = Self::start(&script, seed)?;
        Ok(Self {
            output: Self::first_output(&script),
            script,
            seed,
            session,
            position: 0,
            has_quit: false,
        })
    }

    fn first_output(script: &Script) -> Transcript {
        let mut output = Transcript::default();
        output.extend(script.recovery_notice().map(|notice| Note::new(Tone::Warning, notice)));
        output
    }

    fn start(script: &Script, seed: u64) -> Result<Session<G>, FileError> {
        let mut session = Session::<G>::with_setup_text(&script.setup, seed)
            .map_err(|cause| FileError::new(&script.file, None, cause.to_string()))?;
        session.set_script_folder(script.folder.clone());
        if let Some(record) = &script.record {
            session.record.inherit_notice(record);
        }
        Ok(session)
    }

    pub fn script(&self) -> &Arc<Script> {
        &self.script
    }

    pub fn session(&self) -> &Session<G> {
        &self.session
    }

    /// How many steps have been played.
    pub fn position(&self) -> usize {
        self.position
    }

    pub fn output(&self) -> &Transcript {
        &self.output
    }

    /// Goes to the position after `target` steps, or to the end.
    pub fn seek(&mut self, target: usize) {
        // Nobody else holds this progress, so nobody can cancel it.
        let _ = self.seek_with(target, &LoadProgress::default());
    }

    /// [`Replay::seek`], reporting to `progress` and stopping between steps if that is cancelled.
    pub fn seek_with(&mut self, target: usize, progress: &LoadProgress) -> Result<(), Cancelled> {
        progress.check()?;
        let target = target.min(self.script.steps.len());
        if target < self.position
            && let Ok(session) = Self::start(&self.script, self.seed)
        {
            self.session = session;
            self.position = 0;
            self.has_quit = false;
            self.output = Self::first_output(&self.script);
        }
        while self.position < target {
            progress.played(self.position, target)?;
            self.step();
        }
        Ok(())
    }

    /// Plays on to the end, unless a command that the game will not take comes first.
    pub fn play_on(&mut self) -> Result<(), FileError> {
        std::iter::from_fn(|| self.step()).collect()
    }

    /// Plays to the end and hands over the game and its output.
    pub fn finish(mut self) -> (Session<G>, Transcript) {
        self.seek(usize::MAX);
        if self.position == 0 {
            self.output.extend(self.script.closing.clone());
        }
        (self.session, self.output)
    }

    /// Plays to the end. A saved game comes back as practice, so that its result counts only once.
    pub fn into_imported(self) -> Result<Session<G>, FileError> {
        let (is_saved_game, seed) = (self.script.record.is_some(), self.seed);
        let (session, _) = self.finish();
        if !is_saved_game {
            return Ok(session);
        }
        let mut copy = Session::resume(session.practice_copy(), seed)?;
        copy.record.inherit_notice(&session.record);
        Ok(copy)
    }

    /// `None` at the end.
    fn step(&mut self) -> Option<Result<(), FileError>> {
        let step = self.script.steps.get(self.position)?;
        self.position += 1;
        if self.has_quit {
            return Some(Ok(()));
        }
        if self.script.echo && !step.is_comment() {
            self.output.push(Note::new(Tone::Echo, step.command()));
        }
        let outcome = match Self::run(&mut self.session, &self.script, step) {
            Ok(output) => {
                self.has_quit = output.ends_script;
                self.output.extend(output.notes);
                Ok(())
            }
            Err(refusal) => {
                let place = step.line.map(|line| format!("Line {line}: ")).unwrap_or_default();
                self.output.push(Note::new(Tone::Error, format!("{place}{}", refusal.cause)));
                Err(refusal)
            }
        };
        if self.position == self.script.steps.len() {
            self.output.extend(self.script.closing.clone());
        }
        Some(outcome)
    }

    fn run(
        session: &mut Session<G>,
        script: &Script,
        step: Step<'_>,
    ) -> Result<ScriptOutput, FileError> {
        let refused =
            |cause: &dyn Display| FileError::new(&script.file, step.line, cause.to_string());
        let seat = session.game().acting_seat();
        if step.is_comment() {
            Ok(ScriptOutput::of(session.game(), seat, &[]))
        } else if script.record.is_some() {
            let events = session.repeat(step.entry).map_err(|cause| refused(&cause))?;
            Ok(ScriptOutput::of(session.game(), seat, &events))
        } else {
            G::run_script_line(session, step.entry).map_err(|cause| refused(&cause))
        }
    }
}
