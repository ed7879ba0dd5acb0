//! `gameboard warzone run`, `check` and `tournament`.

use std::io::Write;
use std::path::{Path, PathBuf};

use color_eyre::Result;
use serde_json::json;

use super::machine::State;
use super::map;
use super::runner::CommandRunner;
use super::tournament::{Progress, Standings, Tournament, TournamentArgs};
use crate::cli::{Shell, Status};
use crate::session::{Record, Script, Source};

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
            Command::Tournament(rules) => tournament(rules, shell),
        })
    }
}

fn run(file: &Path, shell: &mut Shell) -> Result<Status> {
    let text = Source::from_argument(file)?.into_text()?;
    if Record::is_in(&text) {
        let cause = "this is a saved game, which \"gameboard replay\" reads; expected commands";
        return Err(text.error(None, cause).into());
    }
    if text.content().next().is_none() {
        return Err(text.error(None, "the file holds no commands; expected one a line").into());
    }
    let mut runner =
        CommandRunner::new(Script::seed_in(&text).unwrap_or(shell.seed), text.folder());
    for line in text.content() {
        let outcome = runner.run(line.text).map(|reply| {
            reply.notes.into_iter().map(|note| note.text).collect::<Vec<_>>().join("\n")
        });
        let (ok, state) = (outcome.is_ok(), runner.engine().state());
        let (Ok(output) | Err(output)) = outcome;
        if shell.json {
            let (command, state) = (line.text, state.name());
            shell.object(
                &json!({ "command": command, "ok": ok, "state": state, "output": output }),
            )?;
        } else {
            writeln!(shell, "> {}", line.text)?;
            if ok {
                writeln!(shell, "{output}")?;
            }
        }
        if !ok {
            shell.refuse(&text.error(Some(line.number), output))?;
        }
        if state == State::End {
            break;
        }
    }
    Ok(shell.status())
}

fn tournament(rules: &TournamentArgs, shell: &mut Shell) -> Result<Status> {
    let players = rules.players().map_err(Shell::wrong_usage)?;
    let tournament = match Tournament::new(rules, players, shell.seed, None) {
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
