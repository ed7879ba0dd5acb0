//! Who gives a command, who looks at a game, and who may know of an event.

/// A player's place in a game, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    pub const FIRST: Self = Self(0);
    /// A seat that no game fills.
    pub const NOBODY: Self = Self::new(Self::LIMIT);
    /// More than any game has.
    const LIMIT: usize = 15;

    /// An index past the last possible seat gives that seat, which no game fills.
    pub const fn new(index: usize) -> Self {
        Self(if index < Self::LIMIT { index } else { Self::LIMIT - 1 } as u8)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Whose view of a game is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Seat(Seat),
    /// Someone who knows only what every player knows.
    Onlooker,
}

impl From<Seat> for Viewer {
    fn from(seat: Seat) -> Self {
        Self::Seat(seat)
    }
}

/// The viewers who may know of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Audience(u16);

impl Audience {
    pub const EVERYONE: Self = Self(u16::MAX);

    pub const fn only(seat: Seat) -> Self {
        Self(1 << seat.0)
    }

    pub fn includes(self, viewer: Viewer) -> bool {
        match viewer {
            Viewer::Seat(seat) => self.0 & Self::only(seat).0 != 0,
            Viewer::Onlooker => self == Self::EVERYONE,
        }
    }
}

impl FromIterator<Seat> for Audience {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | Self::only(seat).0))
    }
}
