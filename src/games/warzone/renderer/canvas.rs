//! Drawing primitives, clipped to the pane.

use foldhash::{HashMap, HashSet};
use ratatui::buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use unicode_segmentation::UnicodeSegmentation;

use super::geometry::{Cell, Point, Raster};
use super::palette::{ContinentHues, Hue};
use super::scene::{Ground, Offer, Scene};
use super::zoom_level::ZoomLevel;
use crate::games::warzone::map::{Map, TerritoryId};
use crate::ui::{Painter, Theme, width};

const BRAILLE: u32 = 0x2800;
/// The bit of each dot in a Braille character, by row and column.
const DOTS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// How a territory relates to the selected one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Selected,
    Target,
    Neighbour,
    Other,
}

/// The part of a zoom level that is in view, being drawn. Its cells are those of the zoom level.
pub struct Canvas<'a> {
    pub map: &'a Map,
    pub hues: &'a ContinentHues,
    pub level: &'a ZoomLevel,
    pub scene: &'a Scene<'a>,
    pub theme: Theme,
    /// The first and the last cell in view.
    pub view: (Cell, Cell),
    buffer: &'a mut buffer::Buffer,
    area: Rect,
    /// The colours of the upper and the lower half of each cell in view.
    colours: Raster<[Color; 2]>,
    written: Raster<bool>,
    /// The cells with a bridge or the shaft of an arrow.
    routes: Raster<bool>,
    offers: HashMap<TerritoryId, Offer>,
    captured: HashSet<TerritoryId>,
}

impl<'a> Canvas<'a> {
    pub fn new(
        painter: &'a mut Painter<'_>,
        area: Rect,
        origin: Cell,
        map: &'a Map,
        hues: &'a ContinentHues,
        level: &'a ZoomLevel,
        scene: &'a Scene<'a>,
    ) -> Self {
        let size = Cell::new(area.width.into(), area.height.into());
        let (view, colours) = ((origin, origin + size.moved(-1, -1)), Raster::new(size));
        Self {
            map,
            hues,
            level,
            scene,
            theme: painter.theme,
            view,
            buffer: painter.buffer,
            area,
            colours,
            written: Raster::new(size),
            routes: Raster::new(size),
            offers: scene.offers.iter().map(|&offer| (offer.at, offer)).collect(),
            captured: scene.captured.iter().copied().collect(),
        }
    }

    pub fn hue(&self, id: TerritoryId) -> Hue {
        self.hues.get(self.map.territory(id).continent())
    }

    pub fn offer(&self, id: TerritoryId) -> Option<Offer> {
        self.offers.get(&id).copied()
    }

    pub fn is_captured(&self, id: TerritoryId) -> bool {
        self.captured.contains(&id)
    }

    pub fn ground_of(&self, id: TerritoryId) -> Ground {
        match self.offer(id) {
            _ if self.scene.by_continent && !self.theme.is_mono() => Ground::Bare,
            Some(offer) => Ground::Offered { is_ranked: offer.rank.is_some() },
            None => self.scene.ground(id),
        }
    }

    pub fn role(&self, id: TerritoryId) -> Role {
        match self.scene.selected {
            _ if self.scene.target == Some(id) => Role::Target,
            Some(selected) if selected == id => Role::Selected,
            Some(selected) if self.map.borders(selected, id) => Role::Neighbour,
            _ => Role::Other,
        }
    }

    /// Writes over the terrain. Whatever `style` leaves open is taken from there.
    fn put(&mut self, at: Cell, symbol: &str, style: Style) {
        let ground = self.ground(at);
        if let Some(cell) = self.cell(at) {
            cell.set_symbol(symbol).set_bg(ground).set_style(style);
        }
    }

    pub fn put_char(&mut self, at: Cell, glyph: char, style: Style) {
        self.put(at, glyph.encode_utf8(&mut [0; 4]), style);
    }

    /// Whether there is text in a cell.
    pub fn is_written(&self, at: Cell) -> bool {
        self.written.get(at - self.view.0)
    }

