//! The outline of one territory, and the distortion that makes it look like a coast.

use super::geometry::{Cell, Point};
use super::graph::{may_touch, same_continent};
use super::label_boxes::LabelBoxes;
use crate::games::warzone::map::{Map, TerritoryId};

// These are in spacings: the usual distance between territories that are side by side.
const RADIUS: f32 = 0.62;
const ISTHMUS_RADIUS: f32 = 0.56;
pub const MAX_ISTHMUS: f32 = 1.75;
const WAVE_HEIGHT: f32 = 0.085;
/// How far two waves at their highest move a pixel along one axis.
const MAX_DRIFT: f32 = 2.8 * WAVE_HEIGHT;

/// Territories further away than this, in spacings, do not affect an outline.
const SEARCH_RADIUS: f32 = 2.2;
/// Half the width of a strait, in spacings.
const STRAIT: f32 = 0.16;
/// Its limits in pixels.
const STRAIT_PIXELS: (f32, f32) = (0.5, 1.8);
/// Half the width of a river within a continent, in pixels.
const RIVER_PIXELS: f32 = 0.4;

/// A disc with an isthmus to each near neighbour, cut off halfway to every other territory.
pub struct Outline {
    pub centre: Point,
    spacing: f32,
    pub reach: f32,
    /// From the centre to those of the neighbours.
    isthmuses: Vec<Point>,
    /// A direction, and how far the land may go in it.
    limits: Vec<(Point, f32)>,
}

impl Outline {
    pub fn of(map: &Map, boxes: &LabelBoxes, id: TerritoryId, spacing: f32) -> Self {
        let centre = boxes.centre(id);
        let sight = (SEARCH_RADIUS * spacing) as i32;
        let nearby = boxes.anchored_in(boxes.anchor(id).around(sight, sight / 2 + 1));
        let nearby: Vec<_> = (nearby.filter(|&other| other != id))
            .map(|other| (other, boxes.centre(other) - centre))
            .collect();
        let strait = (STRAIT * spacing).clamp(STRAIT_PIXELS.0, STRAIT_PIXELS.1);
        let limits = nearby.iter().map(|&(other, offset)| {
            let one_way = map.borders(id, other) != map.borders(other, id);
            let water = if may_touch(map, id, other) {
                0.0
            } else if one_way || !same_continent(map, id, other) {
                strait
            } else {
                RIVER_PIXELS
            };
            (offset.unit(), offset.length() / 2.0 - water)
        });
        let mut limits: Vec<_> = limits.collect();
        limits.sort_by(|a, b| a.1.total_cmp(&b.1));
        let isthmuses: Vec<_> = (nearby.iter())
            .filter(|(other, to)| to.length() < MAX_ISTHMUS * spacing && may_touch(map, id, *other))
            .map(|&(_, offset)| offset)
            .collect();
        let longest = isthmuses.iter().map(|to| to.length() / 2.0).fold(0.0, f32::max);
        let reach = longest.hypot(ISTHMUS_RADIUS * spacing).max(RADIUS * spacing);
        Self { centre, spacing, reach: reach + 3.0 * WAVE_HEIGHT * spacing, isthmuses, limits }
    }

    /// Bounds on the pixels of a row that the waves could carry inside.
    pub fn span(&self, y: f32) -> (f32, f32) {
        self.limits.iter().fold((f32::MIN, f32::MAX), |(left, right), &(direction, limit)| {
            let drift = MAX_DRIFT * self.spacing * (direction.x.abs() + direction.y.abs());
            let room = limit + drift - direction.y * (y - self.centre.y);
            let bound = self.centre.x + room / direction.x;
            match direction.x {
                0.01.. => (left, right.min(bound)),
                ..-0.01 => (left.max(bound), right),
                _ => (left, right),
            }
        })
    }

    pub fn contains(&self, pixel: Point) -> bool {
        let offset = pixel - self.centre;
        let within = |from: Point, radius: f32| {
            (offset - from).dot(offset - from) < (radius * self.spacing).powi(2)
        };
        let on_isthmus = |&to: &Point| {
            within(to * (offset.dot(to) / to.dot(to)).clamp(0.0, 1.0), ISTHMUS_RADIUS)
        };
        self.limits.iter().all(|&(direction, limit)| offset.dot(direction) <= limit)
            && (within(Point::default(), RADIUS) || self.isthmuses.iter().any(on_isthmus))
    }
}

/// Bends the plane a little, which turns circles and straight lines into coasts and borders.
pub struct Distortion {
    heights: Vec<f32>,
    /// Added to `x - y` to make it an index.
    rows: usize,
    /// Where each wave starts in `heights`.
    starts: [usize; 4],
}

impl Distortion {
    pub fn new(size: Cell, corner: Point, spacing: f32) -> Self {
        let rows = 2 * size.y as usize;
        let span = size.x as usize + rows + 1;
        let zeros = [corner.y, corner.x + corner.y, corner.x, corner.x - corner.y + rows as f32];
        let heights = zeros.into_iter().zip([0.0, 1.9, 4.1, 2.7]).flat_map(|(zero, phase)| {
            (0..span).map(move |at| {
                let along = (at as f32 - zero) / spacing + phase;
                let swell = (2.9 * along).sin()
                    + 0.6 * (6.7 * along + 1.0).sin()
                    + 0.4 * (13.0 * along).sin();
                WAVE_HEIGHT * spacing * 0.7 * swell
            })
        });
        Self { heights: heights.collect(), rows, starts: [0, 1, 2, 3].map(|wave| wave * span) }
    }

    pub fn bend(&self, pixel: Point) -> Point {
        let (x, y) = (pixel.x as usize, pixel.y as usize);
        let wave = |wave: usize, at: usize| self.heights[self.starts[wave] + at];
        pixel + Point::new(wave(0, y) + wave(1, x + y), wave(2, x) + wave(3, x + self.rows - y))
    }
}
