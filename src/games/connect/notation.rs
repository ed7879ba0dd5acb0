//! Moves as people write them: digits, letters, cells, lists and the address of a solver's page.
//!
//! Each form becomes a plain move string such as `4453`. Whether that is legal is for the board
//! to say.

use super::bits::{COLUMNS, ROWS};
use super::rules::GridSize;
use crate::text::{excerpt, looks_like};

/// No position scores more, or less than its negative.
const MAX_SCORE: usize = COLUMNS * ROWS / 2;
const ADDRESS_KEYS: [&str; 3] = ["pos", "position", "moves"];

/// Why text cannot be read as moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("this looks like {0}; expected moves such as 4453")]
    OtherForm(&'static str),
    #[error("this looks like a web address, but has no \"pos=\" with moves such as 4453")]
    AddressWithoutMoves,
    #[error("\"{0}\" follows the address; expected one game on a line")]
    AfterAddress(String),
    #[error("this looks like columns counted from 0; expected 1 to 7")]
    CountedFromZero,
    #[error("{0:?} is no column; expected 1 to 7, or a to g")]
    NoSuchLetter(char),
    #[error("move {number} is {cell}, but the disc lands in row {row}, counted from the bottom")]
    WrongRow { number: usize, cell: String, row: usize },
    #[error("a move is numbered {found}; expected {expected}, with a whole game on one line")]
    OutOfSequence { found: String, expected: usize },
    #[error("no move was found; expected moves such as 4453")]
    Empty,
}

/// A line of a list of games.
#[derive(Debug, PartialEq, Eq)]
pub struct ListedGame {
    pub moves: String,
    /// The score after the moves, if its digits could have been more moves.
    pub doubtful_score: Option<i8>,
}

/// Reads moves that a score may follow.
pub fn listed(line: &str) -> Result<ListedGame, NotationError> {
    let line = without_comment(line);
    if let Some((before, last)) = line.rsplit_once([' ', ',', ';'])
        && let Ok(score) = last.trim_matches('"').parse::<i8>()
        && let Ok(moves) = self::moves(before)
    {
        let size = usize::from(score.unsigned_abs());
        let could_be_moves = last.trim_matches('"').chars().all(is_standard_column);
        // In `4 4 5` and `4,4`, the last number is one more of the same.
        let is_set_apart = match line[before.len()..].starts_with(' ') {
            true => !before.trim_end().contains(' ') && !before.ends_with([',', ';', '.', ':']),
            false => moves.len() > 2 && !before.contains([' ', ',', ';']),
        };
        let discs_left = (COLUMNS * ROWS).saturating_sub(moves.len());
        let limit = if could_be_moves { discs_left.div_ceil(2) } else { MAX_SCORE };
        let is_possible = size <= limit || !last.contains(is_standard_column);
        if last.contains(['-', '+']) || (is_set_apart && is_possible) {
            return Ok(ListedGame { moves, doubtful_score: could_be_moves.then_some(score) });
        }
    }
    Ok(ListedGame { moves: moves(line)?, doubtful_score: None })
}

/// Reads text that is all moves.
pub fn moves(text: &str) -> Result<String, NotationError> {
    let text = without_comment(text);
    if text.bytes().all(|byte| matches!(byte, b'1'..=b'7')) {
        return Ok(text.to_owned());
    }
    if is_address(text) {
        return from_address(text);
    }
    if let Some(form) = other_form(text) {
        return Err(NotationError::OtherForm(form));
    }
    let text = match text.split_once([':', '=']) {
        Some((label, rest)) if is_key(label.trim()) => rest,
        _ => text,
    };
    let symbols = without_numbering(text)?;
    match symbols.chars().next() {
        None => Err(NotationError::Empty),
        Some(first) if first.is_alphabetic() => from_letters(&symbols),
        Some(_) if symbols.contains('0') && symbols.chars().all(|c| matches!(c, '0'..='6')) => {
            Err(NotationError::CountedFromZero)
        }
        Some(_) => Ok(symbols),
    }
}

/// The same on any grid. Other widths take numbers and letters, alone or in a list.
pub fn moves_on(text: &str, size: GridSize) -> Result<String, NotationError> {
    if size.columns() == COLUMNS {
        return moves(text);
    }
    let mut moves = String::new();
    for symbol in without_comment(text).chars() {
        match ('a'..='z').take(size.columns()).position(|it| it == symbol.to_ascii_lowercase()) {
            Some(column) => moves += &format!(" {} ", column + 1),
            None if ",;-[]()".contains(symbol) => moves.push(' '),
            None => moves.push(symbol),
        }
    }
    Ok(moves)
}

pub fn is_standard_column(symbol: char) -> bool {
    matches!(symbol, '1'..='7')
}

pub fn is_address(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let has_key = |key: &&str| text.contains(&format!("?{key}="));
    text.contains("http://")
        || text.contains("https://")
        || text.starts_with("www.")
        || ADDRESS_KEYS.iter().any(has_key)
}

/// What `text` looks like, if it is a form that is not read.
pub fn other_form(text: &str) -> Option<&'static str> {
    let is_cell = |c: char| ".-_*0xXoOrRyY".contains(c);
    let is_frame = |c: char| c.is_whitespace() || "|/+,[]12".contains(c);
    let is_picture = text.chars().filter(|&c| is_cell(c)).count() >= COLUMNS
        && text.chars().all(|c| is_cell(c) || is_frame(c));
    if is_picture { Some("a picture of the grid") } else { looks_like(text) }
}

