//! Sea lanes: the borders between territories that do not touch.

use super::geometry::{Cell, Point, curve};
use super::label_boxes::LabelBoxes;
use super::land::Land;
use crate::games::warzone::map::{Map, TerritoryId};

/// The curves tried, as how far the middle swings out for each pixel of length.
const BENDS: [f32; 9] = [0.0, 0.1, -0.1, 0.22, -0.22, 0.38, -0.38, 0.6, -0.6];
/// With more lanes than this, all are straight.
const MAX_CURVED: usize = 1500;
/// How many pixels of lane a zoom level may have. Past its share, a lane is drawn only at its ends.
const TOTAL_LENGTH: f32 = 1e6;

/// A lane of up to this many spacings is never shortened.
const ALWAYS_WHOLE: f32 = 3.0;
/// A shorter lane, in spacings, is a bridge.
const MAX_BRIDGE: f32 = 0.45;
/// The limits of that length in pixels.
const MAX_BRIDGE_PIXELS: (f32, f32) = (3.5, 5.5);
/// A lane wraps round the edge if it spans this share of the map's width, or of its height.
const WRAP_SHARE: f32 = 0.72;
const VERTICAL_WRAP_SHARE: f32 = 0.85;
/// A shorter lane, in spacings, never wraps.
const MIN_WRAP: f32 = 4.5;
/// The cost of a path is that of its bend, and of each point by where it lies.
const BEND_COST: f32 = 6.0;
const POINT_COST: f32 = 0.25;
const OFF_MAP_COST: f32 = 20.0;
const LABEL_COST: f32 = 5.0;
const LAND_COST: f32 = 2.0;

/// The line that stands for one border across water.
pub struct Lane {
    pub from: TerritoryId,
    pub to: TerritoryId,
    pub one_way: bool,
    /// The points from coast to coast, in pixels.
    pub path: Vec<Point>,
    /// For a lane that leaves the picture and comes back, the index of the first point after that.
    pub resumes: Option<usize>,
    /// Whether it only spans a strait.
    pub is_bridge: bool,
    /// The boxes round the path before and after it breaks.
    bounds: [(Cell, Cell); 2],
}

impl Lane {
    pub fn joins(&self, a: TerritoryId, b: TerritoryId) -> bool {
        [(a, b), (b, a)].contains(&(self.from, self.to))
    }

    /// Whether it may pass between these two corners.
    pub fn is_near(&self, (first, last): (Cell, Cell)) -> bool {
        (self.bounds.iter()).any(|(low, high)| {
            low.x <= last.x && low.y <= last.y && high.x >= first.x && high.y >= first.y
        })
    }

    /// Where a broken lane breaks off, each with the territory that it leads on to.
    pub fn loose_ends(&self) -> Option<[(Point, TerritoryId); 2]> {
        let resumes = self.resumes?;
        let (leaves, returns) = (self.path.get(resumes.checked_sub(1)?)?, self.path.get(resumes)?);
        Some([(*leaves, self.to), (*returns, self.from)])
    }
}

/// A lane for every border whose territories do not touch.
pub fn route(map: &Map, boxes: &LabelBoxes, land: &Land, size: Cell, spacing: f32) -> Vec<Lane> {
    let borders =
        map.territories().flat_map(|from| map.neighbours(from).iter().map(move |&to| (from, to)));
    let wanted: Vec<_> = borders
        .filter(|&(from, to)| (from < to || !map.borders(to, from)) && !land.touches(from, to))
        .collect();
    let router = Router {
        boxes,
        land,
        spacing,
        size: Point::new(size.x as f32, 2.0 * size.y as f32),
        extent: Point::bounds(map.territories().map(|id| boxes.centre(id))),
        bends: if wanted.len() <= MAX_CURVED { &BENDS } else { &BENDS[..1] },
        longest: (TOTAL_LENGTH / wanted.len() as f32).max(ALWAYS_WHOLE * spacing),
    };
    wanted.into_iter().map(|(from, to)| router.lane(from, to, !map.borders(to, from))).collect()
}

/// Finds the path of each lane.
struct Router<'a> {
    boxes: &'a LabelBoxes,
    land: &'a Land,
    spacing: f32,
    size: Point,
    /// The box round the territories' centres.
    extent: (Point, Point),
    bends: &'a [f32],
    longest: f32,
}

