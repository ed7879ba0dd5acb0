//! What a player can order.

use super::{Armies, Card, PlayerId};
use crate::games::warzone::map::TerritoryId;

/// How many armies an order asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Amount {
    /// All that are there when the order runs.
    All,
    /// So many, or all if there are fewer.
    UpTo(Armies),
}

impl Amount {
    /// How many go when `available` are there.
    pub fn of(self, available: Armies) -> Armies {
        match self {
            Self::All => available,
            Self::UpTo(wanted) => wanted.min(available),
        }
    }
}

/// An entry in a player's list for one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Places armies from the pool.
    Deploy {
        /// How many.
        armies: Amount,
        /// One of the player's territories.
        to: TerritoryId,
    },
    /// Moves armies across a border, or attacks if the far side is not the player's.
    Advance {
        /// How many.
        armies: Amount,
        /// One of the player's territories.
        from: TerritoryId,
        /// A neighbour of `from`.
        to: TerritoryId,
    },
    /// Halves the armies of a neighbouring territory.
    Bomb(TerritoryId),
    /// Doubles the armies of one of the player's territories and makes it neutral.
    Blockade(TerritoryId),
    /// Moves armies between any two of the player's territories.
    Airlift {
        /// How many.
        armies: Amount,
        /// Where they leave.
        from: TerritoryId,
        /// Where they arrive.
        to: TerritoryId,
    },
    /// Makes a truce with another player for the rest of the turn.
    Negotiate(PlayerId),
    /// A deploy of extra armies, which do not come from the pool.
    Reinforce(TerritoryId),
    /// Ranks an offered territory, in turn 0.
    Pick(TerritoryId),
    /// Takes a territory and its armies without a battle. Only the cheater can list it.
    #[non_exhaustive]
    Seize(TerritoryId),
}

impl Order {
    /// The card that it costs.
    pub fn card(self) -> Option<Card> {
        match self {
            Self::Deploy { .. } | Self::Advance { .. } | Self::Pick(_) | Self::Seize(_) => None,
            Self::Bomb(_) => Some(Card::Bomb),
            Self::Blockade(_) => Some(Card::Blockade),
            Self::Airlift { .. } => Some(Card::Airlift),
            Self::Negotiate(_) => Some(Card::Diplomacy),
            Self::Reinforce(_) => Some(Card::Reinforcement),
        }
    }

    /// The territory that its armies leave.
    pub fn origin(self) -> Option<TerritoryId> {
        match self {
            Self::Advance { from, .. } | Self::Airlift { from, .. } => Some(from),
            _ => None,
        }
    }

    /// The territory where it takes effect.
    pub fn place(self) -> Option<TerritoryId> {
        match self {
            Self::Deploy { to, .. } | Self::Advance { to, .. } | Self::Airlift { to, .. } => {
                Some(to)
            }
            Self::Bomb(place)
            | Self::Blockade(place)
            | Self::Reinforce(place)
            | Self::Pick(place)
            | Self::Seize(place) => Some(place),
            Self::Negotiate(_) => None,
        }
    }

    /// Whether it runs before all orders of other kinds.
    pub fn is_deploy(self) -> bool {
        matches!(self, Self::Deploy { .. } | Self::Reinforce(_))
    }
}
