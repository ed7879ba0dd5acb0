//! What to do when there is no safe path to the food.

use rand::seq::SliceRandom;

use super::bfs::BreadthFirstSearch;
use super::graph::CellIndex;
use super::occupancy::{Occupancy, Time};
use super::problem::PlanningProblem;
use crate::session::Dice;

/// After this many steps it looks for the food again.
const MAX_WANDER_STEPS: usize = 16;
/// A step of an escape takes as long as this many visits of a breadth-first search.
const WORK_PER_ESCAPE_STEP: usize = 8;

/// A few steps that keep a loop from the head to the tail, or none if there is no such step.
///
/// They are chosen by chance, so that the body does not lie the same way lap after lap. Unless
/// `ignores_lanes` is set, it leaves the lanes only when it must.
pub fn wander(
    problem: &PlanningProblem<'_>,
    ignores_lanes: bool,
    dice: &mut Dice,
    bfs: &mut BreadthFirstSearch,
    budget: usize,
) -> Vec<CellIndex> {
    let graph = problem.graph;
    let deadline = bfs.work + budget;
    let mut path = Vec::new();
    let mut now = problem.start.clone();
    let mut next = Occupancy::default();
    loop {
        let mut exits = graph.neighbours[now.head as usize];
        exits.shuffle(dice);
        exits.sort_by_key(|&to| !ignores_lanes && !graph.is_lane(now.head, to));
        let safe = exits.into_iter().filter(|&to| now.can_enter(to)).find(|&to| {
            next.copy_from(&now);
            problem.step(&mut next, to);
            bfs.reaches_tail(&graph.neighbours, &next)
        });
        let Some(to) = safe else { return path };
        path.push(to);
        std::mem::swap(&mut now, &mut next);
        if path.len() == MAX_WANDER_STEPS || problem.is_food(to) || bfs.work > deadline {
            return path;
        }
    }
}

/// Depth-first search for a snake that is cut off from its tail: a path that coils in the room that
/// is left until the body opens, or else the longest path that was found.
pub fn escape(
    problem: &PlanningProblem<'_>,
    bfs: &mut BreadthFirstSearch,
    budget: usize,
) -> Vec<CellIndex> {
    let graph = problem.graph;
    let deadline = bfs.work + budget;
    let mut occupancy = problem.start.clone();
    let mut path = Vec::new();
    let mut longest = Vec::new();
    let mut stack = vec![StackFrame::new(problem, &occupancy)];
    while let Some(frame) = stack.last_mut() {
        let exit = frame.exits.pop().filter(|_| bfs.work < deadline || longest.is_empty());
        if let Some(to) = exit {
            let undo = Undo {
                opens: occupancy.opens[to as usize],
                clock: occupancy.clock,
                length: occupancy.length,
            };
            // Food that has been eaten on the way is not there a second time.
            if undo.opens == 0 {
                problem.step(&mut occupancy, to)
            } else {
                occupancy.enter(to)
            }
            path.push(to);
            bfs.work += WORK_PER_ESCAPE_STEP;
            if undo.opens > 0 && bfs.reaches_tail(&graph.neighbours, &occupancy) {
                return path;
            }
            stack.push(StackFrame { undo, ..StackFrame::new(problem, &occupancy) });
        } else {
            if path.len() > longest.len() {
                longest.clone_from(&path);
            }
            if let Some(cell) = path.pop() {
                occupancy.opens[cell as usize] = frame.undo.opens;
                occupancy.clock = frame.undo.clock;
                occupancy.length = frame.undo.length;
            }
            stack.pop();
        }
    }
    longest
}

/// A cell on the path of the depth-first search.
struct StackFrame {
    /// Those not yet tried, the most promising last.
    exits: Vec<CellIndex>,
    undo: Undo,
}

/// What entering a cell overwrote, for backtracking.
#[derive(Clone, Copy, Default)]
struct Undo {
    opens: Time,
    clock: Time,
    length: Time,
}

impl StackFrame {
    fn new(problem: &PlanningProblem<'_>, occupancy: &Occupancy) -> Self {
        let open_exits = |from: CellIndex| {
            problem.graph.neighbours[from as usize]
                .into_iter()
                .filter(|&to| occupancy.can_enter(to))
        };
        let mut exits: Vec<_> = open_exits(occupancy.head).collect();
        // Where the body has been comes first, and then the tightest cell, which wastes no room.
        exits.sort_by_key(|&to| (occupancy.opens[to as usize] > 0, 4 - open_exits(to).count()));
        Self { exits, undo: Undo::default() }
    }
}
