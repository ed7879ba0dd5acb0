//! The evaluation function: the value of the board to one player, in armies, updated
//! incrementally as territories change.

use std::hint::select_unpredictable;

use super::simulator::Objective;
use super::step::{NOBODY, SEATS, SimTerritory, least, one_if, seat};
use super::valuation::{self, STEP_LENGTH, Valuation};
use crate::games::warzone::computer::builder::is_hostile;
use crate::games::warzone::map::{Map, TerritoryId};
use crate::games::warzone::rules::{Fog, PlayerId, PlayerView};

/// For putting a player out, and for a card.
const ELIMINATION: f32 = 30.0;
const NEW_CARD: f32 = 2.5;
/// The weight of opponents' gains, relative to one's own, when there is one opponent and when there are more.
const SINGLE_OPPONENT_WEIGHT: f32 = 1.1;
const MANY_OPPONENTS_WEIGHT: f32 = 1.0;
/// A teammate's gains count for a little less, so that armies are not given away for nothing.
const TEAMMATE_WEIGHT: f32 = 0.95;
/// A neutral army that bars the way to the opponents, relative to one of the player's before it.
const WALL: f32 = 0.8;

pub struct Evaluator<'a> {
    map: &'a Map,
    /// The weight of each seat's gains: 1 for the player, and below 0 for opponents.
    weights: [f32; SEATS],
    /// For each seat, the bytes of `EvalState::near` that count its opponents.
    opponents: [u64; SEATS],
    continents: Vec<ContinentInfo>,
    infos: Vec<TerritoryInfo>,
    land: f32,
    elimination: f32,
    conquest: f32,
    /// The armies that must stay in a territory, which count as part of the land.
    staying: f32,
    garrison: f32,
}

struct ContinentInfo {
    /// The worth of its bonus for each number of territories held,
    bonus: Vec<f32>,
    /// and 1 for each seat that can earn it.
    is_open: [f32; SEATS],
}

/// What is known of a territory before the turn.
struct TerritoryInfo {
    owner: u8,
    is_goal: bool,
    continent: usize,
    /// By seat, with its weight applied: the worth of an army here, for each `Exposure`,
    army: [[f32; 3]; SEATS],
    /// and the loss if an opponent is near and the territory is empty.
    risk: [f32; SEATS],
}

/// What a territory lies next to.
#[derive(Clone, Copy, PartialEq)]
enum Exposure {
    Rear,
    /// A neutral that is worth taking, and no opponent.
    Neutral,
    Opponent,
}

/// A board, with the counts that let a change be evaluated without a walk over the map.
#[derive(Clone)]
pub struct EvalState {
    lands: Vec<SimTerritory>,
    /// For each territory, a byte for each seat: from how many places that seat can enter it.
    /// Of the neutrals only goals are counted.
    near: Vec<u64>,
    /// For each continent, the territories of each seat.
    held: Vec<[u32; SEATS]>,
    territories: [u32; SEATS],
    conquests: [u32; SEATS],
}

impl<'a> Evaluator<'a> {
    pub fn new(view: &PlayerView<'a>, valuation: &Valuation) -> Self {
        let (map, tuned, weights) =
            (view.board.map(), &valuation.weights, seat_weights(view, opponent_weight));
        let players = || PlayerId::all(view.turn_order.len());
        let mut opponents = [0; SEATS];
        for player in players() {
            let team = view.rules.teams.team_of(player);
            let others = players().filter(|&other| !team.contains(other));
            opponents[player.index()] = others.map(|other| 0xff << (8 * other.index())).sum();
        }
        let continent = |id| {
            let (continent, mut is_open) = (map.continent(id), [0.0; SEATS]);
            for player in players().filter(|&player| valuation::can_complete(view, player, id)) {
                is_open[player.index()] = 1.0;
            }
            let counts = 0..=continent.territories().len();
            ContinentInfo {
                bonus: counts.map(|held| tuned.bonus(continent, held)).collect(),
                is_open,
            }
        };
        let conquests_per_card = view.rules.card_rate.conquests_per_card();
        Self {
            map,
            weights,
            opponents,
            continents: map.continents().map(continent).collect(),
            infos: TerritoryInfo::all(view, valuation, &weights),
            land: tuned.land,
            // The last territory in sight need not be the last that an opponent has.
            elimination: if view.rules.fog == Fog::Normal { 0.0 } else { ELIMINATION },
            conquest: conquests_per_card.map_or(0.0, |conquests| NEW_CARD / f32::from(conquests)),
            staying: view.rules.combat.garrison() as f32,
            garrison: tuned.garrison,
        }
    }

