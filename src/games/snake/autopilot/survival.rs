//! What to do when there is no safe path to the food.

use rand::seq::SliceRandom;

use super::flood::Flood;
use super::map::Spot;
use super::scene::Scene;
use super::timetable::{Time, Timetable};
use crate::session::Dice;

/// After this many steps it looks for the food again.
const LONGEST_WANDER: usize = 16;
/// A step of an escape takes as long as this many visits of a flood.
const WORK_OF_A_FORK: usize = 8;

/// A few steps that keep a loop from the head to the tail, or none if there is no such step.
///
/// They are chosen by chance, so that the body does not lie the same way lap after lap. Unless the
/// snake is `restless`, it leaves the streets only when it must.
pub fn wander(
    scene: &Scene<'_>,
    restless: bool,
    dice: &mut Dice,
    flood: &mut Flood,
    budget: usize,
) -> Vec<Spot> {
    let (map, deadline) = (scene.map, flood.work + budget);
    let (mut path, mut now, mut next) = (Vec::new(), scene.start.clone(), Timetable::default());
    loop {
        let mut exits = map.anywhere[now.head as usize];
        exits.shuffle(dice);
        exits.sort_by_key(|&to| !restless && !map.is_street(now.head, to));
        let safe = exits.into_iter().filter(|&to| now.can_enter(to)).find(|&to| {
            next.copy(&now);
            scene.step(&mut next, to);
            flood.finds_loop(&map.anywhere, &next)
        });
        let Some(to) = safe else { return path };
        path.push(to);
        std::mem::swap(&mut now, &mut next);
        if path.len() == LONGEST_WANDER || scene.is_food(to) || flood.work > deadline {
            return path;
        }
    }
}

/// For a snake that is cut off from its tail: a path that coils in the room that is left until the
/// body opens, or else the longest path that was found.
pub fn escape(scene: &Scene<'_>, flood: &mut Flood, budget: usize) -> Vec<Spot> {
    let (map, deadline) = (scene.map, flood.work + budget);
    let (mut table, mut path, mut longest) = (scene.start.clone(), Vec::new(), Vec::new());
    let mut forks = vec![Fork::new(scene, &table)];
    while let Some(fork) = forks.last_mut() {
        let exit = fork.exits.pop().filter(|_| flood.work < deadline || longest.is_empty());
        if let Some(to) = exit {
            let undo = (table.opens[to as usize], table.clock, table.length);
            // Food that has been eaten on the way is not there a second time.
            if undo.0 == 0 {
                scene.step(&mut table, to)
            } else {
                table.enter(to)
            }
            path.push(to);
            flood.work += WORK_OF_A_FORK;
            if undo.0 > 0 && flood.finds_loop(&map.anywhere, &table) {
                return path;
            }
            forks.push(Fork { undo, ..Fork::new(scene, &table) });
        } else {
            if path.len() > longest.len() {
                longest.clone_from(&path);
            }
            if let Some(spot) = path.pop() {
                (table.opens[spot as usize], table.clock, table.length) = fork.undo;
            }
            forks.pop();
        }
    }
    longest
}

struct Fork {
    /// Those not yet tried, the most promising last.
    exits: Vec<Spot>,
    /// When this cell opened, the clock and the length, before the head came here.
    undo: (Time, Time, Time),
}

impl Fork {
    fn new(scene: &Scene<'_>, table: &Timetable) -> Self {
        let open_exits = |from: Spot| {
            scene.map.anywhere[from as usize].into_iter().filter(|&to| table.can_enter(to))
        };
        let mut exits: Vec<_> = open_exits(table.head).collect();
        // Where the body has been comes first, and then the tightest spot, which wastes no room.
        exits.sort_by_key(|&to| (table.opens[to as usize] > 0, 4 - open_exits(to).count()));
        Self { exits, undo: Default::default() }
    }
}
