//! The panels of the review: the board, the comment, the chart, the list of moves and the summary.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::review::board::Highlight;
use crate::review::mark::Mark;
use crate::review::moves::ReviewedMove;
use crate::review::traits::Reviewable;
use crate::session::Seat;
use crate::ui::{Bar, Chart, Painter, Scroll, fit};

const SEATS: [Seat; 2] = [Seat::new(0), Seat::new(1)];

/// The position before a move, with that move and any better one on it.
pub fn draw_board<G: Reviewable>(
    painter: &mut Painter<'_>,
    area: Rect,
    reviewed: &ReviewedMove<G>,
) {
    let mark = reviewed.mark();
    let mut highlights = Vec::new();
    if let Some(comparison) = reviewed.comparison
        && mark != Some(Mark::Best)
    {
        highlights.push((comparison.best, Highlight::Marked(Mark::Best)));
    }
    highlights.push((reviewed.played, mark.map_or(Highlight::Cursor, Highlight::Marked)));
    reviewed.before.draw_board(painter, area, &highlights);
}

pub fn draw_comment<G: Reviewable>(
    painter: &mut Painter<'_>,
    area: Rect,
    title: &str,
    reviewed: &ReviewedMove<G>,
) {
    let theme = painter.theme;
    let inside = painter.text_panel(area, title, true);
    let [heading, body, footer] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(inside);
    let played = format!("{} plays {}", reviewed.side_name(), reviewed.name());
    painter.line(heading, Span::styled(played, Style::new().bold()));
    let (Some(mark), Some(comment)) = (reviewed.mark(), reviewed.comment()) else {
        return painter.line(body, Span::styled("Thinking…", theme.muted));
    };
    let label = format!(" {} {} ", mark.sign(), mark.name());
    let label = Span::styled(label, theme.tone(mark.tone()).bold().reversed());
    painter.line(heading, Line::from(label).right_aligned());
    painter.paragraph(body, &comment, Style::new());
    let accuracy = if reviewed.is_exact() { "Exact: searched to the end" } else { "An estimate" };
    painter.line(footer, Span::styled(accuracy, theme.muted));
}

/// Who stood better after each move. Returns where the chart is, for the mouse.
pub fn draw_chart<G: Reviewable>(
    painter: &mut Painter<'_>,
    area: Rect,
    moves: &[ReviewedMove<G>],
    selected: usize,
) -> Chart {
    let theme = painter.theme;
    let game = &moves[0].before;
    let [first, second] = SEATS.map(|seat| game.side_name(seat));
    let inside = painter.text_panel(area, &format!("↑ {first} leads, ↓ {second}"), false);
    let [plot, strip] = Layout::vertical([Fill(1), Length(1)]).areas(inside);
    let chart = Chart { area: plot, points: moves.len() };
    let colours = game.chart_colours(&theme);
    chart.bars(painter, colours.backgrounds, selected, |index| {
        let value = moves[index].comparison?.played_value;
        let score = if moves[index].seat() == Seat::FIRST { value.score } else { -value.score };
        let height = G::chart_height(score);
        let leader = usize::from(height < 0.0);
        let colour = if value.exact { colours.exact[leader] } else { colours.estimated[leader] };
        let glyph = if value.exact || !theme.is_mono() { "█" } else { "░" };
        Some(Bar { height, colour, glyph })
    });

    let cell = |index| Rect { x: chart.column_of(index), width: 1, ..strip };
    // Blunders come last, so that they show where several moves share a column.
    for mark in [Mark::Mistake, Mark::Blunder] {
        let style = theme.tone(mark.tone()).bold();
        for index in (0..moves.len()).filter(|&index| moves[index].mark() == Some(mark)) {
            painter.line(cell(index), Span::styled(mark.sign().to_string(), style));
        }
    }
    painter.line(cell(selected), Span::styled("▲", theme.heading));
    Chart { area: inside, ..chart }
}

pub fn draw_list<G: Reviewable>(
    painter: &mut Painter<'_>,
    area: Rect,
    moves: &[ReviewedMove<G>],
    selected: usize,
    scroll: &mut Scroll,
) {
    let theme = painter.theme;
    let inside = painter.text_panel(area, "Moves", false);
    for (row, index) in inside.rows().zip(scroll.window(inside, moves.len(), Some(selected))) {
        let reviewed = &moves[index];
        let played = format!("{:2}. {:6} {:2}  ", index + 1, reviewed.side_name(), reviewed.name());
        let mut line = Line::from(played);
        if let (Some(mark), Some(comparison)) = (reviewed.mark(), reviewed.comparison) {
            let style = if reviewed.is_mistake() { theme.tone(mark.tone()) } else { theme.muted };
            line.push_span(Span::styled(format!("{} {:9}", mark.sign(), mark.name()), style));
            let value = reviewed.before.describe_value(comparison.played_value);
            let value = fit(&value, row.width.saturating_sub(26)).into_owned();
            line.push_span(Span::styled(value, theme.muted));
        }
        if index == selected {
            line = Line::styled(line.to_string(), theme.selected);
        }
        painter.line(row, line);
    }
    scroll.draw_bar(painter);
}

/// How often each side earned each mark, and how far the analysis has got.
pub fn draw_summary<G: Reviewable>(
    painter: &mut Painter<'_>,
    area: Rect,
    moves: &[ReviewedMove<G>],
    fully_analysed: usize,
) {
    let theme = painter.theme;
    let inside = painter.text_panel(area, "Review", false);
    let cell = |mark: Mark, text: &str| format!("{text:>0$}", mark.name().len() + 1);
    let headings =
        Mark::ALL.map(|mark| Span::styled(cell(mark, mark.name()), theme.tone(mark.tone())));
    let counts = SEATS.map(|seat| {
        let own = moves.iter().filter(|reviewed| reviewed.seat() == seat);
        let count = |mark| own.clone().filter(|reviewed| reviewed.mark() == Some(mark)).count();
        let cells = Mark::ALL.map(|mark| cell(mark, &count(mark).to_string())).concat();
        Line::from(format!("{:6}{}", moves[0].before.side_name(seat), &cells[1..]))
    });
    let header = Line::from_iter([Span::raw(" ".repeat(5))].into_iter().chain(headings));
    painter.lines(inside, [header].into_iter().chain(counts));

    let [_, progress] = Layout::vertical([Fill(1), Length(1)]).areas(inside);
    if fully_analysed < moves.len() {
        let [label, gauge] = Layout::horizontal([Length(15), Fill(1)]).areas(progress);
        painter.line(label, Span::styled("Looking deeper", theme.muted));
        painter.gauge(gauge, fully_analysed, moves.len(), theme.accent);
    } else {
        let exact = moves.iter().filter(|reviewed| reviewed.is_exact()).count();
        let text = format!("Complete: {exact} of {} exact", moves.len());
        painter.line(progress, Span::styled(text, theme.muted));
    }
}
