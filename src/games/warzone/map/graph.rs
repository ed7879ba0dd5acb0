//! A validated map and its borders.

use super::names::{LookupError, NameIndex};
use super::territory::{Continent, ContinentId, Territory, TerritoryId};

/// A map that can be played: every territory reaches every other.
///
/// ```
/// use gameboard::games::warzone::{Draft, Strictness};
///
/// let file = "[Continents]\nIsles=2\n\
///             [Territories]\nSkye,10,10,Isles,Mull\nMull,10,40,Isles,Skye";
/// let draft: Draft = file.parse()?;
/// let (map, _warnings) = draft.validate(Strictness::Strict).expect("the map is sound");
/// assert!(map.borders(map.find("skye")?, map.find("mu")?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A method that takes an id may panic if the id comes from another map.
#[derive(Clone, Debug)]
pub struct Map {
    pub(super) territories: Vec<Territory>,
    pub(super) continents: Vec<Continent>,
    pub(super) outgoing: Borders,
    pub(super) incoming: Borders,
    pub(super) name_index: NameIndex,
}

impl Map {
    /// Every territory, in file order.
    pub fn territories(
        &self,
    ) -> impl ExactSizeIterator<Item = TerritoryId> + DoubleEndedIterator + Clone + use<> {
        (0..self.territories.len() as u32).map(TerritoryId)
    }

    /// Every continent, in file order.
    pub fn continents(
        &self,
    ) -> impl ExactSizeIterator<Item = ContinentId> + DoubleEndedIterator + Clone + use<> {
        (0..self.continents.len() as u32).map(ContinentId)
    }

    /// The number of territories.
    #[expect(clippy::len_without_is_empty, reason = "a map is never empty")]
    pub fn len(&self) -> usize {
        self.territories.len()
    }

    /// The territory with this id.
    pub fn territory(&self, id: TerritoryId) -> &Territory {
        &self.territories[id.index()]
    }

    /// The continent with this id.
    pub fn continent(&self, id: ContinentId) -> &Continent {
        &self.continents[id.index()]
    }

    /// Where armies can go from `id`, in file order of the territories.
    pub fn neighbours(&self, id: TerritoryId) -> &[TerritoryId] {
        self.outgoing.of(id)
    }

    /// Where armies can come to `id` from, in file order of the territories.
    pub fn approaches(&self, id: TerritoryId) -> &[TerritoryId] {
        self.incoming.of(id)
    }

    /// Whether armies can go from `from` to `to`. A border may be one-way.
    pub fn borders(&self, from: TerritoryId, to: TerritoryId) -> bool {
        self.neighbours(from).binary_search(&to).is_ok()
    }

    /// The territory meant by a name, a label or the start of one name, in any letter case and
    /// with or without quotes and accents.
    ///
    /// # Errors
    ///
    /// If the text fits no territory, or more than one.
    pub fn find(&self, typed: &str) -> Result<TerritoryId, LookupError> {
        self.name_index.find(typed, &self.territories)
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        (&self.territories, &self.continents, &self.outgoing)
            == (&other.territories, &other.continents, &other.outgoing)
    }
}

/// The far ends of each territory's borders, sorted and packed into one array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Borders {
    starts: Vec<usize>,
    ends: Vec<TerritoryId>,
}

impl Borders {
    /// Drops self-borders and repeats.
    pub fn new(
        territories: usize,
        pairs: impl Iterator<Item = (TerritoryId, TerritoryId)>,
    ) -> Self {
        let mut pairs: Vec<_> = pairs.filter(|(from, to)| from != to).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let mut starts = vec![0; territories + 1];
        for (from, _) in &pairs {
            starts[from.index() + 1] += 1;
        }
        for index in 0..territories {
            starts[index + 1] += starts[index];
        }
        Self { starts, ends: pairs.into_iter().map(|(_, to)| to).collect() }
    }

    pub fn of(&self, id: TerritoryId) -> &[TerritoryId] {
        &self.ends[self.starts[id.index()]..self.starts[id.index() + 1]]
    }
}
