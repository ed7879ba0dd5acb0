//! The colours of the board, chosen to stand out on each background.

use ratatui::style::Color;

use super::{Background, Cell, Segment};
use crate::ui::{Theme, ThemeName};

pub struct Palette {
    ground: [Color; 2],
    /// The head, and the body's two stripes.
    skin: [Color; 3],
    pub spine: Color,
    /// The side of the body that is away from the light.
    pub shadow: Color,
    pub eye: Color,
    pub wall: Color,
    pub food: Color,
    pub path: Color,
    pub obstacle: Color,
    pub crashed: Color,
}

impl Palette {
    pub fn new(background: Background, theme: &Theme) -> Self {
        let (ground, wall) = match background {
            Background::Black => ([233, 234], 240),
            Background::Grey => ([237, 238], 244),
            Background::Blue => ([17, 17], 61),
            Background::Green => ([22, 22], 94),
            Background::Purple => ([53, 53], 97),
            Background::Sand => ([223, 223], 137),
            Background::White => ([231, 255], 246),
        };
        let is_light = matches!(background, Background::Sand | Background::White);
        let (skin, spine, shadow) = match (theme.name == ThemeName::ColourBlind, is_light) {
            (false, false) => ([155, 77, 71], 22, 28),
            (false, true) => ([40, 28, 34], 157, 22),
            (true, false) => ([159, 75, 69], 18, 25),
            (true, true) => ([39, 26, 32], 153, 18),
        };
        let [eye, food, path, obstacle, crashed] =
            if is_light { [16, 166, 173, 160, 171] } else { [16, 220, 136, 196, 231] }
                .map(Color::Indexed);
        let [spine, shadow, wall] = [spine, shadow, wall].map(Color::Indexed);
        let (ground, skin) = (ground.map(Color::Indexed), skin.map(Color::Indexed));
        Self { ground, skin, spine, shadow, eye, wall, food, path, obstacle, crashed }
    }

    pub fn ground(&self, cell: Cell) -> Color {
        self.ground[usize::from((cell.x() + cell.y()) % 2)]
    }

    pub fn skin(&self, segment: &Segment) -> Color {
        match segment.number {
            0 => self.skin[0],
            number => self.skin[1 + number / 2 % 2],
        }
    }
}
