//! Masses everything on one front and attacks where resistance is least.

use std::cmp::Reverse;

use super::builder::{OrderBuilder, is_hostile};
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Amount, Armies, Card, Order, favours_attacker};

/// For so many turns an army stays in one piece, as long as an opponent has one to match it.
const MASSED_TURNS: u32 = 10;
/// After so many, the whole front shares the pool, as one army never catches an opponent who runs.
const PATIENT_TURNS: u32 = 50;
/// The size of a detachment, relative to an even share of the army.
const DETACHMENT: f32 = 0.7;

pub fn plan(list: &mut OrderBuilder<'_>) {
    let view = list.view;
    let Some(main_front) = list.main_front() else { return };
    if !view.targets(main_front).any(|target| is_hostile(view, target)) {
        list.expand(|_| true);
    }
    if view.turn > PATIENT_TURNS {
        let faces_a_rival = |&own: &_| view.targets(own).any(|target| is_hostile(view, target));
        let front: Vec<_> = list.front().filter(faces_a_rival).collect();
        list.share_pool(&front);
    }
    list.deploy_everything(main_front);
    for _ in 0..view.hand.count(Card::Bomb) {
        list.bomb_the_largest(main_front);
    }
    airlift(list, main_front);
    attack(list, main_front);
    list.expand(|_| true);
    list.advance_rear_armies();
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
    let splits = view.turn > MASSED_TURNS || !is_matched(list, main_front);
    attack_from(list, main_front, !led, splits);
    for from in view.board.territories_of(view.player) {
        attack_from(list, from, false, splits);
    }
}

/// Whether an opponent could gather half as many armies in one place.
fn is_matched(list: &OrderBuilder<'_>, front: TerritoryId) -> bool {
    let (view, board) = (list.view, list.view.board);
    view.opponents().any(|rival| {
        let largest = board.territories_of(rival).map(|it| board.armies(it)).max().unwrap_or(0);
        2 * (largest + view.pools[rival.index()]) >= list.forecast.armies(front)
    })
}

/// The weakest neighbour meets the main force. If it `splits`, each other that can be beaten gets a
/// detachment, as one army takes land more slowly than the land behind it is lost.
fn attack_from(list: &mut OrderBuilder<'_>, from: TerritoryId, at_any_odds: bool, splits: bool) {
    let (view, attackers) = (list.view, list.forecast.movable(from));
    if attackers == 0 {
        return;
    }
    let mut targets: Vec<_> = view.targets(from).filter(|&to| is_hostile(view, to)).collect();
    targets.sort_by_cached_key(|&to| {
        (list.forecast.armies(to), view.still_lacks(to), Reverse(view.targets(to).count()))
    });
    let Some((&weakest, others)) = targets.split_first() else { return };
    if !at_any_odds && !favours_attacker(attackers, list.forecast.armies(weakest)) {
        return;
    }
    let needed =
        |list: &OrderBuilder<'_>, to| view.rules.combat.attackers_needed(list.forecast.armies(to));
    let share = (attackers as f32 * DETACHMENT / targets.len() as f32) as Armies;
    for &to in others.iter().filter(|_| splits) {
        let armies = needed(list, to).max(share);
        if armies + needed(list, weakest) <= list.forecast.movable(from) {
            list.push(Order::Advance { armies: Amount::UpTo(armies), from, to });
        }
    }
    list.push(Order::Advance { armies: Amount::All, from, to: weakest });
}
