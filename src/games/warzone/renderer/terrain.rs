//! Land and sea: in half blocks, in coloured characters, or without colour.

use ratatui::style::{Color, Modifier, Style};

use super::canvas::{Canvas, Role};
use super::geometry::{Cell, Point};
use super::palette;
use crate::games::warzone::map::TerritoryId;

/// By which of up, right, down and left the line goes to, from the lowest bit.
const LINES: [char; 16] =
    [' ', '│', '─', '╰', '│', '│', '╭', '├', '─', '╯', '─', '┴', '╮', '┤', '┬', '┼'];

/// What each seat's land is hatched with where there is no colour.
const HATCHING: [char; 6] = [' ', '·', '╱', '╌', '╲', '┆'];

/// The colours of the territories in view, each worked out once.
type Tints = foldhash::HashMap<TerritoryId, Color>;

impl Canvas<'_> {
    pub fn paint_terrain(&mut self) {
        let mut tints = Tints::default();
        for at in self.view.0.through(self.view.1) {
            if let Some(cell) = self.cell(at) {
                cell.reset();
            }
            if self.theme.is_mono() {
                self.engrave(at);
            } else {
                self.colour(at, [0, 1].map(|half| self.terrain(at, half, &mut tints)));
                if let (true, [Some(continent), _]) = (self.theme.ascii, self.sheet.land.shores(at))
                {
                    self.put_char(at, '~', Style::new().fg(palette::surf(continent)));
                }
            }
        }
    }

    fn terrain(&self, at: Cell, half: usize, tints: &mut Tints) -> Color {
        let land = &self.sheet.land;
        let Some(id) = land.halves(at)[half] else {
            // A whole character of shallows would pass for land.
            let shore = land.shores(at)[half].filter(|_| self.theme.has_pixels());
            return shore.map_or(palette::SEA, palette::shallows);
        };
        let pixel = at.middle() + Point::new(0.0, half as f32 - 0.5);
        if let Some(ring) = self.fire(id, pixel) {
            return Color::Indexed(palette::FIRE[ring]);
        }
        let mut colour_of = |id| *tints.entry(id).or_insert_with(|| self.land_colour(id));
        let colour = colour_of(id);
        let beyond = land.beyond(at, half);
        let blends = |other| other != id && colour_of(other) == colour;
        let is_seam = beyond.into_iter().flatten().any(blends);
        if is_seam && self.sheet.plates.holder(at).is_none() { palette::SEAM } else { colour }
    }

    fn land_colour(&self, id: TerritoryId) -> Color {
        let continent = self.map.territory(id).continent();
        match self.role(id) {
            Role::Selected => palette::LIT,
            Role::Target => palette::TARGET,
            _ => {
                let holding = self.holding(id).filter(|_| !self.scene.by_continent);
                palette::land(&self.theme, continent, holding, self.sheet.land.tint(id))
            }
        }
    }

    /// Which of the rings that spread from a battle a pixel of territory `id` is in.
    fn fire(&self, id: TerritoryId, pixel: Point) -> Option<usize> {
        let flash = self.scene.flash.filter(|flash| flash.at == id)?;
        let away = (pixel - self.sheet.plates.centre(id)).length() / 1.5;
        Some((away - 8.0 * flash.progress).rem_euclid(4.0) as usize % palette::FIRE.len())
    }

    /// Without colour, land is in reverse video, with borders as lines and a hatching for each owner.
    fn engrave(&mut self, at: Cell) {
        let owner = |x, y| self.sheet.land.halves(at.moved(x, y))[0];
        let Some(id) = owner(0, 0) else { return };
        // A line stands for the corner at the cell's top left.
        let corners = [owner(-1, -1), owner(0, -1), Some(id), owner(-1, 0)];
        let parts = |side: usize| match (corners[side], corners[(side + 1) % 4]) {
            (Some(a), Some(b)) => usize::from(a != b) << side,
            _ => 0,
        };
        let glyph = match (self.fire(id, at.middle()), self.role(id)) {
            (Some(ring), _) => ['*', ' ', '+', ' '][ring],
            (_, Role::Selected) if self.theme.ascii => ':',
            (_, Role::Selected) => '▒',
            (_, Role::Target) => 'x',
            // In ASCII, lines would be lost among the marks and the digits.
            _ if self.theme.ascii => {
                if (0..4).any(|side| parts(side) > 0) {
                    '.'
                } else {
                    ' '
                }
            }
            _ => match (0..4).map(parts).sum::<usize>() {
                0 => HATCHING[self.holding(id).and_then(|holding| holding.seat).unwrap_or(0)],
                sides => LINES[sides],
            },
        };
        if let Some(cell) = self.cell(at) {
            cell.set_char(glyph).modifier = Modifier::REVERSED;
        }
    }
}
