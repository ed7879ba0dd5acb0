//! The evaluation function: what a board promises one player over the next turns, in armies.
//!
//! It adds up each territory's armies, less the risk of losing them next turn, and each
//! continent's bonus, discounted by the time to complete it and the risk of having it broken.
//! Every formula works on several scenarios at once.

mod attraction;
mod batch;

use super::lanes::Lanes;
use super::weights::Weights;
use crate::games::warzone::computer::expert::evaluator::seat_weights;
use crate::games::warzone::computer::expert::step::{float, seat};
use crate::games::warzone::computer::expert::valuation::can_complete;
use crate::games::warzone::computer::routes::steps_to;
use crate::games::warzone::map::{ContinentId, Map, TerritoryId};
use crate::games::warzone::rules::{ATTACKER_HITS, DEFENDER_HITS, PlayerId, PlayerView};
use attraction::Attraction;
pub use batch::{Batch, MOST_ARMIES};

/// The player's team is side 0, and all opponents are side 1.
pub const SIDES: [usize; 2] = [0, 1];
/// Added to every defence, so that an empty territory is not lost for certain.
const BASE_DEFENCE: f32 = 0.5;
/// The armies of a territory beyond so many are of use only against opponents.
const SMALL_ARMY: f32 = 10.0;
/// A player who is more steps than this from a continent has no prospect of it.
const FURTHEST_PROSPECT: u32 = 4;

pub struct Evaluator<'a> {
    pub map: &'a Map,
    pub weights: Weights,
    pub players: Vec<Player>,
    pub continents: Vec<ContinentInfo>,
    pub attraction: Attraction,
    /// For each territory, the continents that it is in or can enter.
    pub touches: Vec<Vec<ContinentId>>,
    garrison: f32,
}

#[derive(Clone, Copy)]
pub struct Player {
    pub id: PlayerId,
    pub side: usize,
    seat: f32,
    /// The weight of its gains: 1 for the evaluator's player, and below 0 for opponents.
    weight: f32,
    income: f32,
    /// The part of that which one border can count on.
    reserve: f32,
    /// How far its unfinished continents compete for its income: 0 if it can afford them all.
    focus: f32,
}

pub struct ContinentInfo {
    /// The territories outside from which it can be entered.
    surroundings: Vec<TerritoryId>,
    pub claims: Vec<Claim>,
}

/// A player who may come to hold a continent.
pub struct Claim {
    pub player: Player,
    /// The part of the discount's exponent that this turn's orders do not change.
    delay: f32,
    /// The continent's worth to that player before the turn, and the armies that it will cost.
    pub worth: f32,
    pub cost: f32,
}

/// What follows from a territory's owner and armies alone. Arrays are by side.
#[derive(Clone, Copy, Default)]
pub struct Holding {
    pub owner: Lanes,
    pub armies: Lanes,
    weight: Lanes,
    movable: Lanes,
    is_held: [Lanes; 2],
    /// The square of the movable armies, and the owner's reserve.
    squares: [Lanes; 2],
    income: [Lanes; 2],
    attraction: [Lanes; 2],
}

/// What follows from its neighbours too.
#[derive(Clone, Copy, Default)]
pub struct Threats {
    /// The armies that can enter it. Several armies count for less than their sum.
    force: [Lanes; 2],
    /// 1 if the side has no territory from which to enter it.
    is_out_of_reach: [Lanes; 2],
    /// The chance that the side could take it next turn.
    capture: [Lanes; 2],
    /// Its movable armies, if they have anything to attack.
    at_hand: Lanes,
    pub value: Lanes,
}

/// What a continent is worth to one player.
struct Appraisal {
    /// One of these two is 0.
    whole: Lanes,
    prospect: Lanes,
    /// The armies that it will take to complete.
    cost: Lanes,
}

/// Of one continent, or of several together.
#[derive(Clone, Copy, Default)]
pub struct ContinentValue {
    sum: Lanes,
    /// By side. Prospects that compete for one income are added as squares, so the best counts most.
    squares: [Lanes; 2],
}

impl ContinentValue {
    pub fn add(&mut self, other: &Self, sign: f32) {
        self.sum += other.sum * sign;
        for side in SIDES {
            self.squares[side] += other.squares[side] * sign;
        }
    }

