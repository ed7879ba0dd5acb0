//! Shortest routes to a set of goals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::games::warzone::map::{Map, TerritoryId};

/// The first step of a shortest route.
#[derive(Clone, Copy)]
pub struct Route {
    pub from: TerritoryId,
    pub to: TerritoryId,
    /// The cost of the whole route.
    pub length: u32,
}

/// Dijkstra's algorithm, backwards from the goals, of which the earlier are preferred. The
/// nearest territories come first, and a goal's own route leads to the next goal.
///
/// `cost` is that of entering a territory that is no goal.
pub fn routes_to(
    map: &Map,
    goals: &[TerritoryId],
    goal_cost: u32,
    cost: impl Fn(TerritoryId) -> u32,
) -> Vec<Route> {
    let mut queue: BinaryHeap<_> =
        goals.iter().enumerate().map(|(rank, &goal)| Reverse((goal_cost, rank, goal))).collect();
    let mut is_goal = vec![false; map.len()];
    for goal in goals {
        is_goal[goal.index()] = true;
    }
    let (mut has_route, mut routes) = (vec![false; map.len()], Vec::new());
    while let Some(Reverse((length, _, to))) = queue.pop() {
        for &from in map.approaches(to) {
            if std::mem::replace(&mut has_route[from.index()], true) {
                continue;
            }
            if !is_goal[from.index()] {
                queue.push(Reverse((length + cost(from), goals.len() + routes.len(), from)));
            }
            routes.push(Route { from, to, length });
        }
    }
    routes
}

/// For each territory, the fewest steps from it to one of `goals`.
pub fn steps_to(map: &Map, goals: &[TerritoryId]) -> Vec<u32> {
    let mut steps = vec![u32::MAX; map.len()];
    for route in routes_to(map, goals, 1, |_| 1) {
        steps[route.from.index()] = route.length;
    }
    for goal in goals {
        steps[goal.index()] = 0;
    }
    steps
}
