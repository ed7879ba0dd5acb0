//! PGN: tags in square brackets, then numbered moves with comments and variations.

use std::cmp::Ordering;
use std::fmt::Write;
use std::iter::Peekable;

use super::{
    Details, Fault, ParsedGame, ParsedGames, SyntaxError, Warning, moves, position, unescape,
    variations,
};
use crate::games::othello::state::GameState;
use crate::games::othello::{Color, Position};
use crate::text::{Line, MAX_TITLE_LINES, Text, excerpt, words};

/// The name and the value of the tag that `line` starts with, and the rest of the line.
fn split_tag(line: &str) -> Option<(String, &str, &str)> {
    let (name, rest) = words::split_first(line.strip_prefix('[')?);
    let rest = rest.strip_prefix('"').filter(|_| name.starts_with(char::is_alphabetic))?;
    rest.match_indices('"').find_map(|(at, _)| {
        let after = rest[at + 1..].trim_start().strip_prefix(']')?.trim_start();
        let is_escaped =
            rest[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
        (!is_escaped || after.is_empty()).then(|| (name.to_lowercase(), rest[..at].trim(), after))
    })
}

fn is_first_move(line: &str) -> bool {
    line.strip_prefix("1.").is_some_and(|rest| !rest.trim_start().starts_with('.'))
}

/// Whether `text` has no tags, but numbered moves with the comments or variations of PGN.
fn is_bare_movetext(text: &Text) -> bool {
    let is_variation = |inside: &str| {
        let after = inside.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
        after
            .strip_prefix('.')
            .is_some_and(|rest| moves::split_ply(rest.trim_start_matches(['.', ' '])).is_some())
    };
    let has_comment = |line: &str| {
        line.contains('{')
            || line.split_once(" ;").is_some_and(|(_, rest)| moves::read(rest).fault.is_some())
    };
    let first = text.content().next().filter(|line| is_first_move(line.text));
    first.is_some_and(|line| {
        moves::read(line.text).squares() > 0 && !moves::has_move_string(line.text)
    }) && text
        .content()
        .any(|line| has_comment(line.text) || line.text.split('(').skip(1).any(is_variation))
}

pub fn read(text: &Text) -> Option<ParsedGames<'_>> {
    let title_lines = text
        .content()
        .take(MAX_TITLE_LINES + 1)
        .position(|line| split_tag(line.text).is_some())
        .or_else(|| is_bare_movetext(text).then_some(0))?;
    let mut titles = text.content().take(title_lines);
    let lines = text.lines().skip_while({
        let first = text.content().nth(title_lines)?.number;
        move |line| line.number < first
    });
    let mut lines = lines.peekable();
    Some(Box::new(std::iter::from_fn(move || {
        let mut game = read_game(&mut lines)?;
        for title in titles.by_ref() {
            game.pass_over(title.text);
        }
        Some(game)
    })))
}

fn is_escape(line: &Line<'_>) -> bool {
    line.is_comment() || line.text.starts_with('%')
}

fn read_game<'a>(lines: &mut Peekable<impl Iterator<Item = Line<'a>>>) -> Option<ParsedGame> {
    let mut game = ParsedGame { line: Some(lines.peek()?.number), ..ParsedGame::default() };
    let unread = read_tags(&mut game, lines);
    let mut nesting = Nesting::default();
    let mut movetext = Vec::new();
    while let Some(line) = lines.peek_mut() {
        let has_moves = game.plies.len() > 1 || game.fault.is_some() && nesting.has_read;
        let starts_game = match nesting.is_open() {
            true => split_tag(line.text).is_some_and(|(.., rest)| rest.is_empty()),
            false => line.text.starts_with('[') || has_moves && is_first_move(line.text),
        };
        if starts_game {
            break;
        }
        if nesting.comments > 0 || !is_escape(line) {
            let (main_line, rest) = nesting.strip(line.text, &mut game);
            moves::add(&mut game, &main_line);
            movetext.push(&line.text[..line.text.len() - rest.len()]);
            if !rest.is_empty() {
                line.text = rest;
                break;
            }
        }
        lines.next();
    }
    game.tree = variations::read_pgn(&movetext);
    if nesting.is_open() {
        let what = if nesting.comments > 0 { "comment" } else { "variation" };
        game.fault.get_or_insert(Fault::AtNextMove(SyntaxError::Unclosed(what)));
    }
    if let Some(value) = unread.filter(|_| game.plies.is_empty()) {
        game.pass_over(value);
    }
    if opens_as_chess(&game) {
        game.fault = Some(Fault::Foreign("chess"));
    }
    Some(game)
}

/// A pawn to d4 or e4, where Othello has a disc, and one of Black's in answer.
fn opens_as_chess(game: &ParsedGame) -> bool {
    matches!(game.plies[..], [Some(first), Some(second), ..]
        if game.start.is_none()
            && matches!((first.column(), first.row(), second.row()), (3 | 4, 3, 4 | 5)))
}

