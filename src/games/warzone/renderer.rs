//! Any map as a picture of land and sea, with a camera over it.
//!
//! The picture never lies. Territories touch only if armies can pass both ways, every other border
//! is a lane, and continents are kept apart by water.
//!
//! [`layout`] spreads the territories out. Each zoom level turns that into a [`Sheet`], built on
//! first use or just before, so that panning only copies. A [`Canvas`] shows a [`Scene`] on a sheet.

mod arrows;
mod canvas;
mod captions;
mod compass;
mod crossings;
mod crowd;
mod geometry;
mod land;
mod lanes;
mod layout;
mod marks;
mod palette;
mod plates;
mod scene;
mod sheet;
mod springs;
mod terrain;
mod thumbnail;

use std::sync::Arc;

use ratatui::layout::{Position, Rect};

pub use compass::Direction;
pub use marks::brief;
pub use palette::{SEA, continent_style};
pub use scene::{Arrow, Flash, Holding, Scene};

use super::map::{Map, TerritoryId};
use crate::session::{Ahead, Errand};
use crate::ui::{Painter, Theme};
use canvas::Canvas;
use compass::Compass;
use geometry::{Cell, Point};
use layout::Layout;
use plates::Detail;
use sheet::{Grain, Sheet};

/// How much larger each zoom level is than the last.
const ZOOM_STEP: f32 = 1.45;
/// Pixels between close territories, at the furthest and the closest zoom that are of any use.
const SCALES: (f32, f32) = (2.7, 15.0);
/// A small map in a large window stops growing here.
const MAX_SCALE: f32 = 24.0;
/// Once armies can be read, no sheet is made larger than this many pixels.
const MAX_PIXELS: f32 = 4e6;

/// In cells.
const LARGE_PANE: u32 = 3000;

/// A map's picture, and which part of it is in view.
pub struct Atlas {
    map: Arc<Map>,
    area: Rect,
    grain: Grain,
    layout: Arc<Layout>,
    /// From the furthest to the closest.
    levels: Vec<Level>,
    level: usize,
    /// The point of the layout in the middle of the pane, which outlasts zooming.
    focus: Point,
}

struct Level {
    scale: f32,
    sheet: Ahead<Sheet>,
    compass: Ahead<Compass>,
}

impl Level {
    fn new(map: &Arc<Map>, layout: &Arc<Layout>, scale: f32, pane: Cell, grain: Grain) -> Self {
        let (drawn, layout) = (Arc::clone(map), Arc::clone(layout));
        let sheet = Ahead::new(move || Sheet::new(&drawn, &layout, scale, pane, grain));
        let (map, charted) = (Arc::clone(map), sheet.clone());
        let compass = Ahead::new(move || Compass::new(&map, &charted.get().plates));
        Self { scale, sheet, compass }
    }
}

impl Atlas {
    /// The picture for a pane, zoomed all the way out.
    pub fn new(map: Arc<Map>, area: Rect, theme: &Theme) -> Self {
        let pane = Point::new(area.width.max(1).into(), 2.0 * f32::from(area.height.max(1)));
        let (layout, grain) = (Arc::new(Layout::of(&map, pane)), Grain::of(theme));
        let size = layout.size;
        let whole = layout.scale_to_fit(pane).clamp(SCALES.0, MAX_SCALE);
        let scales = std::iter::successors(Some(whole), |&scale| {
            let next = scale * ZOOM_STEP;
            let affordable = size.x * size.y * next * next <= MAX_PIXELS;
            (Detail::at(scale) == Detail::Mark || scale < SCALES.1 && affordable).then_some(next)
        });
        let cells = Cell::new(area.width.into(), area.height.into());
        let levels = scales.map(|scale| Level::new(&map, &layout, scale, cells, grain)).collect();
        Self { map, area, grain, layout, levels, level: 0, focus: size * 0.5 }
    }

    /// The work that the first arrow key, and a zoom in either direction, would otherwise wait for.
    pub fn errands(&self) -> impl Iterator<Item = Errand> {
        let compass = self.has_compass().then(|| self.levels[self.level].compass.errand());
        let near = self.levels.iter().take(self.level + 2).skip(self.level.saturating_sub(1));
        compass.flatten().into_iter().chain(near.filter_map(|level| level.sheet.errand()))
    }

    fn has_compass(&self) -> bool {
        self.map.len() <= layout::MAX_PAIRED
    }

    /// Whether it is a picture of `map`, or of another reading of the same file.
    pub fn is_of(&self, map: &Arc<Map>) -> bool {
        Arc::ptr_eq(&self.map, map) || self.map.is_same_as(map)
    }

    /// Whether the whole map is in view.
    pub fn shows_everything(&self) -> bool {
        self.sheet().size == self.pane()
    }

    /// Follows the pane and the theme, keeping the view as nearly as it can. Says whether that
    /// took a new layout.
    pub fn fit(&mut self, area: Rect, theme: &Theme) -> bool {
        let is_new = area.as_size() != self.area.as_size() || Grain::of(theme) != self.grain;
        if is_new {
            let mut fitted = Self::new(Arc::clone(&self.map), area, theme);
            fitted.focus = self.focus.over(self.layout.size).times(fitted.layout.size);
            let is_close_enough =
                |level: &Level| level.scale * ZOOM_STEP > self.levels[self.level].scale;
            if self.level > 0 {
                fitted.level = fitted
                    .levels
                    .iter()
                    .position(is_close_enough)
                    .unwrap_or(fitted.levels.len() - 1);
            }
            *self = fitted;
        }
        self.area = area;
        is_new
    }

