//! Small random changes to a plan. Each keeps it legal; rehearsal decides which are kept.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::plan::Plan;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Amount, Armies, Card, Order, Outlook};
use crate::games::warzone::strategy::list::List;
use crate::session::Dice;

/// How often a revision changes the time of an order, and how often it concerns a card.
const RETIMED: f32 = 0.2;
const CARD: f32 = 0.08;
/// How often armies that came from the pool are tried on another territory.
const REDEPLOYED: f32 = 0.6;
/// How often armies are given an order, and how often that is a move and not an attack.
const SENT: f32 = 0.75;
const MOVED: f32 = 0.2;

pub struct Reviser<'a> {
    outlook: &'a Outlook<'a>,
    /// The player's territories that can attack or be attacked.
    front: Vec<TerritoryId>,
    targets: Vec<TerritoryId>,
    /// Those cards in hand whose use depends on the replies.
    cards: Vec<Card>,
}

impl<'a> Reviser<'a> {
    pub fn new(list: &List<'a>) -> Self {
        let (outlook, map) = (list.outlook, list.outlook.board.map());
        let front = outlook.board.territories_of(outlook.player).filter(|&own| {
            map.neighbours(own).iter().chain(map.approaches(own)).any(|&other| !outlook.owns(other))
        });
        let cards = outlook
            .hand
            .iter()
            .filter(|card| matches!(card, Card::Bomb | Card::Blockade | Card::Diplomacy));
        Self {
            outlook,
            front: front.collect(),
            targets: outlook.in_reach().collect(),
            cards: cards.collect(),
        }
    }

    /// Nothing, if the dice ask for a change that cannot be made.
    pub fn revise(&self, plan: &Plan, dice: &mut Dice) -> Option<Plan> {
        let (mut plan, roll) = (plan.clone(), dice.random::<f32>());
        if roll < RETIMED {
            let step = plan.steps.remove((0..plan.steps.len()).choose(dice)?);
            plan.steps.insert(any_place(&plan, dice), step);
        } else if roll < RETIMED + CARD && !self.cards.is_empty() {
            self.rethink_card(&mut plan, dice)?;
        } else {
            let (armies, at) = self.release(&mut plan, dice)?;
            self.employ(&mut plan, armies, at, dice)?;
        }
        Some(plan)
    }

    /// Plays a card, plays it differently, or keeps it after all.
    fn rethink_card(&self, plan: &mut Plan, dice: &mut Dice) -> Option<()> {
        let &card = self.cards.choose(dice)?;
        let played =
            || (0..plan.steps.len()).filter(|&place| plan.steps[place].card() == Some(card));
        if played().count() == self.outlook.hand.count(card) {
            let place = played().choose(dice)?;
            plan.steps.remove(place);
            if dice.random_ratio(1, 3) {
                return Some(());
            }
        }
        let order = match card {
            Card::Bomb => {
                let some = [(); 4].map(|()| self.targets.choose(dice).copied());
                Order::Bomb(
                    some.into_iter()
                        .flatten()
                        .max_by_key(|&target| self.outlook.board.armies(target))?,
                )
            }
            Card::Blockade => Order::Blockade(*self.front.choose(dice)?),
            _ => Order::Negotiate(self.outlook.opponents().choose(dice)?),
        };
        plan.steps.insert(any_place(plan, dice), order);
        Some(())
    }

    /// Picks some armies on the front, and takes them out of their order if they have one.
    fn release(&self, plan: &mut Plan, dice: &mut Dice) -> Option<(Armies, TerritoryId)> {
        if dice.random_ratio(1, 3)
            && let Some(at) =
                self.front.iter().copied().filter(|&own| plan.spare(own) > 0).choose(dice)
        {
            return Some((some_of(plan.spare(at), dice), at));
        }
        let place = (0..plan.steps.len()).choose(dice)?;
        let Order::Advance { armies: Amount::UpTo(armies), from, .. } = plan.steps[place] else {
            return None;
        };
        self.front.binary_search(&from).ok()?;
        let armies = some_of(armies, dice);
        plan.weaken(place, armies);
        Some((armies, from))
    }

    /// Finds spare armies another use, perhaps elsewhere if they came from the pool.
    fn employ(
        &self,
        plan: &mut Plan,
        mut armies: Armies,
        mut from: TerritoryId,
        dice: &mut Dice,
    ) -> Option<()> {
        if plan.deployed[from.index()] > 0 && dice.random::<f32>() < REDEPLOYED {
            armies = armies.min(plan.deployed[from.index()]);
            plan.undeploy(armies, from);
            from = *self.front.choose(dice)?;
            plan.deploy(armies, from);
            if dice.random() {
                armies = plan.spare(from);
            }
        }
        if dice.random::<f32>() >= SENT {
            return Some(());
        }
        let to = if dice.random::<f32>() < MOVED {
            let neighbours = self.outlook.board.map().neighbours(from).iter().copied();
            neighbours.filter(|other| self.front.binary_search(other).is_ok()).choose(dice)?
        } else {
            self.outlook.targets(from).choose(dice)?
        };
        let is_same = |step: &Order| matches!(*step, Order::Advance { from: a, to: b, .. } if (a, b) == (from, to));
        match plan.steps.iter().position(is_same) {
            Some(place) => plan.strengthen(place, armies),
            None => plan.advance(any_place(plan, dice), armies, from, to),
        }
        Some(())
    }
}

/// The first and the last word matter most.
fn any_place(plan: &Plan, dice: &mut Dice) -> usize {
    match dice.random_range(0..3) {
        0 => 0,
        1 => plan.steps.len(),
        _ => dice.random_range(0..=plan.steps.len()),
    }
}

fn some_of(armies: Armies, dice: &mut Dice) -> Armies {
    match dice.random_range(0..3) {
        0 => 1,
        1 => armies,
        _ => dice.random_range(1..=armies),
    }
}
