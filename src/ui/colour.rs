//! How many colours a terminal has, and the nearest that it can show.

use ratatui::style::Color;
use termprofile::{DetectorSettings, EnvVarSource, IsTerminal, TermProfile, TermVars};

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// The 256-colour palette has 16 colours of the user's choice, a cube, and a ramp of greys.
const CUBE_START: u8 = 16;
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
/// The cube without its extremes, which are what makes its colours harsh.
const SOFT_LEVELS: [u8; 6] = [52, 100, 135, 172, 208, 238];
const GREY_START: u8 = 232;
const GREYS: u8 = 24;
/// A colour whose channels are further apart than this never becomes a grey, however near one is.
const MAX_GREY_SPREAD: u8 = 40;

/// The colours that a terminal can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColourDepth {
    /// The 256-colour palette.
    #[default]
    Indexed,
    /// 24 bits.
    Full,
}

/// A terminal that is known only by its variables.
struct AnyTerminal;

impl IsTerminal for AnyTerminal {
    fn is_terminal(&self) -> bool {
        true
    }
}

impl ColourDepth {
    /// Judges by `TERM`, `COLORTERM` and the like. It runs no program, as they may be a guest's.
    pub fn detect(variables: &impl EnvVarSource) -> Self {
        let settings = DetectorSettings::new().enable_tmux_info(false);
        let variables = TermVars::from_source(variables, &AnyTerminal, settings);
        match TermProfile::detect_with_vars(variables) {
            TermProfile::TrueColor => Self::Full,
            _ => Self::Indexed,
        }
    }

    /// What to show for `colour`: the nearest of 256, or at full depth a softer shade of one of those.
    pub fn adapt(self, colour: Color) -> Color {
        match (self, colour) {
            (Self::Indexed, Color::Rgb(red, green, blue)) => {
                Color::Indexed(nearest_index([red, green, blue]))
            }
            (Self::Full, Color::Indexed(index @ CUBE_START..GREY_START)) => {
                match cube_steps(index) {
                    [red, green, blue] if red == green && green == blue => colour,
                    steps => {
                        let [red, green, blue] = steps.map(|step| SOFT_LEVELS[step]);
                        Color::Rgb(red, green, blue)
                    }
                }
            }
            _ => colour,
        }
    }
}

/// The channels of a colour, unless the terminal chooses them.
pub fn channels(colour: Color) -> Option<Rgb> {
    match colour {
        Color::Rgb(red, green, blue) => Some([red, green, blue]),
        Color::Indexed(index @ GREY_START..) => Some([grey_level(index - GREY_START); 3]),
        Color::Indexed(index @ CUBE_START..) => {
            Some(cube_steps(index).map(|step| CUBE_LEVELS[step]))
        }
        _ => None,
    }
}

fn cube_steps(index: u8) -> [usize; 3] {
    [36, 6, 1].map(|stride| usize::from((index - CUBE_START) / stride % 6))
}

fn grey_level(step: u8) -> u8 {
    8 + 10 * step
}

fn nearest_index(wanted @ [red, green, blue]: Rgb) -> u8 {
    let steps = wanted.map(|channel| match channel {
        ..48 => 0,
        48..115 => 1,
        _ => (channel - 35) / 40,
    });
    let in_cube = CUBE_START + 36 * steps[0] + 6 * steps[1] + steps[2];
    if red.max(green).max(blue) - red.min(green).min(blue) > MAX_GREY_SPREAD {
        return in_cube;
    }
    let mean = wanted.map(u16::from).iter().sum::<u16>() / 3;
    let grey = ((mean.saturating_sub(3) / 10) as u8).min(GREYS - 1);
    let error = |shown: Rgb| -> u32 {
        shown
            .iter()
            .zip(wanted)
            .map(|(shown, wanted)| u32::from(shown.abs_diff(wanted)).pow(2))
            .sum()
    };
    let cube_error = error(steps.map(|step| CUBE_LEVELS[usize::from(step)]));
    if error([grey_level(grey); 3]) < cube_error { GREY_START + grey } else { in_cube }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn each_fixed_colour_of_the_palette_is_its_own_nearest() {
        for index in CUBE_START..=u8::MAX {
            assert_eq!(channels(Color::Indexed(index)).map(nearest_index), Some(index));
        }
    }

    #[test]
    fn a_dull_colour_keeps_its_hue_at_either_depth() {
        let green = Color::Rgb(40, 100, 70);
        assert_eq!(ColourDepth::Indexed.adapt(green), Color::Indexed(23));
        assert_eq!(ColourDepth::Full.adapt(green), green);
        assert_eq!(ColourDepth::Indexed.adapt(Color::Reset), Color::Reset);
    }

    #[test]
    fn full_depth_softens_the_palette_but_not_black_or_white() {
        let shown = [196, 16, 231].map(|index| ColourDepth::Full.adapt(Color::Indexed(index)));
        assert_eq!(shown, [Color::Rgb(238, 52, 52), Color::Indexed(16), Color::Indexed(231)]);
    }

    #[test]
    fn the_depth_follows_the_terminals_variables() {
        let depth = |term, colorterm| {
            ColourDepth::detect(&BTreeMap::from([("TERM", term), ("COLORTERM", colorterm)]))
        };
        assert_eq!(depth("xterm-256color", ""), ColourDepth::Indexed);
        assert_eq!(depth("xterm-256color", "truecolor"), ColourDepth::Full);
        assert_eq!(depth("xterm-kitty", ""), ColourDepth::Full);
        assert_eq!(depth("screen", "truecolor"), ColourDepth::Indexed);
    }
}
