//! A position on one line: 64 squares from A1 along the rows, or FEN, and the side to move.

use crate::games::othello::{Color, Position, Squares};

/// What a symbol for a square stands for: a disc, or `Some(None)` for an empty square.
pub fn disc(symbol: char) -> Option<Option<Color>> {
    match symbol {
        'X' | 'x' | '*' | 'B' | 'b' | '@' | '●' | '⚫' => Some(Some(Color::Black)),
        'O' | 'o' | 'W' | 'w' | '○' | '◯' | '⚪' => Some(Some(Color::White)),
        '-' | '.' | '_' | '·' | '・' | '□' | '🟩' => Some(None),
        _ => None,
    }
}

/// The position with these symbols from A1 along the rows, and Black to move.
pub fn from_symbols(symbols: &[char; 64]) -> Option<Position> {
    // Where the black discs have another symbol, stars mark the legal moves.
    let stars_are_marks = symbols.iter().any(|&c| c != '*' && disc(c) == Some(Some(Color::Black)));
    let mut discs = [Squares::default(); 2];
    for (square, &symbol) in Squares::ALL.zip(symbols) {
        if let Some(color) = disc(symbol)?.filter(|_| !(stars_are_marks && symbol == '*')) {
            discs[color as usize].0 |= square.bit();
        }
    }
    Position::new(discs[0], discs[1], Color::Black)
}

pub fn with_turn(position: Position, turn: Color) -> Position {
    Position::new(position.discs(Color::Black), position.discs(Color::White), turn)
        .unwrap_or(position)
}

/// The position that `text` starts with, whatever its spacing, and the text after it.
pub fn read(text: &str) -> Option<(Position, &str)> {
    let (position, rest) = read_discs(text)?;
    let (turn, rest) = read_side(rest)?;
    Some((with_turn(position, turn), rest))
}

/// As [`read`], without the side to move.
pub fn read_discs(text: &str) -> Option<(Position, &str)> {
    read_squares(text).or_else(|| read_fen(text))
}

fn read_squares(text: &str) -> Option<(Position, &str)> {
    let mut rest = text.chars();
    let mut symbols = ['-'; 64];
    for symbol in &mut symbols {
        *symbol = rest.find(|c| !c.is_whitespace()).filter(|&c| disc(c).is_some())?;
    }
    Some((from_symbols(&symbols)?, rest.as_str()))
}

/// Rows between slashes, with digits for runs of empty squares. With the letters of chess (`p` for
/// Black, `P` for White) row 8 comes first, as in chess; with any others, row 1.
fn read_fen(text: &str) -> Option<(Position, &str)> {
    let text = text.trim_start();
    let is_fen = |c: char| matches!(c, '1'..='8' | '/' | 'p' | 'P') || disc(c).is_some();
    let length = text.chars().take(72).take_while(|&c| is_fen(c)).map(char::len_utf8).sum();
    let (fen, rest) = text.split_at(length);
    let mut rows = fen.split('/').map(fen_row).collect::<Option<Vec<_>>>()?;
    if fen.contains(['p', 'P']) {
        rows.reverse();
    }
    // Some programs list the discs in hand, in square brackets.
    let in_hand = rest.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let position = from_symbols(rows.as_flattened().try_into().ok()?)?;
    Some((position, in_hand.map_or(rest, |(_, rest)| rest)))
}

fn fen_row(row: &str) -> Option<[char; 8]> {
    let symbols = row.chars().flat_map(|c| match c {
        '1'..='8' => std::iter::repeat_n('-', c as usize - '0' as usize),
        'p' => std::iter::repeat_n('X', 1),
        'P' => std::iter::repeat_n('O', 1),
        _ => std::iter::repeat_n(c, 1),
    });
    symbols.collect::<Vec<_>>().try_into().ok()
}

pub fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// The side that `text` starts with, as in `X`, `White` or `black to move`, and the rest.
pub fn read_side(text: &str) -> Option<(Color, &str)> {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
    let named = [("black", Color::Black), ("white", Color::White)]
        .into_iter()
        .find_map(|(word, color)| Some((color, strip_word(text, word)?)));
    let (color, rest) = named.or_else(|| {
        let mut rest = text.chars();
        let color = disc(rest.next()?)??;
        // `b4` is a move, and `O-O` or `best` no side either.
        let mut after = rest.clone();
        let is_side = match after.next() {
            Some('1'..='8') => !text.starts_with(['b', 'B']),
            Some(c) if c.is_alphabetic() => {
                after.next().is_some_and(|c| c.is_ascii_digit())
                    || strip_word(rest.as_str(), "pa").is_some()
            }
            _ => true,
        };
        is_side.then_some((color, rest.as_str()))
    })?;
    let phrases = ["to move", "to play", "'s turn", "'s move"];
    let after = phrases.into_iter().find_map(|phrase| strip_word(rest.trim_start(), phrase));
    Some((color, after.unwrap_or(rest)))
}

/// The side to move that a line of words gives, as in `Black 4, White 1; White to move.`
pub fn side_named_in(line: &str) -> Option<Color> {
    let side = |word: &str| match read_side(word) {
        Some((color, "")) => Some(color),
        _ => None,
    };
    let line = line.to_lowercase();
    let words: Vec<_> = line
        .split(|c: char| c.is_whitespace() || ".,:;=()'’!".contains(c))
        .filter(|word| !word.is_empty())
        .collect();
    if let [word] = words[..] {
        return side(word);
    }
    (0..words.len()).find_map(|at| match words[at..] {
        [word, "to", "move" | "play", ..] | [word, "s", "turn", ..] | [word, "turn" | "moves"]
            if side(word).is_some() =>
        {
            side(word)
        }
        ["turn" | "side" | "next" | "player", word] | ["to", "move" | "play", word, ..] => {
            side(word)
        }
        _ => None,
    })
}

/// `black` is the letter for a black disc, which differs between formats.
pub fn write(position: &Position, black: char) -> String {
    let letter = |color: Color| if color == Color::Black { black } else { 'O' };
    let squares: String =
        Squares::ALL.map(|square| position.disc(square).map_or('-', letter)).collect();
    format!("{squares} {}", letter(position.turn()))
}
