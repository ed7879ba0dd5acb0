//! The words beside the board of the drills.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::attempt::{Attempt, Guidance};
use super::deck::{Deck, Drill, KNOWN_STREAK};
use crate::games::othello::Square;
use crate::games::othello::openings::Opening;
use crate::text::words;
use crate::ui::Painter;

fn spaced(moves: impl IntoIterator<Item = Square>) -> String {
    Vec::from_iter(moves.into_iter().map(|square| square.to_string())).join(" ")
}

/// Writes paragraphs down `area`, with `gap` blank rows between them.
fn draw_paragraphs(painter: &mut Painter<'_>, mut area: Rect, gap: u16, texts: &[(String, Style)]) {
    for (text, style) in texts.iter().filter(|(text, _)| !text.is_empty()) {
        let used = (painter.paragraph(area, text, *style) + gap).min(area.height);
        area = Rect { y: area.y + used, height: area.height - used, ..area };
    }
}

/// The moves and the other names of the selected opening.
pub fn draw_opening(painter: &mut Painter<'_>, area: Rect, opening: &Opening) {
    let inside = painter.text_panel(area, opening.name(), false);
    let others = opening.other_names().map(|names| format!("Also called {names}."));
    let texts = [
        (spaced(opening.line.moves.iter().copied()), Style::new()),
        (others.unwrap_or_default(), painter.theme.muted),
    ];
    draw_paragraphs(painter, inside, 0, &texts);
}

pub fn draw_attempt(painter: &mut Painter<'_>, area: Rect, attempt: &Attempt, deck: &Deck) {
    let (theme, Drill { opening, color }) = (painter.theme, attempt.drill);
    let inside = painter.text_panel(area, opening.name(), true);
    let (made, length) = (attempt.board.plies.len(), opening.line.moves.len());
    let streak = deck.streak(attempt.drill).unwrap_or(0);
    let status = match (attempt.refusal, attempt.shown_move()) {
        _ if attempt.is_done() => match attempt.guidance {
            Guidance::None if streak >= KNOWN_STREAK => {
                ("Right. You know this opening.".to_owned(), theme.good.bold())
            }
            Guidance::None => ("Right, without a slip.".to_owned(), theme.good.bold()),
            Guidance::EveryMove => {
                ("That is the line. It comes back without the help.".to_owned(), theme.heading)
            }
            _ => ("That is the line. It comes back soon.".to_owned(), theme.warning),
        },
        (Some(refusal), _) => (refusal.to_string(), theme.error),
        (None, Some(square)) => (format!("Play {square}."), theme.heading),
        _ if attempt.awaits_player() => {
            (format!("Play move {} of {length}.", made + 1), theme.heading)
        }
        _ => (format!("{} plays…", !color), theme.muted),
    };
    let progress = format!("Right {} of {KNOWN_STREAK} times in a row.", streak.min(KNOWN_STREAK));
    let waiting = match deck.waiting() {
        0 => String::new(),
        drills => format!("\n{} to come.", words::count(drills, "drill", "drills")),
    };
    let texts = [
        (format!("You are {color}."), Style::new().bold()),
        status,
        (spaced(attempt.board.moves()), Style::new()),
        (progress + &waiting, theme.muted),
    ];
    draw_paragraphs(painter, inside, 1, &texts);
}
