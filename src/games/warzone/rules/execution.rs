//! Running orders. Each is checked when its moment comes, and reports what it did.

use super::player::PlayerState;
use super::{Amount, Armies, Battle, Chance, Losses, Order, PlayerId, REINFORCEMENT, War};
use crate::games::warzone::map::TerritoryId;

/// An order that has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Executed {
    pub player: PlayerId,
    pub order: Order,
    pub outcome: Result<Effect, Invalid>,
    /// Who lost their last territory by it.
    pub eliminated: Option<PlayerId>,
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
    Seized { loser: Option<PlayerId>, armies: Armies },
}

/// Why an order does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invalid {
    NotOwned(TerritoryId),
    OwnTerritory(TerritoryId),
    NoBorder { from: TerritoryId, to: TerritoryId },
    OutOfReach(TerritoryId),
    SameTerritory,
    Truce(PlayerId),
    OwnSelf,
    PlayerOut(PlayerId),
    EmptyPool,
    NoArmies(TerritoryId),
    AlreadyAdvanced(TerritoryId),
}

impl War {
    /// Whether the owners, borders and truces of this moment allow an order.
    pub fn check(&self, player: PlayerId, order: Order) -> Result<(), Invalid> {
        let (board, map) = (&self.board, self.board.map());
        let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
        let owned =
            |territory| require(board.owns(player, territory), Invalid::NotOwned(territory));
        let no_truce = |territory| match board.owner(territory) {
            Some(other) if self.players[player.index()].truces[other.index()] => {
                Err(Invalid::Truce(other))
            }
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
                owned(to)?;
                require(from != to, Invalid::SameTerritory)
            }
            Order::Bomb(target) => {
                require(!board.owns(player, target), Invalid::OwnTerritory(target))?;
                let in_reach = map.approaches(target).iter().any(|&from| board.owns(player, from));
                require(in_reach, Invalid::OutOfReach(target))?;
                no_truce(target)
            }
            Order::Negotiate(other) => {
                require(other != player, Invalid::OwnSelf)?;
                require(!board.standing(other).is_out(), Invalid::PlayerOut(other))
            }
            Order::Seize(target) => {
                require(!board.owns(player, target), Invalid::OwnTerritory(target))
            }
        }
    }

    /// Runs the next order, if one is left and the game is not decided.
    pub fn execute_next<C: Chance>(
        &mut self,
        chance: &mut C,
    ) -> Result<Option<Executed>, C::Error> {
        let Some((player, order)) = self.queue.pop_front() else { return Ok(None) };
        let at_risk = match order {
            Order::Advance { to, .. }
            | Order::Blockade(to)
            | Order::Bomb(to)
            | Order::Seize(to) => self.board.owner(to),
            _ => None,
        };
        let valid = self.check(player, order).and_then(|()| self.check_armies(player, order));
        let outcome = match valid {
            Ok(()) => Ok(self.apply(player, order, chance)?),
            Err(invalid) => Err(invalid),
        };
        if let Some(victim) = at_risk.filter(|&owner| owner != player && outcome.is_ok()) {
            self.players[victim.index()].was_attacked = true;
        }
        let eliminated = at_risk.filter(|&loser| self.board.standing(loser).is_out());
        if let Some(loser) = eliminated {
            self.eliminate(loser);
        }
        Ok(Some(Executed { player, order, outcome, eliminated }))
    }

    fn check_armies(&self, player: PlayerId, order: Order) -> Result<(), Invalid> {
        match order {
            Order::Deploy { .. } if self.players[player.index()].pool == 0 => {
                Err(Invalid::EmptyPool)
            }
            Order::Advance { from, .. } | Order::Airlift { from, .. }
                if self.board.armies(from) == 0 =>
            {
                Err(Invalid::NoArmies(from))
            }
            Order::Advance { from, .. } if self.fresh(from) == 0 => {
                Err(Invalid::AlreadyAdvanced(from))
            }
            _ => Ok(()),
        }
    }

    fn apply<C: Chance>(
        &mut self,
        player: PlayerId,
        order: Order,
        chance: &mut C,
    ) -> Result<Effect, C::Error> {
        Ok(match order {
            Order::Deploy { armies, to } => {
                let pool = &mut self.players[player.index()].pool;
                let armies = armies.of(*pool);
                *pool -= armies;
                Effect::Deployed { armies, total: self.add(to, armies, 0) }
            }
            Order::Reinforce(to) => {
                Effect::Deployed { armies: REINFORCEMENT, total: self.add(to, REINFORCEMENT, 0) }
            }
            Order::Advance { armies, from, to } if self.board.owns(player, to) => {
                let armies = armies.of(self.fresh(from));
                self.remove(from, armies);
                Effect::Moved { armies, total: self.add(to, armies, armies) }
            }
            Order::Advance { armies, from, to } => self.attack(player, armies, from, to, chance)?,
            Order::Airlift { armies, from, to } => {
                let armies = armies.of(self.board.armies(from));
                let moved = armies.saturating_sub(self.fresh(from));
                self.remove(from, armies);
                Effect::Moved { armies, total: self.add(to, armies, moved) }
            }
            Order::Bomb(target) => {
                let killed = self.board.armies(target).div_ceil(2);
                self.remove(target, killed);
                Effect::Bombed { killed, left: self.board.armies(target) }
            }
            Order::Blockade(territory) => {
                let before = self.board.armies(territory);
                self.board.occupy(territory, None, 2 * before);
                let total = self.board.armies(territory);
                Effect::Blockaded { added: total - before, total }
            }
            Order::Negotiate(other) => {
                self.players[player.index()].truces[other.index()] = true;
                self.players[other.index()].truces[player.index()] = true;
                Effect::Truce
            }
            Order::Seize(target) => {
                let (loser, armies) = (self.board.owner(target), self.board.armies(target));
                self.board.occupy(target, Some(player), armies);
                self.players[player.index()].has_conquered = true;
                Effect::Seized { loser, armies }
            }
        })
    }

    fn attack<C: Chance>(
        &mut self,
        player: PlayerId,
        armies: Amount,
        from: TerritoryId,
        to: TerritoryId,
        chance: &mut C,
    ) -> Result<Effect, C::Error> {
        let (attackers, defenders) = (armies.of(self.fresh(from)), self.board.armies(to));
        let losses = match defenders {
            0 => Losses::default(),
            _ => chance.roll_losses(attackers, defenders)?,
        };
        let (battle, defender) = (Battle { attackers, defenders, losses }, self.board.owner(to));
        self.remove(from, attackers);
        self.remove(to, losses.defenders);
        if battle.is_capture() {
            self.board.occupy(to, Some(player), 0);
            self.players[player.index()].has_conquered = true;
        }
        let survivors = attackers - losses.attackers;
        self.add(if battle.is_capture() { to } else { from }, survivors, survivors);
        Ok(Effect::Fought { defender, battle })
    }

    /// The armies of a territory that may still advance this turn.
    fn fresh(&self, territory: TerritoryId) -> Armies {
        self.board.armies(territory) - self.moved[territory.index()]
    }

    /// Adds armies of which `moved` have advanced, and returns how many are there now.
    fn add(&mut self, territory: TerritoryId, armies: Armies, moved: Armies) -> Armies {
        self.moved[territory.index()] += moved;
        self.resize(territory, self.board.armies(territory) + armies)
    }

    /// Fresh armies are the first to leave, and the first to fall.
    fn remove(&mut self, territory: TerritoryId, armies: Armies) {
        self.resize(territory, self.board.armies(territory) - armies);
    }

    fn resize(&mut self, territory: TerritoryId, armies: Armies) -> Armies {
        self.board.set_armies(territory, armies);
        let (total, moved) = (self.board.armies(territory), &mut self.moved[territory.index()]);
        *moved = total.min(*moved);
        total
    }

    fn eliminate(&mut self, loser: PlayerId) {
        let PlayerState { mut hand, .. } = std::mem::take(&mut self.players[loser.index()]);
        for card in hand.iter() {
            hand.pass(card, &mut self.deck);
        }
        let decided = self.is_decided();
        self.queue.retain(|&(player, _)| !decided && player != loser);
    }
}
