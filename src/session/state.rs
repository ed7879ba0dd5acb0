//! A game in progress with its record: playing, undo and redo, and rebuilding from the record.

use std::path::PathBuf;
use std::str::FromStr;

use rand::SeedableRng;

use super::game::{Notation, Reply};
use super::inputs::{Dice, InputError, MoveInputs};
use super::progress::LoadProgress;
use super::record::{self, Record};
use super::seat::Seat;
use crate::text::{self, FileError};

/// A game in progress, with the record that leads to it.
pub struct Session<G> {
    game: G,
    pub(super) record: Record,
    /// The entries that were taken back, the latest last.
    undone: Vec<String>,
    /// The game's latest checkpoint, and how many moves led to it.
    checkpoint: Option<(G, usize)>,
    dice: Dice,
    script_folder: Option<PathBuf>,
}

/// Why a recorded move cannot be made again.
#[derive(Debug, thiserror::Error)]
pub(super) enum EntryError<E> {
    #[error(transparent)]
    Refused(E),
    #[error(transparent)]
    Input(#[from] InputError),
}

impl<G: Notation> Session<G> {
    /// Starts a new game whose chance is fixed by `seed`.
    pub fn new(setup: G::Setup, seed: u64) -> Self {
        let record = Record::new(G::ID, &setup.to_string());
        Self::from_parts(G::start(setup), record, seed)
    }

    /// The same from a setup in a file, which the record keeps as it was written.
    pub(super) fn with_setup_text(
        setup: &str,
        seed: u64,
    ) -> Result<Self, <G::Setup as FromStr>::Err> {
        Ok(Self::from_parts(G::start(setup.trim_end().parse()?), Record::new(G::ID, setup), seed))
    }

    /// Carries on with a recorded game.
    pub fn resume(record: Record, seed: u64) -> Result<Self, FileError> {
        Self::resume_watching(record, seed, |_, _| ())
    }

    /// The same, showing `observe` the game after each move, and all the events of that move.
    pub fn resume_watching(
        mut record: Record,
        seed: u64,
        observe: impl FnMut(&G, Vec<G::Event>),
    ) -> Result<Self, FileError> {
        let progress = LoadProgress::default();
        if ends_in_partial_move::<G>(&record, &progress) {
            record.pop();
        }
        Ok(Self::from_parts(rebuild(&record, &progress, observe)?, record, seed))
    }

    fn from_parts(game: G, record: Record, seed: u64) -> Self {
        Self {
            checkpoint: game.checkpoint().map(|copy| (copy, record.moves().len())),
            game,
            record,
            undone: Vec::new(),
            dice: Dice::seed_from_u64(seed),
            script_folder: None,
        }
    }

    /// Tells the game where the command file being run is, for the files that it mentions.
    pub fn set_script_folder(&mut self, folder: Option<PathBuf>) {
        self.script_folder = folder;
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
            Some(setup) => self.record.fork_with_setup(&setup.to_string()),
            None => self.record.fork(),
        }
    }

    /// The chance that the next move will meet.
    pub fn dice(&self) -> &Dice {
        &self.dice
    }

    /// Runs a command from `seat`, and records it if it is a move.
    pub fn play(&mut self, seat: Seat, command: &G::Command) -> Result<Reply<G::Event>, G::Error> {
        let line = self.game.spell(command);
        self.play_typed(seat, command, &line)
    }

    /// Reads a line and runs it for the seat that is to act.
    pub fn play_line(&mut self, line: &str) -> Result<Reply<G::Event>, G::Error> {
        let line = text::clean(line);
        let seat = self.game.acting_seat();
        let command = self.game.parse(seat, line.trim())?;
        self.play_typed(seat, &command, &line)
    }

