//! Draws a puzzle: the board, and beside it the question and what came of the answer.

use ratatui::layout::Rect;

use super::puzzle::{Attempt, OwnGame, Puzzle, Stage};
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
    let puzzle = attempt.current(puzzle);
    if attempt.stage == Stage::Finished
        && puzzle.moves_to_win.is_some()
        && let Some(won) = attempt.tried.last().and_then(|&last| puzzle.game.with_move(last))
    {
        return won.draw_board(painter, area, &[]);
    }
    let wrong = attempt.tried.iter().filter(|&&tried| !puzzle.is_answer(tried));
    let mut highlights: Vec<_> =
        wrong.map(|&tried| (tried, Highlight::Marked(Mark::Blunder))).collect();
    if attempt.stage == Stage::Asking {
        highlights.extend(puzzle.moves().nth(attempt.cursor).map(|at| (at, Highlight::Cursor)));
    }
    if attempt.stage == Stage::Finished || attempt.shows_answers {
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
    let (theme, title) = (painter.theme, format!("Puzzles: {solved} solved"));
    let inside = painter.text_panel(centred(area, area.width, PANEL_HEIGHT), &title, true);
    let notes = question(puzzle).into_iter().chain(feedback(puzzle, attempt));
    painter.paragraphs(inside, notes.map(|note| (note.text, theme.tone(note.tone))));
}

fn question<G: Reviewable>(puzzle: &Puzzle<G>) -> [Note; 2] {
    let side = puzzle.game.side_name(puzzle.game.acting_seat());
    let goal = match puzzle.moves_to_win {
        Some(moves) => format!("win in {moves}"),
        None if puzzle.best_score() > 0 => "win".to_owned(),
        None => "draw".to_owned(),
    };
    let (answers, moves) = (puzzle.answers().count(), puzzle.scores.len());
    let verb = if answers == 1 { "does" } else { "do" };
    let task = format!("{side} to move and {goal}.\n{answers} of the {moves} moves {verb} it.");
    let source = match &puzzle.origin {
        Some(origin) => format!("From your game of {}.", origin.date),
        None => "From a computer's game. Your own missed chances come first.".to_owned(),
    };
    [Note::new(Tone::Echo, task), Note::new(Tone::Muted, source)]
}

fn outcome<G: Reviewable>(puzzle: &Puzzle<G>, legal: G::Move) -> String {
    let value = MoveValue::exactly(puzzle.score_of(legal));
    format!("{} leads to {}.", puzzle.game.move_name(legal), puzzle.game.describe_value(value))
}

fn feedback<G: Reviewable>(puzzle: &Puzzle<G>, attempt: &Attempt<G::Move>) -> Vec<Note> {
    let current = attempt.current(puzzle);
    let verdict = match (attempt.stage, attempt.tried.last(), attempt.progress(puzzle)) {
        (Stage::Finished, Some(&last), _) => {
            let side = current.game.side_name(current.game.acting_seat());
            let result = match current.moves_to_win {
                Some(_) => format!("{side} wins."),
                None => outcome(current, last),
            };
            Note::new(Tone::Good, format!("Right! {result}"))
        }
        _ if attempt.shows_answers => {
            let answers = current.answers().map(|answer| outcome(current, answer));
            Note::new(Tone::Heading, Vec::from_iter(answers).join(" "))
        }
        (_, Some(&last), _) if current.score_of(last) > 0 => {
            Note::new(Tone::Warning, format!("{} There is a quicker one.", outcome(current, last)))
        }
        (_, Some(&last), _) => {
            Note::new(Tone::Error, format!("No: {} Try again.", outcome(current, last)))
        }
        (_, None, Some(progress)) => {
            let reply = current.game.move_name(progress.reply);
            let moves = current.moves_to_win.unwrap_or(1);
            Note::new(Tone::Good, format!("Good! The reply is {reply}. Now win in {moves}."))
        }
        (_, None, None) => {
            Note::new(Tone::Plain, "Click a move, type it, or choose it with the arrows.")
        }
    };
    let mut afterword = Vec::new();
    if attempt.stage != Stage::Asking {
        afterword.extend(puzzle.origin.as_ref().map(|&OwnGame { played, .. }| {
            format!(
                "The game went {}, and {}",
                puzzle.game.move_name(played),
                outcome(puzzle, played)
            )
        }));
        afterword.extend((!attempt.is_flawless).then(|| "This one will come back.".to_owned()));
    }
    vec![verdict, Note::new(Tone::Plain, afterword.join(" "))]
}
