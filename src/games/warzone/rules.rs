//! The rules, in ids and numbers: no text, no terminal, and chance only through [`Chance`].
//!
//! A turn of a [`War`] is [`War::issue`] for every order, [`War::close_orders`],
//! [`War::execute_next`] until nothing is left, and [`War::next_turn`].

mod battle;
mod board;
mod card;
mod chance;
mod distribution;
mod effect;
mod execution;
mod fog;
mod memory;
mod options;
mod order;
mod player;
mod player_state;
mod sequence;
mod setup;
mod sighting;
mod validity;
mod view;
mod war;

pub use battle::{ATTACKER_HITS, Battle, Combat, DEFENDER_HITS, Losses, Odds, favours_attacker};
pub use board::{Board, Occupant, Standing};
pub use card::{Card, Cards};
pub use chance::Chance;
pub use effect::{Effect, Executed};
pub use fog::Knowledge;
pub use memory::{Memory, REMEMBERED_TURNS};
pub use options::{
    CardRate, Count, Fog, Income, LayoutRule, MoveOrder, Rules, Start, Teams, TurnLimit,
    WASTELAND_ARMIES,
};
pub use order::{Amount, Order};
pub use player::{MAX_PLAYERS, PlayerId, PlayerSet, place_holder};
pub use player_state::OrderError;
pub use setup::{Deal, RulesMismatch, StartCounts, StartLayout, is_turn_order};
pub use sighting::{Appearance, MapChange, Sight, Sighting};
pub use validity::Invalid;
pub use view::{Forecast, Front, PlayerView};
pub use war::War;

/// A number of armies.
pub type Armies = u64;

/// The most that a territory or a pool holds, so that no sum over a map can overflow.
pub const MAX_ARMIES: Armies = 1_000_000_000_000;

/// What a reinforcement card brings.
pub const REINFORCEMENT: Armies = 5;

#[cfg(test)]
mod tests;
