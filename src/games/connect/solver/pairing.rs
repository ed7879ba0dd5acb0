//! Pairing strategies (Allis's claimeven and baseinverse), which bound a score with no search.
//!
//! The follower pairs up the free cells, and answers every move with its partner. Most pairs are
//! two cells of a column, and the follower gets the upper one; the cells left over lie on top of
//! their columns and are paired with each other. If the leader has no line even with both cells of
//! those pairs, the follower cannot lose.

use super::super::bits::{self, BOTTOM, CELLS, EVEN_ROWS, GRID, ODD_ROWS, ROWS, columns_of};
use super::node::win_score;

/// Lower than any score: the pairing proves nothing.
pub const NO_BOUND: i64 = -32;

/// A lower bound on the score of `follower`, who has just moved and has these `threats`.
///
/// There are no branches, so that all the moves of a position can be judged in one vector.
#[inline(always)]
pub fn lower_bound<const FIRST: bool>(follower: u64, occupied: u64, threats: u64) -> i64 {
    let free = GRID & !occupied;
    let buried = free & !bits::playable(occupied);
    let claimed = if FIRST {
        // An odd number of cells is free, so one column must never fill: one with an odd threat.
        let odd_threats = threats & buried & ODD_ROWS;
        let lowest = lowest_row(odd_threats);
        let chosen = lowest & lowest.wrapping_neg();
        let column = (columns_of(chosen) << ROWS) - columns_of(chosen);
        if chosen == 0 { 0 } else { buried & (EVEN_ROWS ^ column) }
    } else {
        buried & EVEN_ROWS
    };

    // Play never gets past a threat on a cell that the follower claims.
    let wins = threats & claimed;
    let reachable = bits::below(wins);
    let leader = (occupied ^ follower) | (free & !claimed & reachable);

    // The leader holds out longest by filling every cell that is not just under such a threat.
    let fatal_columns = columns_of(wins);
    let last_disc = i64::from((reachable & !fatal_columns).count_ones()) + 2;
    let by_threat = if wins == 0 { 0 } else { (i64::from(CELLS) + 2 - last_disc) >> 1 };
    let by_filling = if FIRST { 0 } else { filling_score(follower | claimed) };
    if has_line(leader) { NO_BOUND } else { by_threat.max(by_filling) }
}

#[inline(always)]
fn lowest_row(odd_cells: u64) -> u64 {
    let third = odd_cells & BOTTOM << 2;
    if third == 0 { odd_cells } else { third }
}

/// The second player's score from a line among `cells`, all of which fall to that player in time.
#[inline(always)]
fn filling_score(cells: u64) -> i64 {
    // The leader can put off a line across a row only until the rows above it are all that is left.
    let across = bits::fours(cells, 8);
    let by_row = |row: i32| i64::from(win_score(CELLS - (6 - row)));
    if across & BOTTOM << 1 != 0 {
        by_row(2)
    } else if across & BOTTOM << 3 != 0 {
        by_row(4)
    } else {
        i64::from(has_line(cells))
    }
}

#[inline(always)]
fn has_line(cells: u64) -> bool {
    let along = |step| bits::fours(cells, step);
    along(1) | along(7) | along(8) | along(9) != 0
}
