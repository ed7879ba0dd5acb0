//! What each team knows of the board under fog, kept up to date order by order.

use super::board::Board;
use super::options::{Fog, Rules};
use super::player::{PlayerId, PlayerSet};
use crate::games::warzone::map::{Map, TerritoryId};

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

/// The board as a team, or an onlooker, knows it.
#[derive(Clone, Debug)]
pub struct Knowledge {
    team: PlayerSet,
    fog: Fog,
    /// Each territory as it was last seen, or else as the rules set it up.
    board: Board,
    /// For each territory, how many of the team's territories are it or next to it.
    watchers: Vec<u32>,
    /// For each territory, the last turn in which it was in full sight.
    last_seen: Vec<Option<u32>>,
}

impl Knowledge {
    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn sight(&self, territory: TerritoryId) -> Sight {
        match self.fog {
            _ if self.watchers[territory.index()] > 0 => Sight::Full,
            Fog::None => Sight::Full,
            Fog::Light => Sight::Owner,
            Fog::Normal => Sight::Hidden,
        }
    }

    /// The turn in which a territory that is out of sight was last seen, if it ever was.
    pub fn last_seen(&self, territory: TerritoryId) -> Option<u32> {
        self.last_seen[territory.index()].filter(|_| self.sight(territory) != Sight::Full)
    }

    /// Copies from `truth` what can be seen of a territory.
    fn look_at(&mut self, territory: TerritoryId, truth: &Board) {
        let armies = match self.sight(territory) {
            Sight::Full => truth.armies(territory),
            Sight::Owner => self.board.armies(territory),
            Sight::Hidden => return,
        };
        self.board.occupy(territory, truth.owner(territory), armies);
    }

    fn observe(
        &mut self,
        territory: TerritoryId,
        former_owner: Option<PlayerId>,
        truth: &Board,
        turn: u32,
    ) {
        // A territory that is lost is seen as it falls.
        self.look_at(territory, truth);
        let is_ours =
            |owner: Option<PlayerId>| owner.is_some_and(|owner| self.team.contains(owner));
        match (is_ours(former_owner), is_ours(truth.owner(territory))) {
            (false, true) => {
                for near in surroundings(truth.map(), territory) {
                    self.watchers[near.index()] += 1;
                    self.look_at(near, truth);
                }
            }
            (true, false) => {
                for near in surroundings(truth.map(), territory) {
                    self.watchers[near.index()] -= 1;
                    self.last_seen[near.index()] = Some(turn);
                }
            }
            _ => {}
        }
    }
}

/// A territory, and those across its borders in either direction. Some come twice.
fn surroundings(map: &Map, territory: TerritoryId) -> impl Iterator<Item = TerritoryId> {
    let across = map.neighbours(territory).iter().chain(map.approaches(territory));
    across.copied().chain([territory])
}

/// The knowledge of every team and of an onlooker. It is empty without fog.
#[derive(Clone, Debug, Default)]
pub struct FogOfWar(Vec<Knowledge>);

impl FogOfWar {
    /// `empty` is the board before anyone has a territory, which is no secret.
    pub fn new(rules: &Rules, players: usize, empty: &Board) -> Self {
        if rules.fog == Fog::None {
            return Self::default();
        }
        let mut teams: Vec<_> =
            PlayerId::all(players).map(|player| rules.teams.team_of(player)).collect();
        teams.dedup();
        let knowledge = teams.into_iter().chain([PlayerSet::EMPTY]).map(|team| Knowledge {
            team,
            fog: rules.fog,
            board: empty.clone(),
            watchers: vec![0; empty.map().len()],
            last_seen: vec![None; empty.map().len()],
        });
        Self(knowledge.collect())
    }

    pub fn is_clear(&self) -> bool {
        self.0.is_empty()
    }

    /// What a player, or else an onlooker, knows; `None` if that is everything.
    pub fn knowledge(&self, player: Option<PlayerId>) -> Option<&Knowledge> {
        let own = player.and_then(|player| self.0.iter().find(|known| known.team.contains(player)));
        own.or(self.0.last())
    }

    /// The players who have a territory in full sight.
    pub fn watchers_of(&self, territory: TerritoryId) -> PlayerSet {
        let watching = self.0.iter().filter(|known| known.sight(territory) == Sight::Full);
        watching.fold(PlayerSet::EMPTY, |players, known| players | known.team)
    }

    /// Takes in a change to one territory of `truth`.
    pub fn observe(
        &mut self,
        territory: TerritoryId,
        former_owner: Option<PlayerId>,
        truth: &Board,
        turn: u32,
    ) {
        for known in &mut self.0 {
            known.observe(territory, former_owner, truth, turn);
        }
    }

    /// Everyone learns when a player is out, and so holds nothing.
    pub fn eliminate(&mut self, player: PlayerId) {
        for known in &mut self.0 {
            known.board.eliminate(player);
        }
    }
}
