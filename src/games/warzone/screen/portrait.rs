//! A position in the terms of the picture, and a whole map at a glance for previews and replays.

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::games::warzone::atlas::{Arrow, Atlas, Holding, Scene};
use crate::games::warzone::map::Map;
use crate::games::warzone::rules::{Board, Order, PlayerId, PlayerView};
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

/// Adds the deploys among `orders` to `holdings`, and returns an arrow for each order that sends
/// armies.
pub fn plan(outlook: &PlayerView<'_>, orders: &[Order], holdings: &mut [Holding]) -> Vec<Arrow> {
    let mut forecast = outlook.with_empty_list().forecast();
    for &order in orders.iter().filter(|order| order.is_deploy()) {
        forecast.expect(outlook, order);
        order.place().inspect(|&to| holdings[to.index()].armies = forecast.armies(to));
    }
    let arrows = orders.iter().filter(|order| !order.is_deploy()).filter_map(|&order| {
        let before = order.origin().map(|from| forecast.armies(from));
        forecast.expect(outlook, order);
        let (from, to) = (order.origin()?, order.place()?);
        let sent = before?.checked_sub(forecast.armies(from)).filter(|&sent| sent > 0)?;
        let attacker = Some(outlook.player.index()).filter(|_| !outlook.owns(to));
        Some(Arrow { from, to, armies: Some(sent), attacker })
    });
    arrows.collect()
}
