//! A whole map at a glance, where nobody steers the view: in previews and replays.

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::games::warzone::atlas::{Atlas, Holding, Scene};
use crate::games::warzone::map::Map;
use crate::games::warzone::rules::{Board, PlayerId};
use crate::ui::Painter;

/// Keeps the layout of the map that it last drew.
#[derive(Default)]
pub struct Portrait(Option<Atlas>);

impl Portrait {
    pub fn draw(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        map: &Arc<Map>,
        scene: &Scene<'_>,
    ) {
        let kept = self.0.take().filter(|atlas| atlas.is_of(map));
        let atlas = self
            .0
            .insert(kept.unwrap_or_else(|| Atlas::new(Arc::clone(map), area, &painter.theme)));
        atlas.fit(area, &painter.theme);
        if atlas.shows_everything() {
            atlas.draw(painter, area, scene);
        } else {
            atlas.draw_thumbnail(painter, area, scene);
        }
    }
}

pub fn holdings(board: &Board) -> Vec<Holding> {
    let holding =
        |id| Holding { seat: board.owner(id).map(PlayerId::index), armies: board.armies(id) };
    board.map().territories().map(holding).collect()
}
