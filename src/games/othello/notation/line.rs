//! One line of plain text: moves or a position, perhaps after a label, or only words.

use super::{Fault, ParsedGame, moves, position};
use crate::games::othello::{Color, Position};

/// How far into a line its label may run.
const MAX_LABEL_BYTES: usize = 200;

/// The moves or the position on a line, or a diagram.
#[derive(Clone, Default)]
pub struct Fragment {
    pub parsed: ParsedGame,
    /// The side to move in `listing.start`, or in the position above, if the text gives it.
    pub side: Option<Color>,
    /// The number that the line starts with.
    pub number: Option<usize>,
    /// Whether the moves are written without spaces, as a whole game usually is.
    pub is_move_string: bool,
    pub has_label: bool,
    /// Whether it is a position of several lines, whose moves are likely to be on the next.
    pub is_diagram: bool,
}

/// `None` if the line is only words or numbers.
pub fn read(line: &str) -> Option<Fragment> {
    if let Some(fragment) = read_position(line).or_else(|| miscounted_position(line)) {
        return Some(fragment);
    }
    let whole = read_moves(line);
    let squares = whole.parsed.squares();
    if squares >= 2 || whole.parsed.fault.is_none() && !whole.parsed.plies.is_empty() {
        // Dashes that only underline a heading are no passes.
        let is_underline = line.len() > 4 && line.chars().all(|c| "-= ".contains(c));
        return (!is_underline).then_some(whole);
    }
    let labelled = labels(line).find_map(|(label, rest)| after_label(label, rest));
    labelled.or_else(|| moves::has_move_string(line).then_some(whole))
}

/// Each way to cut the line between two words.
fn labels(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_address = line.contains("://");
    let ends_label = move |c: char| " :=,;\"".contains(c) || is_address && "/#?".contains(c);
    let start = line.char_indices().take_while(|&(at, _)| at < MAX_LABEL_BYTES);
    start.filter(move |&(_, c)| ends_label(c)).map(|(at, _)| line.split_at(at + 1))
}

fn after_label(label: &str, rest: &str) -> Option<Fragment> {
    let has_colon = label.contains(':');
    let side = position::side_named_in(label);
    let mut fragment = read_position(rest).or_else(|| {
        let first = rest.trim_start_matches(['+', '-']);
        moves::split_ply(first).filter(|(ply, rest)| ply.is_some() || rest.is_empty())?;
        let fragment = Fragment { side, ..read_moves(rest) };
        // A square or two in a sentence are no game.
        let least = match (&fragment.parsed.fault, has_colon || side.is_some()) {
            (None, true) => 0,
            (None, false) | (Some(_), true) => 2,
            (Some(_), false) => 4,
        };
        (fragment.parsed.squares() >= least).then_some(fragment)
    })?;
    if moves::has_move_string(label) || !has_colon && moves::may_hold_moves(label) {
        return None;
    }
    fragment.parsed.pass_over(label);
    Some(Fragment { has_label: true, number: None, ..fragment })
}

pub fn read_moves(line: &str) -> Fragment {
    let mut parsed = moves::read(line);
    // Logistello signs each move with its colour, and ends with `: MARGIN`.
    if line.starts_with('+')
        && let Some((_, result)) = line.split_once(':')
    {
        parsed.margin = result.split_whitespace().next().and_then(|margin| margin.parse().ok());
    }
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    Fragment {
        parsed,
        number: line[..digits].parse().ok(),
        is_move_string: moves::has_move_string(line),
        ..Fragment::default()
    }
}

pub fn read_position(line: &str) -> Option<Fragment> {
    let (discs, rest) = position::read_discs(line)?;
    let (side, rest) = match position::read_side(rest) {
        Some((side, rest)) => (Some(side), rest),
        None if rest.starts_with(|c| position::disc(c).is_some()) => return None,
        None => (None, rest),
    };
    // With a square missing, the side to move would pass for the last one.
    let has_gap = line[..line.len() - rest.len()].contains(' ');
    if side.is_none()
        && has_gap
        && let Some(fragment) = miscounted_position(line)
    {
        return Some(fragment);
    }
    // A long rule under a heading is no empty board.
    if side.is_none() && line.chars().all(|c| line.starts_with(c)) {
        return None;
    }
    let start = position::with_turn(discs, side.unwrap_or(Color::Black));
    let mut parsed = ParsedGame { start: Some(start), ..ParsedGame::default() };
    let mut fields = rest.split(';');
    moves::add(&mut parsed, fields.next().unwrap_or_default());
    for field in fields.map(str::trim).filter(|field| !is_score(field)) {
        let found = moves::read(field);
        if found.fault.is_none() || found.squares() >= 2 || moves::has_move_string(field) {
            moves::add(&mut parsed, field);
        } else {
            parsed.pass_over(field);
        }
    }
    Some(Fragment { parsed, side, ..Fragment::default() })
}

/// `G8:+18`, the value of a move that is not played.
fn is_score(field: &str) -> bool {
    let rest = field.strip_prefix("--").or_else(|| Some(moves::split_ply(field)?.1));
    rest.is_some_and(|rest| rest.trim_start_matches([':', '=', ' ']).parse::<f32>().is_ok())
}

/// A position with a few squares too many or too few.
fn miscounted_position(line: &str) -> Option<Fragment> {
    let squares = line.split([' ', ';']).next()?;
    let discs: Vec<_> = squares.chars().take(80).map(position::disc).collect::<Option<_>>()?;
    let has_both = Color::ALL.into_iter().all(|color| discs.contains(&Some(color)));
    (has_both && (48..80).contains(&discs.len())).then(|| {
        let fault =
            Fault::unexpected(format!("{} squares", discs.len()), "64 and the side to move");
        let start = Some(Position::START);
        let parsed = ParsedGame { start, ..ParsedGame::unreadable(fault) };
        Fragment { parsed, side: Some(Color::Black), ..Fragment::default() }
    })
}
