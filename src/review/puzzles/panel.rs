//! Draws a puzzle: the board, and beside it the question and what came of the answer.

use ratatui::layout::Rect;

use super::puzzle::{Attempt, Puzzle, Stage};
use crate::review::analyser::MoveValue;
use crate::review::board::Highlight;
use crate::review::mark::Mark;
use crate::review::traits::Reviewable;
use crate::text::{Note, Tone};
use crate::ui::{Painter, centred};

const PANEL_HEIGHT: u16 = 16;

pub fn draw_board<G: Reviewable>(
    painter: &mut Painter<'_>,
    area: Rect,
    puzzle: &Puzzle<G>,
    attempt: &Attempt<G::Move>,
) {
    let wrong = attempt.tried.iter().filter(|&&tried| !puzzle.is_answer(tried));
    let mut highlights: Vec<_> =
        wrong.map(|&tried| (tried, Highlight::Marked(Mark::Blunder))).collect();
    if attempt.stage == Stage::Asking {
        highlights.extend(puzzle.moves().nth(attempt.cursor).map(|at| (at, Highlight::Cursor)));
    } else {
        highlights.extend(puzzle.answers().map(|answer| (answer, Highlight::Marked(Mark::Best))));
    }
    // The last highlight has the focus: the cursor, or else the player's latest try.
    highlights.sort_by_key(|(legal, highlight)| {
        (*highlight == Highlight::Cursor, attempt.tried.last() == Some(legal))
    });
    puzzle.game.draw_board(painter, area, &highlights);
}

pub fn draw_text<G: Reviewable>(
    painter: &mut Painter<'_>,
    area: Rect,
    puzzle: &Puzzle<G>,
    attempt: &Attempt<G::Move>,
    solved: usize,
) {
    let title = format!("Puzzles: {solved} solved");
    let mut rest = painter.text_panel(centred(area, area.width, PANEL_HEIGHT), &title, true);
    for note in question(puzzle).into_iter().chain(feedback(puzzle, attempt)) {
        let rows = painter.paragraph(rest, &note.text, painter.theme.tone(note.tone));
        let used = (rows + 1).min(rest.height);
        rest = Rect { y: rest.y + used, height: rest.height - used, ..rest };
    }
}

fn question<G: Reviewable>(puzzle: &Puzzle<G>) -> [Note; 2] {
    let side = puzzle.game.side_name(puzzle.game.acting_seat());
    let goal = if puzzle.best_score() > 0 { "win" } else { "draw" };
    let (answers, moves) = (puzzle.answers().count(), puzzle.scores.len());
    let verb = if answers == 1 { "does" } else { "do" };
    let task = format!("{side} to move and {goal}.\n{answers} of the {moves} moves {verb} it.");
    let source = match &puzzle.date {
        Some(date) => format!("From your game of {date}."),
        None => "From a computer's game. Your own missed chances come first.".to_owned(),
    };
    [Note::new(Tone::Echo, task), Note::new(Tone::Muted, source)]
}

fn feedback<G: Reviewable>(puzzle: &Puzzle<G>, attempt: &Attempt<G::Move>) -> Vec<Note> {
    let game = &puzzle.game;
    let outcome = |legal: G::Move| {
        let value = MoveValue::exactly(puzzle.score_of(legal));
        format!("{} leads to {}.", game.move_name(legal), game.describe_value(value))
    };
    let verdict = match (attempt.stage, attempt.tried.last()) {
        (Stage::Revealed, _) => {
            Note::new(Tone::Heading, puzzle.answers().map(outcome).collect::<Vec<_>>().join(" "))
        }
        (_, None) => {
            let prompt = "Click a move, type it, or choose it with the arrows.";
            return vec![Note::new(Tone::Plain, prompt)];
        }
        (Stage::Asking, Some(&last)) => {
            return vec![Note::new(Tone::Error, format!("No: {} Try again.", outcome(last)))];
        }
        (Stage::Solved | Stage::SolvedLate, Some(&last)) => {
            Note::new(Tone::Good, format!("Right! {}", outcome(last)))
        }
    };
    let again = if attempt.stage == Stage::Solved { "" } else { " This one will come back." };
    let played = game.move_name(puzzle.played);
    let history = format!("The game went {played}, and {}{again}", outcome(puzzle.played));
    vec![verdict, Note::new(Tone::Plain, history)]
}
