//! What the players are told, in the same words on screen, in plain mode and on the wire.

use std::fmt::Write;

use super::game::Board;
use super::{Color, MoveError, Position, Square, Squares};
use crate::text::{Note, Tone, excerpt, words};

pub const OVER: &str = "The game is over.";
pub const NOT_YOUR_TURN: &str = "It is not your turn.";

/// `d3`, in any case and with or without a space.
pub fn read_square(mover: Color, typed: &str) -> Result<Square, String> {
    let refusal =
        |_| format!("{mover} entered \"{}\". That is not a legal move. Try again.", excerpt(typed));
    typed.replace(' ', "").parse().map_err(refusal)
}

pub fn refusal(error: MoveError) -> String {
    match error {
        MoveError::Occupied(_) => "That location is full. Choose another.".to_owned(),
        _ => format!("{error}. Try again."),
    }
}

/// The move, the score and what comes next, as told to `viewer` or else to an onlooker.
pub fn after_move(board: &Board, viewer: Option<Color>) -> Vec<Note> {
    let Some((mover, square)) = board.last_move() else { return Vec::new() };
    let [black, white] = Color::ALL.map(|color| board.count(color));
    let next = match board.turn() {
        Some(turn) if Some(turn) == viewer => " It is your turn.".to_owned(),
        Some(turn) if viewer.is_some() => format!(" It is {turn}'s turn..."),
        _ => String::new(),
    };
    let moved = Note::new(
        Tone::Plain,
        format!("{mover}'s move: {square}  Score: Black {black}  White {white}.{next}"),
    );
    let passed = board
        .passer()
        .map(|passer| Note::new(Tone::Warning, format!("{passer} has no legal move and passes.")));
    let ended = board
        .position
        .is_over()
        .then(|| Note::new(Tone::Good, format!("Game over. {}", result(board))));
    [moved].into_iter().chain(passed).chain(ended).collect()
}

pub fn result(board: &Board) -> String {
    match board.position.leader() {
        Some(winner) => format!("{winner} wins {}-{}.", board.count(winner), board.count(!winner)),
        None => format!("It is a draw, {0}-{0}.", board.count(Color::Black)),
    }
}

/// What a player is told on sitting down, for the first time or again.
pub fn welcome(board: &Board, viewer: Color) -> Note {
    let verb = if board.plies.is_empty() { "started" } else { "resumed" };
    let next = match board.turn() {
        Some(turn) if turn == viewer => "It is your turn.".to_owned(),
        Some(turn) => format!("It is {turn}'s turn."),
        None => format!("Game over. {}", result(board)),
    };
    Note::new(Tone::Good, format!("Game {verb}. You are the {viewer} player. {next}"))
}

pub fn quit(quitter: Color) -> Note {
    Note::new(Tone::Warning, format!("{quitter} has quit. Game is over."))
}

pub fn hint(position: &Position, square: Square) -> String {
    format!("Hint: {square} flips {}.", words::count(position.flips(square).len(), "disc", "discs"))
}

pub fn disc_glyph(color: Color, ascii: bool) -> &'static str {
    match (color, ascii) {
        (Color::Black, false) => "●",
        (Color::White, false) => "○",
        (Color::Black, true) => "X",
        (Color::White, true) => "O",
    }
}

/// The board as lines of text.
pub fn diagram(position: &Position, ascii: bool) -> String {
    let rule = |[left, cross, right]: [&str; 3]| match ascii {
        true => format!("  +{}", "---+".repeat(8)),
        false => format!("  {left}{}{right}", ["───"; 8].join(cross)),
    };
    let bar = if ascii { '|' } else { '│' };
    let mut text = String::from("    A   B   C   D   E   F   G   H");
    for square in Squares::ALL {
        if square.column() == 0 {
            let above =
                rule(if square.row() == 0 { ["┌", "┬", "┐"] } else { ["├", "┼", "┤"] });
            let _ = write!(text, "\n{above}\n{} {bar}", square.row() + 1);
        }
        let _ = write!(
            text,
            " {} {bar}",
            position.disc(square).map_or(" ", |color| disc_glyph(color, ascii))
        );
    }
    format!("{text}\n{}", rule(["└", "┴", "┘"]))
}
