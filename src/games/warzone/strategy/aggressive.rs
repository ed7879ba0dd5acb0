//! Masses everything on one front and attacks where resistance is least.

use std::cmp::Reverse;

use super::list::List;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Amount, Card, Order, favours_attacker};

pub fn plan(list: &mut List<'_>) {
    let Some(spearhead) = list.outlook.strongest_front(&list.forecast) else { return };
    list.deploy_everything(spearhead);
    bomb(list, spearhead);
    airlift(list, spearhead);
    attack(list, spearhead);
    list.bring_up_the_rear();
}

/// Bombs the largest army in reach; of equals, one that faces the spearhead.
fn bomb(list: &mut List<'_>, spearhead: TerritoryId) {
    let outlook = list.outlook;
    for _ in 0..outlook.hand.count(Card::Bomb) {
        let bases = outlook.board.territories_of(outlook.player).chain([spearhead]);
        let largest = bases
            .flat_map(|base| outlook.targets(base))
            .filter(|&target| list.forecast.armies(target) > 1)
            .max_by_key(|&target| list.forecast.armies(target));
        let Some(target) = largest else { return };
        list.push(Order::Bomb(target));
    }
}

fn airlift(list: &mut List<'_>, to: TerritoryId) {
    for _ in 0..list.outlook.hand.count(Card::Airlift) {
        let largest = list.rear().max_by_key(|&from| list.forecast.armies(from));
        let Some(from) = largest else { return };
        list.push(Order::Airlift { armies: Amount::All, from, to });
    }
}

fn attack(list: &mut List<'_>, spearhead: TerritoryId) {
    let outlook = list.outlook;
    // A list that is being continued may already hold the main attack.
    let led = outlook.orders.iter().any(|order| matches!(order, Order::Advance { .. }));
    attack_from(list, spearhead, !led);
    for from in outlook.board.territories_of(outlook.player) {
        attack_from(list, from, false);
    }
}

fn attack_from(list: &mut List<'_>, from: TerritoryId, at_any_odds: bool) {
    let attackers = list.forecast.armies(from);
    if attackers == 0 {
        return;
    }
    let weakness = |&target: &TerritoryId| {
        let onward = list.outlook.targets(target).count();
        (list.forecast.armies(target), list.outlook.still_lacks(target), Reverse(onward))
    };
    if let Some(to) = list.outlook.targets(from).min_by_key(weakness)
        && (at_any_odds || favours_attacker(attackers, list.forecast.armies(to)))
    {
        list.push(Order::Advance { armies: Amount::All, from, to });
    }
}
