//! `gameboard ownership run`.

use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

use color_eyre::Result;
use color_eyre::eyre::{bail, eyre};
use serde_json::json;

use super::file;
use super::game::OwnershipGame;
use crate::cli::{Shell, Status};
use crate::session::text::{Line, LineReader};
use crate::session::{Text, TextReply as Reply, words};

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
    pub fn run(&self, shell: &mut Shell) -> Option<Result<Status>> {
        self.command.as_ref().map(|Command::Run { file }| run(file.as_deref(), shell))
    }
}

fn run(path: Option<&Path>, shell: &mut Shell) -> Result<Status> {
    let mut input = match path {
        Some(path) => LineReader::from_argument(path)?,
        None => ask_for_file(shell)?,
    };
    let text = input.read_header(file::has_whole_header)?;
    let (setup, lines) = file::parse(&text)?;
    let mut game = <OwnershipGame as crate::session::LegacyGame>::start(&setup.to_string())
        .map_err(|cause| eyre!(cause))?;
    for line in lines.filter(|line| !line.is_comment()) {
        print(game.run(line.text), line, &text, shell)?;
    }
    shell.flush()?;
    for text in input {
        let text = text?;
        for line in text.content() {
            print(game.run(line.text), line, &text, shell)?;
        }
        shell.flush()?;
    }
    if !shell.json {
        writeln!(shell, "{}", file::CLOSING)?;
    }
    Ok(shell.status())
}

fn print(
    outcome: Result<Reply, String>,
    line: Line<'_>,
    text: &Text,
    shell: &mut Shell,
) -> io::Result<()> {
    let output = match &outcome {
        Ok(reply) => reply.notes.first().map_or("", |note| &note.text),
        Err(cause) => shell.refuse(&text.error(Some(line.number), cause)).map(|()| cause)?,
    };
    match (shell.json, outcome.is_ok()) {
        (true, ok) => shell.object(
            &json!({ "line": line.number, "command": line.text, "ok": ok, "output": output }),
        ),
        (false, true) => writeln!(shell, "{output}"),
        (false, false) => Ok(()),
    }
}

fn ask_for_file(shell: &mut Shell) -> Result<LineReader> {
    loop {
        // Under --json, standard output holds nothing but objects.
        let prompt: &mut dyn Write = if shell.json { &mut io::stderr() } else { shell };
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
