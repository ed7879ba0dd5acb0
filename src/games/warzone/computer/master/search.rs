//! Fictitious play: each player in turn searches for the best answer to the lists that the others
//! have come up with so far. The lists spread out over the plans that are hard to counter.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Effort;
use super::evaluator::{Batch, Evaluator};
use super::lanes::LANES;
use super::mutation::{WideMutator, shift};
use super::outcomes::Outcomes;
use super::weights::Weights;
use crate::games::warzone::computer::builder::OrderBuilder;
use crate::games::warzone::computer::expert::greedy::{self, GreedyParams};
use crate::games::warzone::computer::expert::plan::Plan;
use crate::games::warzone::computer::expert::replies::{self, Replies};
use crate::games::warzone::computer::expert::simulator::PlanSimulator;
use crate::games::warzone::computer::expert::valuation::Valuation;
use crate::games::warzone::computer::expert::{SPARE_PLACES, bring_up_reserves};
use crate::games::warzone::rules::{Amount, Order, PlayerId, PlayerView};
use crate::session::Dice;

/// The greedy lists that each player starts with.
const GREEDY_LISTS: usize = 20;
/// The scenarios of one round of fictitious play, and those for the plan that is played.
const ROUND_SCENARIOS: usize = 2 * LANES;
const FINAL_SCENARIOS: usize = 4 * LANES;
/// The searches for that plan together get the work of so many rounds.
const FINAL_ROUNDS: usize = 12;
/// How often a search goes on from an earlier plan, and not from a greedy one.
const WARM_START_RATE: f32 = 0.7;

/// The lists that one player may give.
struct Population {
    player: PlayerId,
    greedy: Vec<Vec<Order>>,
    searched: Vec<Vec<Order>>,
}

/// All that is needed to search for one player's plans.
struct Searcher<'a> {
    view: &'a PlayerView<'a>,
    valuation: Valuation,
    evaluator: Evaluator<'a>,
    present: Batch,
    mutator: WideMutator<'a>,
    /// The free choice first. An opponent has a second, in which it deploys as it did last turn.
    openings: Vec<Opening<'a>>,
}

/// The start of a list, and the plans that have been found to complete it.
struct Opening<'a> {
    list: OrderBuilder<'a>,
    plans: Vec<Plan>,
}

/// The player's best plan, with the list that it completes. `view` must have no fog.
pub fn best_plan(
    view: &PlayerView<'_>,
    weights: Weights,
    effort: Effort,
    dice: &mut Dice,
) -> (Vec<Order>, Plan) {
    let mut own = Searcher::new(view, weights);
    bring_up_reserves(&mut own.openings[0].list, &own.valuation);
    let mut populations = Population::greedy(&own, dice);

    let near = view.opponents().filter(|&opponent| is_in_contact(view, opponent));
    let views = Vec::from_iter(near.map(|opponent| replies::seat_of(view, opponent)));
    let mut opponents = Vec::from_iter(views.iter().map(|view| Searcher::new(view, weights)));
    opponents.iter_mut().for_each(Searcher::add_repetition);

    let work = effort.work_per_round(own.mutator.scope());
    // With several opponents each gets fewer rounds, so that the turn takes no longer.
    let rounds =
        if opponents.is_empty() { 0 } else { (2 * effort.rounds / (1 + opponents.len())).max(1) };
    for _ in 0..rounds {
        for searcher in opponents.iter_mut().chain([&mut own]) {
            let player = searcher.view.player;
            let replies = sample(&populations, player, ROUND_SCENARIOS, weights.naivety, dice);
            let orders = searcher.respond(&replies, work, dice);
            if let Some(population) = populations.iter_mut().find(|it| it.player == player) {
                population.searched.push(orders);
            }
        }
    }
    let replies = sample(&populations, view.player, FINAL_SCENARIOS, weights.naivety, dice);
    let plan = own.decide(
        &replies,
        effort.final_searches,
        work * FINAL_ROUNDS / effort.final_searches,
        dice,
    );
    (own.openings.swap_remove(0).list.orders, plan)
}

/// Whether one turn's orders of the player and of an opponent can meet.
fn is_in_contact(view: &PlayerView<'_>, opponent: PlayerId) -> bool {
    let (board, map) = (view.board, view.board.map());
    let is_near = |&at: &_| view.owns(at) || map.approaches(at).iter().any(|&from| view.owns(from));
    board.territories_of(opponent).any(|at| is_near(&at) || map.neighbours(at).iter().any(is_near))
}

/// Everyone's lists but those of `player`, in each of so many scenarios. The latest lists are used,
/// each about as often as the others.
fn sample(
    populations: &[Population],
    player: PlayerId,
    scenarios: usize,
    naivety: f32,
    dice: &mut Dice,
) -> Vec<Replies> {
    let mut sampled = vec![Replies::new(); scenarios];
    for Population { player, greedy, searched } in
        populations.iter().filter(|it| it.player != player)
    {
        let wanted = ((1.0 - naivety) * scenarios as f32 + dice.random::<f32>()) as usize;
        // No list fills more than a quarter of the scenarios.
        let searched =
            searched.iter().rev().cycle().take(wanted.min(searched.len() * scenarios / 4));
        let greedy = greedy.iter().cycle().skip(dice.random_range(0..GREEDY_LISTS));
        let mut lists = Vec::from_iter(searched.chain(greedy).take(scenarios));
        lists.shuffle(dice);
        for (replies, list) in sampled.iter_mut().zip(lists) {
            replies.push((*player, list.clone()));
        }
    }
    sampled
}

