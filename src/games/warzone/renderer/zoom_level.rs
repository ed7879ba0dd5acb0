//! The whole picture at one zoom level, without owners or armies.

use super::captions::{self, Caption};
use super::geometry::{Cell, Point};
use super::land::Land;
use super::lanes::{self, Lane};
use super::layout::Layout;
use super::plates::{Detail, Plates};
use crate::games::warzone::map::Map;
use crate::ui::Theme;

/// The smallest piece of land that the screen can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    HalfBlock,
    Character,
}

impl Grain {
    pub fn of(theme: &Theme) -> Self {
        if theme.has_pixels() { Self::HalfBlock } else { Self::Character }
    }

    /// How many pieces are stacked in a cell.
    pub fn per_cell(self) -> i32 {
        match self {
            Self::HalfBlock => 2,
            Self::Character => 1,
        }
    }

    /// Of a piece, in pixels.
    pub fn height(self) -> f32 {
        2.0 / self.per_cell() as f32
    }

    /// The column and the row of the piece that a pixel is in.
    pub fn piece(self, pixel: Point) -> Cell {
        Cell::new(pixel.x as i32, (pixel.y / self.height()) as i32)
    }
}

pub struct Sheet {
    /// In cells, and never less than the pane.
    pub size: Cell,
    pub plates: Plates,
    pub land: Land,
    pub lanes: Vec<Lane>,
    pub captions: Vec<Caption>,
    scale: f32,
    /// Where the layout starts, in pixels.
    corner: Point,
}

impl Sheet {
    /// At `scale` pixels to a unit of the layout, or more if the plates need it.
    pub fn new(map: &Map, layout: &Layout, mut scale: f32, pane: Cell, grain: Grain) -> Self {
        let detail = Detail::at(scale);
        let (size, corner, plates) = loop {
            let needed = layout.size * scale;
            let (columns, rows) = (needed.x.round() as i32, (needed.y / 2.0).round() as i32);
            let size = Cell::new(columns.max(pane.x), rows.max(pane.y));
            let corner = (Point::new(size.x as f32, 2.0 * size.y as f32) - needed) * 0.5;
            let points: Vec<_> = layout.points.iter().map(|&at| corner + at * scale).collect();
            match Plates::place(map, &points, detail, size) {
                Some(plates) => break (size, corner, plates),
                None => scale *= 1.1,
            }
        };
        let spacing = layout.spacing * scale;
        let land = Land::raise(map, &plates, size, grain, corner, spacing);
        let lanes = lanes::chart(map, &plates, &land, size, spacing);
        let captions = captions::place(map, &plates, &land, &lanes, size);
        Self { size, plates, land, lanes, captions, scale, corner }
    }

    pub fn to_pixels(&self, point: Point) -> Point {
        self.corner + point * self.scale
    }

    pub fn to_layout(&self, pixel: Point) -> Point {
        (pixel - self.corner) * (1.0 / self.scale)
    }
}
