//! The random decisions of a game: its start, who moves first, battle losses and card draws.

use std::convert::Infallible;

use rand::RngExt;

use super::Armies;
use super::battle::{Combat, Losses};
use super::card::{Card, Cards};
use super::player::PlayerId;
use super::setup::{Deal, StartCounts, StartLayout, shuffled_players};
use crate::games::warzone::map::Map;
use crate::session::Dice;

/// A source of random decisions: dice, which never fail, or a record, which may be damaged.
pub trait Chance {
    type Error;

    fn deal(&mut self, territories: usize, players: usize) -> Result<Deal, Self::Error>;

    fn lay_out(&mut self, map: &Map, counts: StartCounts) -> Result<StartLayout, Self::Error>;

    /// Every player once, in the order of their places in one round.
    fn shuffle_players(&mut self, players: usize) -> Result<Vec<PlayerId>, Self::Error>;

    /// Neither side loses more than it has, or than the other side has shots.
    fn roll_losses(
        &mut self,
        combat: Combat,
        attackers: Armies,
        defenders: Armies,
    ) -> Result<Losses, Self::Error>;

    /// One of the cards in `deck`, which is not empty.
    fn draw(&mut self, deck: Cards) -> Result<Card, Self::Error>;

    /// Asks that the next decision depend on the seed and `key` alone. Under fog this keeps the
    /// luck that a player sees independent of the battles and draws that are hidden.
    fn select_stream(&mut self, _key: u64) {}
}

impl Chance for Dice {
    type Error = Infallible;

    fn deal(&mut self, territories: usize, players: usize) -> Result<Deal, Infallible> {
        Ok(Deal::random(territories, players, self))
    }

    fn lay_out(&mut self, map: &Map, counts: StartCounts) -> Result<StartLayout, Infallible> {
        Ok(StartLayout::random(map, counts, self))
    }

    fn shuffle_players(&mut self, players: usize) -> Result<Vec<PlayerId>, Infallible> {
        Ok(shuffled_players(players, self))
    }

    fn roll_losses(
        &mut self,
        combat: Combat,
        attackers: Armies,
        defenders: Armies,
    ) -> Result<Losses, Infallible> {
        Ok(combat.roll(attackers, defenders, self))
    }

    fn draw(&mut self, deck: Cards) -> Result<Card, Infallible> {
        let place = self.random_range(0..deck.len());
        Ok(deck.iter().nth(place).expect("the place is within the deck"))
    }
}
