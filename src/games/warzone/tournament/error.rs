//! Why a tournament cannot be played.

use std::io;

use crate::games::warzone::computer::Strategy;
use crate::games::warzone::map::Problem;
use crate::games::warzone::notation::{ParseRulesError, RunnerVerb, Verb};
use crate::games::warzone::rules::{MAX_PLAYERS, Rules, RulesMismatch};
use crate::text::{FileError, excerpt, words};

#[derive(Debug, thiserror::Error)]
pub enum TournamentError {
    #[error("Cannot start: {}.\nUsage: {}", first_paragraph(.0), Verb::Runner(RunnerVerb::Tournament).spec().usage)]
    Usage(clap::Error),
    #[error(
        "\"{}\" is not a computer strategy; expected one of {}.{}",
        excerpt(.0),
        Strategy::ALL.map(Strategy::name).join(", "),
        words::did_you_mean(.0, Strategy::ALL.map(Strategy::name))
    )]
    UnknownStrategy(String),
    #[error("-P names {}; expected from 2 to {MAX_PLAYERS}.", words::count(*.0, "strategy", "strategies"))]
    PlayerCount(usize),
    #[error("A game with a bot has two players, and -P and --bot name {0}.")]
    BotPlayerCount(usize),
    #[error("A bot plays under the warlight rules, not {0}.")]
    BotRules(Rules),
    #[error("The name \"{}\" is taken; give the bot another.", excerpt(.0))]
    BotNameTaken(String),
    #[error("{}", Vec::from_iter(.0.iter().map(MapError::to_string)).join("\n"))]
    Maps(Vec<MapError>),
    #[error(
        "Here --json lists at most {max} games; \"gameboard warzone tournament\" has no limit."
    )]
    TooManyToList { max: u64 },
    #[error(transparent)]
    Rules(#[from] ParseRulesError),
    #[error("Cannot run the tournament: {0}.")]
    Io(io::Error),
}

/// What is wrong with one of the maps.
#[derive(Debug, thiserror::Error)]
pub enum MapError {
    #[error("-M names no map.")]
    NoneNamed,
    #[error(transparent)]
    File(#[from] FileError),
    #[error(
        "{name} has {}:{}{}",
        words::count(.problems.len(), "problem", "problems"),
        String::from_iter(.problems.iter().map(|problem| format!("\n  {problem}"))),
        if *.is_forgivable { "\nIt can be played all the same: --lenient forgives this." } else { "" }
    )]
    Invalid { name: String, problems: Vec<Problem>, is_forgivable: bool },
    #[error("{name} has only {}, for {players} players.", words::count(*.territories, "territory", "territories"))]
    TooSmall { name: String, territories: usize, players: usize },
    #[error("The rules do not fit {name}: {mismatch}.")]
    Rules { name: String, mismatch: RulesMismatch },
}

/// The first paragraph of the parser's message names the cause; the rest is meant for a shell.
fn first_paragraph(error: &clap::Error) -> String {
    let message = error.to_string();
    let lines = message.lines().take_while(|line| !line.is_empty()).map(str::trim);
    Vec::from_iter(lines).join(" ").trim_start_matches("error: ").to_owned()
}
