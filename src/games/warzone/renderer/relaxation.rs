//! Makes room where territories are crowded, keeping neighbours side by side.

use super::geometry::Point;
use super::layout::{may_touch, same_continent};
use crate::games::warzone::map::{Map, TerritoryId};

const ROUNDS: usize = 80;
const CLOSE: f32 = 2.0;
/// How far apart strangers of one continent are pushed, where neighbours are pushed 1 apart.
const ACROSS_RIVER: f32 = 1.15;

/// A longer border is a sea lane in any case, and pulls on nothing.
const MAX_TIE: f32 = 2.5;
/// A territory with more borders than this cannot be beside them all.
const MAX_TIES: usize = 16;

/// A border that resists being stretched.
#[derive(Clone, Copy)]
struct Tie {
    to: usize,
    slack: f32,
}

/// Two territories that may soon be in each other's way, and the distance that they need.
type Pair = (usize, usize, f32);

/// Pushes `points` apart within `room`, and continents `strait` apart. Those that have space
/// already stay where they are.
pub fn spread(map: &Map, points: &mut [Point], room: Point, strait: f32) {
    let ties: Vec<_> = map.territories().map(|id| ties(map, points, id)).collect();
    let mut close = Vec::new();
    for round in 1..=ROUNDS {
        // The distance grows slowly, so that a crowd swells without losing its order.
        let growth = 1.6 * round as f32 / ROUNDS as f32;
        if round % 4 == 1 {
            close = close_pairs(map, points, strait);
        }
        if round % 8 == 0 && round < ROUNDS {
            untangle(points, &ties, &close);
        }
        if growth < 1.45 {
            pull_together(points, &ties);
        }
        push_apart(points, &close, growth.min(1.0));
        for point in &mut *points {
            let inside = Point::new(point.x.clamp(0.0, room.x), point.y.clamp(0.0, room.y));
            *point = *point + (inside - *point) * 0.8;
        }
    }
}

fn ties(map: &Map, points: &[Point], id: TerritoryId) -> Vec<Tie> {
    let ties = map.neighbours(id).iter().filter_map(|other| {
        let length = (points[other.index()] - points[id.index()]).length();
        (length < MAX_TIE).then_some(Tie { to: other.index(), slack: length.max(ACROSS_RIVER) })
    });
    ties.take(MAX_TIES).collect()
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
            let push = apart.unit() * (0.4 * (needed * share - apart.length()));
            (points[a], points[b]) = (points[a] + push, points[b] - push);
        }
    }
}

fn pull_together(points: &mut [Point], ties: &[Vec<Tie>]) {
    for (from, ties) in ties.iter().enumerate() {
        for tie in ties {
            let apart = points[tie.to] - points[from];
            if apart.length() > tie.slack {
                let pull = apart.unit() * (0.03 * (apart.length() - tie.slack));
                (points[from], points[tie.to]) = (points[from] + pull, points[tie.to] - pull);
            }
        }
    }
}

/// Swaps close territories wherever that eases their borders.
fn untangle(points: &mut [Point], ties: &[Vec<Tie>], pairs: &[Pair]) {
    let strain = |points: &[Point], id: usize| -> f32 {
        let excess = |tie: &Tie| ((points[tie.to] - points[id]).length() - tie.slack).max(0.0);
        ties[id].iter().map(|tie| excess(tie).powi(2)).sum()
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
