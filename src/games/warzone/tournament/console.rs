//! A tournament as a console command.

use std::path::Path;

use clap::Parser;

use super::{Progress, Standings, Tournament, TournamentArgs};
use crate::games::warzone::command::{RunnerVerb, Verb};
use crate::session::text::clean;
use crate::session::{Note, Tone};

/// A console's answer is held whole, and `--json` gives it a line for each game.
const MAX_JSON_GAMES: u64 = 10_000;

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Arguments {
    #[command(flatten)]
    rules: TournamentArgs,
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long)]
    json: bool,
}

pub struct ConsoleTournament {
    pub tournament: Tournament,
    json: bool,
}

impl ConsoleTournament {
    /// `seed` is for when the arguments give none.
    pub fn parse(arguments: &str, seed: u64, folder: Option<&Path>) -> Result<Self, String> {
        let Arguments { rules, seed: given, json } =
            Arguments::try_parse_from(split(&clean(arguments))).map_err(|error| explain(&error))?;
        let tournament = Tournament::new(&rules, rules.players()?, given.unwrap_or(seed), folder)
            .map_err(|problems| problems.join("\n"))?;
        if json && tournament.len() > MAX_JSON_GAMES {
            return Err(format!(
                "Here --json lists at most {MAX_JSON_GAMES} games; \
                 \"gameboard warzone tournament\" has no limit."
            ));
        }
        Ok(Self { tournament, json })
    }

    /// Plays it, and words the result for a console that is `columns` wide.
    pub fn play(&self, progress: &Progress, columns: usize) -> Result<Vec<Note>, String> {
        let (mut standings, mut objects) = (Standings::new(&self.tournament), Vec::new());
        let played = self.tournament.play(progress, |outcomes| {
            for outcome in outcomes {
                standings.add(outcome);
                if self.json {
                    let object = serde_json::to_string(&self.tournament.object(outcome))?;
                    objects.push(Note::new(Tone::Plain, object));
                }
            }
            Ok(())
        });
        played.map_err(|error| format!("Cannot run the tournament: {error}."))?;
        Ok(if self.json { objects } else { standings.report(columns) })
    }
}

/// Splits as a shell does if a path was dropped in. Otherwise only double quotes group words, as
/// a path may hold an apostrophe or a backslash.
fn split(arguments: &str) -> Vec<String> {
    if cfg!(unix)
        && [" '", ",'", "\\ "].iter().any(|sign| arguments.contains(sign))
        && let Ok(words) = shell_words::split(arguments)
    {
        return words;
    }
    let pieces = arguments.split('"').zip([false, true].into_iter().cycle());
    let words = pieces.flat_map(|(piece, quoted)| match quoted {
        true => vec![piece],
        false => piece.split_whitespace().collect(),
    });
    words.map(str::to_owned).collect()
}

/// The first paragraph of the parser's message names the cause; the rest is meant for a shell.
fn explain(error: &clap::Error) -> String {
    let message = error.to_string();
    let paragraph = message.lines().take_while(|line| !line.is_empty()).map(str::trim);
    let cause = paragraph.collect::<Vec<_>>().join(" ");
    let usage = Verb::Runner(RunnerVerb::Tournament).command().usage;
    format!("Cannot start: {}.\nUsage: {usage}", cause.trim_start_matches("error: "))
}
