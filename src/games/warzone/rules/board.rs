//! Who holds what, with running totals so that no question needs a walk over the map.

use std::sync::Arc;

use super::options::{Income, Rules};
use super::{Armies, MAX_ARMIES, MAX_PLAYERS, PlayerId};
use crate::games::warzone::map::{ContinentId, Map, TerritoryId};

const MIN_INCOME: i64 = 3;
const TERRITORIES_PER_ARMY: usize = 3;

/// Each territory's owner and armies. A view under fog has them as they were last seen.
///
/// A method that takes an id may panic if the id comes from another map.
#[derive(Clone, Debug)]
pub struct Board {
    map: Arc<Map>,
    owners: Vec<Option<PlayerId>>,
    armies: Vec<Armies>,
    /// For each continent, how many of its territories each seat holds.
    held: Vec<[usize; MAX_PLAYERS]>,
    standings: [Standing; MAX_PLAYERS],
    income: Income,
}

/// Who holds a territory, and with how many armies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupant {
    pub owner: Option<PlayerId>,
    pub armies: Armies,
}

/// One player's totals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// How many are held.
    pub territories: usize,
    /// On the board; the pool is not counted.
    pub armies: Armies,
    /// The sum of the bonuses of whole continents.
    pub bonus: i64,
    income: Armies,
    is_in: bool,
}

impl Standing {
    /// Whether the player has lost every territory, or has resigned.
    pub fn is_out(self) -> bool {
        !self.is_in
    }

    /// What the pool gains at the start of a turn.
    pub fn income(self) -> Armies {
        self.income
    }
}

impl Income {
    pub fn of(self, territories: usize, bonus: i64) -> Armies {
        let (earned, least) = match self {
            Self::Territories => ((territories / TERRITORIES_PER_ARMY) as i64, MIN_INCOME),
            Self::Base(base) => (base.into(), base.into()),
        };
        (earned + bonus).max(least).unsigned_abs()
    }
}

impl Board {
    /// The board before anyone has a territory.
    pub(super) fn neutral(map: Arc<Map>, rules: &Rules, players: usize) -> Self {
        Self {
            owners: vec![None; map.len()],
            armies: vec![rules.neutral_armies; map.len()],
            held: vec![[0; MAX_PLAYERS]; map.continents().count()],
            standings: std::array::from_fn(|seat| Standing {
                is_in: seat < players,
                ..Standing::default()
            }),
            income: rules.income,
            map,
        }
    }

    /// The map that the game is played on.
    pub fn map(&self) -> &Map {
        &self.map
    }

    pub(crate) fn shared_map(&self) -> &Arc<Map> {
        &self.map
    }

    /// Who holds a territory; `None` if it is neutral, as after a blockade.
    pub fn owner(&self, territory: TerritoryId) -> Option<PlayerId> {
        self.owners[territory.index()]
    }

    /// Whether `player` holds `territory`.
    pub fn owns(&self, player: PlayerId, territory: TerritoryId) -> bool {
        self.owner(territory) == Some(player)
    }

    /// The armies in a territory.
    pub fn armies(&self, territory: TerritoryId) -> Armies {
        self.armies[territory.index()]
    }

    /// A player's totals.
    pub fn standing(&self, player: PlayerId) -> Standing {
        let standing = self.standings[player.index()];
        let income =
            if standing.is_in { self.income.of(standing.territories, standing.bonus) } else { 0 };
        Standing { income, ..standing }
    }

    pub(crate) fn occupant(&self, territory: TerritoryId) -> Occupant {
        Occupant { owner: self.owner(territory), armies: self.armies(territory) }
    }

    /// A player's territories, in the order of the map.
    pub fn territories_of(&self, player: PlayerId) -> impl Iterator<Item = TerritoryId> {
        self.map.territories().filter(move |&territory| self.owns(player, territory))
    }

    /// How many territories `player` lacks to hold the whole of `continent`.
    pub fn lacks(&self, player: PlayerId, continent: ContinentId) -> usize {
        self.map.continent(continent).territories().len()
            - self.held[continent.index()][player.index()]
    }

    pub(super) fn all_armies(&self) -> &[Armies] {
        &self.armies
    }

    pub(super) fn set_armies(&mut self, territory: TerritoryId, armies: Armies) {
        let armies = armies.min(MAX_ARMIES);
        let before = std::mem::replace(&mut self.armies[territory.index()], armies);
        if let Some(owner) = self.owner(territory) {
            let total = &mut self.standings[owner.index()].armies;
            *total = *total - before + armies;
        }
    }

    /// Gives a territory a new owner, with `armies` in place of those that were there.
    pub(crate) fn occupy(
        &mut self,
        territory: TerritoryId,
        owner: Option<PlayerId>,
        armies: Armies,
    ) {
        self.set_armies(territory, 0);
        let continent = self.map.territory(territory).continent();
        if let Some(loser) = std::mem::replace(&mut self.owners[territory.index()], owner) {
            self.standings[loser.index()].bonus -= self.bonus_from(loser, continent);
            self.standings[loser.index()].territories -= 1;
            self.held[continent.index()][loser.index()] -= 1;
        }
        if let Some(winner) = owner {
            self.held[continent.index()][winner.index()] += 1;
            self.standings[winner.index()].territories += 1;
            self.standings[winner.index()].bonus += self.bonus_from(winner, continent);
        }
        self.set_armies(territory, armies);
    }

    /// Marks a player as out. Any territories that still show as theirs become neutral.
    pub(super) fn eliminate(&mut self, player: PlayerId) {
        self.standings[player.index()].is_in = false;
        if self.standings[player.index()].territories > 0 {
            for territory in Vec::from_iter(self.territories_of(player)) {
                self.occupy(territory, None, self.armies(territory));
            }
        }
    }

    fn bonus_from(&self, player: PlayerId, continent: ContinentId) -> i64 {
        match self.lacks(player, continent) {
            0 => self.map.continent(continent).bonus().into(),
            _ => 0,
        }
    }
}
