//! What an order did.

use super::validity::Invalid;
use super::{Armies, Battle, Occupant, Order, PlayerId};
use crate::games::warzone::map::TerritoryId;

/// An order that has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Executed {
    pub player: PlayerId,
    pub order: Order,
    pub outcome: Result<Effect, Invalid>,
    /// Who lost their last territory by it.
    pub eliminated: Option<PlayerId>,
    /// For a valid order, the territory that its armies left and the one where it took effect.
    pub origin: Option<Change>,
    pub place: Option<Change>,
}

/// One territory before and after an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub territory: TerritoryId,
    pub before: Occupant,
    pub after: Occupant,
}

impl Executed {
    pub fn changes(&self) -> impl Iterator<Item = Change> + use<> {
        self.origin.into_iter().chain(self.place)
    }

    /// Whether armies went anywhere or changed sides, so that it takes a place in the sequence.
    pub fn moves_armies(&self) -> bool {
        self.outcome.is_ok_and(|effect| {
            !matches!(effect, Effect::Bombed { .. } | Effect::Blockaded { .. } | Effect::Truce)
        })
    }
}

/// What a valid order did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Deployed { armies: Armies, total: Armies },
    Moved { armies: Armies, total: Armies },
    Fought { defender: Option<PlayerId>, battle: Battle },
    Bombed { killed: Armies, left: Armies },
    Blockaded { added: Armies, total: Armies },
    Truce,
    Picked { armies: Armies },
    Seized { loser: Option<PlayerId>, armies: Armies },
}

impl Effect {
    /// The armies that were deployed, moved or sent into battle.
    pub fn armies_sent(self) -> Option<Armies> {
        match self {
            Self::Deployed { armies, .. } | Self::Moved { armies, .. } => Some(armies),
            Self::Fought { battle, .. } => Some(battle.attackers),
            _ => None,
        }
    }
}
