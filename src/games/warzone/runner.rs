//! The commands that are not the engine's: undo, redo, save, load and tournament.
//!
//! `gameboard warzone run` plays through a [`CommandRunner`]. The tab shares its parts.

use std::path::PathBuf;

use super::Warzone;
use super::engine::{EmptySetup, Engine, Refusal, View};
use super::machine::State;
use super::notation::{self, RunnerVerb, Verb};
use super::tournament::{ConsoleTournament, Progress, TournamentError};
use crate::plugin::files;
use crate::session::{LoadProgress, Notation, Session};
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
    #[error(
        "This game can be saved once it is over, as the file holds the other players' secrets."
    )]
    SecretRecord,
    #[error(transparent)]
    Save(files::SaveError),
    #[error("Cannot load {0}")]
    Load(FileError),
    #[error(transparent)]
    Tournament(#[from] TournamentError),
}

/// Why a line of a script was refused.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error(transparent)]
    Engine(#[from] Refusal),
    #[error(transparent)]
    Runner(#[from] Box<Refusal<RunnerError>>),
}

/// The runner's command on `line` with its arguments, if it may be used now.
/// Any other line is for the engine to read or refuse.
pub fn own_command<'l>(view: View<'_>, line: &'l str) -> Option<(RunnerVerb, &'l str)> {
    let verb @ Verb::Runner(own) = Verb::of(line)? else { return None };
    let arguments = words::split_first(line).1;
    let is_valid = view.accepts(verb) && notation::check_presence(verb.spec(), arguments).is_ok();
    is_valid.then_some((own, arguments))
}

/// The answer to `undo`, which took back the move `line`.
pub fn undone(line: &str) -> Note {
    Note::new(Tone::Muted, format!("Took back: {line}"))
}

/// Starts new games, loaded games and tournaments, each with a seed of its own.
pub struct SessionFactory {
    seed: u64,
    /// Where the script being run is, and so perhaps the files that it names.
    folder: Option<PathBuf>,
}

impl SessionFactory {
    pub fn new(seed: u64, folder: Option<PathBuf>) -> Self {
        Self { seed, folder }
    }

    /// An empty game with the present seed.
    pub fn session(&self) -> Session<Engine> {
        let mut session = Session::new(EmptySetup, self.seed);
        session.set_script_folder(self.folder.clone());
        session
    }

    pub fn next_session(&mut self) -> Session<Engine> {
        self.next_seed();
        self.session()
    }

    /// Readies a game for going on with. One that has ended is replaced by an empty one.
    pub fn adopt(&mut self, mut session: Session<Engine>) -> Session<Engine> {
        if session.game().state() == State::End {
            return self.next_session();
        }
        session.set_script_folder(self.folder.clone());
        session
    }

    /// The tournament that the arguments of the command ask for, ready to be played.
    pub fn tournament(&mut self, arguments: &str) -> Result<ConsoleTournament, TournamentError> {
        let tournament = ConsoleTournament::parse(arguments, self.seed, self.folder.as_deref())?;
        self.next_seed();
        Ok(tournament)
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

    /// The game that [`Self::loader`] read, and the answer to `load`.
    pub fn finish_load(
        &mut self,
        file: &str,
        loaded: Loaded,
    ) -> Result<(Session<Engine>, Vec<Note>), RunnerError> {
        let (session, output) = loaded.map_err(RunnerError::Load)?;
        let mut notes: Vec<_> =
            output.lines().filter(|note| note.tone == Tone::Error).cloned().collect();
        notes.push(Note::new(Tone::Good, format!("Opened {file}: {}.", session.game().summary())));
        Ok((self.adopt(session), notes))
    }

    fn next_seed(&mut self) -> u64 {
        self.seed = self.seed.wrapping_add(1);
        self.seed
    }
}

/// Runs the lines of a script, and answers each in words.
pub struct CommandRunner {
    pub session: Session<Engine>,
    factory: SessionFactory,
}

impl CommandRunner {
    pub fn new(seed: u64, folder: Option<PathBuf>) -> Self {
        let factory = SessionFactory::new(seed, folder);
        Self { session: factory.session(), factory }
    }

    pub fn engine(&self) -> &Engine {
        self.session.game()
    }

    pub fn run(&mut self, line: &str) -> Result<Vec<Note>, LineError> {
        let Some((verb, arguments)) = own_command(self.engine().acting_view(), line) else {
            let reply = self.session.play_line(line)?;
            return Ok(self.engine().word_for_script(&reply.events));
        };
        self.run_own(verb, arguments).map_err(|error| {
            Box::new(Refusal::new(error, self.engine().acting_view().valid_commands())).into()
        })
    }

    /// Fixes the chance to come. Returns whether none has been used under the old seed.
    pub fn reseed(&mut self, seed: u64) -> bool {
        let is_unused = self.session.dice() == self.factory.session().dice();
        self.factory.seed = seed;
        self.session.reseed(seed);
        is_unused
    }

    fn run_own(&mut self, verb: RunnerVerb, arguments: &str) -> Result<Vec<Note>, RunnerError> {
        Ok(match verb {
            RunnerVerb::Undo => {
                vec![undone(&self.session.undo().ok_or(RunnerError::NothingToUndo)?)]
            }
            RunnerVerb::Redo => {
                let events = self.session.redo().ok_or(RunnerError::NothingToRedo)?;
                self.engine().word_for_script(&events)
            }
            RunnerVerb::Save => {
                files::save_from_script::<Warzone>(arguments, &self.session.record().to_string())
                    .map_err(RunnerError::Save)?;
                vec![Note::new(Tone::Good, format!("Saved {arguments}."))]
            }
            RunnerVerb::Load => {
                let loaded = self.factory.loader(arguments)(&LoadProgress::default());
                let (session, notes) = self.factory.finish_load(arguments, loaded)?;
                self.session = session;
                notes
            }
            RunnerVerb::Tournament => {
                self.factory.tournament(arguments)?.play(&Progress::default(), usize::MAX)?
            }
        })
    }
}
