//! Whether an order may run.

use super::board::Board;
use super::order::Order;
use super::player::{PlayerId, PlayerSet};
use crate::games::warzone::map::TerritoryId;

/// Why an order does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invalid {
    NotOwned(TerritoryId),
    OwnTerritory(TerritoryId),
    NoBorder {
        from: TerritoryId,
        to: TerritoryId,
    },
    OutOfReach(TerritoryId),
    SameTerritory,
    Truce(PlayerId),
    Teammate(PlayerId),
    /// Someone got this offer first.
    AlreadyPicked(TerritoryId),
    OwnSelf,
    PlayerOut(PlayerId),
    EmptyPool,
    NoArmies(TerritoryId),
    AlreadyAdvanced(TerritoryId),
    /// The player has advanced between the same two territories this turn.
    RepeatedAdvance,
}

/// Whether the owners, borders and truces of this moment allow an order.
pub fn check(
    board: &Board,
    truces: &[bool],
    player: PlayerId,
    team: PlayerSet,
    order: Order,
) -> Result<(), Invalid> {
    let map = board.map();
    let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
    let owned = |territory| require(board.owns(player, territory), Invalid::NotOwned(territory));
    let no_teammate = |other: Option<PlayerId>| match other {
        Some(other) if team.contains(other) => Err(Invalid::Teammate(other)),
        _ => Ok(()),
    };
    let no_truce = |territory| match board.owner(territory) {
        Some(other) if truces[other.index()] => Err(Invalid::Truce(other)),
        _ => Ok(()),
    };
    match order {
        Order::Deploy { to, .. } | Order::Reinforce(to) | Order::Blockade(to) => owned(to),
        Order::Advance { from, to, .. } => {
            owned(from)?;
            require(map.borders(from, to), Invalid::NoBorder { from, to })?;
            no_truce(to)
        }
        Order::Airlift { from, to, .. } => {
            owned(from)?;
            if board.owner(to).is_none_or(|owner| !team.contains(owner)) {
                return Err(Invalid::NotOwned(to));
            }
            require(from != to, Invalid::SameTerritory)
        }
        Order::Bomb(target) => {
            require(!board.owns(player, target), Invalid::OwnTerritory(target))?;
            let in_reach = map.approaches(target).iter().any(|&from| board.owns(player, from));
            require(in_reach, Invalid::OutOfReach(target))?;
            no_teammate(board.owner(target))?;
            no_truce(target)
        }
        Order::Negotiate(other) => {
            require(other != player, Invalid::OwnSelf)?;
            no_teammate(Some(other))?;
            require(!board.standing(other).is_out(), Invalid::PlayerOut(other))
        }
        Order::Pick(offer) => require(board.owner(offer).is_none(), Invalid::AlreadyPicked(offer)),
        Order::Seize(target) => {
            require(!board.owns(player, target), Invalid::OwnTerritory(target))?;
            no_teammate(board.owner(target))
        }
    }
}
