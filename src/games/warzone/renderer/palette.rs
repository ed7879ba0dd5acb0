//! The colours of the picture, which paints its own background in every theme.

use ratatui::style::{Color, Style};

use super::land::TINTS;
use super::scene::Holding;
use crate::games::warzone::map::ContinentId;
use crate::ui::Theme;

pub const SEA: Color = Color::Indexed(17);
pub const LANE: Color = Color::Indexed(110);
pub const LANE_OVER_LAND: Color = Color::Indexed(241);
/// Between territories that no tint could tell apart.
pub const SEAM: Color = Color::Indexed(241);
pub const BRIDGE: Color = Color::Indexed(187);
pub const HIGHLIGHT: Color = Color::Indexed(231);
pub const TEXT: Color = Theme::ON_FILL;
pub const LABEL: Color = Color::Indexed(236);
/// For a territory without armies, so that those with some stand out.
pub const VACANT: Color = Color::Indexed(239);
/// Behind the text of the selection's neighbours.
pub const NEIGHBOUR_BACKGROUND: Color = Color::Indexed(235);
pub const TARGET: Color = Color::Indexed(226);
pub const MOVE: Color = Color::Indexed(16);
/// A battle's fire, from its centre outwards.
pub const FIRE: [u8; 4] = [231, 226, 208, 196];

const UNOWNED: [u8; TINTS] = [144, 187, 101, 143];

/// For each continent in turn: its shallows, and its land while that has no owners.
const CONTINENTS: [(u8, [u8; TINTS]); 9] = [
    (58, [185, 228, 143, 186]),
    (88, [174, 217, 167, 210]),
    (25, [74, 117, 68, 111]),
    (94, [215, 223, 173, 180]),
    (22, [114, 151, 71, 108]),
    (90, [176, 219, 133, 182]),
    (23, [80, 123, 37, 116]),
    (239, [250, 254, 247, 252]),
    (56, [141, 183, 98, 147]),
];

/// Each player's fill in any theme, with a lighter, a darker and another near it.
const PLAYERS: [[u8; TINTS]; 11] = [
    [74, 117, 68, 111],
    [174, 217, 167, 210],
    [108, 151, 71, 114],
    [179, 222, 178, 221],
    [140, 183, 134, 141],
    [250, 254, 247, 252],
    [75, 117, 33, 111],
    [214, 222, 208, 215],
    [36, 79, 35, 43],
    [229, 230, 227, 187],
    [175, 218, 169, 211],
];

/// A deep shade of each of [`PLAYERS`], which stands out on any of them.
const ATTACKS: [u8; PLAYERS.len()] = [21, 160, 28, 130, 91, 240, 21, 166, 23, 100, 162];

/// How a continent's caption is written, for lists that want to match the picture.
pub fn continent_style(id: ContinentId) -> Style {
    Style::new().fg(bare_land(id, 1)).bg(shallows(id))
}

pub fn surf(id: ContinentId) -> Color {
    bare_land(id, 2)
}

pub fn shallows(id: ContinentId) -> Color {
    Color::Indexed(CONTINENTS[id.index() % CONTINENTS.len()].0)
}

pub fn land(theme: &Theme, continent: ContinentId, holding: Option<Holding>, tint: usize) -> Color {
    holding.map_or(bare_land(continent, tint), |holding| held_land(theme, holding.seat, tint))
}

fn bare_land(id: ContinentId, tint: usize) -> Color {
    Color::Indexed(CONTINENTS[id.index() % CONTINENTS.len()].1[tint])
}

pub fn held_land(theme: &Theme, seat: Option<usize>, tint: usize) -> Color {
    let Some(seat) = seat else { return Color::Indexed(UNOWNED[tint]) };
    let fill = theme.player(seat).fill;
    family(fill).map_or(fill, |family| Color::Indexed(PLAYERS[family][tint]))
}

pub fn attack(theme: &Theme, seat: usize) -> Color {
    family(theme.player(seat).fill).map_or(TEXT, |family| Color::Indexed(ATTACKS[family]))
}

fn family(fill: Color) -> Option<usize> {
    PLAYERS.iter().position(|tints| Color::Indexed(tints[0]) == fill)
}
