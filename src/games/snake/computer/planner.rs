//! Local search for a good path to the food: a few cheapest paths, then detours from the best so
//! far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::FixedState;

use super::bfs::BreadthFirstSearch;
use super::detour::Detours;
use super::dijkstra::{Penalties, cheapest_path};
use super::graph::CellIndex;
use super::occupancy::Occupancy;
use super::problem::{PathCost, PlanningProblem};

/// A path that costs this many steps more than the best is not worth varying.
const CANDIDATE_MARGIN: f32 = 5.0;
/// Setting up the detours of a path costs one unit of work for this many cells of the board.
const CELLS_INDEXED_PER_WORK: usize = 32;

/// The best safe path that `budget` units of work can find.
pub fn plan(
    problem: &PlanningProblem<'_>,
    bfs: &mut BreadthFirstSearch,
    budget: usize,
) -> Option<Vec<CellIndex>> {
    let deadline = bfs.work + budget;
    let mut planner = PathPlanner {
        problem,
        bfs,
        deadline,
        candidates: BinaryHeap::new(),
        seen: HashSet::default(),
        best: None,
    };
    if !(problem.is_on_lanes && planner.add_initial_paths(false)) {
        planner.add_initial_paths(true);
    }
    while planner.has_time()
        && let Some(Reverse(candidate)) = planner.candidates.pop()
    {
        planner.try_detours(candidate);
    }
    planner.best.filter(|(cost, _)| cost.is_safe()).map(|(_, path)| path)
}

/// A path to the food whose detours have not all been tried. The cheapest sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CandidatePath {
    cost: PathCost,
    path: Vec<CellIndex>,
    /// The next step to vary, counted round the path, and how many are still to be.
    next: usize,
    untried: usize,
}

/// The state of the search for one plan.
struct PathPlanner<'a> {
    problem: &'a PlanningProblem<'a>,
    bfs: &'a mut BreadthFirstSearch,
    deadline: usize,
    candidates: BinaryHeap<Reverse<CandidatePath>>,
    /// Hashes of the paths that have been judged.
    seen: HashSet<u64>,
    best: Option<(PathCost, Vec<CellIndex>)>,
}

impl PathPlanner<'_> {
    fn has_time(&self) -> bool {
        self.bfs.work < self.deadline
    }

    /// Adds the cheapest path under each set of penalties, and says whether the food can be
    /// reached.
    fn add_initial_paths(&mut self, may_leave_lanes: bool) -> bool {
        let mut end = Occupancy::default();
        for penalties in Penalties::ALL {
            let Some(path) =
                cheapest_path(self.problem, penalties, may_leave_lanes, &mut self.bfs.work)
            else {
                break;
            };
            end.copy_from(&self.problem.start);
            end.follow(&path);
            end.grow();
            self.consider(&path, &end, 0, PathCost::MAX);
            if !self.has_time() {
                break;
            }
        }
        self.best.is_some()
    }

    /// Tries the other exit at each junction of a candidate, until that gives a better path.
    fn try_detours(&mut self, mut candidate: CandidatePath) {
        let mut detours = Detours::new(self.problem, &candidate.path);
        self.bfs.work += self.problem.start.opens.len() / CELLS_INDEXED_PER_WORK;
        let mut is_improved = false;
        while candidate.untried > 0 && !is_improved && self.has_time() {
            let step = candidate.next % candidate.path.len();
            candidate.next = step + 1;
            candidate.untried -= 1;
            if let Some((path, end)) = detours.turning_at(step, self.bfs) {
                let limit = self
                    .best
                    .as_ref()
                    .map_or(PathCost::MAX, |(best, _)| best.plus(CANDIDATE_MARGIN));
                let cost = self.consider(path, end, step, limit);
                is_improved = cost.is_some_and(|cost| cost < candidate.cost);
            }
        }
        if candidate.untried > 0 {
            self.candidates.push(Reverse(candidate));
        }
    }

    /// Keeps a path as a candidate if it is new and costs less than `limit`.
    fn consider(
        &mut self,
        path: &[CellIndex],
        end: &Occupancy,
        next: usize,
        limit: PathCost,
    ) -> Option<PathCost> {
        if !self.seen.insert(FixedState::default().hash_one(path)) {
            return None;
        }
        let cost = self.problem.cost(path, end, limit, self.bfs)?;
        if self.best.as_ref().is_none_or(|(best, _)| cost < *best) {
            self.best = Some((cost, path.to_vec()));
        }
        self.candidates.push(Reverse(CandidatePath {
            cost,
            path: path.to_vec(),
            next,
            untried: path.len(),
        }));
        Some(cost)
    }
}
