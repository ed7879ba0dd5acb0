//! What a viewer sees of an order, and how that changes the viewer's map.

use super::{Amount, Armies, Effect, Executed, Occupant, Order, PlayerId};
use crate::games::warzone::map::TerritoryId;

/// How much of a territory a viewer sees now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sight {
    /// Its owner and its armies.
    Full,
    /// Its owner only.
    Owner,
    /// Nothing.
    Hidden,
}

/// A territory as one viewer knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    pub owner: Option<PlayerId>,
    pub armies: Armies,
    pub sight: Sight,
    /// Whether it is out of sight now, and was in full sight before.
    pub is_remembered: bool,
}

impl From<Occupant> for Appearance {
    fn from(Occupant { owner, armies }: Occupant) -> Self {
        Self { owner, armies, sight: Sight::Full, is_remembered: false }
    }
}

/// One territory of a viewer's map, before and after something happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapChange {
    pub territory: TerritoryId,
    pub before: Appearance,
    pub after: Appearance,
}

/// Something that a viewer saw happen. Unless the rules reveal orders, it names no territory that
/// the viewer could not see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sighting {
    /// A whole order.
    Order {
        player: PlayerId,
        order: Order,
        effect: Effect,
    },
    /// Armies came from out of sight.
    Arrival {
        player: PlayerId,
        to: TerritoryId,
        effect: Effect,
    },
    /// Armies went out of sight, and did not come back.
    Departure {
        player: PlayerId,
        from: TerritoryId,
        armies: Armies,
        left: Armies,
    },
    /// Under light fog, a distant territory changed hands.
    NewOwner {
        territory: TerritoryId,
        owner: Option<PlayerId>,
    },
    Elimination(PlayerId),
    Resignation(PlayerId),
}

impl Sighting {
    /// A valid order, for those from whom nothing of it is hidden.
    pub fn whole(&Executed { player, order, outcome, .. }: &Executed) -> Option<Self> {
        Some(Self::Order { player, order, effect: outcome.ok()? })
    }

    /// What someone outside its player's team sees of an order, given their `sight` as it began.
    pub(super) fn by_others(
        executed: &Executed,
        sight: impl Fn(TerritoryId) -> Sight,
    ) -> impl Iterator<Item = Self> {
        let Executed { player, order, outcome, origin, place, .. } = *executed;
        let in_sight = |territory| sight(territory) == Sight::Full;
        let seen_origin = origin.filter(|origin| in_sight(origin.territory));
        let main = match (outcome, place.filter(|place| in_sight(place.territory))) {
            (Err(_), _) => None,
            (Ok(effect), Some(place)) if origin != seen_origin => {
                Some(Self::Arrival { player, to: place.territory, effect })
            }
            (Ok(effect), Some(_)) => {
                Some(Self::Order { player, order: as_carried_out(order, effect), effect })
            }
            (Ok(_), None) => seen_origin.filter(|it| it.before != it.after).map(|it| {
                let (armies, left) = (it.before.armies - it.after.armies, it.after.armies);
                Self::Departure { player, from: it.territory, armies, left }
            }),
        };
        let taken = place
            .filter(|it| sight(it.territory) == Sight::Owner && it.before.owner != it.after.owner)
            .map(|it| Self::NewOwner { territory: it.territory, owner: it.after.owner });
        main.into_iter().chain(taken)
    }

    /// Whose doing it is, or whose fate.
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Self::Order { player, .. }
            | Self::Arrival { player, .. }
            | Self::Departure { player, .. }
            | Self::Elimination(player)
            | Self::Resignation(player) => Some(player),
            Self::NewOwner { owner, .. } => owner,
        }
    }

    /// The territory to look at.
    pub fn place(self) -> Option<TerritoryId> {
        match self {
            Self::Order { order, .. } => order.place(),
            Self::Arrival { to: place, .. }
            | Self::Departure { from: place, .. }
            | Self::NewOwner { territory: place, .. } => Some(place),
            Self::Elimination(_) | Self::Resignation(_) => None,
        }
    }

    pub fn effect(self) -> Option<Effect> {
        match self {
            Self::Order { effect, .. } | Self::Arrival { effect, .. } => Some(effect),
            _ => None,
        }
    }
}

/// The order with the number of armies that went. The number asked for would hint at a pool.
pub(super) fn as_carried_out(mut order: Order, effect: Effect) -> Order {
    if let Order::Deploy { armies, .. }
    | Order::Advance { armies, .. }
    | Order::Airlift { armies, .. } = &mut order
    {
        *armies = Amount::UpTo(effect.armies_sent().unwrap_or(0));
    }
    order
}
