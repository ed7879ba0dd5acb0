//! Finds the block character and the two colours that look most like a square of samples.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

use super::colour::{ColourDepth, Rgb, channels};

/// Samples across and down one character.
pub const SAMPLES: usize = 8;

/// The samples of one character, row by row, as indices into a palette.
pub type Pattern = [u8; SAMPLES * SAMPLES];

/// A bit for each sample of a [`Pattern`].
type Mask = u64;

const fn left(eighths: u32) -> Mask {
    0x0101_0101_0101_0101 * ((1 << eighths) - 1)
}

const fn lower(eighths: u32) -> Mask {
    Mask::MAX << (8 * (8 - eighths))
}

const LEFT: Mask = left(4);
const LOWER: Mask = lower(4);

/// Of two that fit equally well, the earlier is taken.
#[rustfmt::skip]
const BLOCKS: [(char, Mask); 26] = [
    ('▀', !LOWER), ('▄', LOWER), ('▌', LEFT), ('▐', !LEFT),
    ('▘', LEFT & !LOWER), ('▝', !LEFT & !LOWER), ('▖', LEFT & LOWER), ('▗', !LEFT & LOWER),
    ('▟', !LEFT | LOWER), ('▙', LEFT | LOWER), ('▜', !LEFT | !LOWER), ('▛', LEFT | !LOWER),
    ('▚', LEFT ^ LOWER), ('▞', !LEFT ^ LOWER),
    ('▁', lower(1)), ('▂', lower(2)), ('▃', lower(3)), ('▅', lower(5)), ('▆', lower(6)), ('▇', lower(7)),
    ('▏', left(1)), ('▎', left(2)), ('▍', left(3)), ('▋', left(5)), ('▊', left(6)), ('▉', left(7)),
];

const LOWER_EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// What a colour that the terminal chooses is taken for.
const UNKNOWN: Rgb = [0, 0, 0];
/// A part of a character with this share of one colour gets just that. A faint blend would show as
/// a box around the shape.
const PURE_SHARE: f32 = 0.8;
/// Colours with no more [`difference`] than this count as one towards that share.
const MAX_ALIKE: u32 = 40 * 40;

/// What one character shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    glyph: char,
    fg: Color,
    bg: Color,
}

/// The samples that have one colour.
struct Layer {
    colour: Color,
    rgb: Rgb,
    mask: Mask,
}

/// The samples on one side of a block's edge.
#[derive(Clone, Copy)]
struct Part<'a> {
    layers: &'a [Layer],
    mask: Mask,
}

impl Block {
    pub fn plain(colour: Color) -> Self {
        Self { glyph: ' ', fg: Color::Reset, bg: colour }
    }

    /// For a picture in half blocks: the character that turns a step in an edge into a slope, if
    /// there is one. `halves` gives the upper and lower colour at an offset from that character.
    pub fn sloped(halves: impl Fn(i32, i32) -> [Color; 2]) -> Option<Self> {
        let ([upper, lower], sides) = (halves(0, 0), [halves(-1, 0), halves(1, 0)]);
        if sides == [[upper, lower]; 2] {
            return None;
        }
        let count = |wanted| sides.iter().filter(|&&side| side == wanted).count();
        let (above, below) = (halves(0, -1)[1], halves(0, 1)[0]);
        let (bg, fg, eighths) = if upper != lower {
            (upper, lower, 4 + count([lower; 2]) - count([upper; 2]))
        } else if above != upper && count([above, lower]) > 0 {
            (above, lower, 8 - count([above, lower]))
        } else if below != lower && count([upper, below]) > 0 {
            (upper, below, count([upper, below]))
        } else {
            return None;
        };
        Some(Self { glyph: LOWER_EIGHTHS[eighths], fg, bg })
    }

    pub fn write(self, cell: &mut Cell) {
        cell.set_char(self.glyph).set_fg(self.fg).set_bg(self.bg);
        // The terminal's own background can colour a glyph only in reverse video.
        if self.fg == Color::Reset && self.glyph != ' ' {
            cell.set_fg(self.bg).set_bg(Color::Reset).modifier.insert(Modifier::REVERSED);
        }
    }

    /// The best likeness of `pattern`. At full depth, edges are smoothed with blended colours.
    pub fn fit(pattern: &Pattern, palette: &[Color], depth: ColourDepth) -> Self {
        let layers = layers(pattern, palette);
        let whole = Part { layers: &layers, mask: Mask::MAX };
        let mut best = (whole.error(depth), ' ', 0);
        for (glyph, mask) in BLOCKS {
            let (ink, paper) = (Part { mask, ..whole }, Part { mask: !mask, ..whole });
            let error = ink.error(depth) + paper.error(depth);
            // A block and its complement fit equally well, and one of them may need no reversing.
            let saves_reversing = || paper.colour(depth) == Color::Reset;
            if error < best.0 || error == best.0 && mask == !best.2 && saves_reversing() {
                best = (error, glyph, mask);
            }
        }
        let (_, glyph, mask) = best;
        let bg = Part { mask: !mask, ..whole }.colour(depth);
        match mask {
            0 => Self::plain(bg),
            _ => Self { glyph, fg: Part { mask, ..whole }.colour(depth), bg },
        }
    }
}

