//! The boards on which the scenarios end, evaluated again only where a change reaches.

use super::evaluator::{ContinentValue, Evaluator, Holding, Threats};
use super::lanes::{LANES, Lanes};
use crate::games::warzone::computer::expert::simulator::Objective;
use crate::games::warzone::computer::expert::step::{SimTerritory, float, least, seat};
use crate::games::warzone::map::{ContinentId, TerritoryId};
use crate::games::warzone::rules::Board;

/// More armies count as so many, so that their cube fits a float.
const MOST_ARMIES: f32 = 1e9;
/// The work of evaluating a territory and a continent, as so many simulated orders.
const TERRITORY_WORK: usize = 2;
const CONTINENT_WORK: usize = 6;

/// A board in each lane, with the parts of its value.
#[derive(Clone)]
pub struct Batch {
    pub holdings: Vec<Holding>,
    pub threats: Vec<Threats>,
    continents: Vec<ContinentValue>,
    all_continents: ContinentValue,
}

impl Batch {
    /// The same board in every lane.
    pub fn of(evaluator: &Evaluator<'_>, board: &Board) -> Self {
        let map = evaluator.map;
        let holdings = Vec::from_iter(map.territories().map(|at| {
            let armies = least(float(board.armies(at)), MOST_ARMIES);
            evaluator.holding(at, f32::from(seat(board.owner(at))).into(), armies.into())
        }));
        let threats = map.territories().map(|at| evaluator.threats(&holdings, at)).collect();
        let mut batch =
            Self { holdings, threats, continents: Vec::new(), all_continents: Default::default() };
        batch.continents = map.continents().map(|id| evaluator.continent(&batch, id)).collect();
        batch.add_up_continents();
        batch
    }

    fn add_up_continents(&mut self) {
        self.all_continents = ContinentValue::default();
        self.continents.iter().for_each(|value| self.all_continents.add(value, 1.0));
    }

    /// Of the average lane.
    pub fn value(&self) -> f32 {
        let territories = self.threats.iter().map(|threats| threats.value);
        territories.chain([self.all_continents.total()]).map(Lanes::sum).sum::<f32>() / LANES as f32
    }
}

pub struct Outcomes<'a> {
    evaluator: &'a Evaluator<'a>,
    batches: Vec<Batch>,
    /// What the changes on trial have replaced.
    holdings: UndoLog<TerritoryId, Holding>,
    threats: UndoLog<TerritoryId, Threats>,
    continents: UndoLog<ContinentId, ContinentValue>,
    work: usize,
}

impl<'a> Outcomes<'a> {
    pub fn new(evaluator: &'a Evaluator<'a>, present: &Batch, scenarios: usize) -> Self {
        let map = evaluator.map;
        Self {
            evaluator,
            batches: vec![present.clone(); scenarios / LANES],
            holdings: UndoLog::new(map.len()),
            threats: UndoLog::new(map.len()),
            continents: UndoLog::new(map.continents().len()),
            work: 0,
        }
    }

    /// Of the average scenario.
    pub fn value(&self) -> f32 {
        self.batches.iter().map(Batch::value).sum::<f32>() / self.batches.len() as f32
    }

    /// Evaluates all that depends on the territories that were set, and returns the gain.
    fn update(&mut self, batch: usize) -> f32 {
        let (evaluator, map, batch) =
            (self.evaluator, self.evaluator.map, &mut self.batches[batch]);
        for &(at, _) in &self.holdings.entries {
            let Holding { owner, armies, .. } = batch.holdings[at.index()];
            batch.holdings[at.index()] = evaluator.holding(at, owner, armies);
            for near in [&[at], map.neighbours(at), map.approaches(at)] {
                for &near in near {
                    self.threats.save(near, near.index(), &batch.threats);
                }
            }
        }
        let mut gain = Lanes::ZERO;
        for (at, old) in &self.threats.entries {
            batch.threats[at.index()] = evaluator.threats(&batch.holdings, *at);
            gain += batch.threats[at.index()].value - old.value;
            for &id in &evaluator.touches[at.index()] {
                self.continents.save(id, id.index(), &batch.continents);
            }
        }
        let mut all = batch.all_continents;
        for (id, old) in &self.continents.entries {
            batch.continents[id.index()] = evaluator.continent(batch, *id);
            all.add(old, -1.0);
            all.add(&batch.continents[id.index()], 1.0);
        }
        gain += all.total() - batch.all_continents.total();
        self.work += TERRITORY_WORK * self.threats.entries.len()
            + CONTINENT_WORK * self.continents.entries.len();
        gain.sum()
    }
}

impl Objective for Outcomes<'_> {
    const BATCH: usize = LANES;

    #[inline(always)]
    fn set(&mut self, scenario: usize, at: TerritoryId, land: SimTerritory) {
        let (holdings, lane) = (&mut self.batches[scenario / LANES].holdings, scenario % LANES);
        let (owner, armies) = (f32::from(land.owner), least(land.armies, MOST_ARMIES));
        let old = &holdings[at.index()];
        if (old.owner.0[lane] != owner) | (old.armies.0[lane] != armies) {
            self.holdings.save(at, at.index(), holdings);
            holdings[at.index()].owner.0[lane] = owner;
            holdings[at.index()].armies.0[lane] = armies;
        }
    }

    fn try_out(&mut self, batch: usize) -> f32 {
        let gain = self.update(batch);
        let batch = &mut self.batches[batch];
        self.holdings.restore(TerritoryId::index, &mut batch.holdings);
        self.threats.restore(TerritoryId::index, &mut batch.threats);
        self.continents.restore(ContinentId::index, &mut batch.continents);
        gain
    }

    fn keep(&mut self, batch: usize) {
        self.update(batch);
        self.batches[batch].add_up_continents();
        self.holdings.clear();
        self.threats.clear();
        self.continents.clear();
    }

    fn work(&self) -> usize {
        self.work
    }
}

/// The first value of each item of an array that has been changed.
struct UndoLog<Id, T> {
    entries: Vec<(Id, T)>,
    /// An item is among the entries if its stamp is the present one.
    stamps: Vec<u32>,
    stamp: u32,
}

impl<Id: Copy, T: Copy> UndoLog<Id, T> {
    fn new(items: usize) -> Self {
        Self { entries: Vec::new(), stamps: vec![0; items], stamp: 1 }
    }

    #[inline(always)]
    fn save(&mut self, id: Id, index: usize, items: &[T]) {
        if std::mem::replace(&mut self.stamps[index], self.stamp) != self.stamp {
            self.entries.push((id, items[index]));
        }
    }

    fn restore(&mut self, index: impl Fn(Id) -> usize, items: &mut [T]) {
        for (id, old) in &self.entries {
            items[index(*id)] = *old;
        }
        self.clear();
    }

    fn clear(&mut self) {
        self.entries.clear();
        self.stamp += 1;
    }
}
