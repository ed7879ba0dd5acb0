//! The cells kept for each territory's text. Land is built round them, so it always has room.

use super::geometry::{Cell, Point, Raster};
use super::graph::may_touch;
use crate::games::warzone::map::{Map, TerritoryId};

/// The pixels between close territories from which armies, and then labels, are shown.
const ARMIES_SCALE: f32 = 3.4;
const LABEL_SCALE: f32 = 5.8;
/// How many rows from its point a box is looked for, in turn.
const SEARCH_ROWS: [i32; 5] = [0, 1, 2, 4, 8];

/// How much text there is room for on every territory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The owner's mark.
    Mark,
    /// The mark and the armies.
    Armies,
    /// Those, under the label.
    Label,
}

impl Detail {
    /// For `scale` pixels between close territories.
    pub fn at(scale: f32) -> Self {
        match scale {
            ..ARMIES_SCALE => Self::Mark,
            ..LABEL_SCALE => Self::Armies,
            _ => Self::Label,
        }
    }

    /// The first and last cell of a label box whose armies are centred on `at`.
    fn corners(self, at: Cell) -> (Cell, Cell) {
        match self {
            Self::Mark => (at, at),
            Self::Armies => (at.moved(-1, 0), at.moved(1, 0)),
            Self::Label => (at.moved(-1, -1), at.moved(1, 0)),
        }
    }

    /// From the middle of a label box to the middle of its armies, in pixels.
    fn anchor_offset(self) -> Point {
        Point::new(0.0, if self == Self::Label { 1.0 } else { 0.0 })
    }
}

/// Where each territory's label and armies go.
pub struct LabelBoxes {
    pub detail: Detail,
    anchors: Vec<Cell>,
    holders: Raster<Option<TerritoryId>>,
}

impl LabelBoxes {
    /// Puts each label box as near to its point as is free, or fails if the zoom level is full.
    pub fn place(map: &Map, points: &[Point], detail: Detail, size: Cell) -> Option<Self> {
        let mut boxes = Self { detail, anchors: Vec::new(), holders: Raster::new(size) };
        for (id, &point) in map.territories().zip(points) {
            let wanted = point + detail.anchor_offset();
            let miss = |at: &Cell| (at.middle() - wanted).length();
            let anchor = SEARCH_ROWS.into_iter().find_map(|rows| {
                let free =
                    wanted.cell().around(2 * rows, rows).filter(|&at| boxes.fits(map, id, at));
                free.min_by(|a, b| miss(a).total_cmp(&miss(b)))
            })?;
            boxes.anchors.push(anchor);
            for at in boxes.cells(id) {
                boxes.holders.set(at, Some(id));
            }
        }
        Some(boxes)
    }

    /// Boxes keep a column apart, and a row too unless their territories may touch.
    fn fits(&self, map: &Map, id: TerritoryId, anchor: Cell) -> bool {
        let (first, last) = self.detail.corners(anchor);
        let allows = |at: Cell| {
            let beside = (first.y..=last.y).contains(&at.y);
            self.holder(at).is_none_or(|other| !beside && may_touch(map, id, other))
        };
        // The outermost columns stay sea, for lanes that leave by the edge.
        self.holders.contains(first.moved(-1, 0))
            && self.holders.contains(last.moved(1, 0))
            && first.moved(-1, -1).through(last.moved(1, 1)).all(allows)
    }

    /// The cell in the middle of a territory's armies.
    pub fn anchor(&self, id: TerritoryId) -> Cell {
        self.anchors[id.index()]
    }

    /// In pixels.
    pub fn centre(&self, id: TerritoryId) -> Point {
        self.anchor(id).middle() - self.detail.anchor_offset()
    }

    pub fn cells(&self, id: TerritoryId) -> impl Iterator<Item = Cell> + use<> {
        let (first, last) = self.detail.corners(self.anchor(id));
        first.through(last)
    }

    pub fn holder(&self, at: Cell) -> Option<TerritoryId> {
        self.holders.get(at)
    }

    /// The territories whose anchors are among `cells`.
    pub fn anchored_in(
        &self,
        cells: impl Iterator<Item = Cell>,
    ) -> impl Iterator<Item = TerritoryId> {
        cells.filter_map(|at| self.holder(at).filter(|&id| self.anchor(id) == at))
    }
}