    /// Draws `scene` over the whole of `area`.
    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect, scene: &Scene<'_>) {
        self.fit(area, &painter.theme);
        let mut canvas = Canvas::new(painter, area, self.origin(), &self.map, self.sheet(), scene);
        canvas.paint_terrain();
        canvas.paint_lanes();
        marks::draw(&mut canvas);
        arrows::draw(&mut canvas);
        marks::point_beyond(&mut canvas);
    }

    /// Draws the whole map in the middle of `area`, however small, with nothing written on it.
    /// It is for recognising a map, not for playing: narrow water is lost.
    pub fn draw_thumbnail(&self, painter: &mut Painter<'_>, area: Rect, scene: &Scene<'_>) {
        thumbnail::draw(painter, area, &self.map, self.levels[0].sheet.get(), scene);
    }

    /// Moves the view by some characters, as far as the map goes.
    pub fn pan(&mut self, right: i32, down: i32) {
        let origin = self.origin();
        self.look_from(Cell::new(origin.x.saturating_add(right), origin.y.saturating_add(down)));
    }

    /// Zooms in or, for negative `steps`, out. What is under `pivot`, or else in the middle of the
    /// pane, stays put. Returns whether there was any further to go.
    pub fn zoom(&mut self, steps: isize, pivot: Option<Position>) -> bool {
        let level = self.level.saturating_add_signed(steps).min(self.levels.len() - 1);
        if level == self.level {
            return false;
        }
        let middle = Cell::new(i32::from(self.area.width / 2), i32::from(self.area.height / 2));
        let pivot = pivot.and_then(|at| self.in_pane(at)).unwrap_or(middle);
        let anchor = self.sheet().to_layout((self.origin() + pivot).middle());
        self.level = level;
        self.look_from(self.sheet().to_pixels(anchor).cell() - pivot);
        true
    }

    /// Puts a territory in the middle, zooming in if its armies could not be read. A large pane
    /// that cannot hold the map anyway zooms on until there are labels.
    pub fn centre_on(&mut self, id: TerritoryId) {
        let is_large = self.area.area() >= LARGE_PANE;
        let needs_zoom = |atlas: &Self| match Detail::at(atlas.levels[atlas.level].scale) {
            Detail::Mark => true,
            Detail::Armies => is_large && (atlas.level > 0 || !atlas.shows_everything()),
            Detail::Label => false,
        };
        while self.level + 1 < self.levels.len() && needs_zoom(self) {
            self.level += 1;
        }
        self.focus = self.layout.points[id.index()];
        self.keep_in_view(id);
    }

    /// Pans as little as leaves some room round a territory.
    pub fn keep_in_view(&mut self, id: TerritoryId) {
        let (plate, origin, pane) = (self.sheet().plates.of(id), self.origin(), self.pane());
        let keep = |origin: i32, at: i32, pane: i32| {
            let margin = pane / 4;
            origin.min(at - margin).max(at + margin + 1 - pane)
        };
        self.look_from(Cell::new(keep(origin.x, plate.x, pane.x), keep(origin.y, plate.y, pane.y)));
    }

    /// Where on screen a territory's armies are, if that is in view.
    pub fn position_of(&self, id: TerritoryId) -> Option<Position> {
        (self.sheet().plates.of(id) - self.origin()).on_screen(self.area)
    }

    pub fn contains(&self, at: Position) -> bool {
        self.area.contains(at)
    }

    /// The territory under the mouse.
    pub fn territory_at(&self, at: Position) -> Option<TerritoryId> {
        let [upper, lower] = self.sheet().land.halves(self.origin() + self.in_pane(at)?);
        lower.or(upper)
    }

    /// Where a cursor on `from` goes for an arrow key. Every territory can be reached so.
    pub fn step(&self, from: TerritoryId, direction: Direction) -> Option<TerritoryId> {
        if !self.has_compass() {
            return self.step_among(from, direction, self.map.territories());
        }
        self.levels[self.level].compass.get().step(from, direction)
    }

    /// The nearest of `among` that way. This may never choose some of them, so a screen should
    /// also offer them in turn.
    pub fn step_among(
        &self,
        from: TerritoryId,
        direction: Direction,
        among: impl IntoIterator<Item = TerritoryId>,
    ) -> Option<TerritoryId> {
        compass::nearest(&self.sheet().plates, from, direction, among)
    }

    fn sheet(&self) -> &Sheet {
        self.levels[self.level].sheet.get()
    }

    fn pane(&self) -> Cell {
        Cell::new(self.area.width.into(), self.area.height.into())
    }

    fn in_pane(&self, at: Position) -> Option<Cell> {
        let offset = || Cell::new((at.x - self.area.x).into(), (at.y - self.area.y).into());
        self.area.contains(at).then(offset)
    }

    /// The cell of the sheet at the pane's top left.
    fn origin(&self) -> Cell {
        let middle = self.sheet().to_pixels(self.focus).cell();
        self.within_sheet(middle - self.pane().halved())
    }

    fn look_from(&mut self, origin: Cell) {
        let middle = self.within_sheet(origin) + self.pane().halved();
        self.focus = self.sheet().to_layout(middle.middle());
    }

    fn within_sheet(&self, origin: Cell) -> Cell {
        let slack = self.sheet().size - self.pane();
        Cell::new(origin.x.clamp(0, slack.x), origin.y.clamp(0, slack.y))
    }
}

#[cfg(test)]
mod tests;
