//! The record: a game's setup and moves, and the text file that holds them.

mod recovery;

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use super::inputs::{INPUT_MARK, LINE_MARK};
use crate::text::{FileError, Line, Text, excerpt, words};

const KIND: &str = "record";
/// Format 2 adds the `[study]` section. A record without one is still written as format 1.
const VERSION: u32 = 2;

/// Tells one game from another, and one state of a game from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    pub game: u64,
    last_entry: Option<u64>,
}

fn unique_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// A game's setup and moves. An *entry* is a move with the inputs written under it.
#[derive(Clone, Debug)]
pub struct Record {
    game: String,
    setup: String,
    /// The variations and comments of a study, whose main line is the moves.
    study: Option<String>,
    /// All entries as they stand in the file, so that saving is one copy however long the game.
    entries: String,
    starts: Vec<usize>,
    /// Two records that share an entry's id also share every entry before it.
    entry_ids: Vec<u64>,
    id: u64,
    origin: Origin,
}

/// Where a record was read from, for error messages.
#[derive(Clone, Debug, Default)]
struct Origin {
    file: String,
    setup_line: Option<usize>,
    move_lines: Vec<usize>,
    /// The name of the file, if its end was lost.
    recovered_from: Option<String>,
}

impl Record {
    /// The last line of the file.
    pub const END: &str = "[end]\n";

    pub fn new(game: &str, setup: &str) -> Self {
        Self {
            game: game.to_owned(),
            setup: setup.lines().map(|line| format!("{line}\n")).collect(),
            study: None,
            entries: String::new(),
            starts: Vec::new(),
            entry_ids: Vec::new(),
            id: unique_id(),
            origin: Origin::default(),
        }
    }

    /// A study, with `lines` as [`super::MoveTree::write`] gives them.
    pub fn of_study(
        game: &str,
        setup: &str,
        main_line: impl Iterator<Item = String>,
        lines: String,
    ) -> Self {
        let mut record = Self { study: Some(lines), ..Self::new(game, setup) };
        main_line.for_each(|played| record.push(&played, ""));
        record
    }

    /// Whether `text` claims to be a record, sound or not.
    pub fn is_in(text: &Text) -> bool {
        text.has_header(KIND)
    }

    pub fn parse(text: &Text) -> Result<Self, FileError> {
        let mut lines = text.after_header(KIND, VERSION)?.filter(|line| !line.is_comment());
        let mut next = |expected: &str| {
            let cause = || format!("the record is cut short; expected \"{expected}\"");
            lines.next().ok_or_else(|| text.error(text.lines().last().map(|l| l.number), cause()))
        };
        let unexpected = |line: Line<'_>, expected: &str| {
            let cause = format!("found \"{}\"; expected {expected}", excerpt(line.text));
            text.error(Some(line.number), cause)
        };

