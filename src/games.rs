//! The games, a module for each.

pub mod connect;
pub mod othello;
pub mod ownership;
pub mod snake;
pub mod warzone;

use crate::plugin::GameEntry;

/// The registry, in the order of the tabs.
#[rustfmt::skip]
pub(crate) const ALL: &[GameEntry] = &[
    GameEntry::of::<warzone::Warzone>(),
    GameEntry::of::<othello::Othello>(),
    GameEntry::of::<connect::Connect>(),
    GameEntry::of::<snake::SnakePlugin>(),
    GameEntry::of::<ownership::OwnershipPlugin>(),
];
