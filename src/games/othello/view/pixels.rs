//! The board in pixels: felt, grid lines and round discs.

use ratatui::layout::Rect;
use ratatui::style::Color as Paint;

use super::{CURSOR, FELT, GRID, LAST_MOVE, LEGAL, Scene, paint_of};
use crate::games::othello::{Color, Square, Squares};
use crate::ui::{Painter, Pixels, Theme};

/// From this pitch a disc has room for a margin of felt, a shadow and a mark.
const ROOMY: i32 = 8;
const THREATENED: Paint = Paint::Indexed(178);

struct Canvas {
    pixels: Pixels,
    pitch: i32,
}

pub fn draw(painter: &mut Painter<'_>, area: Rect, pitch: u16, scene: &Scene<'_>) {
    let paper = painter.theme.text.bg.unwrap_or(Paint::Reset);
    let mut canvas = Canvas { pixels: Pixels::new(area, paper), pitch: pitch.into() };
    let side = 8 * canvas.pitch + 1;
    canvas.pixels.rectangle(0, 0, side, side, FELT);
    Squares::ALL.for_each(|square| canvas.frame(square, GRID));

    let (mover, legal, threatened) =
        (scene.board.position.turn(), scene.legal(), scene.threatened());
    for square in Squares::ALL {
        let is_roomy = canvas.pitch >= ROOMY;
        if threatened.contains(square) && !is_roomy {
            canvas.tint(square, THREATENED);
        }
        if let Some((color, width)) = scene.face(square) {
            canvas.disc(square, color, width);
        }
        if let Some(tag) = scene.tag(square) {
            canvas.tint(square, Theme::ground(tag.tone).unwrap_or(FELT));
        } else if (threatened.contains(square) && is_roomy)
            || (legal.contains(square) && scene.cursor == Some(square))
        {
            canvas.dot(square, paint_of(mover));
        } else if legal.contains(square) {
            canvas.dot(square, LEGAL);
        } else if scene.is_last_move(square) && is_roomy {
            canvas.dot(square, LAST_MOVE);
        } else if scene.is_last_move(square) {
            canvas.frame(square, LAST_MOVE);
        }
    }
    if let Some(cursor) = scene.cursor {
        canvas.frame(cursor, CURSOR);
    }
    canvas.pixels.draw(painter);
}

impl Canvas {
    fn corner(&self, square: Square) -> (i32, i32) {
        (i32::from(square.column()) * self.pitch, i32::from(square.row()) * self.pitch)
    }

    fn centre(&self, square: Square) -> (f32, f32) {
        let ((x, y), half) = (self.corner(square), (self.pitch + 1) as f32 / 2.0);
        (x as f32 + half, y as f32 + half)
    }

    fn frame(&mut self, square: Square, paint: Paint) {
        let (x, y) = self.corner(square);
        for edge in [0, self.pitch] {
            self.pixels.rectangle(x, y + edge, self.pitch + 1, 1, paint);
            self.pixels.rectangle(x + edge, y, 1, self.pitch + 1, paint);
        }
    }

    fn tint(&mut self, square: Square, paint: Paint) {
        let (x, y) = self.corner(square);
        self.pixels.rectangle(x + 1, y + 1, self.pitch - 1, self.pitch - 1, paint);
    }

    fn disc(&mut self, square: Square, color: Color, width: f32) {
        let margin = if self.pitch >= ROOMY { 1.0 } else { 0.0 };
        let (centre, radius) = (self.centre(square), (self.pitch - 1) as f32 / 2.0 - margin);
        let radii = ((radius * width).max(0.6), radius);
        self.pixels.ellipse(centre, radii, paint_of(color));
        if self.pitch >= ROOMY {
            // A lit face over a darker rim makes the disc look solid.
            let [rim, face] =
                if color == Color::Black { [16, 234] } else { [250, 231] }.map(Paint::Indexed);
            self.pixels.ellipse(centre, radii, rim);
            self.pixels.ellipse(
                (centre.0 - 0.4, centre.1 - 0.4),
                (radii.0 - 0.55, radius - 0.55),
                face,
            );
        }
    }

    fn dot(&mut self, square: Square, paint: Paint) {
        let radius = (self.pitch as f32 / 8.0).max(if self.pitch % 2 == 0 && self.pitch < ROOMY {
            0.6
        } else {
            1.0
        });
        self.pixels.ellipse(self.centre(square), (radius, radius), paint);
    }
}
