//! The position that a plan starts from, and what a path from it is worth.

use super::flood::Flood;
use super::map::{Map, Spot};
use super::timetable::Timetable;
use crate::games::snake::Snake;

/// How many times the mean distance to the next food counts. It is more than once because cells
/// that are hard to reach stay so for several meals.
const OUTLOOK: f32 = 1.6;
/// The steps that a unit of roughness costs, for each side's worth of snake.
const ROUGHNESS: f32 = 0.065;
/// The steps that a move off the streets costs, by the mess that it leaves.
const STRAYING: f32 = 50.0;

pub struct Scene<'a> {
    pub map: &'a Map,
    pub start: Timetable,
    /// Whether the whole body lies along the streets.
    pub is_orderly: bool,
    food: Vec<bool>,
    /// The cells without snake or obstacle after the next meal.
    free: usize,
    roughness_weight: f32,
}

/// What a path costs, in steps. Every safe path is better than any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(u64);

impl Cost {
    pub const MAX: Self = Self(u64::MAX / 2);
    const UNSAFE: u64 = 1 << 48;
    const PER_STEP: f32 = 1024.0;

    fn of(steps: f32) -> Self {
        Self((steps * Self::PER_STEP) as u64)
    }

    fn steps(self) -> f32 {
        self.0 as f32 / Self::PER_STEP
    }

    pub fn plus(self, steps: f32) -> Self {
        Self(self.0 + Self::of(steps).0)
    }

    pub fn is_safe(self) -> bool {
        self.0 < Self::UNSAFE
    }
}

impl<'a> Scene<'a> {
    pub fn new(snake: &Snake, map: &'a Map) -> Self {
        let start = Timetable::new(snake, map);
        let mut food = vec![false; start.opens.len()];
        snake.food().iter().for_each(|&cell| food[map.spot(cell) as usize] = true);
        let area = map.size.area() as f32;
        Self {
            map,
            start,
            is_orderly: map.strays(snake.body().iter().map(|&cell| map.spot(cell))) == 0,
            food,
            free: snake.winning_length().saturating_sub(snake.length() + 1),
            roughness_weight: ROUGHNESS * snake.length() as f32 / area.sqrt(),
        }
    }

    pub fn is_food(&self, spot: Spot) -> bool {
        self.food[spot as usize]
    }

    /// Moves the snake of `table` on, and feeds it if there is food.
    pub fn step(&self, table: &mut Timetable, to: Spot) {
        table.enter(to);
        if self.is_food(to) {
            table.grow();
        }
    }

    /// The steps of `path`, and a guess at those that it will cost later. `end` is the snake after
    /// its meal. Gives `None` as soon as the cost is known to be over `limit`.
    pub fn cost(
        &self,
        path: &[Spot],
        end: &Timetable,
        limit: Cost,
        flood: &mut Flood,
    ) -> Option<Cost> {
        let map = self.map;
        let mut steps = path.len() as f32;
        if self.free == 0 {
            return Some(Cost::of(steps)).filter(|&cost| cost < limit);
        }
        let strays = map.strays([self.start.head].into_iter().chain(path.iter().copied()));
        steps += STRAYING * strays as f32;
        steps += self.roughness_weight * end.roughness(map.size.width().into());
        flood.work += end.opens.len() / 6;

        let furthest = (limit.steps() - steps) / OUTLOOK;
        steps += OUTLOOK
            * match map.is_on_a_street(end.head) {
                true => flood.mean_distance(&map.streets, end, self.free, furthest),
                false => flood.mean_distance(&map.anywhere, end, self.free, furthest),
            };
        let cost = Some(Cost::of(steps)).filter(|&cost| cost < limit)?;
        let is_safe = (self.is_orderly && strays == 0) || flood.finds_loop(&map.anywhere, end);
        Some(if is_safe { cost } else { Cost(cost.0 + Cost::UNSAFE) }).filter(|&cost| cost < limit)
    }
}