    pub fn total(&self) -> Lanes {
        self.sum + self.squares[0].max(0.0).sqrt() - self.squares[1].max(0.0).sqrt()
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(view: &PlayerView<'a>, mut weights: Weights) -> Self {
        let (board, map) = (view.board, view.board.map());
        let seat_weights = seat_weights(view, |_| weights.rivalry);
        let neutrals = map.territories().filter(|&at| board.owner(at).is_none()).count();
        weights.bonus_turns += weights.expansion_turns * neutrals as f32 / map.len() as f32;
        let income = |id| float(board.standing(id).income().max(1));
        let alive = view.turn_order.iter().filter(|&&id| board.standing(id).territories > 0);
        let players = Vec::from_iter(alive.map(|&id| Player {
            id,
            side: usize::from(!view.team.contains(id)),
            seat: seat(Some(id)).into(),
            weight: seat_weights[id.index()],
            reserve: income(id) / (1.0 + weights.front_sharing * front_length(view, id) as f32),
            income: income(id),
            focus: weights.focus_income / (weights.focus_income + income(id)),
        }));
        let continents = Vec::from_iter(map.continents().map(|id| ContinentInfo::of(map, id)));
        let mut touches = vec![Vec::new(); map.len()];
        for id in map.continents().filter(|&id| map.continent(id).bonus() > 0) {
            for at in
                map.continent(id).territories().iter().chain(&continents[id.index()].surroundings)
            {
                touches[at.index()].push(id);
            }
        }
        let (attraction, garrison) = (Attraction::even(map), float(view.rules.combat.garrison()));
        let mut evaluator =
            Self { map, weights, players, continents, attraction, touches, garrison };
        evaluator.add_claims(view);
        let present = Batch::of(&evaluator, board);
        evaluator.appraise_claims(&present);
        evaluator.queue_claims();
        evaluator.appraise_claims(&present);
        evaluator.attraction = Attraction::new(view, &evaluator);
        evaluator
    }

    fn add_claims(&mut self, view: &PlayerView<'_>) {
        for &player in &self.players {
            let steps = steps_to(self.map, &Vec::from_iter(view.board.territories_of(player.id)));
            for id in self.map.continents() {
                let continent = self.map.continent(id);
                let nearest = continent.territories().iter().map(|at| steps[at.index()]).min();
                if let Some(steps @ ..=FURTHEST_PROSPECT) = nearest
                    && continent.bonus() > 0
                    && can_complete(view, player.id, id)
                {
                    let walk = self.weights.distance_delay * steps.saturating_sub(1) as f32;
                    let delay = self.weights.delay + walk;
                    self.continents[id.index()].claims.push(Claim {
                        player,
                        delay,
                        worth: 0.0,
                        cost: 0.0,
                    });
                }
            }
        }
    }

    fn appraise_claims(&mut self, present: &Batch) {
        for id in self.map.continents() {
            for place in 0..self.continents[id.index()].claims.len() {
                let Appraisal { whole, prospect, cost } =
                    self.claim(present, id, &self.continents[id.index()].claims[place]);
                let claim = &mut self.continents[id.index()].claims[place];
                claim.worth = (whole + prospect).0[0];
                claim.cost = cost.0[0];
            }
        }
    }

    /// Each player's income goes first to the continent that is worth most for its cost, so the
    /// others have to wait.
    fn queue_claims(&mut self) {
        for player in &self.players {
            let claims = self.continents.iter_mut().flat_map(|continent| &mut continent.claims);
            let mut queue =
                Vec::from_iter(claims.filter(|it| it.player.id == player.id && it.cost > 0.0));
            queue.sort_by(|a, b| (b.worth / b.cost).total_cmp(&(a.worth / a.cost)));
            let mut turns = 0.0;
            for claim in queue {
                claim.delay += self.weights.queue_delay * turns;
                turns += claim.cost / player.income;
            }
        }
    }

    #[inline(always)]
    pub fn holding(&self, at: TerritoryId, owner: Lanes, armies: Lanes) -> Holding {
        let movable = (armies - self.garrison).max(0.0);
        let mut holding = Holding { owner, armies, movable, ..Holding::default() };
        for player in &self.players {
            let owns = owner.equals(player.seat);
            holding.weight += owns * player.weight;
            holding.is_held[player.side] += owns;
            holding.income[player.side] += owns * player.reserve;
        }
        let is_neutral = (holding.is_held[0] + holding.is_held[1]).complement();
        for side in SIDES {
            let pull = self.attraction.at(at, side);
            holding.squares[side] = holding.is_held[side] * movable * movable;
            holding.attraction[side] =
                holding.is_held[1 - side] * pull.hostile + is_neutral * pull.neutral;
        }
        holding
    }

    #[inline(always)]
    pub fn threats(&self, holdings: &[Holding], at: TerritoryId) -> Threats {
        let (tuned, here) = (&self.weights, &holdings[at.index()]);
        let [mut squares, mut income, mut attraction] = [[Lanes::ZERO; 2]; 3];
        for from in self.map.approaches(at) {
            let there = &holdings[from.index()];
            for side in SIDES {
                squares[side] += there.squares[side];
                income[side] = income[side].max(there.income[side]);
            }
        }
        for to in self.map.neighbours(at) {
            for side in SIDES {
                attraction[side] = attraction[side].max(holdings[to.index()].attraction[side]);
            }
        }
        let mut threats =
            Threats { force: [squares[0].sqrt(), squares[1].sqrt()], ..Threats::default() };
        let mut defence = here.armies + BASE_DEFENCE;
        let [mut usefulness, mut stack_usefulness, mut front, mut loss] = [Lanes::ZERO; 4];
        for side in SIDES {
            defence += here.income[side] * tuned.defence_income
                + here.is_held[side] * threats.force[side] * tuned.support;
            front += here.is_held[side] * attraction[side];
            let pull = self.attraction.at(at, side);
            usefulness += here.is_held[side] * attraction[side].max(pull.onward);
            stack_usefulness += here.is_held[side] * pull.stack;
        }
        let defence = defence * defence * defence;
        for side in SIDES {
            let hits =
                (threats.force[side] + income[side] * tuned.attack_income) * ATTACKER_HITS as f32;
            let attack = hits * hits * hits;
            threats.capture[side] = here.is_held[side].complement() * attack / (attack + defence);
            threats.is_out_of_reach[side] = income[side].equals(0.0);
            loss += threats.capture[side];
        }
        threats.at_hand = front.equals(0.0).complement() * here.movable;
        let stack = (here.movable - SMALL_ARMY).max(0.0);
        let idle = (here.movable - stack) * usefulness.complement()
            + stack * stack_usefulness.complement();
        let armies = here.movable - idle * tuned.idleness;
        let risk = loss * (here.movable * tuned.army_risk + tuned.land_risk);
        threats.value = here.weight * (armies - risk + tuned.land);
        threats
    }

    #[inline(always)]
    pub fn continent(&self, batch: &Batch, id: ContinentId) -> ContinentValue {
        let mut value = ContinentValue::default();
        for claim in &self.continents[id.index()].claims {
            let (Appraisal { whole, prospect, .. }, player) =
                (self.claim(batch, id, claim), claim.player);
            let prospect = prospect * player.weight;
            value.sum += whole * player.weight + prospect * (1.0 - player.focus);
            value.squares[player.side] += prospect * prospect * (player.focus * player.focus);
        }
        value
    }

    #[inline(always)]
    fn claim(&self, batch: &Batch, id: ContinentId, claim: &Claim) -> Appraisal {
        let (tuned, continent) = (&self.weights, self.map.continent(id));
        let (side, other) = (claim.player.side, 1 - claim.player.side);
        let [mut missing, mut defenders, mut out_of_reach] = [Lanes::ZERO; 3];
        let [mut inside, mut outside, mut approach] = [Lanes::ZERO; 3];
        let mut safety = Lanes::ONE;
        for at in continent.territories() {
            let (holding, threats) = (&batch.holdings[at.index()], &batch.threats[at.index()]);
            let owns = holding.owner.equals(claim.player.seat);
            let is_missing = owns.complement();
            let is_neutral = (holding.is_held[0] + holding.is_held[1]).complement();
            let risk = owns * tuned.break_risk + is_neutral * tuned.intrusion_risk;
            let is_contested = is_missing - is_neutral;
            safety *= is_contested.complement() - risk * threats.capture[other]
                + is_contested * (threats.capture[side] * tuned.recapture + tuned.contested);
            missing += is_missing;
            defenders += is_neutral * holding.armies;
            out_of_reach += is_missing * threats.is_out_of_reach[side];
            inside += owns * threats.at_hand;
            outside = outside.max(is_missing * threats.force[side]);
        }
        for at in &self.continents[id.index()].surroundings {
            let is_held = batch.holdings[at.index()].is_held[other];
            approach = approach.max(is_held + batch.threats[at.index()].capture[other]);
        }
        safety *= (approach * tuned.approach_risk).complement();

        let cost = defenders * DEFENDER_HITS as f32 + missing;
        let shortfall = (cost - inside.max(outside) * tuned.at_hand).max(0.0);
        let delay = missing * tuned.missing_delay
            + out_of_reach * tuned.depth_delay
            + shortfall * (tuned.cost_delay / claim.player.income)
            + claim.delay;
        // The start of the series of the exponential function.
        let discount = delay * (delay * (delay * (1.0 / 6.0) + 0.5) + 1.0) + 1.0;
        let bonus = continent.bonus() as f32;
        let profit = (Lanes::from(bonus * tuned.bonus_turns) - cost * tuned.cost_share).max(0.0);
        // The next income of a whole continent is certain.
        let whole = (safety * (tuned.bonus_turns - 1.0) + 1.0) * bonus;
        let is_whole = missing.equals(0.0);
        Appraisal {
            whole: is_whole * whole,
            prospect: is_whole.complement() * safety * profit / discount,
            cost,
        }
    }
}

impl ContinentInfo {
    fn of(map: &Map, id: ContinentId) -> Self {
        Self { surroundings: surroundings(map, id), claims: Vec::new() }
    }
}

/// How many of a player's territories border an opponent's.
fn front_length(view: &PlayerView<'_>, player: PlayerId) -> usize {
    let (board, team) = (view.board, view.rules.teams.team_of(player));
    let is_hostile = |&at: &TerritoryId| board.owner(at).is_some_and(|owner| !team.contains(owner));
    board
        .territories_of(player)
        .filter(|&own| board.map().neighbours(own).iter().any(is_hostile))
        .count()
}

/// The territories outside a continent from which it can be entered.
fn surroundings(map: &Map, id: ContinentId) -> Vec<TerritoryId> {
    let near = map.continent(id).territories().iter().flat_map(|&at| map.approaches(at)).copied();
    let mut outside = Vec::from_iter(near.filter(|&at| map.territory(at).continent() != id));
    outside.sort_unstable();
    outside.dedup();
    outside
}
