//! Turns a position and its orders into what the map picture shows.

use super::order_entry::OrderEntry;
use super::playback::{Playback, holdings};
use crate::games::warzone::engine::GameView;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::renderer::{Arrow, Flash, Holding, Scene};
use crate::games::warzone::rules::{Effect, Executed, Order, PlayerView};

/// What the map shows on top of the position.
#[derive(Clone, Copy)]
pub enum Overlay<'a> {
    Orders,
    OrdersAndCursor,
    Playback(&'a Playback),
}

/// Owns what a [`Scene`] borrows.
#[derive(Default)]
pub struct SceneContent {
    holdings: Vec<Holding>,
    arrows: Vec<Arrow>,
    selected: Option<TerritoryId>,
    target: Option<TerritoryId>,
    flash: Option<Flash>,
}

impl SceneContent {
    pub fn new(
        game: GameView<'_>,
        overlay: Overlay<'_>,
        cursor: TerritoryId,
        entry: OrderEntry,
    ) -> Self {
        if let Overlay::Playback(playback) = overlay {
            return Self {
                holdings: playback.holdings.clone(),
                arrows: Vec::from_iter(executed_arrow(playback.executed())),
                selected: None,
                target: playback.highlighted(),
                flash: playback.flash(),
            };
        }
        let mut content = Self { holdings: holdings(game.board()), ..Self::default() };
        let mut orders = game.listed();
        if let Overlay::OrdersAndCursor = overlay {
            content.selected = entry.origin().or(Some(cursor));
            content.target = entry.origin().map(|_| cursor);
            match entry {
                OrderEntry::Confirming(pending) => orders.extend(pending.orders()),
                OrderEntry::EditingList(index) => {
                    content.selected = orders.get(index).and_then(|order| order.origin());
                    content.target = orders.get(index).and_then(|order| order.place());
                }
                _ => {}
            }
        }
        if let Some(own) = game.own() {
            content.arrows = planned_arrows(&own, &orders, &mut content.holdings);
        }
        content
    }

    pub fn scene(&self) -> Scene<'_> {
        let Self { ref holdings, ref arrows, selected, target, flash } = *self;
        Scene { holdings, arrows, selected, target, flash, by_continent: false }
    }
}

/// Adds the deploys among `orders` to `holdings`, and returns an arrow for each order that sends
/// armies.
pub fn planned_arrows(
    own: &PlayerView<'_>,
    orders: &[Order],
    holdings: &mut [Holding],
) -> Vec<Arrow> {
    let mut forecast = own.with_empty_list().forecast();
    for &order in orders.iter().filter(|order| order.is_deploy()) {
        forecast.expect(own, order);
        if let Some(to) = order.place() {
            holdings[to.index()].armies = forecast.armies(to);
        }
    }
    let arrows = orders.iter().filter(|order| !order.is_deploy()).filter_map(|&order| {
        let before = order.origin().map(|from| forecast.armies(from));
        forecast.expect(own, order);
        let (from, to) = (order.origin()?, order.place()?);
        let sent = before?.checked_sub(forecast.armies(from)).filter(|&sent| sent > 0)?;
        let attacker = Some(own.player.index()).filter(|_| !own.owns(to));
        Some(Arrow { from, to, armies: Some(sent), attacker })
    });
    arrows.collect()
}

/// The arrow for an order that has run, if it sent armies.
pub fn executed_arrow(&Executed { player, order, outcome, .. }: &Executed) -> Option<Arrow> {
    let (armies, attacker) = match outcome {
        Ok(Effect::Moved { armies, .. }) => (armies, None),
        Ok(Effect::Fought { battle, .. }) => (battle.attackers, Some(player.index())),
        _ => return None,
    };
    Some(Arrow { from: order.origin()?, to: order.place()?, armies: Some(armies), attacker })
}
