//! The picture of a board: a tile for each cell, scrolled when there are too many.

use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use crate::games::ownership::rules::OwnershipGame;
use crate::plugin::DrawPosition;
use crate::ui::{Grid, Painter, Theme, ThemeName, centred, fit, width};

/// Longer values are cut short on their tiles.
const MAX_VALUE_WIDTH: usize = 7;
const MAX_TILE_HEIGHT: u16 = 7;
const CURSOR: Color = Color::Indexed(220);

/// The board's own colours, so that it looks the same on any terminal.
struct Palette {
    table: Style,
    cursor_label: Color,
    /// Free tiles, which alternate where they have no gaps between them.
    tiles: [Color; 2],
}

impl Palette {
    fn of(theme: &Theme) -> Self {
        let colours = if theme.name == ThemeName::Light {
            [240, 255, 25, 253, 252]
        } else {
            [248, 235, 220, 238, 237]
        };
        let [ink, paper, cursor_label, even, odd] = colours.map(Color::Indexed);
        Self { table: Style::new().fg(ink).bg(paper), cursor_label, tiles: [even, odd] }
    }
}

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

    /// Draws the board round `focus`, which is marked as the cursor if `shows_cursor`.
    pub fn draw(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        game: &OwnershipGame,
        focus: (usize, usize),
        shows_cursor: bool,
    ) {
        let rows = game.setup().rows() as u16;
        let columns = game.setup().columns() as u16;
        let gutter = digits(rows - 1) + 2;
        let room = Rect::new(
            area.x + gutter,
            area.y + 1,
            area.width.saturating_sub(gutter + 1),
            area.height.saturating_sub(1),
        );
        let cell = cell_size(game, room);
        // A board that does not fit gives up its last row to the line that says so.
        let is_cut = rows > room.height / cell.height || columns > room.width / cell.width;
        let room = Rect { height: room.height.saturating_sub(is_cut.into()), ..room };
        let shown = (rows.min(room.height / cell.height), columns.min(room.width / cell.width));
        self.grid = Grid::new(room, shown.1, shown.0, cell);
        self.origin = (
            scroll_to(self.origin.0, focus.0, shown.0, rows),
            scroll_to(self.origin.1, focus.1, shown.1, columns),
        );

        let palette = Palette::of(&painter.theme);
        let cells = self.grid.area;
        let table =
            Rect::new(cells.x - gutter, cells.y - 1, cells.width + gutter + 1, cells.height + 1);
        painter.fill(table.intersection(area), palette.table);
        let label = |index: usize, cursor: usize| {
            let is_cursor = shows_cursor && index == cursor;
            Span::styled(
                index.to_string(),
                if is_cursor { Style::new().fg(palette.cursor_label).bold() } else { Style::new() },
            )
        };
        let label_width = digits(columns - 1);
        for x in (0..shown.1).step_by((label_width + 1).div_ceil(cell.width).into()) {
            let tile = tile_area(self.grid.cell(x, 0));
            let place =
                Rect::new(tile.x, table.y, tile.width.max(label_width), 1).intersection(table);
            let label = label(self.origin.1 + usize::from(x), focus.1);
            let has_room = width(&label.content) < tile.width;
            painter.middle(
                if has_room { clear_of_mark(place, tile, &label.content) } else { place },
                label,
            );
        }
        for y in 0..shown.0 {
            let row = self.origin.0 + usize::from(y);
            let place = Rect { x: table.x, width: gutter - 1, ..tile_area(self.grid.cell(0, y)) };
            painter.line(value_row(place), Line::from(label(row, focus.0)).right_aligned());
            for x in 0..shown.1 {
                let at = (row, self.origin.1 + usize::from(x));
                draw_tile(
                    painter,
                    self.grid.cell(x, y),
                    game,
                    at,
                    shows_cursor && at == focus,
                    &palette,
                );
            }
        }
        if is_cut && let Some(last_row) = area.rows().next_back() {
            let hidden = self.hidden_cells(shown, (rows, columns));
            painter.middle(last_row, Span::styled(hidden, painter.theme.warning));
        }
    }

    /// How many rows and columns lie beyond each edge, such as "More: ←2 →10 ↓3".
    fn hidden_cells(&self, shown: (u16, u16), total: (u16, u16)) -> String {
        let (above, left) = self.origin;
        let below = usize::from(total.0 - shown.0) - above;
        let right = usize::from(total.1 - shown.1) - left;
        let sides = [('←', left), ('→', right), ('↑', above), ('↓', below)];
        let counts = sides.into_iter().filter(|&(_, count)| count > 0);
        counts.fold("More:".to_owned(), |text, (arrow, count)| format!("{text} {arrow}{count}"))
    }
}

