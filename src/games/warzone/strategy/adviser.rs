//! Suggestions for a human, one order at a time.

use std::cell::RefCell;

use rand::SeedableRng;

use super::Strategy;
use crate::games::warzone::rules::{Order, Outlook, PlayerId};
use crate::session::Dice;

/// Keeps its last plan, so that a run of suggestions is one plan and costs one search.
#[derive(Clone, Debug, Default)]
pub struct Adviser(RefCell<Option<Advice>>);

#[derive(Clone, Debug)]
struct Advice {
    occasion: (u32, PlayerId),
    /// The whole list, of which the player had written the first `given`.
    orders: Vec<Order>,
    given: usize,
}

impl Adviser {
    /// The order to list next. After one of the player's own, the rest is planned round it.
    pub fn suggest(&self, outlook: &Outlook<'_>, turn: u32) -> Option<Order> {
        let (occasion, listed) = ((turn, outlook.player), outlook.orders);
        let mut last = self.0.borrow_mut();
        let followed = last.take().filter(|advice| {
            advice.occasion == occasion
                && advice.given <= listed.len()
                && advice.orders.starts_with(listed)
        });
        let advice = followed.unwrap_or_else(|| {
            // Dice of its own, so that asking does not change the game.
            let rest = Strategy::ADVISER.plan(outlook, &mut Dice::seed_from_u64(turn.into()));
            Advice { occasion, orders: [listed, &rest].concat(), given: listed.len() }
        });
        last.insert(advice).orders.get(listed.len()).copied()
    }
}
