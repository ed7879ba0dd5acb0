//! The steps of entering an order on the map, and where choosing a territory leads.

use std::cmp::Reverse;

use super::pending_order::PendingOrder;
use super::seat_view::SeatView;
use crate::games::warzone::engine::word_invalid;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Amount, Card, Order};

/// Rating a base for an attack scans the whole map, and a hub may border thousands of them.
const MAX_BASES: usize = 8;

/// How far the player has got with entering an order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OrderEntry {
    /// The cursor moves freely.
    #[default]
    Browsing,
    /// The cursor picks the target of an order.
    Aiming(Aim),
    Confirming(PendingOrder),
    /// The card at this index of the hand is selected.
    ChoosingCard(usize),
    /// The order at this index of the list is selected.
    EditingList(usize),
    /// Ending the turn with armies in the pool needs a second key.
    ConfirmingEndTurn,
}

/// Why the entry of an order cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum EntryError {
    #[error("You have no free armies next to {0}.")]
    NoArmiesNextTo(String),
    #[error("None of your territories borders {0}.")]
    OutOfReach(String),
    #[error("{0} has no free armies.")]
    NoFreeArmies(String),
    #[error("{0} is not on offer.")]
    NotOffered(String),
    #[error("Your pool is empty.")]
    EmptyPool,
    #[error("There is nowhere to aim that.")]
    NoTarget,
    #[error("Nobody holds this territory.")]
    NoOwner,
    /// Holds the rules' own wording.
    #[error("Not there: {0}.")]
    Illegal(String),
    #[error("There is nothing more to suggest: end the turn.")]
    NoHint,
}

/// An order that still needs its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Advance(TerritoryId),
    Airlift(TerritoryId),
    Card(Card),
}

impl OrderEntry {
    /// What choosing a territory means when nothing else has been chosen: a deploy while there is
    /// a pool, then an advance from it; or, if it is not the player's, an advance to it.
    pub fn at(place: TerritoryId, seat: SeatView<'_>) -> Result<Self, EntryError> {
        let own = seat.own;
        if own.owns(place) {
            return Self::deploy(place, seat).or_else(|_| Aim::Advance(place).begin(seat));
        }
        let (forecast, approaches) = (own.forecast(), own.board.map().approaches(place));
        let mut bases: Vec<_> = approaches.iter().copied().filter(|&from| own.owns(from)).collect();
        bases.sort_by_key(|&from| Reverse(forecast.armies(from)));
        let strength = |from| {
            let order = Order::Advance { armies: Amount::All, from, to: place };
            (PendingOrder::of(order, &own).most(), Reverse(from))
        };
        match bases.into_iter().take(MAX_BASES).max_by_key(|&from| strength(from)) {
            Some(from) if strength(from).0 > 0 => Aim::Advance(from).choose(place, seat),
            Some(_) => Err(EntryError::NoArmiesNextTo(seat.place(place).to_owned())),
            None => Err(EntryError::OutOfReach(seat.place(place).to_owned())),
        }
    }

    fn deploy(to: TerritoryId, seat: SeatView<'_>) -> Result<Self, EntryError> {
        let order = Order::Deploy { armies: Amount::All, to };
        check_legal(order, seat)?;
        Some(PendingOrder::proposed(order, &seat.own))
            .filter(|pending| pending.most() > 0)
            .map(Self::Confirming)
            .ok_or(EntryError::EmptyPool)
    }

    /// Whether the keys work on the hand or the order list, and not on the map.
    pub fn is_in_sidebar(self) -> bool {
        matches!(self, Self::ChoosingCard(_) | Self::EditingList(_))
    }

    /// The territory that armies would leave.
    pub fn origin(self) -> Option<TerritoryId> {
        match self {
            Self::Aiming(Aim::Advance(from) | Aim::Airlift(from)) => Some(from),
            Self::Confirming(pending) => pending.order.origin(),
            _ => None,
        }
    }
}

impl Aim {
    /// Starts aiming, unless there is nothing to send or nowhere to send it.
    pub fn begin(self, seat: SeatView<'_>) -> Result<OrderEntry, EntryError> {
        if let Some(from) = OrderEntry::Aiming(self).origin() {
            check_legal(Order::Reinforce(from), seat)?;
            let order = Order::Advance { armies: Amount::All, from, to: from };
            if PendingOrder::of(order, &seat.own).most() == 0 {
                return Err(EntryError::NoFreeArmies(seat.place(from).to_owned()));
            }
        }
        match self.targets(seat).next() {
            Some(_) => Ok(OrderEntry::Aiming(self)),
            None => Err(EntryError::NoTarget),
        }
    }

    pub fn choose(self, place: TerritoryId, seat: SeatView<'_>) -> Result<OrderEntry, EntryError> {
        let order = self.order(place, seat).ok_or(EntryError::NoOwner)?;
        check_legal(order, seat)?;
        match self {
            Self::Card(Card::Airlift) => Self::Airlift(place).begin(seat),
            _ => Ok(OrderEntry::Confirming(PendingOrder::proposed(order, &seat.own))),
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

    pub fn allows(self, place: TerritoryId, seat: SeatView<'_>) -> bool {
        self.order(place, seat).is_some_and(|order| seat.own.check(order).is_ok())
    }

    pub fn targets(self, seat: SeatView<'_>) -> impl Iterator<Item = TerritoryId> {
        seat.board().map().territories().filter(move |&place| self.allows(place, seat))
    }

    /// Where the cursor goes as the aiming starts.
    pub fn first_target(self, cursor: TerritoryId, seat: SeatView<'_>) -> TerritoryId {
        let (own, targets) = (seat.own, self.targets(seat));
        let forecast = own.forecast();
        let first = match self {
            Self::Advance(_) => {
                targets.min_by_key(|&to| (own.is_friendly(to), forecast.armies(to)))
            }
            Self::Airlift(_) => targets.max_by_key(|&to| own.targets(to).count()),
            Self::Card(_) if self.allows(cursor, seat) => None,
            Self::Card(_) => targets.max_by_key(|&place| forecast.armies(place)),
        };
        first.unwrap_or(cursor)
    }

    fn order(self, to: TerritoryId, seat: SeatView<'_>) -> Option<Order> {
        let armies = Amount::All;
        Some(match self {
            Self::Advance(from) => Order::Advance { armies, from, to },
            Self::Airlift(from) => Order::Airlift { armies, from, to },
            Self::Card(Card::Bomb) => Order::Bomb(to),
            Self::Card(Card::Blockade) => Order::Blockade(to),
            // An airlift can start wherever a reinforcement can land.
            Self::Card(Card::Reinforcement | Card::Airlift) => Order::Reinforce(to),
            Self::Card(Card::Diplomacy) => Order::Negotiate(seat.board().owner(to)?),
        })
    }
}

fn check_legal(order: Order, seat: SeatView<'_>) -> Result<(), EntryError> {
    let wording = |invalid| word_invalid(seat.game, seat.own.player, invalid);
    seat.own.check(order).map_err(|invalid| EntryError::Illegal(wording(invalid)))
}
