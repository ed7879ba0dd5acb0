//! A whole map shrunk to any size.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::geometry::{Cell, Point};
use super::palette::{self, ContinentHues};
use super::scene::Scene;
use super::zoom_level::ZoomLevel;
use crate::games::warzone::map::Map;
use crate::ui::{Painter, Pixels};

pub fn draw(
    painter: &mut Painter<'_>,
    area: Rect,
    map: &Map,
    hues: &ContinentHues,
    level: &ZoomLevel,
    scene: &Scene<'_>,
) {
    let whole = Point::new(level.size.x as f32, 2.0 * level.size.y as f32);
    let pane = Point::new(area.width.into(), 2.0 * f32::from(area.height));
    let shrink = whole.over(pane).x.max(whole.over(pane).y);
    // Shrunk, rivers would be specks, so their banks close over them.
    let bank = if shrink > 1.0 { 1.0 } else { 0.0 };
    let land = |pixel: Point| {
        let at = whole * 0.5 + (pixel - pane * 0.5) * shrink;
        let steps = [(0.0, 0.0), (bank, 0.0), (0.0, bank), (-bank, 0.0), (0.0, -bank)];
        steps.into_iter().find_map(|(x, y)| level.land.at(at + Point::new(x, y)))
    };
    let theme = painter.theme;
    if theme.is_mono() {
        painter.fill(area, Style::new());
        for at in area.intersection(painter.buffer.area).positions() {
            if land(Cell::new((at.x - area.x).into(), (at.y - area.y).into()).middle()).is_some() {
                painter.buffer[at].set_style(Style::new().reversed());
            }
        }
        return;
    }
    let mut pixels = Pixels::new(area, palette::SEA);
    for Cell { x, y } in Cell::new(0, 0).through(Cell::new(pixels.width() - 1, pixels.height() - 1))
    {
        if let Some(id) = land(Point::new(x as f32 + 0.5, y as f32 + 0.5)) {
            let hue = hues.get(map.territory(id).continent());
            pixels.set(x, y, palette::land(&theme, hue, scene.ground(id), 0));
        }
    }
    pixels.draw_smooth(painter);
}
