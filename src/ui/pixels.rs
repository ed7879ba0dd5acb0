//! Pictures in square pixels, two to a character.

use ratatui::layout::Rect;
use ratatui::style::Color;

use super::{Block, Painter};

/// A picture that covers an area of the screen. Pixel (0, 0) is its top left.
#[derive(Clone, Debug)]
pub struct Pixels {
    area: Rect,
    colours: Vec<Color>,
}

impl Pixels {
    pub fn new(area: Rect, background: Color) -> Self {
        Self { area, colours: vec![background; 2 * area.area() as usize] }
    }

    pub fn width(&self) -> i32 {
        self.area.width.into()
    }

    pub fn height(&self) -> i32 {
        2 * i32::from(self.area.height)
    }

    /// Colours a pixel, if it is in the picture.
    pub fn set(&mut self, x: i32, y: i32, colour: Color) {
        if (0..self.width()).contains(&x) && (0..self.height()).contains(&y) {
            let index = y * self.width() + x;
            self.colours[index as usize] = colour;
        }
    }

    /// Draws with slopes in place of steps, for a map.
    pub fn draw_smooth(&self, painter: &mut Painter<'_>) {
        self.draw(painter);
        let halves = |x: i32, y: i32| {
            let (x, y) = (x.clamp(0, self.width() - 1), (2 * y).clamp(0, self.height() - 2));
            [y, y + 1].map(|y| self.colours[(y * self.width() + x) as usize])
        };
        for at in self.area.intersection(painter.buffer.area).positions() {
            let (x, y) = (i32::from(at.x - self.area.x), i32::from(at.y - self.area.y));
            if let Some(block) = Block::sloped(|right, down| halves(x + right, y + down)) {
                block.write(&mut painter.buffer[at]);
            }
        }
    }

    /// Each character's background is its lower pixel, so text written over it sits on the picture.
    pub fn draw(&self, painter: &mut Painter<'_>) {
        let width = usize::from(self.area.width);
        for at in self.area.intersection(painter.buffer.area).positions() {
            let index =
                2 * usize::from(at.y - self.area.y) * width + usize::from(at.x - self.area.x);
            let cell = &mut painter.buffer[at];
            match (self.colours[index], self.colours[index + width]) {
                (upper, lower) if upper == lower => cell.set_char(' ').set_bg(lower),
                // The terminal's own background cannot be a foreground colour.
                (Color::Reset, lower) => cell.set_char('▄').set_fg(lower).set_bg(Color::Reset),
                (upper, lower) => cell.set_char('▀').set_fg(upper).set_bg(lower),
            };
        }
    }
}
