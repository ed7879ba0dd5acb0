//! A game is its setup plus a list of moves in text.
//!
//! The console, command files, undo, autosave and the Samples tab all work on that one list,
//! through [`Session`].

mod ahead;
mod facts;
mod note;
mod progress;
mod record;
mod replay;
mod script;
mod seat;
mod steps;
pub mod text;
mod turns;
pub mod words;

use std::path::PathBuf;

use rand::SeedableRng;

pub use ahead::{Ahead, Errand};
pub use facts::{Dice, Facts};
pub use note::{Note, Reply, Tone, Transcript};
pub use progress::{Cancelled, LoadProgress, LoadStage};
pub use record::{Record, Stamp};
pub use replay::Replay;
pub use script::{Script, Scripts};
pub use seat::{Audience, Seat, Viewer};
pub use text::{FileError, Source, Text};
pub use turns::{Outcome, Seated, Turns};

/// The rules of one game, as seen through moves in text.
pub trait Game: Sized + 'static {
    /// The game's name in records, folders and settings, and on the command line.
    const ID: &'static str;

    /// The position before the first move.
    fn start(setup: &str) -> Result<Self, String>;

    /// Makes a move or answers a question. A refusal says why and changes nothing.
    ///
    /// Whatever does not follow from the position and `command` must come through `facts`.
    fn play(&mut self, command: &str, facts: &mut Facts<'_>) -> Result<Reply, String>;

    /// Runs a line of a command file, which may be allowed more than the console is.
    fn play_scripted(session: &mut Session<Self>, command: &str) -> Result<Reply, String> {
        session.play(command)
    }

    /// Whether a command file stops once `command` has been accepted.
    fn ends_script(_command: &str) -> bool {
        false
    }

    /// Whether `last`, the move that led to this position, may be taken back.
    fn can_undo(&self, _last: &str) -> bool {
        true
    }

    /// Whether the game has a result. Undo then leaves its record alone and goes on in a copy.
    fn is_finished(&self) -> bool {
        false
    }

    /// The setup for a copy of this game that the results leave out, if the game has results.
    fn practice_setup(&self) -> Option<String> {
        None
    }

    /// A copy of this position, if undo never goes behind it and so can replay from here.
    fn checkpoint(&self) -> Option<Self> {
        None
    }

    /// One move that does what `last` and then `next` do, which takes their place in the record.
    fn join(_last: &str, _next: &str) -> Option<String> {
        None
    }

    /// The position as plain text.
    fn describe(&self) -> String;

    /// One line on how the game stands.
    fn summary(&self) -> String;
}

/// A game in progress, with the record that leads to it.
pub struct Session<G> {
    game: G,
    record: Record,
    undone: Vec<String>,
    /// The latest [`Game::checkpoint`], and how many moves led to it.
    checkpoint: Option<(G, usize)>,
    dice: Dice,
    folder: Option<PathBuf>,
}

impl<G: Game> Session<G> {
    /// Starts a new game whose chance is fixed by `seed`.
    pub fn new(setup: &str, seed: u64) -> Result<Self, String> {
        Ok(Self::started(G::start(setup)?, setup, seed))
    }

    /// A new game that is already built: `game` is what [`Game::start`] makes of `setup`.
    pub fn started(game: G, setup: &str, seed: u64) -> Self {
        Self::with(game, Record::new(G::ID, setup), seed)
    }

    /// Takes up a recorded game.
    pub fn resume(record: Record, seed: u64) -> Result<Self, FileError> {
        Self::resume_watching(record, seed, |_, _| ())
    }

    /// The same, showing `observe` each move and the game's reply to it.
    pub fn resume_watching(
        mut record: Record,
        seed: u64,
        observe: impl FnMut(&str, Reply),
    ) -> Result<Self, FileError> {
        if ends_in_partial_move::<G>(&record, &LoadProgress::default()) {
            record.pop();
        }
        Ok(Self::with(rebuild(&record, observe)?, record, seed))
    }

    fn with(game: G, record: Record, seed: u64) -> Self {
        let checkpoint = game.checkpoint().map(|copy| (copy, record.moves().len()));
        let (undone, dice) = (Vec::new(), Dice::seed_from_u64(seed));
        Self { game, record, undone, checkpoint, dice, folder: None }
    }

    /// Names the folder of the command file being run, where files that it mentions may be.
    pub fn look_for_files_in(&mut self, folder: Option<PathBuf>) {
        self.folder = folder;
    }

