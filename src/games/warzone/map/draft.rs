//! A map as it was read from its file, before validation.

use super::problem::Problem;
use super::territory::TerritoryId;

/// A map that has been read but not validated.
///
/// It is parsed from the text of a Conquest, a Domination or a Warlight JSON file. Parsing fails only if the text
/// is no map at all; bad lines are kept for [`validate`](Self::validate) to report.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// The first definition of each, in file order.
    pub(super) continents: Vec<DraftContinent>,
    pub(super) territories: Vec<DraftTerritory>,
    pub(super) borders: Vec<(TerritoryId, TerritoryId)>,
    pub(super) problems: Vec<Problem>,
    pub(super) continent_count: usize,
    pub(super) territory_count: usize,
}

#[derive(Clone, Debug)]
pub(super) struct DraftContinent {
    pub line: usize,
    pub name: String,
    pub bonus: i32,
}

#[derive(Clone, Debug)]
pub(super) struct DraftTerritory {
    pub line: usize,
    pub name: String,
    pub position: Option<(i32, i32)>,
    pub continent: Option<usize>,
}

/// Which forms a map may use. A record keeps the syntax that its map was first read with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Basic,
    /// Adds numbered continents, continents named `#...`, and territories with no coordinate fields.
    Extended,
}

impl Draft {
    /// How many lines define a territory.
    pub fn territory_count(&self) -> usize {
        self.territory_count
    }

    /// How many lines define a continent.
    pub fn continent_count(&self) -> usize {
        self.continent_count
    }
}
