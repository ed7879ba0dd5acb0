//! What a newcomer sees first: the name of the game over the world.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style};

use super::lettering;
use super::new_game::load;
use crate::games::warzone::atlas::SEA;
use crate::games::warzone::map::{self, Map};
use crate::ui::Painter;

const GOLD: [u8; 4] = [229, 221, 214, 208];

pub fn backdrop() -> Option<Arc<Map>> {
    load(map::bundled_names()[0]).ok()
}

/// Writes the name at the top of `area`, and returns what is left for the map.
pub fn draw(painter: &mut Painter<'_>, area: Rect) -> Rect {
    let rows = match area.height {
        ..12 => 1,
        12..30 if painter.theme.ascii => 1,
        12..30 => lettering::ROWS,
        _ => 2 * lettering::ROWS + 1,
    };
    let [name, map] = Layout::vertical([Length(rows), Fill(1)]).areas(area);
    painter.fill(name, Style::new().bg(SEA));
    lettering::draw(painter, name, "WARZONE", &GOLD.map(Color::Indexed));
    map
}
