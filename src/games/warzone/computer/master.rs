//! The master: estimates what the fog hides, finds by fictitious play what each side may order,
//! and plays the best answer to a sample of that, by an evaluation that looks turns ahead.
//!
//! Like the expert's, its effort is counted in work and not in time.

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

/// With more territories, borders and listed orders than this, the master plays as the expert does.
const LARGEST_SEARCHED: usize = 4000;
/// With more than this it makes fewer searches, as each takes longer to set up.
const LARGEST_AT_FULL_EFFORT: usize = 600;

/// How hard the master thinks.
#[derive(Clone, Copy)]
struct Effort {
    /// Of fictitious play, against one opponent.
    rounds: usize,
    /// The plan that is played is the best of so many searches.
    final_searches: usize,
    /// For one round: the orders that may be simulated for each territory in play, and in all.
    work_per_territory: usize,
    max_work: usize,
}

impl Effort {
    const FULL: Self =
        Self { rounds: 12, final_searches: 3, work_per_territory: 2500, max_work: 70_000 };
    /// For training, and for tests, which are built with little optimization.
    const QUICK: Self = Self { rounds: 4, work_per_territory: 800, max_work: 20_000, ..Self::FULL };

    fn for_size(self, size: usize) -> Self {
        let scaled = |count: usize| (count * LARGEST_AT_FULL_EFFORT / size).clamp(1, count);
        Self { rounds: scaled(self.rounds), final_searches: scaled(self.final_searches), ..self }
    }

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
    if size(view) > LARGEST_SEARCHED {
        return Strategy::Expert.plan(view, dice);
    }
    picks::plan(view, &Weights::of(&view.rules), dice)
}

/// What the cost of setting up a search grows with.
fn size(view: &PlayerView<'_>) -> usize {
    expert::extent(view.board.map()) + view.orders.len()
}

fn plan_with(list: &mut OrderBuilder<'_>, weights: Weights, effort: Effort, dice: &mut Dice) {
    let view = list.view;
    if size(view) > LARGEST_SEARCHED {
        return expert::plan(list, dice);
    }
    let (weights, effort) = (weights.for_turn(view), effort.for_size(size(view)));
    let Estimate { board, pools } = Estimate::of(view, &weights);
    let rules = Rules { fog: Fog::None, ..view.rules };
    let estimated = PlayerView { rules, board: &board, knowledge: None, pools, ..*view };
    let (opening, plan) = search::best_plan(&estimated, weights, effort, dice);
    opening.into_iter().for_each(|order| list.push(order));
    expert::write_out(&plan, list);
}

#[cfg(test)]
mod tests;
