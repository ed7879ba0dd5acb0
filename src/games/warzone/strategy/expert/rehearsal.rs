//! Trying a plan against imagined replies, on a stripped-down board that keeps a running score.
//!
//! The dice of each scenario are cast beforehand, so two plans differ by merit and not by luck.

use rand::RngExt;

use super::plan::Plan;
use super::replies::Replies;
use super::worth;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{
    ATTACKER_HITS, Amount, Armies, DEFENDER_HITS, MAX_PLAYERS, Order, Outlook, PlayerId,
    REINFORCEMENT,
};
use crate::games::warzone::strategy::list::List;
use crate::session::Dice;

/// The seat that holds a blockaded territory.
const NOBODY: usize = MAX_PLAYERS;
const SEATS: usize = MAX_PLAYERS + 1;

/// Scores, in armies: for putting a player out, and for the card that a conquest earns.
const ELIMINATION: f32 = 30.0;
const NEW_CARD: f32 = 2.0;
/// What a card must gain to be played now and not kept.
const BOMB_KEPT: f32 = 2.5;
const CARD_KEPT: f32 = 1.0;
/// The loss for each army that is sent where it has nothing further to attack.
const DEAD_END: f32 = 0.15;
/// An opponent's army, relative to one's own.
const ENEMY_ARMY: f32 = 1.0;
/// What a revision must gain in the average scenario.
const LEAST_GAIN: f32 = 0.02;
/// A revision that is not ahead after each so many scenarios is dropped.
const CHECKPOINT: f32 = 4.0;
/// So many pairs of volleys are cast, and shared out among scenarios and territories.
const VOLLEYS: usize = 64;

#[derive(Clone, Copy)]
struct Land {
    owner: usize,
    armies: Armies,
    /// Those of the armies that may still advance.
    fresh: Armies,
}

struct Scenario {
    /// After every deploy that is not the plan's.
    lands: Vec<Land>,
    /// For each seat, the orders that are no deploys.
    steps: [Vec<Order>; MAX_PLAYERS],
    luck: usize,
}

/// Who has how much, which is all that the score of a conquest depends on.
#[derive(Clone)]
struct Tally {
    /// For each continent, the territories of each seat.
    held: Vec<[u32; SEATS]>,
    territories: [u32; SEATS],
}

pub struct Rehearsal<'a> {
    outlook: &'a Outlook<'a>,
    scenarios: Vec<Scenario>,
    tally: Tally,
    /// For each continent, the worth of each number of its territories.
    holdings: Vec<Vec<f32>>,
    /// How each seat's fortunes count: 1 for the player, and below 0 for opponents.
    stakes: [f32; SEATS],
    dead_ends: Vec<bool>,
    /// A bit for each shot that hits, of attackers and of defenders.
    volleys: [[u64; 2]; VOLLEYS],
    work: usize,
    /// Room for one run, kept to spare the allocator.
    stage: (Vec<Land>, Tally),
}

impl<'a> Rehearsal<'a> {
    pub fn new(list: &List<'a>, imagined: Vec<Replies>, dice: &mut Dice) -> Self {
        let (outlook, map) = (list.outlook, list.outlook.board.map());
        let mut tally =
            Tally { held: vec![[0; SEATS]; map.continents().len()], territories: [0; SEATS] };
        for territory in map.territories() {
            let owner = seat(outlook.board.owner(territory));
            tally.held[map.territory(territory).continent().index()][owner] += 1;
            tally.territories[owner] += 1;
        }
        let mut stakes = [0.0; SEATS];
        stakes[outlook.player.index()] = 1.0;
        outlook
            .opponents()
            .for_each(|rival| stakes[rival.index()] = -worth::rivalry(outlook, rival));
        let holdings = map.continents().map(|id| map.continent(id)).map(|continent| {
            (0..=continent.territories().len())
                .map(|held| worth::holding(continent, held))
                .collect()
        });
        let scenarios = imagined.into_iter().map(|mut lists| {
            lists.push((outlook.player, [outlook.orders, &list.orders].concat()));
            Scenario::new(outlook, lists, dice)
        });
        let scenarios = scenarios.collect();
        let mut shots =
            |hit| (0..u64::BITS).fold(0, |bits, _| bits << 1 | u64::from(dice.random_bool(hit)));
        Self {
            outlook,
            scenarios,
            holdings: holdings.collect(),
            stakes,
            dead_ends: map.territories().map(|to| outlook.targets(to).next().is_none()).collect(),
            volleys: [(); VOLLEYS].map(|()| [shots(ATTACKER_HITS), shots(DEFENDER_HITS)]),
            work: 0,
            stage: (Vec::new(), tally.clone()),
            tally,
        }
    }

