//! Moves in text, such as `f5d6c3`, `1. f5! d6` or `+f5-d6`.

use super::{Fault, ParsedGame, position};
use crate::games::othello::state::{GameState, Ply};
use crate::games::othello::{Position, Square};
use crate::text::excerpt;

/// No game has more plies than this, so a longer listing is wrong well before its end.
pub const MAX_PLIES: usize = 200;

/// What may stand between moves, besides spaces and digits.
const PUNCTUATION: &str = ".,;:-/*()[]\"'+!?$=|>½…–—→“”‘’";

/// How far to look for the end of a remark in brackets.
const MAX_ASIDE_BYTES: usize = 200;

/// Adds the moves in `text`, passing over move numbers, marks, scores and comments, until something
/// is no move.
pub fn add(parsed: &mut ParsedGame, mut text: &str) {
    while parsed.fault.is_none() && !text.starts_with('#') {
        if let Some((ply, rest)) = text
            .strip_prefix("--")
            .map(|rest| (None, rest))
            .or_else(|| split_ply(text).filter(|(ply, rest)| ply.is_none() || !lengthens_row(rest)))
        {
            parsed.push(ply);
            text = rest;
        } else if let Some(rest) = after_aside(text).or_else(|| {
            text.strip_prefix(|c: char| {
                c.is_whitespace() || c.is_ascii_digit() || PUNCTUATION.contains(c)
            })
        }) {
            text = rest;
        } else if let Some(word) = text.split_whitespace().next() {
            parsed.fault = Some(if is_chess_move(word) {
                Fault::Foreign("chess")
            } else {
                Fault::unexpected(
                    format!("\"{}\"", excerpt(word)),
                    "a square from A1 to H8, or pass",
                )
            });
        } else {
            return;
        }
    }
}

/// The moves in `text`, as a game of their own.
pub fn read(text: &str) -> ParsedGame {
    let mut parsed = ParsedGame::default();
    add(&mut parsed, text);
    parsed
}

/// Whether the digits after a square make it `a10`, rather than being a move number or a score.
fn lengthens_row(rest: &str) -> bool {
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    after.len() < rest.len() && !after.starts_with(['.', '-', ')', ':'])
}

/// What follows a `{comment}`, or words in brackets that name no move.
fn after_aside(text: &str) -> Option<&str> {
    if let Some(comment) = text.strip_prefix('{') {
        return Some(comment.split_once('}')?.1);
    }
    let inside = text.strip_prefix('(')?;
    let (aside, rest) =
        inside.split_at(inside.bytes().take(MAX_ASIDE_BYTES).position(|byte| byte == b')')?);
    let is_pass = split_ply(aside.trim()).is_some_and(|(_, rest)| rest.is_empty());
    (!is_pass && !aside.contains("--") && !may_hold_moves(aside)).then_some(rest)
}

fn is_chess_move(word: &str) -> bool {
    let word = word.trim_end_matches(['+', '#', '!', '?']);
    let is_move = matches!(
        word.as_bytes(),
        [b'N' | b'R' | b'Q' | b'K', .., b'a'..=b'h', b'1'..=b'8']
            | [b'a'..=b'h' | b'B', b'x', b'a'..=b'h', b'1'..=b'8']
    );
    is_move && word.len() <= 5 || word.starts_with("O-O")
}

/// The square or the pass that `text` starts with, and the rest.
pub fn split_ply(text: &str) -> Option<(Ply, &str)> {
    match ["pass", "pa", "ps"].into_iter().find_map(|word| position::strip_word(text, word)) {
        Some(rest) => Some((None, rest)),
        None => Some((Some(text.get(..2)?.parse().ok()?), &text[2..])),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
}

fn count_squares(word: &str) -> usize {
    let is_square = |pair: &&[u8]| str::from_utf8(pair).is_ok_and(|s| s.parse::<Square>().is_ok());
    word.as_bytes().windows(2).filter(is_square).count()
}

/// Whether a word of `text` is mostly squares, and so a move string, sound or mistyped.
pub fn has_move_string(text: &str) -> bool {
    words(text).any(|word| count_squares(word) >= 2 && 3 * count_squares(word) >= word.len())
}

/// Whether anything in `text` could be a move, even a mistyped one such as `i9`.
pub fn may_hold_moves(text: &str) -> bool {
    let is_like_square = |word: &str| {
        matches!(word.as_bytes(), [letter, b'0'..=b'9'] if letter.is_ascii_alphabetic())
            || count_squares(word) >= 2
    };
    words(text).any(is_like_square)
}

pub fn write(board: &GameState) -> String {
    let moves: String = board.moves().map(|square| square.to_string().to_lowercase()).collect();
    match board.start == Position::START && !moves.is_empty() {
        true => format!("{moves}\n"),
        false => {
            format!("{} {moves}", position::write(&board.start, 'X')).trim_end().to_owned() + "\n"
        }
    }
}
