//! `gameboard warzone run`, `check` and `tournament`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use color_eyre::Result;
use serde_json::json;

use super::machine::State;
use super::runner::CommandRunner;
use super::tournament::{Progress, Standings, Tournament, TournamentArgs};
use super::{map, script};
use crate::cli::{Shell, Status};
use crate::session::text::{Line, LineReader, MAX_TITLE_LINES};
use crate::session::{Record, Script, Text};

/// Warzone: everyone writes orders, and then all orders run
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Run a file of console commands and print the answers
    Run {
        /// The commands, one a line; - is standard input
        file: PathBuf,
    },
    /// Load and validate maps
    Check {
        /// Map files, or the names of bundled maps
        #[arg(required = true, value_name = "MAP")]
        maps: Vec<PathBuf>,
    },
    /// Have computer players play each other, on all cores
    Tournament(TournamentArgs),
}

impl Args {
    pub fn run(&self, shell: &mut Shell) -> Option<Result<Status>> {
        Some(match self.command.as_ref()? {
            Command::Run { file } => run(file, shell),
            Command::Check { maps } => map::check(maps, shell),
            Command::Tournament(args) => tournament(args, shell),
        })
    }
}

fn run(file: &Path, shell: &mut Shell) -> Result<Status> {
    let mut input = LineReader::from_argument(file)?;
    let mut runner = None;
    let mut is_seeded = false;
    let mut commands = 0;
    for text in input.by_ref() {
        let text = text?;
        if commands <= MAX_TITLE_LINES && Record::is_in(&text) {
            let cause = "this is a saved game, which \"gameboard replay\" reads; expected commands";
            return Err(text.error(None, cause).into());
        }
        let runner = runner.get_or_insert_with(|| CommandRunner::new(shell.seed, text.folder()));
        if !is_seeded && let Some(seed) = Script::seed_in(&text) {
            is_seeded = true;
            if !runner.reseed(seed) {
                let doubt = format!("\"# seed {seed}\" came late, and fixes only what follows");
                shell.warn(Some(text.error(None, doubt).to_string()))?;
            }
        }
        for line in text.content() {
            commands += 1;
            if answer(runner, line, &text, shell)? == State::End {
                return Ok(shell.status());
            }
        }
        shell.flush()?;
    }
    if commands == 0 {
        return Err(input.error("the file holds no commands; expected one a line").into());
    }
    Ok(shell.status())
}

/// Runs one command, prints its answer, and returns the state that the script is then in.
fn answer(
    runner: &mut CommandRunner,
    line: Line<'_>,
    text: &Text,
    shell: &mut Shell,
) -> io::Result<State> {
    let command = line.text;
    let outcome = script::close_game(&mut runner.session, command)
        .unwrap_or_else(|| runner.run(command))
        .map(|reply| reply.notes.into_iter().map(|note| note.text).collect::<Vec<_>>().join("\n"));
    let ok = outcome.is_ok();
    let state = if ok && script::is_quit(command) { State::End } else { runner.engine().state() };
    let (Ok(output) | Err(output)) = outcome;
    if shell.json {
        let state = state.name();
        shell.object(&json!({ "command": command, "ok": ok, "state": state, "output": output }))?;
    } else {
        writeln!(shell, "> {command}")?;
        if ok {
            writeln!(shell, "{output}")?;
        }
    }
    if !ok {
        shell.refuse(&text.error(Some(line.number), output))?;
    }
    Ok(state)
}

fn tournament(args: &TournamentArgs, shell: &mut Shell) -> Result<Status> {
    let players = args.players().map_err(Shell::wrong_usage)?;
    let tournament = match Tournament::new(args, players, shell.seed, None) {
        Ok(tournament) => tournament,
        Err(problems) => {
            problems.iter().try_for_each(|problem| shell.refuse(problem))?;
            return Ok(shell.status());
        }
    };
    let progress = Progress::shown_by(shell.progress(tournament.len()));
    let mut standings = Standings::new(&tournament);
    tournament.play(&progress, |outcomes| {
        outcomes.iter().for_each(|outcome| standings.add(outcome));
        if !shell.json {
            return Ok(());
        }
        progress.bar.suspend(|| {
            outcomes.iter().try_for_each(|outcome| shell.object(&tournament.object(outcome)))?;
            shell.flush()
        })
    })?;
    drop(progress);
    if !shell.json {
        let report = standings.report(usize::MAX);
        report.iter().try_for_each(|note| writeln!(shell, "{}", note.text))?;
    }
    Ok(Status::Fine)
}