fn layers(pattern: &Pattern, palette: &[Color]) -> Vec<Layer> {
    let mut layers: Vec<Layer> = Vec::new();
    for (sample, &index) in pattern.iter().enumerate() {
        let (colour, mask) = (palette[usize::from(index)], 1 << sample);
        match layers.iter_mut().find(|layer| layer.colour == colour) {
            Some(layer) => layer.mask |= mask,
            None => layers.push(Layer { colour, rgb: channels(colour).unwrap_or(UNKNOWN), mask }),
        }
    }
    layers
}

/// The square of the distance between two colours.
fn difference(a: Rgb, b: Rgb) -> u32 {
    a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

impl Part<'_> {
    fn count(self, layer: &Layer) -> u32 {
        (layer.mask & self.mask).count_ones()
    }

    /// The sum of the squared differences between the samples and `shown`.
    fn distance(self, shown: Rgb) -> u32 {
        self.layers.iter().map(|layer| self.count(layer) * difference(layer.rgb, shown)).sum()
    }

    fn error(self, depth: ColourDepth) -> u32 {
        self.distance(channels(self.colour(depth)).unwrap_or(UNKNOWN))
    }

    /// The one colour that stands for these samples. Among 256, a blend would have a stray hue.
    fn colour(self, depth: ColourDepth) -> Color {
        let present = || self.layers.iter().filter(|layer| self.count(layer) > 0);
        let Some(nearest) = present().min_by_key(|layer| self.distance(layer.rgb)) else {
            return Color::Reset;
        };
        let is_alike = |layer: &&Layer| difference(layer.rgb, nearest.rgb) <= MAX_ALIKE;
        let alike: u32 = present().filter(is_alike).map(|layer| self.count(layer)).sum();
        let samples = self.mask.count_ones();
        if depth == ColourDepth::Indexed
            || alike as f32 >= PURE_SHARE * samples as f32
            || present().any(|layer| channels(layer.colour).is_none())
        {
            return nearest.colour;
        }
        let [red, green, blue] = [0, 1, 2].map(|channel| {
            let sum: u32 = present().map(|it| self.count(it) * u32::from(it.rgb[channel])).sum();
            (sum / samples) as u8
        });
        Color::Rgb(red, green, blue)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: Color = Color::Rgb(200, 0, 0);
    const BLUE: Color = Color::Rgb(0, 0, 200);

    fn fit(mask: Mask, palette: [Color; 2], depth: ColourDepth) -> Block {
        Block::fit(&std::array::from_fn(|sample| (mask >> sample & 1) as u8), &palette, depth)
    }

    #[test]
    fn each_block_is_found_exactly_and_the_terminals_background_stays_behind() {
        for (glyph, mask) in BLOCKS {
            let block = fit(mask, [Color::Reset, RED], ColourDepth::Full);
            assert_eq!(block, Block { glyph, fg: RED, bg: Color::Reset });
        }
    }

    #[test]
    fn a_block_without_a_complement_is_reversed_on_the_terminals_background() {
        let mut cell = Cell::default();
        fit(!lower(2), [Color::Reset, RED], ColourDepth::Full).write(&mut cell);
        assert_eq!((cell.symbol(), cell.fg, cell.modifier), ("▂", RED, Modifier::REVERSED));
    }

    #[test]
    fn steps_become_a_slope() {
        let row = [[BLUE; 2], [BLUE; 2], [BLUE, RED], [BLUE, RED], [RED; 2], [RED; 2]];
        let glyph = |at: i32| {
            let halves = |x, y| match y {
                0 => row[(at + x) as usize],
                _ => [if y < 0 { BLUE } else { RED }; 2],
            };
            Block::sloped(halves).unwrap().glyph
        };
        assert_eq!(String::from_iter((1..5).map(glyph)), "▁▃▅▇");
    }

    #[test]
    fn colours_are_blended_only_at_full_depth() {
        let stripes = 0x5555_5555_5555_5555 & LOWER;
        let blend = Block { glyph: '▀', fg: BLUE, bg: Color::Rgb(100, 0, 100) };
        assert_eq!(fit(stripes, [BLUE, RED], ColourDepth::Full), blend);
        assert!([BLUE, RED].contains(&fit(stripes, [BLUE, RED], ColourDepth::Indexed).bg));
    }
}
