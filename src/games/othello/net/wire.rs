//! The lines that two gameboards exchange. `docs/reference/othello-protocol.md` is the reference.

use super::{Closing, NetEvent};
use crate::games::othello::state::{GameState, Ply};
use crate::games::othello::{Color, Position, Squares};
use crate::text::{Note, Tone, words};

pub const VERSION: u32 = 1;
const GREETING: &str = "gameboard othello ";
const NEW: &str = "new";
pub const PING: &str = "ping";
pub const TYPED: &str = "type";

const TONES: [(&str, Tone); 4] = [
    ("note", Tone::Plain),
    ("event", Tone::Good),
    ("alert", Tone::Warning),
    ("aside", Tone::Muted),
];

/// The first line from either side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Greeting {
    /// The secret of the game that a guest asks to resume.
    pub secret: Option<String>,
    /// Whether that guest takes a new game if the host has not opened the old one.
    pub accepts_new_game: bool,
}

impl Greeting {
    pub fn encode(&self) -> String {
        match &self.secret {
            Some(secret) if self.accepts_new_game => format!("{GREETING}{VERSION} {secret} {NEW}"),
            Some(secret) => format!("{GREETING}{VERSION} {secret}"),
            None => format!("{GREETING}{VERSION}"),
        }
    }

    pub fn decode(line: &str) -> Option<Self> {
        let mut fields = line.strip_prefix(GREETING)?.split_whitespace();
        fields.next()?.parse::<u32>().ok()?;
        let secret = fields.next().map(str::to_owned);
        Some(Self { secret, accepts_new_game: fields.next() == Some(NEW) })
    }
}

/// What a host sends to a guest that has announced itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostMessage {
    /// The guest has the seat, and this secret gets it back.
    Seat(String),
    /// A player has ended the game.
    Quit(Color),
    Event(NetEvent),
}

impl HostMessage {
    pub fn encode(&self) -> String {
        let side = |color: &Color| color.to_string().to_lowercase();
        match self {
            Self::Seat(secret) => format!("seat {secret}"),
            Self::Quit(color) => format!("quit {}", side(color)),
            Self::Event(NetEvent::Note(Note { tone, text })) => {
                format!(
                    "{} {text}",
                    TONES.iter().find(|(_, known)| known == tone).unwrap_or(&TONES[0]).0
                )
            }
            Self::Event(NetEvent::Refused(why)) => format!("refused {why}"),
            Self::Event(NetEvent::Talk(speaker, text)) => format!("talk {} {text}", side(speaker)),
            Self::Event(NetEvent::Closed(Closing::Normal(text) | Closing::Failed(text))) => {
                format!("bye {text}")
            }
            Self::Event(NetEvent::Board { board, moved }) => {
                format!("{} {}", if *moved { "moved" } else { "board" }, encode_board(board))
            }
        }
    }

    /// `None` for a line that this version does not know, which a later one may have added.
    pub fn decode(line: &str) -> Option<Self> {
        let (word, rest) = words::split_first(line);
        let (first, others) = words::split_first(rest);
        Some(Self::Event(match word {
            "seat" if !first.is_empty() => return Some(Self::Seat(first.to_owned())),
            "quit" => return Color::from_name(first).map(Self::Quit),
            "refused" => NetEvent::Refused(rest.to_owned()),
            "talk" => NetEvent::Talk(Color::from_name(first)?, others.to_owned()),
            "bye" => NetEvent::Closed(Closing::Failed(rest.to_owned())),
            "board" | "moved" => {
                NetEvent::Board { board: decode_board(rest)?, moved: word == "moved" }
            }
            _ => NetEvent::message(TONES.iter().find(|(known, _)| *known == word)?.1, rest),
        }))
    }
}

/// A capital for a disc, in lower case if the last move flipped it.
fn encode_board(board: &GameState) -> String {
    let letter = |color: Color| if color == Color::Black { 'X' } else { 'O' };
    let squares = Squares::ALL.map(|square| match board.position.disc(square).map(letter) {
        Some(disc) if board.flipped.contains(square) => disc.to_ascii_lowercase(),
        disc => disc.unwrap_or('-'),
    });
    let mut line = format!("{} {}", String::from_iter(squares), letter(board.position.turn()));
    for ply in &board.plies {
        line += &ply.map_or(" pass".to_owned(), |square| format!(" {square}"));
    }
    line
}

fn decode_board(text: &str) -> Option<GameState> {
    let mut fields = text.split_whitespace();
    let squares = fields.next().filter(|squares| squares.len() == 64)?.as_bytes();
    let among = |letters: &[u8]| {
        Squares(
            Squares::ALL
                .filter(|at| letters.contains(&squares[usize::from(at.index())]))
                .map(|at| at.bit())
                .sum(),
        )
    };
    let turn = if fields.next()? == "X" { Color::Black } else { Color::White };
    let plies =
        fields.map(|ply| if ply == "pass" { Some(None) } else { ply.parse().ok().map(Some) });
    Some(GameState {
        start: Position::START,
        position: Position::new(among(b"Xx"), among(b"Oo"), turn)?,
        plies: plies.collect::<Option<Vec<Ply>>>()?,
        flipped: among(b"xo"),
        quitter: None,
        clocks: None,
    })
}
