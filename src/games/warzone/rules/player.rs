//! A player's number, and sets of players.

use std::ops::BitOr;

use crate::session::Seat;

/// The most players that a game can have.
pub const MAX_PLAYERS: usize = 6;

/// A player of one game, numbered in the order of joining.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(u8);

impl PlayerId {
    /// The seats of a game for `count` players.
    pub(crate) fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..count.min(MAX_PLAYERS) as u8).map(Self)
    }

    pub(crate) fn seat(self) -> Seat {
        Seat::new(self.index())
    }

    /// The player's number, from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Some of a game's players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerSet(u8);

impl PlayerSet {
    pub const EMPTY: Self = Self(0);

    pub fn only(player: PlayerId) -> Self {
        Self(1 << player.0)
    }

    pub fn contains(self, player: PlayerId) -> bool {
        self.0 & Self::only(player).0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = PlayerId> {
        PlayerId::all(MAX_PLAYERS).filter(move |&player| self.contains(player))
    }
}

impl BitOr for PlayerSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<PlayerId> for PlayerSet {
    fn from_iter<I: IntoIterator<Item = PlayerId>>(players: I) -> Self {
        players.into_iter().map(Self::only).fold(Self::EMPTY, BitOr::bitor)
    }
}

/// Who has the place with this number.
pub fn place_holder(round: &[PlayerId], place: usize, alternates: bool) -> PlayerId {
    let (rounds, within) = (place / round.len(), place % round.len());
    round[if alternates && rounds % 2 == 1 { round.len() - 1 - within } else { within }]
}
