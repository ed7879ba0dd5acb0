//! Time management: how much of a game's clock one move gets, and when a search has had enough.

use std::time::{Duration, Instant};

/// About how long it takes to solve a position with so many empty squares, and the factor for each
/// further one. A move that is solved in less than its share needs no more.
const SOLVE_SECONDS: f64 = 0.02;
const SOLVE_EMPTIES: i32 = 18;
const SOLVE_GROWTH: f64 = 2.3;
/// Games are decided from about here on, where one more iteration may see to the end.
const CRITICAL_EMPTIES: u32 = 32;
/// How much more time a move gets from there on.
const CRITICAL_WEIGHT: f64 = 1.5;
/// What is kept against surprises, in moves.
const RESERVE_WEIGHT: f64 = 0.5;
/// A move may overrun its share by this factor, but take no more than this part of the clock.
const MAX_OVERRUN: f64 = 3.0;
const MAX_CLOCK_SHARE: f64 = 0.6;

/// An iteration takes about as long as all before it, so none starts after this part of the share.
const LAST_START: f64 = 0.7;
/// That part shrinks as the best move takes more of the nodes, since the others then fail easily.
const EFFORT_BASE: f64 = 1.5;
/// It grows while the best move has changed in the last few iterations.
const UNSTABLE_FACTOR: f64 = 1.5;
const STABLE_ITERATIONS: u32 = 3;

/// The time that the side to move has for the rest of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLeft {
    /// What its clock shows.
    pub remaining: Duration,
    /// What it gains after each move.
    pub increment: Duration,
}

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveBudget {
    /// What an average move should take, if time that it saves can be used later.
    pub share: Option<Duration>,
    pub limit: Duration,
}

impl MoveBudget {
    pub fn fixed(limit: Duration) -> Self {
        Self { share: None, limit }
    }

    /// The part of a clock for a move with so many squares empty.
    pub fn of_clock(time: TimeLeft, empties: u32) -> Self {
        let remaining = time.remaining.as_secs_f64();
        let even_share = remaining / f64::from(empties / 2 + 1) + time.increment.as_secs_f64();
        let weight = |empties| if empties <= CRITICAL_EMPTIES { CRITICAL_WEIGHT } else { 1.0 };
        let need = |empties| {
            let solving = SOLVE_SECONDS * SOLVE_GROWTH.powi(empties as i32 - SOLVE_EMPTIES);
            (solving / even_share).min(weight(empties))
        };
        let later = (1..empties.saturating_sub(1)).rev().step_by(2).map(need);
        let to_come =
            time.increment.as_secs_f64() * later.clone().map(|it| it.min(1.0)).sum::<f64>();
        let total = weight(empties) + later.sum::<f64>() + RESERVE_WEIGHT;
        let share = (remaining + to_come) * weight(empties) / total;
        let limit = (MAX_OVERRUN * share).min(MAX_CLOCK_SHARE * remaining);
        let duration = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Self { share: Some(duration(share.min(limit))), limit: duration(limit) }
    }
}

/// Decides after each iteration whether another is worth starting.
pub struct IterationTimer {
    start: Instant,
    share: Option<Duration>,
    /// How many iterations in a row have kept the best move.
    stability: u32,
}

impl IterationTimer {
    pub fn start(budget: MoveBudget) -> Self {
        Self { start: Instant::now(), share: budget.share, stability: 0 }
    }

    /// `effort` is the part of the iteration's nodes that went into its first move.
    pub fn is_time_up(&mut self, has_best_changed: bool, effort: f64) -> bool {
        self.stability = if has_best_changed { 0 } else { self.stability + 1 };
        let unstable = if self.stability < STABLE_ITERATIONS { UNSTABLE_FACTOR } else { 1.0 };
        let part = LAST_START * (EFFORT_BASE - effort) * unstable;
        self.share
            .is_some_and(|share| self.start.elapsed().as_secs_f64() > part * share.as_secs_f64())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn a_clock_outlasts_a_game_of_overruns(millis in 100..4_000_000u64, increment in 0..30_000u64) {
            let increment = Duration::from_millis(increment);
            let mut remaining = Duration::from_millis(millis);
            for empties in (1..=60).rev().step_by(2) {
                let budget = MoveBudget::of_clock(TimeLeft { remaining, increment }, empties);
                prop_assert!(budget.share.unwrap() <= budget.limit);
                prop_assert!(budget.limit < remaining || remaining.as_micros() == 0);
                remaining = remaining - budget.limit + increment;
            }
        }
    }

    #[test]
    fn most_of_a_clock_is_spent_before_the_moves_that_are_solved_at_once() {
        let mut time = TimeLeft { remaining: Duration::from_secs(100), increment: Duration::ZERO };
        for empties in (24..=60).rev().step_by(2) {
            time.remaining -= MoveBudget::of_clock(time, empties).share.unwrap();
        }
        assert!((2..10).contains(&time.remaining.as_secs()), "{time:?}");
    }
}
