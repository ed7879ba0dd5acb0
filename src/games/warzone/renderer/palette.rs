//! The colours of the picture, which paints its own background in every theme.

use ratatui::style::{Color, Style};

use super::land::TINTS;
use super::scene::Ground;
use crate::games::warzone::map::{ContinentId, Map};
use crate::ui::Theme;

pub const SEA: Color = Color::Rgb(18, 36, 64);
pub const LANE: Color = Color::Indexed(110);
pub const LANE_OVER_LAND: Color = Color::Indexed(241);
/// Between territories that no tint could tell apart.
pub const SEAM: Color = Color::Indexed(241);
pub const BRIDGE: Color = Color::Indexed(103);
/// Behind the arrowhead of a one-way border.
pub const ONE_WAY: Color = Color::Indexed(187);
pub const HIGHLIGHT: Color = Color::Indexed(231);
pub const TEXT: Color = Theme::ON_FILL;
pub const LABEL: Color = Color::Indexed(236);
pub const TEXT_ON_DARK: Color = Color::Indexed(255);
pub const LABEL_ON_DARK: Color = Color::Indexed(252);
pub const TEXT_IN_FOG: Color = Color::Indexed(247);
/// Behind the armies of a territory that has just changed hands.
pub const CAPTURED: Color = Color::Indexed(226);
/// For a territory without armies, so that those with some stand out.
pub const VACANT: Color = Color::Indexed(239);
/// Behind the text of the selection's neighbours.
pub const NEIGHBOUR_BACKGROUND: Color = Color::Indexed(235);
pub const TARGET: Color = Color::Indexed(226);
pub const MOVE: Color = Color::Indexed(16);
/// A battle's fire, from its centre outwards.
pub const FIRE: [u8; 4] = [231, 226, 208, 196];

const FOG: [u8; TINTS] = [237, 239, 236, 238];
/// From so many continents on, a map counts as crowded.
const CROWDED_CONTINENTS: usize = 10;
const OFFERED: Color = Color::Indexed(220);
const RANKED: Color = Color::Indexed(120);

/// The colours of one continent.
#[derive(Clone, Copy)]
pub struct Hue {
    shallows: u8,
    /// Duller and darker than any player's land.
    neutral: u8,
    bare: [u8; TINTS],
    /// Whether land in the fog keeps the hue, on a map whose coasts are too thin to show it.
    tints_fog: bool,
}

const HUES: [Hue; 8] = [
    Hue::new(58, 101, [185, 228, 143, 186]),
    Hue::new(52, 95, [174, 217, 167, 210]),
    Hue::new(23, 66, [80, 123, 37, 116]),
    Hue::new(94, 137, [215, 223, 173, 180]),
    Hue::new(22, 65, [114, 151, 71, 108]),
    Hue::new(89, 96, [176, 219, 133, 182]),
    Hue::new(239, 243, [250, 254, 247, 252]),
    Hue::new(54, 60, [141, 183, 98, 147]),
];

impl Hue {
    const fn new(shallows: u8, neutral: u8, bare: [u8; TINTS]) -> Self {
        Self { shallows, neutral, bare, tints_fog: false }
    }

    /// How the continent's caption is written.
    pub fn caption(self) -> Style {
        Style::new().fg(Color::Indexed(self.bare[1])).bg(self.shallows())
    }

    pub fn surf(self) -> Color {
        Color::Indexed(self.bare[2])
    }

    pub fn shallows(self) -> Color {
        Color::Indexed(self.shallows)
    }
}

/// A hue for each continent, unlike those of its neighbours where there are enough.
pub struct ContinentHues(Vec<usize>);

impl ContinentHues {
    pub fn of(map: &Map) -> Self {
        let mut chosen: Vec<usize> = Vec::new();
        for id in map.continents() {
            let mut clashes = [0_usize; HUES.len()];
            for &place in map.continent(id).territories() {
                for &other in map.neighbours(place).iter().chain(map.approaches(place)) {
                    if let Some(&hue) = chosen.get(map.territory(other).continent().index()) {
                        clashes[hue] += 1;
                    }
                }
            }
            let in_turn = (0..HUES.len()).map(|step| (id.index() + step) % HUES.len());
            chosen.push(in_turn.min_by_key(|&hue| clashes[hue]).unwrap_or(0));
        }
        Self(chosen)
    }

    pub fn get(&self, id: ContinentId) -> Hue {
        Hue { tints_fog: self.0.len() >= CROWDED_CONTINENTS, ..HUES[self.0[id.index()]] }
    }
}

/// Each player's fill in any theme, and its tints on the map, which are brighter than neutral land.
const PLAYERS: [(u8, [u8; TINTS]); 11] = [
    (74, [75, 117, 39, 111]),
    (174, [210, 217, 203, 211]),
    (108, [114, 157, 77, 120]),
    (179, [221, 222, 214, 186]),
    (140, [141, 183, 177, 147]),
    (250, [250, 254, 248, 252]),
    (75, [75, 117, 39, 111]),
    (214, [214, 222, 208, 215]),
    (36, [43, 86, 42, 79]),
    (229, [229, 230, 227, 187]),
    (175, [212, 218, 205, 211]),
];

/// A deep shade of each of [`PLAYERS`], which stands out on any of them.
const ATTACKS: [u8; PLAYERS.len()] = [21, 160, 28, 130, 91, 240, 21, 166, 23, 100, 162];

/// A dark shade of each of [`PLAYERS`], for land that is out of sight.
const FOGGED: [u8; PLAYERS.len()] = [24, 88, 28, 100, 54, 242, 24, 130, 29, 100, 89];

pub fn land(theme: &Theme, hue: Hue, ground: Ground, tint: usize) -> Color {
    match ground {
        Ground::Bare => Color::Indexed(hue.bare[tint]),
        Ground::Held(seat) => held_land(theme, seat, tint),
        Ground::Neutral => Color::Indexed(hue.neutral),
        Ground::Fogged(None) if hue.tints_fog => hue.shallows(),
        Ground::Fogged(seat) => {
            let family = seat.and_then(|seat| family(theme.player(seat).fill));
            Color::Indexed(family.map_or(FOG[tint], |family| FOGGED[family]))
        }
        Ground::Offered { is_ranked: false } => OFFERED,
        Ground::Offered { is_ranked: true } => RANKED,
    }
}

/// The line between two territories of one colour.
pub fn seam(hue: Hue, ground: Ground) -> Color {
    match ground {
        Ground::Neutral => hue.shallows(),
        Ground::Fogged(_) => NEIGHBOUR_BACKGROUND,
        _ => SEAM,
    }
}

pub fn held_land(theme: &Theme, seat: usize, tint: usize) -> Color {
    let fill = theme.player(seat).fill;
    family(fill).map_or(fill, |family| Color::Indexed(PLAYERS[family].1[tint]))
}

pub fn attack(theme: &Theme, seat: usize) -> Color {
    family(theme.player(seat).fill).map_or(TEXT, |family| Color::Indexed(ATTACKS[family]))
}

fn family(fill: Color) -> Option<usize> {
    PLAYERS.iter().position(|&(of, _)| Color::Indexed(of) == fill)
}
