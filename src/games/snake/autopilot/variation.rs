//! The paths that differ from a given one by taking the other exit at one junction.

use super::flood::Flood;
use super::map::Spot;
use super::scene::Scene;
use super::timetable::Timetable;

pub struct Variations<'a> {
    scene: &'a Scene<'a>,
    original: &'a [Spot],
    /// For each spot, the last step of the original that enters it, counted from 1.
    steps: Vec<u32>,
    /// The snake on the original, at the junction.
    before: Timetable,
    path: Vec<Spot>,
    end: Timetable,
}

impl<'a> Variations<'a> {
    pub fn new(scene: &'a Scene<'a>, original: &'a [Spot]) -> Self {
        let mut steps = vec![0; scene.start.opens.len()];
        original.iter().zip(1..).for_each(|(&spot, step)| steps[spot as usize] = step);
        let (path, end) = Default::default();
        Self { scene, original, steps, before: scene.start.clone(), path, end }
    }

    /// The path that turns off after `step` steps, and the snake once it has eaten.
    pub fn turning_at(&mut self, step: usize, flood: &mut Flood) -> Option<(&[Spot], &Timetable)> {
        if self.before.clock as usize > step {
            self.before.copy(&self.scene.start);
        }
        self.before.follow(&self.original[self.before.clock as usize..step]);
        let mut exits = self.scene.map.streets[self.before.head as usize].into_iter();
        let turn = exits.find(|&to| to != self.original[step] && self.before.can_enter(to))?;

        self.path.clear();
        self.path.extend(&self.original[..step]);
        self.end.copy(&self.before);
        self.enter(turn);
        let outcome = self.sweep(step).and_then(|()| self.rejoin(flood));
        flood.work += self.path.len() / 2 + self.steps.len() / 64;
        self.end.grow();
        outcome.map(|()| (self.path.as_slice(), &self.end))
    }

    fn enter(&mut self, spot: Spot) {
        self.path.push(spot);
        self.end.enter(spot);
    }

    /// Whether `spot` is food, or the original gets there after more than `step` steps.
    fn is_beyond(&self, spot: Spot, step: usize) -> bool {
        self.steps[spot as usize] as usize > step || self.scene.is_food(spot)
    }

    /// Goes round every empty block in reach. If the turn led into a pocket that the original
    /// would wall off, this fills the pocket and comes back.
    fn sweep(&mut self, step: usize) -> Option<()> {
        let map = self.scene.map;
        let longest = step + self.steps.len() / 2;
        while !self.is_beyond(self.end.head, step) {
            let head = self.end.head as usize;
            let ([round, across], [_, [front, corner]]) = (map.streets[head], map.ahead[head]);
            let is_empty = |spot| self.end.can_enter(spot) && !self.is_beyond(spot, step);
            let crosses =
                !self.end.can_enter(round) || [across, front, corner].into_iter().all(is_empty);
            let to = if crosses { across } else { round };
            if !self.end.can_enter(to) || self.path.len() > longest {
                return None;
            }
            self.enter(to);
        }
        Some(())
    }

    /// Follows the original to the food, by a way round wherever it is now blocked.
    fn rejoin(&mut self, flood: &mut Flood) -> Option<()> {
        while !self.scene.is_food(self.end.head) {
            let step = self.steps[self.end.head as usize] as usize;
            if self.end.can_enter(self.original[step]) {
                self.enter(self.original[step]);
            } else {
                let is_goal = |spot| self.is_beyond(spot, step);
                let way_round = flood.route(&self.scene.map.streets, &self.end, is_goal)?;
                way_round.into_iter().for_each(|spot| self.enter(spot));
            }
        }
        Some(())
    }
}
