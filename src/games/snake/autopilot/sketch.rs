//! First drafts of a path: the cheapest way to the food, when some moves pay a toll.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::map::Spot;
use super::scene::Scene;
use super::timetable::Time;

/// The cost of a step. Tolls are in the same unit.
const STEP: u64 = 16;
/// A visit through the heap takes as long as this many in a flood.
const WORK_OF_A_VISIT: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Tolls {
    /// For running up against the body, which walls cells off until the tail has passed.
    meeting: u64,
    /// For a move in the open, rather than along the body or the wall.
    open_road: u64,
    /// For leaving the streets.
    straying: u64,
}

impl Tolls {
    /// Tastes that lead different ways round the body. The first is for when there is time for one.
    pub const ALL: [Self; 4] = [
        Self { meeting: 120 * STEP, open_road: STEP / 4, straying: 100 * STEP },
        Self { meeting: 1000 * STEP, open_road: STEP / 2, straying: 500 * STEP },
        Self { meeting: 15 * STEP, open_road: 4 * STEP, straying: 10 * STEP },
        Self { meeting: 0, open_road: 0, straying: 0 },
    ];
}

/// For a snake on the streets of an open board, there always is a path. The streets fall into
/// loops, one of which holds the body. From any cell that the search reaches, the next on its loop
/// is open a step later, and so is the exit of a junction into any other loop.
pub fn sketch(
    scene: &Scene<'_>,
    tolls: Tolls,
    may_stray: bool,
    work: &mut usize,
) -> Option<Vec<Spot>> {
    let Scene { map, start, .. } = scene;
    // The cost of the best way to each spot so far, its steps, and the spot before.
    let mut best = vec![(u64::MAX, 0, start.head); start.opens.len()];
    best[start.head as usize].0 = 0;
    let mut heap = BinaryHeap::from([Reverse((0, start.head))]);
    while let Some(Reverse((cost, spot))) = heap.pop() {
        let (least, time, _) = best[spot as usize];
        if cost > least {
            continue;
        } else if scene.is_food(spot) {
            let back = std::iter::successors(Some(spot), |&spot| Some(best[spot as usize].2));
            let mut path: Vec<_> = back.take(time as usize).collect();
            path.reverse();
            return Some(path);
        }
        *work += WORK_OF_A_VISIT;
        let is_open = |to: Spot| start.opens[to as usize] <= time + 1;
        let mut offer = |to: Spot, toll: u64| {
            let cost = cost + STEP + toll;
            if is_open(to) && cost < best[to as usize].0 {
                best[to as usize] = (cost, time + 1, spot);
                heap.push(Reverse((cost, to)));
            }
        };
        let streets = map.streets[spot as usize];
        let has_choice = streets.into_iter().all(is_open);
        for (to, ahead) in streets.into_iter().zip(map.ahead[spot as usize]) {
            offer(to, if has_choice { toll(scene, tolls, ahead, time) } else { 0 });
        }
        if may_stray {
            let others = map.anywhere[spot as usize].into_iter().filter(|to| !streets.contains(to));
            others.for_each(|to| offer(to, tolls.straying));
        }
    }
    None
}

/// The longer that what lies `ahead` will stay, the worse it is to meet.
fn toll(scene: &Scene<'_>, tolls: Tolls, ahead: [Spot; 2], time: Time) -> u64 {
    let [one, other] = ahead.map(|spot| scene.start.opens[spot as usize]);
    let stay = (one.max(other) - time).clamp(0, scene.start.length);
    tolls.open_road + tolls.meeting * stay as u64 / scene.start.length as u64
}
