//! Stepping through a script in either direction.

use super::{FileError, Game, Note, Script, Session, Tone, Transcript};

/// A script, played up to some step.
pub struct Replay<G> {
    script: Script,
    seed: u64,
    session: Session<G>,
    position: usize,
    output: Transcript,
    refusals: Vec<FileError>,
}

impl<G: Game> Replay<G> {
    /// Opens `script` before its first step. A record with a move that cannot be made is refused.
    pub fn new(script: Script, seed: u64) -> Result<Self, FileError> {
        if let Some(fault) = script.fault {
            return Err(fault);
        }
        if let Some(record) = &script.record {
            super::rebuild::<G>(record, |_, _| ())?;
        }
        let seed = script.seed.unwrap_or(seed);
        let session = Self::start(&script, seed)?;
        let (output, refusals) = Default::default();
        Ok(Self { script, seed, session, position: 0, output, refusals })
    }

    fn start(script: &Script, seed: u64) -> Result<Session<G>, FileError> {
        let mut session = Session::new(&script.setup, seed)
            .map_err(|cause| FileError::new(&script.file, None, cause))?;
        session.look_for_files_in(script.folder.clone());
        Ok(session)
    }

    pub fn script(&self) -> &Script {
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

    /// The commands so far that the game would not take.
    pub fn refusals(&self) -> &[FileError] {
        &self.refusals
    }

    /// Goes to the position after `target` steps, or to the end.
    pub fn seek(&mut self, target: usize) {
        if target < self.position
            && let Ok(session) = Self::start(&self.script, self.seed)
        {
            (self.session, self.position) = (session, 0);
            (self.output, self.refusals) = Default::default();
        }
        while self.position < target.min(self.script.steps.len()) {
            self.step();
            self.position += 1;
            if self.position == self.script.steps.len() {
                self.output.extend(self.script.closing.clone());
            }
        }
    }

    /// Plays to the end and hands over the game and its output.
    pub fn finish(mut self) -> (Session<G>, Transcript) {
        self.seek(usize::MAX);
        if self.script.steps.is_empty() {
            self.output.extend(self.script.closing);
        }
        (self.session, self.output)
    }

    fn step(&mut self) {
        let step = &self.script.steps[self.position];
        if step.is_comment() {
            return;
        }
        if self.script.echo {
            self.output.push(Note::new(Tone::Echo, step.command()));
        }
        let outcome = match self.script.record {
            Some(_) => self.session.repeat(&step.entry),
            None => self.session.play(&step.entry),
        };
        match outcome {
            Ok(reply) => self.output.extend(reply.notes),
            Err(cause) => {
                let place = step.line.map(|line| format!("Line {line}: ")).unwrap_or_default();
                self.output.push(Note::new(Tone::Error, format!("{place}{cause}")));
                self.refusals.push(FileError::new(&self.script.file, step.line, cause));
            }
        }
    }
}
