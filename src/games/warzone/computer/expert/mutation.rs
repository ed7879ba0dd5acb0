//! Small random changes to a plan. Each keeps it legal; simulation decides which are kept.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::plan::{self, Plan};
use super::valuation::Valuation;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Armies, Card, Order, PlayerView};
use crate::session::Dice;

/// How often a mutation swaps the times of two orders, and how often it concerns a card.
const SWAP_RATE: f32 = 0.08;
const CARD_RATE: f32 = 0.04;
/// How often armies are found by moving a deploy, and not on the spot.
const REDEPLOY_RATE: f32 = 0.53;
/// How often armies are gathered from one more place.
const GATHER_MORE_RATE: f32 = 0.17;
/// How often armies are left to stand guard, and else how often they go to a territory of their
/// own side, where they defend it or take it back.
const GUARD_RATE: f32 = 0.03;
const FRIENDLY_MOVE_RATE: f32 = 0.06;
/// How often a new order takes the place of another, and not the first gap.
const DISPLACE_RATE: f32 = 0.5;
/// One in this many mutations of a played card takes it back.
const KEEP_CARD_ONE_IN: u32 = 3;
/// One in this many random places is the first, where an order matters most.
const FIRST_PLACE_ONE_IN: u32 = 8;
/// A bomb goes to the largest army of this many random targets.
const BOMB_SAMPLES: usize = 4;

pub struct Mutator<'a> {
    view: &'a PlayerView<'a>,
    /// The player's territories that face a goal or lead out towards one, and their armed neighbours.
    front: Vec<TerritoryId>,
    targets: Vec<TerritoryId>,
    /// Those cards in hand whose use depends on the replies.
    cards: Vec<Card>,
}

impl<'a> Mutator<'a> {
    pub fn new(view: &'a PlayerView<'a>, valuation: &Valuation) -> Self {
        let (board, map) = (view.board, view.board.map());
        let is_front = |&own: &TerritoryId| {
            map.neighbours(own)
                .iter()
                .chain(map.approaches(own))
                .any(|&other| valuation.is_goal(other))
        };
        let mut fronts: Vec<_> =
            map.territories().map(|at| !view.owns(at) || is_front(&at)).collect();
        for route in valuation.routes().iter().filter(|route| !view.owns(route.to)) {
            fronts[route.from.index()] = true;
        }
        let is_armed = |own| board.armies(own) > view.rules.combat.garrison();
        let supports = |own| map.neighbours(own).iter().any(|other| fronts[other.index()]);
        let front = board
            .territories_of(view.player)
            .filter(|&own| fronts[own.index()] || is_armed(own) && supports(own));
        Self::with_front(view, front.collect())
    }

    /// `front` must include every territory that the plan deploys on.
    pub fn with_front(view: &'a PlayerView<'a>, front: Vec<TerritoryId>) -> Self {
        let cards = view.hand.iter();
        let cards = cards.filter(|it| matches!(it, Card::Bomb | Card::Blockade | Card::Diplomacy));
        Self { view, front, targets: view.in_reach().collect(), cards: cards.collect() }
    }

    /// How many territories the mutations work on.
    pub fn scope(&self) -> usize {
        self.front.len()
    }

    /// Nothing, if the dice ask for a change that cannot be made. It may then be half made.
    pub fn mutate(&self, plan: &mut Plan, dice: &mut Dice) -> Option<()> {
        let roll = dice.random::<f32>();
        if roll < SWAP_RATE {
            let [one, other] = [(); 2].map(|()| any_place(plan, dice));
            (one != other).then(|| plan.swap(one, other))
        } else if roll < SWAP_RATE + CARD_RATE && !self.cards.is_empty() {
            self.mutate_card(plan, dice)
        } else {
            self.reassign(plan, dice)
        }
    }

    /// Plays a card, plays it differently, or keeps it after all.
    fn mutate_card(&self, plan: &mut Plan, dice: &mut Dice) -> Option<()> {
        let &card = self.cards.choose(dice)?;
        let is_played = |step: &Option<Order>| step.and_then(Order::card) == Some(card);
        if plan.steps().iter().filter(|it| is_played(it)).count() == self.view.hand.count(card) {
            plan.replace(any(plan.steps(), is_played, dice)?, None);
            if dice.random_ratio(1, KEEP_CARD_ONE_IN) {
                return Some(());
            }
        }
        let order = match card {
            Card::Bomb => {
                let some = (0..BOMB_SAMPLES).filter_map(|_| self.targets.choose(dice).copied());
                Order::Bomb(some.max_by_key(|&target| self.view.board.armies(target))?)
            }
            Card::Blockade => Order::Blockade(*self.front.choose(dice)?),
            _ => Order::Negotiate(self.view.opponents().choose(dice)?),
        };
        add(plan, order, dice)
    }

