//! The command line, and the commands that belong to no one game.

mod arguments;
mod launch;
mod manual;
mod replay;
mod review;
mod serve;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Command, CommandFactory, FromArgMatches, Parser, Subcommand};
use color_eyre::{Report, Result};

use crate::games;
pub use crate::output::Status;
use crate::output::{self, CliOutput};
use crate::samples::{self, SamplesScreen};
use crate::text::Source;
use crate::ui::{ColourDepth, Overrides};

/// Board games for the terminal.
///
/// Without a command it opens full screen, where you left off. Tab switches games, F1 explains the
/// one in view, and Ctrl-Q quits with everything saved. Given a FILE, it replays that on screen.
#[derive(Parser)]
#[command(name = "gameboard", version, max_term_width = 100)]
#[command(override_usage = "gameboard [OPTIONS] [COMMAND]\n       gameboard [OPTIONS] <FILE>")]
#[command(
    after_long_help = "A FILE of - is standard input. GAMEBOARD_HOME names one folder for settings and games.\n\
    Exit status: 0 fine, 1 some input was missing, invalid or refused, 2 wrong usage."
)]
struct Arguments {
    /// Make chance repeatable
    #[arg(long, global = true, value_name = "N", help_heading = "General options")]
    seed: Option<u64>,
    /// Print one JSON object a line
    #[arg(long, global = true, help_heading = "General options")]
    json: bool,
    /// Draw with ASCII characters only
    #[arg(long, global = true, help_heading = "General options")]
    ascii: bool,
}

#[derive(Subcommand)]
enum SharedCommand {
    /// Browse and replay samples, saved games and command files
    #[command(name = samples::ID)]
    Samples { file: Option<PathBuf> },
    /// Replay a record or a command file, and print the final position
    Replay { file: PathBuf },
    /// Judge each move of a game: what was played, what was best, and what it cost
    Review {
        /// A record, a game file, or a move string such as f5d6c3 or 4453
        file: PathBuf,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

fn command() -> Command {
    let with_games =
        Arguments::command().subcommands(games::ALL.iter().map(|entry| (entry.command)()));
    SharedCommand::augment_subcommands(with_games.subcommand(serve::command()))
}

/// Runs the program as the process's arguments say.
pub fn main() -> ExitCode {
    // It fails only if the host program has installed a report handler of its own.
    let _ = color_eyre::install();
    let arguments: Vec<_> = std::env::args_os().collect();
    let outcome =
        arguments::parse(&arguments).map_err(Report::from).and_then(|matches| run(&matches));
    crate::store::wait_for_disk();
    match outcome {
        Ok(Status::Fine) => ExitCode::SUCCESS,
        Ok(Status::Refused) => ExitCode::FAILURE,
        Err(error) => report_error(&error),
    }
}

/// Prints the error, and returns the exit status for it.
fn report_error(error: &Report) -> ExitCode {
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        let _ = usage.print();
        return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
    }
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    output::complain(&format!("{error:#}"));
    ExitCode::FAILURE
}

fn run(matches: &ArgMatches) -> Result<Status> {
    let arguments = Arguments::from_arg_matches(matches)?;
    let no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let depth = ColourDepth::detect(&termprofile::Env);
    let overrides = Overrides { ascii: arguments.ascii, no_colour, depth };
    let mut out =
        CliOutput::new(arguments.json, arguments.seed.unwrap_or_else(rand::random), overrides);
    let status = match matches.subcommand() {
        None => launch::full_screen(&mut out, None, |_, _| Ok(())),
        Some((serve::NAME, matches)) => serve::run(matches, &mut out),
        Some((name, game_matches)) => match games::ALL.iter().find(|entry| entry.id == name) {
            Some(entry) => (entry.run)(game_matches, &mut out).unwrap_or_else(|| {
                launch::full_screen(&mut out, Some(name), |screen, cx| {
                    (entry.launch)(game_matches, screen, cx)
                })
            }),
            None => run_shared(SharedCommand::from_arg_matches(matches)?, &mut out),
        },
    };
    out.finish()?;
    status
}

fn run_shared(subcommand: SharedCommand, out: &mut CliOutput) -> Result<Status> {
    match subcommand {
        SharedCommand::Samples { file } => {
            let source = file.as_deref().map(Source::from_argument).transpose()?;
            return launch::full_screen(out, Some(samples::ID), |screen, cx| {
                let Some((source, screen)) = source.zip(screen.downcast_mut::<SamplesScreen>())
                else {
                    return Ok(());
                };
                screen.open_argument(source, cx).map_err(|error| Report::msg(error.to_string()))
            });
        }
        SharedCommand::Replay { file } => return replay::run(&file, out),
        SharedCommand::Review { file } => return review::run(&file, out),
        SharedCommand::Completions { shell } => {
            // The generator panics if a write fails, so it gets one that cannot.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), "gameboard", &mut script);
            out.write_all(&script)?;
        }
        SharedCommand::Man => manual::write(command(), out)?,
    }
    Ok(Status::Fine)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_arguments_of_all_games_fit_together() {
        super::command().debug_assert();
    }
}
