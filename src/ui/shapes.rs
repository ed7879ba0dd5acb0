//! Pictures of smooth shapes, drawn finely and shown in block characters.
//!
//! Lengths are in pixels, which are square: a character is one wide and two high.

use std::ops::Range;

use foldhash::HashMap;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::blocks::{Block, Pattern, SAMPLES};
use super::{ColourDepth, Painter};

/// Samples to a pixel.
const ACROSS: f32 = SAMPLES as f32;
const DOWN: f32 = SAMPLES as f32 / 2.0;

#[derive(Clone, Copy, Debug)]
enum Outline {
    Rectangle,
    Ellipse,
    Diamond,
    Triangle,
}

/// A figure that is the same to the left and the right of its centre.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    outline: Outline,
    centre: (f32, f32),
    /// Half the width and half the height.
    reach: (f32, f32),
}

impl Shape {
    pub fn rectangle((left, top): (f32, f32), (width, height): (f32, f32)) -> Self {
        let reach = (width / 2.0, height / 2.0);
        Self { outline: Outline::Rectangle, centre: (left + reach.0, top + reach.1), reach }
    }

    pub fn square(centre: (f32, f32), reach: f32) -> Self {
        Self { outline: Outline::Rectangle, centre, reach: (reach, reach) }
    }

    pub fn ellipse(centre: (f32, f32), radii: (f32, f32)) -> Self {
        Self { outline: Outline::Ellipse, centre, reach: radii }
    }

    pub fn circle(centre: (f32, f32), radius: f32) -> Self {
        Self::ellipse(centre, (radius, radius))
    }

    pub fn diamond(centre: (f32, f32), reach: f32) -> Self {
        Self { outline: Outline::Diamond, ..Self::square(centre, reach) }
    }

    /// It points up.
    pub fn triangle(centre: (f32, f32), reach: f32) -> Self {
        Self { outline: Outline::Triangle, ..Self::square(centre, reach) }
    }

    /// The rows of samples that it covers.
    fn rows(&self) -> Range<usize> {
        samples(self.centre.1, self.reach.1, DOWN)
    }

    /// The samples that it covers in one of those rows.
    fn span(&self, row: usize) -> Range<usize> {
        let down = ((row as f32 + 0.5) / DOWN - self.centre.1) / self.reach.1;
        let share = match self.outline {
            Outline::Rectangle => 1.0,
            Outline::Ellipse => (1.0 - down * down).max(0.0).sqrt(),
            Outline::Diamond => 1.0 - down.abs(),
            Outline::Triangle => (1.0 + down) / 2.0,
        };
        samples(self.centre.0, share * self.reach.0, ACROSS)
    }
}

/// The samples whose middles are within `reach` of `centre`. The casts cut off what is below zero.
fn samples(centre: f32, reach: f32, per_pixel: f32) -> Range<usize> {
    ((centre - reach) * per_pixel + 0.5) as usize..((centre + reach) * per_pixel + 0.5) as usize
}

