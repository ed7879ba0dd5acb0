//! The board of a study, and the panels about its move and its position.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Studied;
use crate::review::{Effort, Highlight, Mark};
use crate::session::{NodeId, Seat};
use crate::study::analysis::{PositionAnalysis, StudyEngine};
use crate::study::document::Study;
use crate::ui::{Painter, fit, wrap};

/// More columns of a comment than the tallest panel holds.
const MAX_SHOWN_COMMENT: u16 = 8000;
const HOW_TO: &str =
    "Click the board or type a move to try it. ; writes a comment, and = sets up a position.";

/// The position, with the values of its moves or else with the mark of the move that led to it.
pub fn draw_board<G: Studied>(
    painter: &mut Painter<'_>,
    area: Rect,
    study: &Study<G>,
    analysis: Option<&PositionAnalysis<G::Move>>,
    aimed: Option<G::Move>,
) {
    let mut highlights = Vec::new();
    if let Some(PositionAnalysis { values, .. }) = analysis {
        highlights.extend(values.iter().map(|&(legal, value)| {
            (legal, Highlight::Valued { value, is_best: value == values[0].1 })
        }));
    } else if let Some(review) = study.review(study.cursor()).filter(|review| review.is_mistake())
        && let (Some(mark), Some(comparison)) = (review.mark(), review.comparison)
    {
        highlights.push((comparison.best, Highlight::Missed));
        highlights.push((review.played, Highlight::Played(mark)));
    }
    highlights.extend(aimed.map(|aimed| (aimed, Highlight::Cursor)));
    study.position().draw_board(painter, area, &highlights);
}

/// "move 13" or "the start".
pub fn name_of<G: Studied>(study: &Study<G>, node: NodeId) -> String {
    match study.tree().number(node) {
        0 => "the start".to_owned(),
        number => format!("move {number}"),
    }
}

/// The height at which [`draw_move`] has room for the player's comment and a short verdict.
pub fn move_height<G: Studied>(study: &Study<G>, width: u16) -> u16 {
    const FRAME_HEADING_AND_VERDICT: u16 = 6;
    let comment = fit(study.tree().comment(study.cursor()), MAX_SHOWN_COMMENT);
    wrap(&comment, width.saturating_sub(4)).len() as u16 + FRAME_HEADING_AND_VERDICT
}

/// The move that led to the position, with the player's comment and then the engine's.
pub fn draw_move<G: Studied>(
    painter: &mut Painter<'_>,
    area: Rect,
    study: &Study<G>,
    title: Option<&str>,
    refusal: Option<&str>,
) {
    let (theme, node, game) = (painter.theme, study.cursor(), study.position());
    let (number, length) = (study.tree().number(node), study.line().len());
    let place = match number {
        0 => title.unwrap_or("The start").to_owned(),
        _ if study.tree().is_on_main_line(node) => format!("Move {number} of {length}"),
        _ => format!("Move {number}, in a variation"),
    };
    let inside = painter.text_panel(area, &place, true);
    let notes = [game.caption(), title.filter(|_| number > 0).map(str::to_owned)];
    draw_footnote(painter, area, &Vec::from_iter(notes.into_iter().flatten()).join(" · "));
    let [heading, body] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
    let mut paragraphs = vec![(study.tree().comment(node).to_owned(), theme.accent)];
    if let Some(review) = study.review(node) {
        let played = format!("{} plays {}", review.side_name(), review.name());
        painter.line(heading, Span::styled(played, Style::new().bold()));
        if let Some(mark) = review.mark() {
            let label = format!(" {} ", mark.label(usize::MAX));
            let label = Span::styled(label, theme.tone(mark.tone()).bold().reversed());
            painter.line(heading, Line::from(label).right_aligned());
        }
        paragraphs.push(match (review.verdict(), refusal) {
            (Some(verdict), _) => (verdict, Style::new()),
            (None, None) => ("Thinking…".to_owned(), theme.muted),
            (None, Some(_)) => (String::new(), theme.muted),
        });
        paragraphs.push((game.summary(), theme.muted));
    } else {
        let turn = format!("{} to move", game.side_name(game.acting_seat()));
        painter.line(heading, Span::styled(turn, Style::new().bold()));
        paragraphs.extend(refusal.map(|cause| (format!("No marks: {cause}."), theme.muted)));
        paragraphs.push((HOW_TO.to_owned(), theme.muted));
    }
    draw_whole_paragraphs(painter, body, &paragraphs);
}

