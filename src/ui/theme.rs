//! Colours, named by meaning. All come from the fixed part of the 256-colour palette, which is
//! softened on a terminal with more.

use ratatui::style::{Color, Modifier, Style};
use serde::{Deserialize, Serialize};

use super::ColourDepth;
use crate::text::Tone;

/// Appearance set by the command line and the environment, for this run only.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    pub ascii: bool,
    pub no_colour: bool,
    pub depth: ColourDepth,
}

/// The themes that a player can choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ThemeName {
    /// Keeps the terminal's background, so its colours are mid-tones that read on black and white.
    #[default]
    Terminal,
    Dark,
    Light,
    #[serde(alias = "color-blind")]
    ColourBlind,
    #[serde(alias = "mono")]
    Monochrome,
}

impl ThemeName {
    pub const ALL: [Self; 5] =
        [Self::Terminal, Self::Dark, Self::Light, Self::ColourBlind, Self::Monochrome];

    pub fn label(self) -> &'static str {
        match self {
            Self::Terminal => "terminal",
            Self::Dark => "dark",
            Self::Light => "light",
            Self::ColourBlind => "colour-blind",
            Self::Monochrome => "monochrome",
        }
    }
}

/// How one seat is told from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerLook {
    /// For text on the theme's background.
    pub ink: Color,
    /// For areas. [`Theme::ON_FILL`] reads on it.
    pub fill: Color,
    /// A darker `fill`, for edges and patterns.
    pub shade: Color,
    pub mark: &'static str,
}

/// The look of everything on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub name: ThemeName,
    /// Whether only ASCII may be shown. Other glyphs are replaced after drawing in any case.
    pub ascii: bool,
    /// Screens may use any colour. After drawing, each is adapted to this depth.
    pub depth: ColourDepth,
    pub text: Style,
    pub muted: Style,
    pub accent: Style,
    pub heading: Style,
    pub good: Style,
    pub warning: Style,
    pub error: Style,
    pub border: Style,
    /// The chosen row, tab or state.
    pub selected: Style,
    /// The strips along the top and bottom, and the keys named on them.
    pub bar: Style,
    pub bar_key: Style,
    inks: [u8; 6],
    fills: [(u8, u8); 6],
}

/// Text colours: muted, accent, good, warning, error, border. Errors are a crimson that is no
/// player's colour.
type Palette = [u8; 6];

const FILLS: [(u8, u8); 6] = [(74, 31), (174, 131), (108, 65), (179, 136), (140, 97), (250, 244)];
/// Blue, orange and teal, then by brightness, for players who cannot tell red from green.
const COLOUR_BLIND_FILLS: [(u8, u8); 6] =
    [(75, 32), (214, 172), (36, 29), (229, 185), (175, 132), (250, 244)];

impl Theme {
    /// Text on a player's fill.
    pub const ON_FILL: Color = Color::Indexed(16);

    pub fn new(name: ThemeName, ascii: bool) -> Self {
        let on = |fg: u8, bg: u8| Style::new().fg(Color::Indexed(fg)).bg(Color::Indexed(bg));
        let terminal = Style::new().fg(Color::Reset).bg(Color::Reset);
        let (text, palette, inks): (Style, Palette, [u8; 6]) = match name {
            ThemeName::Dark => {
                (on(253, 234), [246, 110, 115, 215, 204, 240], [75, 216, 150, 222, 183, 250])
            }
            ThemeName::Light => {
                (on(234, 231), [242, 24, 29, 130, 161, 249], [25, 131, 28, 94, 91, 240])
            }
            ThemeName::ColourBlind => {
                (terminal, [244, 67, 33, 136, 161, 243], [32, 166, 30, 100, 134, 244])
            }
            _ => (terminal, [244, 67, 29, 130, 161, 243], [32, 167, 64, 136, 134, 244]),
        };
        let [muted, accent, good, warning, error, border] =
            palette.map(|c| Style::new().fg(Color::Indexed(c)));
        let (bar, bar_key) = match name {
            ThemeName::Light => (on(238, 254), on(24, 254).bold()),
            _ => (on(250, 236), on(153, 236).bold()),
        };
        let fills = if name == ThemeName::ColourBlind { COLOUR_BLIND_FILLS } else { FILLS };
        let selected = on(231, 24).bold();
        let heading = accent.bold();
        let theme = Self {
            name,
            ascii,
            depth: ColourDepth::default(),
            text,
            muted,
            accent,
            heading,
            good,
            warning,
            error,
            border,
            selected,
            bar,
            bar_key,
            inks,
            fills,
        };
        if theme.is_mono() { theme.without_colour() } else { theme }
    }

    fn without_colour(self) -> Self {
        let (plain, bold) = (Style::new(), Style::new().add_modifier(Modifier::BOLD));
        Self {
            muted: plain.dim(),
            border: plain.dim(),
            error: bold,
            warning: bold,
            selected: bold.reversed().not_dim(),
            bar: plain,
            bar_key: bold,
            ..self
        }
    }

    /// Whether colours are dropped after drawing, so that shapes and marks must say everything.
    pub fn is_mono(&self) -> bool {
        self.name == ThemeName::Monochrome
    }

    /// Whether pictures can be made of coloured blocks, with [`super::Shapes`] or [`super::Pixels`].
    pub fn has_pixels(&self) -> bool {
        !self.ascii && !self.is_mono()
    }

    /// The look of a seat, counted from 0.
    pub fn player(&self, seat: usize) -> PlayerLook {
        let seat = seat % self.inks.len();
        let marks = if self.ascii {
            ["@", "^", "#", "%", "*", "+"]
        } else {
            ["●", "▲", "■", "◆", "★", "✚"]
        };
        let (fill, shade) = self.fills[seat];
        let [ink, fill, shade] = [self.inks[seat], fill, shade].map(Color::Indexed);
        PlayerLook { ink, fill, shade, mark: marks[seat] }
    }

    /// A pale background for a tone's label on a board. [`Theme::ON_FILL`] reads on it.
    pub fn ground(tone: Tone) -> Option<Color> {
        Some(Color::Indexed(match tone {
            Tone::Good => 157,
            Tone::Warning => 221,
            Tone::Error => 211,
            Tone::Heading => 153,
            _ => return None,
        }))
    }

    pub fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => Style::new(),
            Tone::Echo => Style::new().bold(),
            Tone::Muted => self.muted,
            Tone::Heading => self.heading,
            Tone::Good => self.good,
            Tone::Warning => self.warning,
            Tone::Error => self.error,
            Tone::Player(seat) => Style::new().fg(self.player(seat).ink),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_and_warnings_never_have_a_players_colour() {
        let themes = ThemeName::ALL.map(|name| Theme::new(name, false));
        for theme in themes.iter().filter(|theme| !theme.is_mono()) {
            for PlayerLook { ink, fill, shade, .. } in (0..6).map(|seat| theme.player(seat)) {
                for alarm in [theme.error.fg, theme.warning.fg].map(Option::unwrap) {
                    assert!(ink != alarm && fill != alarm, "{:?}", theme.name);
                }
                assert_ne!(theme.error.fg, Some(shade));
            }
        }
    }
}
