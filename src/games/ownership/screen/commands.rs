//! What can be typed in the tab's console: the game's commands, and some of the tab's own.

use crate::games::ownership::notation::{self, CommandError, SetupError};
use crate::games::ownership::rules::{Command, Setup, ValueKind};
use crate::text::words;

/// The tab's own commands as they are written, and what they do.
pub const USAGE: [(&str, &str); 6] = [
    ("new i|c ROWS COLUMNS", "start a board of integers or characters"),
    ("load FILE", "run a command file, or a sample such as in1"),
    ("save FILE", "write this board as a command file"),
    ("undo", "take back the last change"),
    ("redo", "make it again"),
    ("help", "list the commands"),
];

/// A line of the console.
pub enum ConsoleCommand<'a> {
    Play(Command),
    /// Without a setup, a dialog asks for one.
    New(Option<Setup>),
    Load(&'a str),
    Save(&'a str),
    Undo,
    Redo,
    Help,
}

/// Why a line of the console was refused.
#[derive(Debug, thiserror::Error)]
pub enum ConsoleError {
    #[error(transparent)]
    Command(#[from] CommandError),
    /// A word that is unlike the game's commands, and may be a slip for one of the tab's.
    #[error("{cause}{}", words::did_you_mean(.word, names()))]
    Unknown { word: String, cause: CommandError },
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("{0} needs a file; expected {0} FILE")]
    MissingFile(String),
    #[error("{0} takes no arguments")]
    ExtraArguments(String),
    #[error("There is nothing to undo.")]
    NothingToUndo,
    #[error("There is nothing to redo.")]
    NothingToRedo,
}

impl<'a> ConsoleCommand<'a> {
    /// Reads a line for a board of `kind`.
    pub fn parse(kind: ValueKind, line: &'a str) -> Result<Self, ConsoleError> {
        let (word, rest) = words::split_first(line);
        match (word.to_lowercase().as_str(), rest) {
            ("new", "") => Ok(Self::New(None)),
            ("new", setup) => Ok(Self::New(Some(setup.parse()?))),
            ("load" | "save", "") => Err(ConsoleError::MissingFile(word.to_owned())),
            ("load", path) => Ok(Self::Load(path)),
            ("save", path) => Ok(Self::Save(path)),
            ("undo", "") => Ok(Self::Undo),
            ("redo", "") => Ok(Self::Redo),
            ("undo" | "redo", _) => Err(ConsoleError::ExtraArguments(word.to_owned())),
            ("help", _) => Ok(Self::Help),
            _ => match notation::parse_command(kind, crate::text::clean(line).trim()) {
                Ok(command) => Ok(Self::Play(command)),
                Err(cause) if words::nearest(word, notation::NAMES).is_some() => Err(cause.into()),
                Err(cause) => Err(ConsoleError::Unknown { word: word.to_owned(), cause }),
            },
        }
    }
}

/// Where in `line` the word being typed starts, and everything that could stand there.
pub fn completions(line: &str) -> (usize, Vec<String>) {
    match line.split_once(' ') {
        None => (0, notation::NAMES.into_iter().chain(names()).map(str::to_owned).collect()),
        Some((word, stem)) if ["load", "save"].contains(&word.to_lowercase().as_str()) => {
            (word.len() + 1, words::path_completions(stem))
        }
        Some(_) => (0, Vec::new()),
    }
}

fn names() -> impl Iterator<Item = &'static str> {
    USAGE.iter().map(|(usage, _)| words::split_first(usage).0)
}
