//! Force-directed relaxation: makes room where territories are crowded, keeping neighbours side by side.

use super::geometry::Point;
use super::graph::{may_touch, same_continent};
use crate::games::warzone::map::{Map, TerritoryId};

const ROUNDS: usize = 80;
/// Only pairs closer than this are pushed apart.
const CLOSE: f32 = 2.0;
/// How far apart territories of one continent that do not border are pushed. Neighbours need 1.
const ACROSS_RIVER: f32 = 1.15;

/// A longer border is a sea lane in any case, and pulls on nothing.
const MAX_SPRING_LENGTH: f32 = 2.5;
/// A territory with more borders than this cannot be beside them all.
const MAX_SPRINGS: usize = 16;

/// The share of the needed distance that the last round would ask for, were it not capped at 1.
const FINAL_GROWTH: f32 = 1.6;
/// From this growth on the springs rest, so that the last rounds only separate.
const SPRINGS_UNTIL: f32 = 1.45;
const ROUNDS_PER_PAIRING: usize = 4;
const ROUNDS_PER_UNTANGLING: usize = 8;
/// The share of an overlap that each of two points moves in a round.
const REPULSION: f32 = 0.4;
/// The same for a spring's stretch.
const ATTRACTION: f32 = 0.03;
/// The same for how far a point is outside the box.
const CONTAINMENT: f32 = 0.8;

/// A border that resists being stretched.
#[derive(Clone, Copy)]
struct Spring {
    to: usize,
    rest_length: f32,
}

/// Two territories that may soon be in each other's way, and the distance that they need.
type Pair = (usize, usize, f32);

/// Pushes `points` apart within `room`, and continents `strait` apart. Those that have space
/// already stay where they are.
pub fn spread(map: &Map, points: &mut [Point], room: Point, strait: f32) {
    let springs: Vec<_> = map.territories().map(|id| springs(map, points, id)).collect();
    let mut close = Vec::new();
    for round in 1..=ROUNDS {
        // The distance grows slowly, so that a cluster expands without changing its arrangement.
        let growth = FINAL_GROWTH * round as f32 / ROUNDS as f32;
        if round % ROUNDS_PER_PAIRING == 1 {
            close = close_pairs(map, points, strait);
        }
        if round % ROUNDS_PER_UNTANGLING == 0 && round < ROUNDS {
            untangle(points, &springs, &close);
        }
        if growth < SPRINGS_UNTIL {
            pull_together(points, &springs);
        }
        push_apart(points, &close, growth.min(1.0));
        for point in &mut *points {
            let inside = Point::new(point.x.clamp(0.0, room.x), point.y.clamp(0.0, room.y));
            *point = *point + (inside - *point) * CONTAINMENT;
        }
    }
}

fn springs(map: &Map, points: &[Point], id: TerritoryId) -> Vec<Spring> {
    let springs = map.neighbours(id).iter().filter_map(|other| {
        let length = (points[other.index()] - points[id.index()]).length();
        (length < MAX_SPRING_LENGTH)
            .then_some(Spring { to: other.index(), rest_length: length.max(ACROSS_RIVER) })
    });
    springs.take(MAX_SPRINGS).collect()
}

fn close_pairs(map: &Map, points: &[Point], strait: f32) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for a in map.territories() {
        for b in map.territories().take(a.index()) {
            let apart = points[a.index()] - points[b.index()];
            if apart.dot(apart) < CLOSE * CLOSE {
                let needed = match same_continent(map, a, b) {
                    true if may_touch(map, a, b) => 1.0,
                    true => ACROSS_RIVER,
                    false => strait,
                };
                pairs.push((a.index(), b.index(), needed));
            }
        }
    }
    pairs
}

fn push_apart(points: &mut [Point], pairs: &[Pair], share: f32) {
    for &(a, b, needed) in pairs {
        let apart = points[a] - points[b];
        if apart.dot(apart) < (needed * share).powi(2) {
            let push = apart.unit() * (REPULSION * (needed * share - apart.length()));
            points[a] = points[a] + push;
            points[b] = points[b] - push;
        }
    }
}

fn pull_together(points: &mut [Point], springs: &[Vec<Spring>]) {
    for (from, springs) in springs.iter().enumerate() {
        for spring in springs {
            let apart = points[spring.to] - points[from];
            if apart.length() > spring.rest_length {
                let pull = apart.unit() * (ATTRACTION * (apart.length() - spring.rest_length));
                points[from] = points[from] + pull;
                points[spring.to] = points[spring.to] - pull;
            }
        }
    }
}

/// Swaps close territories wherever that eases their borders.
fn untangle(points: &mut [Point], springs: &[Vec<Spring>], pairs: &[Pair]) {
    let strain = |points: &[Point], id: usize| -> f32 {
        let excess = |spring: &Spring| {
            ((points[spring.to] - points[id]).length() - spring.rest_length).max(0.0)
        };
        springs[id].iter().map(|spring| excess(spring).powi(2)).sum()
    };
    for &(a, b, _) in pairs {
        let before = strain(points, a) + strain(points, b);
        if before == 0.0 {
            continue;
        }
        points.swap(a, b);
        if strain(points, a) + strain(points, b) >= before {
            points.swap(a, b);
        }
    }
}
