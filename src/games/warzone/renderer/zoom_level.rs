//! The whole picture at one zoom level, without owners or armies.

use super::captions::{self, Caption};
use super::geometry::{Cell, Point};
use super::label_boxes::{Detail, LabelBoxes};
use super::land::Land;
use super::lanes::{self, Lane};
use super::layout::Layout;
use super::resolution::Resolution;
use crate::games::warzone::map::Map;

/// What the scale is multiplied by while the label boxes do not fit.
const GROWTH: f32 = 1.1;

/// The land, lanes and captions of a whole map at one scale.
pub struct ZoomLevel {
    /// In cells, and never less than the pane.
    pub size: Cell,
    pub boxes: LabelBoxes,
    pub land: Land,
    pub lanes: Vec<Lane>,
    pub captions: Vec<Caption>,
    scale: f32,
    /// Where the layout starts, in pixels.
    corner: Point,
}

impl ZoomLevel {
    /// At `scale` pixels to a unit of the layout, or more if the label boxes need it.
    pub fn new(
        map: &Map,
        layout: &Layout,
        mut scale: f32,
        pane: Cell,
        resolution: Resolution,
    ) -> Self {
        let detail = Detail::at(scale);
        let (size, corner, boxes) = loop {
            let needed = layout.size * scale;
            let (columns, rows) = (needed.x.round() as i32, (needed.y / 2.0).round() as i32);
            let size = Cell::new(columns.max(pane.x), rows.max(pane.y));
            let corner = (Point::new(size.x as f32, 2.0 * size.y as f32) - needed) * 0.5;
            let points: Vec<_> = layout.points.iter().map(|&at| corner + at * scale).collect();
            match LabelBoxes::place(map, &points, detail, size) {
                Some(boxes) => break (size, corner, boxes),
                None => scale *= GROWTH,
            }
        };
        let spacing = layout.spacing * scale;
        let land = Land::generate(map, &boxes, size, resolution, corner, spacing);
        let lanes = lanes::route(map, &boxes, &land, size, spacing);
        let captions = captions::place(map, &boxes, &land, &lanes, size);
        Self { size, boxes, land, lanes, captions, scale, corner }
    }

    pub fn to_pixels(&self, point: Point) -> Point {
        self.corner + point * self.scale
    }

    pub fn to_layout(&self, pixel: Point) -> Point {
        (pixel - self.corner) * (1.0 / self.scale)
    }
}
