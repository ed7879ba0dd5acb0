//! Move strings in files: one game under a setup, or a list of classic games with one on a line.

use super::game::ConnectGame;
use super::notation::{self, ListedGame};
use super::rules::{Board, Rules, column_named, symbols};
use super::setup::Setup;
use crate::session::{Script, Scripts};
use crate::text::{FileError, Line, MAX_TITLE_LINES, Note, Text, Tone, words};

/// Shorter runs of letters are more likely words, or the header of some other game's file.
const MIN_MOVES: usize = 3;
/// How many lines from the top decide whether a file is a list of games.
const SAMPLED_LINES: usize = 8;

fn starts_with_digit(line: &Line<'_>) -> bool {
    line.text.starts_with(|first: char| first.is_ascii_digit())
}

/// How many moves a line holds, if it names only columns.
fn count_moves(line: &Line<'_>) -> Option<usize> {
    let moves = notation::listed(line.text).ok()?.moves;
    moves.chars().all(notation::is_standard_column).then_some(moves.len())
}

fn holds_moves(line: &Line<'_>) -> bool {
    let is_lettered = line.text.chars().all(|symbol| "abcdefghijkl, ".contains(symbol));
    starts_with_digit(line) || is_lettered || count_moves(line).is_some()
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
    let is_list = is_list_of_digits(text) || is_list_in_any_form(text);
    is_list.then(|| Ok(Box::new(text.content().map(|line| listed(text, line))) as Scripts<'_>))
}

/// Holds even if the moves are illegal, so that the fault can be named.
fn is_list_of_digits(text: &Text) -> bool {
    let Some(first) = text.content().next() else { return false };
    // Two short numbers are more likely the size of some other game's board.
    let (moves, score) = words::split_first(first.text);
    text.content().all(|line| starts_with_digit(&line))
        && moves.bytes().all(|symbol| symbol.is_ascii_digit())
        && (score.is_empty() || moves.len() > 2 || text.content().nth(1).is_some())
}

/// Whether the file opens with a game, and at least half of its first lines are moves.
fn is_list_in_any_form(text: &Text) -> bool {
    let is_game = |line: Line<'_>| {
        count_moves(&line)
            .is_some_and(|count| count >= MIN_MOVES || notation::is_address(line.text))
    };
    let top = text.content().take(SAMPLED_LINES);
    top.clone().next().is_some_and(is_game)
        && 2 * top.clone().filter_map(|line| count_moves(&line)).count() >= top.count()
}

/// Says that digits which could have been moves were not played.
pub fn score_note(score: i8) -> String {
    format!("the {score} at the end was read as a score; to play it, join it to the moves")
}

fn listed(text: &Text, line: Line<'_>) -> Script {
    let mut script = Script::default();
    script.file = text.name().to_owned();
    script.setup = Setup::BETWEEN_PEOPLE.to_string();
    match notation::listed(line.text) {
        Ok(ListedGame { moves, doubtful_score }) => {
            add_moves(&mut script, &mut Board::new(Rules::CLASSIC), line.number, &moves);
            script.closing = doubtful_score.map(|score| {
                Note::new(Tone::Muted, format!("Line {}: {}.", line.number, score_note(score)))
            });
        }
        Err(cause) => script.fault = Some(text.error(Some(line.number), cause.to_string())),
    }
    script
}

fn with_setup(text: &Text, header: usize) -> Result<Script, FileError> {
    let mut setup = Setup::BETWEEN_PEOPLE;
    let mut last = header;
    let lines = text.content().skip_while(|line| line.number < header);
    for line in lines.take_while(|line| !holds_moves(line)) {
        setup
            .read_line(line.text)
            .map_err(|cause| text.error(Some(line.number), cause.to_string()))?;
        last = line.number;
    }
    let mut script = Script::typed(text, setup.to_string(), std::iter::empty());
    let mut board = Board::new(setup.rules);
    for line in text.lines().skip_while(|line| line.number <= last) {
        if line.is_comment() {
            script.steps.push(Some(line.number), line.text);
            continue;
        }
        let moves = notation::moves_on(line.text, setup.rules.size())
            .map_err(|cause| text.error(Some(line.number), cause.to_string()))?;
        if !add_moves(&mut script, &mut board, line.number, &moves) {
            break;
        }
    }
    Ok(script)
}

/// Adds moves up to and including the first illegal one, which the replay will report. What
/// follows that would be another game.
fn add_moves(script: &mut Script, board: &mut Board, line: usize, moves: &str) -> bool {
    let size = board.rules().size();
    symbols(moves, size).all(|name| {
        script.steps.push(Some(line), name);
        column_named(name, size).and_then(|column| board.play(column)).is_ok()
    })
}

/// A file of the game's moves, with its setup if the moves alone would mean another game.
pub fn write(game: &ConnectGame) -> String {
    match game.setup.rules {
        Rules::CLASSIC => format!("{}\n", game.move_string()),
        _ => format!("{}{}\n", game.setup, game.move_string()),
    }
}
