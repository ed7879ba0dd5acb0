//! Two players over TCP. The host runs the rules; the guest sends what was typed and shows what
//! it is sent. The full screen and plain mode both use a [`Connection`].

mod command;
mod error;
mod guest;
mod host;
mod link;
mod listener;
mod lobby;
mod peer;
mod saved;
mod talk;
mod wire;

use std::time::Instant;

pub use command::COMMANDS;
pub use error::OpenError;
pub use saved::{game_to_resume, unfinished_game};

use super::game::{Command, OthelloGame};
use super::setup::{Endpoint, Setup};
use super::state::GameState;
use super::{Color, messages, sounds};
use crate::runtime::{Sound, Waker};
use crate::session::{Session, SessionHandle};
use crate::text::{Note, Tone};

/// Something for the player at this end to see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NetEvent {
    Note(Note),
    /// Why what was typed did nothing.
    Refused(String),
    Talk(Color, String),
    /// The board on joining, or after a move.
    Board {
        board: GameState,
        moved: bool,
    },
    Closed(Closing),
}

/// How a connection ended, with the message to show. It is text because the other end may send it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Closing {
    Normal(String),
    Failed(String),
}

impl From<error::CommandError> for NetEvent {
    fn from(error: error::CommandError) -> Self {
        Self::Refused(error.to_string())
    }
}

/// The game, through the handle of this end's keyboard.
type GameHandle = SessionHandle<OthelloGame>;

impl NetEvent {
    fn message(tone: Tone, text: impl Into<String>) -> Self {
        Self::Note(Note::new(tone, text))
    }

    /// The text to show, for any event but a board.
    pub fn note(&self) -> Option<Note> {
        Some(match self {
            Self::Note(note) => note.clone(),
            Self::Refused(why) | Self::Closed(Closing::Failed(why)) => Note::new(Tone::Error, why),
            // Indented and named, so that no part of it can pass for the host's own words.
            Self::Talk(speaker, text) => {
                Note::new(Tone::Player(*speaker as usize), format!("  {speaker} says: {text}"))
            }
            Self::Closed(Closing::Normal(words)) => Note::new(Tone::Warning, words),
            Self::Board { .. } => return None,
        })
    }

    pub fn sound(&self, player: Color) -> Option<Sound> {
        match self {
            Self::Refused(_) => Some(Sound::REFUSED),
            Self::Talk(speaker, _) if *speaker != player => Some(sounds::CHAT),
            Self::Board { board, moved: true } => sounds::of_move(board, Some(player)),
            _ => None,
        }
    }
}

/// One end of a network game. Dropping it closes its sockets and leaves the game to be resumed.
pub trait Connection {
    /// The side played at this end.
    fn color(&self) -> Color;

    /// Whether the other player is there.
    fn is_connected(&self) -> bool;

    /// Takes a line typed at this end.
    fn enter(&mut self, line: &str, session: &mut GameHandle, now: Instant);

    /// Handles input and timeouts, and returns the events since the last call.
    fn update(&mut self, session: &mut GameHandle, now: Instant) -> Vec<NetEvent>;

    /// When [`Connection::update`] is next needed if nothing arrives.
    fn deadline(&self) -> Option<Instant>;
}

/// A connection and the game played over it.
pub type OpenGame = (Box<dyn Connection>, Session<OthelloGame>);

/// Starts listening or connecting, to carry on with `earlier` or else for a new game. The
/// connection must then be given a handle on the session that is returned.
pub fn open(
    endpoint: &Endpoint,
    earlier: Option<Session<OthelloGame>>,
    waker: &Waker,
) -> Result<OpenGame, OpenError> {
    match endpoint {
        Endpoint::Host { port, bind } => host::open(*port, bind.as_deref(), earlier, waker),
        Endpoint::Guest { port, host } => Ok(guest::open(host, *port, earlier, waker)),
    }
}

/// Marks the record as not to be resumed, and returns the closing event.
fn record_quit(quitter: Color, session: &mut GameHandle) -> NetEvent {
    if session.record().is_empty() {
        session.replace(Session::new(Setup::default(), 0));
    } else {
        // This is refused only if the record already says so.
        let _ = session.play(&Command::Quit(quitter));
    }
    NetEvent::Closed(Closing::Normal(messages::quit(quitter).text))
}

#[cfg(test)]
mod tests;