    /// Frees some armies for a territory on the front, and finds them a use there.
    fn reassign(&self, plan: &mut Plan, dice: &mut Dice) -> Option<()> {
        let &from = self.front.choose(dice)?;
        let mut armies = self.gather(plan, from, dice)?;
        while dice.random::<f32>() < GATHER_MORE_RATE {
            armies += self.gather(plan, from, dice).unwrap_or(0);
        }
        if dice.random::<f32>() < GUARD_RATE {
            return (!plan.edits().is_empty()).then_some(());
        }
        let (neighbours, stays_in) =
            (self.view.board.map().neighbours(from), dice.random::<f32>() < FRIENDLY_MOVE_RATE);
        let place = any(neighbours, |&to| self.view.is_friendly(to) == stays_in, dice);
        let &to = place.map(|place| &neighbours[place]).or_else(|| neighbours.choose(dice))?;
        let armies = if dice.random() { plan.spare(from) } else { armies.min(plan.spare(from)) };
        send(plan, armies, from, to, dice)
    }

    /// Makes at least one army spare in a territory, and says how many.
    fn gather(&self, plan: &mut Plan, at: TerritoryId, dice: &mut Dice) -> Option<Armies> {
        if dice.random::<f32>() >= REDEPLOY_RATE
            && let Some(armies) = release(plan, at, Armies::MAX, dice)
        {
            return Some(armies);
        }
        let donor = self.front[any(&self.front, |&own| own != at && plan.deployed(own) > 0, dice)?];
        let armies = release(plan, donor, plan.deployed(donor), dice)?;
        plan.undeploy(armies, donor);
        plan.deploy(armies, at);
        Some(armies)
    }
}

/// Picks up to `most` armies of a territory, and takes them out of their order if they have one.
fn release(plan: &mut Plan, at: TerritoryId, most: Armies, dice: &mut Dice) -> Option<Armies> {
    let leaves = |&step: &Option<Order>| plan::sent(step).is_some_and(|(_, from)| from == at);
    match any(plan.steps(), leaves, dice) {
        Some(place) if plan.spare(at) == 0 || dice.random() => {
            let armies = some_of(plan::sent(plan.steps()[place])?.0.min(most), dice);
            plan.resize(place, |sent| sent - armies);
            Some(armies)
        }
        _ => (plan.spare(at) > 0).then(|| some_of(plan.spare(at).min(most), dice)),
    }
}

/// Adds spare armies to the advance between two territories, which is made if there is none.
pub fn send(
    plan: &mut Plan,
    armies: Armies,
    from: TerritoryId,
    to: TerritoryId,
    dice: &mut Dice,
) -> Option<()> {
    let is_same = |step: &Option<Order>| match *step {
        Some(Order::Advance { from: start, to: end, .. }) => (start, end) == (from, to),
        _ => false,
    };
    match plan.steps().iter().position(is_same) {
        Some(place) => plan.resize(place, |sent| sent + armies),
        None => add(plan, plan::advance(armies, from, to), dice)?,
    }
    Some(())
}

/// Puts an order in the first gap, or in the place of another that then goes there.
pub fn add(plan: &mut Plan, order: Order, dice: &mut Dice) -> Option<()> {
    let gap = plan.steps().iter().position(Option::is_none)?;
    let place = if dice.random::<f32>() < DISPLACE_RATE { any_place(plan, dice) } else { gap };
    if let Some(displaced) = plan.replace(place, Some(order)) {
        plan.replace(gap, Some(displaced));
    }
    Some(())
}

/// The place of a fitting item: the first from a random start.
pub fn any<T>(items: &[T], fits: impl Fn(&T) -> bool, dice: &mut Dice) -> Option<usize> {
    let start = dice.random_range(0..items.len().max(1));
    let (before, after) = items.split_at(start);
    after.iter().position(&fits).map(|place| start + place).or_else(|| before.iter().position(fits))
}

/// A place up to the one after the last step.
fn any_place(plan: &Plan, dice: &mut Dice) -> usize {
    let used = plan.steps().iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    if dice.random_ratio(1, FIRST_PLACE_ONE_IN) {
        0
    } else {
        dice.random_range(0..plan.steps().len().min(used + 1))
    }
}

fn some_of(armies: Armies, dice: &mut Dice) -> Armies {
    match dice.random_range(0..3) {
        0 => 1,
        1 => armies,
        _ => dice.random_range(1..=armies),
    }
}
