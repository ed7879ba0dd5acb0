//! Plays to win: drafts a plan, imagines the replies, and revises the plan against them.
//!
//! Its effort is counted in work and not in time, so that a seed fixes its play on any machine.

mod draft;
mod judge;
mod plan;
mod rehearsal;
mod replies;
mod revision;
mod scenario;
mod step;
mod worth;

use super::list::List;
use crate::games::warzone::rules::{Amount, Armies, Card, Order};
use crate::session::Dice;
use draft::Temper;
use judge::Judge;
use plan::Plan;
use rehearsal::Rehearsal;
use revision::Reviser;
use worth::Worth;

/// How many turns are imagined, each with other replies and other dice.
const SCENARIOS: usize = 16;
const FEWEST_SCENARIOS: usize = 6;
/// With more territories and borders than this, the draft is played as it is.
const LARGEST_SEARCHED: usize = 12_000;
/// The territories and borders that the drafts of all replies may look at together.
const DRAFTING_WORK: usize = 24_000;
/// The orders that may be run in rehearsal: by all players together, so that a turn of many is
/// no slower, and by one for each territory on its front.
const MAX_WORK: usize = 110_000;
const WORK_PER_TERRITORY: usize = 3000;
/// The work of making a revision, as so many orders.
const REVISING: usize = 8;
/// The search starts so many times, with the gaps in the plan closed and the dice cast anew.
const PASSES: usize = 2;
/// An airlift costs a place in the list, so it is kept for an army worth flying.
const SMALLEST_AIRLIFT: Armies = 3;

pub fn plan(list: &mut List<'_>, dice: &mut Dice) {
    let worth = Worth::of(list.outlook);
    bring_up_reserves(list, &worth);
    let mut plan = draft::draft(list, &worth, Temper::STEADY, dice);
    improve(&mut plan, list, &worth, dice);
    plan.orders(list.outlook.board.map()).for_each(|order| list.push(order));
}

/// Climbs from the draft by keeping each revision that does better against the imagined replies.
fn improve(plan: &mut Plan, list: &List<'_>, worth: &Worth, dice: &mut Dice) {
    let (outlook, map) = (list.outlook, list.outlook.board.map());
    let size: usize = map.territories().map(|from| 1 + map.neighbours(from).len()).sum();
    let opponents = outlook.opponents().count();
    let affordable = DRAFTING_WORK / (size * opponents.max(1));
    let scenarios = affordable.clamp(FEWEST_SCENARIOS, SCENARIOS);
    if size > LARGEST_SEARCHED {
        return;
    }
    let replies = replies::imagine(outlook, scenarios, dice);
    let (judge, reviser) = (Judge::new(outlook, worth), Reviser::new(outlook));
    let listed = [outlook.orders, &list.orders].concat();
    let work = (MAX_WORK / (opponents + 1)).min(WORK_PER_TERRITORY * reviser.scope()) / PASSES;
    for _ in 0..PASSES {
        plan.close_up(4 + reviser.scope());
        let mut rehearsal = Rehearsal::new(outlook, &judge, &listed, plan, &replies, dice);
        let mut revisions = 0;
        while rehearsal.work() + REVISING * revisions < work {
            revisions += 1;
            match reviser.revise(plan, dice).is_some() && rehearsal.adopts(plan, dice) {
                true => plan.keep(),
                false => plan.undo(),
            }
        }
    }
}

/// Plays the cards that bring armies to the front, so that the plan can count on them.
fn bring_up_reserves(list: &mut List<'_>, worth: &Worth) {
    let outlook = list.outlook;
    let promise = |own| outlook.targets(own).map(|target| worth.at(target)).sum::<f32>();
    let own = outlook.board.territories_of(outlook.player).map(|own| (own, promise(own)));
    let Some((to, _)) = own.max_by(|a, b| a.1.total_cmp(&b.1)) else { return };
    for _ in 0..outlook.hand.count(Card::Reinforcement) {
        list.push(Order::Reinforce(to));
    }
    let largest = list.rear().map(|from| (list.forecast.armies(from), from)).max();
    if let Some((armies, from)) = largest
        && armies >= SMALLEST_AIRLIFT
        && from != to
        && outlook.hand.count(Card::Airlift) > 0
    {
        list.push(Order::Airlift { armies: Amount::UpTo(armies), from, to });
    }
}
