//! Any map as a picture of land and sea, with a camera over it.
//!
//! The picture is exact: territories touch only if armies can pass both ways, every other border
//! is a lane, and continents are kept apart by water.
//!
//! [`layout`] spreads the territories out. Each [`ZoomLevel`] turns that into land and lanes once,
//! so that panning only copies. A [`Canvas`] draws a [`Scene`] over the part that is in view.

mod arrows;
mod canvas;
mod captions;
mod cursor_moves;
mod geometry;
mod graph;
mod label_boxes;
mod labels;
mod land;
mod lane_lines;
mod lanes;
mod layout;
mod outline;
mod palette;
mod relaxation;
mod resolution;
mod scene;
mod stress_layout;
mod terrain;
mod thumbnail;
mod zoom_level;

use std::sync::Arc;

use ratatui::layout::{Position, Rect};

pub use cursor_moves::Direction;
pub use labels::short_number;
pub use palette::{SEA, continent_style};
pub use scene::{Arrow, Flash, Holding, Scene};

use super::map::{Map, TerritoryId};
use crate::prefetch::{PrefetchTask, SharedLazy};
use crate::ui::{Painter, Theme};
use canvas::Canvas;
use cursor_moves::CursorMoves;
use geometry::{Cell, Point};
use label_boxes::Detail;
use layout::Layout;
use resolution::Resolution;
use zoom_level::ZoomLevel;

/// How much larger each zoom level is than the last.
const ZOOM_STEP: f32 = 1.45;
/// Pixels between close territories, at the furthest and the closest zoom that are of any use.
const SCALES: (f32, f32) = (2.7, 15.0);
/// A small map in a large window stops growing here.
const MAX_SCALE: f32 = 24.0;
/// Once armies can be read, no zoom level is made larger than this many pixels.
const MAX_PIXELS: f32 = 4e6;

/// From this many cells on, a pane zooms in until there are labels.
const LARGE_PANE: u32 = 3000;

/// Draws a map, and keeps track of which part of it is in view.
pub struct MapRenderer {
    map: Arc<Map>,
    area: Rect,
    resolution: Resolution,
    layout: Arc<Layout>,
    /// From the furthest to the closest.
    levels: Vec<LazyLevel>,
    current: usize,
    /// The point of the layout in the middle of the pane, which outlasts zooming.
    focus: Point,
}

/// A zoom level that is built on first use, or ahead of it.
struct LazyLevel {
    scale: f32,
    level: SharedLazy<ZoomLevel>,
    moves: SharedLazy<CursorMoves>,
}

impl LazyLevel {
    fn new(
        map: &Arc<Map>,
        layout: &Arc<Layout>,
        scale: f32,
        pane: Cell,
        resolution: Resolution,
    ) -> Self {
        let (drawn, layout) = (Arc::clone(map), Arc::clone(layout));
        let level =
            SharedLazy::new(move || ZoomLevel::new(&drawn, &layout, scale, pane, resolution));
        let (map, built) = (Arc::clone(map), level.clone());
        let moves = SharedLazy::new(move || CursorMoves::new(&map, &built.get().boxes));
        Self { scale, level, moves }
    }
}

impl MapRenderer {
    /// The picture for a pane, zoomed all the way out.
    pub fn new(map: Arc<Map>, area: Rect, theme: &Theme) -> Self {
        let pane = Point::new(area.width.max(1).into(), 2.0 * f32::from(area.height.max(1)));
        let (layout, resolution) = (Arc::new(Layout::of(&map, pane)), Resolution::of(theme));
        let size = layout.size;
        let whole = layout.scale_to_fit(pane).clamp(SCALES.0, MAX_SCALE);
        let scales = std::iter::successors(Some(whole), |&scale| {
            let next = scale * ZOOM_STEP;
            let affordable = size.x * size.y * next * next <= MAX_PIXELS;
            (Detail::at(scale) == Detail::Mark || scale < SCALES.1 && affordable).then_some(next)
        });
        let cells = Cell::new(area.width.into(), area.height.into());
        let levels =
            scales.map(|scale| LazyLevel::new(&map, &layout, scale, cells, resolution)).collect();
        Self { map, area, resolution, layout, levels, current: 0, focus: size * 0.5 }
    }

    /// The work that the first arrow key, and a zoom in either direction, would otherwise wait for.
    pub fn prefetch_tasks(&self) -> impl Iterator<Item = PrefetchTask> {
        let moves = self.has_move_table().then(|| self.levels[self.current].moves.prefetch_task());
        let near = self.levels.iter().take(self.current + 2).skip(self.current.saturating_sub(1));
        moves.flatten().into_iter().chain(near.filter_map(|level| level.level.prefetch_task()))
    }

    fn has_move_table(&self) -> bool {
        self.map.len() <= layout::MAX_PAIRED
    }

    /// Whether it is a picture of `map`, or of another reading of the same file.
    pub fn is_of(&self, map: &Arc<Map>) -> bool {
        Arc::ptr_eq(&self.map, map) || self.map.is_same_as(map)
    }

    /// Whether the whole map is in view.
    pub fn shows_everything(&self) -> bool {
        self.level().size == self.pane()
    }

