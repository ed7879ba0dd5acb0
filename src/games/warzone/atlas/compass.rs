//! Where the arrow keys lead from each territory.

use super::geometry::Point;
use super::plates::Plates;
use crate::games::warzone::map::{Map, TerritoryId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    fn heading(self) -> Point {
        match self {
            Self::Up => Point::new(0.0, -1.0),
            Self::Right => Point::new(1.0, 0.0),
            Self::Down => Point::new(0.0, 1.0),
            Self::Left => Point::new(-1.0, 0.0),
        }
    }
}

pub struct Compass(Vec<[Option<TerritoryId>; 4]>);

impl Compass {
    pub fn new(map: &Map, plates: &Plates) -> Self {
        let steps = |from| Direction::ALL.map(|way| nearest(plates, from, way, map.territories()));
        let mut compass = Self(map.territories().map(steps).collect());
        let mut reached = vec![false; map.len()];
        for id in map.territories() {
            if reached[id.index()] {
                continue;
            }
            // A territory that is nobody's nearest becomes a stop on a step that passes it by.
            let offset = |from| plates.centre(id) - plates.centre(from);
            let passers = map.territories().filter(|from| reached[from.index()]);
            if let Some(from) = least(passers, |from| offset(from).length()) {
                let way = least(Direction::ALL, |way| -way.heading().dot(offset(from)));
                let way = way.unwrap_or(Direction::Right) as usize;
                let onward = compass.0[from.index()][way].replace(id);
                compass.0[id.index()][way] = onward.or(compass.0[id.index()][way]);
            }
            compass.explore(id, &mut reached);
        }
        compass
    }

    pub fn step(&self, from: TerritoryId, direction: Direction) -> Option<TerritoryId> {
        self.0[from.index()][direction as usize]
    }

    fn explore(&self, start: TerritoryId, reached: &mut [bool]) {
        let mut frontier = vec![start];
        while let Some(id) = frontier.pop() {
            if !std::mem::replace(&mut reached[id.index()], true) {
                frontier.extend(self.0[id.index()].into_iter().flatten());
            }
        }
    }
}

/// The nearest that lies ahead, counting those to the side as further than they are.
pub fn nearest(
    plates: &Plates,
    from: TerritoryId,
    direction: Direction,
    among: impl IntoIterator<Item = TerritoryId>,
) -> Option<TerritoryId> {
    let heading = direction.heading();
    let offset = |id| plates.centre(id) - plates.centre(from);
    least(among.into_iter().filter(|&id| offset(id).dot(heading) > 0.0), |id| {
        let (ahead, aside) = (offset(id).dot(heading), offset(id).dot(heading.turned()).abs());
        offset(id).length() * (1.0 + aside / ahead)
    })
}

fn least<T: Copy>(items: impl IntoIterator<Item = T>, cost: impl Fn(T) -> f32) -> Option<T> {
    let costs = items.into_iter().map(|item| (item, cost(item)));
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(item, _)| item)
}
