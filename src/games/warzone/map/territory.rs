//! Territories and continents, and their ids.

/// A territory of one [`Map`](super::Map).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TerritoryId(pub(super) u32);

impl TerritoryId {
    /// The territory's place in the file, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A continent of one [`Map`](super::Map).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ContinentId(pub(super) u32);

impl ContinentId {
    /// The continent's place among those of the map, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a map says of one territory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Territory {
    pub(super) name: String,
    pub(super) label: String,
    pub(super) continent: ContinentId,
    pub(super) position: Option<(i32, i32)>,
}

impl Territory {
    /// The name, which no other territory of the map has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A few ASCII letters or digits that stand for this territory alone.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The continent that it belongs to.
    pub fn continent(&self) -> ContinentId {
        self.continent
    }

    /// Its x and y, if the file gives them. Y grows downwards.
    pub fn position(&self) -> Option<(i32, i32)> {
        self.position
    }
}

/// A group of territories that pays a bonus to whoever holds them all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Continent {
    pub(super) name: String,
    pub(super) bonus: i32,
    pub(super) territories: Vec<TerritoryId>,
}

impl Continent {
    /// The name, which no other continent of the map has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Armies a turn, which may be zero or negative.
    pub fn bonus(&self) -> i32 {
        self.bonus
    }

    /// At least one territory, in file order.
    pub fn territories(&self) -> &[TerritoryId] {
        &self.territories
    }
}