        let line = next("game NAME")?;
        let mut record = match words::split_first(line.text) {
            (word, game) if word.eq_ignore_ascii_case("game") && !game.is_empty() => {
                Self::new(&game.to_lowercase(), "")
            }
            _ => return Err(unexpected(line, "\"game NAME\"")),
        };
        let line = next("[setup]")?;
        if !line.opens_section("setup") {
            return Err(unexpected(line, "\"[setup]\""));
        }
        record.origin.file = text.name().to_owned();
        record.origin.setup_line = Some(line.number);
        loop {
            match next("[moves]")? {
                line if line.opens_section("moves") => break,
                line if line.opens_section("study") => _ = record.study.get_or_insert_default(),
                line => {
                    record.study.as_mut().unwrap_or(&mut record.setup).extend([line.text, "\n"])
                }
            }
        }
        loop {
            match next("[end]")? {
                line if line.opens_section("end") => break,
                line if !line.text.starts_with([INPUT_MARK, LINE_MARK]) => {
                    record.push(line.text, "");
                    record.origin.move_lines.push(line.number);
                }
                line if record.is_empty() => return Err(unexpected(line, "a move")),
                line => record.entries.extend(["  ", line.text, "\n"]),
            }
        }
        match lines.next() {
            Some(line) => Err(unexpected(line, "nothing after \"[end]\"")),
            None => Ok(record),
        }
    }

    pub fn game(&self) -> &str {
        &self.game
    }

    pub fn setup(&self) -> &str {
        &self.setup
    }

    /// The lines of a study; `None` for a game.
    pub fn study(&self) -> Option<&str> {
        self.study.as_deref()
    }

    pub fn revision(&self) -> Revision {
        Revision { game: self.id, last_entry: self.entry_ids.last().copied() }
    }

    /// Whether no move has been made.
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    /// The moves, without their inputs.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        self.entries().map(|entry| split_entry(entry).0)
    }

    /// The same moves as a game of its own, which will be saved apart from this one.
    pub fn fork(&self) -> Self {
        Self { id: unique_id(), study: None, origin: Origin::default(), ..self.clone() }
    }

    /// A [`Record::fork`] under another setup.
    pub fn fork_with_setup(&self, setup: &str) -> Self {
        Self { setup: Self::new(&self.game, setup).setup, ..self.fork() }
    }

    /// Copies what differs from another state of this game, and returns how many moves do not.
    pub fn update_from(&mut self, other: &Self) -> usize {
        let mut pairs = self.entry_ids.iter().zip(&other.entry_ids);
        let shared = pairs.rposition(|(ours, theirs)| ours == theirs).map_or(0, |last| last + 1);
        let offset = self.start_of(shared);
        self.entries.replace_range(offset.., &other.entries[offset..]);
        self.starts.splice(shared.., other.starts[shared..].iter().copied());
        self.entry_ids.splice(shared.., other.entry_ids[shared..].iter().copied());
        shared
    }

    /// Where in the file the first `moves` moves end, and all the text from there on.
    pub fn tail_after(&self, moves: usize) -> (u64, String) {
        let start = self.start_of(moves);
        ((self.head().len() + start) as u64, [&self.entries[start..], Self::END].concat())
    }

    fn head(&self) -> String {
        let (version, study) = match &self.study {
            Some(lines) => (VERSION, format!("[study]\n{lines}")),
            None => (1, String::new()),
        };
        let Self { game, setup, .. } = self;
        format!("gameboard {KIND} {version}\ngame {game}\n[setup]\n{setup}{study}[moves]\n")
    }

    fn start_of(&self, index: usize) -> usize {
        self.starts.get(index).copied().unwrap_or(self.entries.len())
    }

    /// Whether this is `earlier` with no or more moves added.
    pub fn continues(&self, earlier: &Self) -> bool {
        (&self.game, &self.setup, &self.study) == (&earlier.game, &earlier.setup, &earlier.study)
            && self.entries.starts_with(&earlier.entries)
    }

    pub(super) fn entries(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        (0..self.starts.len())
            .map(|index| &self.entries[self.starts[index]..self.start_of(index + 1)])
    }

    pub(super) fn push(&mut self, command: &str, inputs: &str) {
        self.starts.push(self.entries.len());
        self.entries.extend([command, "\n", inputs]);
        self.entry_ids.push(unique_id());
    }

    pub(super) fn pop(&mut self) -> Option<String> {
        let start = self.starts.pop()?;
        self.entry_ids.pop();
        Some(self.entries.split_off(start))
    }

    /// The file that it was read from, or nothing.
    pub fn origin(&self) -> &str {
        &self.origin.file
    }

    pub(super) fn line_of_move(&self, index: usize) -> Option<usize> {
        self.origin.move_lines.get(index).copied()
    }

    pub(super) fn setup_error(&self, cause: &impl fmt::Display) -> FileError {
        FileError::new(self.origin(), self.origin.setup_line, cause.to_string())
    }

    pub(super) fn move_error(&self, index: usize, cause: &impl fmt::Display) -> FileError {
        let command = excerpt(self.moves().nth(index).unwrap_or_default());
        let cause = format!("the move \"{command}\" cannot be replayed: {cause}");
        FileError::new(self.origin(), self.line_of_move(index), cause)
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.head(), self.entries, Self::END)
    }
}

/// An entry's move, and the inputs under it.
pub(super) fn split_entry(entry: &str) -> (&str, &str) {
    entry.split_once('\n').unwrap_or((entry, ""))
}