    /// Roughly, the orders that have been run so far.
    pub fn work(&self) -> usize {
        self.work
    }

    /// How well the plan does in each scenario.
    pub fn scores(&mut self, plan: &Plan) -> Vec<f32> {
        let cost = self.cost(plan);
        (0..self.scenarios.len()).map(|scenario| self.run(plan, scenario) - cost).collect()
    }

    /// The scores of `plan`, if they are better than `standard`.
    pub fn improves(&mut self, plan: &Plan, standard: &[f32]) -> Option<Vec<f32>> {
        let (cost, mut lead, mut scores) =
            (self.cost(plan), 0.0, Vec::with_capacity(standard.len()));
        for (scenario, to_beat) in standard.iter().enumerate() {
            let score = self.run(plan, scenario) - cost;
            scores.push(score);
            lead += score - to_beat;
            if scores.len() % CHECKPOINT as usize == 0 && lead < 0.0 {
                return None;
            }
        }
        (lead > LEAST_GAIN * scores.len() as f32).then_some(scores)
    }

    /// What a plan gives up, whatever the replies.
    fn cost(&self, plan: &Plan) -> f32 {
        let cost = |step: &Order| match *step {
            Order::Advance { armies: Amount::UpTo(armies), to, .. }
                if self.dead_ends[to.index()] =>
            {
                DEAD_END * armies as f32
            }
            Order::Advance { .. } => 0.0,
            Order::Bomb(_) => BOMB_KEPT,
            _ => CARD_KEPT,
        };
        plan.steps.iter().map(cost).sum()
    }

    fn run(&mut self, plan: &Plan, scenario: usize) -> f32 {
        let (scenario, own) = (&self.scenarios[scenario], self.outlook.player.index());
        let (lands, tally) = &mut self.stage;
        lands.clear();
        lands.extend(scenario.lands.iter().zip(&plan.deployed).map(|(land, deployed)| {
            let armies = land.armies + deployed;
            Land { owner: land.owner, armies, fresh: armies }
        }));
        tally.held.copy_from_slice(&self.tally.held);
        tally.territories = self.tally.territories;
        let mut turn = Turn {
            outlook: self.outlook,
            holdings: &self.holdings,
            stakes: &self.stakes,
            volleys: &self.volleys,
            luck: scenario.luck,
            lands,
            tally,
            truces: [false; SEATS],
            has_conquered: [false; SEATS],
            score: 0.0,
        };
        let listed = scenario.steps[own].len();
        let rounds =
            scenario.steps.iter().map(Vec::len).fold(listed + plan.steps.len(), usize::max);
        for round in 0..rounds {
            for seat in self.outlook.turn_order.iter().map(|player| player.index()) {
                let planned = || plan.steps.get(round - listed).filter(|_| seat == own);
                let step = scenario.steps[seat].get(round);
                if let Some(&step) = step.or_else(|| if seat == own { planned() } else { None }) {
                    turn.execute(seat, step);
                }
            }
        }
        self.work += rounds * self.outlook.turn_order.len() + scenario.lands.len() / 8;
        turn.score
    }
}

impl Scenario {
    fn new(outlook: &Outlook<'_>, lists: Replies, dice: &mut Dice) -> Self {
        let board = outlook.board;
        let land = |at| Land { owner: seat(board.owner(at)), armies: board.armies(at), fresh: 0 };
        let mut lands: Vec<_> = board.map().territories().map(land).collect();
        let mut steps: [Vec<Order>; MAX_PLAYERS] = Default::default();
        for (player, orders) in lists {
            let mut pool = outlook.pools[player.index()];
            for order in orders {
                match order {
                    Order::Deploy { armies, to } if board.owns(player, to) => {
                        lands[to.index()].armies += armies.of(pool);
                        pool -= armies.of(pool);
                    }
                    Order::Reinforce(to) if board.owns(player, to) => {
                        lands[to.index()].armies += REINFORCEMENT
                    }
                    Order::Deploy { .. } | Order::Reinforce(_) => {}
                    step => steps[player.index()].push(step),
                }
            }
        }
        Self { lands, steps, luck: dice.random_range(0..VOLLEYS) }
    }
}

fn seat(owner: Option<PlayerId>) -> usize {
    owner.map_or(NOBODY, PlayerId::index)
}

