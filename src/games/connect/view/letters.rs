//! The board in characters, for monochrome, for ASCII and for very little room. Shape alone tells
//! the players apart.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::super::setup::Colour;
use super::{BoardView, Disc, DiscShades, Emphasis, FRAME, HOLE, WHITE};
use crate::ui::Painter;

pub fn draw(view: &BoardView, painter: &mut Painter<'_>, discs: &[Disc]) {
    painter.fill(view.frame, Style::new().bg(HOLE));
    painter
        .fill(Rect { y: view.frame.bottom() - 1, height: 1, ..view.frame }, Style::new().bg(FRAME));
    let bar = Style::new().fg(FRAME);
    let bar = if painter.theme.is_mono() { bar.dim() } else { bar.bg(FRAME) };
    for x in (view.frame.x..view.frame.right()).step_by(view.holes.cell.width.into()) {
        for row in (Rect { x, width: 1, ..view.frame }).rows() {
            painter.line(row, Span::styled("│", bar));
        }
    }
    for (column, row) in view.size.cells() {
        write(view, painter, view.centre(column, row as f32), "·", Style::new().fg(FRAME));
    }
    discs.iter().for_each(|disc| draw_disc(view, painter, disc));
}

fn write(view: &BoardView, painter: &mut Painter<'_>, pixel: (i32, i32), text: &str, style: Style) {
    if let Some(area) = view.character(pixel) {
        painter.line(area, Span::styled(text, style));
    }
}

fn draw_disc(view: &BoardView, painter: &mut Painter<'_>, disc: &Disc) {
    let theme = painter.theme;
    let shades = DiscShades::of(disc.colour, &theme);
    let mark = theme.player(disc.colour as usize).mark;
    let centre @ (x, y) = view.centre(disc.column, disc.height);
    let style = match disc.emphasis {
        Emphasis::Dimmed => Style::new().fg(shades.edge).dim(),
        _ if disc.height >= view.size.rows() as f32 => Style::new().fg(shades.edge),
        _ => Style::new().fg(shades.face),
    };
    if let Emphasis::Planned(sign) = disc.emphasis {
        return write(view, painter, centre, &sign.map_or(mark.into(), String::from), style.bold());
    }

    let reach = view.pitch() / 2 - 1;
    if theme.ascii && reach > 0 {
        return draw_in_ascii(view, painter, disc, style);
    }
    let inside = |across, pixel_row| covers(disc.colour, reach, (across, pixel_row - y));
    for upper in ((y - reach) & !1..=y + reach).step_by(2) {
        for across in -reach..=reach {
            let glyph = match (inside(across, upper), inside(across, upper + 1)) {
                (false, false) => continue,
                _ if reach == 0 => mark,
                (true, true) => "█",
                (true, false) => "▀",
                (false, true) => "▄",
            };
            write(view, painter, (x + across, upper), glyph, style);
        }
    }
    let sign = match disc.emphasis {
        Emphasis::Lit if reach > 0 => "★",
        Emphasis::Lit | Emphasis::Last => mark,
        _ if reach > 0 && !inside(0, y) => {
            return write(view, painter, centre, " ", style);
        }
        _ => return,
    };
    let style = Style::new().fg(WHITE).bold().not_dim();
    write(view, painter, centre, sign, if inside(0, y) { style.reversed() } else { style });
}

/// A round patch of colour with the mark in its middle, or without colour a patch of the mark.
fn draw_in_ascii(view: &BoardView, painter: &mut Painter<'_>, disc: &Disc, style: Style) {
    let (theme, (x, y)) = (painter.theme, view.centre(disc.column, disc.height));
    let (mark, rows) = (theme.player(disc.colour as usize).mark, view.pitch() / 2);
    let style = if theme.is_mono() { style } else { style.reversed() };
    let filling = match disc.emphasis {
        Emphasis::Lit => "*",
        _ if theme.is_mono() => mark,
        _ => " ",
    };
    // Solid patches would run together, so each leaves its top row empty.
    let gap = i32::from(!theme.is_mono());
    let radius = rows as f32 - 0.3;
    for down in (1 - rows + 2 * gap..rows).step_by(2) {
        let inked = (1 - rows..rows).filter(|&across| within(radius, (across, down - gap)));
        inked.for_each(|across| write(view, painter, (x + across, y + down - 1), filling, style));
    }
    let middle = match disc.emphasis {
        Emphasis::Lit | Emphasis::Last => Style::new().fg(WHITE).bold().reversed(),
        _ => style,
    };
    write(view, painter, (x, y), mark, middle);
}

/// Whether a pixel is inked.
fn covers(colour: Colour, reach: i32, offset: (i32, i32)) -> bool {
    match colour {
        _ if reach == 0 => offset == (0, 0),
        Colour::Red => in_mark(colour, reach, offset),
        Colour::Yellow => offset.1.abs() <= reach && 2 * offset.0.abs() <= offset.1 + reach + 1,
        Colour::Green => in_mark(colour, reach, offset) && !in_mark(colour, reach - 1, offset),
    }
}

/// Whether a pixel this far from the middle of a circle is inside it.
fn within(radius: f32, (across, down): (i32, i32)) -> bool {
    (across * across + down * down) as f32 <= radius * radius
}

/// Whether a pixel belongs to a colour's mark, drawn to reach `size` pixels from its middle.
fn in_mark(colour: Colour, size: i32, offset @ (across, down): (i32, i32)) -> bool {
    match colour {
        Colour::Red => within(size as f32 + 0.45, offset),
        Colour::Yellow => down < size && across.abs() <= down + size,
        Colour::Green => across.abs().max(down.abs()) <= size,
    }
}
