//! The geometry of a board: where each cell is on screen, and which cell is under the mouse.

use ratatui::layout::{Position, Rect, Size};

use super::centred;

/// Equal cells in rows and columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    /// All the cells together.
    pub area: Rect,
    pub cell: Size,
}

impl Grid {
    /// Cells of a given size, centred in `room`, which must hold them.
    pub fn new(room: Rect, columns: u16, rows: u16, cell: Size) -> Self {
        let area =
            centred(room, columns.saturating_mul(cell.width), rows.saturating_mul(cell.height));
        Self { area, cell }
    }

    /// The largest square cells that fit, centred. A character is twice as tall as it is wide.
    pub fn square(room: Rect, columns: u16, rows: u16) -> Option<Self> {
        let side = (room.width / 2).checked_div(columns)?.min(room.height.checked_div(rows)?);
        (side > 0).then(|| Self::new(room, columns, rows, Size::new(2 * side, side)))
    }

    pub fn cell(&self, column: u16, row: u16) -> Rect {
        let Size { width, height } = self.cell;
        Rect::new(self.area.x + column * width, self.area.y + row * height, width, height)
    }

    /// The column and row at a position on screen.
    pub fn cell_at(&self, at: Position) -> Option<(u16, u16)> {
        let inside = self.area.contains(at);
        inside.then(|| {
            ((at.x - self.area.x) / self.cell.width, (at.y - self.area.y) / self.cell.height)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_square_centred_and_found_again() {
        let grid = Grid::square(Rect::new(0, 0, 80, 22), 7, 6).unwrap();
        assert_eq!(grid.cell(0, 0), Rect::new(19, 2, 6, 3));
        assert_eq!(grid.cell_at(grid.cell(6, 5).as_position()), Some((6, 5)));
        assert_eq!(grid.cell_at(Position::new(18, 2)), None);
        assert_eq!(Grid::square(Rect::new(0, 0, 13, 22), 7, 6), None);
    }
}
