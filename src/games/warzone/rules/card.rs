//! The kinds of card, and a collection of them for hands and the deck.

use std::fmt;

/// A card, which pays for one special [`Order`](super::Order).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Card {
    /// Halves a neighbour's armies.
    Bomb,
    /// Deploys extra armies.
    Reinforcement,
    /// Doubles the armies of one's own territory and makes it neutral.
    Blockade,
    /// Moves armies between any two of one's territories.
    Airlift,
    /// Makes a truce for the rest of the turn.
    Diplomacy,
}

impl Card {
    pub(crate) const ALL: [Self; 5] =
        [Self::Bomb, Self::Reinforcement, Self::Blockade, Self::Airlift, Self::Diplomacy];

    /// The name in lower case.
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

/// A hand or the deck: so many of each kind, in no order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cards([u8; Card::ALL.len()]);

impl Cards {
    pub(crate) const fn one_of_each(kinds: &[Card]) -> Self {
        let mut counts = [0; Card::ALL.len()];
        let mut index = 0;
        while index < kinds.len() {
            counts[kinds[index] as usize] = 1;
            index += 1;
        }
        Self(counts)
    }

    pub(crate) fn times(self, copies: usize) -> Self {
        Self(self.0.map(|count| count * copies as u8))
    }

    /// How many there are of one kind.
    pub fn count(self, card: Card) -> usize {
        self.0[card as usize].into()
    }

    /// How many there are in all.
    pub fn len(self) -> usize {
        self.0.into_iter().map(usize::from).sum()
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Every card, kind by kind.
    pub fn iter(self) -> impl Iterator<Item = Card> {
        Card::ALL.into_iter().flat_map(move |card| std::iter::repeat_n(card, self.count(card)))
    }

    /// These cards and one more.
    pub(crate) fn with(mut self, card: Card) -> Self {
        self.0[card as usize] += 1;
        self
    }

    /// These cards but one, if it is among them.
    pub(crate) fn without(mut self, card: Card) -> Self {
        self.0[card as usize] = self.0[card as usize].saturating_sub(1);
        self
    }

    /// Moves one card to another collection, and says whether it was there.
    pub(super) fn pass(&mut self, card: Card, to: &mut Self) -> bool {
        let present = self.count(card) > 0;
        if present {
            self.0[card as usize] -= 1;
            to.0[card as usize] += 1;
        }
        present
    }
}

/// As in `2 bomb, airlift`, or `none`.
impl fmt::Display for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds = Card::ALL.into_iter().filter_map(|card| match self.count(card) {
            0 => None,
            1 => Some(card.to_string()),
            count => Some(format!("{count} {card}")),
        });
        if self.is_empty() {
            f.write_str("none")
        } else {
            f.write_str(&Vec::from_iter(kinds).join(", "))
        }
    }
}
