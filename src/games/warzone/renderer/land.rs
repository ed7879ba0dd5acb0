//! Which territory each piece of the picture belongs to.

use foldhash::HashSet;

use super::geometry::{Cell, Point, Raster};
use super::lanes::{STEP, curve};
use super::layout::{may_touch, same_continent};
use super::plates::Plates;
use super::sheet::Grain;
use crate::games::warzone::map::{ContinentId, Map, TerritoryId};

/// How many tints of one colour tell touching territories apart.
pub const TINTS: usize = 4;

// These are in spacings: the usual distance between territories that are side by side.
const RADIUS: f32 = 0.62;
const ISTHMUS_RADIUS: f32 = 0.56;
const MAX_ISTHMUS: f32 = 1.75;
const MAX_PASS: f32 = 0.5;
const WAVE_HEIGHT: f32 = 0.085;
/// How far two [`Waves`] at their highest move a pixel along one axis.
const MAX_DRIFT: f32 = 2.8 * WAVE_HEIGHT;

pub struct Land {
    grain: Grain,
    /// These have a row for each piece, and so up to two for each row of cells.
    owners: Raster<Option<TerritoryId>>,
    shores: Raster<Option<ContinentId>>,
    /// The pairs that touch, the lower id first.
    contacts: HashSet<(TerritoryId, TerritoryId)>,
    tints: Vec<usize>,
}

impl Land {
    /// `corner` and `spacing`, in pixels, keep the waves of the coast alike at every zoom.
    pub fn raise(
        map: &Map,
        plates: &Plates,
        size: Cell,
        grain: Grain,
        corner: Point,
        spacing: f32,
    ) -> Self {
        let pieces = Cell::new(size.x, size.y * grain.per_cell());
        let (owners, shores) = (Raster::new(pieces), Raster::new(pieces));
        let mut land = Self { grain, owners, shores, contacts: HashSet::default(), tints: vec![] };
        let waves = Waves::new(size, corner, spacing);
        for id in map.territories() {
            land.fill(id, &Outline::of(map, plates, id, spacing), &waves);
        }
        for id in map.territories() {
            for &other in map.neighbours(id).iter().filter(|&&other| id < other) {
                let length = (plates.centre(other) - plates.centre(id)).length();
                if length < MAX_ISTHMUS * spacing && may_touch(map, id, other) {
                    land.open_pass([id, other], plates, spacing);
                }
            }
        }
        for id in map.territories() {
            for piece in plates.cells(id).flat_map(|at| pieces_of(grain, at)) {
                land.owners.set(piece, Some(id));
            }
        }
        land.part_strangers(map, plates);
        land.sink_fragments(map, plates);
        land.survey(map);
        land
    }

    /// Who has the upper and the lower half of a cell.
    pub fn halves(&self, at: Cell) -> [Option<TerritoryId>; 2] {
        pieces_of(self.grain, at).map(|piece| self.owners.get(piece))
    }

    /// The continent whose coast each half of a cell lies off.
    pub fn shores(&self, at: Cell) -> [Option<ContinentId>; 2] {
        pieces_of(self.grain, at).map(|piece| self.shores.get(piece))
    }

    pub fn at(&self, pixel: Point) -> Option<TerritoryId> {
        self.halves(pixel.cell())[pixel.half()]
    }

    /// Who has the pixels to the right of and below a half of a cell.
    pub fn beyond(&self, at: Cell, half: usize) -> [Option<TerritoryId>; 2] {
        let below = if half == 0 { self.halves(at)[1] } else { self.halves(at.moved(0, 1))[0] };
        [self.halves(at.moved(1, 0))[half], below]
    }

    pub fn touches(&self, a: TerritoryId, b: TerritoryId) -> bool {
        self.contacts.contains(&(a.min(b), a.max(b)))
    }

    /// Below [`TINTS`], and unlike that of any territory it touches where there are enough.
    pub fn tint(&self, id: TerritoryId) -> usize {
        self.tints[id.index()]
    }

    fn fill(&mut self, id: TerritoryId, outline: &Outline, waves: &Waves) {
        let height = self.grain.height();
        let piece = |at| self.grain.piece(at);
        let reach = Point::new(outline.reach, outline.reach);
        let (first, last) = (piece(outline.centre - reach), piece(outline.centre + reach));
        let edge = self.owners.size.moved(-2, -2);
        for y in first.y.max(1)..=last.y.min(edge.y) {
            let down = (y as f32 + 0.5) * height;
            let (left, right) = outline.span(down);
            for x in (left as i32).max(first.x).max(1)..=(right as i32).min(last.x).min(edge.x) {
                if outline.contains(waves.bend(Point::new(x as f32 + 0.5, down))) {
                    self.owners.set(Cell::new(x, y), Some(id));
                }
            }
        }
    }

    /// Lets two neighbours meet where only the corner of a third stands between them.
    fn open_pass(&mut self, pair: [TerritoryId; 2], plates: &Plates, spacing: f32) {
        let [from, to] = pair.map(|id| plates.centre(id));
        let foreign = |&at: &Point| self.at(at).is_none_or(|id| !pair.contains(&id));
        let blocked: Vec<_> = curve(from, to, 0.0).filter(foreign).collect();
        if blocked.len() as f32 * STEP > MAX_PASS * spacing {
            return;
        }
        let aside = (to - from).unit().turned() * (0.08 * spacing).min(1.0);
        for at in blocked.into_iter().flat_map(|at| [at - aside, at, at + aside]) {
            let nearer = pair[usize::from((at - to).length() < (at - from).length())];
            self.owners.set(self.grain.piece(at), Some(nearer));
        }
    }

