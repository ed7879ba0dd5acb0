//! The sequence of one simulated turn.
//!
//! Where an order comes depends on which orders before it move armies, so the turn is played
//! through once to find out. Changes to the plan are then tried with that sequence kept.

use rand::seq::SliceRandom;

use super::step::{Rolls, SimCombat, SimTerritory, Step, Truces};
use crate::games::warzone::rules::{MAX_PLAYERS, MoveOrder, Order, PlayerView, place_holder};
use crate::session::Dice;

/// For each seat, its orders but the deploys. `None` is a gap that an advance may yet fill.
pub type Lists = [Vec<Option<Order>>; MAX_PLAYERS];

#[derive(Default)]
pub struct Schedule {
    /// Everyone's steps, as they run.
    pub steps: Vec<Option<Step>>,
    /// For each entry of the player's list, its slot in `steps`.
    pub own_slots: Vec<usize>,
}

impl Schedule {
    /// `lands` are as the deploys leave them.
    pub fn new(
        view: &PlayerView<'_>,
        lists: &Lists,
        mut lands: Vec<SimTerritory>,
        luck: &[Rolls],
        truces: &Truces,
        dice: &mut Dice,
    ) -> Self {
        let rules = &view.rules;
        let mut round = Vec::from_iter(rules.move_order.first_round(view.turn_order, view.turn));
        let teams = Vec::from_iter(round.iter().map(|&player| rules.teams.team_of(player)));
        let alternates = rules.move_order == MoveOrder::Rotating;
        let combat = SimCombat::from(rules.combat);
        let total = lists.iter().map(Vec::len).sum();
        let mut lists = lists.each_ref().map(|list| list.iter());
        let (mut schedule, mut place) = (Self::default(), 0);
        let mut shuffled = 0;
        while schedule.steps.len() < total {
            if rules.move_order == MoveOrder::Random && place == shuffled * round.len() {
                round.shuffle(dice);
                shuffled += 1;
            }
            let player = place_holder(&round, place, alternates);
            let Some(&order) = lists[player.index()].next() else {
                place += 1;
                continue;
            };
            let team = teams.iter().copied().find(|team| team.contains(player)).unwrap_or_default();
            let step = order.filter(|&order| is_possible(view, order));
            let step = step.and_then(|order| Step::of(player, team, order));
            let mut takes_a_place = order.is_none() || rules.idle_orders_take_a_place;
            if let Some(step) = step {
                let found = step.ends.map(|at| lands[at.index()]);
                if truces
                    .entry(step, found[1])
                    .is_none_or(|entry| entry >= schedule.own_slots.len())
                {
                    takes_a_place |= step.moves_armies(found, combat);
                    let left = step.run(found, combat, luck[step.ends[1].index()]);
                    for (at, land) in step.ends.into_iter().zip(left) {
                        lands[at.index()] = land;
                    }
                }
            }
            if player == view.player {
                schedule.own_slots.push(schedule.steps.len());
            }
            schedule.steps.push(step);
            place += usize::from(takes_a_place);
        }
        schedule
    }
}

/// A human may have listed an order that can never run.
fn is_possible(view: &PlayerView<'_>, order: Order) -> bool {
    match order {
        Order::Advance { from, to, .. } => view.board.map().borders(from, to),
        Order::Airlift { from, to, .. } => from != to,
        _ => true,
    }
}
