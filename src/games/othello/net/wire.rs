//! The lines that two gameboards exchange. `docs/othello-protocol.md` is the reference.

use super::News;
use crate::games::othello::game::{Board, Ply};
use crate::games::othello::{Color, Position, Squares};
use crate::session::{Note, Tone, words};

pub const VERSION: u32 = 1;
const GREETING: &str = "gameboard othello ";
pub const PING: &str = "ping";
pub const TYPED: &str = "type";

const TONES: [(&str, Tone); 4] = [
    ("note", Tone::Plain),
    ("event", Tone::Good),
    ("alert", Tone::Warning),
    ("aside", Tone::Muted),
];

/// The first line from either side.
pub fn greeting(secret: Option<&str>) -> String {
    format!("{GREETING}{VERSION} {}", secret.unwrap_or_default()).trim_end().to_owned()
}

/// The version and the secret, which may be empty, in a greeting.
pub fn read_greeting(line: &str) -> Option<(u32, &str)> {
    let (version, rest) = words::split_first(line.strip_prefix(GREETING)?);
    Some((version.parse().ok()?, words::split_first(rest).0))
}

/// What a host sends to a guest that has announced itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// The guest has the seat, and this secret gets it back.
    Seat(String),
    /// A player has ended the game.
    Quit(Color),
    News(News),
}

impl Message {
    pub fn encode(&self) -> String {
        let side = |color: &Color| color.to_string().to_lowercase();
        match self {
            Self::Seat(secret) => format!("seat {secret}"),
            Self::Quit(color) => format!("quit {}", side(color)),
            Self::News(News::Note(Note { tone, text })) => {
                format!(
                    "{} {text}",
                    TONES.iter().find(|(_, known)| known == tone).unwrap_or(&TONES[0]).0
                )
            }
            Self::News(News::Refused(why)) => format!("refused {why}"),
            Self::News(News::Talk(speaker, text)) => format!("talk {} {text}", side(speaker)),
            Self::News(News::Closed(Ok(words) | Err(words))) => format!("bye {words}"),
            Self::News(News::Board { board, moved }) => {
                format!("{} {}", if *moved { "moved" } else { "board" }, encode_board(board))
            }
        }
    }

    /// `None` for a line that this version does not know, which a later one may have added.
    pub fn decode(line: &str) -> Option<Self> {
        let (word, rest) = words::split_first(line);
        let (first, others) = words::split_first(rest);
        Some(Self::News(match word {
            "seat" if !first.is_empty() => return Some(Self::Seat(first.to_owned())),
            "quit" => return Color::from_name(first).map(Self::Quit),
            "refused" => News::Refused(rest.to_owned()),
            "talk" => News::Talk(Color::from_name(first)?, others.to_owned()),
            "bye" => News::Closed(Err(rest.to_owned())),
            "board" | "moved" => News::Board { board: decode_board(rest)?, moved: word == "moved" },
            _ => News::say(TONES.iter().find(|(known, _)| *known == word)?.1, rest),
        }))
    }
}

/// A capital for a disc, in lower case if the last move flipped it.
fn encode_board(board: &Board) -> String {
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

fn decode_board(text: &str) -> Option<Board> {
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
    Some(Board {
        start: Position::START,
        position: Position::new(among(b"Xx"), among(b"Oo"), turn)?,
        plies: plies.collect::<Option<Vec<Ply>>>()?,
        flipped: among(b"xo"),
        quitter: None,
    })
}