    /// The board before the turn, without its armies.
    pub fn state(&self) -> EvalState {
        let mut state = EvalState {
            lands: vec![SimTerritory::new(None, 0); self.map.len()],
            near: vec![0; self.map.len()],
            held: vec![[0; SEATS]; self.continents.len()],
            territories: [0; SEATS],
            conquests: [0; SEATS],
        };
        for (at, info) in self.map.territories().zip(&self.infos) {
            state.lands[at.index()].owner = info.owner;
            state.held[info.continent][usize::from(info.owner)] += 1;
            state.territories[usize::from(info.owner)] += 1;
            for other in self.map.neighbours(at) {
                let near = &mut state.near[other.index()];
                *near = near.wrapping_add(info.mark(info.owner));
            }
        }
        state
    }

    /// Changes one territory, and returns what the player gains by that.
    #[inline(always)]
    pub fn change(&self, state: &mut EvalState, at: TerritoryId, land: SimTerritory) -> f32 {
        let (was, near) = (state.lands[at.index()], state.near[at.index()]);
        state.lands[at.index()] = land;
        let mut gain = self.armies(at, land, self.exposure(land, near))
            - self.armies(at, was, self.exposure(was, near));
        if land.owner == was.owner {
            return gain;
        }
        let info = &self.infos[at.index()];
        let difference = info.mark(land.owner).wrapping_sub(info.mark(was.owner));
        for &other in self.map.neighbours(at) {
            let (there, near) = (state.lands[other.index()], &mut state.near[other.index()]);
            let before = self.exposure(there, *near);
            *near = near.wrapping_add(difference);
            let after = self.exposure(there, *near);
            if after != before {
                gain += self.armies(other, there, after) - self.armies(other, there, before);
            }
        }
        gain + self.count(state, at, land.owner, 1) + self.count(state, at, was.owner, -1)
    }

    #[inline(always)]
    fn exposure(&self, land: SimTerritory, near: u64) -> Exposure {
        let is_exposed = near & self.opponents[usize::from(land.owner)] != 0;
        let calm =
            select_unpredictable(near >> (8 * NOBODY) != 0, Exposure::Neutral, Exposure::Rear);
        select_unpredictable(is_exposed, Exposure::Opponent, calm)
    }

    /// The worth of the armies in a territory, less the risk of losing it.
    #[inline(always)]
    fn armies(&self, at: TerritoryId, land: SimTerritory, exposure: Exposure) -> f32 {
        let (info, owner) = (&self.infos[at.index()], usize::from(land.owner));
        let movable = land.armies - least(land.armies, self.staying);
        let risk = info.risk[owner] * one_if(exposure == Exposure::Opponent);
        info.army[owner][exposure as usize] * movable - risk / (1.0 + self.garrison * movable)
    }

    /// Counts a territory as one more or one less of a seat's.
    #[inline(always)]
    fn count(&self, state: &mut EvalState, at: TerritoryId, owner: u8, change: i32) -> f32 {
        let (info, seat) = (&self.infos[at.index()], usize::from(owner));
        let continent = &self.continents[info.continent];
        let worth = |state: &EvalState| {
            continent.is_open[seat] * continent.bonus[state.held[info.continent][seat] as usize]
                + self.elimination * state.territories[seat].min(1) as f32
                + self.conquest * state.conquests[seat].min(1) as f32
        };
        let before = worth(state);
        let add = |count: &mut u32, change| *count = count.wrapping_add_signed(change);
        add(&mut state.held[info.continent][seat], change);
        add(&mut state.territories[seat], change);
        add(&mut state.conquests[seat], if owner == info.owner { 0 } else { change });
        self.weights[seat] * (worth(state) - before + self.land * change as f32)
    }
}

/// The boards on which the scenarios end.
pub struct Outcomes<'a> {
    evaluator: &'a Evaluator<'a>,
    pub ends: Vec<EvalState>,
    /// What the changes on trial have gained, and what they have replaced.
    gain: f32,
    replaced: Vec<(TerritoryId, SimTerritory)>,
}

