//! Draws the review: the board, and beside it the verdict, the chart, the moves and the tally.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::ReviewScreen;
use crate::review::assessment::{Mark, Turn};
use crate::review::layout::board_and_side;
use crate::review::{Pointer, Reviewable};
use crate::ui::{Bar, Chart, Painter, Scroll, fit};

const WIDEST_SIDE: u16 = 76;
const HEIGHT_FOR_LIST: u16 = 32;

pub fn draw<G: Reviewable>(screen: &mut ReviewScreen<G>, painter: &mut Painter<'_>, area: Rect) {
    let Some(turn) = screen.turns.get(screen.selected) else { return };
    let [board, side] = board_and_side::<G>(area, WIDEST_SIDE, &painter.theme);
    let list_share = u16::from(side.height >= HEIGHT_FOR_LIST);
    let verdict_height = if side.width >= 56 { 6 } else { 8 };
    let rows =
        [Length(verdict_height), Fill(2), Length(list_share * side.height * 2 / 5), Length(6)];
    let [verdict, chart, list, tally] = Layout::vertical(rows).areas(side);

    let played = (turn.played.as_str(), turn.mark().map_or(Pointer::Cursor, Pointer::Marked));
    let better = turn.comparison.as_ref().filter(|_| turn.mark() > Some(Mark::Best));
    let better = better.map(|found| (found.best.as_str(), Pointer::Marked(Mark::Best)));
    turn.before.draw_pointing(painter, board, &Vec::from_iter(better.into_iter().chain([played])));

    let title = format!("Move {} of {}", screen.selected + 1, screen.turns.len());
    let inside = painter.text_panel(verdict, &title, true);
    draw_verdict(turn, painter, inside);
    draw_chart(screen, painter, chart);
    screen.list = match list.is_empty() {
        true => Scroll::default(),
        false => draw_list(screen, painter, list),
    };
    draw_tally(screen, painter, tally);
}

fn mark_style(mark: Mark, painter: &Painter<'_>) -> Style {
    painter.theme.tone(mark.tone())
}

fn draw_verdict<G: Reviewable>(turn: &Turn<G>, painter: &mut Painter<'_>, area: Rect) {
    let theme = painter.theme;
    let [heading, words, basis] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
    painter.line(
        heading,
        Span::styled(format!("{} plays {}", turn.side(), turn.played), Style::new().bold()),
    );
    let (Some(mark), Some(comment)) = (turn.mark(), turn.comment()) else {
        return painter.line(words, Span::styled("Thinking…", theme.muted));
    };
    let label = Span::styled(
        format!(" {} {} ", mark.sign(), mark.name()),
        mark_style(mark, painter).bold().reversed(),
    );
    painter.line(heading, Line::from(label).right_aligned());
    painter.paragraph(words, &comment, Style::new());
    let how = if turn.is_exact() { "Exact: searched to the end" } else { "An estimate" };
    painter.line(basis, Span::styled(how, theme.muted));
}

fn draw_chart<G: Reviewable>(screen: &mut ReviewScreen<G>, painter: &mut Painter<'_>, area: Rect) {
    let (turns, theme) = (&screen.turns, painter.theme);
    let game = &turns[0].before;
    let inside =
        painter.text_panel(area, &format!("↑ {} leads, ↓ {}", game.side(0), game.side(1)), false);
    let [plot, strip] = Layout::vertical([Fill(1), Length(1)]).areas(inside);
    let (chart, paints) = (Chart { area: plot, points: turns.len() }, game.paints(&theme));
    chart.bars(painter, paints.grounds, screen.selected, |index| {
        let worth = turns[index].comparison.as_ref()?.of_played;
        let height = G::height(if turns[index].seat() == 0 { worth.score } else { -worth.score });
        let paint = paints.seats[usize::from(height < 0.0)][usize::from(!worth.exact)];
        let glyph = if worth.exact || !theme.is_mono() { "█" } else { "░" };
        Some(Bar { height, colour: paint, glyph })
    });

    let cell = |index| Rect { x: chart.column_of(index), width: 1, ..strip };
    for mark in [Mark::Mistake, Mark::Blunder] {
        for index in (0..turns.len()).filter(|&index| turns[index].mark() == Some(mark)) {
            painter.line(
                cell(index),
                Span::styled(mark.sign().to_string(), mark_style(mark, painter).bold()),
            );
        }
    }
    painter.line(cell(screen.selected), Span::styled("▲", theme.heading));
    screen.chart = Chart { area: inside, ..chart };
}

fn draw_list<G: Reviewable>(
    screen: &ReviewScreen<G>,
    painter: &mut Painter<'_>,
    area: Rect,
) -> Scroll {
    let (theme, inside, mut scroll) =
        (painter.theme, painter.text_panel(area, "Moves", false), screen.list.clone());
    for (row, index) in
        inside.rows().zip(scroll.window(inside, screen.turns.len(), Some(screen.selected)))
    {
        let turn = &screen.turns[index];
        let mut spans =
            vec![Span::raw(format!("{:2}. {:6} {:2}  ", index + 1, turn.side(), turn.played))];
        if let (Some(mark), Some(found)) = (turn.mark(), &turn.comparison) {
            let style = if turn.is_mistake() { mark_style(mark, painter) } else { theme.muted };
            spans.push(Span::styled(format!("{} {:9}", mark.sign(), mark.name()), style));
            let outlook = turn.before.phrase(found.of_played);
            spans.push(Span::styled(
                fit(&outlook, row.width.saturating_sub(26)).into_owned(),
                theme.muted,
            ));
        }
        match index == screen.selected {
            true => painter.line(row, Line::styled(Line::from(spans).to_string(), theme.selected)),
            false => painter.line(row, spans),
        }
    }
    scroll.draw_bar(painter);
    scroll
}

fn draw_tally<G: Reviewable>(screen: &ReviewScreen<G>, painter: &mut Painter<'_>, area: Rect) {
    let (theme, turns, inside) =
        (painter.theme, &screen.turns, painter.text_panel(area, "Review", false));
    let cell = |mark: Mark, text: String| format!("{text:>0$}", mark.name().len() + 1);
    let headings = Mark::ALL
        .map(|mark| Span::styled(cell(mark, mark.name().to_owned()), mark_style(mark, painter)));
    let counts = (0..2).map(|seat| {
        let count = |mark| {
            turns.iter().filter(|turn| turn.seat() == seat && turn.mark() == Some(mark)).count()
        };
        let cells = Mark::ALL.map(|mark| cell(mark, count(mark).to_string())).concat();
        Line::from(format!("{:6}{}", turns[0].before.side(seat), &cells[1..]))
    });
    let header = Line::from_iter([Span::raw(" ".repeat(5))].into_iter().chain(headings));
    painter.lines(inside, [header].into_iter().chain(counts));

    let [_, progress] = Layout::vertical([Fill(1), Length(1)]).areas(inside);
    if screen.judged < turns.len() {
        let [label, gauge] = Layout::horizontal([Length(15), Fill(1)]).areas(progress);
        painter.line(label, Span::styled("Looking deeper", theme.muted));
        painter.gauge(gauge, screen.judged, turns.len(), theme.accent);
    } else {
        let exact = turns.iter().filter(|turn| turn.is_exact()).count();
        painter.line(
            progress,
            Span::styled(format!("Complete: {exact} of {} exact", turns.len()), theme.muted),
        );
    }
}
