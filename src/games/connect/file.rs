//! Move strings in files: one game under a setup, or a list of classic games with one on a line.

use super::board::{Board, Rules, column_named, symbols};
use super::game::ConnectGame;
use super::setup::Setup;
use crate::session::text::{Line, MAX_TITLE_LINES};
use crate::session::{FileError, Script, Scripts, Text, words};

fn holds_moves(line: &Line<'_>) -> bool {
    line.text.starts_with(|first: char| first.is_ascii_digit())
}

/// The games in `text`; `None` if it is some other kind of file.
pub fn scripts(text: &Text) -> Option<Result<Scripts<'_>, FileError>> {
    // The last, as a title above it may well be "Connect 4".
    let top = text.content().take(MAX_TITLE_LINES + 1).filter(|line| {
        let (word, number) = words::split_first(line.text);
        word.eq_ignore_ascii_case("connect") && number.parse::<i64>().is_ok()
    });
    if let Some(header) = top.last() {
        return Some(with_setup(text, header.number).map(Script::alone));
    }
    // Two short numbers are more likely the size of some other game's board.
    let (moves, score) = words::split_first(text.content().next()?.text);
    let is_list = text.content().all(|line| holds_moves(&line))
        && moves.bytes().all(|symbol| symbol.is_ascii_digit())
        && (score.is_empty() || moves.len() > 2 || text.content().nth(1).is_some());
    is_list.then(|| Ok(Box::new(text.content().map(|line| listed(text, line))) as Scripts<'_>))
}

/// The move string on a line of a list, without the score that may follow it.
pub fn listed_moves(line: &str) -> &str {
    match words::split_first(line) {
        (moves, score) if score.parse::<i8>().is_ok() => moves,
        _ => line,
    }
}

fn listed(text: &Text, line: Line<'_>) -> Script {
    let mut script = Script::default();
    script.file = text.name().to_owned();
    script.setup = Setup::BETWEEN_PEOPLE.to_string();
    let mut board = Board::new(Rules::CLASSIC);
    add_moves(&mut script, &mut board, line.number, listed_moves(line.text));
    script
}

fn with_setup(text: &Text, header: usize) -> Result<Script, FileError> {
    let mut setup = Setup::BETWEEN_PEOPLE;
    let mut last = header;
    let lines = text.content().skip_while(|line| line.number < header);
    for line in lines.take_while(|line| !holds_moves(line)) {
        setup.read_line(line.text).map_err(|cause| text.error(Some(line.number), cause))?;
        last = line.number;
    }
    let mut script = Script::typed(text, setup.to_string(), std::iter::empty());
    let mut board = Board::new(setup.rules);
    for line in text.lines().skip_while(|line| line.number <= last) {
        if line.is_comment() {
            script.steps.push(Some(line.number), line.text);
        } else if !add_moves(&mut script, &mut board, line.number, line.text) {
            break;
        }
    }
    Ok(script)
}

/// Adds moves up to and including the first illegal one, which the replay will report. What
/// follows that would be another game.
fn add_moves(script: &mut Script, board: &mut Board, line: usize, moves: &str) -> bool {
    symbols(moves).take_while(|&symbol| symbol != '#').all(|symbol| {
        script.steps.push(Some(line), symbol.encode_utf8(&mut [0; 4]));
        column_named(symbol).and_then(|column| board.play(column)).is_ok()
    })
}

/// A file of the game's moves, with its setup if the moves alone would mean another game.
pub fn write(game: &ConnectGame) -> String {
    match game.setup.rules {
        Rules::CLASSIC => format!("{}\n", game.move_string()),
        _ => format!("{}{}\n", game.setup, game.move_string()),
    }
}
