//! Suggestions for a human, one order at a time.

use std::sync::{Arc, Mutex, PoisonError};

use rand::SeedableRng;

use super::{Reason, Strategy};
use crate::games::warzone::rules::{Order, PlayerId, PlayerView};
use crate::prefetch::{PrefetchTask, SharedLazy};
use crate::session::Dice;

/// A suggested order, and what it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub order: Order,
    pub reason: Reason,
}

/// Keeps its last plan, so that a run of suggestions is one plan and costs one search.
/// Clones share it, so that it outlasts an undo.
#[derive(Clone, Debug, Default)]
pub struct Adviser(Arc<Mutex<Option<Advice>>>);

#[derive(Clone, Debug)]
struct Advice {
    turn_and_player: (u32, PlayerId),
    /// The orders that the player had written, and those that complete the list.
    given: Vec<Order>,
    rest: SharedLazy<Vec<Order>>,
}

impl Adviser {
    /// The order to list next. After one of the player's own, the rest is planned round it.
    pub fn suggest(&self, view: &PlayerView<'_>) -> Option<Hint> {
        let Advice { given, rest, .. } = self.advice(view);
        let &order = rest.get().get(view.orders.len() - given.len())?;
        let list = [&given[..], rest.get()].concat();
        Some(Hint { order, reason: Reason::of(order, view, &list) })
    }

    /// The search that the next suggestion needs, if any.
    pub fn prefetch_task(&self, view: &PlayerView<'_>) -> Option<PrefetchTask> {
        self.advice(view).rest.prefetch_task()
    }

    fn advice(&self, view: &PlayerView<'_>) -> Advice {
        let (turn_and_player, listed) = ((view.turn, view.player), view.orders);
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let followed = last.take().filter(|advice| {
            let later = listed.strip_prefix(&advice.given[..]);
            advice.turn_and_player == turn_and_player
                && later
                    .is_some_and(|later| later.is_empty() || advice.rest.get().starts_with(later))
        });
        let advice = followed.unwrap_or_else(|| {
            // Dice of its own, so that asking does not change the game.
            let mut dice = Dice::seed_from_u64(view.turn.into());
            let rest =
                SharedLazy::new(view.detach(move |view| Strategy::ADVISER.plan(view, &mut dice)));
            Advice { turn_and_player, given: listed.to_vec(), rest }
        });
        last.insert(advice).clone()
    }
}
