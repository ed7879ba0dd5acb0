//! The board in coloured pixels.

use ratatui::layout::Position;
use ratatui::style::{Color, Style};

use super::scene::Segment;
use super::{Body, Cell, Direction, Palette, Scene, Viewport};
use crate::ui::{Painter, Pixels};

/// The head is wider than the body by this many pixels on each side.
const HEAD_OVERHANG: i32 = 1;

pub fn draw(painter: &mut Painter<'_>, view: &Viewport, scene: &Scene<'_>, palette: &Palette) {
    let gap = if view.scale == 1 { 0 } else { view.scale / 4 };
    let pixels = Pixels::new(view.area, palette.wall);
    let mut picture =
        Picture { pixels, view, palette, thickness: view.scale - gap, margin: gap / 2 };
    for cell in view.cells(scene.size) {
        let (x, y) = view.corner(cell);
        picture.pixels.rectangle(x, y, view.scale, view.scale, palette.ground(cell));
    }
    scene.walls.iter().for_each(|&cell| picture.block(cell, palette.wall));
    scene.obstacles.iter().for_each(|&cell| picture.block(cell, palette.obstacle));
    scene.path_segments().for_each(|step| picture.path(&step));
    scene.food.iter().for_each(|&cell| picture.food(cell));
    if let Some((cell, left)) = scene.bonus {
        picture.bonus(cell, left);
    }
    scene.bodies.iter().for_each(|body| picture.body(body));
    picture.pixels.draw(painter);
    if gap > 0 {
        let living = scene.bodies.iter().filter(|body| !body.has_crashed);
        living.for_each(|body| picture.marks(painter, body));
    }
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

    fn block(&mut self, cell: Cell, colour: Color) {
        let ((x, y), side) = (self.view.corner(cell), self.view.scale);
        self.pixels.rectangle(x, y, side, side, colour);
    }

    /// A diamond that starts a little wider than its cell, and shrinks.
    fn bonus(&mut self, cell: Cell, left: f32) {
        let ((x, y), side) = (self.view.corner(cell), self.view.scale);
        let middle = (side - 1) as f32 / 2.0;
        let radius = side as f32 * (0.3 + 0.35 * left);
        for (across, down) in
            (-1..=side).flat_map(|across| (-1..=side).map(move |down| (across, down)))
        {
            if (across as f32 - middle).abs() + (down as f32 - middle).abs() <= radius {
                self.pixels.set(x + across, y + down, self.palette.bonus(left));
            }
        }
    }

    fn body(&mut self, body: &Body<'_>) {
        let skin = self.palette.skin(body.colour);
        if self.thickness < self.view.scale {
            body.segments().for_each(|segment| self.shadow(&segment, skin.shadow));
        }
        for segment in body.segments() {
            let is_crashed_head = segment.number == 0 && body.has_crashed;
            self.segment(
                &segment,
                if is_crashed_head { self.palette.crashed } else { skin.of(&segment) },
            );
        }
        if self.view.scale > 1 {
            self.face(body.head, body.heading, !body.has_crashed);
        }
    }

    /// Writes a snake's mark on the middle of its body.
    fn marks(&self, painter: &mut Painter<'_>, body: &Body<'_>) {
        let (skin, area) = (self.palette.skin(body.colour), self.view.area);
        for segment in body.segments() {
            let (x, y) = self.corner(segment.cell);
            let place =
                [x + self.thickness / 2, (y + (self.thickness - 1) / 2) / 2].map(u16::try_from);
            if let (Some(mark), [Ok(x), Ok(y)]) = (body.mark_on(&segment), place)
                && let at = Position::new(area.x + x, area.y + y)
                && let Some(cell) = painter.buffer.cell_mut(at).filter(|_| area.contains(at))
            {
                cell.set_char(mark)
                    .set_style(Style::new().fg(skin.spine).bg(skin.of(&segment)).bold());
            }
        }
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
    fn shadow(&mut self, segment: &Segment, colour: Color) {
        self.stroke(segment, self.taper(segment), 1, colour);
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
