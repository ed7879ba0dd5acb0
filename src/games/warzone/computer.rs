//! Computer players. Each writes a list from a [`PlayerView`], which holds no one else's secrets.

mod adviser;
mod aggressive;
mod beginner;
mod benevolent;
mod builder;
mod expert;
mod master;
mod picks;
mod random;
mod reason;
mod routes;

pub use adviser::{Adviser, Hint};
#[cfg(feature = "warzone-trainer")]
pub use master::trainer::train;
pub use reason::Reason;

use super::rules::{Order, PlayerView};
use crate::session::Dice;
use builder::OrderBuilder;

/// A computer player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Searches for the best orders against likely replies.
    Expert,
    /// Gathers one large army and attacks with it.
    Aggressive,
    /// Strengthens its weakest territories, and never attacks a player.
    Benevolent,
    /// Does nothing until it is attacked, and then plays as [`Self::Aggressive`].
    Neutral,
    /// Takes every neighbouring territory without a battle.
    Cheater,
    /// Gives legal orders at random.
    Random,
    /// Spreads its armies thinly, and attacks whatever it outnumbers.
    Beginner,
    /// Goes for continents, but guards them thinly and ignores those of its rivals.
    Easy,
    /// Takes, guards and breaks continents, but counts on its first guess at the replies.
    Medium,
    /// Estimates what is hidden, expects the best replies, and looks turns ahead.
    Master,
}

impl Strategy {
    pub(crate) const ALL: [Self; 10] = [
        Self::Beginner,
        Self::Easy,
        Self::Medium,
        Self::Expert,
        Self::Master,
        Self::Aggressive,
        Self::Benevolent,
        Self::Neutral,
        Self::Cheater,
        Self::Random,
    ];
    /// The ladder, the weakest first.
    pub(crate) const LEVELS: [Self; 5] =
        [Self::Beginner, Self::Easy, Self::Medium, Self::Expert, Self::Master];
    /// Who plays a seat for which no strategy is named. Records hold the choice, so it may change.
    pub(crate) const OPPONENT: Self = Self::Expert;
    /// Whose orders are suggested to humans. Records hold the orders, so it may change too.
    const ADVISER: Self = Self::Expert;

    /// The name that commands use, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Expert => "expert",
            Self::Master => "master",
            Self::Aggressive => "aggressive",
            Self::Benevolent => "benevolent",
            Self::Neutral => "neutral",
            Self::Cheater => "cheater",
            Self::Random => "random",
        }
    }

    /// The orders that complete the turn, after any that are already listed.
    pub(crate) fn plan(self, view: &PlayerView<'_>, dice: &mut Dice) -> Vec<Order> {
        if view.turn == 0 {
            return match self {
                Self::Master => master::pick(view, dice),
                _ => picks::plan(self, view, dice),
            };
        }
        let mut list = OrderBuilder::new(view);
        match self {
            Self::Beginner => beginner::plan(&mut list, dice),
            Self::Easy => expert::plan_carelessly(&mut list, dice),
            Self::Medium => expert::plan_hastily(&mut list, dice),
            Self::Expert => expert::plan(&mut list, dice),
            Self::Master => master::plan(&mut list, dice),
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
    if view.turn == 0 {
        return picks::unranked(view).next().map(Order::Pick);
    }
    let mut list = OrderBuilder::new(view);
    aggressive::plan(&mut list);
    list.orders.iter().find(|order| order.is_deploy()).or(list.orders.first()).copied()
}

fn cheat(list: &mut OrderBuilder<'_>) {
    let view = list.view;
    if let Some(front) = list.main_front() {
        list.deploy_everything(front);
    }
    view.in_reach().for_each(|target| list.push(Order::Seize(target)));
}

#[cfg(test)]
mod tests;
