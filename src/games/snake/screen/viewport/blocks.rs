//! A snake in block characters, two to a cell.
//!
//! A character has room for one edge each way, so the body lies in the lower left of its cell. The
//! margin above and to the right keeps its coils apart.

use ratatui::style::Style;

use super::{Body, Cell, Direction, Palette};

/// Facing up, right, down and left.
const EYES: [&str; 4] = ["••", " :", "••", ": "];
/// Joining up, right, down and left.
const TAILS: [&str; 4] = ["▜▘", "▗▄", "▗▖", "▄▖"];

/// Gives `put` the glyphs of each cell, to go over the ground.
pub fn draw(body: &Body<'_>, palette: &Palette, mut put: impl FnMut(Cell, &str, Style)) {
    let skin = palette.skin(body.colour);
    for segment in body.segments() {
        let (cell, colour) = (segment.cell, skin.of(&segment));
        let joins = |way| segment.links().any(|link| link == way);
        let glyphs = match (segment.to_head, segment.to_tail) {
            (None, _) => {
                let (eyes, face) = match body.has_crashed {
                    true => ("××", palette.crashed),
                    false => (EYES[body.heading as usize], colour),
                };
                put(cell, eyes, Style::new().fg(palette.eye).bg(face).bold());
                continue;
            }
            (Some(to_head), None) => TAILS[to_head as usize],
            _ => match (joins(Direction::Up), joins(Direction::Right)) {
                (true, true) => "██",
                (true, false) => "█▌",
                (false, true) => "▆▆",
                (false, false) => "▆▖",
            },
        };
        // Where it crosses itself or the path, what was there must not show through.
        put(cell, glyphs, Style::new().fg(colour).bg(palette.ground(cell)).not_bold());
        if let Some(mark) = body.mark_on(&segment) {
            put(cell, mark.encode_utf8(&mut [0; 4]), Style::new().fg(skin.spine).bg(colour).bold());
        }
    }
}
