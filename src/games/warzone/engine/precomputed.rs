//! The computers' lists, written while the humans write theirs.

use std::cell::OnceCell;

use super::context::with_stream;
use crate::games::warzone::players::{Control, Players};
use crate::games::warzone::rules::{Order, PlayerId, War};
use crate::prefetch::{PrefetchTask, SharedLazy};
use crate::session::Dice;

/// Valid until the turn ends or a seat changes hands, as a computer sees no human's orders.
#[derive(Clone, Debug, Default)]
pub struct PrecomputedOrders(OnceCell<SharedLazy<Vec<ComputedList>>>);

#[derive(Debug)]
struct ComputedList {
    player: PlayerId,
    orders: Vec<Order>,
    /// The dice before and after it was made.
    dice: [Dice; 2],
}

impl PrecomputedOrders {
    pub fn prefetch_task(&self, war: &War, seats: &Players, dice: &Dice) -> Option<PrefetchTask> {
        self.plans(war, seats, dice).prefetch_task()
    }

    /// Writes the lists, or waits for the thread that is writing them.
    pub fn completion(&self, war: &War, seats: &Players, dice: &Dice) -> PrefetchTask {
        let plans = self.plans(war, seats, dice).clone();
        Box::new(move || {
            plans.get();
        })
    }

    fn plans(&self, war: &War, seats: &Players, dice: &Dice) -> &SharedLazy<Vec<ComputedList>> {
        self.0.get_or_init(|| {
            let (war, seats, dice) = (war.clone(), seats.clone(), dice.clone());
            SharedLazy::new(move || plan(&war, &seats, dice))
        })
    }

    /// What `player` would plan now, with the same use of `dice`, if that has been worked out.
    pub fn orders(&self, player: PlayerId, dice: &mut Dice) -> Option<Vec<Order>> {
        let plans = self.0.get()?.get();
        let plan = plans.iter().find(|plan| plan.player == player && plan.dice[0] == *dice)?;
        dice.clone_from(&plan.dice[1]);
        Some(plan.orders.clone())
    }
}

fn plan(war: &War, seats: &Players, mut dice: Dice) -> Vec<ComputedList> {
    let plans = war.survivors().filter_map(|player| {
        let Control::Computer(strategy) = seats[player].control else { return None };
        Some(with_stream(&mut dice, war.planning_stream(player), |dice| {
            let before = dice.clone();
            let orders = strategy.plan(&war.view(player), dice);
            ComputedList { player, orders, dice: [before, dice.clone()] }
        }))
    });
    plans.collect()
}