fn overlap(a: Range<usize>, b: Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// A picture of up to 256 colours that covers an area of the screen. (0, 0) is its top left.
#[derive(Clone, Debug)]
pub struct Shapes {
    area: Rect,
    palette: Vec<Color>,
    patterns: Vec<Pattern>,
}

impl Shapes {
    pub fn new(area: Rect, background: Color) -> Self {
        let patterns = vec![[0; SAMPLES * SAMPLES]; area.area() as usize];
        Self { area, palette: vec![background], patterns }
    }

    /// Colours as much of a shape as is in the picture.
    pub fn fill(&mut self, shape: Shape, colour: Color) {
        self.fill_rows(shape.rows(), |row| shape.span(row), colour);
    }

    /// Colours as much of a shape as shows through `window`.
    pub fn fill_within(&mut self, shape: Shape, window: Shape, colour: Color) {
        let span = |row| overlap(shape.span(row), window.span(row));
        self.fill_rows(overlap(shape.rows(), window.rows()), span, colour);
    }

    fn fill_rows(
        &mut self,
        rows: Range<usize>,
        span: impl Fn(usize) -> Range<usize>,
        colour: Color,
    ) {
        let Some(index) = self.index_of(colour) else { return };
        let (width, height) = (usize::from(self.area.width), usize::from(self.area.height));
        for row in overlap(rows, 0..height * SAMPLES) {
            let Range { mut start, end } = overlap(span(row), 0..width * SAMPLES);
            while start < end {
                let pattern = &mut self.patterns[row / SAMPLES * width + start / SAMPLES];
                let length = (SAMPLES - start % SAMPLES).min(end - start);
                pattern[row % SAMPLES * SAMPLES + start % SAMPLES..][..length].fill(index);
                start += length;
            }
        }
    }

    fn index_of(&mut self, colour: Color) -> Option<u8> {
        let known = self.palette.iter().position(|&other| other == colour);
        let index = u8::try_from(known.unwrap_or(self.palette.len())).ok()?;
        if known.is_none() {
            self.palette.push(colour);
        }
        Some(index)
    }

    pub fn draw(&self, painter: &mut Painter<'_>) {
        self.draw_at(painter.theme.depth, painter);
    }

    /// Draws without blended colours, for shapes so small that they would be all edge.
    pub fn draw_crisp(&self, painter: &mut Painter<'_>) {
        self.draw_at(ColourDepth::Indexed, painter);
    }

    fn draw_at(&self, depth: ColourDepth, painter: &mut Painter<'_>) {
        // A board repeats a few patterns many times.
        let mut fitted: HashMap<&Pattern, Block> = HashMap::default();
        for (at, pattern) in self.area.positions().zip(&self.patterns) {
            let Some(cell) = painter.buffer.cell_mut(at) else { continue };
            let block = if *pattern == [pattern[0]; SAMPLES * SAMPLES] {
                Block::plain(self.palette[usize::from(pattern[0])])
            } else {
                *fitted.entry(pattern).or_insert_with(|| Block::fit(pattern, &self.palette, depth))
            };
            block.write(cell);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use ratatui::buffer::Buffer;

    use super::*;
    use crate::ui::{Theme, ThemeName};

    const INK: Color = Color::Indexed(231);

    /// The glyphs of a picture four characters wide and two high, with `#` for a full one.
    fn glyphs(paint: impl Fn(&mut Shapes)) -> String {
        let mut buffer = Buffer::empty(Rect::new(3, 1, 4, 2));
        let mut shapes = Shapes::new(buffer.area, Color::Reset);
        paint(&mut shapes);
        let theme = Theme::new(ThemeName::Terminal, false);
        shapes.draw(&mut Painter::new(&mut buffer, theme, Instant::now()));
        buffer.content.iter().map(|cell| if cell.bg == INK { "#" } else { cell.symbol() }).collect()
    }

    #[test]
    fn edges_fall_on_eighths_of_a_character() {
        let bar = Shape::rectangle((0.0, 1.5), (4.0, 2.5));
        assert_eq!(glyphs(|shapes| shapes.fill(bar, INK)), "▂▂▂▂####");
        let window = Shape::rectangle((0.0, 2.0), (2.375, 2.0));
        assert_eq!(glyphs(|shapes| shapes.fill_within(bar, window, INK)), "    ##▍ ");
    }

    #[test]
    fn shapes_are_clipped_to_the_picture() {
        assert_eq!(glyphs(|shapes| shapes.fill(Shape::circle((0.0, 0.0), 1e9), INK)), "########");
        for (centre, radius) in [(-9.0, 2.0), (99.0, 2.0), (2.0, 0.0), (2.0, -1.0), (f32::NAN, 1.0)]
        {
            let circle = Shape::circle((centre, centre), radius);
            assert_eq!(glyphs(|shapes| shapes.fill(circle, INK)).trim(), "");
        }
    }
}
