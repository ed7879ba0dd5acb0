//! What a seat at a table may do, beyond what the state allows anyone.

use super::error::SeatError;
use super::game::DealtGame;
use crate::games::warzone::notation::{QueryKind, SeatCommand, TableVerb, Verb};
use crate::session::Seat;

/// A list at a table has room for so many orders and this many more for each territory, so that
/// nobody can slow the others with an endless one.
const BASE_ORDERS: usize = 100;
const ORDERS_PER_TERRITORY: usize = 4;

/// The terms on which one person sits at a table.
#[derive(Clone, Copy, Debug)]
pub struct TableAccess {
    /// [`Seat::NOBODY`] for an onlooker.
    pub seat: Seat,
    pub allows_hints: bool,
}

impl TableAccess {
    pub(super) fn check(self, game: &DealtGame, verb: Verb) -> Result<(), SeatError> {
        if !SeatCommand::has_verb(verb) {
            return Err(SeatError::NotAtTable(verb));
        }
        if verb == Verb::Query(QueryKind::Hint) && !self.allows_hints {
            return Err(SeatError::NoHints);
        }
        let Ok(player) = game.human_in(self.seat) else { return Ok(()) };
        let is_ready = game.ready.contains(player);
        let most = BASE_ORDERS + ORDERS_PER_TERRITORY * game.war.board().map().len();
        match verb {
            Verb::Order(_) | Verb::Move | Verb::Remove | Verb::Table(TableVerb::Ready)
                if is_ready =>
            {
                Err(SeatError::Committed)
            }
            Verb::Order(_) if game.war.view(player).orders.len() >= most => {
                Err(SeatError::ListFull(most))
            }
            Verb::Table(TableVerb::Reopen) if !is_ready => Err(SeatError::NotCommitted),
            Verb::Table(TableVerb::Reopen) if game.writing().next().is_none() => {
                Err(SeatError::AllCommitted)
            }
            _ => Ok(()),
        }
    }
}
