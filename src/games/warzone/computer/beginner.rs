//! The lowest level, which plays like someone's first game. It shares its pool out thinly, attacks
//! whatever it outnumbers, gives no thought to continents, and forgets the armies in its rear.

use rand::seq::SliceRandom;

use super::builder::OrderBuilder;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Amount, Armies, Card, Order};
use crate::session::Dice;

/// The pool is shared among so many territories, and one more for each so many armies in it.
const FEWEST_DEPLOYS: Armies = 2;
const ARMIES_PER_DEPLOY: Armies = 6;

pub fn plan(list: &mut OrderBuilder<'_>, dice: &mut Dice) {
    let view = list.view;
    let mut front: Vec<_> = list.front().collect();
    front.shuffle(dice);
    let deploys =
        (FEWEST_DEPLOYS + list.forecast.pool / ARMIES_PER_DEPLOY).min(front.len() as Armies);
    list.share_pool(&front[..deploys as usize]);
    let Some(main_front) = list.main_front() else { return };
    list.deploy_everything(main_front);
    if view.hand.count(Card::Bomb) > 0 {
        list.bomb_the_largest(main_front);
    }
    for &from in &front {
        attack_from(list, from, dice);
    }
    // Boxed in by teammates, it has nothing else to do.
    if front.is_empty() {
        list.advance_rear_armies();
    }
}

/// One army more than the defenders is too few against all but the smallest garrisons.
fn attack_from(list: &mut OrderBuilder<'_>, from: TerritoryId, dice: &mut Dice) {
    let mut targets: Vec<_> = list.view.targets(from).collect();
    targets.shuffle(dice);
    if let Some(&to) = targets.iter().min_by_key(|&&to| list.forecast.armies(to))
        && list.forecast.movable(from) > list.forecast.armies(to)
    {
        list.push(Order::Advance { armies: Amount::All, from, to });
    }
}