struct Turn<'a> {
    outlook: &'a Outlook<'a>,
    holdings: &'a [Vec<f32>],
    stakes: &'a [f32; SEATS],
    volleys: &'a [[u64; 2]; VOLLEYS],
    luck: usize,
    lands: &'a mut [Land],
    tally: &'a mut Tally,
    /// With whom the player has a truce. No imagined reply makes one.
    truces: [bool; SEATS],
    has_conquered: [bool; SEATS],
    score: f32,
}

impl Turn<'_> {
    fn execute(&mut self, seat: usize, order: Order) {
        let land = |at: TerritoryId| self.lands[at.index()];
        let may_harm = |at| {
            let (own, other) = (self.outlook.player.index(), land(at).owner);
            other != seat
                && !(seat == own && self.truces[other] || other == own && self.truces[seat])
        };
        match order {
            Order::Advance { armies, from, to } if land(from).owner == seat => {
                let armies = armies.of(land(from).fresh);
                if land(to).owner == seat {
                    self.remove(from, armies);
                    self.lands[to.index()].armies += armies;
                } else if armies > 0 && may_harm(to) {
                    self.attack(seat, armies, from, to);
                }
            }
            Order::Airlift { armies, from, to }
                if [from, to].map(|at| land(at).owner) == [seat; 2] =>
            {
                let armies = armies.of(land(from).fresh);
                self.remove(from, armies);
                self.lands[to.index()].armies += armies;
                self.lands[to.index()].fresh += armies;
            }
            Order::Bomb(target) if may_harm(target) => {
                let Land { owner, armies, .. } = land(target);
                self.remove(target, armies.div_ceil(2));
                self.mourn(owner, armies.div_ceil(2));
            }
            Order::Blockade(at) if land(at).owner == seat => {
                let armies = land(at).armies;
                self.mourn(seat, armies);
                self.occupy(at, NOBODY, 2 * armies);
            }
            Order::Negotiate(other) => self.truces[other.index()] = true,
            _ => {}
        }
    }

    fn attack(&mut self, seat: usize, attackers: Armies, from: TerritoryId, to: TerritoryId) {
        let Land { owner, armies: defenders, .. } = self.lands[to.index()];
        let [attack, defence] = self.volleys[(self.luck + to.index()) % VOLLEYS];
        let killed = hits(attack, attackers).min(defenders);
        let lost = hits(defence, defenders).min(attackers);
        self.remove(from, attackers);
        self.mourn(seat, lost);
        self.mourn(owner, killed);
        if killed == defenders && lost < attackers {
            self.occupy(to, seat, attackers - lost);
            if !std::mem::replace(&mut self.has_conquered[seat], true) {
                self.score += self.stakes[seat] * NEW_CARD;
            }
        } else {
            self.remove(to, killed);
            self.lands[from.index()].armies += attackers - lost;
        }
    }

    fn remove(&mut self, from: TerritoryId, armies: Armies) {
        let land = &mut self.lands[from.index()];
        (land.armies, land.fresh) = (land.armies - armies, land.fresh.saturating_sub(armies));
    }

    fn mourn(&mut self, seat: usize, dead: Armies) {
        let stake = self.stakes[seat];
        self.score -=
            dead.cast_signed() as f32 * if stake < 0.0 { stake * ENEMY_ARMY } else { stake };
    }

    fn occupy(&mut self, at: TerritoryId, winner: usize, armies: Armies) {
        let taken = Land { owner: winner, armies, fresh: 0 };
        let loser = std::mem::replace(&mut self.lands[at.index()], taken).owner;
        let continent = self.outlook.board.map().territory(at).continent().index();
        let (held, worth) = (&mut self.tally.held[continent], &self.holdings[continent]);
        let last_step = |held: u32| worth[held as usize] - worth[held as usize - 1];
        held[winner] += 1;
        self.score += self.stakes[winner] * last_step(held[winner])
            - self.stakes[loser] * last_step(held[loser]);
        held[loser] -= 1;
        self.tally.territories[winner] += 1;
        self.tally.territories[loser] -= 1;
        if self.tally.territories[loser] == 0 {
            self.score -= self.stakes[loser] * ELIMINATION;
        }
    }
}

/// The hits among the first so many shots of a volley, which repeats after 64.
fn hits(volley: u64, shots: Armies) -> Armies {
    let count = |bits: u64| Armies::from(bits.count_ones());
    shots / 64 * count(volley) + count(volley & ((1 << (shots % 64)) - 1))
}
