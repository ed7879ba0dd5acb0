//! Plays to win: drafts a plan, imagines the replies, and revises the plan against them.
//!
//! Its effort is counted in work and not in time, so that a seed fixes its play on any machine.

mod draft;
mod plan;
mod rehearsal;
mod replies;
mod revision;
mod worth;

use super::list::List;
use crate::games::warzone::rules::{Amount, Armies, Card, Order};
use crate::session::Dice;
use draft::Temper;
use rehearsal::Rehearsal;
use revision::Reviser;
use worth::Worth;

/// How many turns are imagined, each with other replies and other dice.
const SCENARIOS: f32 = 16.0;
/// The territories and borders that the drafts of all replies may look at together.
const DRAFTING_WORK: usize = 150_000;
/// The orders that may be run in rehearsal.
const REHEARSAL_WORK: f32 = 60000.0;
const MAX_REVISIONS: f32 = 400.0;
const OWN_DRAFTS: f32 = 4.0;
/// An airlift costs a place in the list, so it is kept for an army worth flying.
const SMALLEST_AIRLIFT: f32 = 3.0;

pub fn plan(list: &mut List<'_>, dice: &mut Dice) {
    let (outlook, map) = (list.outlook, list.outlook.board.map());
    let worth = Worth::of(outlook);
    bring_up_reserves(list, &worth);
    let mut plan = draft::draft(list, &worth, Temper::STEADY, dice);

    let size: usize = map.territories().map(|from| 1 + map.neighbours(from).len()).sum();
    let scenarios = (DRAFTING_WORK / (size * outlook.turn_order.len())).min(SCENARIOS as usize);
    if scenarios > 1 {
        let replies = replies::imagine(outlook, scenarios, dice);
        let mut rehearsal = Rehearsal::new(list, replies, dice);
        let mut scores = rehearsal.scores(&plan);
        let reviser = Reviser::new(list);
        for attempt in 0..MAX_REVISIONS as usize {
            if rehearsal.work() > REHEARSAL_WORK as usize {
                break;
            }
            let rival = match attempt < OWN_DRAFTS as usize {
                true => Some(draft::draft(list, &worth, Temper::random(dice), dice)),
                false => reviser.revise(&plan, dice),
            };
            if let Some(rival) = rival
                && let Some(better) = rehearsal.improves(&rival, &scores)
            {
                (plan, scores) = (rival, better);
            }
        }
    }
    plan.orders(map).for_each(|order| list.push(order));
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
        && armies >= SMALLEST_AIRLIFT as Armies
        && from != to
        && outlook.hand.count(Card::Airlift) > 0
    {
        list.push(Order::Airlift { armies: Amount::UpTo(armies), from, to });
    }
}
