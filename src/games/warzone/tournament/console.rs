//! A tournament as a console command.

use std::path::Path;

use clap::Parser;

use super::{BotArgs, Progress, Standings, Tournament, TournamentArgs, TournamentError};
use crate::text::{Note, Tone, clean};

/// A console's answer is held whole, and `--json` gives it a line for each game.
const MAX_JSON_GAMES: u64 = 10_000;

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Arguments {
    #[command(flatten)]
    args: TournamentArgs,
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
    pub fn parse(
        arguments: &str,
        seed: u64,
        folder: Option<&Path>,
    ) -> Result<Self, TournamentError> {
        let Arguments { args, seed: given, json } =
            Arguments::try_parse_from(split(&clean(arguments))).map_err(TournamentError::Usage)?;
        let lineup = args.lineup(&BotArgs::default())?;
        let rules = args.rules(&lineup)?;
        let tournament = Tournament::new(&args, lineup, rules, given.unwrap_or(seed), folder)
            .map_err(TournamentError::Maps)?;
        if json && tournament.len() > MAX_JSON_GAMES {
            return Err(TournamentError::TooManyToList { max: MAX_JSON_GAMES });
        }
        Ok(Self { tournament, json })
    }

    /// Plays it, and words the result for a console that is `columns` wide.
    pub fn play(&self, progress: &Progress, columns: usize) -> Result<Vec<Note>, TournamentError> {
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
        played.map_err(TournamentError::Io)?;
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
