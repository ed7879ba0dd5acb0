//! GGF: `(;KEY[value]...;)` for each game.

use std::fmt::Write;

use super::tree::Tree;
use super::{Details, Fault, ParsedGame, moves, position};
use crate::games::othello::Color;
use crate::games::othello::state::{GameState, Ply};
use crate::text::{clean, excerpt};

/// The place that is written for a game with no event. GGF has no other key for one.
const OWN_PLACE: &str = "gameboard";

pub(super) fn game(tree: &Tree<'_>) -> ParsedGame {
    let mut game = ParsedGame::default();
    for &(key, value) in &tree.properties {
        if let Err(fault) = read_property(&mut game, &key.to_uppercase(), value.trim()) {
            game.fault = Some(fault);
            break;
        }
    }
    // A result with a suffix came from a resignation or the clock, and is not checked.
    let number = |key: &str| tree.get(key)?.parse::<f32>().ok();
    let margin = number("RE").map(|result| (result + number("KM").unwrap_or(0.0)).round() as i32);
    ParsedGame { margin, ..game }
}

pub(super) fn unreadable(key: &str, value: &str, expected: &'static str) -> Fault {
    Fault::unexpected(format!("{key}[{}]", clean(&excerpt(value))), expected)
}

/// Older games give their date in seconds since 1970.
fn read_date(value: &str) -> String {
    let seconds = value.parse().ok().filter(|_| value.len() > 8);
    match seconds.and_then(|seconds| jiff::Timestamp::from_second(seconds).ok()) {
        Some(moment) => moment.strftime("%Y.%m.%d_%H:%M:%S.UTC").to_string(),
        None => value.to_owned(),
    }
}

fn read_property(game: &mut ParsedGame, key: &str, value: &str) -> Result<(), Fault> {
    let unreadable = |expected: &'static str| unreadable(key, value, expected);
    match key {
        "GM" if !["othello", "reversi"].contains(&value.to_lowercase().as_str()) => {
            return Err(Fault::Variant(format!("the game \"{}\"", excerpt(value))));
        }
        "TY" if value.contains(['a', 'A']) => {
            return Err(Fault::Variant("anti-Othello".to_owned()));
        }
        "PB" => game.details.set_player(Color::Black, value),
        "PW" => game.details.set_player(Color::White, value),
        "PC" if value != OWN_PLACE && game.details.event().is_empty() => {
            game.details.set_event(value)
        }
        "EV" => game.details.set_event(value),
        "DT" => game.details.set_date(&read_date(value)),
        "BO" => match value.split_at(value.bytes().take_while(u8::is_ascii_digit).count()) {
            ("8", squares) => {
                game.start = Some(
                    position::read(squares)
                        .ok_or_else(|| unreadable("64 squares and the side to move"))?
                        .0,
                )
            }
            ("", _) => return Err(unreadable("the size of the board")),
            ("88", _) => return Err(Fault::Variant("the octagonal board".to_owned())),
            (size, _) => return Err(Fault::Variant(format!("a board of {0}x{0}", excerpt(size)))),
        },
        "B" | "W" => {
            game.push(read_move(value).ok_or_else(|| unreadable("a square from A1 to H8, or PA"))?)
        }
        _ => {}
    }
    Ok(())
}

/// `d3/1.5/0.2`: a move, and perhaps its value and the time that it took.
pub fn read_move(value: &str) -> Option<Ply> {
    moves::split_ply(value.split('/').next()?.trim())
        .filter(|(_, rest)| rest.is_empty())
        .map(|(ply, _)| ply)
}

pub fn write(board: &GameState, details: &Details) -> String {
    let safe = |value: &str| value.replace([']', ';'], " ");
    let [black, white] = Color::ALL.map(|color| safe(details.player(color)));
    let place = safe(if details.event().is_empty() { OWN_PLACE } else { details.event() });
    let date = match details.date() {
        "" => String::new(),
        date => format!("DT[{}]", safe(date)),
    };
    let [own, other] = board.final_counts();
    let result = if board.position.is_over() {
        format!("{:+}.000", own as i32 - other as i32)
    } else {
        "?".to_owned()
    };
    let start = position::write(&board.start, '*');
    let mut text = format!(
        "(;GM[Othello]PC[{place}]{date}PB[{black}]PW[{white}]RE[{result}]TI[0]TY[8]BO[8 {start}]"
    );
    let first = board.start.turn();
    for (ply, color) in board.plies.iter().zip([first, !first].into_iter().cycle()) {
        let key = if color == Color::Black { 'B' } else { 'W' };
        let _ = write!(text, "{key}[{}]", ply.map_or("PA".to_owned(), |square| square.to_string()));
    }
    text + ";)\n"
}
