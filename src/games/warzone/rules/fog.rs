//! What each team knows of the board under fog, kept up to date order by order.

use super::board::Board;
use super::effect::Executed;
use super::options::{Fog, Rules};
use super::order::Order;
use super::player::{PlayerId, PlayerSet};
use super::sighting::{Appearance, MapChange, Sight, Sighting, as_carried_out};
use crate::games::warzone::map::{Map, TerritoryId};

/// The board as a team, or an onlooker, knows it.
#[derive(Clone, Debug)]
pub struct Knowledge {
    team: PlayerSet,
    fog: Fog,
    reveals_orders: bool,
    /// Each territory as it was last seen, or else as the rules set it up.
    board: Board,
    /// For each territory, how many of the team's territories are it or next to it.
    watchers: Vec<u32>,
    /// For each territory, the last turn in which it was in full sight.
    last_seen: Vec<Option<u32>>,
    /// What was seen of the latest order or resignation, and what that did to the map.
    sightings: Vec<Sighting>,
    changes: Vec<MapChange>,
    /// The opponents' orders that the rules have revealed since the lists last closed.
    seen_orders: Vec<(PlayerId, Order)>,
}

impl Knowledge {
    /// It is empty for an onlooker.
    pub fn team(&self) -> PlayerSet {
        self.team
    }

    pub fn sightings(&self) -> &[Sighting] {
        &self.sightings
    }

    pub fn changes(&self) -> &[MapChange] {
        &self.changes
    }

    pub fn seen_orders(&self) -> &[(PlayerId, Order)] {
        &self.seen_orders
    }

    pub fn appearance(&self, territory: TerritoryId) -> Appearance {
        Appearance {
            sight: self.sight(territory),
            is_remembered: self.last_seen(territory).is_some(),
            ..self.board.occupant(territory).into()
        }
    }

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

    /// Copies a territory from `truth`, whether it is in sight or not.
    fn disclose(&mut self, territory: TerritoryId, truth: &Board, turn: u32) {
        self.change(territory, |known| {
            known.board.occupy(territory, truth.owner(territory), truth.armies(territory));
            known.last_seen[territory.index()] = Some(turn);
        });
    }

    /// Makes a change to what is known of one territory, and logs it.
    fn change(&mut self, territory: TerritoryId, change: impl FnOnce(&mut Self)) {
        let before = self.appearance(territory);
        change(self);
        let after = self.appearance(territory);
        if before != after {
            self.changes.push(MapChange { territory, before, after });
        }
    }

    /// Takes in a change to one territory of `truth`.
    fn observe(
        &mut self,
        territory: TerritoryId,
        former_owner: Option<PlayerId>,
        truth: &Board,
        turn: u32,
    ) {
        // A territory that is lost is seen as it falls.
        self.change(territory, |known| known.look_at(territory, truth));
        let is_ours =
            |owner: Option<PlayerId>| owner.is_some_and(|owner| self.team.contains(owner));
        let (was_ours, is_ours) = (is_ours(former_owner), is_ours(truth.owner(territory)));
        if was_ours == is_ours {
            return;
        }
        for near in surroundings(truth.map(), territory) {
            self.change(near, |known| {
                if is_ours {
                    known.watchers[near.index()] += 1;
                    known.look_at(near, truth);
                } else {
                    known.watchers[near.index()] -= 1;
                    known.last_seen[near.index()] = Some(turn);
                }
            });
        }
    }

    fn witness(&mut self, executed: &Executed, truth: &Board, turn: u32) {
        let is_party = self.team.contains(executed.player)
            || matches!(executed.order, Order::Negotiate(other) if self.team.contains(other));
        let is_revealed = self.reveals_orders
            && executed.changes().any(|it| turn == 0 || self.sight(it.territory) == Sight::Full);
        let mut sightings = std::mem::take(&mut self.sightings);
        if is_party {
            sightings.extend(Sighting::whole(executed));
        } else if is_revealed && let Ok(effect) = executed.outcome {
            let (player, order) = (executed.player, as_carried_out(executed.order, effect));
            sightings.push(Sighting::Order { player, order, effect });
            match order {
                Order::Pick(start) => self.disclose(start, truth, turn),
                _ => self.seen_orders.push((player, order)),
            }
        } else {
            sightings.extend(Sighting::by_others(executed, |territory| self.sight(territory)));
        }
        self.sightings = sightings;
        for change in executed.changes() {
            self.observe(change.territory, change.before.owner, truth, turn);
        }
        if let Some(loser) = executed.eliminated {
            self.eliminate(loser, Sighting::Elimination(loser));
        }
    }

