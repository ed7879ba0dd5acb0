//! What the layout needs to know about a map's borders.

use std::collections::VecDeque;

use crate::games::warzone::map::{Map, TerritoryId};

/// Whether two territories may touch in the picture.
pub fn may_touch(map: &Map, a: TerritoryId, b: TerritoryId) -> bool {
    a == b || same_continent(map, a, b) && map.borders(a, b) && map.borders(b, a)
}

pub fn same_continent(map: &Map, a: TerritoryId, b: TerritoryId) -> bool {
    map.territory(a).continent() == map.territory(b).continent()
}

/// Each territory that can be reached from `starts`, nearest first, with the one before it.
pub fn breadth_first(map: &Map, starts: &[TerritoryId]) -> Vec<(TerritoryId, TerritoryId)> {
    let mut seen = vec![false; map.len()];
    for start in starts {
        seen[start.index()] = true;
    }
    let (mut queue, mut steps) = (VecDeque::from(starts.to_vec()), Vec::new());
    while let Some(from) = queue.pop_front().filter(|_| starts.len() + steps.len() < map.len()) {
        for &to in map.neighbours(from).iter().chain(map.approaches(from)) {
            if !std::mem::replace(&mut seen[to.index()], true) {
                steps.push((from, to));
                queue.push_back(to);
            }
        }
    }
    steps
}
