//! A greedy plan: armies go to the attacks and garrisons with the highest gain per army.

use rand::RngExt;

use super::plan::{Plan, advance};
use super::valuation::Valuation;
use crate::games::warzone::computer::builder::{OrderBuilder, is_hostile};
use crate::games::warzone::computer::routes::Route;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{ATTACKER_HITS, Armies, Card, Order, PlayerView};
use crate::session::Dice;

/// What an attack gains for each defender, beyond the territory.
const KILL: f32 = 0.45;
/// The cost of an army that is already in place, where one from the pool costs 1.
const LOCAL_COST: f32 = 0.7;
/// The mean parameters of the opponents' sampled plans.
const THEIR_CAUTION: f32 = 0.25;
const THEIR_MARGIN: f32 = 1.05;
const THEIR_NOISE: f32 = 0.45;
/// The extra attackers sent to cover bad dice, times the square root of the defenders, at full luck.
const DICE_MARGIN: f32 = 0.5;
const SMALLEST_BOMBED: Armies = 5;

/// What makes one greedy plan differ from another.
#[derive(Clone, Copy)]
pub struct GreedyParams {
    /// The value of keeping a territory, relative to taking one.
    caution: f32,
    /// The defenders to allow for beyond those that can be seen.
    margin: f32,
    /// The random variation in a goal's value, as a fraction of it.
    noise: f32,
}

impl GreedyParams {
    pub const OWN: Self = Self { caution: 0.5, margin: 1.9, noise: 0.1 };
    pub const CARELESS: Self = Self { caution: 0.35, margin: 0.0, noise: 0.3 };

    pub fn random(dice: &mut Dice) -> Self {
        let mut up_to_twice = |mean: f32| 2.0 * mean * dice.random::<f32>();
        Self {
            caution: up_to_twice(THEIR_CAUTION),
            margin: up_to_twice(THEIR_MARGIN),
            noise: THEIR_NOISE,
        }
    }
}

/// A territory to take or to hold.
struct Goal {
    territory: TerritoryId,
    armies: Armies,
    gain_per_army: f32,
}

pub fn build_plan(
    list: &OrderBuilder<'_>,
    valuation: &Valuation,
    params: GreedyParams,
    dice: &mut Dice,
) -> Plan {
    let view = list.view;
    let mut planner = GreedyPlanner {
        view,
        valuation,
        plan: Plan::idle(list),
        pool: list.forecast.pool,
        bombed: None,
        garrisons: vec![0; view.board.map().len()],
    };
    planner.bomb();
    for goal in planner.goals(params, dice) {
        planner.pursue(&goal);
    }
    planner.spend_the_rest();
    planner.march_to_the_front();
    planner.plan
}

struct GreedyPlanner<'a> {
    view: &'a PlayerView<'a>,
    valuation: &'a Valuation,
    /// Its spare armies in a foreign territory are those that the listed orders leave there.
    plan: Plan,
    pool: Armies,
    bombed: Option<TerritoryId>,
    /// For each territory, the spare armies that are to stay.
    garrisons: Vec<Armies>,
}

