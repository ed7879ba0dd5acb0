//! Compares changes to a plan by Monte Carlo simulation of the turn.
//!
//! Each scenario's dice are fixed (common random numbers), so luck does not decide between plans.

use rand::RngExt;

use super::evaluator::Evaluator;
use super::plan::{Edit, Plan};
use super::replies::{self, Replies};
use super::scenario::{Change, Scenario, Scratch};
use super::schedule::{Lists, Schedule};
use super::step::{Rolls, SimTerritory, Step, float};
use crate::games::warzone::rules::{Card, Order, PlayerId, PlayerView, REINFORCEMENT};
use crate::session::Dice;

/// What a card must gain to be played now and not kept.
const BOMB_KEPT: f32 = 0.7;
const CARD_KEPT: f32 = 0.6;
/// What a mutation must gain in the average scenario.
const MIN_GAIN: f32 = 0.01;
/// A mutation is dropped when it has lost this much over the scenarios so far,
const MAX_DEFICIT: f32 = 1.5;
/// or when it is not ahead after this many.
const TRIAL_SCENARIOS: usize = 5;

/// The midpoints of sixteen equally likely slices of the normal distribution, in an order that
/// mixes good and bad luck within any few.
const LUCK: [f32; 16] = [
    -1.863, 0.078, -0.579, 0.776, -1.010, 0.402, -0.237, 1.318, -1.318, 0.237, -0.402, 1.010,
    -0.776, 0.579, -0.078, 1.863,
];

pub struct PlanSimulator<'a> {
    view: &'a PlayerView<'a>,
    evaluator: &'a Evaluator<'a>,
    /// The player's orders that are no deploys and run before those of the plan.
    listed: Vec<Order>,
    scenarios: Vec<Scenario>,
    change: Change,
    scratch: Scratch,
}

impl<'a> PlanSimulator<'a> {
    /// `listed` are the orders that the player has given already.
    pub fn new(
        view: &'a PlayerView<'a>,
        evaluator: &'a Evaluator<'a>,
        listed: &[Order],
        plan: &Plan,
        sampled: &[Replies],
        dice: &mut Dice,
    ) -> Self {
        let (board, map) = (view.board, view.board.map());
        let mut simulator = Self {
            view,
            evaluator,
            listed: listed.iter().copied().filter(|order| !order.is_deploy()).collect(),
            scenarios: Vec::new(),
            change: Change { territories: map.territories().collect(), ..Change::default() },
            scratch: Scratch::new(map.len()),
        };
        simulator.find_truces(plan);

        let land = |at| SimTerritory::new(board.owner(at), board.armies(at) + plan.deployed(at));
        let mut start: Vec<_> = map.territories().map(land).collect();
        simulator.deploy(view.player, listed, &mut start);
        let mut lists = Lists::default();
        let own = simulator.listed.iter().copied().map(Some).chain(plan.steps().iter().copied());
        lists[view.player.index()] = own.collect();

        let phases: Vec<[u8; 2]> = map.territories().map(|_| dice.random()).collect();
        let state = evaluator.state();
        for (number, replies) in sampled.iter().enumerate() {
            let mut start = start.clone();
            for (player, orders) in replies {
                simulator.deploy(*player, orders, &mut start);
                let rest = orders.iter().copied().filter(|order| !order.is_deploy());
                lists[player.index()] = rest.map(Some).collect();
            }
            let luck: Vec<_> = phases.iter().map(|&phase| luck(number, phase)).collect();
            let schedule =
                Schedule::new(view, &lists, start.clone(), &luck, &simulator.change.truces);
            let mut scenario =
                Scenario::new(start, luck, view.rules.combat.into(), schedule, state.clone());
            scenario.commit(&simulator.change, evaluator, &mut simulator.scratch);
            simulator.scenarios.push(scenario);
        }
        simulator
    }

    /// Roughly, the orders that have been run so far.
    pub fn work(&self) -> usize {
        self.scratch.work
    }