impl Population {
    fn greedy(own: &Searcher<'_>, dice: &mut Dice) -> Vec<Self> {
        let mut draft = |_| own.openings[0].orders(&own.draft(0, dice));
        let greedy = (0..GREEDY_LISTS).map(&mut draft).collect();
        let mut populations = vec![Self { player: own.view.player, greedy, searched: Vec::new() }];
        for (player, orders) in replies::sample(own.view, GREEDY_LISTS, dice).into_iter().flatten()
        {
            match populations.iter_mut().find(|it| it.player == player) {
                Some(population) => population.greedy.push(orders),
                None => {
                    populations.push(Self { player, greedy: vec![orders], searched: Vec::new() })
                }
            }
        }
        populations
    }
}

impl Opening<'_> {
    fn listed(&self) -> Vec<Order> {
        [self.list.view.orders, &self.list.orders].concat()
    }

    fn orders(&self, plan: &Plan) -> Vec<Order> {
        self.listed().into_iter().chain(plan.orders(self.list.view.board.map())).collect()
    }
}

impl<'a> Searcher<'a> {
    fn new(view: &'a PlayerView<'a>, weights: Weights) -> Self {
        let evaluator = Evaluator::new(view, weights);
        Self {
            view,
            valuation: Valuation::of(view),
            present: Batch::of(&evaluator, view.board),
            evaluator,
            mutator: WideMutator::new(view),
            openings: vec![Opening { list: OrderBuilder::new(view), plans: Vec::new() }],
        }
    }

    fn add_repetition(&mut self) {
        let (view, mut list) = (self.view, OrderBuilder::new(self.view));
        for (to, armies) in view.memory.deploys_before(view.player, view.turn) {
            if view.owns(to) && view.targets(to).any(|target| view.board.owner(target).is_some()) {
                list.push(Order::Deploy { armies: Amount::UpTo(armies), to });
            }
        }
        if !list.orders.is_empty() {
            self.openings.push(Opening { list, plans: Vec::new() });
        }
    }

    fn draft(&self, opening: usize, dice: &mut Dice) -> Plan {
        let list = &self.openings[opening].list;
        greedy::build_plan(list, &self.valuation, GreedyParams::random(dice), dice)
    }

    fn first_plan(&self, opening: usize, dice: &mut Dice) -> Plan {
        let earlier = self.openings[opening].plans.choose(dice);
        match earlier.filter(|_| dice.random::<f32>() < WARM_START_RATE) {
            Some(plan) => plan.clone(),
            None => self.draft(opening, dice),
        }
    }

    fn simulator(
        &self,
        opening: usize,
        plan: &Plan,
        replies: &[Replies],
        dice: &mut Dice,
    ) -> PlanSimulator<'_, Outcomes<'_>> {
        let outcomes = Outcomes::new(&self.evaluator, &self.present, replies.len());
        PlanSimulator::new(
            self.view,
            outcomes,
            &self.openings[opening].listed(),
            plan,
            replies,
            dice,
        )
    }

    fn improve(
        &self,
        opening: usize,
        plan: &mut Plan,
        replies: &[Replies],
        work: usize,
        dice: &mut Dice,
    ) {
        plan.compact(SPARE_PLACES + self.mutator.scope() / 2);
        let mut simulator = self.simulator(opening, plan, replies, dice);
        simulator.climb(plan, work, dice, |plan, dice| self.mutator.mutate(plan, dice));
    }

    /// One more list for the player's population.
    fn respond(&mut self, replies: &[Replies], work: usize, dice: &mut Dice) -> Vec<Order> {
        let repeats = dice.random::<f32>() < self.evaluator.weights.repetition;
        let opening = if repeats { self.openings.len() - 1 } else { 0 };
        let mut plan = self.first_plan(opening, dice);
        self.improve(opening, &mut plan, replies, work, dice);
        let orders = self.openings[opening].orders(&plan);
        self.openings[opening].plans.push(plan);
        orders
    }

    /// The best of a few longer searches.
    fn decide(&self, replies: &[Replies], searches: usize, work: usize, dice: &mut Dice) -> Plan {
        /// The part of a search that only changes the sequence, with no gaps left in the plan.
        const SEQUENCING: usize = 8;
        let same_luck = dice.clone();
        let mut best = (f32::NEG_INFINITY, self.draft(0, dice));
        for _ in 0..searches {
            let mut plan = self.first_plan(0, dice);
            for _ in 0..2 {
                self.improve(0, &mut plan, replies, work / 2, dice);
            }
            plan.compact(0);
            let mut simulator = self.simulator(0, &plan, replies, &mut same_luck.clone());
            simulator.climb(&mut plan, work / SEQUENCING, dice, shift);
            let value = simulator.objective.value();
            if value > best.0 {
                best = (value, plan);
            }
        }
        best.1
    }
}
