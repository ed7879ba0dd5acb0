//! From a draft to a map, or to the list of everything that is wrong with it.

use super::draft::Draft;
use super::graph::{Borders, Map};
use super::labels;
use super::names::{self, NameIndex};
use super::problem::{Fault, Problem};
use super::territory::{Continent, ContinentId, Territory, TerritoryId};
use crate::text::excerpt;

/// How much validation lets pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Any problem is an error.
    Strict,
    /// Split continents are forgiven, and empty continents and unknown neighbours are dropped.
    Lenient,
}

impl Draft {
    /// The map with a warning for each problem that was forgiven.
    ///
    /// # Errors
    ///
    /// Every problem, in the order of the lines, if `strictness` does not forgive them all.
    pub fn validate(&self, strictness: Strictness) -> Result<(Map, Vec<Problem>), Vec<Problem>> {
        let validator = Validator::of(self);
        let problems = validator.problems();
        let lenient = strictness == Strictness::Lenient;
        if problems.iter().all(|problem| lenient && problem.is_forgivable()) {
            Ok((validator.into_map(), problems.into_iter().map(Problem::forgiven).collect()))
        } else {
            Err(problems)
        }
    }

    /// Every problem, in the order of the lines.
    pub(super) fn problems(&self) -> Vec<Problem> {
        Validator::of(self).problems()
    }
}

/// A draft with the adjacency lists that checking it needs.
struct Validator<'d> {
    draft: &'d Draft,
    outgoing: Borders,
    incoming: Borders,
    /// The territories of each continent.
    members: Vec<Vec<TerritoryId>>,
}

impl<'d> Validator<'d> {
    fn of(draft: &'d Draft) -> Self {
        let mut members = vec![Vec::new(); draft.continents.len()];
        for (territory, id) in draft.territories.iter().zip(0..) {
            if let Some(continent) = territory.continent {
                members[continent].push(TerritoryId(id));
            }
        }
        let (count, borders) = (draft.territories.len(), draft.borders.iter().copied());
        let outgoing = Borders::new(count, borders.clone());
        let incoming = Borders::new(count, borders.map(|(from, to)| (to, from)));
        Self { draft, outgoing, incoming, members }
    }

    fn problems(&self) -> Vec<Problem> {
        let Draft { continents, territories, problems, .. } = self.draft;
        let mut found = problems.clone();
        let mut report = |fault, line, message| found.push(Problem::new(fault, line, message));
        if problems.iter().all(|problem| problem.fault != Fault::MissingSection) {
            if continents.is_empty() {
                report(Fault::NoContinents, None, "no continent is defined".to_owned());
            }
            if territories.is_empty() {
                report(Fault::NoTerritories, None, "no territory is defined".to_owned());
            }
        }
        let mut pending = vec![false; territories.len()];
        for (continent, members) in continents.iter().zip(&self.members) {
            let (name, line) = (excerpt(&continent.name), Some(continent.line));
            if members.is_empty() {
                let message = format!("continent \"{name}\" has no territories");
                report(Fault::EmptyContinent, line, message);
            } else if let Some(gap) = self.find_gap(members, &mut pending) {
                let message = format!("continent \"{name}\" is split: within it, {gap}");
                report(Fault::ContinentNotConnected, line, message);
            }
        }
        let everywhere: Vec<_> = (0..territories.len() as u32).map(TerritoryId).collect();
        if let Some(gap) = self.find_gap(&everywhere, &mut pending) {
            report(Fault::MapNotConnected, None, format!("the map is not connected: {gap}"));
        }
        found.sort_by_key(|problem| problem.line().unwrap_or(usize::MAX));
        found
    }

    /// Says who cannot reach whom without leaving `group`, if that is so of anyone.
    ///
    /// All reach all exactly when the first reaches all and all reach the first.
    fn find_gap(&self, group: &[TerritoryId], pending: &mut [bool]) -> Option<String> {
        let first = group.get(..1)?;
        let unreached = out_of_reach(&self.outgoing, group, pending);
        let stranded = out_of_reach(&self.incoming, group, pending);
        let gap =
            |from, to| format!("{} cannot reach {}", self.list(from, "and"), self.list(to, "or"));
        match (&unreached[..], &stranded[..]) {
            ([], []) => None,
            ([], stranded) => Some(gap(stranded, first)),
            (unreached, stranded) if stranded.is_empty() || stranded == unreached => {
                Some(gap(first, unreached))
            }
            (unreached, stranded) => {
                Some(format!("{}, and {}", gap(first, unreached), gap(stranded, first)))
            }
        }
    }

    fn list(&self, ids: &[TerritoryId], joint: &str) -> String {
        let named = ids.iter().map(|id| {
            let territory = &self.draft.territories[id.index()];
            format!("\"{}\" (line {})", excerpt(&territory.name), territory.line)
        });
        names::list(named, 3, joint)
    }

    fn into_map(self) -> Map {
        let Self { draft, outgoing, incoming, members } = self;
        let kept = draft.continents.iter().zip(members).filter(|(_, ids)| !ids.is_empty());
        let (kept, members): (Vec<_>, Vec<_>) = kept.unzip();
        let continent_names = names::made_unique(kept.iter().map(|kept| kept.name.as_str()));
        let continents: Vec<_> = (kept.into_iter().zip(continent_names).zip(members))
            .map(|((kept, name), territories)| Continent { name, bonus: kept.bonus, territories })
            .collect();
        let mut homes = vec![ContinentId(0); draft.territories.len()];
        for (continent, id) in continents.iter().zip(0..) {
            for territory in &continent.territories {
                homes[territory.index()] = ContinentId(id);
            }
        }

        let names = names::made_unique(draft.territories.iter().map(|each| each.name.as_str()));
        let name_index = NameIndex::new(&names);
        let labels = labels::choose(name_index.plain_names());
        let territories = (draft.territories.iter().zip(homes).zip(names).zip(labels))
            .map(|(((drafted, continent), name), label)| Territory {
                name,
                label,
                continent,
                position: drafted.position,
            })
            .collect();
        Map { territories, continents, outgoing, incoming, name_index }
    }
}

/// Those of `group` that its first cannot reach from within.
///
/// `pending` is all false before and after. It is shared so that a walk costs no more than its
/// group, however many groups there are.
fn out_of_reach(
    borders: &Borders,
    group: &[TerritoryId],
    pending: &mut [bool],
) -> Vec<TerritoryId> {
    for id in &group[1..] {
        pending[id.index()] = true;
    }
    let mut visit = |id: &TerritoryId| std::mem::take(&mut pending[id.index()]);
    let mut frontier = vec![group[0]];
    while let Some(id) = frontier.pop() {
        frontier.extend(borders.of(id).iter().copied().filter(&mut visit));
    }
    group.iter().copied().filter(visit).collect()
}
