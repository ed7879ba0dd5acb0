//! Masses everything on one front and attacks where resistance is least.

use std::cmp::Reverse;

use super::builder::{OrderBuilder, is_hostile};
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Amount, Card, Order, favours_attacker};

pub fn plan(list: &mut OrderBuilder<'_>) {
    let view = list.view;
    let Some(main_front) = list.main_front() else { return };
    if !view.targets(main_front).any(|target| is_hostile(view, target)) {
        list.expand(|_| true);
    }
    list.deploy_everything(main_front);
    bomb(list, main_front);
    airlift(list, main_front);
    attack(list, main_front);
    list.expand(|_| true);
    list.advance_rear_armies();
}

/// Bombs the largest hostile army in reach; of equals, one that faces the main front.
fn bomb(list: &mut OrderBuilder<'_>, main_front: TerritoryId) {
    let view = list.view;
    for _ in 0..view.hand.count(Card::Bomb) {
        let bases = view.board.territories_of(view.player).chain([main_front]);
        let largest = bases
            .flat_map(|base| view.targets(base))
            .filter(|&target| is_hostile(view, target) && list.forecast.armies(target) > 1)
            .max_by_key(|&target| list.forecast.armies(target));
        let Some(target) = largest else { return };
        list.push(Order::Bomb(target));
    }
}

fn airlift(list: &mut OrderBuilder<'_>, to: TerritoryId) {
    for _ in 0..list.view.hand.count(Card::Airlift) {
        let largest =
            list.rear().filter(|&from| from != to).max_by_key(|&from| list.forecast.armies(from));
        let Some(from) = largest else { return };
        list.push(Order::Airlift { armies: Amount::All, from, to });
    }
}

fn attack(list: &mut OrderBuilder<'_>, main_front: TerritoryId) {
    let view = list.view;
    // A list that is being continued may already hold the main attack.
    let led = view.orders.iter().any(|order| matches!(order, Order::Advance { .. }));
    attack_from(list, main_front, !led);
    for from in view.board.territories_of(view.player) {
        attack_from(list, from, false);
    }
}

fn attack_from(list: &mut OrderBuilder<'_>, from: TerritoryId, at_any_odds: bool) {
    let attackers = list.forecast.movable(from);
    if attackers == 0 {
        return;
    }
    let weakness = |&target: &TerritoryId| {
        let onward = list.view.targets(target).count();
        (list.forecast.armies(target), list.view.still_lacks(target), Reverse(onward))
    };
    let opponents = list.view.targets(from).filter(|&target| is_hostile(list.view, target));
    if let Some(to) = opponents.min_by_key(weakness)
        && (at_any_odds || favours_attacker(attackers, list.forecast.armies(to)))
    {
        list.push(Order::Advance { armies: Amount::All, from, to });
    }
}
