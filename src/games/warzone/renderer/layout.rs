//! Where each territory goes: near where its file puts it, but with room for all.

use std::collections::HashSet;

use super::geometry::Point;
use super::graph::breadth_first;
use super::label_boxes::Detail;
use super::{relaxation, stress_layout};
use crate::games::warzone::map::Map;

/// Up to this many territories, forces act between every pair. Larger maps are set in rows and columns.
pub const MAX_PAIRED: usize = 1000;
/// The area for each territory, sea included, where close ones are 1 apart. More is truer to the
/// file, and is taken as far as the pane leaves a territory [`COMFORTABLE_PIXELS`] pixels.
const AREA_EACH: (f32, f32) = (1.9, 3.2);
const COMFORTABLE_PIXELS: f32 = 55.0;
/// With fewer pixels each, a map may have to be zoomed to be read however it is packed.
const CRAMPED_PIXELS: f32 = 37.0;
/// Up to this many territories, packing such a map tightly is worth a try.
const MAX_SQUEEZED: usize = 80;
/// How far a map may be squeezed or stretched sideways to suit the pane.
const STRETCH: (f32, f32) = (0.75, 1.9);

/// The distance between rows, and between columns, of a map that is set in them.
const GRID_SPACING: f32 = 1.15;
/// The narrowest and the widest shape of such a grid.
const GRID_ASPECT: (f32, f32) = (0.5, 3.0);
/// The same for the shape that a file's coordinates ask for.
const FILE_ASPECT: (f32, f32) = (0.4, 3.0);
/// The distance between continents is this, plus a share of the area for each territory.
const STRAIT_BASE: f32 = 0.95;
const STRAIT_PER_AREA: f32 = 0.19;
/// How far the seeds are moved, so that none coincide.
const JITTER: f32 = 0.01;
/// The least that a measured gap counts for.
const MIN_GAP: f32 = 0.5;
/// The room round the outermost centres, in spacings.
const MARGIN: Point = Point::new(0.85, 0.75);

/// The centres of the territories, in units that put close ones about 1 apart.
pub struct Layout {
    pub points: Vec<Point>,
    /// Of the box round the points and their coasts, which starts at (0, 0).
    pub size: Point,
    /// The usual distance between territories that are side by side.
    pub spacing: f32,
}

impl Layout {
    /// For a pane of this many pixels.
    pub fn of(map: &Map, pane: Point) -> Self {
        let (count, pane_aspect) = (map.len() as f32, pane.x / pane.y);
        if map.len() > MAX_PAIRED {
            return Self::framed(
                in_columns(map, pane_aspect.clamp(GRID_ASPECT.0, GRID_ASPECT.1)),
                GRID_SPACING,
            );
        }
        let seeds = from_coordinates(map).unwrap_or_else(|| stress_layout::arrange(map));
        let (low, high) = Point::bounds(seeds.iter().copied());
        let natural =
            ((high.x - low.x) / (high.y - low.y).max(1e-6)).clamp(FILE_ASPECT.0, FILE_ASPECT.1);
        let aspect = pane_aspect.clamp(natural * STRETCH.0, natural * STRETCH.1);
        let pixels = pane.x * pane.y / count;
        let with_room = |each| Self::spread(map, &seeds, aspect, each);
        if pixels >= CRAMPED_PIXELS {
            return with_room((pixels / COMFORTABLE_PIXELS).clamp(AREA_EACH.0, AREA_EACH.1));
        }
        let tight = (map.len() <= MAX_SQUEEZED).then(|| with_room(AREA_EACH.0));
        let is_readable = |tight: &Self| Detail::at(tight.scale_to_fit(pane)) != Detail::Mark;
        tight.filter(is_readable).unwrap_or_else(|| with_room(AREA_EACH.1))
    }

    /// The pixels to a unit at which all of it is in the pane.
    pub fn scale_to_fit(&self, pane: Point) -> f32 {
        (pane.x / self.size.x).min(pane.y / self.size.y)
    }