    /// Whether the edits of `plan` improve it. If they do, it is the plan to beat from now on.
    pub fn accept_if_better(&mut self, plan: &Plan, dice: &mut Dice) -> bool {
        let cost = self.describe(plan) + MIN_GAIN;
        let (count, mut lead) = (self.scenarios.len(), 0.0);
        let first = dice.random_range(0..count);
        for (tried, number) in (1..).zip((first..count).chain(0..first)) {
            lead +=
                self.scenarios[number].evaluate(&self.change, self.evaluator, &mut self.scratch)
                    - cost;
            if lead < -MAX_DEFICIT || lead < 0.0 && tried >= TRIAL_SCENARIOS.min(count) {
                return false;
            }
        }
        for scenario in &mut self.scenarios {
            scenario.commit(&self.change, self.evaluator, &mut self.scratch);
        }
        true
    }

    /// Turns the edits of `plan` into a change, and returns what they cost in cards.
    fn describe(&mut self, plan: &Plan) -> f32 {
        self.change.deploys.clear();
        self.change.steps.clear();
        self.change.territories.clear();
        let (player, mut cost) = (self.view.player, 0.0);
        // Only the first edit of a thing tells what the scenarios know of it.
        for &edit in plan.edits() {
            match edit {
                Edit::Deploy { to, was } if self.change.deploys.iter().all(|it| it.0 != to) => {
                    self.change.deploys.push((to, float(plan.deployed(to)) - float(was)));
                    self.change.territories.push(to);
                }
                Edit::Deploy { .. } => {}
                Edit::Step { place, was } => {
                    let entry = self.listed.len() + place;
                    if self.change.steps.iter().any(|it| it.0 == entry) {
                        continue;
                    }
                    let orders = [was, plan.steps()[place]];
                    let steps = orders.map(|order| Step::of(player, self.view.team, order?));
                    self.change.steps.push((entry, steps[1]));
                    self.change.territories.extend(steps.iter().flatten().flat_map(|it| it.ends));
                    if orders.iter().any(|order| matches!(order, Some(Order::Negotiate(_)))) {
                        self.change.territories.extend(self.view.board.map().territories());
                    }
                    cost += price(orders[1]) - price(orders[0]);
                }
            }
        }
        if self.view.hand.count(Card::Diplomacy) > 0 {
            self.find_truces(plan);
        }
        cost
    }

    /// Notes the player's truces. No sampled reply makes one.
    fn find_truces(&mut self, plan: &Plan) {
        self.change.truces = Default::default();
        let own = self.listed.iter().map(|&order| Some(order)).chain(plan.steps().iter().copied());
        for (entry, order) in (0..).zip(own) {
            if let Some(Order::Negotiate(other)) = order
                && !self.view.team.contains(other)
            {
                let (own, other) = (self.view.player.index(), other.index());
                self.change.truces.0[own][other].get_or_insert(entry);
                self.change.truces.0[other][own].get_or_insert(entry);
            }
        }
    }

    fn deploy(&self, player: PlayerId, orders: &[Order], lands: &mut [SimTerritory]) {
        let (board, mut pool) = (self.view.board, replies::expected_pool(self.view, player));
        for &order in orders {
            let (armies, to) = match order {
                Order::Deploy { armies, to } if board.owns(player, to) => {
                    let armies = armies.of(pool);
                    pool -= armies;
                    (armies, to)
                }
                Order::Reinforce(to) if board.owns(player, to) => (REINFORCEMENT, to),
                _ => continue,
            };
            lands[to.index()] = lands[to.index()].with(float(armies));
        }
    }
}

/// Over sixteen scenarios, each side of a battle meets every degree of luck once.
fn luck(scenario: usize, phases: [u8; 2]) -> Rolls {
    let [attack, defence] = phases.map(usize::from);
    // A transposed count, so that the two sides do not move in step.
    let defence = defence + scenario % 4 * 4 + scenario / 4 + scenario / 16;
    [attack + scenario, defence].map(|place| LUCK[place % LUCK.len()])
}

fn price(step: Option<Order>) -> f32 {
    match step {
        None | Some(Order::Advance { .. }) => 0.0,
        Some(Order::Bomb(_)) => BOMB_KEPT,
        Some(_) => CARD_KEPT,
    }
}

#[cfg(test)]
mod tests;
