//! Who holds what, with running totals so that no question needs a walk over the map.

use std::sync::Arc;

use super::{Armies, MAX_ARMIES, MAX_PLAYERS, PlayerId};
use crate::games::warzone::map::{ContinentId, Map, TerritoryId};

const MIN_INCOME: i64 = 3;
const TERRITORIES_PER_ARMY: usize = 3;

/// Each territory's owner and armies.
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
}

impl Standing {
    /// Whether the player has lost every territory.
    pub fn is_out(self) -> bool {
        self.territories == 0
    }

    /// What the pool gains at the start of a turn.
    pub fn income(self) -> Armies {
        let earned = (self.territories / TERRITORIES_PER_ARMY) as i64 + self.bonus;
        if self.is_out() { 0 } else { earned.max(MIN_INCOME).unsigned_abs() }
    }
}

impl Board {
    pub(super) fn new(map: Arc<Map>, owners: &[PlayerId]) -> Self {
        let mut board = Self {
            owners: vec![None; map.len()],
            armies: vec![0; map.len()],
            held: vec![[0; MAX_PLAYERS]; map.continents().count()],
            standings: Default::default(),
            map: Arc::clone(&map),
        };
        for (territory, &owner) in map.territories().zip(owners) {
            board.occupy(territory, Some(owner), 0);
        }
        board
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
        self.standings[player.index()]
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
    pub(super) fn occupy(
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

    fn bonus_from(&self, player: PlayerId, continent: ContinentId) -> i64 {
        match self.lacks(player, continent) {
            0 => self.map.continent(continent).bonus().into(),
            _ => 0,
        }
    }
}
