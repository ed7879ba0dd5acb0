//! Stable discs, which can never be flipped, and the cutoff that they allow.

use super::board::{Board, EDGES};

const SIDES: u64 = 0x8181_8181_8181_8181;
const TOP_AND_BOTTOM: u64 = 0xff00_0000_0000_00ff;
const COLUMN_A: u64 = 0x0101_0101_0101_0101;

/// The squares whose diagonal holds no empty square. `step` is 9 or 7.
#[inline(always)]
fn full_diagonals(empty: u64, step: u32) -> u64 {
    const NOT_LEFT: [u64; 3] = [COLUMN_A * 0xfe, COLUMN_A * 0xfc, COLUMN_A * 0xf0];
    const NOT_RIGHT: [u64; 3] = [COLUMN_A * 0x7f, COLUMN_A * 0x3f, COLUMN_A * 0x0f];
    let (below, above) = if step == 9 { (NOT_LEFT, NOT_RIGHT) } else { (NOT_RIGHT, NOT_LEFT) };
    let mut down = empty;
    let mut up = empty;
    for doubling in 0..3 {
        down |= down << (step << doubling) & below[doubling];
        up |= up >> (step << doubling) & above[doubling];
    }
    !(down | up)
}

/// Some of the discs that the side not to move is sure to keep: those which along each line
/// touch the rim or another such disc, unless the line is full.
#[inline(always)]
pub fn stable_of_other(board: Board) -> u64 {
    let mut rows = !board.empty();
    let mut columns = !board.empty();
    for doubling in 0..3 {
        rows &= rows >> (1 << doubling);
        columns &= columns.rotate_left(8 << doubling);
    }
    let across = ((rows & COLUMN_A) * 0xff) | SIDES;
    let down = columns | TOP_AND_BOTTOM;
    let falling = full_diagonals(board.empty(), 9) | EDGES;
    let rising = full_diagonals(board.empty(), 7) | EDGES;
    let mut stable = 0;
    loop {
        let held = |safe: u64, step: u32| safe | stable << step | stable >> step;
        let grown =
            board.other & held(across, 1) & held(down, 8) & held(falling, 9) & held(rising, 7);
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// Stability cutoff: an upper bound of at most `alpha` discs on the mover's margin, if the
/// opponent's stable discs give one.
#[inline(always)]
pub fn stability_cutoff(board: Board, alpha: i32) -> Option<i32> {
    let without = |lost: u64| 64 - 2 * lost.count_ones() as i32;
    // Hardly ever are all of a side's discs stable, least of all while many squares are empty.
    if without(board.other) + board.empties() as i32 > alpha {
        return None;
    }
    Some(without(stable_of_other(board))).filter(|&most| most <= alpha)
}
