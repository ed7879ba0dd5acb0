//! The picture of a board: a tile for each cell, scrolled when there are too many.

use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::game::OwnershipGame;
use crate::app::View;
use crate::ui::{Grid, Painter, Theme, centred, fit};

/// Longer values are cut short on their tiles.
const MAX_VALUE_WIDTH: u16 = 7;
const MAX_TILE_HEIGHT: u16 = 7;
const CURSOR: Color = Color::Indexed(220);

/// The part of a board that is on screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewport {
    /// The first row and column.
    origin: (usize, usize),
    grid: Grid,
}

impl Viewport {
    /// The row and column under the mouse.
    pub fn cell_at(&self, at: Position) -> Option<(usize, usize)> {
        let (column, row) = self.grid.cell_at(at)?;
        Some((self.origin.0 + usize::from(row), self.origin.1 + usize::from(column)))
    }

    /// Draws the board round `focus`, which is marked as the cursor if `marked`.
    pub fn draw(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        game: &OwnershipGame,
        focus: (usize, usize),
        marked: bool,
    ) {
        let (rows, columns) = (game.setup.rows as u16, game.setup.columns as u16);
        let gutter = digits(rows - 1) + 1;
        let room = Rect::new(
            area.x + gutter,
            area.y + 1,
            area.width.saturating_sub(gutter),
            area.height.saturating_sub(1),
        );
        let cell = cell_size(game, room);
        let shown = (rows.min(room.height / cell.height), columns.min(room.width / cell.width));
        self.grid = Grid::new(room, shown.1, shown.0, cell);
        self.origin = (
            follow(self.origin.0, focus.0, shown.0, rows),
            follow(self.origin.1, focus.1, shown.1, columns),
        );

        let theme = painter.theme;
        let label = |index: usize, lit: usize| {
            Span::styled(
                index.to_string(),
                if marked && index == lit { theme.heading } else { theme.muted },
            )
        };
        for x in 0..shown.1 {
            let place = Rect { y: self.grid.area.y - 1, height: 1, ..face(self.grid.cell(x, 0)) };
            painter.middle(place, label(self.origin.1 + usize::from(x), focus.1));
        }
        for y in 0..shown.0 {
            let row = self.origin.0 + usize::from(y);
            let place = Rect {
                x: self.grid.area.x - gutter,
                width: gutter - 1,
                ..face(self.grid.cell(0, y))
            };
            painter.line(value_row(place), Line::from(label(row, focus.0)).right_aligned());
            for x in 0..shown.1 {
                let at = (row, self.origin.1 + usize::from(x));
                draw_tile(painter, self.grid.cell(x, y), game, at, marked && at == focus);
            }
        }
    }
}

impl View for OwnershipGame {
    fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let [board, score] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        Viewport::default().draw(
            painter,
            board,
            self,
            self.marks.last_cell.unwrap_or_default(),
            false,
        );
        let theme = painter.theme;
        let counts = self.counts().into_iter().enumerate().map(|(seat, count)| {
            let look = theme.player(seat);
            Span::styled(
                format!("  {} Player {}: {count}  ", look.mark, seat + 1),
                Style::new().fg(look.ink).bold(),
            )
        });
        painter.middle(score, Line::from_iter(counts));
    }
}

fn digits(number: u16) -> u16 {
    number.checked_ilog10().unwrap_or(0) as u16 + 1
}

/// The largest cells that show the whole board: square, unless the values need more width.
fn cell_size(game: &OwnershipGame, room: Rect) -> Size {
    let (rows, columns) = (game.setup.rows as u16, game.setup.columns as u16);
    let value_width = (game.marks.widest_value as u16).min(MAX_VALUE_WIDTH);
    let least_width = (value_width + 2).max(digits(columns - 1) + 1);
    let side =
        Grid::square(room, columns, rows).map_or(1, |grid| grid.cell.height.min(MAX_TILE_HEIGHT));
    Size::new(least_width.max(2 * side), side)
}

/// The first index to show so that `focus` is among the `shown` of `total`.
fn follow(first: usize, focus: usize, shown: u16, total: u16) -> usize {
    let (shown, total) = (usize::from(shown), usize::from(total));
    first.max((focus + 1).saturating_sub(shown)).min(focus).min(total - shown)
}

/// A cell without the gap to its right and the row that is half gap.
fn face(cell: Rect) -> Rect {
    Rect { width: cell.width - 1, height: (cell.height - 1).max(1), ..cell }
}

fn value_row(face: Rect) -> Rect {
    Rect { y: face.y + face.height / 2, height: 1, ..face }
}

fn draw_tile(
    painter: &mut Painter<'_>,
    cell: Rect,
    game: &OwnershipGame,
    at: (usize, usize),
    is_cursor: bool,
) {
    let Some((owner, value)) = game.cell(at.0, at.1) else { return };
    let (theme, face) = (painter.theme, face(cell));
    let style = match owner {
        _ if is_cursor && theme.is_mono() => theme.selected,
        _ if is_cursor => Style::new().fg(Theme::ON_FILL).bg(CURSOR),
        Some(seat) => Style::new().fg(Theme::ON_FILL).bg(theme.player(seat).fill),
        None => theme.bar,
    };
    painter.fill(face, style);
    if let Some(fill) = style.bg.filter(|_| theme.has_pixels() && cell.height > 1) {
        let rim = Rect { y: face.bottom(), height: 1, ..face };
        painter.line(rim, Span::styled("▀".repeat(face.width.into()), fill));
    }

    let mut room = value_row(face);
    let wanted = crate::ui::width(&value);
    if face.height == 1 && centred(room, wanted, 1).x == face.x {
        room = Rect { x: room.x + 1, width: room.width - 1, ..room };
    }
    let emphasis = if game.marks.last_cell == Some(at) {
        Style::new().bold().underlined()
    } else {
        Style::new()
    };
    painter.middle(room, Span::styled(fit(&value, room.width), emphasis));
    if let Some(seat) = owner {
        painter.line(face, theme.player(seat).mark);
    }
}
