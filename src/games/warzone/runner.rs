//! A session, with the commands that act on its record: undo, redo, save and load.
//! Tournaments, which leave no record, start here too.
//!
//! The tab and `gameboard warzone run` both play through a [`CommandRunner`].

use std::path::PathBuf;

use super::Warzone;
use super::engine::Engine;
use super::machine::State;
use super::notation::{RunnerVerb, Verb};
use super::tournament::{ConsoleTournament, Progress, TournamentError};
use crate::plugin::files;
use crate::session::{LoadProgress, Notation as _, Session, TextReply as Reply};
use crate::text::{FileError, Note, Tone, Transcript, words};

/// A game read from a file, with the output of its commands.
pub type Loaded = Result<(Session<Engine>, Transcript), FileError>;

/// Why one of the runner's own commands failed.
#[derive(Debug, thiserror::Error)]
pub enum RunnerError {
    #[error("There is no order to take back.")]
    NothingToUndo,
    #[error("There is nothing to redo.")]
    NothingToRedo,
    #[error(transparent)]
    Save(files::SaveError),
    #[error("Cannot load {0}")]
    Load(FileError),
    #[error(transparent)]
    Tournament(#[from] TournamentError),
}

pub struct CommandRunner {
    pub session: Session<Engine>,
    seed: u64,
    /// Where the script being run is, and so perhaps the files that it names.
    folder: Option<PathBuf>,
}

impl CommandRunner {
    pub fn new(seed: u64, folder: Option<PathBuf>) -> Self {
        let mut session = Session::from_text("", seed).expect("the empty setup is the only one");
        session.set_script_folder(folder.clone());
        Self { session, seed, folder }
    }

    pub fn engine(&self) -> &Engine {
        self.session.game()
    }

    pub fn run(&mut self, line: &str) -> Result<Reply, String> {
        let Ok((Verb::Runner(verb), file)) = self.engine().admit(line) else {
            return self.session.play_text(line);
        };
        let outcome = match verb {
            RunnerVerb::Undo => self.undo(),
            RunnerVerb::Redo => self.redo(),
            RunnerVerb::Save => self.save(file),
            RunnerVerb::Load => self.load(file),
            RunnerVerb::Tournament => self.play_tournament(file),
        };
        outcome.map_err(|cause| self.engine().with_valid_commands(&cause))
    }

    /// Fixes the chance to come. Returns whether none has been used under the old seed.
    pub fn reseed(&mut self, seed: u64) -> bool {
        let is_unused = self.session.dice() == Self::new(self.seed, None).session.dice();
        self.seed = seed;
        self.session.reseed(seed);
        is_unused
    }

    /// Carries on with another game. One that has ended is replaced by an empty one.
    pub fn replace(&mut self, mut session: Session<Engine>) {
        if session.game().state() == State::End {
            return self.clear();
        }
        session.set_script_folder(self.folder.clone());
        self.session = session;
    }

    /// Begins a new record, so that the old one stays as it is.
    pub fn clear(&mut self) {
        *self = Self::new(self.next_seed(), self.folder.take());
    }

    /// The tournament that the arguments of the command ask for, ready to be played.
    pub fn tournament(&mut self, arguments: &str) -> Result<ConsoleTournament, TournamentError> {
        let tournament = ConsoleTournament::parse(arguments, self.seed, self.folder.as_deref())?;
        self.next_seed();
        Ok(tournament)
    }

    fn play_tournament(&mut self, arguments: &str) -> Result<Reply, RunnerError> {
        Ok(Reply::answered(self.tournament(arguments)?.play(&Progress::default(), usize::MAX)?))
    }

    fn next_seed(&mut self) -> u64 {
        self.seed = self.seed.wrapping_add(1);
        self.seed
    }

    fn undo(&mut self) -> Result<Reply, RunnerError> {
        let command = self.session.undo().ok_or(RunnerError::NothingToUndo)?;
        Ok(Reply::moved([Note::new(Tone::Muted, format!("Took back: {command}"))]))
    }

    fn redo(&mut self) -> Result<Reply, RunnerError> {
        Ok(self.session.redo_text().ok_or(RunnerError::NothingToRedo)?.1)
    }

    /// For a script. The tab runs `save` itself, as it can ask before replacing a file.
    fn save(&self, file: &str) -> Result<Reply, RunnerError> {
        files::save_from_script::<Warzone>(file, &self.session.record().to_string())
            .map_err(RunnerError::Save)?;
        Ok(Reply::answered([Note::new(Tone::Good, format!("Saved {file}."))]))
    }

    fn load(&mut self, file: &str) -> Result<Reply, RunnerError> {
        let loaded = self.loader(file)(&LoadProgress::default());
        self.finish_load(file, loaded)
    }

    /// The slow half of `load`, which may run on another thread.
    pub fn loader(&mut self, file: &str) -> impl FnOnce(&LoadProgress) -> Loaded + Send + use<> {
        let path = words::path(file);
        let beside = self.folder.as_ref().map(|folder| folder.join(&path));
        let beside = beside.filter(|beside| beside.exists() && !path.exists());
        let located = beside.as_ref().map_or(file.into(), |beside| beside.to_string_lossy());
        let (located, seed) = (located.into_owned(), self.next_seed());
        move |progress| files::load::<Warzone>(&located, seed, progress)
    }

    /// Switches to the game that [`CommandRunner::loader`] read.
    pub fn finish_load(&mut self, file: &str, loaded: Loaded) -> Result<Reply, RunnerError> {
        let (session, output) = loaded.map_err(RunnerError::Load)?;
        let mut notes: Vec<_> =
            output.lines().filter(|note| note.tone == Tone::Error).cloned().collect();
        notes.push(Note::new(Tone::Good, format!("Opened {file}: {}.", session.game().summary())));
        self.replace(session);
        Ok(Reply::moved(notes))
    }
}
