//! Each continent's name and bonus, written on the water off its coast.

use super::geometry::{Cell, Point, Raster};
use super::label_boxes::LabelBoxes;
use super::land::Land;
use super::lanes::Lane;
use crate::games::warzone::map::{ContinentId, Map};
use crate::ui::{fit, width};

/// How many places along a coast are tried.
const MAX_TRIED: usize = 120;

/// This many points at each end of a lane are never covered.
const LANE_END_POINTS: usize = 5;
const MAX_NAME_COLUMNS: u16 = 20;
/// The cost of each pixel from the continent's middle.
const DISTANCE_COST: f32 = 0.2;
/// The cost of covering a cell of a lane.
const LANE_COST: f32 = 4.0;

pub struct Caption {
    pub continent: ContinentId,
    pub text: String,
    /// The first cell.
    pub at: Cell,
}

/// Whether a caption may use a cell.
#[derive(Clone, Copy, Default, PartialEq)]
enum Water {
    #[default]
    Taken,
    /// A long lane, which can spare a few cells.
    Lane,
    Open,
}

/// The longest caption that there is room for, for each continent. One without room at sea has
/// its bonus on its own land.
pub fn place(
    map: &Map,
    boxes: &LabelBoxes,
    land: &Land,
    lanes: &[Lane],
    size: Cell,
) -> Vec<Caption> {
    let mut water = Raster::new(size);
    for at in water.cells().filter(|&at| land.halves(at) == [None, None]) {
        water.set(at, Water::Open);
    }
    // The cells that not even a bonus on land may cover.
    let mut reserved = Raster::new(size);
    // A bonus right beside some armies would read as one number.
    for at in map.territories().flat_map(|id| boxes.cells(id)).flat_map(|at| at.around(1, 0)) {
        water.set(at, Water::Taken);
        reserved.set(at, true);
    }
    for lane in lanes {
        for (index, at) in lane.path.iter().map(|point| point.cell()).enumerate() {
            if index.min(lane.path.len() - 1 - index) < LANE_END_POINTS {
                water.set(at, Water::Taken);
                reserved.set(at, true);
            } else if water.get(at) == Water::Open {
                water.set(at, Water::Lane);
            }
        }
        let ends = lane.loose_ends().into_iter().flatten();
        for at in ends.flat_map(|(end, _)| end.cell().around(3, 0)) {
            water.set(at, Water::Taken);
        }
    }
    let mut coasts = vec![Vec::new(); map.continents().len()];
    for at in water.cells().filter(|&at| water.get(at) != Water::Taken) {
        if let Some(continent) = land.shores(at).into_iter().flatten().next() {
            coasts[continent.index()].push(at);
        }
    }

    let captions = map.continents().zip(coasts).filter_map(|(id, coast)| {
        let continent = map.continent(id);
        let (low, high) = Point::bounds(continent.territories().iter().map(|&id| boxes.centre(id)));
        let coast: Vec<_> = coast.iter().copied().step_by(1 + coast.len() / MAX_TRIED).collect();
        let search =
            PlaceSearch { water: &water, land, id, coast: &coast, middle: (low + high) * 0.5 };
        let texts = wordings(continent.name(), continent.bonus());
        let at_sea = texts.into_iter().find_map(|text| {
            let at = search.best_place(width(&text).into())?;
            Some((text, at))
        });
        let (text, at) = at_sea.or_else(|| {
            let text = format!("{:+}", continent.bonus());
            let at = search.place_inland(map, boxes, &reserved, width(&text).into())?;
            Some((text, at))
        })?;
        for cell in at.moved(-1, 0).through(at.moved(width(&text).into(), 0)) {
            water.set(cell, Water::Taken);
            reserved.set(cell, true);
        }
        Some(Caption { continent: id, text, at })
    });
    captions.collect()
}

/// From the longest. None is the bonus alone, which would pass for that of a neighbour.
fn wordings(name: &str, bonus: i32) -> [String; 4] {
    let bare = name.strip_prefix("The ").unwrap_or(name);
    let initials = bare.split([' ', '_', '-']).filter_map(|word| word.chars().next());
    let short: String = match bare.contains([' ', '_', '-']) {
        true => initials.take(4).collect(),
        false => bare.chars().take(3).collect(),
    };
    let initial = String::from_iter(short.chars().next());
    let [name, bare] = [name, bare].map(|name| format!("{} ", fit(name, MAX_NAME_COLUMNS)));
    [name, bare, short, initial].map(|name| format!("{name}{bonus:+}"))
}

/// The search for a place for one continent's caption.
struct PlaceSearch<'a> {
    water: &'a Raster<Water>,
    land: &'a Land,
    id: ContinentId,
    coast: &'a [Cell],
    middle: Point,
}

impl PlaceSearch<'_> {
    /// The best first cell for a caption that meets this coast at one end or in its middle.
    fn best_place(&self, length: i32) -> Option<Cell> {
        let starts = |at: &Cell| [0, length / 2, length - 1].map(|back| at.moved(-back, 0));
        let mut best = (f32::MAX, None);
        for at in self.coast.iter().flat_map(starts) {
            if let Some(cost) = self.cost(at, length, best.0).filter(|&cost| cost < best.0) {
                best = (cost, Some(at));
            }
        }
        best.1
    }

    /// The first cell for a bonus that lies on this continent's land and on no other.
    fn place_inland(
        &self,
        map: &Map,
        boxes: &LabelBoxes,
        reserved: &Raster<bool>,
        length: i32,
    ) -> Option<Cell> {
        let owners = |at| self.land.halves(at).into_iter().flatten();
        let is_free = |at| {
            reserved.contains(at)
                && !reserved.get(at)
                && owners(at).all(|id| map.territory(id).continent() == self.id)
        };
        let fits = |first: &Cell| {
            let mut cells = first.through(first.moved(length - 1, 0));
            cells.clone().all(is_free) && cells.any(|at| owners(at).next().is_some())
        };
        let places = map.continent(self.id).territories().iter().take(MAX_TRIED);
        let near = places.flat_map(|&id| boxes.anchor(id).around(4, 2));
        let distance = |at: &Cell| (at.middle() - self.middle).length();
        near.filter(fits).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// `None` where there is no room, or as soon as the cost is known to reach `limit`.
    fn cost(&self, first: Cell, length: i32, limit: f32) -> Option<f32> {
        let last = first.moved(length - 1, 0);
        let mut cost =
            ((first.middle() + last.middle()) * 0.5 - self.middle).length() * DISTANCE_COST;
        for at in first.through(last) {
            cost += match self.water.get(at) {
                _ if cost >= limit => return None,
                Water::Taken => return None,
                Water::Lane => LANE_COST,
                Water::Open => 0.0,
            };
        }
        let shores =
            first.moved(-1, -1).through(last.moved(1, 1)).flat_map(|at| self.land.shores(at));
        Some(cost + shores.flatten().filter(|&shore| shore != self.id).count() as f32)
    }
}
