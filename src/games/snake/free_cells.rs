//! The empty cells as a list, so that one is drawn in constant time however few are left.

use super::{Cell, Size};

const TAKEN: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct FreeCells {
    size: Size,
    cells: Vec<Cell>,
    /// Where each cell of the board is in the list.
    places: Vec<u32>,
}

impl FreeCells {
    pub fn all(size: Size) -> Self {
        Self { size, cells: size.cells().collect(), places: (0..size.area() as u32).collect() }
    }

    pub fn as_slice(&self) -> &[Cell] {
        &self.cells
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.places[self.size.index(cell)] != TAKEN
    }

    /// Takes a cell of the board, if it is free.
    pub fn take(&mut self, cell: Cell) {
        let place = std::mem::replace(&mut self.places[self.size.index(cell)], TAKEN);
        if place != TAKEN {
            self.cells.swap_remove(place as usize);
            if let Some(&moved) = self.cells.get(place as usize) {
                self.places[self.size.index(moved)] = place;
            }
        }
    }

    /// Frees a cell that is taken.
    pub fn release(&mut self, cell: Cell) {
        self.places[self.size.index(cell)] = self.cells.len() as u32;
        self.cells.push(cell);
    }
}
