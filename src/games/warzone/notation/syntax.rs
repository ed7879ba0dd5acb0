//! Splitting a line into its command and arguments, and the errors of a line that cannot be read.

use super::options::ParseRulesError;
use super::vocabulary::{CommandSpec, Verb, all_spellings, order_words};
use crate::games::warzone::map::LookupError;
use crate::games::warzone::players::PlayerError;
use crate::text::{excerpt, words};

pub const LENIENT: &str = "--lenient";
const DEFAULT_MAP: &str = "world";

/// Why a line is not a command. Each `String` is the text that was typed.
#[derive(Debug, thiserror::Error)]
pub enum SyntaxError {
    #[error("\"{}\" is not a command.{}", excerpt(.0), words::did_you_mean(.0, all_spellings()))]
    UnknownCommand(String),
    #[error(
        "\"{}\" is not an order; expected one of {}.{}",
        excerpt(.0),
        Vec::from_iter(order_words()).join(", "),
        words::did_you_mean(.0, order_words())
    )]
    UnknownOrder(String),
    #[error("{} takes no arguments.", .0.spec().word())]
    UnexpectedArguments(Verb),
    #[error("Something is missing; expected {}.", .0.spec().usage)]
    MissingArgument(Verb),
    #[error("Wrong number of arguments; expected {}.", .0.spec().usage)]
    ArgumentCount(Verb),
    #[error("\"{}\" is not a whole number; expected {}.", excerpt(.0), .1.spec().usage)]
    NotANumber(String, Verb),
    #[error(
        "\"{}\" is no number of armies; expected {}, where N is 1 or more, or all.",
        excerpt(.0),
        .1.spec().usage
    )]
    NotAnAmount(String, Verb),
    #[error("Found \"{}\"; expected --lenient or nothing.", excerpt(.0))]
    UnknownFlag(String),
    #[error("\"{}\" can be read in several ways; put each name in quotes.", excerpt(.0))]
    AmbiguousNames(String),
    #[error("{} works only in the console and in \"gameboard warzone run\".", .0.spec().word())]
    RunnerOnly(Verb),
    #[error("No map is loaded.")]
    NoMap,
    #[error(transparent)]
    Rules(#[from] ParseRulesError),
    #[error(transparent)]
    Territory(#[from] LookupError),
    #[error(transparent)]
    Player(#[from] PlayerError),
}

/// The command that `line` opens with, and its arguments.
pub fn split(line: &str) -> Result<(&'static CommandSpec, &str), SyntaxError> {
    let (word, arguments) = words::split_first(line);
    let spec = CommandSpec::find(word).ok_or_else(|| SyntaxError::UnknownCommand(word.into()))?;
    Ok((spec, arguments))
}

/// Refuses arguments where none belong, and their absence where some do.
pub fn check_presence(spec: &CommandSpec, arguments: &str) -> Result<(), SyntaxError> {
    match (words::split_first(spec.usage).1, arguments) {
        ("", "") => Ok(()),
        ("", _) => Err(SyntaxError::UnexpectedArguments(spec.verb)),
        (wanted, "") if !wanted.starts_with('[') => Err(SyntaxError::MissingArgument(spec.verb)),
        _ => Ok(()),
    }
}

/// A whole number as typed. One too large to hold counts as the largest.
pub fn number(word: &str) -> Option<u64> {
    let digits = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| word.parse().unwrap_or(u64::MAX))
}

/// Exactly `N` whole numbers, as the arguments of `verb`.
pub fn numbers<const N: usize>(verb: Verb, arguments: &str) -> Result<[u64; N], SyntaxError> {
    let parse = |word| number(word).ok_or_else(|| SyntaxError::NotANumber(word.into(), verb));
    let parsed = arguments.split_whitespace().map(parse).collect::<Result<Vec<_>, _>>()?;
    parsed.try_into().map_err(|_| SyntaxError::ArgumentCount(verb))
}

pub(super) fn map_or_default(typed: &str) -> String {
    if typed.is_empty() { DEFAULT_MAP } else { typed }.to_owned()
}
