//! Computer players. Each writes a list from an [`PlayerView`], which holds no one else's secrets.

mod adviser;
mod aggressive;
mod benevolent;
mod builder;
mod expert;
mod random;

pub use adviser::Adviser;

use super::rules::{Order, PlayerView};
use crate::session::Dice;
use builder::OrderBuilder;

/// A way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Expert,
    Aggressive,
    Benevolent,
    Neutral,
    Cheater,
    Random,
}

impl Strategy {
    pub const ALL: [Self; 6] = [
        Self::Expert,
        Self::Aggressive,
        Self::Benevolent,
        Self::Neutral,
        Self::Cheater,
        Self::Random,
    ];
    /// Who plays a seat for which no strategy is named. Records hold the choice, so it may change.
    pub const OPPONENT: Self = Self::Expert;
    /// Whose orders are suggested to humans. Records hold the orders, so it may change too.
    const ADVISER: Self = Self::Expert;

    pub fn name(self) -> &'static str {
        match self {
            Self::Expert => "expert",
            Self::Aggressive => "aggressive",
            Self::Benevolent => "benevolent",
            Self::Neutral => "neutral",
            Self::Cheater => "cheater",
            Self::Random => "random",
        }
    }

    /// The orders that complete the turn, after any that are already listed.
    pub fn plan(self, view: &PlayerView<'_>, dice: &mut Dice) -> Vec<Order> {
        let mut list = OrderBuilder::new(view);
        match self {
            Self::Expert => expert::plan(&mut list, dice),
            Self::Neutral if !view.was_attacked => {}
            Self::Aggressive | Self::Neutral => aggressive::plan(&mut list),
            Self::Benevolent => benevolent::plan(&mut list),
            Self::Cheater => cheat(&mut list),
            Self::Random => random::plan(&mut list, dice),
        }
        list.orders
    }
}

/// An order that could come next, to show how one is typed. Unlike advice, it takes no search.
pub fn example(view: &PlayerView<'_>) -> Option<Order> {
    let mut list = OrderBuilder::new(view);
    aggressive::plan(&mut list);
    list.orders.first().copied()
}

fn cheat(list: &mut OrderBuilder<'_>) {
    let view = list.view;
    if let Some(front) = view.strongest_front(&list.forecast) {
        list.deploy_everything(front);
    }
    view.in_reach().for_each(|target| list.push(Order::Seize(target)));
}

#[cfg(test)]
mod tests;
