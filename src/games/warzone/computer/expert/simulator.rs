//! Compares changes to a plan by Monte Carlo simulation of the turn.
//!
//! Each scenario's dice are fixed (common random numbers), so luck does not decide between plans.

use rand::RngExt;

use super::plan::{Edit, Plan};
use super::replies::{self, Replies};
use super::scenario::{Change, Scenario, Scratch};
use super::schedule::{Lists, Schedule};
use super::step::{Rolls, SimTerritory, Step, float};
use crate::games::warzone::map::TerritoryId;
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
/// The work of making a mutation, as so many orders.
const MUTATION_WORK: usize = 8;

/// The midpoints of sixteen equally likely slices of the normal distribution, in an order that
/// mixes good and bad luck within any few.
const LUCK: [f32; 16] = [
    -1.863, 0.078, -0.579, 0.776, -1.010, 0.402, -0.237, 1.318, -1.318, 0.237, -0.402, 1.010,
    -0.776, 0.579, -0.078, 1.863,
];

/// Keeps the board on which each scenario ends, and values changes to those boards.
pub trait Objective {
    /// How many scenarios are valued at a time. Their number must be a multiple of this.
    const BATCH: usize;

    fn set(&mut self, scenario: usize, at: TerritoryId, land: SimTerritory);

    /// What the changes to a batch gain in all its scenarios together. They are then taken back.
    fn try_out(&mut self, batch: usize) -> f32;

    /// Makes the changes to a batch permanent.
    fn keep(&mut self, batch: usize);

    /// The work done so far, as so many orders, beyond one for each territory that was set.
    fn work(&self) -> usize {
        0
    }
}

pub struct PlanSimulator<'a, O> {
    view: &'a PlayerView<'a>,
    pub objective: O,
    /// The player's orders that are no deploys and run before those of the plan.
    listed: Vec<Order>,
    scenarios: Vec<Scenario>,
    change: Change,
    scratch: Scratch,
}

impl<'a, O: Objective> PlanSimulator<'a, O> {
    /// `listed` are the orders that the player has given already.
    pub fn new(
        view: &'a PlayerView<'a>,
        objective: O,
        listed: &[Order],
        plan: &Plan,
        sampled: &[Replies],
        dice: &mut Dice,
    ) -> Self {
        let (board, map) = (view.board, view.board.map());
        let mut simulator = Self {
            view,
            objective,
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
        for (number, replies) in sampled.iter().enumerate() {
            let mut start = start.clone();
            for (player, orders) in replies {
                simulator.deploy(*player, orders, &mut start);
                let rest = orders.iter().copied().filter(|order| !order.is_deploy());
                lists[player.index()] = rest.map(Some).collect();
            }
            let luck: Vec<_> = phases.iter().map(|&phase| luck(number, phase)).collect();
            let schedule =
                Schedule::new(view, &lists, start.clone(), &luck, &simulator.change.truces, dice);
            let combat = view.rules.combat.into();
            simulator.scenarios.push(Scenario::new(start, luck, combat, schedule));
        }
        simulator.commit();
        simulator
    }

    /// Hill climbing: keeps each mutation that does better, until roughly `work` orders have run.
    pub fn climb(
        &mut self,
        plan: &mut Plan,
        work: usize,
        dice: &mut Dice,
        mutate: impl Fn(&mut Plan, &mut Dice) -> Option<()>,
    ) {
        let mut mutations = 0;
        while self.scratch.work + self.objective.work() + MUTATION_WORK * mutations < work {
            mutations += 1;
            if mutate(plan, dice).is_some() && self.is_better(plan, dice) {
                self.commit();
                plan.keep();
            } else {
                plan.undo();
            }
        }
    }

    /// Whether the edits of `plan` improve it.
    fn is_better(&mut self, plan: &Plan, dice: &mut Dice) -> bool {
        let cost = (self.describe(plan) + MIN_GAIN) * O::BATCH as f32;
        let (count, mut lead) = (self.scenarios.len() / O::BATCH, 0.0);
        let first = dice.random_range(0..count);
        for (tried, batch) in (1..).zip((first..count).chain(0..first)) {
            lead += self.gain(batch) - cost;
            let is_tried = tried * O::BATCH >= TRIAL_SCENARIOS.min(self.scenarios.len());
            if lead < -MAX_DEFICIT || lead < 0.0 && is_tried {
                return false;
            }
        }
        true
    }

    /// What the change that was last described gains in a batch of scenarios.
    fn gain(&mut self, batch: usize) -> f32 {
        for number in batch * O::BATCH..(batch + 1) * O::BATCH {
            self.scenarios[number].try_out(&self.change, &mut self.scratch);
            self.scratch.results().for_each(|(at, land)| self.objective.set(number, at, land));
        }
        self.objective.try_out(batch)
    }

    /// Makes that change part of the plan to beat.
    fn commit(&mut self) {
        for (number, scenario) in self.scenarios.iter_mut().enumerate() {
            scenario.commit(&self.change, &mut self.scratch);
            self.scratch.results().for_each(|(at, land)| self.objective.set(number, at, land));
            if (number + 1) % O::BATCH == 0 {
                self.objective.keep(number / O::BATCH);
            }
        }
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
