//! What the other players might order, guessed from the board and their pools alone.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};

use super::greedy::{self, GreedyParams};
use super::valuation::Valuation;
use crate::games::warzone::computer::builder::{OrderBuilder, is_hostile};
use crate::games::warzone::rules::{Amount, Armies, Card, Cards, Fog, Order, PlayerId, PlayerView};
use crate::session::Dice;

/// The chance that an opponent holds a bomb, if every conquest earns a card.
const BOMB: f32 = 0.2;
/// The chance that an opponent puts everything into one army, if its armies are spread evenly,
const MASSED: f32 = 0.1;
/// and what is added to that if they stand in one place.
const MASSED_ALREADY: f32 = 0.6;
/// The chance that such an army stays where it is.
const STAY_RATE: f32 = 0.2;

/// The chance that an opponent sends single armies all round, where territories can be left empty.
const PROBING: f32 = 0.25;
/// The most that it sends, so that a large army does not make a long list.
const MAX_PROBES: usize = 40;

/// Added to the total, so that a handful of armies does not count as concentrated.
const CONCENTRATION_DAMPING: Armies = 3;

/// Everyone else's list, in one scenario.
pub type Replies = Vec<(PlayerId, Vec<Order>)>;

pub fn sample(view: &PlayerView<'_>, scenarios: usize, dice: &mut Dice) -> Vec<Replies> {
    let mut sampled = vec![Replies::new(); scenarios];
    let others = view.turn_order.iter().copied().filter(|&other| other != view.player);
    for player in others.filter(|&other| view.board.standing(other).territories > 0) {
        let unarmed = seat_of(view, player);
        let armed = PlayerView { hand: unarmed.hand.with(Card::Bomb), ..unarmed };
        let (valuation, massed) =
            (Valuation::of(&unarmed), MASSED + MASSED_ALREADY * concentration(&unarmed));
        for replies in &mut sampled {
            let list = OrderBuilder::new(if dice.random::<f32>() < bomb_chance(view) {
                &armed
            } else {
                &unarmed
            });
            let orders = if dice.random::<f32>() < massed {
                all_in(list, dice)
            } else if dice.random::<f32>() < probe_chance(view) {
                probe(list, dice)
            } else {
                let plan = greedy::build_plan(&list, &valuation, GreedyParams::random(dice), dice);
                plan.orders(view.board.map()).collect()
            };
            replies.push((player, orders));
        }
    }
    sampled
}

/// Another player's view, as far as `view` can tell.
pub fn seat_of<'a>(view: &PlayerView<'a>, player: PlayerId) -> PlayerView<'a> {
    PlayerView {
        player,
        team: view.rules.teams.team_of(player),
        pool: expected_pool(view, player),
        hand: Cards::default(),
        orders: &[],
        ..*view
    }
}

/// Under fog an opponent may earn more than is known, so it is taken to be nearer the player's.
pub fn expected_pool(view: &PlayerView<'_>, player: PlayerId) -> Armies {
    let known = view.pools[player.index()];
    if view.rules.fog != Fog::Normal || view.team.contains(player) {
        return known;
    }
    known.max(known.midpoint(view.board.standing(view.player).income()))
}

fn bomb_chance(view: &PlayerView<'_>) -> f32 {
    match view.rules.card_rate.conquests_per_card() {
        Some(conquests) if view.rules.card_kinds.count(Card::Bomb) > 0 => {
            BOMB / f32::from(conquests)
        }
        _ => 0.0,
    }
}

fn probe_chance(view: &PlayerView<'_>) -> f32 {
    if view.rules.combat.one_army_stays { 0.0 } else { PROBING }
}

/// Near 1 if a player's armies are many and in one place, and near 0 if they are spread.
fn concentration(view: &PlayerView<'_>) -> f32 {
    let board = view.board;
    let largest = board.territories_of(view.player).map(|own| board.armies(own)).max();
    (largest.unwrap_or(0) as f32
        / (board.standing(view.player).armies + CONCENTRATION_DAMPING) as f32)
        .powi(2)
}

/// Everything on the strongest army, which then takes any opponent that it can, or stays.
fn all_in(mut list: OrderBuilder<'_>, dice: &mut Dice) -> Vec<Order> {
    let view = list.view;
    let Some(from) = list.main_front() else { return list.orders };
    list.deploy_everything(from);
    let beatable =
        |&to: &_| is_hostile(view, to) && list.forecast.armies(to) < list.forecast.movable(from);
    let choices = [(); 2].map(|()| view.targets(from).filter(beatable).choose(dice));
    if let Some(to) = choices.into_iter().flatten().min_by_key(|&to| list.forecast.armies(to))
        && dice.random::<f32>() >= STAY_RATE
    {
        list.push(Order::Advance { armies: Amount::All, from, to });
    }
    list.orders
}

/// The pool goes to the territories with most targets. They send single armies at each, twice,
/// which takes back whatever is left empty, and then the rest at the weakest.
fn probe(mut list: OrderBuilder<'_>, dice: &mut Dice) -> Vec<Order> {
    let view = list.view;
    let mut front: Vec<_> = list.front().collect();
    front.shuffle(dice);
    front.sort_by_cached_key(|&own| Reverse(view.targets(own).count()));
    list.share_pool(&front[..front.len().div_ceil(2)]);
    let mut borders: Vec<_> =
        front.iter().flat_map(|&from| view.targets(from).map(move |to| (from, to))).collect();
    borders.retain(|&(from, _)| list.forecast.movable(from) > 0);
    borders.shuffle(dice);
    for &(from, to) in borders.iter().chain(&borders).take(MAX_PROBES) {
        if list.forecast.movable(from) > 0 {
            list.push(Order::Advance { armies: Amount::UpTo(1), from, to });
        }
    }
    for from in front {
        if let Some(to) = view.targets(from).min_by_key(|&to| list.forecast.armies(to))
            && list.forecast.movable(from) > list.forecast.armies(to)
        {
            list.push(Order::Advance { armies: Amount::All, from, to });
        }
    }
    list.orders
}
