//! The boards on which the scenarios end, evaluated again only where a change reaches.

use super::evaluator::{Batch, ContinentValue, Evaluator, Holding, MOST_ARMIES, Threats};
use super::lanes::{LANES, Lanes};
use crate::games::warzone::computer::expert::simulator::Objective;
use crate::games::warzone::computer::expert::step::{SimTerritory, least};
use crate::games::warzone::map::{ContinentId, TerritoryId};

/// The work of evaluating a territory and a continent, as so many simulated orders.
const TERRITORY_WORK: usize = 2;
const CONTINENT_WORK: usize = 6;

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
