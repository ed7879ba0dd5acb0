//! Where a command without a screen writes.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use clap::error::ErrorKind;
use color_eyre::Report;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::text::clean;
use crate::ui::Overrides;

/// Whether there is a screen to draw on.
pub fn has_terminal() -> bool {
    io::stdout().is_terminal()
}

/// How a command ended, when it ran to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Fine,
    /// Some of the input was missing, invalid or refused.
    Refused,
}

/// Buffered standard output, and the flags that every command takes.
pub struct CliOutput {
    pub json: bool,
    /// From `--seed`, or else random.
    pub seed: u64,
    pub overrides: Overrides,
    output: BufWriter<Stdout>,
    status: Status,
}

impl CliOutput {
    pub fn new(json: bool, seed: u64, overrides: Overrides) -> Self {
        let output = BufWriter::with_capacity(1 << 16, io::stdout());
        Self { json, seed, overrides, output, status: Status::Fine }
    }

    /// Prints one line of JSON.
    pub fn object(&mut self, object: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.output, object)?;
        self.output.write_all(b"\n")
    }

    /// Reports bad input on standard error, in order with the output, and lets the command go on.
    pub fn refuse(&mut self, problem: &impl Display) -> io::Result<()> {
        self.status = Status::Refused;
        self.flush()?;
        complain(problem);
        Ok(())
    }

    /// Prints a warning, if there is one, on standard error. The exit status stays as it is.
    pub fn warn(&mut self, warning: Option<String>) -> io::Result<()> {
        if let Some(warning) = warning {
            self.flush()?;
            complain(&warning);
        }
        Ok(())
    }

    /// [`Status::Refused`] if anything was refused.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Writes what is waiting. With nothing to write, a terminal that has gone is no error.
    pub fn finish(&mut self) -> io::Result<()> {
        if self.output.buffer().is_empty() { Ok(()) } else { self.flush() }
    }

    /// A progress bar on standard error, which stays hidden unless that is a terminal.
    pub fn progress(&self, steps: u64) -> ProgressBar {
        let style = ProgressStyle::with_template("[{bar:40}] {pos}/{len}, {eta} left");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
        ProgressBar::new(steps).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
    }

    /// An error that ends the program with the status for wrong usage.
    pub fn wrong_usage(message: impl Display) -> Report {
        clap::Error::raw(ErrorKind::ValueValidation, clean_lines(&format!("{message}\n"))).into()
    }
}

impl Write for CliOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

/// Unlike `eprintln!`, this survives a closed standard error.
pub fn complain(problem: &impl Display) {
    let _ = io::stderr().write_all(clean_lines(&format!("gameboard: {problem}\n")).as_bytes());
}

/// Makes a message safe to print, whatever arguments it quotes.
pub fn clean_lines(message: &str) -> String {
    message.split('\n').map(clean).collect::<Vec<_>>().join("\n")
}
