//! What a move takes from outside the game: dice, computer decisions, the contents of a file.
//!
//! In live play each input is worked out and written under the move; in a replay it is read back.
//! So a record means the same after a strategy, a file or the random generator has changed.

use std::fmt::{Display, Write};
use std::iter::Peekable;
use std::path::Path;
use std::str::{FromStr, Lines};

use super::seat::Seat;
use crate::text::{self, words};

/// The random number generator behind all chance.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;

/// Starts the line of an input in a record.
pub(super) const INPUT_MARK: char = '=';
/// Starts each line of an input that has several.
pub(super) const LINE_MARK: char = '|';
/// The input that names who made a move, if that was not the seat to act. It counts from 1.
const SEAT: &str = "seat";

/// The inputs of one move, as they are being written or read.
pub struct MoveInputs<'a>(Mode<'a>);

enum Mode<'a> {
    Live { dice: &'a mut Dice, folder: Option<&'a Path>, written: String },
    Recorded(Peekable<Lines<'a>>),
}

/// What is wrong with the inputs under a recorded move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputError {
    #[error("expected \"{INPUT_MARK} {0}\" under this move")]
    Missing(&'static str),
    #[error("expected \"{INPUT_MARK} {name}\" but found \"{found}\"")]
    Unexpected { name: &'static str, found: String },
    #[error("\"{value}\" is no possible value for {name}")]
    Impossible { name: &'static str, value: String },
    #[error("\"{0}\" does not belong to this move")]
    Extra(String),
}

impl<'a> MoveInputs<'a> {
    pub(super) fn live(dice: &'a mut Dice, folder: Option<&'a Path>) -> Self {
        Self(Mode::Live { dice, folder, written: String::new() })
    }

    pub(super) fn recorded(written: &'a str) -> Self {
        Self(Mode::Recorded(written.lines().peekable()))
    }

    /// An input that fits on one line, under a one-word `name`.
    ///
    /// Anyone can edit a record, so the caller must check that the value is possible.
    pub fn value<T: Display + FromStr>(
        &mut self,
        name: &'static str,
        decide: impl FnOnce(&mut Dice) -> T,
    ) -> Result<T, InputError> {
        match &mut self.0 {
            Mode::Live { dice, written, .. } => {
                let value = decide(dice);
                write_line(written, INPUT_MARK, &format!("{name} {value}"));
                Ok(value)
            }
            Mode::Recorded(lines) => {
                let value = read_input(lines.next(), name)?;
                value.parse().map_err(|_| InputError::Impossible { name, value: value.to_owned() })
            }
        }
    }

    /// The same for an input that older records lack.
    pub fn optional_value<T: Display + FromStr>(
        &mut self,
        name: &'static str,
        decide: impl FnOnce(&mut Dice) -> T,
    ) -> Result<Option<T>, InputError> {
        if let Mode::Recorded(lines) = &mut self.0
            && lines.peek().is_none_or(|line| named_value(line, name).is_none())
        {
            return Ok(None);
        }
        self.value(name, decide).map(Some)
    }

    /// An input of any number of lines. They come back trimmed, exactly as a replay will see them.
    pub fn lines<E: From<InputError>>(
        &mut self,
        name: &'static str,
        find_out: impl FnOnce(&mut Dice) -> Result<Vec<String>, E>,
    ) -> Result<Vec<String>, E> {
        match &mut self.0 {
            Mode::Live { dice, written, .. } => {
                let found = find_out(dice)?;
                write_line(written, INPUT_MARK, name);
                Ok(found.iter().map(|line| write_line(written, LINE_MARK, line)).collect())
            }
            Mode::Recorded(lines) => {
                read_input(lines.next(), name)?;
                let items = std::iter::from_fn(|| {
                    let item = lines.peek()?.trim_start().strip_prefix(LINE_MARK)?;
                    lines.next().map(|_| item.trim().to_owned())
                });
                Ok(items.collect())
            }
        }
    }

    /// The folder of the command file being run.
    pub fn folder(&self) -> Option<&'a Path> {
        match self.0 {
            Mode::Live { folder, .. } => folder,
            Mode::Recorded(_) => None,
        }
    }

    pub(super) fn write_seat(&mut self, seat: Seat) {
        if let Mode::Live { written, .. } = &mut self.0 {
            write_line(written, INPUT_MARK, &format!("{SEAT} {}", seat.index() + 1));
        }
    }

    /// The seat that made a recorded move, if the record names one.
    pub(super) fn read_seat(&mut self) -> Result<Option<Seat>, InputError> {
        let Mode::Recorded(lines) = &mut self.0 else { return Ok(None) };
        if lines.peek().is_none_or(|line| named_value(line, SEAT).is_none()) {
            return Ok(None);
        }
        let number: std::num::NonZeroU8 = self.value(SEAT, |_| std::num::NonZeroU8::MIN)?;
        Ok(Some(Seat::new(usize::from(number.get() - 1))))
    }

    pub(super) fn into_written(self) -> String {
        match self.0 {
            Mode::Live { written, .. } => written,
            Mode::Recorded(_) => String::new(),
        }
    }

    pub(super) fn expect_no_more(self) -> Result<(), InputError> {
        let Mode::Recorded(mut lines) = self.0 else { return Ok(()) };
        lines.next().map_or(Ok(()), |extra| Err(InputError::Extra(extra.trim().to_owned())))
    }
}

fn write_line(written: &mut String, mark: char, content: &str) -> String {
    let content = text::clean(content).trim().to_owned();
    let gap = if content.is_empty() { "" } else { " " };
    let _ = writeln!(written, "  {mark}{gap}{content}");
    content
}

fn read_input<'a>(line: Option<&'a str>, name: &'static str) -> Result<&'a str, InputError> {
    let line = line.ok_or(InputError::Missing(name))?;
    named_value(line, name)
        .ok_or_else(|| InputError::Unexpected { name, found: line.trim().to_owned() })
}

/// The value on `line`, if that is the input called `name`.
fn named_value<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let (found, value) = words::split_first(line.trim_start().strip_prefix(INPUT_MARK)?);
    found.eq_ignore_ascii_case(name).then_some(value)
}