    /// Runs a command that was read from `line`, which the record keeps as it was typed.
    pub fn play_typed(
        &mut self,
        seat: Seat,
        command: &G::Command,
        line: &str,
    ) -> Result<Reply<G::Event>, G::Error> {
        // A refusal leaves the dice alone too, so that a typing slip cannot alter a seeded game.
        let mut dice = self.dice.clone();
        let mut inputs = MoveInputs::live(&mut dice, self.script_folder.as_deref());
        if seat != self.game.acting_seat() {
            inputs.write_seat(seat);
        }
        let reply = self.game.play(seat, command, &mut inputs)?;
        if reply.is_move {
            let written = inputs.into_written();
            let line = text::clean(line);
            let joined = self.take_joined(line.trim());
            self.record.push(joined.as_deref().unwrap_or(line.trim()), &written);
            self.undone.clear();
            self.dice = dice;
            if let Some(copy) = self.game.checkpoint() {
                self.checkpoint = Some((copy, self.record.moves().len()));
            }
        }
        Ok(reply)
    }

    /// Removes the last move if it has no inputs and joins with `next`, and returns the two as one.
    fn take_joined(&mut self, next: &str) -> Option<String> {
        let (last, inputs) = record::split_entry(self.record.entries().next_back()?);
        let joined = G::join(last, next).filter(|_| inputs.is_empty())?;
        self.record.pop();
        Some(joined)
    }

    pub fn can_undo(&self) -> bool {
        !self.record.is_empty() && self.game.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Takes back the last move, if the game allows it, and returns it as it was recorded.
    /// A finished game keeps its record, and play goes on in a copy.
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
                for later in shorter.entries().skip(*moves) {
                    apply(&mut game, later).ok()?;
                }
                game
            }
            None => rebuild(&shorter, &LoadProgress::default(), |_, _| ()).ok()?,
        };
        self.record = shorter;
        let line = record::split_entry(&entry).0.to_owned();
        self.undone.push(entry);
        Some(line)
    }

    /// Makes the move that was last taken back, with the same outcome.
    pub fn redo(&mut self) -> Option<Vec<G::Event>> {
        let entry = self.undone.pop()?;
        self.repeat(&entry).ok()
    }

    /// Makes a recorded move, whose inputs are written under it.
    pub(super) fn repeat(&mut self, entry: &str) -> Result<Vec<G::Event>, EntryError<G::Error>> {
        let events = apply(&mut self.game, entry)?;
        let (line, inputs) = record::split_entry(entry);
        self.record.push(line, inputs);
        Ok(events)
    }
}

fn apply<G: Notation>(game: &mut G, entry: &str) -> Result<Vec<G::Event>, EntryError<G::Error>> {
    let (line, written) = record::split_entry(entry);
    let mut inputs = MoveInputs::recorded(written);
    let seat = inputs.read_seat()?.unwrap_or_else(|| game.acting_seat());
    let command = game.parse(seat, line).map_err(EntryError::Refused)?;
    let reply = game.play(seat, &command, &mut inputs).map_err(EntryError::Refused)?;
    inputs.expect_no_more()?;
    Ok(reply.events)
}

/// Whether this is a recovered record that does not replay, as when its last move lost an input.
pub(super) fn ends_in_partial_move<G: Notation>(record: &Record, progress: &LoadProgress) -> bool {
    record.recovery_notice().is_some() && rebuild::<G>(record, progress, |_, _| ()).is_err()
}

/// Plays a record from its start.
pub(super) fn rebuild<G: Notation>(
    record: &Record,
    progress: &LoadProgress,
    mut observe: impl FnMut(&G, Vec<G::Event>),
) -> Result<G, FileError> {
    if record.game() != G::ID {
        let cause = format!("this is a game of {}; expected one of {}", record.game(), G::ID);
        return Err(FileError::new(record.origin(), None, cause));
    }
    let mut game =
        G::start(record.setup().trim_end().parse().map_err(|cause| record.setup_error(&cause))?);
    for (index, entry) in record.entries().enumerate() {
        progress.played(index, record.entries().len())?;
        let events = apply(&mut game, entry).map_err(|cause| record.move_error(index, &cause))?;
        observe(&game, events);
    }
    Ok(game)
}
