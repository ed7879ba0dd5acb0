//! What the players are told, in the same words on screen, in plain mode and on the wire.

use std::cmp::Ordering;
use std::fmt::Write;

use super::state::{Event, GameState};
use super::{Color, Position, Square, Squares};
use crate::text::{Note, Tone, words};

/// Where the score goes in the report of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScorePlace {
    SameLine,
    NextLine,
}

pub fn event(event: Event) -> Note {
    event_with(event, ScorePlace::SameLine)
}

pub fn event_with(event: Event, place: ScorePlace) -> Note {
    let line_break = if place == ScorePlace::NextLine { "\n" } else { "" };
    match event {
        Event::Moved { mover, square, counts: [black, white], .. } => Note::new(
            Tone::Plain,
            format!("{mover}'s move: {square}{line_break}  Score: Black {black}  White {white}."),
        ),
        Event::Passed(passer) => {
            Note::new(Tone::Warning, format!("{passer} has no legal move and passes."))
        }
        Event::Resigned(loser) => Note::new(Tone::Warning, format!("Game over. {loser} resigns.")),
        Event::Ended { counts } => {
            Note::new(Tone::Good, format!("Game over. {}", final_score(counts)))
        }
        Event::Quit(quitter) => quit(quitter),
        Event::TimedOut(loser) => {
            Note::new(Tone::Warning, format!("Game over. {loser} has run out of time."))
        }
    }
}

/// The move, the score and what comes next, as told to `viewer` or else to an onlooker.
pub fn after_move(board: &GameState, viewer: Option<Color>) -> Vec<Note> {
    after_move_with(board, viewer, ScorePlace::SameLine)
}

pub fn after_move_with(board: &GameState, viewer: Option<Color>, place: ScorePlace) -> Vec<Note> {
    let events = board.last_events().into_iter();
    let mut notes: Vec<_> = events.map(|event| event_with(event, place)).collect();
    if let (Some(moved), Some(viewer), Some(turn)) = (notes.first_mut(), viewer, board.turn()) {
        if turn == viewer {
            moved.text += " It is your turn.";
        } else {
            moved.text += &format!(" It is {turn}'s turn...");
        }
    }
    notes
}

pub fn result(board: &GameState) -> String {
    match board.flagged() {
        Some(loser) => format!("{} wins on time.", !loser),
        None => final_score(board.counts()),
    }
}

fn final_score([black, white]: [usize; 2]) -> String {
    match black.cmp(&white) {
        Ordering::Greater => format!("Black wins {black}-{white}."),
        Ordering::Less => format!("White wins {white}-{black}."),
        Ordering::Equal => format!("It is a draw, {black}-{white}."),
    }
}

/// What a player is told on joining, for the first time or again.
pub fn welcome(board: &GameState, viewer: Color) -> Note {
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
