//! The colours of the board, chosen to stand out on each background.

use ratatui::style::Color;

use super::scene::Segment;
use super::{Background, Cell};
use crate::ui::{Theme, ThemeName};

/// A head, two stripes and a spine, for a dark background and for a light one.
type SkinColours = [[u8; 4]; 2];

const GREEN: SkinColours = [[155, 77, 71, 22], [40, 28, 34, 157]];
const BLUE: SkinColours = [[159, 75, 69, 18], [39, 26, 32, 153]];
const PURPLE: SkinColours = [[219, 177, 171, 53], [171, 91, 127, 225]];
const RED: SkinColours = [[216, 209, 203, 52], [203, 124, 160, 224]];
const GREY: SkinColours = [[254, 250, 247, 236], [246, 238, 241, 254]];

pub struct Palette {
    ground: [Color; 2],
    skins: [Skin; 4],
    /// Fresh, and about to go.
    bonus: [Color; 2],
    pub eye: Color,
    pub wall: Color,
    pub food: Color,
    pub path: Color,
    pub obstacle: Color,
    pub crashed: Color,
}

/// The colours of one snake.
#[derive(Clone, Copy)]
pub struct Skin {
    pub head: Color,
    stripes: [Color; 2],
    pub spine: Color,
}

impl Skin {
    pub fn of(&self, segment: &Segment) -> Color {
        match segment.number {
            0 => self.head,
            number => self.stripes[number / 2 % 2],
        }
    }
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
        let skins = match theme.name {
            ThemeName::ColourBlind => [BLUE, RED, GREY, PURPLE],
            _ => [GREEN, BLUE, PURPLE, RED],
        };
        let skins = skins.map(|colours| {
            let [head, first, second, spine] = colours[usize::from(is_light)].map(Color::Indexed);
            Skin { head, stripes: [first, second], spine }
        });
        let bonus = if is_light { [163, 176] } else { [213, 133] }.map(Color::Indexed);
        let [eye, food, path, obstacle, crashed] =
            if is_light { [16, 166, 173, 160, 171] } else { [16, 220, 136, 167, 231] }
                .map(Color::Indexed);
        let (ground, wall) = (ground.map(Color::Indexed), Color::Indexed(wall));
        Self { ground, skins, bonus, eye, wall, food, path, obstacle, crashed }
    }

    pub fn ground(&self, cell: Cell) -> Color {
        self.ground[usize::from((cell.x() + cell.y()) % 2)]
    }

    pub fn skin(&self, colour: usize) -> Skin {
        self.skins[colour % self.skins.len()]
    }

    /// `left` goes from 1 down to 0.
    pub fn bonus(&self, left: f32) -> Color {
        self.bonus[usize::from(is_faint(left))]
    }
}

/// Whether a bonus with so much `left` is about to go.
pub fn is_faint(left: f32) -> bool {
    left < 0.5
}
