//! Two players over TCP. The host runs the rules; the guest sends what was typed and shows what
//! it is sent. The full screen and plain mode both sit at the same [`Table`].

mod guest;
mod host;
mod link;
mod listener;
mod lobby;
mod saved;
mod talk;
mod wire;

use std::time::Instant;

pub use saved::{game_to_resume, unfinished_game};

use super::game::{Board, OthelloGame};
use super::setup::{Endpoint, Setup};
use super::{Color, messages, sounds};
use crate::runtime::{Sound, Waker};
use crate::session::{Note, Session, Tone};

/// Something for the player at this end to see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Note(Note),
    /// Why what was typed did nothing.
    Refused(String),
    Talk(Color, String),
    /// The board on sitting down, or else after one more move.
    Board {
        board: Board,
        moved: bool,
    },
    /// The table has closed, in good order or not, and these are its last words.
    Closed(Result<String, String>),
}

impl News {
    fn say(tone: Tone, text: impl Into<String>) -> Self {
        Self::Note(Note::new(tone, text))
    }

    /// The words to show, for any news but a board.
    pub fn note(&self) -> Option<Note> {
        Some(match self {
            Self::Note(note) => note.clone(),
            Self::Refused(why) | Self::Closed(Err(why)) => Note::new(Tone::Error, why),
            // Indented and named, so that no part of it can pass for the host's own words.
            Self::Talk(speaker, text) => {
                Note::new(Tone::Player(*speaker as usize), format!("  {speaker} says: {text}"))
            }
            Self::Closed(Ok(words)) => Note::new(Tone::Warning, words),
            Self::Board { .. } => return None,
        })
    }

    pub fn sound(&self, listener: Color) -> Option<Sound> {
        match self {
            Self::Refused(_) => Some(Sound::REFUSED),
            Self::Talk(speaker, _) if *speaker != listener => Some(sounds::CHAT),
            Self::Board { board, moved: true } => sounds::of_move(board, Some(listener)),
            _ => None,
        }
    }
}

/// One end of a network game. Dropping it closes its sockets and leaves the game to be resumed.
pub trait Table {
    /// The side played at this end.
    fn color(&self) -> Color;

    /// Whether the other player is there.
    fn is_connected(&self) -> bool;

    /// Takes a line typed at this end.
    fn enter(&mut self, line: &str, session: &mut Session<OthelloGame>, now: Instant);

    /// Handles what has arrived or fallen due, and returns all the news since the last call.
    fn update(&mut self, session: &mut Session<OthelloGame>, now: Instant) -> Vec<News>;

    /// When [`Table::update`] is next needed if nothing arrives.
    fn deadline(&self) -> Option<Instant>;
}

/// A table and the game on it.
pub type Sitting = (Box<dyn Table>, Session<OthelloGame>);

/// Starts listening or connecting, to carry on with `earlier` or else for a new game.
pub fn open(
    endpoint: &Endpoint,
    earlier: Option<Session<OthelloGame>>,
    waker: &Waker,
) -> Result<Sitting, String> {
    match endpoint {
        Endpoint::Host { port, bind } => host::open(*port, bind.as_deref(), earlier, waker),
        Endpoint::Guest { port, host } => Ok(guest::open(host, *port, earlier, waker)),
    }
}

/// Notes in the record that the game is not to be resumed, and gives the table's last words.
fn record_quit(quitter: Color, session: &mut Session<OthelloGame>) -> News {
    if !session.record().is_empty() {
        let _ = session.play(&format!("quit {quitter}"));
    } else {
        *session = OthelloGame::session(&Setup::default(), &[]);
    }
    News::Closed(Ok(messages::quit(quitter).text))
}

#[cfg(test)]
mod tests;
