//! Othello Quest's JSON: one game, an array of games, or a game on each line.

use serde_json::{Deserializer, Value};

use super::{Fault, ParsedGame, ParsedGames, SyntaxError, ggf, moves, position};
use crate::games::othello::Color;
use crate::text::{clean, excerpt};

pub fn read(text: &str) -> Option<ParsedGames<'_>> {
    let mut rest = text;
    let mut line = 1;
    let mut games = std::iter::from_fn(move || {
        // Reading the items of an array one by one keeps only one game in memory.
        let start = rest.trim_start_matches(|c: char| c.is_whitespace() || "[],".contains(c));
        line += rest[..rest.len() - start.len()].matches('\n').count();
        let mut values = Deserializer::from_str(start).into_iter::<Value>();
        let (game, length) = match values.next()? {
            Ok(value) => (read_game(&value), values.byte_offset()),
            Err(error) if error.is_eof() => (Err(SyntaxError::JsonCutShort), start.len()),
            Err(_) => (Err(SyntaxError::NotJson), start.len()),
        };
        let first_line = line;
        line += start[..length].matches('\n').count();
        rest = &start[length..];
        Some((first_line, game))
    })
    .peekable();
    let (_, first) = games.peek()?;
    first.as_ref().ok().filter(|game| game.squares() > 0 || game.details.title().is_some())?;
    Some(Box::new(games.map(|(line, game)| ParsedGame {
        line: Some(line),
        ..game.unwrap_or_else(|cause| ParsedGame::unreadable(Fault::AtNextMove(cause)))
    })))
}

fn read_game(value: &Value) -> Result<ParsedGame, SyntaxError> {
    let position = value.get("position").filter(|inner| inner.is_object()).unwrap_or(value);
    let mut game = ParsedGame::default();
    if let Some(size) = position["size"].as_u64().filter(|&size| size != 8) {
        game.fault = Some(Fault::Variant(format!("a board of {size}x{size}")));
    }
    if let Some(start) = position["startPos"].as_str().or(value["position"].as_str()) {
        let read = position::read(start);
        game.start = read.map(|(start, _)| start);
        moves::add(&mut game, read.map_or(start, |(_, rest)| rest));
    }
    match &position["moves"] {
        Value::String(text) => moves::add(&mut game, text),
        Value::Array(items) => items.iter().for_each(|item| add_move(&mut game, item)),
        _ => return Err(SyntaxError::JsonWithoutMoves),
    }
    for (color, index) in Color::ALL.into_iter().zip(0..) {
        let player = &value["players"][index];
        let name = player["name"].as_str().or(player.as_str());
        game.details.set_player(color, name.unwrap_or_default());
    }
    for key in ["black", "white", "event", "date"] {
        if let Some(text) = value[key].as_str() {
            game.details.set(key, text);
        }
    }
    if let Some(created) = value["created"].as_str() {
        game.details.set_date(created.split('T').next().unwrap_or(created));
    }
    Ok(game)
}

fn add_move(game: &mut ParsedGame, item: &Value) {
    let ply = match item["m"].as_str().or(item.as_str()) {
        Some("-" | "--" | "") => Some(None),
        Some(text) => ggf::read_move(text),
        // The last item may give only the time and how the game ended.
        None if item.as_object().is_some_and(|item| item.keys().all(|k| k == "s" || k == "t")) => {
            return;
        }
        None => None,
    };
    match ply {
        Some(ply) => game.push(ply),
        None => {
            game.fault.get_or_insert_with(|| {
                let found = item.to_string();
                let found = clean(&excerpt(&found)).into_owned();
                Fault::unexpected(found, "a square from A1 to H8")
            });
        }
    }
}
