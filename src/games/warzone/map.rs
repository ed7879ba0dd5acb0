//! Maps: directed graphs of territories, each in one continent.
//!
//! A file is read into a [`Draft`], whatever is wrong with it, and validation turns a draft into
//! a [`Map`].

mod builder;
mod bundled;
mod check;
mod conquest;
mod domination;
mod draft;
mod graph;
mod labels;
mod locate;
mod names;
mod numbered;
mod parse;
mod problem;
mod territory;
mod validate;

pub(crate) use bundled::{bundled_names, find, find_beside};
pub(crate) use check::check;
pub use draft::Draft;
pub(crate) use draft::Syntax;
pub use graph::Map;
pub use names::LookupError;
pub(crate) use numbered::{NumberedMap, Region, SuperRegion};
pub(crate) use problem::MapCheck;
pub use problem::Problem;
pub use territory::{Continent, ContinentId, Territory, TerritoryId};
pub use validate::Strictness;

#[cfg(test)]
mod form_tests;
#[cfg(test)]
mod tests;