fn is_key(word: &str) -> bool {
    ADDRESS_KEYS.iter().any(|key| key.eq_ignore_ascii_case(word))
}

/// In an address, only a `#` after a space starts a comment.
fn without_comment(line: &str) -> &str {
    let mark = if line.contains('#') && is_address(line) { " #" } else { "#" };
    line.split(mark).next().unwrap_or_default().trim()
}

fn from_address(text: &str) -> Result<String, NotationError> {
    let mut words = text.split_whitespace();
    let address = words.next().unwrap_or_default().trim_matches(['<', '>', '"', '\'']);
    if let Some(extra) = words.next() {
        return Err(match is_address(address) {
            true => NotationError::AfterAddress(excerpt(extra).into_owned()),
            false => NotationError::OtherForm("a sentence with a web address in it"),
        });
    }
    let mut pairs = address.split(['?', '&', '#']).filter_map(|pair| pair.split_once('='));
    let (_, value) =
        pairs.find(|(key, _)| is_key(key)).ok_or(NotationError::AddressWithoutMoves)?;
    let value = value.to_ascii_lowercase().replace("%2c", ",").replace("%20", " ");
    if is_address(&value) { Err(NotationError::AddressWithoutMoves) } else { moves(&value) }
}

/// The symbols of a list, without its punctuation and its move numbers, `1.` or `1)`.
fn without_numbering(text: &str) -> Result<String, NotationError> {
    let text = text.trim().trim_start_matches(['[', '(']).trim_end_matches([']', ')', '.']);
    let is_separator = |c: char| c.is_whitespace() || ",;\"'>→".contains(c);
    let mut symbols = String::new();
    let mut expected = 1;
    for mut word in text.split(is_separator) {
        if let Some((number, rest)) = word.split_once(['.', ')'])
            && let Ok(found) = number.parse::<usize>()
        {
            if found != expected {
                let found = excerpt(number).into_owned();
                return Err(NotationError::OutOfSequence { found, expected });
            }
            expected += 1;
            word = rest;
        }
        // A dash joins moves, but before a number it is the sign of a score.
        let is_signed = word.starts_with('-') && word.len() > 1;
        symbols.extend(word.chars().filter(|&c| c != '-' || is_signed));
    }
    Ok(symbols)
}

/// Reads `dde`, or `d1d2e1`, where each row must be the one that the disc lands in.
fn from_letters(symbols: &str) -> Result<String, NotationError> {
    let mut heights = [0; COLUMNS];
    let mut moves = String::new();
    let mut symbols = symbols.chars().peekable();
    while let Some(letter) = symbols.next() {
        let column = ('a'..='g').position(|name| name == letter.to_ascii_lowercase());
        let column = column.ok_or(NotationError::NoSuchLetter(letter))?;
        heights[column] += 1;
        moves.push(char::from(b'1' + column as u8));
        let row = heights[column];
        if let Some(digit) = symbols.next_if(char::is_ascii_digit)
            && digit.to_digit(10) != Some(row as u32)
        {
            let cell = format!("{letter}{digit}");
            return Err(NotationError::WrongRow { number: moves.len(), cell, row });
        }
    }
    Ok(moves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_gives_the_same_moves() {
        let forms = "4453|44 53|4 4 5 3|4,4,5,3|4, 4, 5, 3|4;4;5;3|[4, 4, 5, 3]|(4,4,5,3)|4-4-5-3|\
            4 -> 4 -> 5 -> 3|[\"4\",\"4\",\"5\",\"3\"]|ddec|D D E C|d,d,e,c|d1 d2 e1 c1|\
            1. d1 d2 2. e1 c1|1. 4 4 2. 5 3|Moves: 4453|4453 # a remark|4453 -2|4453 0|4453,-2|\
            44 53 -2|4,4,5,3 -2|ddec 2|https://example.org/?pos=4453|example.org/en/?pos=4453|\
            <http://example.org/?lang=en&pos=4453#top>|https://example.org/?pos=4453 -2";
        for form in forms.split('|') {
            assert_eq!(listed(form).map(|line| line.moves), Ok("4453".to_owned()), "{form}");
        }
    }

    #[test]
    fn a_number_is_a_score_only_if_the_position_could_have_it() {
        let late = "624536517736172611661372173433";
        for (tail, moves, doubtful_score) in
            [("24", "24", None), ("7", "7", None), ("6", "", Some(6)), ("-6", "", None)]
        {
            let expected = ListedGame { moves: format!("{late}{moves}"), doubtful_score };
            assert_eq!(listed(&format!("{late} {tail}")), Ok(expected));
        }
        assert_eq!(listed("4,4").unwrap().moves, "44");
        assert_eq!(listed("4453 28").unwrap().moves, "445328");
    }

    #[test]
    fn a_form_that_is_not_read_is_named() {
        for (text, cause) in [
            ("https://example.org/game/17", "web address"),
            ("https://example.org/?pos=44 53", "\"53\" follows the address"),
            ("{\"moves\": [4, 4]}", "JSON"),
            ("......./......./...xo..", "picture of the grid"),
            ("3,3,0,2", "counted from 0"),
            ("d1 d3", "lands in row 2"),
            ("ddh", "'h' is no column"),
            ("2. e1 c1", "numbered 2; expected 1"),
        ] {
            let error = listed(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
