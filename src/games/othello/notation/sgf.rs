//! SGF, in which Othello is `GM[2]`.

use super::tree::{Token, Tree};
use super::variations::TreeBuilder;
use super::{Fault, ParsedGame, ggf, position, unescape};
use crate::games::othello::state::Ply;
use crate::games::othello::{Color, Position, Square, Squares};
use crate::session::MoveTree;
use crate::text::excerpt;

pub fn game(tree: &Tree<'_>) -> ParsedGame {
    if let Some(fault) = other_game(tree) {
        return ParsedGame::unreadable(fault);
    }
    let mut reader = SgfReader { game: ParsedGame::default(), start: Position::START, turn: None };
    for &(key, value) in &tree.properties {
        if let Err(fault) = reader.read_property(&plain_key(key), value.trim()) {
            reader.game.fault = Some(fault);
            break;
        }
    }
    let has_komi = tree.get("KM").is_some_and(|komi| komi.parse() != Ok(0.0));
    ParsedGame {
        start: Some(reader.start).filter(|&start| start != Position::START),
        margin: tree.get("RE").and_then(margin).filter(|_| !has_komi),
        tree: read_tree(&tree.tokens),
        ..reader.game
    }
}

/// Early versions allow small letters in a key, as in `AddBlack`.
fn plain_key(key: &str) -> String {
    let capitals: String = key.chars().filter(char::is_ascii_uppercase).collect();
    if capitals.is_empty() { key.to_uppercase() } else { capitals }
}

fn other_game(tree: &Tree<'_>) -> Option<Fault> {
    let size = tree.get("SZ");
    let is_eight = size.map(|size| ["8", "8:8"].contains(&size));
    let has_digits = || tree.get("B").is_some_and(|point| point.parse::<Square>().is_ok());
    match tree.get("GM").map(str::to_lowercase).as_deref() {
        Some("2" | "othello" | "reversi") if is_eight == Some(false) => {
            let size = excerpt(size?);
            let (columns, rows) = size.split_once(':').unwrap_or((&size, &size));
            Some(Fault::Variant(format!("a board of {columns}x{rows}")))
        }
        Some("2" | "othello" | "reversi") => None,
        None if is_eight.unwrap_or_else(has_digits) => None,
        None | Some("1") => Some(Fault::Foreign("Go in SGF")),
        Some("3") => Some(Fault::Foreign("chess in SGF")),
        Some("4") => Some(Fault::Foreign("Gomoku in SGF")),
        Some("6") => Some(Fault::Foreign("backgammon in SGF")),
        Some("11") => Some(Fault::Foreign("Hex in SGF")),
        Some(_) => Some(Fault::Foreign("another game in SGF")),
    }
}

/// `B+4` or `W+10`. A win by resignation or on time has no margin.
fn margin(result: &str) -> Option<i32> {
    let (winner, discs) = result.split_once('+')?;
    let discs = i32::from(discs.trim_end_matches(".0").parse::<u8>().ok()?);
    Some(if position::read_side(winner)?.0 == Color::Black { discs } else { -discs })
}

/// A game whose properties are being read in order.
struct SgfReader {
    game: ParsedGame,
    start: Position,
    /// Whose ply comes next, once the file has said.
    turn: Option<Color>,
}

impl SgfReader {
    fn read_property(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        let unreadable = |expected: &'static str| ggf::unreadable(key, value, expected);
        let has_begun = !self.game.plies.is_empty();
        match key {
            "PB" => self.game.details.set_player(Color::Black, &unescape(value)),
            "PW" => self.game.details.set_player(Color::White, &unescape(value)),
            "EV" => self.game.details.set_event(&unescape(value)),
            "DT" => self.game.details.set_date(&unescape(value)),
            "AB" | "AW" | "AE" if has_begun => {
                return Err(unreadable("a move, as discs are set up only before the first"));
            }
            "AB" | "AW" | "AE" => {
                let squares = read_points(value).ok_or_else(|| unreadable("a square"))?;
                let [black, white] =
                    [("AB", Color::Black), ("AW", Color::White)].map(|(own, color)| {
                        let others = self.start.discs(color).0 & !squares.0;
                        Squares(if key == own { others | squares.0 } else { others })
                    });
                self.start = Position::new(black, white, self.start.turn()).unwrap_or(self.start);
            }
            "PL" if !has_begun => self.begin_with(match value {
                "1" => Color::Black,
                "2" => Color::White,
                _ => position::read_side(value).ok_or_else(|| unreadable("B or W"))?.0,
            }),
            "B" | "W" => {
                let ply = read_ply(value).ok_or_else(|| unreadable("a square or a pass"))?;
                self.play(if key == "B" { Color::Black } else { Color::White }, ply);
            }
            _ => {}
        }
        Ok(())
    }

    fn begin_with(&mut self, color: Color) {
        self.start = position::with_turn(self.start, color);
        self.turn = Some(color);
    }

    fn play(&mut self, color: Color, ply: Ply) {
        match self.turn {
            None => self.begin_with(color),
            // Two moves by one side imply a pass, which the replay checks.
            Some(turn) if turn != color => self.game.push(None),
            Some(_) => {}
        }
        self.game.push(ply);
        self.turn = Some(!color);
    }
}

fn read_ply(value: &str) -> Option<Ply> {
    match value {
        "" | "tt" | "--" => Some(None),
        _ => ggf::read_move(value).or_else(|| read_point(value).map(Some)),
    }
}

/// `f5`, or `fe` with a letter for the row too.
fn read_point(value: &str) -> Option<Square> {
    match *value.as_bytes() {
        [column @ b'a'..=b'h', row @ b'a'..=b'h'] => Square::new(column - b'a', row - b'a'),
        _ => value.parse().ok(),
    }
}

/// One point, or the rectangle between two: `dd:ee`.
fn read_points(value: &str) -> Option<Squares> {
    if value.is_empty() {
        return Some(Squares::default());
    }
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let from = read_point(from)?;
    let to = read_point(to)?;
    let inside = Squares::ALL.filter(|square| {
        (from.column()..=to.column()).contains(&square.column())
            && (from.row()..=to.row()).contains(&square.row())
    });
    Some(Squares(inside.map(|square| 1 << square.index()).sum())).filter(|squares| squares.0 != 0)
}

/// The tree in the tokens of a game; `None` if they hold only moves.
fn read_tree(tokens: &[Token<'_>]) -> Option<Box<MoveTree<Square>>> {
    let mut builder = TreeBuilder::new();
    for &token in tokens {
        match token {
            Token::Open => builder.open(),
            Token::Close => builder.close(),
            // A node's comment may come before its move.
            Token::Node => builder.await_move(),
            Token::Property(key, value) => match (&*plain_key(key), read_ply(value.trim())) {
                ("B" | "W", Some(Some(square))) => builder.play(square),
                ("B" | "W", None) => builder.comment(&format!("{key}[{value}]")),
                ("C" | "GC", _) => builder.comment(&unescape_text(value)),
                _ => {}
            },
        }
    }
    builder.finish()
}

/// In SGF's text a backslash protects any character, and joins two lines.
fn unescape_text(value: &str) -> String {
    let mut characters = value.chars();
    let mut text = String::new();
    while let Some(c) = characters.next() {
        text.extend(if c == '\\' {
            characters.next().filter(|&next| next != '\n')
        } else {
            Some(c)
        });
    }
    text
}
