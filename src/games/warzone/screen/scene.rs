//! Turns a position and its orders into what the map picture shows.

use foldhash::HashMap;

use super::order_entry::OrderEntry;
use super::playback::Playback;
use crate::games::warzone::engine::GameView;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::map_state::{self, MapState};
use crate::games::warzone::renderer::{Arrow, Flash, Holding, Offer, Scene};
use crate::games::warzone::rules::{Order, PlayerView};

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
    map: MapState,
    offers: Vec<Offer>,
    captured: Vec<TerritoryId>,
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
                map: playback.map.clone(),
                arrows: Vec::from_iter(map_state::arrow(playback.sighting())),
                selected: None,
                target: playback.highlighted(),
                flash: playback.flash(),
                ..Self::default()
            };
        }
        let mut content = Self {
            map: MapState::now(game),
            captured: map_state::captures(game.fresh_steps()),
            ..Self::default()
        };
        let mut orders = game.listed();
        content.offers = offers(game, &orders);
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
            let arrows = planned_arrows(&own, &orders, &mut content.map.holdings);
            let chosen = content.selected.zip(content.target);
            content.arrows = emphasised(arrows, |arrow| match chosen {
                Some(ends) => (arrow.from, arrow.to) == ends,
                None => arrow.from == cursor || arrow.to == cursor,
            });
        }
        content
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene {
            offers: &self.offers,
            captured: &self.captured,
            arrows: &self.arrows,
            selected: self.selected,
            target: self.target,
            flash: self.flash,
            ..self.map.scene()
        }
    }
}

fn offers(game: GameView<'_>, picks: &[Order]) -> Vec<Offer> {
    let mut ranks = HashMap::default();
    for (rank, place) in (1..).zip(picks.iter().filter_map(|order| order.place())) {
        ranks.entry(place).or_insert(rank);
    }
    game.offers().iter().map(|&at| Offer { at, rank: ranks.get(&at).copied() }).collect()
}

/// One arrow for all the orders between two territories, with a number only if it `matters`.
fn emphasised(mut arrows: Vec<Arrow>, matters: impl Fn(&Arrow) -> bool) -> Vec<Arrow> {
    arrows.sort_by_key(|arrow| (arrow.from, arrow.to));
    let merged = arrows.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)).map(|same| {
        let armies = same.iter().filter_map(|arrow| arrow.armies).fold(0, u64::saturating_add);
        Arrow { armies: matters(&same[0]).then_some(armies), ..same[0] }
    });
    merged.collect()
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
        let attacker = Some(own.player.index()).filter(|_| !own.is_friendly(to));
        Some(Arrow { from, to, armies: Some(sent), attacker })
    });
    arrows.collect()
}
