//! The view that entering an order needs.

use std::ops::Deref;

use crate::games::warzone::engine::{GameView, View};
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Order, PlayerView};

/// A dealt game as a player sees it. An onlooker has none.
#[derive(Clone, Copy)]
pub struct SeatView<'a> {
    pub view: View<'a>,
    pub game: GameView<'a>,
    /// The player's own pool, hand and orders.
    pub own: PlayerView<'a>,
}

impl<'a> SeatView<'a> {
    pub fn of(view: View<'a>) -> Option<Self> {
        let game = view.game()?;
        Some(Self { view, game, own: game.own()? })
    }

    /// Whether the starts are being ranked.
    pub fn is_picking(self) -> bool {
        self.turn() == 0
    }

    /// Where an offer is in the player's ranking, from 0.
    pub fn rank_of(self, offer: TerritoryId) -> Option<usize> {
        self.own.orders.iter().position(|&order| order == Order::Pick(offer))
    }

    /// Whether the pool, or a territory with a target, still has armies without orders.
    pub fn has_idle_armies(self) -> bool {
        let (own, forecast) = (self.own, self.own.forecast());
        let could_attack =
            |place| forecast.movable(place) > 0 && own.targets(place).next().is_some();
        forecast.pool > 0 || own.board.territories_of(own.player).any(could_attack)
    }

    /// Whether another human gets the keyboard when this one is done.
    pub fn passes_keyboard(self) -> bool {
        self.keyboard() == Some(self.own.player) && self.next_human().is_some()
    }
}

impl<'a> Deref for SeatView<'a> {
    type Target = GameView<'a>;

    fn deref(&self) -> &GameView<'a> {
        &self.game
    }
}
