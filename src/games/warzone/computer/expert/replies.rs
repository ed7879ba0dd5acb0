//! What the opponents might order, guessed from the board and their pools alone.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::greedy::{self, GreedyParams};
use super::valuation::Valuation;
use crate::games::warzone::computer::builder::OrderBuilder;
use crate::games::warzone::rules::{Amount, Armies, Card, Cards, Order, PlayerId, PlayerView};
use crate::session::Dice;

/// The chance that an opponent holds a bomb.
const BOMB: f32 = 0.2;
/// The chance that an opponent puts everything into one army, if its armies are spread evenly,
const MASSED: f32 = 0.1;
/// and what is added to that if they stand in one place.
const MASSED_ALREADY: f32 = 0.6;
/// The chance that such an army stays where it is.
const STAY_RATE: f32 = 0.2;

/// Added to the total, so that a handful of armies does not count as concentrated.
const CONCENTRATION_DAMPING: Armies = 3;

/// Everyone else's list, in one scenario.
pub type Replies = Vec<(PlayerId, Vec<Order>)>;

pub fn sample(view: &PlayerView<'_>, scenarios: usize, dice: &mut Dice) -> Vec<Replies> {
    let mut sampled = vec![Replies::new(); scenarios];
    for player in view.opponents() {
        let pool = view.pools[player.index()];
        let unarmed = PlayerView { player, pool, hand: Cards::default(), orders: &[], ..*view };
        let armed = PlayerView { hand: unarmed.hand.with(Card::Bomb), ..unarmed };
        let (valuation, massed) =
            (Valuation::of(&unarmed), MASSED + MASSED_ALREADY * concentration(&unarmed));
        for replies in &mut sampled {
            let list =
                OrderBuilder::new(if dice.random::<f32>() < BOMB { &armed } else { &unarmed });
            let orders = if dice.random::<f32>() < massed {
                all_in(list, dice)
            } else {
                let plan = greedy::build_plan(&list, &valuation, GreedyParams::random(dice), dice);
                plan.orders(view.board.map()).collect()
            };
            replies.push((player, orders));
        }
    }
    sampled
}

/// Near 1 if a player's armies are many and in one place, and near 0 if they are spread.
fn concentration(view: &PlayerView<'_>) -> f32 {
    let board = view.board;
    let largest = board.territories_of(view.player).map(|own| board.armies(own)).max();
    (largest.unwrap_or(0) as f32
        / (board.standing(view.player).armies + CONCENTRATION_DAMPING) as f32)
        .powi(2)
}

/// Everything on the strongest army, which then takes any neighbour that it can, or stays.
fn all_in(mut list: OrderBuilder<'_>, dice: &mut Dice) -> Vec<Order> {
    let view = list.view;
    let Some(from) = view.strongest_front(&list.forecast) else { return list.orders };
    list.deploy_everything(from);
    let beatable = |&to: &_| list.forecast.armies(to) < list.forecast.armies(from);
    let choices = [(); 2].map(|()| view.targets(from).filter(beatable).choose(dice));
    if let Some(to) = choices.into_iter().flatten().min_by_key(|&to| list.forecast.armies(to))
        && dice.random::<f32>() >= STAY_RATE
    {
        list.push(Order::Advance { armies: Amount::All, from, to });
    }
    list.orders
}
