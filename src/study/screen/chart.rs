//! The chart of who stood better after each move of the line on the board.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::Studied;
use crate::review::{Mark, ReviewedMove};
use crate::session::Seat;
use crate::study::document::Study;
use crate::ui::{Bar, Chart, Painter};

const SCALE_WIDTH: u16 = 4;

/// Returns where the chart is, for the mouse.
pub fn draw<G: Studied>(painter: &mut Painter<'_>, area: Rect, study: &Study<G>) -> Chart {
    let (theme, game) = (painter.theme, study.position());
    let [first, second] = [0, 1].map(|seat| game.side_name(Seat::new(seat)));
    let inside = painter.text_panel(area, &format!("↑ {first} leads, ↓ {second}"), false);
    let [scale, plot] = Layout::horizontal([Length(SCALE_WIDTH), Fill(1)]).spacing(1).areas(inside);
    let moves: Vec<_> = study.line().into_iter().filter_map(|node| study.review(node)).collect();
    let selected = study.tree().number(study.cursor()).checked_sub(1);
    let chart = Chart { area: plot, points: moves.len() };
    let colours = game.chart_colours(&theme);
    chart.bars(painter, colours.backgrounds, selected, |index| {
        let review: &ReviewedMove<G> = moves.get(index)?;
        let value = review.comparison?.played_value.for_first_seat(review.seat());
        let height = review.before.chart_height(review.comparison?.played_value).abs();
        let leader = usize::from(value.score < 0.0);
        let colour = if value.exact { colours.exact[leader] } else { colours.estimated[leader] };
        let glyph = if value.exact || !theme.is_mono() { "█" } else { "░" };
        Some(Bar { height: height.copysign(value.score), colour, glyph })
    });

    // The two ends come last, so that they show where labels share a row.
    for (height, label) in game.chart_scale() {
        let down = ((1.0 - height) / 2.0 * f32::from(scale.height)) as u16;
        let row =
            Rect { y: scale.y + down.min(scale.height.saturating_sub(1)), height: 1, ..scale };
        if scale.height >= 7 || height == 0.0 || height.abs() == 1.0 {
            painter.line(row, Line::styled(label, theme.muted).right_aligned());
        }
    }

    // The marks go on the lower edge of the frame, with blunders over mistakes.
    let edge = |index, width| Rect::new(chart.column_of(index), plot.bottom(), width, 1);
    for mark in [Mark::Mistake, Mark::Blunder] {
        let sign = Span::styled(mark.sign(), theme.tone(mark.tone()).bold());
        for index in (0..moves.len()).filter(|&index| moves[index].mark() == Some(mark)) {
            painter.line(edge(index, 2), sign.clone());
        }
    }
    if let Some(index) = selected.filter(|&index| !moves[index].is_mistake()) {
        painter.line(edge(index, 1), Span::styled("▲", theme.heading));
    }
    chart
}
