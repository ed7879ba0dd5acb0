//! The board in characters, which says everything without colour.

use ratatui::layout::Rect;
use ratatui::style::{Color as Paint, Style};
use ratatui::text::{Line, Span};

use super::{BoardView, CURSOR, FELT, LAST_MOVE, LEGAL, Scene, paint_of};
use crate::games::othello::messages::disc_glyph;
use crate::games::othello::{Color, Square, Squares};
use crate::ui::{Painter, Theme};

/// One thin character needs more contrast than a dot of pixels.
const MOVE: Paint = Paint::Indexed(157);
/// And so does a thin line.
const GRID: Paint = Paint::Indexed(22);

pub fn draw_ruled(painter: &mut Painter<'_>, view: &BoardView, rows: u16, scene: &Scene<'_>) {
    let inside = usize::from(2 * rows - 1);
    let rule = |[left, cross, right]: [&str; 3], fill: &str| {
        format!("{left}{}{right}", vec![fill.repeat(inside); 8].join(cross))
    };
    let lines = (0..=8 * rows).map(|y| match y {
        0 => rule(["┌", "┬", "┐"], "─"),
        _ if y == 8 * rows => rule(["└", "┴", "┘"], "─"),
        _ if y % rows == 0 => rule(["├", "┼", "┤"], "─"),
        _ => rule(["│"; 3], " "),
    });
    painter.lines(view.area, lines.map(|line| Line::styled(line, Style::new().fg(GRID).bg(FELT))));

    let theme = painter.theme;
    for square in Squares::ALL {
        let middle = view.middle(square);
        let cell = Rect::new(middle.x + 1 - rows, middle.y + 1 - rows / 2, 2 * rows - 1, rows - 1);
        if let Some((color, _)) = scene.face(square).filter(|_| rows > 2) {
            draw_large_disc(painter, cell, color);
        } else {
            painter.middle(cell, mark(scene, square, &theme));
        }
        let (brackets, paint) = match square {
            _ if scene.cursor == Some(square) => (["[", "]"], CURSOR),
            _ if scene.threatened().contains(square) => ([">", "<"], LEGAL),
            _ if scene.is_last_move(square) => (["(", ")"], LAST_MOVE),
            _ => continue,
        };
        for (x, bracket) in [cell.x, cell.right() - 1].into_iter().zip(brackets) {
            painter.line(
                Rect::new(x, middle.y, 1, 1),
                Span::styled(bracket, Style::new().fg(paint).bold()),
            );
        }
    }
}

/// A blob of the disc's glyph, with its corners left off.
fn draw_large_disc(painter: &mut Painter<'_>, cell: Rect, color: Color) {
    let glyph = glyph(color, &painter.theme);
    for row in cell.rows() {
        let inset = if row.y == cell.y || row.bottom() == cell.bottom() { 4 } else { 2 };
        painter.middle(
            row,
            Span::styled(glyph.content.repeat((cell.width - inset).into()), glyph.style),
        );
    }
}

pub fn draw_compact(painter: &mut Painter<'_>, view: &BoardView, scene: &Scene<'_>) {
    let theme = painter.theme;
    painter.fill(view.area, Style::new().bg(FELT));
    for square in Squares::ALL {
        let mut mark = mark(scene, square, &theme);
        if mark.content == " " {
            mark = Span::styled("·", GRID);
        }
        let lit = match square {
            _ if scene.cursor == Some(square) => Style::new().reversed(),
            _ if scene.is_last_move(square) => Style::new().bg(LAST_MOVE).underlined(),
            _ => Style::new(),
        };
        let middle = view.middle(square);
        painter.line(Rect::new(middle.x, middle.y, 1, 1), mark.patch_style(lit));
    }
}

fn mark(scene: &Scene<'_>, square: Square, theme: &Theme) -> Span<'static> {
    match scene.face(square) {
        Some((color, _)) => glyph(color, theme),
        None if scene.legal().contains(square) => Span::styled("+", Style::new().fg(MOVE).bold()),
        None => Span::raw(" "),
    }
}

/// Letters where there is no colour, as a solid disc would be black on one terminal and white on
/// the next.
pub fn glyph(color: Color, theme: &Theme) -> Span<'static> {
    let shape = if theme.has_pixels() { Color::Black } else { color };
    Span::styled(disc_glyph(shape, !theme.has_pixels()), Style::new().fg(paint_of(color)).bold())
}
