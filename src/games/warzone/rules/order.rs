//! What a player can order.

use super::{Armies, Card, PlayerId};
use crate::games::warzone::map::TerritoryId;

/// How many armies an order asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    All,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Deploy {
        armies: Amount,
        to: TerritoryId,
    },
    Advance {
        armies: Amount,
        from: TerritoryId,
        to: TerritoryId,
    },
    Bomb(TerritoryId),
    Blockade(TerritoryId),
    Airlift {
        armies: Amount,
        from: TerritoryId,
        to: TerritoryId,
    },
    Negotiate(PlayerId),
    /// A deploy of extra armies, which do not come from the pool.
    Reinforce(TerritoryId),
    /// Takes a territory and its armies without a battle. Only the cheater can list it.
    Seize(TerritoryId),
}

impl Order {
    /// The card that it costs.
    pub fn card(self) -> Option<Card> {
        match self {
            Self::Deploy { .. } | Self::Advance { .. } | Self::Seize(_) => None,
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
            | Self::Seize(place) => Some(place),
            Self::Negotiate(_) => None,
        }
    }

    /// Whether it runs before all orders of other kinds.
    pub fn is_deploy(self) -> bool {
        matches!(self, Self::Deploy { .. } | Self::Reinforce(_))
    }
}
