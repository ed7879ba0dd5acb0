//! The games, a module for each.

pub mod connect;
pub mod othello;
pub mod ownership;
pub mod snake;
pub mod warzone;

use crate::app::Entry;

/// The registry, in the order of the tabs.
#[rustfmt::skip]
pub(crate) const ALL: &[Entry] = &[
    Entry::of::<warzone::Warzone>(),
    Entry::of::<othello::Othello>(),
    Entry::of::<connect::Connect>(),
    Entry::of::<snake::SnakePlugin>(),
    Entry::of::<ownership::OwnershipPlugin>(),
];
