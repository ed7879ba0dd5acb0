//! Finds a good path to the food: a few sketches, and then variations on the best so far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::FixedState;

use super::flood::Flood;
use super::map::Spot;
use super::scene::{Cost, Scene};
use super::sketch::{Tolls, sketch};
use super::timetable::Timetable;
use super::variation::Variations;

/// A path that costs this many steps more than the best is not worth varying.
const MARGIN: f32 = 5.0;

/// The best safe path that `budget` units of work can find.
pub fn plan(scene: &Scene<'_>, flood: &mut Flood, budget: usize) -> Option<Vec<Spot>> {
    let deadline = flood.work + budget;
    let (drafts, seen) = Default::default();
    let mut planner = Planner { scene, flood, deadline, drafts, seen, best: None };
    if !(scene.is_orderly && planner.sketch(false)) {
        planner.sketch(true);
    }
    while planner.has_time()
        && let Some(Reverse(draft)) = planner.drafts.pop()
    {
        planner.vary(draft);
    }
    planner.best.filter(|(cost, _)| cost.is_safe()).map(|(_, path)| path)
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Draft {
    cost: Cost,
    path: Vec<Spot>,
    /// The next step to vary, counted round the path, and how many are still to be.
    next: usize,
    untried: usize,
}

struct Planner<'a> {
    scene: &'a Scene<'a>,
    flood: &'a mut Flood,
    deadline: usize,
    drafts: BinaryHeap<Reverse<Draft>>,
    /// Hashes of the paths that have been judged.
    seen: HashSet<u64>,
    best: Option<(Cost, Vec<Spot>)>,
}

impl Planner<'_> {
    fn has_time(&self) -> bool {
        self.flood.work < self.deadline
    }

    /// Makes the first drafts, and says whether the food can be reached.
    fn sketch(&mut self, may_stray: bool) -> bool {
        let mut end = Timetable::default();
        for tolls in Tolls::ALL {
            let Some(path) = sketch(self.scene, tolls, may_stray, &mut self.flood.work) else {
                break;
            };
            end.copy(&self.scene.start);
            end.follow(&path);
            end.grow();
            self.consider(&path, &end, 0, Cost::MAX);
            if !self.has_time() {
                break;
            }
        }
        self.best.is_some()
    }

    /// Tries the other exit at each junction of a draft, until that gives a better one.
    fn vary(&mut self, mut draft: Draft) {
        let mut variations = Variations::new(self.scene, &draft.path);
        self.flood.work += self.scene.start.opens.len() / 32;
        let mut is_outdone = false;
        while draft.untried > 0 && !is_outdone && self.has_time() {
            let step = draft.next % draft.path.len();
            (draft.next, draft.untried) = (step + 1, draft.untried - 1);
            if let Some((path, end)) = variations.turning_at(step, self.flood) {
                let limit = self.best.as_ref().map_or(Cost::MAX, |(best, _)| best.plus(MARGIN));
                let cost = self.consider(path, end, step, limit);
                is_outdone = cost.is_some_and(|cost| cost < draft.cost);
            }
        }
        if draft.untried > 0 {
            self.drafts.push(Reverse(draft));
        }
    }

    /// Keeps a path as a draft if it is new and costs less than `limit`.
    fn consider(
        &mut self,
        path: &[Spot],
        end: &Timetable,
        next: usize,
        limit: Cost,
    ) -> Option<Cost> {
        if !self.seen.insert(FixedState::default().hash_one(path)) {
            return None;
        }
        let cost = self.scene.cost(path, end, limit, self.flood)?;
        if self.best.as_ref().is_none_or(|(best, _)| cost < *best) {
            self.best = Some((cost, path.to_vec()));
        }
        self.drafts.push(Reverse(Draft { cost, path: path.to_vec(), next, untried: path.len() }));
        Some(cost)
    }
}
