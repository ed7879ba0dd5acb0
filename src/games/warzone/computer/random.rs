//! Legal orders, chosen by the dice.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::builder::OrderBuilder;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Amount, Card, Order};
use crate::session::Dice;

pub fn plan(list: &mut OrderBuilder<'_>, dice: &mut Dice) {
    let view = list.view;
    let mut own: Vec<_> = view.board.territories_of(view.player).collect();
    while list.forecast.pool > 0
        && let Some(&to) = own.choose(dice)
    {
        let armies = Amount::UpTo(dice.random_range(1..=list.forecast.pool));
        list.push(Order::Deploy { armies, to });
    }
    own.shuffle(dice);
    for &from in &own {
        if let Some(armies) = some_of(list, from, dice)
            && let Some(&to) = view.board.map().neighbours(from).choose(dice)
            && dice.random()
        {
            list.push(Order::Advance { armies, from, to });
        }
    }
    // A truce or a blockade would void the orders after it, so they come last, and only one.
    for card in [Card::Reinforcement, Card::Bomb, Card::Airlift, Card::Diplomacy, Card::Blockade] {
        if view.hand.count(card) > 0
            && dice.random()
            && let Some(order) = play(list, card, &own, dice)
        {
            list.push(order);
        }
    }
}

fn play(
    list: &OrderBuilder<'_>,
    card: Card,
    own: &[TerritoryId],
    dice: &mut Dice,
) -> Option<Order> {
    let (&from, &to) = (own.choose(dice)?, own.choose(dice)?);
    match card {
        Card::Reinforcement => Some(Order::Reinforce(to)),
        Card::Bomb => list.view.in_reach().choose(dice).map(Order::Bomb),
        Card::Airlift if from != to => {
            some_of(list, from, dice).map(|armies| Order::Airlift { armies, from, to })
        }
        Card::Blockade if own.len() > 1 => Some(Order::Blockade(to)),
        Card::Diplomacy => list.view.opponents().choose(dice).map(Order::Negotiate),
        Card::Airlift | Card::Blockade => None,
    }
}

fn some_of(list: &OrderBuilder<'_>, territory: TerritoryId, dice: &mut Dice) -> Option<Amount> {
    let there = list.forecast.movable(territory);
    (there > 0).then(|| Amount::UpTo(dice.random_range(1..=there)))
}
