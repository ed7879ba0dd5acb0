//! The board in smooth shapes: felt, grid lines and round discs.

use ratatui::layout::Rect;
use ratatui::style::{Color as Paint, Stylize};

use super::{BoardView, CURSOR, FELT, LAST_MOVE, LEGAL, Scene, paint_of};
use crate::games::othello::{Square, Squares};
use crate::ui::{Painter, Shape, Shapes, Theme};

/// Near to the felt, as a character that has a disc's edge has only one colour left for both.
const GRID: Paint = Paint::Rgb(33, 108, 75);
/// From this pitch a dot is round. Below it, it is one pixel.
const ROOMY: u16 = 10;
/// Radii, as shares of the pitch.
const DISC: f32 = 0.41;
const DOT: f32 = 0.15;
/// Half the thickness in pixels of a disc that is seen edge on.
const EDGE: f32 = 0.4;

pub fn draw(painter: &mut Painter<'_>, view: &BoardView, pitch: u16, scene: &Scene<'_>) {
    let mut shapes = Shapes::new(view.area, painter.theme.text.bg.unwrap_or(Paint::Reset));
    let (side, spare_column) = (f32::from(8 * pitch + 1), f32::from(pitch % 2));
    shapes.fill(Shape::rectangle((0.0, 0.0), (side - spare_column, side)), GRID);

    let (inside, radius) = (f32::from(pitch - 1), DISC * f32::from(pitch));
    let mut written_dots = Vec::new();
    for square in Squares::ALL {
        let (middle @ (x, y), face) = (centre(square, pitch), scene.face(square));
        let ground = match scene.tag(square).and_then(|tag| Theme::ground(tag.tone)) {
            _ if scene.cursor == Some(square) => CURSOR,
            tone => tone.unwrap_or(FELT),
        };
        // A tint takes whole characters, which leaves them a colour for a disc's edge.
        let width = if ground == FELT { inside } else { inside + spare_column };
        shapes.fill(Shape::rectangle((x - width / 2.0, y - inside / 2.0), (width, inside)), ground);
        if let Some((color, share)) = face {
            shapes.fill(
                Shape::ellipse(middle, ((radius * share).max(EDGE), radius)),
                paint_of(color),
            );
        }
        match dot(scene, square) {
            Some(paint) if pitch >= ROOMY => {
                shapes.fill(Shape::circle(middle, DOT * f32::from(pitch)), paint);
            }
            // No block has a spot in its middle.
            Some(paint) if y % 2.0 == 1.0 => written_dots.push((view.middle(square), paint)),
            Some(paint) => shapes.fill(Shape::square(middle, 0.5), paint),
            None => {}
        }
    }
    // Beside a small disc, a blended edge is a whisker as long as a character is wide.
    if pitch >= ROOMY {
        shapes.draw(painter);
    } else {
        shapes.draw_crisp(painter);
    }
    for (at, paint) in written_dots {
        painter.line(Rect::new(at.x, at.y, 1, 1), "■".fg(paint));
    }
}

/// It is in the middle of a column, where a disc comes out roundest.
fn centre(square: Square, pitch: u16) -> (f32, f32) {
    let start = |index: u8| f32::from(u16::from(index) * pitch) + 0.5;
    (start(square.column()) + f32::from(pitch / 2), start(square.row()) + f32::from(pitch) / 2.0)
}

/// The colour of the dot that marks a legal move, a disc that it would flip, or the last move.
fn dot(scene: &Scene<'_>, square: Square) -> Option<Paint> {
    let mover = paint_of(scene.board.position.turn());
    match scene.legal().contains(square) {
        _ if scene.tag(square).is_some() => None,
        true if scene.cursor == Some(square) => Some(mover),
        true => Some(LEGAL),
        false if scene.threatened().contains(square) => Some(mover),
        false => scene.is_last_move(square).then_some(LAST_MOVE),
    }
}
