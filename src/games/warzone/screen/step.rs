//! How far the player has got with an order on the map, and where choosing a territory leads.

use std::cmp::Reverse;

use super::draft::Draft;
use crate::games::warzone::engine::DealtGame;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Amount, Card, Order};

/// Weighing a base for an attack takes a look at the whole map, and a hub has thousands.
const MAX_BASES: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Step {
    /// The cursor roams.
    #[default]
    Browse,
    /// The cursor picks where an order goes.
    Aim(Aim),
    Confirm(Draft),
    /// One of the cards in the hand is lit.
    Hand(usize),
    /// One of the listed orders is lit.
    List(usize),
    /// Ending the turn with armies in the pool waits for a second key.
    Leave,
}

/// An order that lacks its territory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Advance(TerritoryId),
    Airlift(TerritoryId),
    Card(Card),
}

impl Step {
    /// What choosing a territory means when nothing else has been chosen: a deploy while there is
    /// a pool, then an advance from it; or, if it is not the player's, an attack.
    pub fn at(place: TerritoryId, table: &DealtGame) -> Result<Self, String> {
        let outlook = table.player_view();
        if outlook.owns(place) {
            return Self::deploy(place, table).or_else(|_| Aim::Advance(place).begin(table));
        }
        let (forecast, approaches) = (outlook.forecast(), outlook.board.map().approaches(place));
        let mut bases: Vec<_> =
            approaches.iter().copied().filter(|&from| outlook.owns(from)).collect();
        bases.sort_by_key(|&from| Reverse(forecast.armies(from)));
        let strength = |from| {
            let order = Order::Advance { armies: Amount::All, from, to: place };
            (Draft::of(order, &outlook).most(), Reverse(from))
        };
        match bases.into_iter().take(MAX_BASES).max_by_key(|&from| strength(from)) {
            Some(from) if strength(from).0 > 0 => Aim::Advance(from).choose(place, table),
            Some(_) => Err(format!("You have no free armies next to {}.", table.place(place))),
            None => Err(format!("None of your territories borders {}.", table.place(place))),
        }
    }

    pub fn deploy(to: TerritoryId, table: &DealtGame) -> Result<Self, String> {
        let order = Order::Deploy { armies: Amount::All, to };
        allow(order, table)?;
        Some(Draft::proposed(order, &table.player_view()))
            .filter(|draft| draft.most() > 0)
            .map(Self::Confirm)
            .ok_or_else(|| "Your pool is empty.".to_owned())
    }

    /// The territory that armies would leave.
    pub fn origin(self) -> Option<TerritoryId> {
        match self {
            Self::Aim(Aim::Advance(from) | Aim::Airlift(from)) => Some(from),
            Self::Confirm(draft) => draft.order.origin(),
            _ => None,
        }
    }
}

impl Aim {
    /// Starts aiming, unless there is nothing to send or nowhere to send it.
    pub fn begin(self, table: &DealtGame) -> Result<Step, String> {
        if let Some(from) = Step::Aim(self).origin() {
            allow(Order::Reinforce(from), table)?;
            let order = Order::Advance { armies: Amount::All, from, to: from };
            if Draft::of(order, &table.player_view()).most() == 0 {
                return Err(format!("{} has no free armies.", table.place(from)));
            }
        }
        match self.targets(table).next() {
            Some(_) => Ok(Step::Aim(self)),
            None => Err("There is nowhere to aim that.".to_owned()),
        }
    }

    pub fn choose(self, place: TerritoryId, table: &DealtGame) -> Result<Step, String> {
        let order = self.order(place, table).ok_or("Nobody holds this territory.")?;
        allow(order, table)?;
        match self {
            Self::Card(Card::Airlift) => Self::Airlift(place).begin(table),
            _ => Ok(Step::Confirm(Draft::proposed(order, &table.player_view()))),
        }
    }

    /// The card that it would cost.
    pub fn card(self) -> Option<Card> {
        match self {
            Self::Advance(_) => None,
            Self::Airlift(_) => Some(Card::Airlift),
            Self::Card(card) => Some(card),
        }
    }

    pub fn allows(self, place: TerritoryId, table: &DealtGame) -> bool {
        self.order(place, table).is_some_and(|order| table.war.check(table.viewer(), order).is_ok())
    }

    pub fn targets(self, table: &DealtGame) -> impl Iterator<Item = TerritoryId> {
        table.war.board().map().territories().filter(move |&place| self.allows(place, table))
    }

    /// Where the cursor goes as the aiming starts.
    pub fn first_target(self, cursor: TerritoryId, table: &DealtGame) -> TerritoryId {
        let (outlook, targets) = (table.player_view(), self.targets(table));
        let forecast = outlook.forecast();
        let first = match self {
            Self::Advance(_) => targets.min_by_key(|&to| (outlook.owns(to), forecast.armies(to))),
            Self::Airlift(_) => targets.max_by_key(|&to| outlook.targets(to).count()),
            Self::Card(_) if self.allows(cursor, table) => None,
            Self::Card(_) => targets.max_by_key(|&place| forecast.armies(place)),
        };
        first.unwrap_or(cursor)
    }

    fn order(self, to: TerritoryId, table: &DealtGame) -> Option<Order> {
        let armies = Amount::All;
        Some(match self {
            Self::Advance(from) => Order::Advance { armies, from, to },
            Self::Airlift(from) => Order::Airlift { armies, from, to },
            Self::Card(Card::Bomb) => Order::Bomb(to),
            Self::Card(Card::Blockade) => Order::Blockade(to),
            // An airlift can start wherever a reinforcement can land.
            Self::Card(Card::Reinforcement | Card::Airlift) => Order::Reinforce(to),
            Self::Card(Card::Diplomacy) => Order::Negotiate(table.war.board().owner(to)?),
        })
    }
}

fn allow(order: Order, table: &DealtGame) -> Result<(), String> {
    let viewer = table.viewer();
    let refusal = |invalid| format!("Not there: {}.", table.word_invalid(viewer, invalid));
    table.war.check(viewer, order).map_err(refusal)
}
