//! Any map as a picture of land and sea, with a camera over it.
//!
//! The picture is exact: territories touch only if armies can pass both ways, every other border
//! is a lane, and continents are kept apart by water.
//!
//! [`layout`] spreads the territories out. Each [`ZoomLevel`] turns that into land and lanes once,
//! so that panning only copies. A [`Canvas`] draws a [`Scene`] over the part that is in view.

mod arrows;
mod camera_keys;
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

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

pub use camera_keys::{PAN_KEYS, ZOOM_KEYS, pan_of, zoom_of};
pub use cursor_moves::Direction;
pub use labels::short_number;
pub use palette::SEA;
pub use scene::{Arrow, Flash, Holding, Offer, Scene, Visibility};

use super::map::{ContinentId, Map, TerritoryId};
use crate::prefetch::{PrefetchTask, SharedLazy};
use crate::ui::{Painter, Theme};
use canvas::Canvas;
use cursor_moves::CursorMoves;
use geometry::{Cell, Point};
use label_boxes::Detail;
use layout::Layout;
use palette::ContinentHues;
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
#[derive(Clone)]
pub struct MapRenderer {
    map: Arc<Map>,
    hues: Arc<ContinentHues>,
    area: Rect,
    resolution: Resolution,
    layout: Arc<Layout>,
    /// From the furthest to the closest.
    levels: Vec<LazyLevel>,
    current: usize,
    /// The point of the layout in the middle of the pane, which outlasts zooming.
    focus: Point,
    /// The picture for another size of the pane, which is built ahead of need.
    spare: Option<(Size, Resolution, SharedLazy<Self>)>,
}

/// A zoom level that is built on first use, or ahead of it.
#[derive(Clone)]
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
        let (hues, focus) = (Arc::new(ContinentHues::of(&map)), size * 0.5);
        Self { map, hues, area, resolution, layout, levels, current: 0, focus, spare: None }
    }

    /// Says that the pane may soon take `area`, so that [`Self::fit`] need not wait for a layout.
    pub fn expect_area(&mut self, area: Rect, theme: &Theme) {
        if self.spare_for(area, theme).is_none() {
            let (map, theme) = (Arc::clone(&self.map), *theme);
            let spare = SharedLazy::new(move || {
                let mut renderer = Self::new(Arc::clone(&map), area, &theme);
                renderer.zoom_until_readable();
                renderer.level();
                Self { current: 0, ..renderer }
            });
            self.spare = Some((area.as_size(), Resolution::of(&theme), spare));
        }
    }

    fn spare_for(&self, area: Rect, theme: &Theme) -> Option<&SharedLazy<Self>> {
        let (size, resolution, spare) = self.spare.as_ref()?;
        (*size == area.as_size() && *resolution == Resolution::of(theme)).then_some(spare)
    }

    /// How a continent's caption is written, for lists that want to match the picture.
    pub fn continent_style(&self, id: ContinentId) -> Style {
        self.hues.get(id).caption()
    }

    /// An arrow that points the way from one territory to another.
    pub fn bearing(&self, from: TerritoryId, to: TerritoryId, ascii: bool) -> char {
        let level = self.level();
        let lane = level.lanes.iter().find(|lane| lane.joins(from, to));
        let ends = lane.and_then(|lane| lane.loose_ends()).into_iter().flatten();
        let exit = ends.into_iter().find(|&(_, towards)| towards == to);
        let goal = exit.map_or(level.boxes.centre(to), |(end, _)| end);
        canvas::arrowhead(goal - level.boxes.centre(from), ascii)
    }

    /// The work that the first arrow key, and a zoom in either direction, would otherwise wait for.
    pub fn prefetch_tasks(&self) -> impl Iterator<Item = PrefetchTask> {
        let moves = self.has_move_table().then(|| self.levels[self.current].moves.prefetch_task());
        let near = self.levels.iter().take(self.current + 2).skip(self.current.saturating_sub(1));
        let spare = self.spare.as_ref().and_then(|(.., spare)| spare.prefetch_task());
        let near = near.filter_map(|level| level.level.prefetch_task());
        moves.flatten().into_iter().chain(near).chain(spare)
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
            let mut fitted = match self.spare_for(area, theme) {
                Some(spare) => spare.get().clone(),
                None => Self::new(Arc::clone(&self.map), area, theme),
            };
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
            let old = Self { current: 0, spare: None, ..std::mem::replace(self, fitted) };
            self.spare =
                Some((old.area.as_size(), old.resolution, SharedLazy::new(move || old.clone())));
        }
        self.area = area;
        is_new
    }

    /// Draws `scene` over the whole of `area`.
    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect, scene: &Scene<'_>) {
        self.fit(area, &painter.theme);
        let mut canvas =
            Canvas::new(painter, area, self.origin(), &self.map, &self.hues, self.level(), scene);
        terrain::draw(&mut canvas);
        lane_lines::draw(&mut canvas);
        labels::draw_figures(&mut canvas);
        arrows::draw(&mut canvas);
        labels::draw_names(&mut canvas);
        labels::draw_scroll_hints(&mut canvas);
    }

    /// Draws the whole map in the middle of `area`, however small, with nothing written on it.
    /// It is for recognising a map, not for playing: narrow water is lost.
    pub fn draw_thumbnail(&self, painter: &mut Painter<'_>, area: Rect, scene: &Scene<'_>) {
        thumbnail::draw(painter, area, &self.map, &self.hues, self.levels[0].level.get(), scene);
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

    /// Puts a territory in the middle, zooming in if its armies could not be read.
    pub fn centre_on(&mut self, id: TerritoryId) {
        self.zoom_until_readable();
        self.focus = self.layout.points[id.index()];
        self.keep_in_view(id);
    }

    /// A large pane that cannot hold the map anyway zooms on until there are labels.
    fn zoom_until_readable(&mut self) {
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
