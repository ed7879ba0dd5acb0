//! The board in characters, two to a cell: for small windows, monochrome and ASCII.
//!
//! Where there is colour, [`blocks`] draws the snakes.

use ratatui::style::Style;

use super::palette::is_faint;
use super::{Cell, Direction, Palette, Scene, Viewport, blocks};
use crate::ui::Painter;

struct Glyphs {
    /// Facing up, right, down and left.
    heads: [&'static str; 4],
    body: Stroke,
    path: Stroke,
    /// Joining up, right, down and left.
    tails: [&'static str; 4],
    food: &'static str,
    large_food: [[&'static str; 3]; 3],
    /// Fresh, and about to go.
    bonus: [&'static str; 2],
    obstacle: &'static str,
}

struct Stroke {
    across: &'static str,
    down: &'static str,
    /// Joining up and right, right and down, down and left, left and up.
    bends: [&'static str; 4],
}

const UNICODE: Glyphs = Glyphs {
    heads: ["°°", " :", "..", ": "],
    body: Stroke { across: "━━", down: "┃ ", bends: ["┗━", "┏━", "┓ ", "┛ "] },
    path: Stroke { across: "╌╌", down: "╎ ", bends: ["╰╌", "╭╌", "╮ ", "╯ "] },
    tails: ["╹ ", "╺━", "╻ ", "╸ "],
    food: "● ",
    large_food: [["▄█", "██", "█▄"], ["██"; 3], ["▀█", "██", "█▀"]],
    bonus: ["◆ ", "◇ "],
    obstacle: "▒▒",
};

const ASCII: Glyphs = Glyphs {
    heads: ["''", ":>", "..", "<:"],
    body: Stroke { across: "==", down: "||", bends: [r"\\", "//", r"\\", "//"] },
    path: Stroke { across: ". ", down: ". ", bends: [". "; 4] },
    tails: [r"\/", "-=", r"/\", "=-"],
    food: "()",
    large_food: [["/-", "--", r"-\"], ["| ", "  ", " |"], [r"\-", "--", "-/"]],
    bonus: ["$$", "$ "],
    obstacle: "##",
};

impl Stroke {
    fn joining(&self, one: Direction, other: Direction) -> &'static str {
        match (one as usize, other as usize) {
            (one, other) if (one + 1) % 4 == other => self.bends[one],
            (one, other) if (other + 1) % 4 == one => self.bends[other],
            _ if one.is_across() => self.across,
            _ => self.down,
        }
    }
}

pub fn draw(painter: &mut Painter<'_>, view: &Viewport, scene: &Scene<'_>, palette: &Palette) {
    let theme = painter.theme;
    let glyphs = if theme.ascii { &ASCII } else { &UNICODE };
    // A cell is this many pairs of characters each way, and its glyph is in the middle one.
    let pitch = view.scale / 2;
    let middle = (pitch - 1) / 2;
    let mut put = |cell: Cell, (across, down): (i32, i32), glyph: &str, style: Style| {
        let (left, top) = view.corner(cell);
        let (x, y) = (left + 2 * (middle + across), top / 2 + middle + down);
        if (0..view.area.width.into()).contains(&x) && (0..view.area.height.into()).contains(&y) {
            let (x, y) = (view.area.x + x as u16, view.area.y + y as u16);
            painter.buffer.set_stringn(x, y, glyph, 2, style);
        }
    };
    let span = -middle..pitch - middle;
    let whole_cell =
        || span.clone().flat_map(|down| span.clone().map(move |across| (across, down)));

    for cell in view.cells(scene.size) {
        whole_cell()
            .for_each(|place| put(cell, place, "  ", Style::new().bg(palette.ground(cell))));
    }
    for (cells, colour) in [(&scene.walls, palette.wall), (&scene.obstacles, palette.obstacle)] {
        for &cell in cells {
            let style = Style::new().fg(colour).bg(colour);
            whole_cell().for_each(|place| put(cell, place, glyphs.obstacle, style));
        }
    }
    // The parts of a large cell between its middle and a neighbour.
    let reach = |link: Direction| {
        let (across, down) = link.offset();
        let places = (1..pitch).map(move |distance| (across * distance, down * distance));
        places.filter(|(x, y)| span.contains(x) && span.contains(y))
    };
    let planned = scene.path_segments();
    for step in planned.filter(|step| scene.bodies.iter().all(|it| !it.cells.contains(&step.cell)))
    {
        let mut put = |place, one, other| {
            put(step.cell, place, glyphs.path.joining(one, other), Style::new().fg(palette.path));
        };
        step.links().for_each(|link| reach(link).for_each(|place| put(place, link, link)));
        if let Some(to_tail) = step.to_tail {
            put((0, 0), step.to_head.unwrap_or(to_tail), to_tail);
        }
    }
    for &cell in scene.food {
        let style = Style::new().fg(palette.food).bold();
        let part = |at: i32| usize::from(at > span.start) + usize::from(at == span.end - 1);
        for place @ (across, down) in whole_cell() {
            let glyph =
                if pitch == 1 { glyphs.food } else { glyphs.large_food[part(down)][part(across)] };
            put(cell, place, glyph, style);
        }
    }
    if let Some((cell, left)) = scene.bonus {
        let glyph = glyphs.bonus[usize::from(is_faint(left))];
        let style = Style::new().fg(palette.bonus(left)).bold();
        whole_cell().for_each(|place| put(cell, place, glyph, style));
    }
    for body in &scene.bodies {
        if theme.has_pixels() {
            blocks::draw(body, palette, |cell, glyphs, style| put(cell, (0, 0), glyphs, style));
            continue;
        }
        let colours = palette.skin(body.colour);
        for segment in body.segments() {
            let skin = Style::new().fg(colours.spine).bg(colours.of(&segment));
            for link in segment.links() {
                let straight = glyphs.body.joining(link, link);
                reach(link).for_each(|place| put(segment.cell, place, straight, skin));
            }
            let face = if theme.is_mono() { skin.reversed() } else { skin.fg(palette.eye) }.bold();
            let (glyph, style) = match (segment.to_head, segment.to_tail) {
                (None, _) if body.has_crashed => ("xx", face.bg(palette.crashed)),
                (None, _) => (glyphs.heads[body.heading as usize], face),
                (Some(to_head), None) => (glyphs.tails[to_head as usize], skin),
                (Some(to_head), Some(to_tail)) => (glyphs.body.joining(to_head, to_tail), skin),
            };
            put(segment.cell, (0, 0), glyph, style);
            if let Some(mark) = body.mark_on(&segment) {
                put(segment.cell, (0, 0), mark.encode_utf8(&mut [0; 4]), skin.bold());
            }
        }
    }
}