impl DrawPosition for OwnershipGame {
    fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let [board, score] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        Viewport::default().draw(painter, board, self, self.last_cell().unwrap_or_default(), false);
        let theme = painter.theme;
        let counts = |title: &str| {
            Line::from_iter(self.board().counts().into_iter().enumerate().map(|(seat, count)| {
                let look = theme.player(seat);
                Span::styled(
                    format!("  {} {title}{}: {count}  ", look.mark, seat + 1),
                    Style::new().fg(look.ink).bold(),
                )
            }))
        };
        let in_full = counts("Player ");
        let fits = in_full.width() <= score.width.into();
        painter.middle(score, if fits { in_full } else { counts("P") });
    }
}

fn digits(number: u16) -> u16 {
    number.checked_ilog10().unwrap_or(0) as u16 + 1
}

/// The largest cells that show the whole board: square, unless the values need more width.
fn cell_size(game: &OwnershipGame, room: Rect) -> Size {
    let rows = game.setup().rows() as u16;
    let columns = game.setup().columns() as u16;
    let mark_and_value = 1 + game.widest_value().min(MAX_VALUE_WIDTH) as u16;
    let side =
        Grid::square(room, columns, rows).map_or(1, |grid| grid.cell.height.min(MAX_TILE_HEIGHT));
    match (mark_and_value + 1).max(2 * side) {
        wide if side > 1 && wide * columns <= room.width => Size::new(wide, side),
        _ => Size::new(mark_and_value, 1),
    }
}

/// The first index to show so that `focus` is among the `shown` of `total`.
fn scroll_to(first: usize, focus: usize, shown: u16, total: u16) -> usize {
    let (shown, total) = (usize::from(shown), usize::from(total));
    first.max((focus + 1).saturating_sub(shown)).min(focus).min(total - shown)
}

/// A cell without the gap to its right and the row that is half gap. The smallest have no gaps.
fn tile_area(cell: Rect) -> Rect {
    if cell.height == 1 {
        cell
    } else {
        Rect { width: cell.width - 1, height: cell.height - 1, ..cell }
    }
}

fn value_row(tile: Rect) -> Rect {
    Rect { y: tile.y + tile.height / 2, height: 1, ..tile }
}

/// Moves `room` right if `text`, centred in it, would fall on the owner's mark of a one-row tile.
fn clear_of_mark(room: Rect, tile: Rect, text: &str) -> Rect {
    if tile.height == 1 && centred(room, width(text), 1).x == tile.x {
        Rect { x: room.x + 1, width: room.width.saturating_sub(1), ..room }
    } else {
        room
    }
}

fn draw_tile(
    painter: &mut Painter<'_>,
    cell: Rect,
    game: &OwnershipGame,
    at: (usize, usize),
    is_cursor: bool,
    palette: &Palette,
) {
    let Ok((owner, value)) = game.board().get(at.0, at.1) else { return };
    let value = value.to_string();
    let theme = painter.theme;
    let tile = tile_area(cell);
    let style = match owner {
        _ if is_cursor && theme.is_mono() => theme.selected,
        _ if is_cursor => Style::new().fg(Theme::ON_FILL).bg(CURSOR),
        Some(player) => Style::new().fg(Theme::ON_FILL).bg(theme.player(player.seat()).fill),
        None => palette.table.bg(palette.tiles[if tile == cell { (at.0 + at.1) % 2 } else { 0 }]),
    };
    painter.fill(tile, style);
    if let Some(fill) = style.bg.filter(|_| theme.has_pixels() && tile != cell) {
        let rim = Rect { y: tile.bottom(), height: 1, ..tile };
        painter.line(rim, Span::styled("▀".repeat(tile.width.into()), fill));
    }

    let room = clear_of_mark(value_row(tile), tile, &value);
    let emphasis =
        if game.last_cell() == Some(at) { Style::new().bold().underlined() } else { Style::new() };
    painter.middle(room, Span::styled(fit(&value, room.width), emphasis));
    if let Some(player) = owner {
        painter.line(tile, theme.player(player.seat()).mark);
    }
}
