//! The evaluation function: the value of the board to one player, in armies, updated
//! incrementally as territories change.

use super::step::{NOBODY, SEATS, SimTerritory, seat};
use super::valuation::{self, Valuation};
use crate::games::warzone::map::{Map, TerritoryId};
use crate::games::warzone::rules::{PlayerId, PlayerView};

/// For putting a player out, and for the card that a conquest earns.
const ELIMINATION: f32 = 30.0;
const NEW_CARD: f32 = 2.5;
/// An army just behind the front, relative to one on it, and what each further step leaves of that.
const REAR: f32 = 0.85;
const FURTHER: f32 = 0.85;
/// The loss for an empty territory that an opponent can attack,
const EXPOSED: f32 = 0.25;
/// and what is added for each army of a bonus that depends on it.
const EXPOSED_BONUS: f32 = 0.15;
/// How quickly a garrison makes that loss shrink.
const GARRISON: f32 = 0.7;
/// The weight of opponents' gains, relative to one's own, when there is one opponent and when there are more.
const SINGLE_OPPONENT_WEIGHT: f32 = 1.1;
const MANY_OPPONENTS_WEIGHT: f32 = 1.0;

pub struct Evaluator<'a> {
    map: &'a Map,
    /// The weight of each seat's gains: 1 for the player, and below 0 for opponents.
    weights: [f32; SEATS],
    /// For each continent, the worth of each number of its territories.
    holdings: Vec<Vec<f32>>,
    infos: Vec<TerritoryInfo>,
}

/// What is known of a territory before the turn.
struct TerritoryInfo {
    owner: u8,
    continent: usize,
    /// To each seat, the worth of an army here if no opponent is near,
    rear: [f32; SEATS],
    /// and the loss if one is and the territory is empty.
    risk: [f32; SEATS],
}

/// A board, with the counts that let a change be evaluated without a walk over the map.
#[derive(Clone)]
pub struct EvalState {
    lands: Vec<SimTerritory>,
    /// For each territory, a byte for each seat: from how many places that seat can enter it.
    near: Vec<u64>,
    /// For each continent, the territories of each seat.
    held: Vec<[u32; SEATS]>,
    territories: [u32; SEATS],
    conquests: [u32; SEATS],
}

impl<'a> Evaluator<'a> {
    pub fn new(view: &PlayerView<'a>, valuation: &Valuation) -> Self {
        let (board, map) = (view.board, view.board.map());
        let mut weights = [0.0; SEATS];
        weights[view.player.index()] = 1.0;
        let opponent_weight = if view.opponents().count() > 1 {
            MANY_OPPONENTS_WEIGHT
        } else {
            SINGLE_OPPONENT_WEIGHT
        };
        for rival in view.opponents() {
            weights[rival.index()] = -opponent_weight * valuation::opponent_share(view, rival);
        }
        // Blockades that wall the opponents off have to be fought like them.
        if view.in_reach().all(|target| board.owner(target).is_none()) {
            weights[usize::from(NOBODY)] = -1.0;
        }
        let mut infos: Vec<_> = map.territories().map(|at| TerritoryInfo::of(view, at)).collect();
        for &(from, to) in valuation.ways() {
            if view.owns(to) && view.targets(to).next().is_none() {
                let own = view.player.index();
                infos[from.index()].rear[own] = FURTHER * infos[to.index()].rear[own];
            }
        }
        let holdings = map.continents().map(|id| map.continent(id)).map(|continent| {
            let counts = 0..=continent.territories().len();
            counts.map(|held| valuation::holding(continent, held)).collect()
        });
        Self { map, weights, holdings: holdings.collect(), infos }
    }

