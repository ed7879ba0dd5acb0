//! A board drawn in eight rows, with or without coordinates and grid lines.

use super::{SyntaxError, position};
use crate::games::othello::Position;
use crate::text::Line;

const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// The eight rows, the grid lines round them, and the column letters above and below.
const MAX_LINES: usize = 19;
/// Fewer rows than this are no attempt at a board.
const MIN_ROWS: usize = 4;

/// A diagram that was found in a file.
pub struct Diagram<'a> {
    /// The discs, with Black to move.
    pub position: Result<Position, SyntaxError>,
    /// What is written to the right of the rows.
    pub captions: Vec<&'a str>,
    /// How many lines it takes.
    pub length: usize,
}

/// One line of a diagram.
struct Row<'a> {
    number: Option<usize>,
    symbols: [char; 8],
    caption: &'a str,
}

/// The diagram that `lines` start with.
pub fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Option<Diagram<'a>> {
    let mut rows = Vec::new();
    let mut length = 0;
    let mut is_mirrored = false;
    for line in lines.take(MAX_LINES) {
        if let Some(row) = read_row(line.text).filter(|_| rows.len() < 8) {
            rows.push(row);
        } else if has_letters(line.text, "hgfedcba") {
            is_mirrored = true;
        } else if !has_letters(line.text, "abcdefgh") && !is_grid_line(line.text) {
            break;
        }
        length += 1;
    }
    let captions = rows.iter().map(|row| row.caption).filter(|text| !text.is_empty()).collect();
    (rows.len() >= MIN_ROWS).then(|| Diagram {
        position: arrange(&rows, is_mirrored),
        captions,
        length,
    })
}

fn arrange(rows: &[Row<'_>], is_mirrored: bool) -> Result<Position, SyntaxError> {
    if rows.len() < 8 {
        return Err(SyntaxError::DiagramRows(rows.len()));
    }
    // A row that no line fills keeps a symbol that stands for nothing.
    let mut symbols = ['?'; 64];
    for (row, place) in rows.iter().zip(1..) {
        let target = &mut symbols[8 * (row.number.unwrap_or(place) - 1)..][..8];
        target.copy_from_slice(&row.symbols);
        if is_mirrored {
            target.reverse();
        }
    }
    position::from_symbols(&symbols).ok_or(SyntaxError::DiagramNumbers)
}

/// Whether the line starts with these column letters.
fn has_letters(line: &str, letters: &str) -> bool {
    let found = line.chars().filter(|c| !c.is_whitespace() && !BARS.contains(c) && *c != '+');
    found.take(8).map(|c| c.to_ascii_lowercase()).eq(letters.chars())
}

fn is_grid_line(line: &str) -> bool {
    line.chars().all(|c| "+-=| ".contains(c) || ('─'..='╿').contains(&c))
        // Eight dashes are the first row of another diagram.
        && read_row(line).is_none()
}

fn read_row(line: &str) -> Option<Row<'_>> {
    let digit = line.chars().next().filter(|c| ('1'..='8').contains(c));
    let cells = match digit {
        Some(_) => line[1..].strip_prefix([':', ')']).unwrap_or(&line[1..]).trim_start(),
        None => line,
    };
    let (symbols, rest) = ruled_cells(cells).or_else(|| bare_cells(cells))?;
    let rest = rest.trim_start_matches(|c: char| c == ' ' || BARS.contains(&c));
    let caption = digit.and_then(|digit| rest.strip_prefix(digit)).unwrap_or(rest).trim_start();
    // More squares than eight are some other board, or a position on one line.
    let is_too_wide = caption.starts_with(|c| position::disc(c).is_some())
        && caption.chars().take(9).all(|c| c == ' ' || position::disc(c).is_some())
        && position::side_named_in(caption).is_none();
    let number = digit.map(|digit| digit as usize - '0' as usize);
    (!is_too_wide).then_some(Row { number, symbols, caption })
}

/// `| X |   | O |`, where an empty square may be blank and the last move in brackets.
fn ruled_cells(text: &str) -> Option<([char; 8], &str)> {
    let mut cells = text.strip_prefix(BARS)?.splitn(9, BARS);
    let mut symbols = ['-'; 8];
    for symbol in &mut symbols {
        let mut inside = cells.next()?.chars().filter(|&c| !is_padding(c));
        *symbol = match (inside.next(), inside.next()) {
            (None, _) => '-',
            (Some(c), None) => as_symbol(c)?,
            _ => return None,
        };
    }
    Some((symbols, cells.next()?))
}

fn bare_cells(text: &str) -> Option<([char; 8], &str)> {
    let mut rest = text.chars();
    let mut symbols = ['-'; 8];
    for symbol in &mut symbols {
        *symbol = as_symbol(rest.find(|&c| !is_padding(c) && !BARS.contains(&c))?)?;
    }
    let rest = rest.as_str().trim_start_matches([']', ')', '\u{fe0f}']);
    let is_whole = !rest.starts_with(|c| position::disc(c).is_some());
    is_whole.then_some((symbols, rest))
}

fn is_padding(c: char) -> bool {
    " ,[]()\u{fe0f}".contains(c)
}

fn as_symbol(c: char) -> Option<char> {
    Some(if c == '#' { 'X' } else { c }).filter(|&c| position::disc(c).is_some())
}