    /// Follows the pane and the theme, keeping the view as nearly as it can. Says whether that
    /// took a new layout.
    pub fn fit(&mut self, area: Rect, theme: &Theme) -> bool {
        let is_new =
            area.as_size() != self.area.as_size() || Resolution::of(theme) != self.resolution;
        if is_new {
            let mut fitted = Self::new(Arc::clone(&self.map), area, theme);
            fitted.focus = self.focus.over(self.layout.size).times(fitted.layout.size);
            let is_close_enough =
                |level: &LazyLevel| level.scale * ZOOM_STEP > self.levels[self.current].scale;
            if self.current > 0 {
                fitted.current = fitted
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
        let mut canvas = Canvas::new(painter, area, self.origin(), &self.map, self.level(), scene);
        terrain::draw(&mut canvas);
        lane_lines::draw(&mut canvas);
        labels::draw(&mut canvas);
        arrows::draw(&mut canvas);
        labels::draw_scroll_hints(&mut canvas);
    }

    /// Draws the whole map in the middle of `area`, however small, with nothing written on it.
    /// It is for recognising a map, not for playing: narrow water is lost.
    pub fn draw_thumbnail(&self, painter: &mut Painter<'_>, area: Rect, scene: &Scene<'_>) {
        thumbnail::draw(painter, area, &self.map, self.levels[0].level.get(), scene);
    }

    /// Moves the view by some characters, as far as the map goes.
    pub fn pan(&mut self, right: i32, down: i32) {
        let origin = self.origin();
        self.look_from(Cell::new(origin.x.saturating_add(right), origin.y.saturating_add(down)));
    }

    /// Zooms in or, for negative `steps`, out. What is under `pivot`, or else in the middle of the
    /// pane, stays put. Returns whether there was any further to go.
    pub fn zoom(&mut self, steps: isize, pivot: Option<Position>) -> bool {
        let level = self.current.saturating_add_signed(steps).min(self.levels.len() - 1);
        if level == self.current {
            return false;
        }
        let middle = Cell::new(i32::from(self.area.width / 2), i32::from(self.area.height / 2));
        let pivot = pivot.and_then(|at| self.in_pane(at)).unwrap_or(middle);
        let anchor = self.level().to_layout((self.origin() + pivot).middle());
        self.current = level;
        self.look_from(self.level().to_pixels(anchor).cell() - pivot);
        true
    }

    /// Puts a territory in the middle, zooming in if its armies could not be read. A large pane
    /// that cannot hold the map anyway zooms on until there are labels.
    pub fn centre_on(&mut self, id: TerritoryId) {
        let is_large = self.area.area() >= LARGE_PANE;
        let needs_zoom = |renderer: &Self| match Detail::at(renderer.levels[renderer.current].scale)
        {
            Detail::Mark => true,
            Detail::Armies => is_large && (renderer.current > 0 || !renderer.shows_everything()),
            Detail::Label => false,
        };
        while self.current + 1 < self.levels.len() && needs_zoom(self) {
            self.current += 1;
        }
        self.focus = self.layout.points[id.index()];
        self.keep_in_view(id);
    }

    /// Pans as little as leaves some room round a territory.
    pub fn keep_in_view(&mut self, id: TerritoryId) {
        let (anchor, origin, pane) = (self.level().boxes.anchor(id), self.origin(), self.pane());
        let keep = |origin: i32, at: i32, pane: i32| {
            let margin = pane / 4;
            origin.min(at - margin).max(at + margin + 1 - pane)
        };
        self.look_from(Cell::new(
            keep(origin.x, anchor.x, pane.x),
            keep(origin.y, anchor.y, pane.y),
        ));
    }

    /// Where on screen a territory's armies are, if that is in view.
    pub fn position_of(&self, id: TerritoryId) -> Option<Position> {
        (self.level().boxes.anchor(id) - self.origin()).on_screen(self.area)
    }

    pub fn contains(&self, at: Position) -> bool {
        self.area.contains(at)
    }

    /// The territory under the mouse.
    pub fn territory_at(&self, at: Position) -> Option<TerritoryId> {
        let [upper, lower] = self.level().land.halves(self.origin() + self.in_pane(at)?);
        lower.or(upper)
    }

    /// Where a cursor on `from` goes for an arrow key. Every territory can be reached so.
    pub fn step(&self, from: TerritoryId, direction: Direction) -> Option<TerritoryId> {
        if !self.has_move_table() {
            return self.step_among(from, direction, self.map.territories());
        }
        self.levels[self.current].moves.get().step(from, direction)
    }

    /// The nearest of `among` that way. This may never choose some of them, so a screen should
    /// also offer them in turn.
    pub fn step_among(
        &self,
        from: TerritoryId,
        direction: Direction,
        among: impl IntoIterator<Item = TerritoryId>,
    ) -> Option<TerritoryId> {
        cursor_moves::nearest(&self.level().boxes, from, direction, among)
    }

    fn level(&self) -> &ZoomLevel {
        self.levels[self.current].level.get()
    }

    fn pane(&self) -> Cell {
        Cell::new(self.area.width.into(), self.area.height.into())
    }

    fn in_pane(&self, at: Position) -> Option<Cell> {
        let offset = || Cell::new((at.x - self.area.x).into(), (at.y - self.area.y).into());
        self.area.contains(at).then(offset)
    }

    /// The cell of the zoom level at the pane's top left.
    fn origin(&self) -> Cell {
        let middle = self.level().to_pixels(self.focus).cell();
        self.clamp_origin(middle - self.pane().halved())
    }

    fn look_from(&mut self, origin: Cell) {
        let middle = self.clamp_origin(origin) + self.pane().halved();
        self.focus = self.level().to_layout(middle.middle());
    }

    fn clamp_origin(&self, origin: Cell) -> Cell {
        let slack = self.level().size - self.pane();
        Cell::new(origin.x.clamp(0, slack.x), origin.y.clamp(0, slack.y))
    }
}

#[cfg(test)]
mod tests;
