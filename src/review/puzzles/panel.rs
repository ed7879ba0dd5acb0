//! Draws a puzzle: the board, and beside it the question and what came of the answer.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::search::Puzzle;
use super::{Attempt, PuzzleScreen};
use crate::review::layout::board_and_side;
use crate::review::{Mark, Pointer, Reviewable, Worth};
use crate::session::Turns;
use crate::text::Tone;
use crate::ui::{Painter, centred};

const WIDEST_SIDE: u16 = 44;
const PANEL_HEIGHT: u16 = 16;

pub fn draw<G: Reviewable>(screen: &mut PuzzleScreen<G>, painter: &mut Painter<'_>, area: Rect) {
    let theme = painter.theme;
    let Some(puzzle) = screen.queue.front() else {
        return painter.middle(area, Span::styled("Looking for a puzzle…", theme.muted));
    };
    let [board, side] = board_and_side::<G>(area, WIDEST_SIDE, &theme);
    puzzle.game.draw_pointing(painter, board, &pointers(screen, puzzle));

    let title = format!("Puzzles: {} solved", screen.solved.len());
    let mut rest = painter.text_panel(centred(side, side.width, PANEL_HEIGHT), &title, true);
    for (tone, text) in question(puzzle).into_iter().chain(feedback(screen, puzzle)) {
        let style = if tone == Tone::Echo { Style::new().bold() } else { theme.tone(tone) };
        let used = (painter.paragraph(rest, &text, style) + 1).min(rest.height);
        rest = Rect { y: rest.y + used, height: rest.height - used, ..rest };
    }
    screen.board = board;
}

fn pointers<'a, G: Reviewable>(
    screen: &'a PuzzleScreen<G>,
    puzzle: &'a Puzzle<G>,
) -> Vec<(&'a str, Pointer)> {
    let Attempt { tried, cursor, .. } = &screen.attempt;
    let wrong = tried.iter().filter(|name| !puzzle.is_answer(name));
    let mut pointers: Vec<_> =
        wrong.map(|name| (name.as_str(), Pointer::Marked(Mark::Blunder))).collect();
    match screen.is_settled() {
        true => pointers.extend(puzzle.answers().map(|name| (name, Pointer::Marked(Mark::Best)))),
        false => pointers.extend(screen.moves().nth(*cursor).map(|name| (name, Pointer::Cursor))),
    }
    // The last one is picked out, and once the puzzle is settled that is the player's own.
    pointers.sort_by_key(|&(name, pointer)| {
        (pointer == Pointer::Cursor, tried.last().is_some_and(|last| last == name))
    });
    pointers
}

fn question<G: Reviewable>(puzzle: &Puzzle<G>) -> [(Tone, String); 2] {
    let side = puzzle.game.side(puzzle.game.position().to_move());
    let goal = if puzzle.best_score() > 0 { "win" } else { "draw" };
    let (answers, moves) = (puzzle.answers().count(), puzzle.scores.len());
    let verb = if answers == 1 { "does" } else { "do" };
    let source = match &puzzle.date {
        Some(date) => format!("From your game of {date}."),
        None => "From a computer's game. Your own missed chances come first.".to_owned(),
    };
    [
        (
            Tone::Echo,
            format!("{side} to move and {goal}.\n{answers} of the {moves} moves {verb} it."),
        ),
        (Tone::Muted, source),
    ]
}

fn feedback<G: Reviewable>(screen: &PuzzleScreen<G>, puzzle: &Puzzle<G>) -> Vec<(Tone, String)> {
    let outcome = |wanted: &str| {
        let found = puzzle.scores.iter().find(|(name, _)| name == wanted);
        format!(
            "{wanted} leads to {}.",
            puzzle.game.phrase(Worth::exactly(found.map_or(0, |&(_, score)| score)))
        )
    };
    let verdict = match screen.attempt.tried.last() {
        _ if screen.attempt.is_revealed => {
            (Tone::Heading, puzzle.answers().map(outcome).collect::<Vec<_>>().join(" "))
        }
        Some(last) if screen.is_found() => (Tone::Good, format!("Right! {}", outcome(last))),
        Some(last) => return vec![(Tone::Error, format!("No: {} Try again.", outcome(last)))],
        None => {
            return vec![(
                Tone::Plain,
                "Click a move, type it, or choose it with the arrows.".to_owned(),
            )];
        }
    };
    let again = if screen.is_solved() { "" } else { " This one will come back." };
    vec![
        verdict,
        (
            Tone::Plain,
            format!("The game went {0}, and {1}{again}", puzzle.played, outcome(&puzzle.played)),
        ),
    ]
}
