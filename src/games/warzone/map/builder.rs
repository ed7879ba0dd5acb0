//! What the readers of all formats share: resolving references, and reporting bad lines.

use std::num::{IntErrorKind, ParseIntError};

use foldhash::HashMap;

use super::draft::{Draft, DraftContinent, DraftTerritory};
use super::problem::{Fault, Problem};
use super::territory::TerritoryId;
use crate::text::{Line, Text, excerpt, words};

/// Looking for a near name reads every name, so only the first few typos get a suggestion.
const MAX_SUGGESTIONS: usize = 8;
/// A problem takes far more memory than its line.
const MAX_LISTED_PROBLEMS: usize = 100_000;

/// What is wrong with one field of a line. Each variant names the field.
#[derive(Debug, thiserror::Error)]
pub enum FieldError {
    #[error("{0} is missing")]
    Missing(&'static str),
    #[error("{0} is outside {min} to {max}", min = i32::MIN, max = i32::MAX)]
    OutOfRange(&'static str),
    #[error("{0} is \"{1}\", not a whole number")]
    NotANumber(&'static str, String),
}

/// Builds a draft from any format.
///
/// Lines refer to each other by keys: names in Conquest, numbers elsewhere. Continents must
/// be added first, then territories, then borders.
#[derive(Default)]
pub(super) struct Builder {
    draft: Draft,
    continents: HashMap<String, usize>,
    territories: HashMap<String, TerritoryId>,
    suggestions: usize,
    /// How many problems are past the limit, and the gravest kind among them.
    unlisted: Option<(usize, Fault)>,
    /// Saves an allocation for each border.
    scratch: String,
}

impl Builder {
    /// The lines of every section called `name`, without comments.
    pub fn section<'t>(&mut self, text: &'t Text, name: &str) -> Vec<Line<'t>> {
        let (mut lines, mut inside, mut found) = (Vec::new(), false, false);
        for line in text.lines().filter(|line| !line.text.starts_with(';')) {
            if line.text.starts_with('[') && line.text.ends_with(']') && !line.text.contains(',') {
                inside = line.opens_section(name);
                found |= inside;
            } else if inside {
                lines.push(line);
            }
        }
        if !found {
            self.report(Fault::MissingSection, None, format!("the [{name}] section is missing"));
        }
        lines
    }

    pub fn bad_line(&mut self, fault: Fault, line: Line<'_>, cause: &str) {
        // `#` starts no comment in either format, but people write it, and a name may start so.
        if !line.is_comment() {
            self.report(fault, Some(line.number), format!("\"{}\": {cause}", excerpt(line.text)));
        }
    }

    pub fn continent(&mut self, key: &str, continent: DraftContinent) {
        self.draft.continent_count += 1;
        let next = self.draft.continents.len();
        let index = *self.continents.entry(key.to_lowercase()).or_insert(next);
        let Some(first) = self.draft.continents.get(index) else {
            return self.draft.continents.push(continent);
        };
        let name = excerpt(&continent.name);
        let message = format!("continent \"{name}\" is already defined on line {}", first.line);
        self.report(Fault::DuplicateContinent, Some(continent.line), message);
    }

    pub fn has_continent(&self, key: &str) -> bool {
        self.continents.contains_key(&key.to_lowercase())
    }

    /// Adds a territory, or reports it as a repeat and gives the id of the first.
    pub fn territory(
        &mut self,
        key: &str,
        continent: &str,
        mut territory: DraftTerritory,
    ) -> TerritoryId {
        self.draft.territory_count += 1;
        territory.continent = self.continents.get(&continent.to_lowercase()).copied();
        if territory.continent.is_none() {
            let names = self.draft.continents.iter().map(|known| known.name.as_str());
            let hint = suggest(&mut self.suggestions, continent, names);
            let (name, continent) = (excerpt(&territory.name), excerpt(continent));
            let message =
                format!("\"{name}\" is in continent \"{continent}\", which is not defined{hint}");
            self.report(Fault::UnknownContinent, Some(territory.line), message);
        }
        let next = TerritoryId(self.draft.territories.len() as u32);
        let id = *self.territories.entry(key.to_lowercase()).or_insert(next);
        if id == next {
            self.draft.territories.push(territory);
        } else {
            self.report_repeat(key, id, &territory);
        }
        id
    }

    fn report_repeat(&mut self, key: &str, id: TerritoryId, repeat: &DraftTerritory) {
        let first = &self.draft.territories[id.index()];
        let name = |continent: usize| excerpt(&self.draft.continents[continent].name);
        let (fault, what) = match (first.continent, repeat.continent) {
            (Some(there), Some(here)) if there != here => (
                Fault::TerritoryInTwoContinents,
                format!("is in two continents: \"{}\" here and \"{}\"", name(here), name(there)),
            ),
            _ => (Fault::DuplicateTerritory, "is already defined".to_owned()),
        };
        let message = format!("territory \"{}\" {what} on line {}", excerpt(key), first.line);
        self.report(fault, Some(repeat.line), message);
    }

    pub fn id(&mut self, key: &str) -> Option<TerritoryId> {
        if key.is_ascii() {
            key.clone_into(&mut self.scratch);
            self.scratch.make_ascii_lowercase();
        } else {
            self.scratch = key.to_lowercase();
        }
        self.territories.get(&self.scratch).copied()
    }

    /// Makes every border so far go both ways.
    pub fn mirror_borders(&mut self) {
        let mirrored = Vec::from_iter(self.draft.borders.iter().map(|&(from, to)| (to, from)));
        self.draft.borders.extend(mirrored);
    }

    pub fn border(&mut self, line: usize, from: TerritoryId, to: &str) {
        if let Some(to) = self.id(to) {
            return self.draft.borders.push((from, to));
        }
        let names = self.draft.territories.iter().map(|known| known.name.as_str());
        let hint = suggest(&mut self.suggestions, to, names);
        let (from, to) = (excerpt(&self.draft.territories[from.index()].name), excerpt(to));
        let message = format!("\"{from}\" borders \"{to}\", which is not defined{hint}");
        self.report(Fault::UnknownNeighbour, Some(line), message);
    }

    pub fn report(&mut self, fault: Fault, line: Option<usize>, message: String) {
        let problem = Problem::new(fault, line, message);
        if self.draft.problems.len() < MAX_LISTED_PROBLEMS {
            return self.draft.problems.push(problem);
        }
        let (count, gravest) = self.unlisted.unwrap_or((0, fault));
        self.unlisted = Some((count + 1, if problem.is_forgivable() { gravest } else { fault }));
    }

    pub fn finish(mut self) -> Draft {
        self.draft.problems.extend(self.unlisted.map(|(count, fault)| {
            let message = format!("{count} more, past the limit of {MAX_LISTED_PROBLEMS} listed");
            Problem::new(fault, None, message)
        }));
        self.draft
    }
}

fn suggest<'a>(tried: &mut usize, typo: &str, names: impl Iterator<Item = &'a str>) -> String {
    *tried += 1;
    let worthwhile = *tried <= MAX_SUGGESTIONS && excerpt(typo) == typo;
    let near = worthwhile.then(|| words::nearest(typo, names)).flatten();
    near.map(|near| format!("; did you mean \"{near}\"?")).unwrap_or_default()
}

pub fn number(what: &'static str, field: &str) -> Result<i32, FieldError> {
    field.parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::Empty => FieldError::Missing(what),
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => FieldError::OutOfRange(what),
        _ => FieldError::NotANumber(what, excerpt(field).to_string()),
    })
}