    /// Fixes the chance of the moves to come.
    pub fn reseed(&mut self, seed: u64) {
        self.dice = Dice::seed_from_u64(seed);
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The same moves as a game of its own, whose result will not count a second time.
    pub fn practice_copy(&self) -> Record {
        match self.game.practice_setup().filter(|_| !self.record.is_empty()) {
            Some(setup) => self.record.fork_with_setup(&setup),
            None => self.record.fork(),
        }
    }

    /// The chance that the next move will meet.
    pub fn dice(&self) -> &Dice {
        &self.dice
    }

    /// Runs a command, and records it with what came of it if it changed the game.
    pub fn play(&mut self, command: &str) -> Result<Reply, String> {
        let command = text::clean(command);
        let command = command.trim();
        // A refusal leaves the dice alone too, so that a typing slip cannot alter a seeded game.
        let mut dice = self.dice.clone();
        let mut facts = Facts::live(&mut dice, self.folder.as_deref());
        let reply = self.game.play(command, &mut facts)?;
        if reply.changed {
            let written = facts.into_written();
            let joined = self.take_joined(command);
            self.record.push(joined.as_deref().unwrap_or(command), &written);
            self.undone.clear();
            self.dice = dice;
            if let Some(copy) = self.game.checkpoint() {
                self.checkpoint = Some((copy, self.record.moves().len()));
            }
        }
        Ok(reply)
    }

    /// Removes the last move if it has no facts and joins with `next`, and returns the two as one.
    fn take_joined(&mut self, next: &str) -> Option<String> {
        let (last, facts) = record::split_entry(self.record.entries().next_back()?);
        let joined = G::join(last, next).filter(|_| facts.is_empty())?;
        self.record.pop();
        Some(joined)
    }

    pub fn can_undo(&self) -> bool {
        self.record.last_move().is_some_and(|last| self.game.can_undo(last))
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Takes back the last move, if the game allows it, and returns that move.
    pub fn undo(&mut self) -> Option<String> {
        if !self.can_undo() {
            return None;
        }
        let mut shorter =
            if self.game.is_finished() { self.practice_copy() } else { self.record.clone() };
        let entry = shorter.pop()?;
        self.game = match &self.checkpoint {
            Some((game, moves)) => {
                let mut game = game.checkpoint()?;
                let mut later = shorter.entries().skip(*moves);
                later.try_for_each(|entry| apply(&mut game, entry).map(drop)).ok()?;
                game
            }
            None => rebuild(&shorter, |_, _| ()).ok()?,
        };
        self.record = shorter;
        let command = record::split_entry(&entry).0.to_owned();
        self.undone.push(entry);
        Some(command)
    }

    /// Makes the move that was last taken back, with the same outcome.
    pub fn redo(&mut self) -> Option<(String, Reply)> {
        let entry = self.undone.pop()?;
        let reply = self.repeat(&entry).ok()?;
        Some((record::split_entry(&entry).0.to_owned(), reply))
    }

    /// Makes a recorded move, whose outcome is written under it.
    fn repeat(&mut self, entry: &str) -> Result<Reply, String> {
        let reply = apply(&mut self.game, entry)?;
        let (command, facts) = record::split_entry(entry);
        self.record.push(command, facts);
        Ok(reply)
    }
}

fn apply<G: Game>(game: &mut G, entry: &str) -> Result<Reply, String> {
    let (command, written) = record::split_entry(entry);
    let mut facts = Facts::recorded(written);
    let reply = game.play(command, &mut facts)?;
    facts.expect_no_more()?;
    Ok(reply)
}

/// Whether this is a recovered record that does not replay, as when its last move lost a fact.
fn ends_in_partial_move<G: Game>(record: &Record, progress: &LoadProgress) -> bool {
    record.recovery_notice().is_some() && rebuild_with::<G>(record, progress, |_, _| ()).is_err()
}

fn rebuild<G: Game>(record: &Record, observe: impl FnMut(&str, Reply)) -> Result<G, FileError> {
    rebuild_with(record, &LoadProgress::default(), observe)
}

fn rebuild_with<G: Game>(
    record: &Record,
    progress: &LoadProgress,
    mut observe: impl FnMut(&str, Reply),
) -> Result<G, FileError> {
    if record.game() != G::ID {
        let cause = format!("this is a game of {}; expected one of {}", record.game(), G::ID);
        return Err(FileError::new(record.origin(), None, cause));
    }
    let mut game = G::start(record.setup()).map_err(|cause| record.setup_error(cause))?;
    for (index, entry) in record.entries().enumerate() {
        progress.played(index, record.entries().len())?;
        let reply = apply(&mut game, entry).map_err(|cause| record.move_error(index, &cause))?;
        observe(record::split_entry(entry).0, reply);
    }
    Ok(game)
}

#[cfg(test)]
pub(crate) mod tests;