    /// In a box of this shape, with an area of `each` for each territory.
    fn spread(map: &Map, seeds: &[Point], aspect: f32, each: f32) -> Self {
        let (low, high) = Point::bounds(seeds.iter().copied());
        let height = (each * map.len() as f32 / aspect).sqrt();
        let room = Point::new(height * aspect, height);
        let mut points: Vec<_> = (seeds.iter().enumerate())
            .map(|(index, &seed)| {
                (seed - low).over(high - low).times(room) + Point::spiral(index).unit() * JITTER
            })
            .collect();
        relaxation::spread(map, &mut points, room, STRAIT_BASE + STRAIT_PER_AREA * each);

        let mut gaps: Vec<_> = (0..points.len()).map(|index| gap(&points, index)).collect();
        gaps.sort_by(f32::total_cmp);
        let (close, usual) =
            (gaps[gaps.len() / 5].max(MIN_GAP), gaps[gaps.len() * 3 / 5].max(MIN_GAP));
        Self::framed(points.iter().map(|&point| point * (1.0 / close)).collect(), usual / close)
    }

    fn framed(points: Vec<Point>, spacing: f32) -> Self {
        let (low, high) = Point::bounds(points.iter().copied());
        let coast = MARGIN * spacing;
        let points = points.into_iter().map(|point| point - low + coast).collect();
        Self { points, size: high - low + coast * 2.0, spacing }
    }
}

/// The file's coordinates, unless they say too little. One without any goes beside a neighbour.
fn from_coordinates(map: &Map) -> Option<Vec<Point>> {
    let position = |id| map.territory(id).position();
    let placed: Vec<_> = map.territories().filter(|&id| position(id).is_some()).collect();
    let distinct: HashSet<_> = map.territories().filter_map(position).collect();
    let &(left, top) = distinct.iter().min()?;
    let in_line = distinct.iter().all(|at| at.0 == left) || distinct.iter().all(|at| at.1 == top);
    if in_line || 2 * distinct.len() <= map.len() {
        return None;
    }
    // Subtracting first keeps huge coordinates apart in an `f32`.
    let from = |origin: i32, value: i32| (i64::from(value) - i64::from(origin)) as f32;
    let point = |(x, y)| Point::new(from(left, x), from(top, y));
    let mut points: Vec<_> =
        map.territories().map(|id| position(id).map(point).unwrap_or_default()).collect();
    for (from, to) in breadth_first(map, &placed) {
        points[to.index()] = points[from.index()];
    }
    Some(points)
}

/// The distance to the nearest other point.
fn gap(points: &[Point], index: usize) -> f32 {
    let others = points[..index].iter().chain(&points[index + 1..]);
    others.map(|&other| (other - points[index]).length()).reduce(f32::min).unwrap_or(1.0)
}

/// Columns from left to right, each from top to bottom. Without coordinates the columns wind up
/// and down, in order of distance from the first territory.
fn in_columns(map: &Map, aspect: f32) -> Vec<Point> {
    let rows = (map.len() as f32 / aspect).sqrt().ceil() as usize;
    let mut order: Vec<_> = map.territories().collect();
    if let Some(seeds) = from_coordinates(map) {
        order.sort_by(|a, b| seeds[a.index()].x.total_cmp(&seeds[b.index()].x));
        for column in order.chunks_mut(rows) {
            column.sort_by(|a, b| seeds[a.index()].y.total_cmp(&seeds[b.index()].y));
        }
    } else {
        order.truncate(1);
        order.extend(breadth_first(map, &order).into_iter().map(|(_, to)| to));
        order.chunks_mut(rows).skip(1).step_by(2).for_each(<[_]>::reverse);
    }
    let mut points = vec![Point::default(); map.len()];
    for (place, id) in order.into_iter().enumerate() {
        points[id.index()] =
            Point::new((place / rows) as f32, (place % rows) as f32) * GRID_SPACING;
    }
    points
}
