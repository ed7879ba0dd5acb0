//! Anything that can be replayed step by step: a record, or a file of commands as typed.

use std::path::PathBuf;

use super::text::Line;
use super::{FileError, Note, Record, Text, record, words};

/// One line of a script: a command or a comment.
#[derive(Clone, Debug)]
pub struct Step {
    pub line: Option<usize>,
    pub(super) entry: String,
}

impl Step {
    pub fn new(line: Option<usize>, command: impl Into<String>) -> Self {
        Self { line, entry: command.into() }
    }

    pub fn command(&self) -> &str {
        record::split_entry(&self.entry).0
    }

    pub fn is_comment(&self) -> bool {
        self.entry.starts_with('#')
    }
}

/// A game to replay.
#[derive(Clone, Debug, Default)]
pub struct Script {
    /// The file that it came from.
    pub file: String,
    pub folder: Option<PathBuf>,
    /// What it shows, where the file says.
    pub title: Option<String>,
    pub setup: String,
    pub steps: Vec<Step>,
    /// Fixes the chance of typed commands; a file gives it as the comment `# seed 7`.
    pub seed: Option<u64>,
    /// Whether the output repeats each command before its answer.
    pub echo: bool,
    /// Printed after the last step.
    pub closing: Option<Note>,
    /// Why this game cannot be played, in a file whose other games may be sound.
    pub fault: Option<FileError>,
    /// The record that the steps come from, whose moves must all replay.
    pub(super) record: Option<Record>,
}

impl Script {
    /// The commands in `lines`, which are the part of `text` that follows its setup.
    pub fn typed<'a>(text: &Text, setup: String, lines: impl Iterator<Item = Line<'a>>) -> Self {
        let seed = text.lines().find_map(|line| match words::split_first(line.comment()?) {
            (word, number) if word.eq_ignore_ascii_case("seed") => number.parse().ok(),
            _ => None,
        });
        Self {
            file: text.name().to_owned(),
            folder: text.folder(),
            title: text.title().map(str::to_owned),
            setup,
            steps: lines.map(|line| Step::new(Some(line.number), line.text)).collect(),
            seed,
            ..Self::default()
        }
    }

    pub fn recorded(record: Record) -> Self {
        let steps = record.entries().enumerate();
        Self {
            file: record.origin().to_owned(),
            setup: record.setup().to_owned(),
            steps: steps
                .map(|(index, entry)| Step::new(record.line_of_move(index), entry))
                .collect(),
            record: Some(record),
            ..Self::default()
        }
    }
}
