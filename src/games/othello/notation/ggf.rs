//! GGF: `(;KEY[value]...;)` for each game.

use std::fmt::Write;

use super::{Fault, Listing, Listings, moves, position};
use crate::games::othello::Color;
use crate::games::othello::game::{Board, Ply};
use crate::session::text::excerpt;

pub fn read(text: &str) -> Option<Listings<'_>> {
    let (before, games) = text.split_once("(;")?;
    games.split_once('[').filter(|(key, _)| key.trim().len() == 2)?;
    let mut line = 1 + before.matches('\n').count();
    let listings = games.split("(;").map(move |game| {
        let listing = Listing { line: Some(line), ..read_game(game) };
        line += game.matches('\n').count();
        listing
    });
    Some(Box::new(listings))
}

fn read_game(mut text: &str) -> Listing {
    let (mut game, mut result, mut komi) = (Listing::default(), None, 0.0);
    while game.fault.is_none() && !text.trim_start().starts_with(";)") {
        let Some((key, (value, rest))) =
            text.split_once('[').and_then(|(key, rest)| Some((key, rest.split_once(']')?)))
        else {
            game.fault =
                Some(Fault::AtNextMove("the game is cut short; expected \";)\"".to_owned()));
            break;
        };
        let value = value.trim();
        match key.trim().to_uppercase().as_str() {
            // A result with a suffix came from a resignation or the clock, and is not checked.
            "RE" => result = value.parse::<f32>().ok(),
            "KM" => komi = value.parse().unwrap_or(0.0),
            key => game.fault = read_property(&mut game, key, value).err(),
        }
        text = rest;
    }
    Listing { margin: result.map(|result| (result + komi).round() as i32), ..game }
}

fn read_property(game: &mut Listing, key: &str, value: &str) -> Result<(), Fault> {
    let unreadable = |expected: &str| {
        Fault::AtNextMove(format!("found {key}[{}]; expected {expected}", excerpt(value)))
    };
    match key {
        "GM" if !["othello", "reversi"].contains(&value.to_lowercase().as_str()) => {
            return Err(Fault::Variant(format!("the game \"{}\"", excerpt(value))));
        }
        "TY" if value.contains(['a', 'A']) => {
            return Err(Fault::Variant("anti-Othello".to_owned()));
        }
        "PB" => game.names[0] = value.replace('\n', " "),
        "PW" => game.names[1] = value.replace('\n', " "),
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
        "B" | "W" => game
            .plies
            .push(read_move(value).ok_or_else(|| unreadable("a square from A1 to H8, or PA"))?),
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

pub fn write(board: &Board, names: &[String; 2]) -> String {
    let [black, white] = names.each_ref().map(|name| name.replace([']', ';'], " "));
    let [own, other] = board.final_counts();
    let result = if board.position.is_over() {
        format!("{:+}.000", own as i32 - other as i32)
    } else {
        "?".to_owned()
    };
    let start = position::write(&board.start, '*');
    let mut text = format!(
        "(;GM[Othello]PC[gameboard]PB[{black}]PW[{white}]RE[{result}]TI[0]TY[8]BO[8 {start}]"
    );
    let first = board.start.turn();
    for (ply, color) in board.plies.iter().zip([first, !first].into_iter().cycle()) {
        let key = if color == Color::Black { 'B' } else { 'W' };
        let _ = write!(text, "{key}[{}]", ply.map_or("PA".to_owned(), |square| square.to_string()));
    }
    text + ";)\n"
}
