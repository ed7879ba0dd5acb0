//! Expands a node: generates, bounds and ranks all of its moves at once.
//!
//! The work is one loop without branches over eight lanes, a column in each. It is compiled once
//! for each instruction set, and the compiler turns the loop into vector operations.
#![allow(unsafe_code)]

use super::super::bits::{self, EVEN_ROWS, GRID, ODD_ROWS};
use super::node::{self, SolverNode, win_score};
use super::pairing;

const LANES: usize = 8;

// The weights of move ordering, tuned for the fewest nodes on positions from random play.

/// For each threat that does not lie directly above one of the opponent's.
const THREAT_WEIGHT: i64 = 13;
/// More for one that cannot be blocked at once and is on a row of the mover's parity.
const PARITY_WEIGHT: i64 = 12;
/// More for one that is the lowest in its column, and for two on top of each other.
const LOWEST_OR_STACKED_WEIGHT: i64 = 4;
/// For each open line in which the mover has two discs or more.
const HALF_LINE_WEIGHT: i64 = 4;
/// Against each line that is still open to the opponent.
const OPPONENT_LINE_WEIGHT: i64 = 2;
/// Against each safe reply.
const REPLY_WEIGHT: i64 = 2;

/// The position after each move, by column. Columns that are not among the node's moves hold
/// unspecified values.
#[derive(Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct ChildNodes {
    /// The mover's threats afterwards.
    pub threats: [u64; LANES],
    /// The opponent's answers that do not lose at once.
    pub replies: [u64; LANES],
    /// The score for move ordering; a higher one is tried sooner.
    pub order_score: [i64; LANES],
}

impl ChildNodes {
    /// The position after `parent`'s move in `column`.
    #[inline(always)]
    pub fn node(&self, parent: &SolverNode, column: usize) -> SolverNode {
        let cell = parent.moves & bits::column(column);
        SolverNode {
            mine: parent.mine ^ parent.occupied,
            occupied: parent.occupied | cell,
            my_threats: parent.their_threats & !cell,
            their_threats: self.threats[column],
            moves: self.replies[column],
            discs: parent.discs + 1,
        }
    }
}

/// [`expand`], compiled for one instruction set.
#[derive(Clone, Copy)]
pub struct Kernel(unsafe fn(&SolverNode, &mut ChildNodes) -> i32);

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
    pub fn expand(self, node: &SolverNode, children: &mut ChildNodes) -> i32 {
        // SAFETY: `available` hands out only kernels whose instructions the processor has.
        unsafe { self.0(node, children) }
    }
}

/// Fills in `children`, and returns a lower bound on the node's score.
#[inline(always)]
fn expand(node: &SolverNode, children: &mut ChildNodes) -> i32 {
    if node.discs % 2 == 0 {
        expand_for::<true>(node, children)
    } else {
        expand_for::<false>(node, children)
    }
}

/// `FIRST` is whether the first player is to move.
#[inline(always)]
fn expand_for<const FIRST: bool>(node: &SolverNode, children: &mut ChildNodes) -> i32 {
    let forced_win = i64::from(win_score(node.discs + 3));
    let mut best = pairing::NO_BOUND;
    for lane in 0..LANES {
        let cell = node.moves & 0xff << (8 * lane);
        let mine = node.mine | cell;
        let occupied = node.occupied | cell;
        let threats = bits::threats_of_four(mine) & !occupied;
        let replies = node::safe_moves(occupied, threats);
        let lower_bound = pairing::lower_bound::<FIRST>(mine, occupied, threats);
        let bound = if replies == 0 { forced_win } else { lower_bound };
        best = best.max(if cell == 0 { pairing::NO_BOUND } else { bound });
        children.threats[lane] = threats;
        children.replies[lane] = replies;
        let centrality = 3 - (lane as i64 - 3).abs();
        children.order_score[lane] = centrality
            + threat_score::<FIRST>(threats, node.their_threats, occupied)
            + line_score(mine, occupied)
            - REPLY_WEIGHT * count(replies);
    }
    best as i32
}

#[inline(always)]
fn threat_score<const FIRST: bool>(threats: u64, their_threats: u64, occupied: u64) -> i64 {
    let live = threats & !(their_threats << 1);
    let lasting = live & !bits::playable(occupied);
    let on_my_rows = lasting & if FIRST { ODD_ROWS } else { EVEN_ROWS };
    let lowest = lasting & bits::below(their_threats | threats << 1 & GRID);
    let stacked = threats & threats >> 1;
    THREAT_WEIGHT * count(live)
        + PARITY_WEIGHT * count(on_my_rows)
        + LOWEST_OR_STACKED_WEIGHT * (count(lowest) + count(stacked))
}

/// Rewards lines that are half made, and taking lines away from the opponent.
#[inline(always)]
fn line_score(mine: u64, occupied: u64) -> i64 {
    let along = |step: u32| {
        let a = mine;
        let b = mine >> step;
        let c = mine >> (2 * step);
        let d = mine >> (3 * step);
        let two_or_more = (a | b) & (c | d) | a & b | c & d;
        let open_to_me = bits::fours(GRID & !(occupied ^ mine), step);
        let open_to_them = bits::fours(GRID & !mine, step);
        HALF_LINE_WEIGHT * count(open_to_me & two_or_more)
            - OPPONENT_LINE_WEIGHT * count(open_to_them)
    };
    along(7) + along(8) + along(9)
}

#[inline(always)]
fn count(cells: u64) -> i64 {
    cells.count_ones().into()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{ChildNodes, SolverNode, expand};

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
    pub fn expand_avx2(node: &SolverNode, children: &mut ChildNodes) -> i32 {
        expand(node, children)
    }

    #[target_feature(enable = "avx512dq,avx512bw,avx512vpopcntdq")]
    pub fn expand_avx512(node: &SolverNode, children: &mut ChildNodes) -> i32 {
        expand(node, children)
    }
}
