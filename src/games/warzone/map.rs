//! Maps: directed graphs of territories, each in one continent.
//!
//! A file is read into a [`Draft`], whatever is wrong with it, and validation turns a draft into
//! a [`Map`].

mod bundled;
mod check;
mod conquest;
mod domination;
mod draft;
mod labels;
mod locate;
mod names;
mod problem;
mod validate;

pub(crate) use bundled::{bundled_names, find, find_beside};
pub(crate) use check::check;
pub use draft::Draft;
pub(crate) use draft::Syntax;
pub use names::LookupError;
pub use problem::Problem;
pub use validate::Strictness;

/// A territory of one [`Map`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TerritoryId(u32);

impl TerritoryId {
    /// The territory's place in the file, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A continent of one [`Map`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ContinentId(u32);

impl ContinentId {
    /// The continent's place among those of the map, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a map says of one territory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Territory {
    name: String,
    label: String,
    continent: ContinentId,
    position: Option<(i32, i32)>,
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
    name: String,
    bonus: i32,
    territories: Vec<TerritoryId>,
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
    territories: Vec<Territory>,
    continents: Vec<Continent>,
    outgoing: Borders,
    incoming: Borders,
    directory: names::Directory,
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
    pub fn find(&self, typed: &str) -> Result<TerritoryId, LookupError> {
        self.directory.find(typed, &self.territories)
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        (&self.territories, &self.continents, &self.outgoing)
            == (&other.territories, &other.continents, &other.outgoing)
    }
}

/// The far ends of each territory's borders, sorted and packed into one array.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Borders {
    starts: Vec<usize>,
    ends: Vec<TerritoryId>,
}

impl Borders {
    /// Drops self-borders and repeats.
    fn new(territories: usize, pairs: impl Iterator<Item = (TerritoryId, TerritoryId)>) -> Self {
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

    fn of(&self, id: TerritoryId) -> &[TerritoryId] {
        &self.ends[self.starts[id.index()]..self.starts[id.index() + 1]]
    }
}

#[cfg(test)]
mod form_tests;
#[cfg(test)]
mod tests;
