//! Values through a game, as bars about a middle line or as a line for each player.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::Span;

use super::{Painter, Pixels};

/// A chart whose points are spread evenly across an area.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chart {
    pub area: Rect,
    pub points: usize,
}

/// One point of [`Chart::bars`].
#[derive(Clone, Copy, Debug)]
pub struct Bar {
    /// From -1 at the bottom to 1 at the top.
    pub height: f32,
    pub colour: Color,
    /// What it is made of where there is no colour.
    pub glyph: &'static str,
}

impl Chart {
    /// The column of the screen that shows a point.
    pub fn column_of(&self, point: usize) -> u16 {
        let across = (2 * point + 1) * usize::from(self.area.width) / (2 * self.points.max(1));
        self.area.x + (across as u16).min(self.area.width.saturating_sub(1))
    }

    pub fn point_at(&self, at: Position) -> Option<usize> {
        (self.area.contains(at) && self.points > 0).then(|| self.point_in(at.x - self.area.x))
    }

    fn point_in(&self, column: u16) -> usize {
        (2 * usize::from(column) + 1) * self.points / (2 * usize::from(self.area.width))
    }

    /// Draws a bar for each point that has one. `backgrounds` are the usual one, and that of the
    /// middle line and behind `selected`.
    pub fn bars(
        &self,
        painter: &mut Painter<'_>,
        backgrounds: [Color; 2],
        selected: Option<usize>,
        bar: impl Fn(usize) -> Option<Bar>,
    ) {
        let mut plot = Plot::new(self.area, backgrounds[0], painter);
        let middle = plot.rows / 2;
        for x in 0..self.area.width {
            let is_rule = selected.is_some_and(|point| self.area.x + x == self.column_of(point));
            let selected = selected.filter(|&point| is_rule || self.point_in(x) == point);
            plot.set(x, middle, backgrounds[1], "─");
            if selected.is_some() {
                let rule = if is_rule { "│" } else { " " };
                (0..plot.rows).for_each(|y| plot.set(x, y, backgrounds[1], rule));
            }
            let Some(Bar { height, colour, glyph }) = bar(selected.unwrap_or(self.point_in(x)))
            else {
                continue;
            };
            let reach = |room: i32| (height.abs().min(1.0) * room as f32).ceil() as i32;
            let rows = match height > 0.0 {
                true => middle - reach(middle)..middle,
                false => middle..middle + reach(plot.rows - middle),
            };
            rows.for_each(|y| plot.set(x, y, colour, glyph));
        }
        plot.finish();
    }

    /// Draws each seat's values as a line in its colour, with 0 at the bottom and `top` at the top.
    pub fn lines(&self, painter: &mut Painter<'_>, series: &[Vec<u64>], top: u64, selected: usize) {
        let theme = painter.theme;
        let mut plot = Plot::new(self.area, theme.text.bg.unwrap_or(Color::Reset), painter);
        let (last_row, rule) = (plot.rows - 1, theme.border.fg.unwrap_or(Color::Reset));
        (0..plot.rows)
            .step_by(2)
            .for_each(|y| plot.set(self.column_of(selected) - self.area.x, y, rule, "│"));
        for (seat, values) in series.iter().enumerate().rev() {
            let look = theme.player(seat);
            let mut before = None;
            for x in 0..self.area.width {
                let Some(value) = self.interpolate(values, x) else { continue };
                let y = last_row - (value / top.max(1) as f64 * f64::from(last_row)).round() as i32;
                let from = before.replace(y).map_or(y, |from: i32| from + (y - from).signum());
                (y.min(from)..=y.max(from)).for_each(|y| plot.set(x, y, look.ink, look.mark));
            }
        }
        plot.finish();
    }

    /// The value in a column, on the straight line between the points either side of it.
    fn interpolate(&self, values: &[u64], column: u16) -> Option<f64> {
        let place =
            (f64::from(column) + 0.5) * self.points as f64 / f64::from(self.area.width) - 0.5;
        let place = place.clamp(0.0, values.len().checked_sub(1)? as f64);
        let [left, right] =
            [place.floor(), place.ceil()].map(|point| values[point as usize] as f64);
        Some(left + (right - left) * place.fract())
    }
}

/// Pixels where the theme has them, and else characters.
struct Plot<'p, 'a> {
    area: Rect,
    rows: i32,
    pixels: Option<Pixels>,
    painter: &'p mut Painter<'a>,
}

impl<'p, 'a> Plot<'p, 'a> {
    fn new(area: Rect, background: Color, painter: &'p mut Painter<'a>) -> Self {
        painter.fill(area, Style::new().bg(background));
        let pixels = painter.theme.has_pixels().then(|| Pixels::new(area, background));
        Self {
            area,
            rows: pixels.as_ref().map_or(area.height.into(), Pixels::height),
            pixels,
            painter,
        }
    }

    fn set(&mut self, x: u16, y: i32, colour: Color, glyph: &str) {
        match &mut self.pixels {
            Some(pixels) => pixels.set(x.into(), y, colour),
            None if (0..self.rows).contains(&y) => {
                let cell = Rect::new(self.area.x + x, self.area.y + y as u16, 1, 1);
                self.painter.line(cell, Span::styled(glyph, colour));
            }
            None => {}
        }
    }

    fn finish(self) {
        if let Some(pixels) = &self.pixels {
            pixels.draw(self.painter);
        }
    }
}