    /// The board before the turn, without its armies.
    pub fn state(&self) -> EvalState {
        let mut state = EvalState {
            lands: vec![SimTerritory::new(None, 0); self.map.len()],
            near: vec![0; self.map.len()],
            held: vec![[0; SEATS]; self.holdings.len()],
            territories: [0; SEATS],
            conquests: [0; SEATS],
        };
        for (at, info) in self.map.territories().zip(&self.infos) {
            state.lands[at.index()].owner = info.owner;
            state.held[info.continent][usize::from(info.owner)] += 1;
            state.territories[usize::from(info.owner)] += 1;
            for other in self.map.neighbours(at) {
                let near = &mut state.near[other.index()];
                *near = near.wrapping_add(mark(info.owner));
            }
        }
        state
    }

    /// Changes one territory, and returns what the player gains by that.
    #[inline(always)]
    pub fn change(&self, state: &mut EvalState, at: TerritoryId, land: SimTerritory) -> f32 {
        let (was, near) = (state.lands[at.index()], state.near[at.index()]);
        state.lands[at.index()] = land;
        let mut gain = self.garrison(at, land, is_exposed(land, near))
            - self.garrison(at, was, is_exposed(was, near));
        if land.owner == was.owner {
            return gain;
        }
        for &other in self.map.neighbours(at) {
            let (there, before) = (state.lands[other.index()], state.near[other.index()]);
            let after = before.wrapping_add(mark(land.owner)).wrapping_sub(mark(was.owner));
            state.near[other.index()] = after;
            let exposed = is_exposed(there, after);
            if exposed != is_exposed(there, before) {
                gain +=
                    self.garrison(other, there, exposed) - self.garrison(other, there, !exposed);
            }
        }
        gain + self.count(state, at, land.owner, 1) + self.count(state, at, was.owner, -1)
    }

    #[inline(always)]
    fn garrison(&self, at: TerritoryId, land: SimTerritory, exposed: bool) -> f32 {
        let (info, owner) = (&self.infos[at.index()], usize::from(land.owner));
        let on_guard = land.armies - info.risk[owner] / (1.0 + GARRISON * land.armies);
        self.weights[owner] * if exposed { on_guard } else { info.rear[owner] * land.armies }
    }

    /// Counts a territory as one more or one less of a seat's.
    #[inline(always)]
    fn count(&self, state: &mut EvalState, at: TerritoryId, owner: u8, change: i32) -> f32 {
        let (info, seat) = (&self.infos[at.index()], usize::from(owner));
        let worth = |state: &EvalState| {
            self.holdings[info.continent][state.held[info.continent][seat] as usize]
                + ELIMINATION * state.territories[seat].min(1) as f32
                + NEW_CARD * state.conquests[seat].min(1) as f32
        };
        let before = worth(state);
        let add = |count: &mut u32, change| *count = count.wrapping_add_signed(change);
        add(&mut state.held[info.continent][seat], change);
        add(&mut state.territories[seat], change);
        add(&mut state.conquests[seat], if owner == info.owner { 0 } else { change });
        self.weights[seat] * (worth(state) - before)
    }
}

impl EvalState {
    pub fn land(&self, at: TerritoryId) -> SimTerritory {
        self.lands[at.index()]
    }
}

impl TerritoryInfo {
    fn of(view: &PlayerView<'_>, at: TerritoryId) -> Self {
        let (board, map) = (view.board, view.board.map());
        let id = map.territory(at).continent();
        let (continent, mut risk) = (map.continent(id), [0.0; SEATS]);
        for player in PlayerId::all(view.turn_order.len()) {
            let share = 1.0 - board.lacks(player, id) as f32 / continent.territories().len() as f32;
            let at_stake = continent.bonus().max(0) as f32 * share * share;
            risk[player.index()] = EXPOSED + EXPOSED_BONUS * at_stake;
        }
        Self { owner: seat(board.owner(at)), continent: id.index(), rear: [REAR; SEATS], risk }
    }
}

/// One in the byte of `EvalState::near` that counts this seat.
fn mark(owner: u8) -> u64 {
    1 << (8 * owner)
}

fn is_exposed(land: SimTerritory, near: u64) -> bool {
    near & !(0xff * mark(land.owner)) != 0
}
