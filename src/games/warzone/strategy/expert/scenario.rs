//! One imagined turn, with its replies and its dice fixed.
//!
//! It remembers what each order found and left. When the plan changes, only those orders run
//! again that touch a territory whose story has changed, so the size of the map does not matter.

use std::hint::select_unpredictable;

use super::judge::{Judge, Position};
use super::step::{Land, Luck, SEATS, Step};
use crate::games::warzone::map::TerritoryId;

const WORD: usize = u64::BITS as usize;

pub struct Scenario {
    /// For each territory, how it stands after the deploys.
    start: Vec<Land>,
    luck: Vec<Luck>,
    /// A moment for each seat in each round of orders.
    moments: Vec<Moment>,
    /// For each territory, a set of bits that includes the moments which touch it.
    touches: Vec<u64>,
    end: Position,
}

#[derive(Clone, Copy, Default)]
struct Moment {
    step: Option<Step>,
    found: [Land; 2],
    left: [Land; 2],
}

/// How a plan differs from the one that the scenarios know.
#[derive(Default)]
pub struct Change {
    /// Armies more or fewer.
    pub deploys: Vec<(TerritoryId, f32)>,
    /// Moments, each once, with their new steps.
    pub steps: Vec<(usize, Option<Step>)>,
    /// Includes every territory of those deploys, and of the old and new steps.
    pub territories: Vec<TerritoryId>,
    /// For each pair of seats, the moment of their truce.
    pub truces: [[Option<u32>; SEATS]; SEATS],
}

/// Room for one run, kept to spare the allocator.
pub struct Stage {
    /// For each territory, whether its story has changed, and if so how it stands now.
    is_changed: Vec<bool>,
    lands: Vec<Land>,
    changed: Vec<TerritoryId>,
    /// The moments that have yet to run, as bits.
    due: Vec<u64>,
    /// What has to be put back after a trial.
    old_lands: Vec<(TerritoryId, Land)>,
    old_steps: Vec<(usize, Option<Step>)>,
    /// The steps and territories that have been looked at in all runs.
    pub work: usize,
}

impl Stage {
    pub fn new(territories: usize) -> Self {
        let (changed, due, old_lands, old_steps, work) = Default::default();
        let (is_changed, lands) = (vec![false; territories], vec![Land::default(); territories]);
        Self { is_changed, lands, changed, due, old_lands, old_steps, work }
    }

    /// The changed territories as they end, which clears the stage.
    fn results(&mut self) -> impl Iterator<Item = (TerritoryId, Land)> {
        self.changed.drain(..).map(|at| {
            self.is_changed[at.index()] = false;
            (at, self.lands[at.index()])
        })
    }
}

impl Scenario {
    /// A scenario in which nothing has run: its first change must name every territory.
    pub fn new(start: Vec<Land>, luck: Vec<Luck>, steps: &[Option<Step>], end: Position) -> Self {
        let moments = vec![Moment::default(); steps.len()];
        let touches = vec![0; start.len() * steps.len().div_ceil(WORD)];
        let mut scenario = Self { start, luck, moments, touches, end };
        steps.iter().enumerate().for_each(|(moment, &step)| scenario.schedule(moment, step));
        scenario
    }

    /// What the player would gain by a change.
    pub fn try_out(&mut self, change: &Change, judge: &Judge<'_>, stage: &mut Stage) -> f32 {
        for &(moment, step) in &change.steps {
            stage.old_steps.push((moment, std::mem::replace(&mut self.moments[moment].step, step)));
        }
        self.run::<false>(change, stage);
        stage.old_steps.drain(..).for_each(|(moment, step)| self.moments[moment].step = step);

        let (mut gain, mut old_lands) = (0.0, std::mem::take(&mut stage.old_lands));
        for (at, land) in stage.results() {
            old_lands.push((at, self.end.land(at)));
            gain += judge.change(&mut self.end, at, land);
        }
        for (at, was) in old_lands.drain(..) {
            judge.change(&mut self.end, at, was);
        }
        stage.old_lands = old_lands;
        gain
    }

    /// Makes a change for good.
    pub fn adopt(&mut self, change: &Change, judge: &Judge<'_>, stage: &mut Stage) {
        change.steps.iter().for_each(|&(moment, step)| self.schedule(moment, step));
        self.run::<true>(change, stage);
        for &(to, armies) in &change.deploys {
            self.start[to.index()] = self.start[to.index()].with(armies);
        }
        for (at, land) in stage.results() {
            judge.change(&mut self.end, at, land);
        }
    }

    #[cfg(test)]
    pub fn end(&self) -> &Position {
        &self.end
    }

    fn words(&self) -> usize {
        self.moments.len().div_ceil(WORD)
    }

    fn schedule(&mut self, moment: usize, step: Option<Step>) {
        self.moments[moment].step = step;
        for at in step.iter().flat_map(|step| step.ends) {
            let word = at.index() * self.words() + moment / WORD;
            self.touches[word] |= 1 << (moment % WORD);
        }
    }

    /// Leaves on the stage how each changed territory ends.
    fn run<const FOR_GOOD: bool>(&mut self, change: &Change, stage: &mut Stage) {
        stage.due.clear();
        stage.due.resize(self.words(), 0);
        for &at in &change.territories {
            if !stage.is_changed[at.index()] {
                self.follow(at, self.start[at.index()], stage);
            }
        }
        for &(to, armies) in &change.deploys {
            stage.lands[to.index()] = stage.lands[to.index()].with(armies);
        }
        for &(moment, _) in &change.steps {
            stage.due[moment / WORD] |= 1 << (moment % WORD);
        }
        for word in 0..self.words() {
            let mut later = u64::MAX;
            while stage.due[word] & later != 0 {
                let bit = (stage.due[word] & later).trailing_zeros();
                later = (u64::MAX - 1) << bit;
                self.play::<FOR_GOOD>(word * WORD + bit as usize, change, stage);
            }
        }
        stage.work += stage.changed.len();
    }

    #[inline(always)]
    fn play<const FOR_GOOD: bool>(&mut self, now: usize, change: &Change, stage: &mut Stage) {
        let moment = &self.moments[now];
        let Some(step) = moment.step else { return };
        let is_changed = step.ends.map(|at| stage.is_changed[at.index()]);
        let found = |end: usize| {
            let now = &stage.lands[step.ends[end].index()];
            *select_unpredictable(is_changed[end], now, &moment.found[end])
        };
        let found = [found(0), found(1)];
        let truce = change.truces[usize::from(step.seat)][usize::from(found[1].owner)];
        let left = match truce {
            Some(since) if (since as usize) < now => found,
            _ => step.run(found, self.luck[step.ends[1].index()]),
        };
        for end in 0..2 {
            stage.lands[step.ends[end].index()] = left[end];
            if !is_changed[end] & left[end].differs_from(moment.left[end]) {
                self.follow(step.ends[end], left[end], stage);
            }
        }
        if FOR_GOOD {
            self.moments[now] = Moment { step: Some(step), found, left };
        }
        stage.work += 1;
    }

    /// From now on, runs everything that touches a territory.
    #[inline(always)]
    fn follow(&self, at: TerritoryId, land: Land, stage: &mut Stage) {
        (stage.is_changed[at.index()], stage.lands[at.index()]) = (true, land);
        stage.changed.push(at);
        let touches = &self.touches[at.index() * self.words()..];
        stage.due.iter_mut().zip(touches).for_each(|(due, touches)| *due |= touches);
    }
}