impl GreedyPlanner<'_> {
    fn free(&self, own: TerritoryId) -> Armies {
        self.plan.spare(own) - self.garrisons[own.index()]
    }

    fn defenders(&self, target: TerritoryId) -> Armies {
        self.plan.spare(target) / if self.bombed == Some(target) { 2 } else { 1 }
    }

    /// The best place from which to attack `target`.
    fn base(&self, target: TerritoryId) -> Option<TerritoryId> {
        let approaches = self.view.board.map().approaches(target).iter().copied();
        approaches.filter(|&from| self.view.owns(from)).max_by_key(|&from| self.free(from))
    }

    fn bomb(&mut self) {
        if self.view.hand.count(Card::Bomb) > 0
            && let Some(target) = self
                .view
                .in_reach()
                .filter(|&target| is_hostile(self.view, target))
                .max_by_key(|&target| self.plan.spare(target))
            && self.plan.spare(target) >= SMALLEST_BOMBED
        {
            self.bombed = Some(target);
            self.plan.push(Order::Bomb(target));
        }
    }

    /// Best first.
    fn goals(&self, params: GreedyParams, dice: &mut Dice) -> Vec<Goal> {
        let (board, combat) = (self.view.board, self.view.rules.combat);
        let dice_margin = DICE_MARGIN * f32::from(combat.luck) / 100.0;
        let goal = |territory| {
            let worth = self.valuation.at(territory);
            let (base, armies, gain) = if self.view.owns(territory) {
                let approaches = board.map().approaches(territory).iter();
                let hostile = approaches.filter(|&&from| is_hostile(self.view, from));
                let threat = hostile.map(|&from| self.defenders(from)).max()?;
                let guards = (threat as f64 * ATTACKER_HITS) as Armies + 1 - combat.garrison();
                (territory, guards.max(1), params.caution * worth)
            } else if !self.valuation.is_goal(territory) {
                return None;
            } else if board.owner(territory).is_none() {
                (self.base(territory)?, combat.attackers_needed(self.defenders(territory)), worth)
            } else {
                let (base, defenders) = (self.base(territory)?, self.defenders(territory) as f32);
                let needed = (defenders + params.margin) / ATTACKER_HITS as f32
                    + dice_margin * defenders.sqrt();
                (base, (needed.round() as Armies).max(1), worth + KILL * defenders)
            };
            let local = armies.min(self.free(base));
            let cost = LOCAL_COST * local as f32 + (armies - local) as f32;
            let jitter = 1.0 + params.noise * dice.random_range(-1.0..1.0);
            Some(Goal { territory, armies, gain_per_army: jitter * gain / cost })
        };
        let mut goals: Vec<_> = board.map().territories().filter_map(goal).collect();
        goals.sort_by(|a, b| b.gain_per_army.total_cmp(&a.gain_per_army));
        goals
    }

    fn pursue(&mut self, &Goal { territory, armies, .. }: &Goal) {
        let is_attack = !self.view.owns(territory);
        let Some(base) = (if is_attack { self.base(territory) } else { Some(territory) }) else {
            return;
        };
        let shortfall = armies.saturating_sub(self.free(base));
        if shortfall > self.pool {
            return;
        }
        self.pool -= shortfall;
        self.plan.deploy(shortfall, base);
        if is_attack {
            self.plan.push(advance(armies, base, territory));
        } else {
            self.garrisons[base.index()] += armies;
        }
    }

    /// Shares what is left among the attacks, as more attackers cost no more losses.
    fn spend_the_rest(&mut self) {
        // Armies are wasted on a neutral from which there is no way on.
        let is_worth_more =
            |to| is_hostile(self.view, to) || self.view.targets(to).next().is_some();
        let attacks =
            self.plan.steps().iter().enumerate().filter_map(|(place, &step)| match step? {
                Order::Advance { from, to, .. } if is_worth_more(to) => Some((place, from)),
                _ => None,
            });
        let attacks: Vec<_> = attacks.collect();
        let mut sharing = vec![0; self.garrisons.len()];
        attacks.iter().for_each(|(_, from)| sharing[from.index()] += 1);
        for (done, &(place, from)) in attacks.iter().enumerate() {
            let local = self.free(from).div_ceil(sharing[from.index()]);
            let fresh = self.pool.div_ceil((attacks.len() - done) as Armies);
            sharing[from.index()] -= 1;
            self.pool -= fresh;
            self.plan.deploy(fresh, from);
            self.plan.resize(place, |sent| sent + local + fresh);
        }
        if self.pool > 0 {
            let targets = self.view.in_reach().filter(|&target| self.valuation.is_goal(target));
            let bases = targets.filter_map(|target| self.base(target));
            let strongest = bases.max_by_key(|&base| self.plan.spare(base));
            let mut nearest = self.valuation.routes().iter().map(|route| route.from);
            if let Some(to) = strongest.or_else(|| nearest.find(|&from| self.view.owns(from))) {
                self.plan.deploy(std::mem::take(&mut self.pool), to);
            }
        }
    }

    /// Each idle army steps along a shortest route to a goal, through neutrals if it can beat them.
    fn march_to_the_front(&mut self) {
        for &Route { from, to, .. } in self.valuation.routes() {
            if !self.view.owns(from) || self.valuation.is_goal(to) {
                continue;
            }
            let defenders = if self.view.is_friendly(to) { 0 } else { self.defenders(to) };
            if self.free(from) >= self.view.rules.combat.attackers_needed(defenders) {
                self.plan.push(advance(self.free(from), from, to));
            }
        }
    }
}
