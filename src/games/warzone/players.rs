//! The players' names, and who plays for each.

use std::fmt;
use std::ops::Index;
use std::str::FromStr;

use super::computer::Strategy;
use super::rules::{MAX_PLAYERS, PlayerId};
use crate::session::Seat;
use crate::text::{excerpt, words};

const MAX_NAME_CHARS: usize = 20;
const DEFAULT_NAMES: [&str; MAX_PLAYERS] = ["Lion", "Wolf", "Eagle", "Bear", "Fox", "Shark"];

/// Why a player cannot be read, found or added.
#[derive(Debug, thiserror::Error)]
pub enum PlayerError {
    #[error(
        "\"{}\" is not a strategy; expected one of {}.{}",
        excerpt(.0),
        Vec::from_iter(Control::all().map(Control::name)).join(", "),
        words::did_you_mean(.0, Control::all().map(Control::name))
    )]
    UnknownStrategy(String),
    #[error("Expected a player and a strategy.")]
    MissingStrategy,
    /// The last word of a name was taken for a strategy.
    #[error("{0} Quote a name that has spaces.")]
    UnquotedName(Box<Self>),
    #[error("A game has at most {MAX_PLAYERS} players.")]
    TooMany,
    #[error("A name has 1 to {MAX_NAME_CHARS} characters, and no \" inside.")]
    BadName,
    #[error("There is already a player called {0}.")]
    NameTaken(String),
    #[error("\"{}\" names no one player; expected {}.", excerpt(.typed), .known.join(", "))]
    UnknownPlayer { typed: String, known: Vec<String> },
}

/// Who gives a seat's orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Human,
    Computer(Strategy),
}

impl Control {
    pub const OPPONENT: Self = Self::Computer(Strategy::OPPONENT);

    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Human].into_iter().chain(Strategy::ALL.map(Self::Computer))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Computer(strategy) => strategy.name(),
        }
    }
}

impl FromStr for Control {
    type Err = PlayerError;

    fn from_str(word: &str) -> Result<Self, PlayerError> {
        Self::all()
            .find(|control| control.name().eq_ignore_ascii_case(word))
            .ok_or_else(|| PlayerError::UnknownStrategy(word.to_owned()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub name: String,
    pub control: Control,
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.control.name())
    }
}

impl FromStr for Player {
    type Err = PlayerError;

    /// A name, which may hold spaces, and then a strategy.
    fn from_str(text: &str) -> Result<Self, PlayerError> {
        let (name, control) = text.rsplit_once(' ').ok_or(PlayerError::MissingStrategy)?;
        Ok(Self { name: unquoted(name.trim()).to_owned(), control: control.parse()? })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Players(Vec<Player>);

impl Players {
    pub const NONE: &Self = &Self(Vec::new());

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        PlayerId::all(self.len())
    }

    pub fn humans(&self) -> impl Iterator<Item = PlayerId> {
        self.ids().filter(|&player| self[player].control == Control::Human)
    }

    pub fn in_seat(&self, seat: Seat) -> Option<PlayerId> {
        self.ids().nth(seat.index())
    }

    /// A player with the first default name that is free.
    pub fn unnamed(&self, control: Control) -> Player {
        Player { name: self.free_name(&[]), control }
    }

    /// The first default name that is neither taken nor `reserved`.
    pub fn free_name(&self, reserved: &[&str]) -> String {
        let mut free = DEFAULT_NAMES.into_iter().filter(|name| self.named(name).is_none());
        let name = free.find(|name| !reserved.iter().any(|other| other.eq_ignore_ascii_case(name)));
        name.unwrap_or(DEFAULT_NAMES[0]).to_owned()
    }

    /// The player that the arguments of `addplayer` ask for.
    pub fn propose(&self, arguments: &str) -> Result<Player, PlayerError> {
        let name = unquoted(arguments);
        match arguments.parse() {
            Ok(control) => Ok(self.unnamed(control)),
            _ if arguments.is_empty() && self.0.is_empty() => Ok(self.unnamed(Control::Human)),
            _ if arguments.is_empty() => Ok(self.unnamed(Control::OPPONENT)),
            _ if name != arguments || !name.contains(' ') => {
                Ok(Player { name: name.to_owned(), control: Control::Human })
            }
            _ => arguments.parse().map_err(|error| PlayerError::UnquotedName(Box::new(error))),
        }
    }

    pub fn add(&mut self, player: Player) -> Result<PlayerId, PlayerError> {
        let id = PlayerId::all(MAX_PLAYERS).nth(self.len());
        let id = id.ok_or(PlayerError::TooMany)?;
        self.check_name(&player.name, id)?;
        self.0.push(player);
        Ok(id)
    }

    pub fn rename(&mut self, player: PlayerId, name: &str) -> Result<(), PlayerError> {
        self.check_name(name, player)?;
        name.clone_into(&mut self.0[player.index()].name);
        Ok(())
    }

    fn check_name(&self, name: &str, player: PlayerId) -> Result<(), PlayerError> {
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains('"') {
            return Err(PlayerError::BadName);
        }
        if self.named(name).is_some_and(|holder| holder != player) {
            return Err(PlayerError::NameTaken(name.to_owned()));
        }
        Ok(())
    }

    pub fn set_control(&mut self, player: PlayerId, control: Control) {
        self.0[player.index()].control = control;
    }

    /// A player by name in any case, or by a start that only one name has.
    pub fn find(&self, typed: &str) -> Result<PlayerId, PlayerError> {
        let (typed, start) = (unquoted(typed), unquoted(typed).to_lowercase());
        let mut fitting = self.ids().filter(|&id| self[id].name.to_lowercase().starts_with(&start));
        let only = fitting.next().filter(|_| fitting.next().is_none());
        self.named(typed).or(only).ok_or_else(|| {
            let known = self.0.iter().map(|player| player.name.clone()).collect();
            PlayerError::UnknownPlayer { typed: typed.to_owned(), known }
        })
    }

    fn named(&self, name: &str) -> Option<PlayerId> {
        self.ids().find(|&id| self[id].name.to_lowercase() == name.to_lowercase())
    }
}

impl Index<PlayerId> for Players {
    type Output = Player;

    fn index(&self, player: PlayerId) -> &Player {
        &self.0[player.index()]
    }
}

fn unquoted(text: &str) -> &str {
    let inside = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.map_or(text, str::trim)
}
