//! `gameboard ownership run`.

use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

use color_eyre::Result;
use color_eyre::eyre::bail;
use serde_json::json;

use super::notation::{self, file};
use super::rules::OwnershipGame;
use crate::output::{CliOutput, Status};
use crate::text::{Line, LineReader, Text, words};

const MAX_NAME_BYTES: u64 = 4096;

/// Cell Ownership: two players claim the cells of a board
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Run a command file and print the transcript
    Run {
        /// The command file; asked for if left out
        file: Option<PathBuf>,
    },
}

impl Args {
    pub fn run(&self, out: &mut CliOutput) -> Option<Result<Status>> {
        self.command.as_ref().map(|Command::Run { file }| run(file.as_deref(), out))
    }
}

fn run(path: Option<&Path>, out: &mut CliOutput) -> Result<Status> {
    let mut input = match path {
        Some(path) => LineReader::from_argument(path)?,
        None => ask_for_file(out)?,
    };
    let text = input.read_header(file::has_whole_header)?;
    let (setup, lines) = file::parse(&text)?;
    let mut game = OwnershipGame::new(setup);
    for line in lines.filter(|line| !line.is_comment()) {
        run_line(&mut game, line, &text, out)?;
    }
    out.flush()?;
    for text in input {
        let text = text?;
        for line in text.content() {
            run_line(&mut game, line, &text, out)?;
        }
        out.flush()?;
    }
    if !out.json {
        writeln!(out, "{}", file::CLOSING)?;
    }
    Ok(out.status())
}

/// Runs one command and prints its answer. No session is needed, since nothing is recorded.
fn run_line(
    game: &mut OwnershipGame,
    line: Line<'_>,
    text: &Text,
    out: &mut CliOutput,
) -> io::Result<()> {
    let command = notation::parse_command(game.setup().kind(), line.text);
    let (ok, output) = match command.map(|command| game.run(command)) {
        Ok(event) if !out.json => return writeln!(out, "{event}"),
        Ok(event) => (true, event.to_string()),
        Err(cause) => {
            out.refuse(&text.error(Some(line.number), cause.to_string()))?;
            (false, cause.to_string())
        }
    };
    if out.json {
        out.object(
            &json!({ "line": line.number, "command": line.text, "ok": ok, "output": output }),
        )?;
    }
    Ok(())
}

fn ask_for_file(out: &mut CliOutput) -> Result<LineReader> {
    loop {
        // Under --json, standard output holds nothing but objects.
        let prompt: &mut dyn Write = if out.json { &mut io::stderr() } else { out };
        write!(prompt, "Please enter the file name: ")?;
        prompt.flush()?;
        let mut name = Vec::new();
        match io::stdin().lock().take(MAX_NAME_BYTES).read_until(b'\n', &mut name)? as u64 {
            0 => bail!("no file name was given"),
            MAX_NAME_BYTES => {
                bail!("the file name is longer than the limit of {MAX_NAME_BYTES} bytes")
            }
            _ => {}
        }
        match LineReader::from_argument(&words::path(&String::from_utf8_lossy(&name))) {
            Ok(input) => return Ok(input),
            Err(problem) => writeln!(io::stderr(), "Cannot open {problem}")?,
        }
    }
}
