//! The board in coloured pixels: a blue frame with round holes, and discs that fall behind it.

use ratatui::style::{Color, Style};
use ratatui::text::Span;

use super::{BoardView, Disc, DiscShades, Emphasis, FRAME, WHITE, in_mark, within};
use crate::ui::{Painter, Pixels, Theme};

const HOLE: Color = Color::Indexed(17);
/// The inside of the frame, seen along the top of a large hole.
const DEPTH: Color = Color::Indexed(19);
/// From this size of cell, there are pixels enough for rims and marks.
const DETAILED: i32 = 10;

pub fn draw(view: &BoardView, painter: &mut Painter<'_>, discs: &[Disc]) {
    let theme = painter.theme;
    let backdrop = theme.text.bg.unwrap_or(Color::Reset);
    let mut pixels = Pixels::new(view.whole(), backdrop);
    let (pitch, top) = (view.pitch(), 2 * i32::from(view.header.height));
    let radius = (pitch - 1) as f32 / 2.0 - if pitch >= DETAILED { 0.2 } else { 0.05 };
    let square = || {
        let span = move || -pitch / 2..pitch / 2;
        span().flat_map(move |down| span().map(move |across| (across, down)))
    };
    let holes = || view.size.cells().map(|(column, row)| view.centre(column, row as f32));

    pixels.rectangle(0, top, pixels.width(), pixels.height(), FRAME);
    for (x, y) in holes() {
        for (across, down) in square() {
            let shaded = pitch >= DETAILED && !within(radius, (across, down - 1));
            pixels.set(x + across, y + down, if shaded { DEPTH } else { HOLE });
        }
    }
    for disc in discs {
        let (x, y) = view.centre(disc.column, disc.height);
        for offset @ (across, down) in square().filter(|&offset| within(radius, offset)) {
            if let Some(colour) = shade(disc, offset, radius, pitch >= DETAILED, &theme) {
                pixels.set(x + across, y + down, colour);
            }
        }
    }
    for (x, y) in holes() {
        for (across, down) in square().filter(|&offset| !within(radius, offset)) {
            pixels.set(x + across, y + down, FRAME);
        }
    }
    for x in [0, pixels.width() - 1] {
        pixels.set(x, top, backdrop);
    }
    pixels.draw(painter);
    discs.iter().for_each(|disc| sign(view, painter, disc));
}

/// The colour of one pixel of a disc.
fn shade(
    disc: &Disc,
    offset: (i32, i32),
    radius: f32,
    detailed: bool,
    theme: &Theme,
) -> Option<Color> {
    let shades = DiscShades::of(disc.colour, theme);
    let rim = !within(radius - 1.0, offset);
    let mark = detailed && in_mark(disc.colour, (radius * 0.42).round() as i32, offset);
    Some(match disc.emphasis {
        Emphasis::Planned(_) => return rim.then_some(shades.edge),
        Emphasis::Dimmed if mark => shades.edge,
        Emphasis::Dimmed => shades.dimmed,
        Emphasis::Lit if rim || mark => WHITE,
        Emphasis::Last if mark => Theme::ON_FILL,
        _ if mark || rim && detailed => shades.edge,
        _ => shades.face,
    })
}

/// Writes the character in the middle of a disc: its sign, or its mark if pixels are too coarse.
fn sign(view: &BoardView, painter: &mut Painter<'_>, disc: &Disc) {
    let shades = DiscShades::of(disc.colour, &painter.theme);
    let mark = painter.theme.player(disc.colour as usize).mark.to_owned();
    let (text, ink, paper) = match disc.emphasis {
        Emphasis::Planned(Some(sign)) => (sign.to_string(), shades.face, HOLE),
        Emphasis::Planned(None) => return,
        _ if view.pitch() >= DETAILED || disc.height.fract() != 0.0 => return,
        Emphasis::Plain => (mark, shades.dimmed, shades.face),
        Emphasis::Dimmed => (mark, shades.edge, shades.dimmed),
        Emphasis::Last | Emphasis::Lit => (mark, Theme::ON_FILL, shades.face),
    };
    if let Some(middle) = view.character(view.centre(disc.column, disc.height)) {
        painter.line(middle, Span::styled(text, Style::new().fg(ink).bg(paper).bold()));
    }
}
