//! What a move learns from outside the game: dice, computer decisions, the contents of a file.
//!
//! In live play each fact is worked out and written under the move; in a replay it is read back.
//! So a record means the same after a strategy, a file or the random generator has changed.

use std::fmt::{Display, Write};
use std::iter::Peekable;
use std::path::{Path, PathBuf};
use std::str::{FromStr, Lines};

use super::{text, words};

/// The source of all chance.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;

pub(super) const FACT: char = '=';
pub(super) const LIST_ITEM: char = '|';

/// The facts of one move, as they are being written or read.
pub struct Facts<'a>(Mode<'a>);

enum Mode<'a> {
    Live { dice: &'a mut Dice, folder: Option<&'a Path>, written: String },
    Recorded(Peekable<Lines<'a>>),
}

impl<'a> Facts<'a> {
    pub(super) fn live(dice: &'a mut Dice, folder: Option<&'a Path>) -> Self {
        Self(Mode::Live { dice, folder, written: String::new() })
    }

    pub(super) fn recorded(written: &'a str) -> Self {
        Self(Mode::Recorded(written.lines().peekable()))
    }

    /// A fact that fits on one line, under a one-word `name`.
    ///
    /// Anyone can edit a record, so the caller must check that the value is possible.
    pub fn value<T: Display + FromStr>(
        &mut self,
        name: &str,
        decide: impl FnOnce(&mut Dice) -> T,
    ) -> Result<T, String> {
        match &mut self.0 {
            Mode::Live { dice, written, .. } => {
                let value = decide(dice);
                write_line(written, FACT, &format!("{name} {value}"));
                Ok(value)
            }
            Mode::Recorded(lines) => {
                let value = read_fact(lines, name)?;
                value.parse().map_err(|_| format!("\"{value}\" is no possible value for {name}"))
            }
        }
    }

    /// A fact of any number of lines. They come back trimmed, exactly as a replay will see them.
    pub fn lines(
        &mut self,
        name: &str,
        find_out: impl FnOnce(&mut Dice) -> Result<Vec<String>, String>,
    ) -> Result<Vec<String>, String> {
        match &mut self.0 {
            Mode::Live { dice, written, .. } => {
                let found = find_out(dice)?;
                write_line(written, FACT, name);
                Ok(found.iter().map(|line| write_line(written, LIST_ITEM, line)).collect())
            }
            Mode::Recorded(lines) => {
                read_fact(lines, name)?;
                let items = std::iter::from_fn(|| {
                    let item = lines.peek()?.trim_start().strip_prefix(LIST_ITEM)?;
                    lines.next().map(|_| item.trim().to_owned())
                });
                Ok(items.collect())
            }
        }
    }

    /// Where a file named in a command is: as typed, or else beside the command file being run.
    pub fn locate(&self, typed: &str) -> PathBuf {
        let path = words::path(typed);
        match &self.0 {
            Mode::Live { folder: Some(folder), .. } if !path.exists() => {
                Some(folder.join(&path)).filter(|beside| beside.exists()).unwrap_or(path)
            }
            _ => path,
        }
    }

    /// The folder of the command file being run.
    pub fn folder(&self) -> Option<&'a Path> {
        match self.0 {
            Mode::Live { folder, .. } => folder,
            Mode::Recorded(_) => None,
        }
    }

    pub(super) fn into_written(self) -> String {
        match self.0 {
            Mode::Live { written, .. } => written,
            Mode::Recorded(_) => String::new(),
        }
    }

    pub(super) fn expect_no_more(self) -> Result<(), String> {
        match self.0 {
            Mode::Recorded(mut lines) => match lines.next() {
                Some(extra) => Err(format!("\"{}\" does not belong to this move", extra.trim())),
                None => Ok(()),
            },
            Mode::Live { .. } => Ok(()),
        }
    }
}

fn write_line(written: &mut String, mark: char, content: &str) -> String {
    let content = text::clean(content).trim().to_owned();
    let gap = if content.is_empty() { "" } else { " " };
    let _ = writeln!(written, "  {mark}{gap}{content}");
    content
}

fn read_fact<'a>(lines: &mut Peekable<Lines<'a>>, name: &str) -> Result<&'a str, String> {
    let line = lines.next().ok_or_else(|| format!("expected \"{FACT} {name}\" under this move"))?;
    match line.trim_start().strip_prefix(FACT).map(words::split_first) {
        Some((found, value)) if found.eq_ignore_ascii_case(name) => Ok(value),
        _ => Err(format!("expected \"{FACT} {name}\" but found \"{}\"", line.trim())),
    }
}
