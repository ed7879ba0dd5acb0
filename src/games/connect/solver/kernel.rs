//! Judges all the moves of a position at once.
//!
//! The work is one loop without branches over eight lanes, a column in each. It is compiled once
//! for each instruction set, and the compiler turns the loop into vector operations.
#![allow(unsafe_code)]

use super::super::bits::{self, EVEN_ROWS, GRID, ODD_ROWS};
use super::node::{self, Node, win_with};
use super::pairing;

const LANES: usize = 8;

/// What follows each move. Lanes of columns that are not among the node's moves hold rubbish.
#[derive(Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Children {
    /// The mover's threats afterwards.
    pub threats: [u64; LANES],
    /// The opponent's answers that do not lose at once.
    pub replies: [u64; LANES],
    /// How promising the move looks; higher is better.
    pub promise: [i64; LANES],
}

impl Children {
    /// The position after `parent`'s move in `column`.
    #[inline(always)]
    pub fn node(&self, parent: &Node, column: usize) -> Node {
        let cell = parent.moves & bits::column(column);
        Node {
            mine: parent.mine ^ parent.occupied,
            occupied: parent.occupied | cell,
            my_threats: parent.their_threats & !cell,
            their_threats: self.threats[column],
            moves: self.replies[column],
            discs: parent.discs + 1,
        }
    }
}

/// Fills in `Children`, and returns a lower bound on the node's score.
#[derive(Clone, Copy)]
pub struct Kernel(unsafe fn(&Node, &mut Children) -> i32);

impl Kernel {
    /// Every kernel that this processor can run, from the portable one to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        let kernels = [
            Some(Self(expand)),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(Self(x86::expand_avx2)),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512().then_some(Self(x86::expand_avx512)),
        ];
        kernels.into_iter().flatten()
    }

    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self(expand))
    }

    #[inline(always)]
    pub fn expand(self, node: &Node, children: &mut Children) -> i32 {
        // SAFETY: `available` hands out only kernels whose instructions the processor has.
        unsafe { self.0(node, children) }
    }
}

#[inline(always)]
fn expand(node: &Node, children: &mut Children) -> i32 {
    if node.discs % 2 == 0 {
        expand_for::<true>(node, children)
    } else {
        expand_for::<false>(node, children)
    }
}

#[inline(always)]
fn expand_for<const FIRST: bool>(node: &Node, children: &mut Children) -> i32 {
    let unstoppable = i64::from(win_with(node.discs + 3));
    let mut best = pairing::NOTHING;
    for lane in 0..LANES {
        let cell = node.moves & 0xff << (8 * lane);
        let (mine, occupied) = (node.mine | cell, node.occupied | cell);
        let threats = bits::threats_of_four(mine) & !occupied;
        let replies = node::safe_moves(occupied, threats);
        let guarantee = pairing::guarantee::<FIRST>(mine, occupied, threats);
        let sure = if replies == 0 { unstoppable } else { guarantee };
        best = best.max(if cell == 0 { pairing::NOTHING } else { sure });
        children.threats[lane] = threats;
        children.replies[lane] = replies;
        let centrality = 3 - (lane as i64 - 3).abs();
        children.promise[lane] = centrality
            + worth_of_threats::<FIRST>(threats, node.their_threats, occupied)
            + worth_of_lines(mine, occupied)
            - 2 * count(replies);
    }
    best as i32
}

// The weights here were tuned for the fewest nodes on positions from random play.

#[inline(always)]
fn worth_of_threats<const FIRST: bool>(threats: u64, their_threats: u64, occupied: u64) -> i64 {
    let live = threats & !(their_threats << 1);
    let lasting = live & !bits::playable(occupied);
    let on_my_rows = lasting & if FIRST { ODD_ROWS } else { EVEN_ROWS };
    let lowest = lasting & bits::below(their_threats | threats << 1 & GRID);
    let stacked = threats & threats >> 1;
    13 * count(live) + 12 * count(on_my_rows) + 4 * (count(lowest) + count(stacked))
}

/// Rewards lines that are half made, and taking lines away from the opponent.
#[inline(always)]
fn worth_of_lines(mine: u64, occupied: u64) -> i64 {
    let along = |step: u32| {
        let (a, b, c, d) = (mine, mine >> step, mine >> (2 * step), mine >> (3 * step));
        let two_or_more = (a | b) & (c | d) | a & b | c & d;
        let open_to_me = bits::fours(GRID & !(occupied ^ mine), step);
        let open_to_them = bits::fours(GRID & !mine, step);
        4 * count(open_to_me & two_or_more) - 2 * count(open_to_them)
    };
    along(7) + along(8) + along(9)
}

#[inline(always)]
fn count(cells: u64) -> i64 {
    cells.count_ones().into()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Children, Node, expand};

    pub fn has_avx2() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
    }

    pub fn has_avx512() -> bool {
        is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vpopcntdq")
    }

    #[target_feature(enable = "avx2,bmi2,popcnt")]
    pub fn expand_avx2(node: &Node, children: &mut Children) -> i32 {
        expand(node, children)
    }

    #[target_feature(enable = "avx512dq,avx512bw,avx512vpopcntdq")]
    pub fn expand_avx512(node: &Node, children: &mut Children) -> i32 {
        expand(node, children)
    }
}
