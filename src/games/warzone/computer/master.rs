//! The master: estimates what the fog hides, finds by fictitious play what each side may order,
//! and plays the best answer to a sample of that, by an evaluation that looks turns ahead.
//!
//! Like the expert's, its effort is counted in work and not in time.

mod attraction;
mod estimate;
mod evaluator;
mod lanes;
mod mutation;
mod outcomes;
mod picks;
mod search;
#[cfg(feature = "warzone-trainer")]
pub mod trainer;
mod weights;

use super::builder::OrderBuilder;
use super::{Strategy, expert};
use crate::games::warzone::rules::{Fog, Order, PlayerView, Rules};
use crate::session::Dice;
use estimate::Estimate;
use weights::Weights;

/// With more territories and borders than this, the master plays as the expert does.
const LARGEST_SEARCHED: usize = 6000;

/// How hard the master thinks.
#[derive(Clone, Copy)]
struct Effort {
    /// Of fictitious play, against one opponent.
    rounds: usize,
    /// For one search: the orders that may be simulated for each territory in play, and in all.
    work_per_territory: usize,
    max_work: usize,
}

impl Effort {
    const FULL: Self = Self { rounds: 12, work_per_territory: 2500, max_work: 70_000 };
    /// For tuning, and for tests, which are built without vector instructions.
    const QUICK: Self = Self { rounds: 4, work_per_territory: 800, max_work: 20_000 };

    fn work_per_round(self, territories: usize) -> usize {
        self.max_work.min(self.work_per_territory * territories)
    }
}

pub fn plan(list: &mut OrderBuilder<'_>, dice: &mut Dice) {
    let effort = if cfg!(test) { Effort::QUICK } else { Effort::FULL };
    plan_with(list, Weights::of(&list.view.rules), effort, dice);
}

/// A ranking of the offers.
pub fn pick(view: &PlayerView<'_>, dice: &mut Dice) -> Vec<Order> {
    if !is_searched(view) {
        return Strategy::Expert.plan(view, dice);
    }
    picks::plan(view, &Weights::of(&view.rules), dice)
}

fn is_searched(view: &PlayerView<'_>) -> bool {
    expert::extent(view.board.map()) <= LARGEST_SEARCHED
}

fn plan_with(list: &mut OrderBuilder<'_>, weights: Weights, effort: Effort, dice: &mut Dice) {
    let view = list.view;
    if !is_searched(view) {
        return expert::plan(list, dice);
    }
    let Estimate { board, pools } = Estimate::of(view, &weights);
    let rules = Rules { fog: Fog::None, ..view.rules };
    let estimated = PlayerView { rules, board: &board, knowledge: None, pools, ..*view };
    let (opening, plan) = search::best_plan(&estimated, weights, effort, dice);
    opening.into_iter().for_each(|order| list.push(order));
    expert::write_out(&plan, list);
}

#[cfg(test)]
mod tests;
