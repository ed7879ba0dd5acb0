//! The board in coloured pixels.

use ratatui::style::Color;

use super::{
    Cell, Direction, Palette, Segment, Snake, Viewport, has_crashed, path_segments, segments,
};
use crate::ui::{Painter, Pixels};

/// The head is wider than the body by this many pixels on each side.
const HEAD_OVERHANG: i32 = 1;

pub fn draw(
    painter: &mut Painter<'_>,
    view: &Viewport,
    snake: &Snake,
    path: &[Cell],
    palette: &Palette,
) {
    let gap = if view.scale == 1 { 0 } else { view.scale / 4 };
    let pixels = Pixels::new(view.area, palette.wall);
    let mut picture =
        Picture { pixels, view, palette, thickness: view.scale - gap, margin: gap / 2 };
    for cell in view.cells(snake.size()) {
        let (x, y) = view.corner(cell);
        picture.pixels.rectangle(x, y, view.scale, view.scale, palette.ground(cell));
    }
    snake.obstacles().iter().for_each(|&cell| picture.obstacle(cell));
    path_segments(snake, path).for_each(|step| picture.path(&step));
    snake.food().iter().for_each(|&cell| picture.food(cell));
    if gap > 0 {
        segments(snake).for_each(|segment| picture.shadow(&segment));
    }
    for segment in segments(snake) {
        let is_crashed_head = segment.number == 0 && has_crashed(snake);
        picture.segment(
            &segment,
            if is_crashed_head { palette.crashed } else { palette.skin(&segment) },
        );
    }
    if view.scale > 1 {
        picture.face(snake.head(), snake.heading(), !has_crashed(snake));
    }
    picture.pixels.draw(painter);
}

struct Picture<'a> {
    pixels: Pixels,
    view: &'a Viewport,
    palette: &'a Palette,
    /// The body is narrower than a cell, so that its coils stay apart.
    thickness: i32,
    margin: i32,
}

impl Picture<'_> {
    /// The top left pixel of the body in a cell.
    fn corner(&self, cell: Cell) -> (i32, i32) {
        let (x, y) = self.view.corner(cell);
        (x + self.margin, y + self.margin)
    }

    fn disc(&mut self, (x, y): (i32, i32), diameter: i32, colour: Color) {
        let radius = diameter as f32 / 2.0;
        self.pixels.ellipse((x as f32 + radius, y as f32 + radius), (radius, radius), colour);
    }

    fn obstacle(&mut self, cell: Cell) {
        let ((x, y), side) = (self.view.corner(cell), self.view.scale);
        self.pixels.rectangle(x, y, side, side, self.palette.obstacle);
    }

    fn food(&mut self, cell: Cell) {
        // A disc under four pixels across is a square.
        let diameter = self.thickness.max(4).min(self.view.scale);
        self.disc(self.corner(cell), diameter, self.palette.food);
    }

    fn segment(&mut self, segment: &Segment, colour: Color) {
        self.stroke(segment, self.taper(segment), 0, colour);
        if segment.to_head.is_none() && self.view.scale > 1 {
            let (x, y) = self.corner(segment.cell);
            self.disc(
                (x - HEAD_OVERHANG, y - HEAD_OVERHANG),
                self.thickness + 2 * HEAD_OVERHANG,
                colour,
            );
        }
    }

    /// Fills out the body towards the next coil, in a shade that keeps the two apart.
    fn shadow(&mut self, segment: &Segment) {
        self.stroke(segment, self.taper(segment), 1, self.palette.shadow);
    }

    fn taper(&self, segment: &Segment) -> i32 {
        if segment.to_tail.is_none() { self.thickness / 5 } else { 0 }
    }

    fn path(&mut self, step: &Segment) {
        self.stroke(step, (self.thickness - 1) / 2, 0, self.palette.path);
    }

    /// Draws a segment that is narrower than the body by `inset` on either side, and `shift`
    /// pixels to the right and down.
    fn stroke(&mut self, segment: &Segment, inset: i32, shift: i32, colour: Color) {
        let ((left, top), (x, y)) = (self.view.corner(segment.cell), self.corner(segment.cell));
        let (x, y, thickness) = (x + inset, y + inset, self.thickness - 2 * inset);
        self.disc((x + shift, y + shift), thickness, colour);

        // Each link runs from the middle of the body to the edge of the cell.
        let near = self.margin + self.thickness / 2;
        let far = self.view.scale - near;
        for link in segment.links() {
            let (x, y, width, height) = match link {
                Direction::Left => (left, y, near, thickness),
                Direction::Right => (left + near, y, far, thickness),
                Direction::Up => (x, top, thickness, near),
                Direction::Down => (x, top + near, thickness, far),
            };
            self.pixels.rectangle(x + shift, y + shift, width, height, colour);
        }
    }

    fn face(&mut self, head: Cell, heading: Direction, with_tongue: bool) {
        let ((x, y), thickness) = (self.corner(head), self.thickness);
        // A square, placed as on a head that faces right.
        let mut spot = |forward: i32, sideways: i32, side: i32, colour: Color| {
            let backward = thickness - forward - side;
            let (across, down) = match heading {
                Direction::Right => (forward, sideways),
                Direction::Left => (backward, sideways),
                Direction::Down => (sideways, forward),
                Direction::Up => (sideways, backward),
            };
            self.pixels.rectangle(x + across, y + down, side, side, colour);
        };
        let (eye, inset) = (1 + thickness / 8, thickness / 5);
        spot(thickness / 2, inset, eye, self.palette.eye);
        spot(thickness / 2, thickness - inset - eye, eye, self.palette.eye);
        if with_tongue {
            let width = 2 - thickness % 2;
            spot(thickness + HEAD_OVERHANG, (thickness - width) / 2, width, self.palette.obstacle);
        }
    }
}
