//! The expert: builds a greedy plan, samples the opponents' replies, and improves the plan
//! against them by stochastic hill climbing.
//!
//! Its effort is counted in work and not in time, so that a seed fixes its play on any machine.

pub(super) mod evaluator;
pub(super) mod greedy;
pub(super) mod mutation;
pub(super) mod plan;
pub(super) mod replies;
mod scenario;
mod schedule;
pub(super) mod simulator;
pub(super) mod step;
pub(super) mod valuation;
mod weights;

use super::builder::OrderBuilder;
use crate::games::warzone::map::Map;
use crate::games::warzone::rules::{Amount, Armies, Card, Order};
use crate::session::Dice;
use evaluator::{Evaluator, Outcomes};
use greedy::GreedyParams;
use mutation::Mutator;
use plan::Plan;
use simulator::PlanSimulator;
use valuation::Valuation;
use weights::Weights;

/// How many turns are simulated, each with other replies and other dice.
const SCENARIOS: usize = 16;
const FEWEST_SCENARIOS: usize = 6;
/// The same for the `medium` level, and its share of the work.
const HASTY_SCENARIOS: usize = 2;
const HASTY_WORK: f32 = 0.1;
/// With more territories and borders than this, the greedy plan is played as it is.
const LARGEST_SEARCHED: usize = 12_000;
/// The territories and borders that the greedy plans of all replies may look at together.
const REPLY_WORK: usize = 24_000;
/// The orders that may be simulated: by all players together, so that a turn of many is
/// no slower, and by one for each territory on its front.
const MAX_WORK: usize = 110_000;
const WORK_PER_TERRITORY: usize = 3000;
/// The search starts so many times, with the gaps in the plan closed and the dice rolled anew.
const PASSES: usize = 2;
/// The empty places that a plan keeps for new orders, besides one for each front territory.
pub(super) const SPARE_PLACES: usize = 4;
/// An airlift costs a place in the list, so it is kept for an army of this size.
const SMALLEST_AIRLIFT: Armies = 3;

/// How hard the search tries.
#[derive(Clone, Copy)]
struct Effort {
    scenarios: usize,
    /// The share of the full work.
    work: f32,
}

pub fn plan(list: &mut OrderBuilder<'_>, dice: &mut Dice) {
    let effort = Effort { scenarios: SCENARIOS, work: 1.0 };
    plan_with(list, Weights::of(&list.view.rules), GreedyParams::OWN, Some(effort), dice);
}

/// The `medium` level: it overrates land, trusts its first guesses at the replies, and soon stops
/// thinking.
pub fn plan_hastily(list: &mut OrderBuilder<'_>, dice: &mut Dice) {
    let effort = Effort { scenarios: HASTY_SCENARIOS, work: HASTY_WORK };
    let weights = Weights::of(&list.view.rules).hungry_for_land();
    plan_with(list, weights, GreedyParams::OWN, Some(effort), dice);
}

/// The `easy` level: a greedy plan that overlooks the opponents' continents, and guards and
/// attacks as if they had nothing to deploy.
pub fn plan_carelessly(list: &mut OrderBuilder<'_>, dice: &mut Dice) {
    let weights = Weights { denial: 0.0, ..Weights::of(&list.view.rules).hungry_for_land() };
    plan_with(list, weights, GreedyParams::CARELESS, None, dice);
}

fn plan_with(
    list: &mut OrderBuilder<'_>,
    weights: Weights,
    params: GreedyParams,
    search: Option<Effort>,
    dice: &mut Dice,
) {
    let valuation = Valuation::with(list.view, weights);
    bring_up_reserves(list, &valuation);
    let mut plan = greedy::build_plan(list, &valuation, params, dice);
    if let Some(effort) = search {
        improve(&mut plan, list, &valuation, effort, dice);
    }
    write_out(&plan, list);
}

/// Adds the orders of a plan to the list that it was made for.
pub(super) fn write_out(plan: &Plan, list: &mut OrderBuilder<'_>) {
    for order in plan.orders(list.view.board.map()) {
        match order {
            // The first army that is deployed on an empty territory may have to stay.
            Order::Advance { armies, from, to } => match armies.of(list.forecast.movable(from)) {
                0 => {}
                armies => list.push(plan::advance(armies, from, to)),
            },
            _ => list.push(order),
        }
    }
}

/// Keeps each mutation of the plan that does better against the sampled replies.
fn improve(
    plan: &mut Plan,
    list: &OrderBuilder<'_>,
    valuation: &Valuation,
    effort: Effort,
    dice: &mut Dice,
) {
    let (view, size) = (list.view, extent(list.view.board.map()));
    let others = view
        .turn_order
        .iter()
        .filter(|&&it| !view.board.standing(it).is_out())
        .count()
        .saturating_sub(1);
    let affordable = REPLY_WORK / (size * others.max(1));
    let scenarios = affordable.max(FEWEST_SCENARIOS).min(effort.scenarios);
    if size > LARGEST_SEARCHED {
        return;
    }
    let replies = replies::sample(view, scenarios, dice);
    let (evaluator, mutator) = (Evaluator::new(view, valuation), Mutator::new(view, valuation));
    let listed = [view.orders, &list.orders].concat();
    let work = (MAX_WORK / (others + 1)).min(WORK_PER_TERRITORY * mutator.scope());
    let work = (work as f32 * effort.work) as usize / PASSES;
    for _ in 0..PASSES {
        plan.compact(SPARE_PLACES + mutator.scope());
        let outcomes = Outcomes::new(&evaluator, scenarios);
        let mut simulator = PlanSimulator::new(view, outcomes, &listed, plan, &replies, dice);
        simulator.climb(plan, work, dice, |plan, dice| mutator.mutate(plan, dice));
    }
}

/// The territories and borders of a map.
pub(super) fn extent(map: &Map) -> usize {
    map.territories().map(|from| 1 + map.neighbours(from).len()).sum()
}

/// Plays the cards that bring armies to the front, so that the plan can count on them.
pub(super) fn bring_up_reserves(list: &mut OrderBuilder<'_>, valuation: &Valuation) {
    let view = list.view;
    let target_value = |own| {
        let goals = view.targets(own).filter(|&target| valuation.is_goal(target));
        goals.map(|goal| valuation.at(goal)).sum::<f32>()
    };
    // Of equals the last is taken, so that is the nearest to a goal.
    let own = valuation.routes().iter().rev().map(|route| route.from).filter(|&own| view.owns(own));
    let own = own.map(|own| (own, target_value(own)));
    let Some((to, _)) = own.max_by(|a, b| a.1.total_cmp(&b.1)) else { return };
    for _ in 0..view.hand.count(Card::Reinforcement) {
        list.push(Order::Reinforce(to));
    }
    let largest = list.rear().map(|from| (list.forecast.movable(from), from)).max();
    if let Some((armies, from)) = largest
        && armies >= SMALLEST_AIRLIFT
        && from != to
        && view.hand.count(Card::Airlift) > 0
    {
        list.push(Order::Airlift { armies: Amount::UpTo(armies), from, to });
    }
}
