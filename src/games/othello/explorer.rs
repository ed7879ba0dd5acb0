//! The opening explorer: what was played from a position, in collections of games.

mod packing;
mod panel;
mod statistics;

pub use packing::{list, pack, unpack};
pub use panel::{ExplorerPanel, bindings};
pub use statistics::PositionQuery;

#[cfg(test)]
mod tests;
