//! The standard grid as a `u64`: one byte for each column, with the lowest bit at the bottom.
//!
//! The two spare bits of each byte stop lines and carries from running into the next column.

/// The width of the standard grid.
pub const COLUMNS: usize = 7;
/// The height of the standard grid.
pub const ROWS: usize = 6;
pub const CELLS: i32 = (COLUMNS * ROWS) as i32;

pub const BOTTOM: u64 = 0x0001_0101_0101_0101;
pub const GRID: u64 = BOTTOM * 0b11_1111;
/// Rows 1, 3 and 5, which fall to the first player if the grid is filled two discs at a time.
pub const ODD_ROWS: u64 = BOTTOM * 0b01_0101;
pub const EVEN_ROWS: u64 = BOTTOM * 0b10_1010;

#[inline(always)]
pub const fn column(index: usize) -> u64 {
    GRID & (0xff << (8 * index))
}

/// The cell on top of each column that has room.
#[inline(always)]
pub const fn playable(occupied: u64) -> u64 {
    (occupied + BOTTOM) & GRID
}

#[inline(always)]
pub const fn mirror(cells: u64) -> u64 {
    cells.swap_bytes() >> 8
}

/// The cells under the lowest of `cells` in each column, and all of a column that has none.
#[inline(always)]
pub const fn below(cells: u64) -> u64 {
    let stops = cells | BOTTOM << ROWS;
    (stops - BOTTOM) & !stops
}

/// The bottom cell of each column that holds one of `cells`.
#[inline(always)]
pub const fn columns_of(cells: u64) -> u64 {
    (cells + GRID) >> ROWS & BOTTOM
}

/// The cells, free or not, where one more disc would give `discs` a line of `length`.
#[inline]
pub fn threats(discs: u64, length: u32) -> u64 {
    // With a constant length, the loops unroll.
    match length {
        3 => threats_of(discs, 3),
        4 => threats_of_four(discs),
        5 => threats_of(discs, 5),
        _ => threats_of(discs, 6),
    }
}

#[inline(always)]
fn threats_of(discs: u64, length: u32) -> u64 {
    let mut found = (1..length).fold(GRID, |cells, i| cells & discs << i);
    for step in [7, 8, 9] {
        for gap in 0..length {
            let before = (1..gap + 1).fold(GRID, |cells, i| cells & discs << (i * step));
            found |= (1..length - gap).fold(before, |cells, i| cells & discs >> (i * step));
        }
    }
    found
}

/// `threats` for lines of four, spelt out so that it vectorises.
#[inline(always)]
pub fn threats_of_four(discs: u64) -> u64 {
    let along = |step: u32| {
        let before = discs << step;
        let after = discs >> step;
        let two_before = before & discs << (2 * step);
        let two_after = after & discs >> (2 * step);
        two_before & (discs << (3 * step) | after) | two_after & (discs >> (3 * step) | before)
    };
    GRID & (discs << 1 & discs << 2 & discs << 3 | along(7) | along(8) | along(9))
}

/// The first cell of every run of four along `step`.
#[inline(always)]
pub fn fours(cells: u64, step: u32) -> u64 {
    let pairs = cells & cells >> step;
    pairs & pairs >> (2 * step)
}

/// Each set bit of `cells` on its own, from the left column to the right.
pub fn each(mut cells: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The column of a single cell.
#[inline(always)]
pub const fn column_of(cell: u64) -> usize {
    cell.trailing_zeros() as usize / 8
}