impl Router<'_> {
    fn lane(&self, from: TerritoryId, to: TerritoryId, one_way: bool) -> Lane {
        let (start, end) = (self.boxes.centre(from), self.boxes.centre(to));
        let (path, resumes) = match self.break_points(start, end) {
            Some((leaves, returns)) => {
                let mut path = self.best_path((start, leaves), (from, None));
                let resumes = path.len();
                path.extend(self.best_path((end, returns), (to, None)).into_iter().rev());
                (path, Some(resumes))
            }
            None => (self.best_path((start, end), (from, Some(to))), None),
        };
        let span = path.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum::<f32>();
        let is_bridge = resumes.is_none()
            && span < (MAX_BRIDGE * self.spacing).clamp(MAX_BRIDGE_PIXELS.0, MAX_BRIDGE_PIXELS.1)
            && path.iter().all(|&at| self.land.at(at).is_none());
        let legs = resumes.map_or((&path[..], &path[..]), |at| path.split_at(at));
        let bounds = [legs.0, legs.1].map(|leg| Point::bounds(leg.iter().copied()));
        let bounds = bounds.map(|(low, high)| (low.cell(), high.cell()));
        Lane { from, to, one_way, path, resumes, is_bridge, bounds }
    }

    /// Where a lane leaves and comes back, if it wraps round the edge or is too long to draw.
    fn break_points(&self, start: Point, end: Point) -> Option<(Point, Point)> {
        let (chord, middle) = (end - start, (start + end) * 0.5);
        if chord.length() > self.longest {
            let stub = chord.unit() * self.spacing;
            return Some((start + stub, end - stub));
        }
        let span = self.extent.1 - self.extent.0;
        let wraps = |along: f32, aside: f32, span: f32| {
            along.abs() > (WRAP_SHARE * span).max(MIN_WRAP * self.spacing)
                && aside.abs() < along.abs()
        };
        let edges = |along: f32, size: f32| {
            if along > 0.0 { (0.25, size - 0.25) } else { (size - 0.25, 0.25) }
        };
        // Both halves lean towards each other, so that the eye can follow the lane round.
        let lean = |from: Point| {
            let step = middle - from;
            let most = self.spacing / 2.0;
            from + Point::new(step.x.clamp(-most, most), step.y.clamp(-most, most))
        };
        if wraps(chord.x, chord.y, span.x) {
            let (out, back) = edges(chord.x, self.size.x);
            Some((Point::new(out, lean(start).y), Point::new(back, lean(end).y)))
        } else if wraps(chord.y, chord.x, span.y) && chord.y.abs() > VERTICAL_WRAP_SHARE * span.y {
            let (out, back) = edges(chord.y, self.size.y);
            Some((Point::new(lean(start).x, out), Point::new(lean(end).x, back)))
        } else {
            None
        }
    }

    /// The gentlest curve that keeps off other territories, or crosses them least.
    fn best_path(
        &self,
        (start, end): (Point, Point),
        (from, to): (TerritoryId, Option<TerritoryId>),
    ) -> Vec<Point> {
        let mut best = (f32::MAX, Vec::new());
        for &bend in self.bends {
            let mut path: Vec<_> = curve(start, end, bend).collect();
            let is = |id| move |&at: &Point| self.land.at(at) == Some(id);
            path.truncate(to.and_then(|to| path.iter().position(is(to))).unwrap_or(path.len()));
            path.drain(..path.iter().rposition(is(from)).map_or(0, |last| last + 1));
            let penalty: f32 = path.iter().map(|&at| self.penalty(at)).sum();
            let cost = penalty + path.len() as f32 * POINT_COST + BEND_COST * bend.abs();
            if cost < best.0 {
                best = (cost, path);
            }
            if penalty == 0.0 {
                break;
            }
        }
        if best.1.is_empty() { vec![end] } else { best.1 }
    }

    fn penalty(&self, at: Point) -> f32 {
        if !(0.0..self.size.x).contains(&at.x) || !(0.0..self.size.y).contains(&at.y) {
            OFF_MAP_COST
        } else if self.boxes.holder(at.cell()).is_some() {
            LABEL_COST
        } else {
            self.land.at(at).map_or(0.0, |_| LAND_COST)
        }
    }
}
