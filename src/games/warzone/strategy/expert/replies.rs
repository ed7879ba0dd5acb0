//! What the opponents might order, guessed from the board and their pools alone.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::draft::{self, Temper};
use super::worth::Worth;
use crate::games::warzone::rules::{Amount, Card, Cards, Order, Outlook, PlayerId};
use crate::games::warzone::strategy::list::List;
use crate::session::Dice;

/// The chance that an opponent holds a bomb.
const BOMB: f32 = 0.2;
/// The chance that an opponent stakes everything on one army, if its armies are spread evenly,
const MASSED: f32 = 0.1;
/// and what is added to that if they stand in one place.
const MASSED_ALREADY: f32 = 0.6;
/// The chance that such an army stays where it is.
const DUG_IN: f32 = 0.2;

/// Everyone else's list, in one imagined turn.
pub type Replies = Vec<(PlayerId, Vec<Order>)>;

pub fn imagine(outlook: &Outlook<'_>, scenarios: usize, dice: &mut Dice) -> Vec<Replies> {
    let mut imagined = vec![Replies::new(); scenarios];
    for player in outlook.opponents() {
        let pool = outlook.pools[player.index()];
        let unarmed = Outlook { player, pool, hand: Cards::default(), orders: &[], ..*outlook };
        let armed = Outlook { hand: unarmed.hand.with(Card::Bomb), ..unarmed };
        let (worth, massed) =
            (Worth::of(&unarmed), MASSED + MASSED_ALREADY * concentration(&unarmed));
        for replies in &mut imagined {
            let list = List::new(if dice.random::<f32>() < BOMB { &armed } else { &unarmed });
            let orders = if dice.random::<f32>() < massed {
                one_blow(list, dice)
            } else {
                let plan = draft::draft(&list, &worth, Temper::random(dice), dice);
                plan.orders(outlook.board.map()).collect()
            };
            replies.push((player, orders));
        }
    }
    imagined
}

/// Near 1 if a player's armies are many and in one place, and near 0 if they are spread.
fn concentration(outlook: &Outlook<'_>) -> f32 {
    let board = outlook.board;
    let largest = board.territories_of(outlook.player).map(|own| board.armies(own)).max();
    (largest.unwrap_or(0) as f32 / (board.standing(outlook.player).armies + 3) as f32).powi(2)
}

/// Everything on the strongest army, which then takes any neighbour that it can, or stays.
fn one_blow(mut list: List<'_>, dice: &mut Dice) -> Vec<Order> {
    let outlook = list.outlook;
    let Some(from) = outlook.strongest_front(&list.forecast) else { return list.orders };
    list.deploy_everything(from);
    let beatable = |&to: &_| list.forecast.armies(to) < list.forecast.armies(from);
    let choices = [(); 2].map(|()| outlook.targets(from).filter(beatable).choose(dice));
    if let Some(to) = choices.into_iter().flatten().min_by_key(|&to| list.forecast.armies(to))
        && dice.random::<f32>() >= DUG_IN
    {
        list.push(Order::Advance { armies: Amount::All, from, to });
    }
    list.orders
}
