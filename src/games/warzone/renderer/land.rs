//! Which territory each piece of the picture belongs to.

use foldhash::HashSet;

use super::geometry::{Cell, Point, Raster, STEP, curve};
use super::graph::may_touch;
use super::label_boxes::LabelBoxes;
use super::outline::{Distortion, MAX_ISTHMUS, Outline};
use super::resolution::Resolution;
use crate::games::warzone::map::{ContinentId, Map, TerritoryId};

/// How many tints of one colour tell touching territories apart.
pub const TINTS: usize = 4;

/// The longest stretch of other land, in spacings, that is cut through to join two neighbours.
const MAX_PASS: f32 = 0.5;
/// Half the width of such a cut, in spacings.
const PASS_RADIUS: f32 = 0.08;

/// The shape of every territory, as a raster.
pub struct Land {
    resolution: Resolution,
    /// These have a row for each piece, and so up to two for each row of cells.
    owners: Raster<Option<TerritoryId>>,
    shores: Raster<Option<ContinentId>>,
    /// The pairs that touch, the lower id first.
    contacts: HashSet<(TerritoryId, TerritoryId)>,
    tints: Vec<usize>,
}

impl Land {
    /// `corner` and `spacing`, in pixels, keep the waves of the coast alike at every zoom.
    pub fn generate(
        map: &Map,
        boxes: &LabelBoxes,
        size: Cell,
        resolution: Resolution,
        corner: Point,
        spacing: f32,
    ) -> Self {
        let pieces = Cell::new(size.x, size.y * resolution.per_cell());
        let (owners, shores) = (Raster::new(pieces), Raster::new(pieces));
        let mut land =
            Self { resolution, owners, shores, contacts: HashSet::default(), tints: vec![] };
        let distortion = Distortion::new(size, corner, spacing);
        for id in map.territories() {
            land.fill(id, &Outline::of(map, boxes, id, spacing), &distortion);
        }
        for id in map.territories() {
            for &other in map.neighbours(id).iter().filter(|&&other| id < other) {
                let length = (boxes.centre(other) - boxes.centre(id)).length();
                if length < MAX_ISTHMUS * spacing && may_touch(map, id, other) {
                    land.open_pass([id, other], boxes, spacing);
                }
            }
        }
        for id in map.territories() {
            for piece in boxes.cells(id).flat_map(|at| pieces_of(resolution, at)) {
                land.owners.set(piece, Some(id));
            }
        }
        land.separate_non_neighbours(map, boxes);
        land.remove_fragments(map, boxes);
        land.find_contacts_and_tints(map);
        land
    }

    /// Who has the upper and the lower half of a cell.
    pub fn halves(&self, at: Cell) -> [Option<TerritoryId>; 2] {
        pieces_of(self.resolution, at).map(|piece| self.owners.get(piece))
    }

    /// The continent whose coast each half of a cell lies off.
    pub fn shores(&self, at: Cell) -> [Option<ContinentId>; 2] {
        pieces_of(self.resolution, at).map(|piece| self.shores.get(piece))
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

    fn fill(&mut self, id: TerritoryId, outline: &Outline, distortion: &Distortion) {
        let height = self.resolution.height();
        let piece = |at| self.resolution.piece(at);
        let reach = Point::new(outline.reach, outline.reach);
        let (first, last) = (piece(outline.centre - reach), piece(outline.centre + reach));
        let edge = self.owners.size.moved(-2, -2);
        for y in first.y.max(1)..=last.y.min(edge.y) {
            let down = (y as f32 + 0.5) * height;
            let (left, right) = outline.span(down);
            for x in (left as i32).max(first.x).max(1)..=(right as i32).min(last.x).min(edge.x) {
                if outline.contains(distortion.bend(Point::new(x as f32 + 0.5, down))) {
                    self.owners.set(Cell::new(x, y), Some(id));
                }
            }
        }
    }

    /// Lets two neighbours meet where only the corner of a third stands between them.
    fn open_pass(&mut self, pair: [TerritoryId; 2], boxes: &LabelBoxes, spacing: f32) {
        let [from, to] = pair.map(|id| boxes.centre(id));
        let foreign = |&at: &Point| self.at(at).is_none_or(|id| !pair.contains(&id));
        let blocked: Vec<_> = curve(from, to, 0.0).filter(foreign).collect();
        if blocked.len() as f32 * STEP > MAX_PASS * spacing {
            return;
        }
        let aside = (to - from).unit().turned() * (PASS_RADIUS * spacing).min(1.0);
        for at in blocked.into_iter().flat_map(|at| [at - aside, at, at + aside]) {
            let nearer = pair[usize::from((at - to).length() < (at - from).length())];
            self.owners.set(self.resolution.piece(at), Some(nearer));
        }
    }

    /// Turns to sea whatever touches a territory that it may not, even by a corner. Label boxes
    /// stay land, and were placed so that they can.
    fn separate_non_neighbours(&mut self, map: &Map, boxes: &LabelBoxes) {
        for at in self.owners.edges() {
            let Some(id) = self.owners.get(at) else { continue };
            let mut others =
                Cell::RING.into_iter().filter_map(|(x, y)| self.owners.get(at.moved(x, y)));
            if others.any(|other| !may_touch(map, id, other))
                && boxes.holder(Cell::new(at.x, at.y / self.resolution.per_cell())).is_none()
            {
                self.owners.set(at, None);
            }
        }
    }

    /// Leaves each territory in one piece, and without spikes.
    fn remove_fragments(&mut self, map: &Map, boxes: &LabelBoxes) {
        let mut kept = Raster::new(self.owners.size);
        let mut frontier = Vec::new();
        for id in map.territories() {
            frontier.extend(boxes.cells(id).flat_map(|at| pieces_of(self.resolution, at)));
            for &at in &frontier {
                kept.set(at, Some(id));
            }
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
    fn find_contacts_and_tints(&mut self, map: &Map) {
        for at in self.owners.edges() {
            let Some(id) = self.owners.get(at) else { continue };
            for near in Cell::RING.map(|(x, y)| at.moved(x, y)) {
                match self.owners.get(near) {
                    Some(other) if id < other => {
                        self.contacts.insert((id, other));
                    }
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
fn pieces_of(resolution: Resolution, at: Cell) -> [Cell; 2] {
    let count = resolution.per_cell();
    [0, count - 1].map(|row| Cell::new(at.x, at.y * count + row))
}
