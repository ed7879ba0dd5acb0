//! A layout from the borders alone, for maps without useful coordinates.
//!
//! Stress minimisation by gradient descent: each pair of territories is moved towards its distance
//! in the graph, with a step size that decays.

use super::geometry::Point;
use super::graph::{breadth_first, same_continent};
use crate::games::warzone::map::Map;

const ROUNDS: i32 = 30;
/// How much further apart two continents are than their borders say.
const STRAIT: f32 = 0.8;

const FIRST_STEP: f32 = 8.0;
const STEP_DECAY: f32 = 0.8;
/// How far the first guesses are moved, so that none coincide.
const JITTER: f32 = 0.3;

pub fn arrange(map: &Map) -> Vec<Point> {
    let distances = distances(map);
    let count = map.len();
    let mut points = start(&distances);
    for round in 0..ROUNDS {
        let strength = FIRST_STEP * STEP_DECAY.powi(round);
        for a in 0..count {
            for (b, &wanted) in distances[a][..a].iter().enumerate() {
                let apart = points[a] - points[b];
                let share = (strength / (wanted * wanted)).min(1.0) / 2.0;
                let pull = apart.unit() * (share * (wanted - apart.length()));
                points[a] = points[a] + pull;
                points[b] = points[b] - pull;
            }
        }
    }
    points
}

fn distances(map: &Map) -> Vec<Vec<f32>> {
    let rows = map.territories().map(|start| {
        let mut row = vec![0.0; map.len()];
        for (from, to) in breadth_first(map, &[start]) {
            row[to.index()] = row[from.index()] + 1.0;
        }
        for abroad in map.territories().filter(|&id| !same_continent(map, start, id)) {
            row[abroad.index()] += STRAIT;
        }
        row
    });
    rows.collect()
}

/// A first guess without folds: each axis runs between two territories that are far apart, and
/// the longer lies across the pane.
fn start(distances: &[Vec<f32>]) -> Vec<Point> {
    let count = distances.len();
    let furthest = |from: &[usize]| {
        let away = |id: usize| from.iter().map(|&end| distances[end][id]).fold(f32::MAX, f32::min);
        (0..count).max_by(|&a, &b| away(a).total_cmp(&away(b))).unwrap_or(0)
    };
    let east = furthest(&[0]);
    let west = furthest(&[east]);
    let north = furthest(&[east, west]);
    let south = furthest(&[east, west, north]);
    let along = |from: usize, to: usize, id: usize| (distances[from][id] - distances[to][id]) / 2.0;
    let guess = |id| Point::new(along(west, east, id), along(north, south, id));
    (0..count).map(|id| guess(id) + Point::spiral(id).unit() * JITTER).collect()
}
