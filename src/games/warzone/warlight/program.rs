//! Someone's program in a seat: its command, its time bank, and the faults that forfeit a game.

use std::fmt::Write;
use std::io;
use std::time::{Duration, Instant};

use super::message::Message;
use crate::runtime::{ChildProcess, PipeError};
use crate::text::{excerpt, words};

pub const DEFAULT_TIME_BANK_MS: u64 = 10_000;
const TIME_PER_MOVE: Duration = Duration::from_millis(500);
const MAX_LATE_ANSWERS: u32 = 3;

/// A program that the command line has named.
#[derive(Clone, Debug)]
pub struct Program {
    pub name: String,
    executable: String,
    arguments: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum ProgramError {
    #[error("expected NAME=COMMAND, as in 'mine=python3 bot.py'")]
    NoCommand,
    #[error("a name has letters, digits, - and _ only")]
    BadName,
    #[error("a quote in the command is not closed")]
    OpenQuote,
}

impl Program {
    /// Reads `NAME=COMMAND`. This is the only way to make one, and only `--bot` calls it, so no
    /// script, record or console line can start a process.
    pub fn from_command_line(argument: &str) -> Result<Self, ProgramError> {
        let (name, command) = argument.split_once('=').ok_or(ProgramError::NoCommand)?;
        let name = name.trim().to_owned();
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
            return Err(ProgramError::BadName);
        }
        let words = words::split_command_line(command).ok_or(ProgramError::OpenQuote)?;
        let (executable, arguments) = words.split_first().ok_or(ProgramError::NoCommand)?;
        Ok(Self { name, executable: executable.clone(), arguments: arguments.to_vec() })
    }

    pub(super) fn start(&self, time_bank: Duration) -> io::Result<RunningProgram> {
        let process = ChildProcess::spawn(&self.executable, &self.arguments).map_err(|error| {
            let (name, executable) = (&self.name, &self.executable);
            io::Error::other(format!("cannot start \"{executable}\" for the bot {name}: {error}"))
        })?;
        let mut program = RunningProgram {
            process,
            unsent: String::new(),
            full_bank: time_bank,
            bank: time_bank,
            late_answers: 0,
            owed_answers: 0,
        };
        let per_move = milliseconds(TIME_PER_MOVE.min(time_bank));
        program.tell([Message::TimeBank(milliseconds(time_bank)), Message::TimePerMove(per_move)]);
        Ok(program)
    }
}

/// Why a program loses its game at once.
#[derive(Debug, thiserror::Error)]
pub enum Forfeit {
    #[error("it was late {MAX_LATE_ANSWERS} times; does it flush each answer?")]
    Late,
    #[error("it {0}")]
    Pipe(#[from] PipeError),
}

/// What came of a request.
pub struct Reply {
    /// `None` if it was late.
    pub answer: Option<String>,
    /// The time that it had.
    pub limit: Duration,
    /// The first line, if any, that it printed without being asked.
    pub unasked: Option<String>,
}

pub struct RunningProgram {
    process: ChildProcess,
    /// Lines go out together with the next request.
    unsent: String,
    full_bank: Duration,
    bank: Duration,
    late_answers: u32,
    /// The late answers that have yet to come, and must not be taken for later ones.
    owed_answers: u32,
}

impl RunningProgram {
    pub fn tell(&mut self, messages: impl IntoIterator<Item = Message>) {
        for message in messages {
            let _ = writeln!(self.unsent, "{message}");
        }
    }

    /// `request` gets the milliseconds in the bank.
    pub fn ask(&mut self, request: impl FnOnce(u64) -> Message) -> Result<Reply, Forfeit> {
        let mut unasked = None;
        for line in self.process.waiting_lines()? {
            if !self.is_owed() {
                unasked.get_or_insert_with(|| excerpt(&line).into_owned());
            }
        }
        let limit = self.bank;
        self.tell([request(milliseconds(limit))]);
        self.process.send(std::mem::take(&mut self.unsent))?;
        let asked = Instant::now();
        let answer = loop {
            let line = self.process.read_line(limit.saturating_sub(asked.elapsed()))?;
            if line.is_none() || !self.is_owed() {
                break line;
            }
        };
        self.bank = (limit.saturating_sub(asked.elapsed()) + TIME_PER_MOVE).min(self.full_bank);
        if answer.is_none() {
            self.late_answers += 1;
            self.owed_answers += 1;
        }
        if self.late_answers == MAX_LATE_ANSWERS {
            return Err(Forfeit::Late);
        }
        Ok(Reply { answer, limit, unasked })
    }

    /// Counts off a line that has come, and says whether it is a late answer.
    fn is_owed(&mut self) -> bool {
        let is_owed = self.owed_answers > 0;
        self.owed_answers -= u32::from(is_owed);
        is_owed
    }

    /// Ends the program, and returns the last lines of its standard error.
    pub fn last_errors(&mut self) -> Vec<String> {
        self.process.last_errors()
    }
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}
