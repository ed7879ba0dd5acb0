//! The random decisions of a game: the deal, battle losses and card draws.

use std::convert::Infallible;

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_distr::Binomial;

use super::battle::{ATTACKER_HITS, DEFENDER_HITS};
use super::{Armies, Card, Cards, Losses, PlayerId};
use crate::session::Dice;

/// A source of random decisions: dice, which never fail, or a record, which may be damaged.
pub trait Chance {
    type Error;

    fn deal(&mut self, territories: usize, players: usize) -> Result<Deal, Self::Error>;

    /// Neither side loses more than it has, or than the other side has shots.
    fn roll_losses(&mut self, attackers: Armies, defenders: Armies) -> Result<Losses, Self::Error>;

    /// One of the cards in `deck`, which is not empty.
    fn draw(&mut self, deck: Cards) -> Result<Card, Self::Error>;
}

/// How a game starts.
#[derive(Clone, Debug)]
pub struct Deal {
    pub turn_order: Vec<PlayerId>,
    /// The owner of each territory, in the order of the map.
    pub owners: Vec<PlayerId>,
}

impl Deal {
    /// Whether everyone plays once a round, and the territories are all shared out evenly.
    pub fn is_fair(&self, territories: usize, players: usize) -> bool {
        let even = territories / players..=territories.div_ceil(players);
        let share = |player| self.owners.iter().filter(|&&owner| owner == player).count();
        (self.turn_order.len(), self.owners.len()) == (players, territories)
            && PlayerId::all(players)
                .all(|player| self.turn_order.contains(&player) && even.contains(&share(player)))
    }
}

impl Chance for Dice {
    type Error = Infallible;

    fn deal(&mut self, territories: usize, players: usize) -> Result<Deal, Infallible> {
        let mut turn_order: Vec<_> = PlayerId::all(players).collect();
        turn_order.shuffle(self);
        // Odd territories go to those who move last.
        let mut owners: Vec<_> =
            turn_order.iter().rev().copied().cycle().take(territories).collect();
        owners.shuffle(self);
        Ok(Deal { turn_order, owners })
    }

    fn roll_losses(&mut self, attackers: Armies, defenders: Armies) -> Result<Losses, Infallible> {
        let mut hits = |shots, hit| {
            self.sample(Binomial::new(shots, hit).expect("the chance to hit is a probability"))
        };
        Ok(Losses {
            attackers: hits(defenders, DEFENDER_HITS).min(attackers),
            defenders: hits(attackers, ATTACKER_HITS).min(defenders),
        })
    }

    fn draw(&mut self, deck: Cards) -> Result<Card, Infallible> {
        let place = self.random_range(0..deck.len());
        Ok(deck.iter().nth(place).expect("the place is within the deck"))
    }
}
