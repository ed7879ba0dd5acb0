//! Running orders. Each is checked when its moment comes, and reports what it did.

use super::effect::{Change, Effect, Executed};
use super::player_state::PlayerState;
use super::validity::{Invalid, check};
use super::{Amount, Armies, Battle, Board, Chance, Losses, Order, PlayerId, REINFORCEMENT, Rules};
use crate::games::warzone::map::TerritoryId;

/// The parts of a game that an order changes.
pub(super) struct Executor<'a> {
    pub rules: &'a Rules,
    pub board: &'a mut Board,
    pub players: &'a mut [PlayerState],
    /// For each territory, how many of its armies have advanced this turn.
    pub moved: &'a mut [Armies],
}

impl Executor<'_> {
    pub fn execute<C: Chance>(
        &mut self,
        player: PlayerId,
        order: Order,
        chance: &mut C,
    ) -> Result<Executed, C::Error> {
        let at_risk = match order {
            Order::Advance { to, .. }
            | Order::Blockade(to)
            | Order::Bomb(to)
            | Order::Seize(to) => self.board.owner(to),
            _ => None,
        };
        let PlayerState { truces, team, .. } = self.players[player.index()];
        let before = [order.origin(), order.place()].map(|territory| {
            territory.map(|territory| (territory, self.board.occupant(territory)))
        });
        let valid = check(self.board, &truces, player, team, order)
            .and_then(|()| self.check_armies(player, order));
        let outcome = match valid {
            Ok(()) => Ok(self.apply(player, order, chance)?),
            Err(invalid) => Err(invalid),
        };
        if let (Order::Advance { from, to, .. }, Ok(_)) = (order, outcome)
            && self.rules.has_strict_advances
        {
            self.players[player.index()].advances.insert((from, to));
        }
        if let Some(victim) = at_risk.filter(|&owner| !team.contains(owner) && outcome.is_ok()) {
            self.players[victim.index()].was_attacked = true;
        }
        let eliminated = at_risk.filter(|&loser| self.board.standing(loser).territories == 0);
        let [origin, place] = before.map(|before| {
            let (territory, before) = before.filter(|_| outcome.is_ok())?;
            Some(Change { territory, before, after: self.board.occupant(territory) })
        });
        Ok(Executed { player, order, outcome, eliminated, origin, place })
    }

    fn check_armies(&self, player: PlayerId, order: Order) -> Result<(), Invalid> {
        match order {
            Order::Deploy { .. } if self.players[player.index()].pool == 0 => {
                Err(Invalid::EmptyPool)
            }
            Order::Advance { from, to, .. }
                if self.players[player.index()].advances.contains(&(from, to)) =>
            {
                Err(Invalid::RepeatedAdvance)
            }
            Order::Advance { from, .. } | Order::Airlift { from, .. }
                if self.movable(from) == 0 =>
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
            Order::Advance { armies, from, to } if self.is_friendly(player, to) => {
                let armies = armies.of(self.fresh(from));
                self.remove(from, armies);
                Effect::Moved { armies, total: self.add(to, armies, armies) }
            }
            Order::Advance { armies, from, to } => self.attack(player, armies, from, to, chance)?,
            Order::Airlift { armies, from, to } => {
                let armies = armies.of(self.movable(from));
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
            Order::Pick(offer) => {
                self.board.occupy(offer, Some(player), self.rules.start_armies);
                Effect::Picked { armies: self.rules.start_armies }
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
            _ => chance.roll_losses(self.rules.combat, attackers, defenders)?,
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
        let (movable, moved) = (self.movable(territory), self.moved[territory.index()]);
        if self.rules.has_strict_advances {
            movable.saturating_sub(moved)
        } else {
            movable.min(self.board.armies(territory) - moved)
        }
    }

    /// The armies of a territory that need not stay behind.
    fn movable(&self, territory: TerritoryId) -> Armies {
        self.board.armies(territory).saturating_sub(self.rules.combat.garrison())
    }

    fn is_friendly(&self, player: PlayerId, territory: TerritoryId) -> bool {
        self.board
            .owner(territory)
            .is_some_and(|owner| self.players[player.index()].team.contains(owner))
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
}
