//! Breadth-first searches from the head, in which cells open as the tail leaves them.

use super::graph::{CellIndex, Exits};
use super::occupancy::{MIN_LENGTH, NEVER, Occupancy, Time};

/// Copying this many cells costs one unit of work.
pub const CELLS_COPIED_PER_WORK: usize = 64;

/// An entry in the queue of the search.
#[derive(Clone, Copy, Debug, Default)]
struct QueueEntry {
    cell: CellIndex,
    time: Time,
    /// The index in the queue of the visit before.
    from: u32,
}

/// Buffers that the searches reuse, and a count of the work done.
#[derive(Clone, Debug, Default)]
pub struct BreadthFirstSearch {
    opens: Vec<Time>,
    queue: Vec<QueueEntry>,
    /// The effort so far, in visits to a cell: a clock that runs the same on every machine.
    pub work: usize,
}

impl BreadthFirstSearch {
    /// A short path to the nearest goal.
    pub fn route<const N: usize>(
        &mut self,
        exits: &Exits<N>,
        occupancy: &Occupancy,
        is_goal: impl Fn(CellIndex) -> bool,
    ) -> Option<Vec<CellIndex>> {
        let mut index = self.search(exits, occupancy, 1, |cell, _| is_goal(cell))?;
        let mut path = vec![0; (self.queue[index].time - occupancy.clock) as usize];
        for cell in path.iter_mut().rev() {
            *cell = self.queue[index].cell;
            index = self.queue[index].from as usize;
        }
        Some(path)
    }

    /// Whether free cells join the head to the tail. A snake can go round that loop for ever,
    /// whatever it eats on the way.
    pub fn reaches_tail(&mut self, exits: &Exits<4>, occupancy: &Occupancy) -> bool {
        let is_tail = |cell: CellIndex, _| occupancy.opens[cell as usize] == occupancy.clock + 1;
        // No board has a dead end, so one cell between head and tail cannot part them.
        occupancy.length <= MIN_LENGTH || self.search(exits, occupancy, 0, is_tail).is_some()
    }

    /// The mean number of steps to the `free` cells, or some number over `limit` if it is more.
    pub fn mean_distance<const N: usize>(
        &mut self,
        exits: &Exits<N>,
        occupancy: &Occupancy,
        free: usize,
        limit: f32,
    ) -> f32 {
        let most = (limit * free as f32) as i64;
        let mut left = free as i64;
        let mut sum = 0;
        let mut distance = 0;
        let stop = self.search(exits, occupancy, 1, |cell, time| {
            let is_free = i64::from(occupancy.opens[cell as usize] <= occupancy.clock);
            distance = i64::from(time - occupancy.clock);
            sum += is_free * distance;
            left -= is_free;
            left <= 0 || sum + left * distance > most
        });
        if stop.is_none() {
            distance = distance.max(occupancy.length.into());
        }
        (sum + left * distance) as f32 / free as f32
    }

    /// Visits cells, nearest first, and returns the index in the queue of the first for which
    /// `is_done` holds. The tail moves `tail_speed` cells a step.
    #[inline]
    fn search<const N: usize>(
        &mut self,
        exits: &Exits<N>,
        occupancy: &Occupancy,
        tail_speed: Time,
        mut is_done: impl FnMut(CellIndex, Time) -> bool,
    ) -> Option<usize> {
        self.opens.clone_from(&occupancy.opens);
        self.queue.resize(occupancy.opens.len() + 1, QueueEntry::default());
        let opens = &mut self.opens[..];
        let queue = &mut self.queue[..];
        opens[occupancy.head as usize] = NEVER;
        queue[0] =
            QueueEntry { cell: occupancy.head, time: occupancy.clock + 1 - tail_speed, from: 0 };
        let mut index = 0;
        let mut end = 1;
        while index < end && !is_done(queue[index].cell, queue[index].time) {
            let time = queue[index].time + tail_speed;
            // Without a branch, which the processor could not predict.
            for cell in exits[queue[index].cell as usize] {
                let opens = &mut opens[cell as usize];
                let is_open = *opens <= time;
                queue[end] = QueueEntry { cell, time, from: index as u32 };
                end += usize::from(is_open);
                *opens |= NEVER * Time::from(is_open);
            }
            index += 1;
        }
        self.work += index + opens.len() / CELLS_COPIED_PER_WORK;
        (index < end).then_some(index)
    }
}
