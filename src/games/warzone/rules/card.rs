//! Cards, and the heaps that they lie in.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Card {
    Bomb,
    Reinforcement,
    Blockade,
    Airlift,
    Diplomacy,
}

impl Card {
    pub const ALL: [Self; 5] =
        [Self::Bomb, Self::Reinforcement, Self::Blockade, Self::Airlift, Self::Diplomacy];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bomb => "bomb",
            Self::Reinforcement => "reinforcement",
            Self::Blockade => "blockade",
            Self::Airlift => "airlift",
            Self::Diplomacy => "diplomacy",
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Card {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        Self::ALL.into_iter().find(|card| card.name().eq_ignore_ascii_case(name)).ok_or(())
    }
}

/// A hand or the deck: so many of each kind, in no order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cards([u8; Card::ALL.len()]);

impl Cards {
    /// The whole deck of a game.
    pub fn deck(players: usize) -> Self {
        Self([players as u8; Card::ALL.len()])
    }

    pub fn count(self, card: Card) -> usize {
        self.0[card as usize].into()
    }

    pub fn len(self) -> usize {
        self.0.into_iter().map(usize::from).sum()
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Card> {
        Card::ALL.into_iter().flat_map(move |card| std::iter::repeat_n(card, self.count(card)))
    }

    /// The heap with one more card.
    pub fn with(mut self, card: Card) -> Self {
        self.0[card as usize] += 1;
        self
    }

    /// Moves one card to another heap, and says whether it was there.
    pub(super) fn pass(&mut self, card: Card, to: &mut Self) -> bool {
        let present = self.count(card) > 0;
        if present {
            self.0[card as usize] -= 1;
            to.0[card as usize] += 1;
        }
        present
    }
}
