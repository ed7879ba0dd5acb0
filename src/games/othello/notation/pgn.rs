//! PGN: tags in square brackets, then numbered moves.

use std::fmt::Write;

use super::{Fault, Listing, moves, position};
use crate::games::othello::Position;
use crate::games::othello::game::Board;
use crate::session::text::{MAX_TITLE_LINES, excerpt};
use crate::session::{Text, words};

fn tag(line: &str) -> Option<(String, &str)> {
    let (name, value) = words::split_first(line.strip_prefix('[')?.strip_suffix(']')?);
    Some((name.to_lowercase(), value.strip_prefix('"')?.strip_suffix('"')?.trim()))
}

pub fn read(text: &Text) -> Option<Vec<Listing>> {
    let title_lines =
        text.lines().take(MAX_TITLE_LINES + 1).position(|line| tag(line.text).is_some())?;
    let (mut games, mut tags_seen) = (Vec::<Listing>::new(), Vec::new());
    let (mut in_moves, mut nesting) = (true, 0_usize);
    for line in text.lines().skip(title_lines).filter(|line| !line.is_comment()) {
        let (is_tag, parsed) = (line.text.starts_with('[') && nesting == 0, tag(line.text));
        let repeats = parsed.as_ref().is_some_and(|(name, _)| tags_seen.contains(name));
        if is_tag && (in_moves || repeats) {
            games.push(Listing { line: Some(line.number), ..Listing::default() });
            tags_seen.clear();
        }
        in_moves = !is_tag;
        let game = games.last_mut()?;
        match parsed {
            _ if !is_tag => moves::add(game, &without_remarks(line.text, &mut nesting)),
            Some((name, value)) => {
                read_tag(game, &name, value);
                tags_seen
                    .extend(["event", "black", "white"].contains(&name.as_str()).then_some(name));
            }
            None => {
                game.fault = Some(Fault::AtNextMove(format!(
                    "found \"{}\"; expected [Tag \"value\"]",
                    excerpt(line.text)
                )))
            }
        }
    }
    if nesting > 0 {
        games
            .last_mut()?
            .fault
            .get_or_insert(Fault::AtNextMove("a comment is never closed".to_owned()));
    }
    Some(games)
}

fn read_tag(game: &mut Listing, name: &str, value: &str) {
    match name {
        "black" => game.names[0] = value.to_owned(),
        "white" => game.names[1] = value.to_owned(),
        "result" => {
            let counts = value.split_once('-').and_then(|(b, w)| {
                Some((b.trim().parse::<u8>().ok()?, w.trim().parse::<u8>().ok()?))
            });
            // "1-0" names the winner, not the discs.
            game.margin =
                counts.filter(|&(b, w)| b.max(w) > 1).map(|(b, w)| i32::from(b) - i32::from(w));
        }
        "position" | "fen" => match position::read(value) {
            Some((start, _)) => game.start = Some(start),
            None => {
                game.fault = Some(Fault::AtNextMove(
                    "expected a position of 64 squares and the side to move".to_owned(),
                ))
            }
        },
        "variant"
            if !["", "standard", "othello", "reversi"].contains(&value.to_lowercase().as_str()) =>
        {
            game.fault = Some(Fault::Variant(format!("the variant \"{}\"", excerpt(value))));
        }
        _ => {}
    }
}

/// The line without `{comments}` and `(variations)`, which may run over several.
fn without_remarks(line: &str, nesting: &mut usize) -> String {
    let outside = line.chars().filter(|c| {
        match c {
            '{' | '(' => *nesting += 1,
            '}' | ')' => *nesting = nesting.saturating_sub(1),
            _ => return *nesting == 0,
        }
        false
    });
    outside.collect()
}

pub fn write(board: &Board, names: &[String; 2]) -> String {
    let [black, white] = names.each_ref().map(|name| name.replace('"', "'"));
    let result = if board.position.is_over() {
        board.final_counts().map(|count| count.to_string()).join("-")
    } else {
        "*".to_owned()
    };
    let mut text =
        format!("[Event \"?\"]\n[Black \"{black}\"]\n[White \"{white}\"]\n[Result \"{result}\"]\n");
    if board.start != Position::START {
        let _ = writeln!(text, "[Position \"{}\"]", position::write(&board.start, 'X'));
    }
    let moves: Vec<_> = board.moves().map(|square| square.to_string()).collect();
    for (pair, number) in moves.chunks(2).zip(1..) {
        let _ = writeln!(text, "{number}. {}", pair.join(" "));
    }
    text + "\n"
}