impl<'a> Outcomes<'a> {
    pub fn new(evaluator: &'a Evaluator<'a>, scenarios: usize) -> Self {
        let ends = vec![evaluator.state(); scenarios];
        Self { evaluator, ends, gain: 0.0, replaced: Vec::new() }
    }
}

impl Objective for Outcomes<'_> {
    const BATCH: usize = 1;

    #[inline(always)]
    fn set(&mut self, scenario: usize, at: TerritoryId, land: SimTerritory) {
        let end = &mut self.ends[scenario];
        self.replaced.push((at, end.land(at)));
        self.gain += self.evaluator.change(end, at, land);
    }

    fn try_out(&mut self, scenario: usize) -> f32 {
        for (at, was) in self.replaced.drain(..) {
            self.evaluator.change(&mut self.ends[scenario], at, was);
        }
        std::mem::take(&mut self.gain)
    }

    fn keep(&mut self, _scenario: usize) {
        self.replaced.clear();
        self.gain = 0.0;
    }
}

impl EvalState {
    pub fn land(&self, at: TerritoryId) -> SimTerritory {
        self.lands[at.index()]
    }
}

impl TerritoryInfo {
    fn all(view: &PlayerView<'_>, valuation: &Valuation, weights: &[f32; SEATS]) -> Vec<Self> {
        let territories = view.board.map().territories();
        let mut infos: Vec<_> =
            territories.map(|at| Self::of(view, valuation, weights, at)).collect();
        let is_in_contact = view.in_reach().any(|target| is_hostile(view, target));
        for route in valuation.routes() {
            let steps_behind = (route.length as f32 / STEP_LENGTH as f32 - 2.0).max(0.0);
            let share = valuation.weights.further.powf(steps_behind);
            for player in view.team.iter() {
                infos[route.from.index()].army[player.index()][Exposure::Rear as usize] *= share;
            }
            // Neutrals that wall the opponents off have to be fought like them.
            if !is_in_contact && view.owns(route.from) && !valuation.is_goal(route.to) {
                infos[route.to.index()].army[usize::from(NOBODY)] = [-WALL * share; 3];
            }
        }
        infos
    }

    fn of(
        view: &PlayerView<'_>,
        valuation: &Valuation,
        weights: &[f32; SEATS],
        at: TerritoryId,
    ) -> Self {
        let (board, map, tuned) = (view.board, view.board.map(), &valuation.weights);
        let id = map.territory(at).continent();
        let (continent, mut risk) = (map.continent(id), [0.0; SEATS]);
        for player in PlayerId::all(view.turn_order.len()) {
            let share = 1.0 - board.lacks(player, id) as f32 / continent.territories().len() as f32;
            let at_stake = continent.bonus().max(0) as f32 * share * share;
            risk[player.index()] =
                weights[player.index()] * (tuned.exposed + tuned.exposed_bonus * at_stake);
        }
        Self {
            owner: seat(board.owner(at)),
            is_goal: valuation.is_goal(at),
            continent: id.index(),
            army: weights.map(|weight| [tuned.rear, tuned.expanding, 1.0].map(|it| weight * it)),
            risk,
        }
    }

    /// One in the byte of `EvalState::near` that counts this seat.
    fn mark(&self, owner: u8) -> u64 {
        u64::from(owner != NOBODY || self.is_goal) << (8 * owner)
    }
}

fn opponent_weight(teams: usize) -> f32 {
    if teams > 1 { MANY_OPPONENTS_WEIGHT } else { SINGLE_OPPONENT_WEIGHT }
}

/// The weight of each seat's gains. `against` gives that of so many opposing teams together.
pub fn seat_weights(view: &PlayerView<'_>, against: impl Fn(usize) -> f32) -> [f32; SEATS] {
    let mut weights = [0.0; SEATS];
    for teammate in view.team.iter() {
        weights[teammate.index()] = if teammate == view.player { 1.0 } else { TEAMMATE_WEIGHT };
    }
    // Opposing teams share one weight among them.
    let mut teams: Vec<_> = view.opponents().map(|rival| view.rules.teams.number(rival)).collect();
    let opponents = teams.len() as f32;
    teams.sort_unstable();
    teams.dedup();
    let weight = against(teams.len());
    let team_size = opponents / teams.len() as f32;
    for rival in view.opponents() {
        weights[rival.index()] = -weight * team_size * valuation::opponent_share(view, rival);
    }
    weights
}