    /// Everyone learns when a player is out, and so holds nothing.
    fn eliminate(&mut self, player: PlayerId, how: Sighting) {
        for territory in Vec::from_iter(self.board.territories_of(player)) {
            let armies = self.board.armies(territory);
            self.change(territory, |known| known.board.occupy(territory, None, armies));
        }
        self.board.eliminate(player);
        self.sightings.push(how);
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
            reveals_orders: rules.reveals_orders,
            board: empty.clone(),
            watchers: vec![0; empty.map().len()],
            last_seen: vec![None; empty.map().len()],
            sightings: Vec::new(),
            changes: Vec::new(),
            seen_orders: Vec::new(),
        });
        Self(knowledge.collect())
    }

    pub fn is_clear(&self) -> bool {
        self.0.is_empty()
    }

    /// Each team's knowledge, and last an onlooker's.
    pub fn all(&self) -> &[Knowledge] {
        &self.0
    }

    /// The place in [`Self::all`] of a player, or else of an onlooker.
    pub fn index_of(&self, player: Option<PlayerId>) -> Option<usize> {
        let own = player.and_then(|own| self.0.iter().position(|known| known.team.contains(own)));
        own.or(self.0.len().checked_sub(1))
    }

    /// What a player, or else an onlooker, knows; `None` if that is everything.
    pub fn knowledge(&self, player: Option<PlayerId>) -> Option<&Knowledge> {
        self.index_of(player).map(|index| &self.0[index])
    }

    /// Whether `player` saw all of the latest order.
    pub fn showed_whole_order(&self, player: PlayerId) -> bool {
        self.knowledge(Some(player))
            .is_none_or(|known| matches!(known.sightings.first(), Some(Sighting::Order { .. })))
    }

    /// Takes in a territory that has been dealt.
    pub fn observe_deal(&mut self, territory: TerritoryId, truth: &Board) {
        for known in self.begin_step() {
            known.observe(territory, None, truth, 0);
        }
    }

    /// Takes in an order that has just run.
    pub fn observe_order(&mut self, executed: &Executed, truth: &Board, turn: u32) {
        for known in self.begin_step() {
            known.witness(executed, truth, turn);
        }
    }

    /// Takes in that `player` has just given up `territories`.
    pub fn observe_resignation(
        &mut self,
        player: PlayerId,
        territories: &[TerritoryId],
        truth: &Board,
        turn: u32,
    ) {
        for known in self.begin_step() {
            for &territory in territories {
                known.observe(territory, Some(player), truth, turn);
            }
            known.eliminate(player, Sighting::Resignation(player));
        }
    }

    /// Takes in what someone else's referee says of a territory, in sight or not.
    pub fn observe_report(
        &mut self,
        territory: TerritoryId,
        former_owner: Option<PlayerId>,
        truth: &Board,
        turn: u32,
    ) {
        for known in self.begin_step() {
            known.observe(territory, former_owner, truth, turn);
            known.disclose(territory, truth, turn);
        }
    }

    /// Replaces the orders that each team remembers with those of `orders` that are not its own.
    pub fn set_seen_orders(&mut self, orders: &[(PlayerId, Order)]) {
        for known in &mut self.0 {
            let others = orders.iter().filter(|(player, _)| !known.team.contains(*player));
            known.seen_orders = others.copied().collect();
        }
    }

    fn begin_step(&mut self) -> &mut [Knowledge] {
        for known in &mut self.0 {
            known.sightings.clear();
            known.changes.clear();
        }
        &mut self.0
    }
}
