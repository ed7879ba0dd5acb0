//! `gameboard warzone run`, `check`, `tournament` and `bot`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use color_eyre::Result;
use serde_json::json;

use super::computer::Strategy;
use super::machine::State;
use super::runner::{CommandRunner, LineError};
use super::tournament::{BotArgs, Progress, Standings, Tournament, TournamentArgs, strategy};
use super::warlight::Bot;
use super::{map, script};
use crate::output::{CliOutput, Status};
use crate::session::{Record, Script};
use crate::text::{Line, LineReader, MAX_TITLE_LINES, Text};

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
    /// Have computer players and bots play each other, on all cores
    #[command(mut_arg("players", unless_bots), mut_arg("turns", unless_bots))]
    Tournament {
        #[command(flatten)]
        args: TournamentArgs,
        #[command(flatten)]
        bots: BotArgs,
    },
    /// Play by the Warlight AI Challenge 2 protocol, on standard input and output
    Bot {
        /// The computer player
        #[arg(long, default_value = Bot::STRONGEST.name())]
        level: String,
    },
}

fn unless_bots(argument: clap::Arg) -> clap::Arg {
    argument.required(false).required_unless_present("programs")
}

impl Args {
    pub fn run(&self, out: &mut CliOutput) -> Option<Result<Status>> {
        Some(match self.command.as_ref()? {
            Command::Run { file } => run(file, out),
            Command::Check { maps } => map::check(maps, out),
            Command::Tournament { args, bots } => tournament(args, bots, out),
            Command::Bot { level } => bot(level, out),
        })
    }
}

fn run(file: &Path, out: &mut CliOutput) -> Result<Status> {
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
        let runner = runner.get_or_insert_with(|| CommandRunner::new(out.seed, text.folder()));
        if !is_seeded && let Some(seed) = Script::seed_in(&text) {
            is_seeded = true;
            if !runner.reseed(seed) {
                let doubt = format!("\"# seed {seed}\" came late, and fixes only what follows");
                out.warn(Some(text.error(None, doubt).to_string()))?;
            }
        }
        for line in text.content() {
            commands += 1;
            if answer(runner, line, &text, out)? == State::End {
                return Ok(out.status());
            }
        }
        out.flush()?;
    }
    if commands == 0 {
        return Err(input.error("the file holds no commands; expected one a line").into());
    }
    Ok(out.status())
}

/// Runs one command, prints its answer, and returns the state that the script is then in.
fn answer(
    runner: &mut CommandRunner,
    line: Line<'_>,
    text: &Text,
    out: &mut CliOutput,
) -> io::Result<State> {
    let command = line.text;
    let outcome = match script::close_game(&mut runner.session, command) {
        Some(outcome) => outcome.map_err(LineError::from),
        None => runner.run(command),
    };
    let ok = outcome.is_ok();
    let state = if ok && script::is_quit(command) { State::End } else { runner.engine().state() };
    let output = match outcome {
        Ok(notes) => Vec::from_iter(notes.into_iter().map(|note| note.text)).join("\n"),
        Err(error) => error.to_string(),
    };
    if out.json {
        let state = state.name();
        out.object(&json!({ "command": command, "ok": ok, "state": state, "output": output }))?;
    } else {
        writeln!(out, "> {command}")?;
        if ok {
            writeln!(out, "{output}")?;
        }
    }
    if !ok {
        out.refuse(&text.error(Some(line.number), output))?;
    }
    Ok(state)
}

fn bot(level: &str, out: &mut CliOutput) -> Result<Status> {
    let level = strategy(level).map_err(CliOutput::wrong_usage)?;
    if level == Strategy::Cheater {
        return Err(CliOutput::wrong_usage("The protocol has no way for cheater to cheat."));
    }
    let mut bot = Bot::new(level, out.seed);
    for text in LineReader::from_argument(Path::new("-"))? {
        let text = text?;
        for line in text.content() {
            let response = bot.respond(line.text);
            if let Some(answer) = response.answer {
                writeln!(out, "{answer}")?;
                out.flush()?;
            }
            if let Some(error) = response.error {
                out.refuse(&text.error(Some(line.number), error.to_string()))?;
            }
        }
    }
    Ok(out.status())
}

fn tournament(args: &TournamentArgs, bots: &BotArgs, out: &mut CliOutput) -> Result<Status> {
    let lineup = args.lineup(bots).map_err(CliOutput::wrong_usage)?;
    let rules = args.rules(&lineup).map_err(CliOutput::wrong_usage)?;
    let tournament = match Tournament::new(args, lineup, rules, out.seed, None) {
        Ok(tournament) => tournament,
        Err(problems) => {
            problems.iter().try_for_each(|problem| out.refuse(problem))?;
            return Ok(out.status());
        }
    };
    let progress = Progress::shown_by(out.progress(tournament.len()));
    let mut standings = Standings::new(&tournament);
    tournament.play(&progress, |outcomes| {
        outcomes.iter().for_each(|outcome| standings.add(outcome));
        if !out.json {
            return Ok(());
        }
        progress.bar.suspend(|| {
            outcomes.iter().try_for_each(|outcome| out.object(&tournament.object(outcome)))?;
            out.flush()
        })
    })?;
    drop(progress);
    if !out.json {
        let report = standings.report(usize::MAX);
        report.iter().try_for_each(|note| writeln!(out, "{}", note.text))?;
    }
    Ok(Status::Fine)
}
