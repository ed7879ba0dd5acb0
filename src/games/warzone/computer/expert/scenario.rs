//! One simulated turn, with its replies and its dice fixed.
//!
//! It remembers what each order found and left. When the plan changes, only those orders run
//! again that touch a territory whose state has changed, so the size of the map does not matter.

use std::hint::select_unpredictable;

use super::schedule::Schedule;
use super::step::{Rolls, SimCombat, SimTerritory, Step, Truces};
use crate::games::warzone::map::TerritoryId;

const WORD: usize = u64::BITS as usize;

pub struct Scenario {
    /// For each territory, how it stands after the deploys.
    start: Vec<SimTerritory>,
    luck: Vec<Rolls>,
    combat: SimCombat,
    /// Everyone's orders, as they run.
    slots: Vec<Slot>,
    /// For each entry of the player's list, its slot.
    own_slots: Vec<usize>,
    /// For each territory, a set of bits that includes the slots which touch it.
    touches: Vec<u64>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    step: Option<Step>,
    found: [SimTerritory; 2],
    left: [SimTerritory; 2],
}

/// How a plan differs from the one that the scenarios know.
#[derive(Default)]
pub struct Change {
    /// Armies more or fewer.
    pub deploys: Vec<(TerritoryId, f32)>,
    /// Entries of the player's list, each once, with their new steps.
    pub steps: Vec<(usize, Option<Step>)>,
    /// Includes every territory of those deploys, and of the old and new steps.
    pub territories: Vec<TerritoryId>,
    pub truces: Truces,
}

/// Buffers for one run, reused to avoid allocation.
pub struct Scratch {
    /// For each territory, whether it has changed, and if so how it stands now.
    is_changed: Vec<bool>,
    lands: Vec<SimTerritory>,
    changed: Vec<TerritoryId>,
    /// The slots that have yet to run, as bits.
    due: Vec<u64>,
    /// What has to be put back after a trial.
    old_steps: Vec<(usize, Option<Step>)>,
    /// The steps and territories that have been looked at in all runs.
    pub work: usize,
}

impl Scratch {
    pub fn new(territories: usize) -> Self {
        let (changed, due, old_steps, work) = Default::default();
        let (is_changed, lands) =
            (vec![false; territories], vec![SimTerritory::default(); territories]);
        Self { is_changed, lands, changed, due, old_steps, work }
    }

    /// The changed territories as they end, which clears the buffers.
    pub fn results(&mut self) -> impl Iterator<Item = (TerritoryId, SimTerritory)> {
        self.changed.drain(..).map(|at| {
            self.is_changed[at.index()] = false;
            (at, self.lands[at.index()])
        })
    }
}

impl Scenario {
    /// A scenario in which nothing has run: its first change must name every territory.
    pub fn new(
        start: Vec<SimTerritory>,
        luck: Vec<Rolls>,
        combat: SimCombat,
        Schedule { steps, own_slots }: Schedule,
    ) -> Self {
        let slots = vec![Slot::default(); steps.len()];
        let touches = vec![0; start.len() * steps.len().div_ceil(WORD)];
        let mut scenario = Self { start, luck, combat, slots, own_slots, touches };
        steps.iter().enumerate().for_each(|(slot, &step)| scenario.schedule(slot, step));
        scenario
    }

    /// Leaves in `scratch` what a change would lead to.
    pub fn try_out(&mut self, change: &Change, scratch: &mut Scratch) {
        for &(entry, step) in &change.steps {
            let slot = self.own_slots[entry];
            scratch.old_steps.push((slot, std::mem::replace(&mut self.slots[slot].step, step)));
        }
        self.run::<false>(change, scratch);
        scratch.old_steps.drain(..).for_each(|(slot, step)| self.slots[slot].step = step);
    }

    /// The same, and applies the change permanently.
    pub fn commit(&mut self, change: &Change, scratch: &mut Scratch) {
        for &(entry, step) in &change.steps {
            self.schedule(self.own_slots[entry], step);
        }
        self.run::<true>(change, scratch);
        for &(to, armies) in &change.deploys {
            self.start[to.index()] = self.start[to.index()].with(armies);
        }
    }

    fn words(&self) -> usize {
        self.slots.len().div_ceil(WORD)
    }

    fn schedule(&mut self, slot: usize, step: Option<Step>) {
        self.slots[slot].step = step;
        for at in step.iter().flat_map(|step| step.ends) {
            let word = at.index() * self.words() + slot / WORD;
            self.touches[word] |= 1 << (slot % WORD);
        }
    }

    /// Leaves in `scratch` how each changed territory ends.
    fn run<const COMMIT: bool>(&mut self, change: &Change, scratch: &mut Scratch) {
        scratch.due.clear();
        scratch.due.resize(self.words(), 0);
        for &at in &change.territories {
            if !scratch.is_changed[at.index()] {
                self.follow(at, self.start[at.index()], scratch);
            }
        }
        for &(to, armies) in &change.deploys {
            scratch.lands[to.index()] = scratch.lands[to.index()].with(armies);
        }
        for &(entry, _) in &change.steps {
            let slot = self.own_slots[entry];
            scratch.due[slot / WORD] |= 1 << (slot % WORD);
        }
        for word in 0..self.words() {
            let mut later = u64::MAX;
            while scratch.due[word] & later != 0 {
                let bit = (scratch.due[word] & later).trailing_zeros();
                later = (u64::MAX - 1) << bit;
                self.play::<COMMIT>(word * WORD + bit as usize, change, scratch);
            }
        }
        scratch.work += scratch.changed.len();
    }

    #[inline(always)]
    fn play<const COMMIT: bool>(&mut self, now: usize, change: &Change, scratch: &mut Scratch) {
        let slot = &self.slots[now];
        let Some(step) = slot.step else { return };
        let is_changed = step.ends.map(|at| scratch.is_changed[at.index()]);
        let found = |end: usize| {
            let now = &scratch.lands[step.ends[end].index()];
            *select_unpredictable(is_changed[end], now, &slot.found[end])
        };
        let found = [found(0), found(1)];
        let left = match change.truces.entry(step, found[1]) {
            Some(entry) if self.own_slots[entry] < now => found,
            _ => step.run(found, self.combat, self.luck[step.ends[1].index()]),
        };
        for end in 0..2 {
            scratch.lands[step.ends[end].index()] = left[end];
            if !is_changed[end] & left[end].differs_from(slot.left[end]) {
                self.follow(step.ends[end], left[end], scratch);
            }
        }
        if COMMIT {
            self.slots[now] = Slot { step: Some(step), found, left };
        }
        scratch.work += 1;
    }

    /// From now on, runs everything that touches a territory.
    #[inline(always)]
    fn follow(&self, at: TerritoryId, land: SimTerritory, scratch: &mut Scratch) {
        scratch.is_changed[at.index()] = true;
        scratch.lands[at.index()] = land;
        scratch.changed.push(at);
        let touches = &self.touches[at.index() * self.words()..];
        scratch.due.iter_mut().zip(touches).for_each(|(due, touches)| *due |= touches);
    }
}