/// The first paragraph is cut short if it must be, and a later one that does not fit is left out.
fn draw_whole_paragraphs(painter: &mut Painter<'_>, area: Rect, paragraphs: &[(String, Style)]) {
    let (mut lines, room) = (Vec::new(), usize::from(area.height));
    for (text, style) in paragraphs.iter().filter(|(text, _)| !text.is_empty()) {
        let shown = fit(text, area.width.saturating_mul(area.height));
        let mut rows: Vec<String> = wrap(&shown, area.width).into_iter().map(Into::into).collect();
        if lines.len() + rows.len() > room {
            if !lines.is_empty() {
                break;
            }
            rows.truncate(room);
            if let Some(last) = rows.last_mut() {
                *last = fit(&format!("{last} …"), area.width).into_owned();
            }
        }
        lines.extend(rows.into_iter().map(|row| Line::from(Span::styled(row, *style))));
    }
    painter.lines(area, lines);
}

pub fn draw_analysis<G: Studied>(
    painter: &mut Painter<'_>,
    area: Rect,
    study: &Study<G>,
    analysis: Option<&PositionAnalysis<G::Move>>,
) {
    let (theme, game) = (painter.theme, study.position());
    let title = format!("Best line from move {}", study.tree().number(study.cursor()) + 1);
    let inside = painter.text_panel(area, &title, false);
    let Some((analysis, &(_, value))) = analysis.and_then(|it| Some((it, it.values.first()?)))
    else {
        let text = if game.legal_moves().is_empty() { "The game is over." } else { "Thinking…" };
        return painter.line(inside, Span::styled(text, theme.muted));
    };
    let [heading, body] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
    painter.line(heading, Span::styled(game.state_value(value), Style::new().bold()));
    let moves = analysis.best_line.iter().map(|&played| game.move_name(played));
    painter.paragraph(body, &Vec::from_iter(moves).join(" "), Style::new());
}

/// Writes a few words on the lower edge of a panel's frame.
pub fn draw_footnote(painter: &mut Painter<'_>, panel: Rect, text: &str) {
    let edge = panel.inner(Margin::new(2, 0)).rows().next_back().unwrap_or_default();
    if !text.is_empty() {
        let text = format!(" {} ", fit(text, edge.width.saturating_sub(2)));
        painter.line(edge, Line::from(Span::styled(text, painter.theme.muted)).right_aligned());
    }
}

/// How far the engine has got with the line on the board.
pub fn progress<G: Studied>(study: &Study<G>, engine: &StudyEngine<G>) -> String {
    let line = study.line();
    let (judged, all) = (engine.count_judged(&line, Effort::Full), line.len());
    let exact = line.iter().filter_map(|&node| study.review(node)).filter(|it| it.is_exact());
    match all {
        0 => String::new(),
        _ if judged < all => format!("Looking deeper: {judged} of {all}"),
        _ => format!("Complete: {} of {all} exact", exact.count()),
    }
}

/// How often each side earned each mark in the line on the board.
pub fn draw_counts<G: Studied>(painter: &mut Painter<'_>, area: Rect, study: &Study<G>) {
    let theme = painter.theme;
    let moves: Vec<_> = study.line().into_iter().filter_map(|node| study.review(node)).collect();
    let cell = |mark: Mark, text: &str| format!("{text:>0$}", mark.name().len() + 1);
    let headings =
        Mark::ALL.map(|mark| Span::styled(cell(mark, mark.name()), theme.tone(mark.tone())));
    let counts = [0, 1].map(Seat::new).map(|seat| {
        let own = moves.iter().filter(|review| review.seat() == seat);
        let count = |mark| own.clone().filter(|review| review.mark() == Some(mark)).count();
        let cells = Mark::ALL.map(|mark| cell(mark, &count(mark).to_string())).concat();
        Line::from(format!("{:6}{}", study.position().side_name(seat), &cells[1..]))
    });
    let header = Line::from_iter([Span::raw(" ".repeat(5))].into_iter().chain(headings));
    painter.lines(area, [header].into_iter().chain(counts));
}
