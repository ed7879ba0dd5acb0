//! The empty cells as a list, so that a random one is picked in constant time however few are left.

use super::{Cell, Size};

/// The list index of a cell that is not free.
const TAKEN: u32 = u32::MAX;

/// A sparse set of the cells that have nothing on them.
#[derive(Clone, Debug)]
pub struct FreeCells {
    size: Size,
    cells: Vec<Cell>,
    /// Where each cell of the board is in the list.
    indexes: Vec<u32>,
}

impl FreeCells {
    pub fn all(size: Size) -> Self {
        Self { size, cells: size.cells().collect(), indexes: (0..size.area() as u32).collect() }
    }

    pub fn as_slice(&self) -> &[Cell] {
        &self.cells
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.indexes[self.size.index(cell)] != TAKEN
    }

    /// Takes a cell of the board, if it is free.
    pub fn take(&mut self, cell: Cell) {
        let index = std::mem::replace(&mut self.indexes[self.size.index(cell)], TAKEN);
        if index != TAKEN {
            self.cells.swap_remove(index as usize);
            if let Some(&moved) = self.cells.get(index as usize) {
                self.indexes[self.size.index(moved)] = index;
            }
        }
    }

    /// Frees a cell that is taken.
    pub fn release(&mut self, cell: Cell) {
        self.indexes[self.size.index(cell)] = self.cells.len() as u32;
        self.cells.push(cell);
    }
}
