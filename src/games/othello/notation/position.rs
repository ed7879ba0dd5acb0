//! A position on one line: 64 squares from A1 along the rows, and the side to move.

use crate::games::othello::{Color, Position, Squares};

fn disc(letter: char) -> Option<Option<Color>> {
    match letter {
        'X' | 'x' | '*' | 'B' | 'b' => Some(Some(Color::Black)),
        'O' | 'o' | 'W' | 'w' => Some(Some(Color::White)),
        '-' | '.' | '_' => Some(None),
        _ => None,
    }
}

/// The position that `text` starts with, whatever its spacing, and the text after it.
pub fn read(text: &str) -> Option<(Position, &str)> {
    let mut letters = text.char_indices().filter(|(_, letter)| !letter.is_whitespace());
    let mut discs = [Squares::default(); 2];
    for square in Squares::ALL {
        if let Some(color) = disc(letters.next()?.1)? {
            discs[color as usize].0 |= square.bit();
        }
    }
    let (at, side) = letters.next()?;
    let turn = disc(side)??;
    Some((Position::new(discs[0], discs[1], turn)?, &text[at + 1..]))
}

/// `black` is the letter for a black disc, which differs between formats.
pub fn write(position: &Position, black: char) -> String {
    let letter = |color: Color| if color == Color::Black { black } else { 'O' };
    let squares: String =
        Squares::ALL.map(|square| position.disc(square).map_or('-', letter)).collect();
    format!("{squares} {}", letter(position.turn()))
}