/// Returns the value of a tag that is not read, but may hold the game's moves.
fn read_tags<'a>(
    game: &mut ParsedGame,
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
) -> Option<&'a str> {
    // A game without moves ends where one of these tags comes again.
    let mut once_only = Vec::new();
    let mut unread = None;
    while let Some(line) = lines.peek_mut() {
        let mut rest = "";
        if let Some((name, value, after)) = split_tag(line.text) {
            if once_only.contains(&name) {
                break;
            }
            read_tag(game, &name, value);
            unread = unread.or(moves::has_move_string(value).then_some(value));
            once_only.extend(["event", "black", "white"].contains(&name.as_str()).then_some(name));
            rest = after;
        } else if line.text.starts_with('[') {
            let found = format!("\"{}\"", excerpt(line.text));
            game.fault = Some(Fault::unexpected(found, "[Tag \"value\"]"));
        } else if !is_escape(line) && !line.text.starts_with(';') {
            break;
        }
        line.text = rest;
        lines.next_if(|line| line.text.is_empty());
    }
    unread
}

fn read_tag(game: &mut ParsedGame, name: &str, value: &str) {
    const SAME_GAME: [&str; 6] =
        ["", "standard", "othello", "reversi", "flipello", "from position"];
    match name {
        "result" => {
            let counts = value.split_once('-').and_then(|(b, w)| {
                Some((b.trim().parse::<u8>().ok()?, w.trim().parse::<u8>().ok()?))
            });
            // "1-0" names the winner, not the discs.
            game.lead = match value {
                "1-0" => Some(Ordering::Greater),
                "0-1" => Some(Ordering::Less),
                "1/2-1/2" | "½-½" => Some(Ordering::Equal),
                _ => None,
            };
            game.margin =
                counts.filter(|&(b, w)| b.max(w) > 1).map(|(b, w)| i32::from(b) - i32::from(w));
        }
        "position" | "fen" => match position::read(value) {
            Some((start, _)) => game.start = Some(start),
            None if value.contains('k') && value.contains('K') => {
                game.fault = Some(Fault::Foreign("chess"));
            }
            None => {
                game.fault.get_or_insert(Fault::AtNextMove(SyntaxError::NotAPosition));
            }
        },
        "variant" if !SAME_GAME.contains(&value.to_lowercase().as_str()) => {
            game.fault = Some(Fault::Variant(format!("the variant \"{}\"", excerpt(value))));
        }
        "utcdate" if game.details.date().is_empty() => game.details.set_date(value),
        _ => {
            game.details.set(name, &unescape(value));
        }
    }
}

/// The `{comments}` and `(variations)` that are open, as they may run over several lines.
#[derive(Default)]
struct Nesting {
    comments: usize,
    variations: usize,
    has_read: bool,
}

impl Nesting {
    fn is_open(&self) -> bool {
        self.comments + self.variations > 0
    }

    /// The part of `line` that is in the main line, and the next game if it starts on this line.
    fn strip<'a>(&mut self, line: &'a str, game: &mut ParsedGame) -> (String, &'a str) {
        self.has_read = true;
        let mut kept = String::new();
        for (at, c) in line.char_indices() {
            match c {
                '{' => self.comments += 1,
                '}' => self.comments = self.comments.saturating_sub(1),
                _ if self.comments > 0 => {}
                ';' => {
                    let comment = moves::read(&line[at..]);
                    if !self.is_open() && comment.fault.is_none() {
                        game.pass_over(&line[at..]);
                    }
                    break;
                }
                '(' => self.variations += 1,
                ')' => self.variations = self.variations.saturating_sub(1),
                '1'..='8' if self.variations > 0 && line[..at].ends_with(char::is_alphabetic) => {
                    game.warn(Warning::Variations);
                }
                _ if self.variations > 0 => {}
                '[' if at > 0 => return (kept, &line[at..]),
                '#' => {}
                _ => {
                    kept.push(c);
                    continue;
                }
            }
            kept.push(' ');
        }
        (kept, "")
    }
}

pub fn result(board: &GameState) -> String {
    let counts = board.final_counts().map(|count| count.to_string()).join("-");
    if board.position.is_over() { counts } else { "*".to_owned() }
}

pub fn write_tags(board: &GameState, details: &Details) -> String {
    let mut text = String::new();
    let mut tag = |name: &str, value: &str| {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"");
        let _ = writeln!(text, "[{name} \"{value}\"]");
    };
    tag("Event", if details.event().is_empty() { "?" } else { details.event() });
    if !details.date().is_empty() {
        tag("Date", details.date());
    }
    tag("Black", details.player(Color::Black));
    tag("White", details.player(Color::White));
    tag("Result", &result(board));
    if board.start != Position::START {
        tag("Position", &position::write(&board.start, 'X'));
    }
    text
}

pub fn write(board: &GameState, details: &Details) -> String {
    let mut text = write_tags(board, details);
    let moves: Vec<_> = board.moves().map(|square| square.to_string()).collect();
    for (pair, number) in moves.chunks(2).zip(1..) {
        let _ = writeln!(text, "{number}. {}", pair.join(" "));
    }
    text + "\n"
}
