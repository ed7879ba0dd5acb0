//! Turns a position and its orders into what the map picture shows.

use crate::games::warzone::renderer::{Arrow, Holding};
use crate::games::warzone::rules::{Board, Effect, Executed, Order, PlayerId, PlayerView};

pub fn holdings(board: &Board) -> Vec<Holding> {
    let holding =
        |id| Holding { seat: board.owner(id).map(PlayerId::index), armies: board.armies(id) };
    board.map().territories().map(holding).collect()
}

/// Adds the deploys among `orders` to `holdings`, and returns an arrow for each order that sends
/// armies.
pub fn planned_arrows(
    view: &PlayerView<'_>,
    orders: &[Order],
    holdings: &mut [Holding],
) -> Vec<Arrow> {
    let mut forecast = view.with_empty_list().forecast();
    for &order in orders.iter().filter(|order| order.is_deploy()) {
        forecast.expect(view, order);
        if let Some(to) = order.place() {
            holdings[to.index()].armies = forecast.armies(to);
        }
    }
    let arrows = orders.iter().filter(|order| !order.is_deploy()).filter_map(|&order| {
        let before = order.origin().map(|from| forecast.armies(from));
        forecast.expect(view, order);
        let (from, to) = (order.origin()?, order.place()?);
        let sent = before?.checked_sub(forecast.armies(from)).filter(|&sent| sent > 0)?;
        let attacker = Some(view.player.index()).filter(|_| !view.owns(to));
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
