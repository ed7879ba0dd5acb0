//! Move strings such as `f5d6c3`, perhaps after a position: one game, or one on each line.

use super::{Fault, Listing, Listings, position};
use crate::games::othello::Position;
use crate::games::othello::game::{Board, Ply};
use crate::session::Text;
use crate::session::text::{MAX_TITLE_LINES, excerpt};

/// No game has more plies than this, so a longer listing is wrong well before its end.
const MAX_PLIES: usize = 200;

/// Adds the moves in `text`, passing over move numbers and scores, until something is no move.
pub fn add(listing: &mut Listing, mut text: &str) {
    while listing.fault.is_none() && listing.plies.len() < MAX_PLIES {
        if let Some(rest) = text.strip_prefix("--") {
            listing.plies.push(None);
            text = rest;
        } else if let Some(rest) = text.strip_prefix(|c: char| {
            c.is_whitespace() || c.is_ascii_digit() || ".,;:-/*()\"".contains(c)
        }) {
            text = rest;
        } else if let Some((ply, rest)) = split_ply(text) {
            listing.plies.push(ply);
            text = rest;
        } else if let Some(word) = text.split_whitespace().next() {
            listing.fault = Some(Fault::AtNextMove(format!(
                "found \"{}\"; expected a square from A1 to H8, or pass",
                excerpt(word)
            )));
        } else {
            return;
        }
    }
}

/// The square or the pass that `text` starts with, and the rest.
pub fn split_ply(text: &str) -> Option<(Ply, &str)> {
    let pass = ["pass", "pa", "ps"]
        .into_iter()
        .find(|word| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)));
    match pass {
        Some(word) => Some((None, &text[word.len()..])),
        None => Some((Some(text.get(..2)?.parse().ok()?), &text[2..])),
    }
}

fn on_its_own(text: &str, line: usize) -> Listing {
    let (start, rest) =
        position::read(text).map_or((None, text), |(start, rest)| (Some(start), rest));
    let mut listing = Listing { line: Some(line), start, ..Listing::default() };
    // After a position, a semicolon opens a list of scores, not of moves played.
    add(
        &mut listing,
        if start.is_some() { rest.split(';').next().unwrap_or_default() } else { rest },
    );
    listing
}

fn opens_a_game(listing: &Listing) -> bool {
    let first = listing.plies.first().copied().flatten();
    listing.start.is_some()
        || first.is_some_and(|square| Position::START.legal_moves().contains(square))
}

pub fn read(text: &Text) -> Option<Listings<'_>> {
    let first_line = text.lines().next()?.number;
    if text.lines().nth(1).is_some()
        && text.lines().nth(9).is_none()
        && position::read(text.lines().next()?.text).is_none()
    {
        // A diagram of eight rows, and the side to move.
        let whole = on_its_own(text.as_str(), first_line);
        if whole.start.is_some() {
            return Some(Box::new([whole].into_iter()));
        }
    }
    let lines = text.content().map(|line| on_its_own(line.text, line.number));
    let is_moves = |line: &Listing| {
        line.start.is_some()
            || line.plies.iter().flatten().count() > usize::from(line.fault.is_some())
    };
    let title_lines = lines.clone().take(MAX_TITLE_LINES + 1).position(|line| is_moves(&line))?;
    let lines = lines.skip(title_lines);
    if lines.clone().all(|line| line.replay().is_ok()) {
        return Some(Box::new(lines));
    }
    let one_a_line =
        lines.clone().map(|line| if opens_a_game(&line) { 1 } else { -1 }).sum::<i64>() > 0;
    let mut lines = lines.peekable();
    Some(Box::new(std::iter::from_fn(move || {
        let mut game = lines.next()?;
        while let Some(longer) = lines.peek().and_then(|line| continued(&game, line, one_a_line)) {
            game = longer;
            lines.next();
        }
        Some(game)
    })))
}

/// `game` with the moves of the next line, unless that is more likely a game of its own.
fn continued(game: &Listing, line: &Listing, one_a_line: bool) -> Option<Listing> {
    let is_open = line.start.is_none() && game.fault.is_none() && game.plies.len() < MAX_PLIES;
    let joined = is_open.then(|| Listing {
        plies: [&game.plies[..], &line.plies].concat(),
        fault: line.fault.clone(),
        ..game.clone()
    });
    joined.filter(|joined| joined.replay().is_ok() || !(one_a_line || opens_a_game(line)))
}

pub fn write(board: &Board) -> String {
    let moves: String = board.moves().map(|square| square.to_string().to_lowercase()).collect();
    match board.start == Position::START && !moves.is_empty() {
        true => format!("{moves}\n"),
        false => {
            format!("{} {moves}", position::write(&board.start, 'X')).trim_end().to_owned() + "\n"
        }
    }
}
