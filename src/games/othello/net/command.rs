//! What a player can type in a network game.

use super::NetEvent;
use super::error::CommandError;
use crate::text::{Tone, words};

pub const COMMANDS: [(&str, &str); 7] = [
    ("/hint", "the move that flips most"),
    ("/trash", "send a taunt"),
    ("/rematch", "play again, if both ask"),
    ("/kick", "as host, send away a guest who has not moved"),
    ("/new", "join the host's new game"),
    ("/quit", "end the game for both"),
    ("/help", "list these commands"),
];

/// A typed line: a move, table talk, or a command that starts with a slash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetCommand<'a> {
    Blank,
    Move(&'a str),
    Talk(&'a str),
    Resume(&'a str),
    Help,
    Hint,
    Kick,
    New,
    Quit,
    Rematch,
    Trash,
}

impl<'a> NetCommand<'a> {
    pub fn parse(line: &'a str) -> Result<Self, CommandError> {
        let line = line.trim();
        let (word, rest) = words::split_first(line);
        Ok(match (word.to_lowercase().as_str(), rest) {
            ("", _) => Self::Blank,
            ("/help" | "/h" | "/?" | "/commands" | "help" | "?", "") => Self::Help,
            ("/help", topic) if is_command(topic) => Self::Help,
            ("/hint", "") => Self::Hint,
            ("/kick", "") => Self::Kick,
            ("/new", "") => Self::New,
            ("/quit", "") => Self::Quit,
            ("/rematch", "") => Self::Rematch,
            ("/trash", "") => Self::Trash,
            ("/resume", secret) => Self::Resume(secret),
            ("/best", "") => return Err(CommandError::NoEngine),
            (word, rest) => match (line.strip_prefix('/'), intended_command(word, rest)) {
                (None, _) => Self::Move(line),
                (Some(_), Some(name)) => return Err(CommandError::Mistyped(name)),
                (Some(remark), None) => Self::Talk(remark),
            },
        })
    }
}

fn is_command(word: &str) -> bool {
    COMMANDS.iter().any(|(name, _)| name[1..].eq_ignore_ascii_case(word.trim_start_matches('/')))
}

/// The command that a line was probably meant to be. Only one typo is allowed for, since with
/// two `/hello` would be `/help`.
fn intended_command(word: &str, rest: &str) -> Option<&'static str> {
    let is_typo_of = |name: &str| strsim::osa_distance(word, name) <= 1;
    if is_typo_of("/resume") && rest.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        Some("/resume")
    } else if !rest.is_empty() {
        None
    } else if ["/q", "/exit", "/resign"].contains(&word) {
        Some("/quit")
    } else {
        // Too many everyday words are one letter from `/new`.
        COMMANDS.into_iter().map(|(name, _)| name).find(|&name| name != "/new" && is_typo_of(name))
    }
}

/// The answer to `/help`.
pub fn help() -> impl Iterator<Item = NetEvent> {
    let commands = COMMANDS.into_iter().map(|(name, meaning)| format!("{name}: {meaning}"));
    let rest = "/ and other text: table talk";
    commands.chain([rest.to_owned()]).map(|line| NetEvent::message(Tone::Plain, line))
}