    /// Whether a glyph in this cell needs a light colour.
    pub fn is_dark(&self, at: Cell) -> bool {
        let [Some(_), Some(id)] = self.level.land.halves(at) else { return true };
        self.ground_of(id).is_dark() && matches!(self.role(id), Role::Neighbour | Role::Other)
    }

    pub fn is_route(&self, at: Cell) -> bool {
        self.routes.get(at - self.view.0)
    }

    pub fn shows(&self, at: Cell) -> bool {
        self.written.contains(at - self.view.0)
    }

    pub fn write(&mut self, mut at: Cell, text: &str, style: Style) {
        for grapheme in text.graphemes(true) {
            let columns = i32::from(width(grapheme));
            // Half of a wide character cannot be shown.
            if columns > 0 && at.x + columns - 1 <= self.view.1.x {
                for covered in at.through(at.moved(columns - 1, 0)) {
                    self.put(covered, if covered == at { grapheme } else { " " }, style);
                    self.written.set(covered - self.view.0, true);
                }
            }
            at.x += columns;
        }
    }

    /// Adds a point to a thick line: a pixel, or where there are none, `glyph`.
    pub fn plot_thick(&mut self, point: Point, colour: Color, glyph: char) {
        let at = point.cell();
        self.routes.set(at - self.view.0, true);
        if self.theme.has_pixels() {
            let mut colours = self.colours.get(at - self.view.0);
            colours[point.half()] = colour;
            self.colour(at, colours);
        } else {
            self.put_char(at, glyph, Style::new().fg(colour).bold());
        }
    }

    /// Adds a point to a thin line.
    pub fn plot_thin(&mut self, point: Point, style: Style) {
        let at = point.cell();
        if self.theme.ascii {
            return self.put_char(at, '.', style);
        }
        let within = point - at.middle();
        let dot = DOTS[(((within.y + 1.0) * 2.0) as usize).min(3)][usize::from(within.x >= 0.0)];
        let shown = self.cell(at).and_then(|cell| cell.symbol().chars().next());
        let dots =
            shown.and_then(|shown| u8::try_from(u32::from(shown).checked_sub(BRAILLE)?).ok());
        let glyph = char::from_u32(BRAILLE + u32::from(dots.unwrap_or(0) | dot));
        self.put_char(at, glyph.unwrap_or('.'), style);
    }

    pub fn colour(&mut self, at: Cell, [upper, lower]: [Color; 2]) {
        self.colours.set(at - self.view.0, [upper, lower]);
        if let Some(cell) = self.cell(at) {
            cell.set_char(if upper == lower { ' ' } else { '▀' }).set_fg(upper).set_bg(lower);
        }
    }

    /// The colours of the upper and the lower half of a cell, if it is in view.
    pub fn colours(&self, at: Cell) -> Option<[Color; 2]> {
        self.shows(at).then(|| self.colours.get(at - self.view.0))
    }

    /// The one colour that a cell keeps under a glyph: on a coast, that of the water.
    fn ground(&self, at: Cell) -> Color {
        let [upper, lower] = self.colours.get(at - self.view.0);
        if self.level.land.halves(at)[0].is_none() { upper } else { lower }
    }

    pub fn cell(&mut self, at: Cell) -> Option<&mut buffer::Cell> {
        self.buffer.cell_mut((at - self.view.0).on_screen(self.area)?)
    }
}

/// Which of eight directions, clockwise from the right.
fn octant(heading: Point) -> usize {
    (heading.y.atan2(heading.x) / std::f32::consts::FRAC_PI_4).round().rem_euclid(8.0) as usize % 8
}

pub fn stroke(heading: Point) -> char {
    ['-', '\\', '|', '/'][octant(heading) % 4]
}

pub fn arrowhead(heading: Point, ascii: bool) -> char {
    match (ascii, heading.x.abs() > heading.y.abs()) {
        (false, _) => ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'][octant(heading)],
        (true, true) => ['<', '>'][usize::from(heading.x > 0.0)],
        (true, false) => ['^', 'v'][usize::from(heading.y > 0.0)],
    }
}
