//! Anything that can be replayed step by step: a record, or a file of commands as typed.

use std::path::PathBuf;

use super::record::Record;
use super::steps::Steps;
use crate::text::{FileError, Line, Note, Text, words};

/// The games of a file, read one at a time, as there may be millions.
pub type Scripts<'a> = Box<dyn Iterator<Item = Script> + 'a>;

/// A game to replay.
#[derive(Clone, Debug, Default)]
pub struct Script {
    /// The file that it came from.
    pub file: String,
    pub folder: Option<PathBuf>,
    /// What it shows, where the file says.
    pub title: Option<String>,
    pub setup: String,
    pub steps: Steps,
    /// Its variations and comments, as [`super::MoveTree::write`] gives them.
    pub study: Option<Box<str>>,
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
        Self {
            file: text.name().to_owned(),
            folder: text.folder(),
            title: text.title().map(str::to_owned),
            setup,
            steps: lines.map(|line| (Some(line.number), line.text)).collect(),
            seed: Self::seed_in(text),
            ..Self::default()
        }
    }

    /// The seed that a comment in a command file asks for.
    pub fn seed_in(text: &Text) -> Option<u64> {
        text.lines().find_map(|line| match words::split_first(line.comment()?) {
            (word, number) if word.eq_ignore_ascii_case("seed") => number.parse().ok(),
            _ => None,
        })
    }

    /// The games of a file that holds only this one.
    pub fn alone(self) -> Scripts<'static> {
        Box::new(std::iter::once(self))
    }

    /// What to tell the player, if this is a record whose end was lost.
    pub fn recovery_notice(&self) -> Option<String> {
        self.record.as_ref()?.recovery_notice()
    }

    /// The record that it was read from, if it was one.
    pub fn record(&self) -> Option<&Record> {
        self.record.as_ref()
    }

    pub fn recorded(record: Record) -> Self {
        let steps = record.entries().enumerate();
        Self {
            file: record.origin().to_owned(),
            setup: record.setup().to_owned(),
            steps: steps.map(|(index, entry)| (record.line_of_move(index), entry)).collect(),
            study: record.study().map(Box::from),
            record: Some(record),
            ..Self::default()
        }
    }
}
