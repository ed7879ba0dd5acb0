//! Dijkstra's search for the cheapest path to the food, with penalties on some moves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::CellIndex;
use super::occupancy::Time;
use super::problem::PlanningProblem;

/// The cost of a step. Penalties are in the same unit.
const STEP_COST: u64 = 16;
/// A visit through the heap takes as long as this many in a breadth-first search.
const WORK_PER_VISIT: usize = 8;

/// Extra costs on moves, which steer the search to different paths.
#[derive(Clone, Copy, Debug)]
pub struct Penalties {
    /// For running up against the body, which walls cells off until the tail has passed.
    meets_body: u64,
    /// For a move in the open, rather than along the body or the wall.
    open_space: u64,
    /// For leaving the lanes.
    off_lane: u64,
}

impl Penalties {
    /// Sets that lead different ways round the body. When time is short, only the first is used.
    pub const ALL: [Self; 4] = [
        Self { meets_body: 120 * STEP_COST, open_space: STEP_COST / 4, off_lane: 100 * STEP_COST },
        Self { meets_body: 1000 * STEP_COST, open_space: STEP_COST / 2, off_lane: 500 * STEP_COST },
        Self { meets_body: 15 * STEP_COST, open_space: 4 * STEP_COST, off_lane: 10 * STEP_COST },
        Self { meets_body: 0, open_space: 0, off_lane: 0 },
    ];
}

/// The cheapest path to any food. It leaves the lanes only if `may_leave_lanes`.
///
/// For a snake on the lanes of an open board, there always is a path. The lanes fall into
/// loops, one of which holds the body. From any cell that the search reaches, the next on its loop
/// is open a step later, and so is the exit of a junction into any other loop.
pub fn cheapest_path(
    problem: &PlanningProblem<'_>,
    penalties: Penalties,
    may_leave_lanes: bool,
    work: &mut usize,
) -> Option<Vec<CellIndex>> {
    let PlanningProblem { graph, start, .. } = problem;
    // The cost of the best way to each cell so far, its steps, and the cell before.
    let mut best = vec![(u64::MAX, 0, start.head); start.opens.len()];
    best[start.head as usize].0 = 0;
    let mut heap = BinaryHeap::from([Reverse((0, start.head))]);
    while let Some(Reverse((cost, cell))) = heap.pop() {
        let (least, time, _) = best[cell as usize];
        if cost > least {
            continue;
        } else if problem.is_food(cell) {
            let back = std::iter::successors(Some(cell), |&cell| Some(best[cell as usize].2));
            let mut path: Vec<_> = back.take(time as usize).collect();
            path.reverse();
            return Some(path);
        }
        *work += WORK_PER_VISIT;
        let is_open = |to: CellIndex| start.opens[to as usize] <= time + 1;
        let mut relax = |to: CellIndex, penalty: u64| {
            let cost = cost + STEP_COST + penalty;
            if is_open(to) && cost < best[to as usize].0 {
                best[to as usize] = (cost, time + 1, cell);
                heap.push(Reverse((cost, to)));
            }
        };
        let lanes = graph.lanes[cell as usize];
        let has_choice = lanes.into_iter().all(is_open);
        for (to, ahead) in lanes.into_iter().zip(graph.ahead[cell as usize]) {
            let penalty =
                if has_choice { junction_penalty(problem, penalties, ahead, time) } else { 0 };
            relax(to, penalty);
        }
        if may_leave_lanes {
            let others =
                graph.neighbours[cell as usize].into_iter().filter(|to| !lanes.contains(to));
            others.for_each(|to| relax(to, penalties.off_lane));
        }
    }
    None
}

/// The penalty for heading towards `ahead`, which grows with how long the body will stay there.
fn junction_penalty(
    problem: &PlanningProblem<'_>,
    penalties: Penalties,
    ahead: [CellIndex; 2],
    time: Time,
) -> u64 {
    let [one, other] = ahead.map(|cell| problem.start.opens[cell as usize]);
    let stay = (one.max(other) - time).clamp(0, problem.start.length);
    penalties.open_space + penalties.meets_body * stay as u64 / problem.start.length as u64
}
