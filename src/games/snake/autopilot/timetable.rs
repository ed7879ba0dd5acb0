//! A snake as the planner sees it: the step at which each cell can be entered.

use super::map::{Map, Spot};
use crate::games::snake::Snake;

/// A number of steps from now.
pub type Time = i32;
pub const NEVER: Time = Time::MAX;

/// No snake may reverse, so to its own head even the shortest is this long.
pub const LEAST_LENGTH: Time = 3;
/// Keeps the sums of [`Timetable::roughness`] in range on the largest board.
const WIDEST_GAP: Time = 1000;

#[derive(Clone, Debug, Default)]
pub struct Timetable {
    /// For each spot, the first step that may enter it.
    pub opens: Vec<Time>,
    /// The steps that the tail has made.
    pub clock: Time,
    pub length: Time,
    pub head: Spot,
}

impl Timetable {
    pub fn new(snake: &Snake, map: &Map) -> Self {
        let mut opens = vec![0; snake.size().area()];
        opens.push(NEVER);
        let length = snake.length() as Time;
        // A snake that may cross itself has only its head and neck in the way.
        let solid = if snake.rules().pass_through { 2 } else { length };
        let times = (1..=solid.max(LEAST_LENGTH)).rev();
        for (&cell, time) in snake.body().iter().rev().zip(times).take(solid as usize) {
            opens[map.spot(cell) as usize] = time;
        }
        Self { opens, clock: 0, length, head: map.spot(snake.head()) }
    }

    /// As `clone_from`, which when derived would allocate.
    pub fn copy(&mut self, other: &Self) {
        self.opens.clone_from(&other.opens);
        (self.clock, self.length, self.head) = (other.clock, other.length, other.head);
    }

    pub fn can_enter(&self, spot: Spot) -> bool {
        self.opens[spot as usize] <= self.clock + 1
    }

    pub fn enter(&mut self, spot: Spot) {
        self.clock += 1;
        self.opens[spot as usize] = self.clock + self.length.max(LEAST_LENGTH);
        self.head = spot;
    }

    pub fn follow(&mut self, path: &[Spot]) {
        path.iter().for_each(|&spot| self.enter(spot));
    }

    /// Makes the last step a meal, at which the tail stayed where it was.
    pub fn grow(&mut self) {
        self.clock -= Time::from(self.length >= LEAST_LENGTH);
        self.length += 1;
    }

    /// How much neighbouring cells differ in when they open, up to 1 for each pair. A smooth
    /// timetable is a body in one lump, whose tail will leave room in one lump too.
    pub fn roughness(&self, width: usize) -> f32 {
        let cells = &self.opens[..self.opens.len() - 1];
        let widest = (self.length / 2).min(WIDEST_GAP);
        let gap = |(&one, &other): (&Time, &Time)| {
            (one.max(self.clock) - other.max(self.clock)).abs().min(widest)
        };
        let down: Time = cells.iter().zip(&cells[width..]).map(gap).sum();
        // One long row vectorises best; the pairs that span two rows are then taken out.
        let across: Time = cells.iter().zip(&cells[1..]).map(gap).sum();
        let seams = cells[width - 1..].iter().zip(&cells[width..]).step_by(width);
        (down + (across - seams.map(gap).sum::<Time>())) as f32 / widest as f32
    }
}
