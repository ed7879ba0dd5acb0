//! Breadth-first searches from the head, in which the tail makes way as the search goes on.

use super::map::{Exits, Spot};
use super::timetable::{LEAST_LENGTH, NEVER, Time, Timetable};

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    spot: Spot,
    time: Time,
    /// The place in the queue of the visit before.
    from: u32,
}

/// The memory that searches share.
#[derive(Clone, Debug, Default)]
pub struct Flood {
    opens: Vec<Time>,
    queue: Vec<Visit>,
    /// The effort so far, in visits to a cell: a clock that runs the same on every machine.
    pub work: usize,
}

impl Flood {
    /// A short way to the nearest goal.
    pub fn route<const N: usize>(
        &mut self,
        exits: &Exits<N>,
        table: &Timetable,
        is_goal: impl Fn(Spot) -> bool,
    ) -> Option<Vec<Spot>> {
        let mut place = self.spread(exits, table, 1, |spot, _| is_goal(spot))?;
        let mut path = vec![0; (self.queue[place].time - table.clock) as usize];
        for spot in path.iter_mut().rev() {
            *spot = self.queue[place].spot;
            place = self.queue[place].from as usize;
        }
        Some(path)
    }

    /// Whether free cells join the head to the tail. A snake can go round that loop for ever,
    /// whatever it eats on the way.
    pub fn finds_loop(&mut self, exits: &Exits<4>, table: &Timetable) -> bool {
        let is_tail = |spot: Spot, _| table.opens[spot as usize] == table.clock + 1;
        // No board has a dead end, so one cell between head and tail cannot part them.
        table.length <= LEAST_LENGTH || self.spread(exits, table, 0, is_tail).is_some()
    }

    /// The mean number of steps to the `free` cells, or some number over `limit` if it is more.
    pub fn mean_distance<const N: usize>(
        &mut self,
        exits: &Exits<N>,
        table: &Timetable,
        free: usize,
        limit: f32,
    ) -> f32 {
        let most = (limit * free as f32) as i64;
        let (mut left, mut sum, mut distance) = (free as i64, 0, 0);
        let stop = self.spread(exits, table, 1, |spot, time| {
            let is_free = i64::from(table.opens[spot as usize] <= table.clock);
            distance = i64::from(time - table.clock);
            sum += is_free * distance;
            left -= is_free;
            left <= 0 || sum + left * distance > most
        });
        if stop.is_none() {
            distance = distance.max(table.length.into());
        }
        (sum + left * distance) as f32 / free as f32
    }

    /// Visits cells, nearest first, and returns the place in the queue of the one that is `enough`.
    /// The tail moves `pace` cells a step.
    #[inline]
    fn spread<const N: usize>(
        &mut self,
        exits: &Exits<N>,
        table: &Timetable,
        pace: Time,
        mut enough: impl FnMut(Spot, Time) -> bool,
    ) -> Option<usize> {
        self.opens.clone_from(&table.opens);
        self.queue.resize(table.opens.len() + 1, Visit::default());
        let (opens, queue) = (&mut self.opens[..], &mut self.queue[..]);
        opens[table.head as usize] = NEVER;
        queue[0] = Visit { spot: table.head, time: table.clock + 1 - pace, from: 0 };
        let (mut place, mut end) = (0, 1);
        while place < end && !enough(queue[place].spot, queue[place].time) {
            let time = queue[place].time + pace;
            // Without a branch, which the processor could not predict.
            for spot in exits[queue[place].spot as usize] {
                let opens = &mut opens[spot as usize];
                let is_open = *opens <= time;
                queue[end] = Visit { spot, time, from: place as u32 };
                end += usize::from(is_open);
                *opens |= NEVER * Time::from(is_open);
            }
            place += 1;
        }
        self.work += place + opens.len() / 64;
        (place < end).then_some(place)
    }
}
