//! Larger changes to a plan than the expert's, which cross the gaps between one good plan and
//! another: an attack with all that it needs, a whole continent, or the whole pool in one place.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::games::warzone::computer::expert::mutation::{Mutator, add, any, send};
use crate::games::warzone::computer::expert::plan::{Plan, advance, sent};
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Armies, Order, PlayerView};
use crate::session::Dice;

#[derive(Clone, Copy)]
enum Kind {
    Attack,
    Continent,
    Mass,
    March,
    Cancel,
    Shift,
    /// One of the expert's.
    Small,
}

/// Out of 100 mutations, those of each kind.
const SHARES: [(Kind, u32); 7] = [
    (Kind::Attack, 22),
    (Kind::Continent, 4),
    (Kind::Mass, 6),
    (Kind::March, 10),
    (Kind::Cancel, 5),
    (Kind::Shift, 5),
    (Kind::Small, 48),
];
/// A continent is attacked as a whole if no more of its territories are missing.
const MOST_MISSING: usize = 4;

pub struct WideMutator<'a> {
    view: &'a PlayerView<'a>,
    small: Mutator<'a>,
    /// The player's territories that have armies to move or anything to attack.
    active: Vec<TerritoryId>,
    targets: Vec<TerritoryId>,
}

impl<'a> WideMutator<'a> {
    pub fn new(view: &'a PlayerView<'a>) -> Self {
        let (board, map) = (view.board, view.board.map());
        let is_active = |&own: &TerritoryId| {
            let mut near = map.neighbours(own).iter().chain(map.approaches(own));
            board.armies(own) > view.rules.combat.garrison() || near.any(|&other| !view.owns(other))
        };
        let active = Vec::from_iter(board.territories_of(view.player).filter(is_active));
        let small = Mutator::with_front(view, active.clone());
        Self { view, small, active, targets: view.in_reach().collect() }
    }

    /// How many territories the mutations work on.
    pub fn scope(&self) -> usize {
        self.active.len()
    }

    /// Nothing, if the dice ask for a change that cannot be made. It may then be half made.
    pub fn mutate(&self, plan: &mut Plan, dice: &mut Dice) -> Option<()> {
        let mut ends = SHARES.iter().scan(0, |end, &(kind, share)| {
            *end += share;
            Some((kind, *end))
        });
        let roll = dice.random_range(0..100);
        match ends.find(|&(_, end)| roll < end)?.0 {
            Kind::Attack => self.attack(plan, *self.targets.choose(dice)?, dice),
            Kind::Continent => self.complete_continent(plan, dice),
            Kind::Mass => self.mass(plan, dice),
            Kind::March => {
                let from = self.active[any(&self.active, |&own| plan.spare(own) > 0, dice)?];
                self.march(plan, from, dice)
            }
            Kind::Cancel => plan.replace(any(plan.steps(), Option::is_some, dice)?, None).map(drop),
            Kind::Shift => shift(plan, dice),
            Kind::Small => self.small.mutate(plan, dice),
        }
    }

    /// Attacks with just enough to beat the defenders, and any part of their owner's pool.
    fn attack(&self, plan: &mut Plan, to: TerritoryId, dice: &mut Dice) -> Option<()> {
        let (view, approaches) = (self.view, self.view.board.map().approaches(to));
        let from = approaches[any(approaches, |&from| view.owns(from), dice)?];
        let pool = view.board.owner(to).map_or(0, |owner| view.pools[owner.index()]);
        let added = [0, pool, dice.random_range(0..=pool)][dice.random_range(0..3)];
        let armies = view.rules.combat.attackers_needed(view.board.armies(to) + added);
        for place in 0..plan.steps().len() {
            if matches!(plan.steps()[place], Some(Order::Advance { to: end, .. }) if end == to) {
                plan.replace(place, None);
            }
        }
        self.raise(plan, from, armies, dice)?;
        add(plan, advance(armies, from, to), dice)
    }

    fn complete_continent(&self, plan: &mut Plan, dice: &mut Dice) -> Option<()> {
        let (view, map) = (self.view, self.view.board.map());
        let target = any(&self.targets, |&target| view.still_lacks(target) <= MOST_MISSING, dice)?;
        let continent = map.continent(map.territory(self.targets[target]).continent());
        for &to in
            continent.territories().iter().filter(|&to| self.targets.binary_search(to).is_ok())
        {
            self.attack(plan, to, dice)?;
        }
        Some(())
    }

    /// Moves the whole pool to one territory, or all of it that no attack on a neutral needs.
    fn mass(&self, plan: &mut Plan, dice: &mut Dice) -> Option<()> {
        let (&to, keeps_expanding) = (self.active.choose(dice)?, dice.random::<bool>());
        for place in 0..plan.steps().len() {
            if let Some(Order::Advance { from, to: end, .. }) = plan.steps()[place]
                && (from == to || plan.spare(from) < plan.deployed(from))
                && !(keeps_expanding && self.view.board.owner(end).is_none())
            {
                plan.replace(place, None);
            }
        }
        for &donor in self.active.iter().filter(|&&donor| donor != to) {
            redeploy(plan, Armies::MAX, donor, to);
        }
        if dice.random() { self.march(plan, to, dice) } else { Some(()) }
    }

    /// Sends all the spare armies of a territory to any neighbour.
    fn march(&self, plan: &mut Plan, from: TerritoryId, dice: &mut Dice) -> Option<()> {
        let &to = self.view.board.map().neighbours(from).choose(dice)?;
        let armies = Some(plan.spare(from)).filter(|&armies| armies > 0)?;
        send(plan, armies, from, to, dice)
    }

    /// Makes so many armies spare in a territory: with idle deploys first, and then at the cost of
    /// other orders.
    fn raise(
        &self,
        plan: &mut Plan,
        at: TerritoryId,
        armies: Armies,
        dice: &mut Dice,
    ) -> Option<()> {
        while plan.spare(at) < armies {
            let shortfall = armies - plan.spare(at);
            let is_idle = |&own: &_| own != at && plan.deployed(own).min(plan.spare(own)) > 0;
            if let Some(donor) = any(&self.active, is_idle, dice) {
                redeploy(plan, shortfall, self.active[donor], at);
                continue;
            }
            let holds_armies = |&step: &_| {
                sent(step).is_some_and(|(_, from)| from == at || plan.deployed(from) > 0)
            };
            let place = any(plan.steps(), holds_armies, dice)?;
            let is_cancelled = dice.random::<bool>();
            plan.resize(
                place,
                |sent| if is_cancelled { 0 } else { sent.saturating_sub(shortfall) },
            );
        }
        Some(())
    }
}

/// Moves up to `most` of a deploy, as far as its armies are spare.
fn redeploy(plan: &mut Plan, most: Armies, from: TerritoryId, to: TerritoryId) {
    let armies = most.min(plan.deployed(from)).min(plan.spare(from));
    if armies > 0 {
        plan.undeploy(armies, from);
        plan.deploy(armies, to);
    }
}

/// Makes an order the first or the last, and keeps the sequence of the others.
pub fn shift(plan: &mut Plan, dice: &mut Dice) -> Option<()> {
    let place = any(plan.steps(), Option::is_some, dice)?;
    if dice.random() {
        (0..place).rev().for_each(|before| plan.swap(before, before + 1));
    } else {
        let last = plan.steps().iter().rposition(Option::is_some)?;
        (place..last).for_each(|before| plan.swap(before, before + 1));
    }
    (!plan.edits().is_empty()).then_some(())
}
