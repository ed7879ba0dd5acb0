//! Warzone: everyone writes orders, and then all orders run.

mod map;

pub use map::{
    Continent, ContinentId, Draft, LookupError, Map, Problem, Strictness, Territory, TerritoryId,
};
