//! The board in smooth shapes: a blue frame with round holes, and discs that fall behind it.

use ratatui::style::{Color, Style};
use ratatui::text::Span;

use super::super::setup::Colour;
use super::{BoardView, Disc, DiscShades, Emphasis, FRAME, HOLE, WHITE};
use crate::ui::{Painter, Shape, Shapes, Theme};

/// The frame around a lit disc.
const LIT_FRAME: Color = Color::Rgb(176, 212, 250);
/// From this size of cell, a disc's mark is a shape and not a character.
const DETAILED: i32 = 10;
/// From this size of cell, a disc has a core inside its blended edge.
const BLENDED: i32 = 6;
/// A disc's radius, as a share of its cell.
const RADIUS: f32 = 0.42;
const SMALL_RADIUS: f32 = 0.4;
/// A mark's reach, as a share of that radius.
const MARK: f32 = 0.42;
/// The thickness in pixels of a disc's outline.
const OUTLINE: f32 = 1.0;

pub fn draw(view: &BoardView, painter: &mut Painter<'_>, discs: &[Disc]) {
    let theme = painter.theme;
    let mut shapes = Shapes::new(view.whole(), theme.text.bg.unwrap_or(Color::Reset));
    let (width, top) = (f32::from(view.frame.width), f32::from(2 * view.header.height));
    shapes.fill(Shape::rectangle((0.0, top), (width, f32::from(2 * view.frame.height))), FRAME);
    for disc in discs.iter().filter(|disc| disc.emphasis == Emphasis::Lit) {
        let cell = Shape::square(centre(view, disc.column, disc.height), view.pitch() as f32 / 2.0);
        shapes.fill(cell, LIT_FRAME);
    }
    for (column, row) in view.size.cells() {
        shapes.fill(circle(view, column, row as f32, 0.0), HOLE);
    }
    for disc in discs {
        // A falling disc shows through two holes, or through one and above the frame.
        let (lower, upper) = (disc.height.floor(), disc.height.ceil());
        for row in [lower].into_iter().chain((upper > lower).then_some(upper)) {
            let window = match row < view.size.rows() as f32 {
                true => circle(view, disc.column, row, 0.0),
                false => Shape::rectangle((0.0, 0.0), (width, top)),
            };
            for (shape, colour) in layers(view, disc, &theme) {
                shapes.fill_within(shape, window, colour);
            }
        }
    }
    if view.pitch() >= BLENDED {
        shapes.draw(painter)
    } else {
        shapes.draw_crisp(painter)
    }
    discs.iter().for_each(|disc| sign(view, painter, disc));
}

/// It is in the middle of a column, where a disc comes out roundest. A small disc sits lower, so
/// that it fills the character with its mark.
fn centre(view: &BoardView, column: usize, height: f32) -> (f32, f32) {
    let (x, y) = view.centre(column, height);
    (x as f32 + 0.5, y as f32 + if view.pitch() < BLENDED { 0.5 } else { 0.0 })
}

/// A disc or a hole, less `inset`.
fn circle(view: &BoardView, column: usize, height: f32, inset: f32) -> Shape {
    let share = if view.pitch() < BLENDED { SMALL_RADIUS } else { RADIUS };
    Shape::circle(centre(view, column, height), share * view.pitch() as f32 - inset)
}

/// The shapes of a disc, from the back to the front.
fn layers(view: &BoardView, disc: &Disc, theme: &Theme) -> Vec<(Shape, Color)> {
    let shades = DiscShades::of(disc.colour, theme);
    let body = |inset| circle(view, disc.column, disc.height, inset);
    let (face, ink) = match disc.emphasis {
        Emphasis::Planned(_) if view.pitch() < DETAILED => return vec![(body(0.0), shades.dimmed)],
        Emphasis::Planned(_) => return vec![(body(0.0), shades.edge), (body(OUTLINE), HOLE)],
        emphasis => face_and_ink(emphasis, &shades),
    };
    let mut layers = vec![(body(0.0), face)];
    if view.pitch() >= DETAILED {
        let middle = centre(view, disc.column, disc.height);
        let reach = MARK * RADIUS * view.pitch() as f32;
        let mark = match disc.colour {
            Colour::Red => Shape::circle(middle, reach),
            Colour::Yellow => Shape::triangle((middle.0, middle.1 - reach / 4.0), reach),
            Colour::Green => Shape::square(middle, reach),
        };
        layers.push((mark, ink));
    }
    layers
}

/// The colours of a played disc and of its mark.
fn face_and_ink(emphasis: Emphasis, shades: &DiscShades) -> (Color, Color) {
    match emphasis {
        Emphasis::Dimmed => (shades.dimmed, shades.edge),
        Emphasis::Last | Emphasis::Lit => (shades.face, Theme::ON_FILL),
        Emphasis::Plain | Emphasis::Planned(_) => (shades.face, shades.edge),
    }
}

/// Writes the character in the middle of a disc: its sign, or its mark if the disc is small.
fn sign(view: &BoardView, painter: &mut Painter<'_>, disc: &Disc) {
    let shades = DiscShades::of(disc.colour, &painter.theme);
    let (text, (paper, ink)) = match disc.emphasis {
        Emphasis::Planned(Some(sign)) if view.pitch() < DETAILED => {
            (sign.to_string(), (shades.dimmed, WHITE))
        }
        Emphasis::Planned(Some(sign)) => (sign.to_string(), (HOLE, shades.face)),
        Emphasis::Planned(None) => return,
        _ if view.pitch() >= DETAILED || disc.height.fract() != 0.0 => return,
        emphasis => {
            let mark = painter.theme.player(disc.colour as usize).mark;
            (mark.to_owned(), face_and_ink(emphasis, &shades))
        }
    };
    if let Some(middle) = view.character(view.centre(disc.column, disc.height)) {
        painter.line(middle, Span::styled(text, Style::new().fg(ink).bg(paper).bold()));
    }
}