    /// Floods whatever touches a territory that it may not, even by a corner. Plates are never
    /// flooded, and were placed so that they need not be.
    fn part_strangers(&mut self, map: &Map, plates: &Plates) {
        for at in self.owners.edges() {
            let Some(id) = self.owners.get(at) else { continue };
            let mut others =
                Cell::RING.into_iter().filter_map(|(x, y)| self.owners.get(at.moved(x, y)));
            if others.any(|other| !may_touch(map, id, other))
                && plates.holder(Cell::new(at.x, at.y / self.grain.per_cell())).is_none()
            {
                self.owners.set(at, None);
            }
        }
    }

    /// Leaves each territory in one piece, and without spikes.
    fn sink_fragments(&mut self, map: &Map, plates: &Plates) {
        let mut kept = Raster::new(self.owners.size);
        let mut frontier = Vec::new();
        for id in map.territories() {
            frontier.extend(plates.cells(id).flat_map(|at| pieces_of(self.grain, at)));
            frontier.iter().for_each(|&at| kept.set(at, Some(id)));
            while let Some(from) = frontier.pop() {
                for at in Cell::SIDES.map(|side| from + side) {
                    let is_land = |&&side: &&Cell| self.owners.get(at + side).is_some();
                    if self.owners.get(at) == Some(id)
                        && kept.get(at).is_none()
                        && Cell::SIDES.iter().filter(is_land).count() > 1
                    {
                        kept.set(at, Some(id));
                        frontier.push(at);
                    }
                }
            }
        }
        self.owners = kept;
    }

    fn is_narrows(&self, at: Cell) -> bool {
        let is_land = |at| self.owners.get(at).is_some();
        let axes = [(1, 0), (0, 1), (1, 1), (1, -1)];
        axes.into_iter().any(|(x, y)| is_land(at.moved(x, y)) && is_land(at.moved(-x, -y)))
    }

    /// Finds the contacts and the shores, and then chooses tints.
    fn survey(&mut self, map: &Map) {
        for at in self.owners.edges() {
            let Some(id) = self.owners.get(at) else { continue };
            for near in Cell::RING.map(|(x, y)| at.moved(x, y)) {
                match self.owners.get(near) {
                    Some(other) if id < other => drop(self.contacts.insert((id, other))),
                    // Narrow water stays dark, which keeps the lands on either side apart.
                    None if (near.x == at.x || near.y == at.y) && !self.is_narrows(near) => {
                        self.shores.set(near, Some(map.territory(id).continent()));
                    }
                    _ => {}
                }
            }
        }
        // By borders and not by contacts, so that tints are the same at every zoom.
        for id in map.territories() {
            let mut clashes = [0; TINTS];
            for &other in map.neighbours(id).iter().filter(|&&other| other < id) {
                clashes[self.tint(other)] += usize::from(may_touch(map, id, other));
            }
            self.tints.push((0..TINTS).min_by_key(|&tint| clashes[tint]).unwrap_or(0));
        }
    }
}

/// The upper and the lower piece of a cell, which may be the same.
fn pieces_of(grain: Grain, at: Cell) -> [Cell; 2] {
    let count = grain.per_cell();
    [0, count - 1].map(|row| Cell::new(at.x, at.y * count + row))
}

/// A disc with an isthmus to each near neighbour, cut off halfway to every other territory.
struct Outline {
    centre: Point,
    spacing: f32,
    reach: f32,
    /// From the centre to those of the neighbours.
    isthmuses: Vec<Point>,
    /// A direction, and how far the land may go in it.
    limits: Vec<(Point, f32)>,
}

impl Outline {
    fn of(map: &Map, plates: &Plates, id: TerritoryId, spacing: f32) -> Self {
        let centre = plates.centre(id);
        let sight = (2.2 * spacing) as i32;
        let nearby = plates.anchored_in(plates.of(id).around(sight, sight / 2 + 1));
        let nearby: Vec<_> = (nearby.filter(|&other| other != id))
            .map(|other| (other, plates.centre(other) - centre))
            .collect();
        let strait = (0.16 * spacing).clamp(0.5, 1.8);
        let limits = nearby.iter().map(|&(other, offset)| {
            let one_way = map.borders(id, other) != map.borders(other, id);
            let water = if may_touch(map, id, other) {
                0.0
            } else if one_way || !same_continent(map, id, other) {
                strait
            } else {
                0.4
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
    fn span(&self, y: f32) -> (f32, f32) {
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

    fn contains(&self, pixel: Point) -> bool {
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
struct Waves {
    heights: Vec<f32>,
    /// Added to `x - y` to make it an index.
    rows: usize,
    /// Where each wave starts in `heights`.
    starts: [usize; 4],
}

impl Waves {
    fn new(size: Cell, corner: Point, spacing: f32) -> Self {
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

    fn bend(&self, pixel: Point) -> Point {
        let (x, y) = (pixel.x as usize, pixel.y as usize);
        let wave = |wave: usize, at: usize| self.heights[self.starts[wave] + at];
        pixel + Point::new(wave(0, y) + wave(1, x + y), wave(2, x) + wave(3, x + self.rows - y))
    }
}
