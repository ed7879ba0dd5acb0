//! The board in smooth shapes.

use ratatui::layout::Position;
use ratatui::style::{Color, Style};

use super::scene::Segment;
use super::{Body, Cell, Direction, Palette, Scene, Viewport};
use crate::ui::{Painter, Shape, Shapes};

/// Radii, as shares of a cell. The body is narrower than its cell, so that its coils stay apart.
const BODY: f32 = 0.375;
const TAIL: f32 = 0.25;
const HEAD: f32 = 0.54;
const FOOD: f32 = 0.44;
const PATH: f32 = 0.125;
/// Of an eye and of the tongue, which are never less than a pixel across.
const SPOT: f32 = 0.08;
/// How far the eyes are to each side of the head's middle, and how far ahead the tongue is.
const EYES_APART: f32 = 0.2;
const TONGUE_AHEAD: f32 = 0.6;

pub fn draw(painter: &mut Painter<'_>, view: &Viewport, scene: &Scene<'_>, palette: &Palette) {
    let shapes = Shapes::new(view.area, palette.wall);
    let mut picture = Picture { shapes, view, palette, side: view.scale as f32 };
    view.cells(scene.size).for_each(|cell| picture.block(cell, palette.ground(cell)));
    scene.walls.iter().for_each(|&cell| picture.block(cell, palette.wall));
    scene.obstacles.iter().for_each(|&cell| picture.block(cell, palette.obstacle));
    scene.path_segments().for_each(|step| picture.stroke(&step, PATH, palette.path));
    scene.food.iter().for_each(|&cell| picture.disc(cell, FOOD, palette.food));
    if let Some((cell, left)) = scene.bonus {
        picture.bonus(cell, left);
    }
    scene.bodies.iter().for_each(|body| picture.body(body));
    picture.shapes.draw_crisp(painter);
    if !picture.is_tiny() {
        let living = scene.bodies.iter().filter(|body| !body.has_crashed);
        living.for_each(|body| picture.marks(painter, body));
    }
}

struct Picture<'a> {
    shapes: Shapes,
    view: &'a Viewport,
    palette: &'a Palette,
    /// Of a cell, in pixels.
    side: f32,
}

impl Picture<'_> {
    /// Whether a cell is one pixel, and so has no shape.
    fn is_tiny(&self) -> bool {
        self.view.scale == 1
    }

    fn centre(&self, cell: Cell) -> (f32, f32) {
        let (x, y) = self.view.corner(cell);
        (x as f32 + self.side / 2.0, y as f32 + self.side / 2.0)
    }

    fn block(&mut self, cell: Cell, colour: Color) {
        self.shapes.fill(Shape::square(self.centre(cell), self.side / 2.0), colour);
    }

    fn disc(&mut self, cell: Cell, radius: f32, colour: Color) {
        match self.is_tiny() {
            true => self.block(cell, colour),
            false => self.shapes.fill(Shape::circle(self.centre(cell), radius * self.side), colour),
        }
    }

    /// A diamond that starts a little wider than its cell, and shrinks.
    fn bonus(&mut self, cell: Cell, left: f32) {
        let (reach, colour) = (self.side * (0.4 + 0.4 * left), self.palette.bonus(left));
        match self.is_tiny() {
            true => self.block(cell, colour),
            false => self.shapes.fill(Shape::diamond(self.centre(cell), reach), colour),
        }
    }

    fn body(&mut self, body: &Body<'_>) {
        let skin = self.palette.skin(body.colour);
        for segment in body.segments() {
            let radius = if segment.to_tail.is_none() { TAIL } else { BODY };
            self.stroke(&segment, radius, skin.of(&segment));
        }
        self.disc(body.head, HEAD, if body.has_crashed { self.palette.crashed } else { skin.head });
        if !self.is_tiny() {
            self.face(body.head, body.heading, !body.has_crashed);
        }
    }

    /// Writes a snake's mark on the middle of its body.
    fn marks(&self, painter: &mut Painter<'_>, body: &Body<'_>) {
        let (skin, area) = (self.palette.skin(body.colour), self.view.area);
        for segment in body.segments() {
            let ((x, y), half) = (self.view.corner(segment.cell), self.view.scale / 2);
            let place = [x + half, (y + half).div_euclid(2)].map(u16::try_from);
            if let (Some(mark), [Ok(x), Ok(y)]) = (body.mark_on(&segment), place)
                && let at = Position::new(area.x + x, area.y + y)
                && let Some(cell) = painter.buffer.cell_mut(at).filter(|_| area.contains(at))
            {
                cell.set_char(mark)
                    .set_style(Style::new().fg(skin.spine).bg(skin.of(&segment)).bold());
            }
        }
    }

    /// A round joint in the middle of a cell, with a link to each edge that the segment crosses.
    fn stroke(&mut self, segment: &Segment, radius: f32, colour: Color) {
        self.disc(segment.cell, radius, colour);
        let ((x, y), radius, half) =
            (self.centre(segment.cell), radius * self.side, self.side / 2.0);
        for link in segment.links() {
            let (corner, size) = match link {
                Direction::Left => ((x - half, y - radius), (half, 2.0 * radius)),
                Direction::Right => ((x, y - radius), (half, 2.0 * radius)),
                Direction::Up => ((x - radius, y - half), (2.0 * radius, half)),
                Direction::Down => ((x - radius, y), (2.0 * radius, half)),
            };
            self.shapes.fill(Shape::rectangle(corner, size), colour);
        }
    }

    fn face(&mut self, head: Cell, heading: Direction, with_tongue: bool) {
        let ((x, y), side) = (self.centre(head), self.side);
        let size = (2.0 * SPOT * side).round().max(1.0);
        // Whole pixels, as anything finer would be lost in the middle of a character.
        let snap = |middle: f32| (middle - size / 2.0).round();
        let mut spot = |forward: f32, sideways: f32, colour: Color| {
            let (across, down) = match heading {
                Direction::Right => (forward, sideways),
                Direction::Left => (-forward, sideways),
                Direction::Down => (sideways, forward),
                Direction::Up => (sideways, -forward),
            };
            let corner = (snap(x + across * side), snap(y + down * side));
            self.shapes.fill(Shape::rectangle(corner, (size, size)), colour);
        };
        // They are at least a pixel apart.
        let apart = EYES_APART.max(1.01 / side);
        spot(SPOT, -apart, self.palette.eye);
        spot(SPOT, apart, self.palette.eye);
        if with_tongue {
            spot(TONGUE_AHEAD, 0.0, self.palette.obstacle);
        }
    }
}
