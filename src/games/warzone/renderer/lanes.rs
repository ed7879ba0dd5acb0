//! Sea lanes: the borders between territories that do not touch.

use super::geometry::{Cell, Point};
use super::land::Land;
use super::plates::Plates;
use crate::games::warzone::map::{Map, TerritoryId};

/// The distance between the points of a course, in pixels.
pub const STEP: f32 = 0.5;
/// The curves tried, as how far the middle swings out for each pixel of length.
const BENDS: [f32; 9] = [0.0, 0.1, -0.1, 0.22, -0.22, 0.38, -0.38, 0.6, -0.6];
/// With more lanes than this, all are straight.
const MAX_CURVED: usize = 1500;
/// How many pixels of lane a sheet may have. Past its share, a lane is drawn only at its ends.
const TOTAL_LENGTH: f32 = 1e6;

pub struct Lane {
    pub from: TerritoryId,
    pub to: TerritoryId,
    pub one_way: bool,
    /// The points from coast to coast, in pixels.
    pub course: Vec<Point>,
    /// For a lane that leaves the picture and comes back, the index of the first point after that.
    pub resumes: Option<usize>,
    /// Whether it only spans a strait.
    pub is_bridge: bool,
    /// The boxes round the course before and after it breaks.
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
        let (leaves, returns) =
            (self.course.get(resumes.checked_sub(1)?)?, self.course.get(resumes)?);
        Some([(*leaves, self.to), (*returns, self.from)])
    }
}

pub fn chart(map: &Map, plates: &Plates, land: &Land, size: Cell, spacing: f32) -> Vec<Lane> {
    let borders =
        map.territories().flat_map(|from| map.neighbours(from).iter().map(move |&to| (from, to)));
    let wanted: Vec<_> = borders
        .filter(|&(from, to)| (from < to || !map.borders(to, from)) && !land.touches(from, to))
        .collect();
    let navigator = Navigator {
        plates,
        land,
        spacing,
        size: Point::new(size.x as f32, 2.0 * size.y as f32),
        extent: Point::bounds(map.territories().map(|id| plates.centre(id))),
        bends: if wanted.len() <= MAX_CURVED { &BENDS } else { &BENDS[..1] },
        longest: (TOTAL_LENGTH / wanted.len() as f32).max(3.0 * spacing),
    };
    wanted.into_iter().map(|(from, to)| navigator.lane(from, to, !map.borders(to, from))).collect()
}

/// Points along a curve whose middle swings out by `bend` times its length.
pub fn curve(from: Point, to: Point, bend: f32) -> impl Iterator<Item = Point> {
    let chord = to - from;
    let steps = (chord.length() * (1.0 + 2.0 * bend.abs()) / STEP).ceil().max(1.0);
    (0..=steps as usize).map(move |step| {
        let along = step as f32 / steps;
        from + chord * along + chord.turned() * (4.0 * bend * along * (1.0 - along))
    })
}

struct Navigator<'a> {
    plates: &'a Plates,
    land: &'a Land,
    spacing: f32,
    size: Point,
    /// The box round the territories' centres.
    extent: (Point, Point),
    bends: &'a [f32],
    longest: f32,
}

impl Navigator<'_> {
    fn lane(&self, from: TerritoryId, to: TerritoryId, one_way: bool) -> Lane {
        let (start, end) = (self.plates.centre(from), self.plates.centre(to));
        let (course, resumes) = match self.break_points(start, end) {
            Some((leaves, returns)) => {
                let mut course = self.best_course((start, leaves), (from, None));
                let resumes = course.len();
                course.extend(self.best_course((end, returns), (to, None)).into_iter().rev());
                (course, Some(resumes))
            }
            None => (self.best_course((start, end), (from, Some(to))), None),
        };
        let span = course.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum::<f32>();
        let is_bridge = resumes.is_none()
            && span < (0.45 * self.spacing).clamp(3.5, 5.5)
            && course.iter().all(|&at| self.land.at(at).is_none());
        let legs = resumes.map_or((&course[..], &course[..]), |at| course.split_at(at));
        let bounds = [legs.0, legs.1].map(|leg| Point::bounds(leg.iter().copied()));
        let bounds = bounds.map(|(low, high)| (low.cell(), high.cell()));
        Lane { from, to, one_way, course, resumes, is_bridge, bounds }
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
            along.abs() > (0.72 * span).max(4.5 * self.spacing) && aside.abs() < along.abs()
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
        } else if wraps(chord.y, chord.x, span.y) && chord.y.abs() > 0.85 * span.y {
            let (out, back) = edges(chord.y, self.size.y);
            Some((Point::new(lean(start).x, out), Point::new(lean(end).x, back)))
        } else {
            None
        }
    }

    /// The gentlest curve that keeps off other territories, or crosses them least.
    fn best_course(
        &self,
        (start, end): (Point, Point),
        (from, to): (TerritoryId, Option<TerritoryId>),
    ) -> Vec<Point> {
        let mut best = (f32::MAX, Vec::new());
        for &bend in self.bends {
            let mut course: Vec<_> = curve(start, end, bend).collect();
            let is = |id| move |&at: &Point| self.land.at(at) == Some(id);
            course
                .truncate(to.and_then(|to| course.iter().position(is(to))).unwrap_or(course.len()));
            course.drain(..course.iter().rposition(is(from)).map_or(0, |last| last + 1));
            let trouble: f32 = course.iter().map(|&at| self.trouble(at)).sum();
            let cost = trouble + course.len() as f32 * 0.25 + 6.0 * bend.abs();
            if cost < best.0 {
                best = (cost, course);
            }
            if trouble == 0.0 {
                break;
            }
        }
        if best.1.is_empty() { vec![end] } else { best.1 }
    }

    fn trouble(&self, at: Point) -> f32 {
        if !(0.0..self.size.x).contains(&at.x) || !(0.0..self.size.y).contains(&at.y) {
            20.0
        } else if self.plates.holder(at.cell()).is_some() {
            5.0
        } else {
            self.land.at(at).map_or(0.0, |_| 2.0)
        }
    }
}
