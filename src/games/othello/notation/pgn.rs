//! PGN: tags in square brackets, then numbered moves.

use std::fmt::Write;
use std::iter::Peekable;

use super::{Fault, Listing, Listings, moves, position};
use crate::games::othello::Position;
use crate::games::othello::game::Board;
use crate::session::text::{Line, MAX_TITLE_LINES, excerpt};
use crate::session::{Text, words};

fn tag(line: &str) -> Option<(String, &str)> {
    let (name, value) = words::split_first(line.strip_prefix('[')?.strip_suffix(']')?);
    Some((name.to_lowercase(), value.strip_prefix('"')?.strip_suffix('"')?.trim()))
}

pub fn read(text: &Text) -> Option<Listings<'_>> {
    let title_lines =
        text.lines().take(MAX_TITLE_LINES + 1).position(|line| tag(line.text).is_some())?;
    let mut lines = text.lines().skip(title_lines).filter(|line| !line.is_comment()).peekable();
    Some(Box::new(std::iter::from_fn(move || read_game(&mut lines))))
}

fn read_game<'a>(lines: &mut Peekable<impl Iterator<Item = Line<'a>>>) -> Option<Listing> {
    let mut game = Listing { line: Some(lines.peek()?.number), ..Listing::default() };
    // A game without moves ends where one of these tags comes again.
    let mut once_only = Vec::new();
    while let Some(line) = lines.next_if(|line| {
        line.text.starts_with('[')
            && tag(line.text).is_none_or(|(name, _)| !once_only.contains(&name))
    }) {
        let Some((name, value)) = tag(line.text) else {
            let cause = format!("found \"{}\"; expected [Tag \"value\"]", excerpt(line.text));
            game.fault = Some(Fault::AtNextMove(cause));
            continue;
        };
        read_tag(&mut game, &name, value);
        once_only.extend(["event", "black", "white"].contains(&name.as_str()).then_some(name));
    }
    let mut nesting = 0;
    while let Some(line) = lines.next_if(|line| nesting > 0 || !line.text.starts_with('[')) {
        moves::add(&mut game, &without_remarks(line.text, &mut nesting));
    }
    if nesting > 0 {
        game.fault.get_or_insert(Fault::AtNextMove("a comment is never closed".to_owned()));
    }
    Some(game)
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
