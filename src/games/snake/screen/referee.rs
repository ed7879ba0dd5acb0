//! Keeps the time of a battle and steers the computer's snakes, at one keyboard or at a table.

use std::time::{Duration, Instant};

use rand::SeedableRng;

use super::motion::{StepClock, Turns};
use crate::games::snake::battle::{Battle, BattleCommand, Player};
use crate::games::snake::rules::Direction;
use crate::session::{Dice, Seat, SessionHandle};
use crate::table::Roster;

const COUNTS: u32 = 3;
const COUNT_TIME: Duration = Duration::from_millis(600);
/// How long the end of a round stays on the screen.
const RESULT_TIME: Duration = Duration::from_secs(2);
/// The time of a step once only the computer's snakes are left.
const FAST_STEP_TIME: Duration = Duration::from_millis(20);

enum Phase {
    /// For a key, or at a table for everyone to be ready.
    Waiting,
    Countdown {
        until: Instant,
    },
    Running(StepClock),
    RoundOver {
        until: Instant,
    },
}

/// Steps follow the clock and wait for nobody: a snake without a turn goes straight on.
pub struct Referee {
    session: SessionHandle<Battle>,
    /// `None` unless this is a table.
    pub roster: Option<Roster>,
    phase: Phase,
    /// For each snake, while a round is on.
    turns: Vec<Turns>,
    dice: Dice,
}

impl Referee {
    pub fn new(session: SessionHandle<Battle>, roster: Option<Roster>, seed: u64) -> Self {
        let dice = Dice::seed_from_u64(seed);
        Self { session, roster, phase: Phase::Waiting, turns: Vec::new(), dice }
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.phase, Phase::Waiting)
    }

    /// The number that the countdown shows, and when it changes.
    pub fn count(&self, now: Instant) -> Option<(u32, Instant)> {
        let Phase::Countdown { until } = self.phase else { return None };
        let mut changes = (1..=COUNTS).rev().map(|count| (count, until - COUNT_TIME * (count - 1)));
        changes.find(|&(count, change)| now < change || count == 1)
    }

    pub fn deadline(&self) -> Option<Instant> {
        match &self.phase {
            Phase::Waiting => None,
            Phase::Countdown { until } | Phase::RoundOver { until } => Some(*until),
            Phase::Running(clock) => Some(clock.due()),
        }
    }

    /// The people at a table without whom it does not start.
    pub fn awaited(&self) -> Vec<Seat> {
        let battle = self.session.view();
        let is_missing =
            |&seat: &Seat| !battle.entrants[seat.index()].is_ready || self.is_away(seat);
        battle.people().filter(is_missing).collect()
    }

    /// Asks to start, for the people in `seats`.
    pub fn ready(&mut self, seats: &[Seat], now: Instant) {
        if !self.is_waiting() {
            return;
        } else if self.roster.is_none() {
            return self.count_down(now);
        }
        for &seat in seats {
            if !self.session.view().entrants[seat.index()].is_ready {
                // Refused only for a seat that no longer plays.
                let _ = self.session.join(seat).play(&BattleCommand::Ready);
            }
        }
    }

    /// Nobody can stop a table.
    pub fn pause(&mut self) {
        if self.roster.is_none() {
            self.phase = Phase::Waiting;
        }
    }

    /// `turn` gets the way that the snake will be heading. In the countdown, the last key counts.
    pub fn steer(&mut self, seat: Seat, turn: impl FnOnce(Direction) -> Option<Direction>) {
        let Some(turns) = self.turns.get_mut(seat.index()) else { return };
        if matches!(self.phase, Phase::Countdown { .. }) {
            turns.clear();
        }
        if let Some(direction) = turn(turns.final_heading()) {
            turns.steer(direction);
        }
    }

    pub fn update(&mut self, now: Instant) {
        if let Phase::Countdown { until } = self.phase
            && until <= now
        {
            self.phase = Phase::Running(StepClock::new(until));
        }
        let step_time = self.step_time();
        if let Phase::Running(clock) = &mut self.phase
            && clock.tick(now, step_time)
        {
            self.step();
        }
        self.session.take_updates();

        let is_round_over = self.session.view().arena.result().is_some();
        match self.phase {
            _ if self.session.is_finished() => self.phase = Phase::Waiting,
            Phase::Waiting if self.roster.is_some() && self.awaited().is_empty() => {
                self.count_down(now);
            }
            Phase::Running(_) if is_round_over => {
                self.phase = Phase::RoundOver { until: now + RESULT_TIME };
            }
            Phase::RoundOver { until } if until <= now => {
                self.count_down(now);
                if self.session.view().people().any(|seat| self.is_away(seat)) {
                    self.phase = Phase::Waiting;
                }
            }
            _ => {}
        }
    }

    fn is_away(&self, seat: Seat) -> bool {
        self.roster.as_ref().is_some_and(|roster| roster.is_away(seat))
    }

    fn count_down(&mut self, now: Instant) {
        // Refused while a round goes on, as after a pause.
        let _ = self.session.play(&BattleCommand::NextRound);
        let battle = self.session.view();
        self.turns = battle.arena.snakes().iter().map(|snake| Turns::new(snake.heading)).collect();
        self.phase = Phase::Countdown { until: now + COUNT_TIME * COUNTS };
    }

    fn step_time(&self) -> Duration {
        let battle = self.session.view();
        let is_out = |seat: Seat| !battle.arena.snakes()[seat.index()].is_alive();
        let has_people = battle.entrants.iter().any(|entrant| entrant.player == Player::Person);
        if has_people && battle.people().all(is_out) {
            FAST_STEP_TIME
        } else {
            battle.level.step_time()
        }
    }

    fn step(&mut self) {
        let battle = self.session.view();
        let directions =
            Vec::from_iter(battle.entrants.iter().enumerate().map(|(index, entrant)| {
                battle.arena.snakes()[index].is_alive().then(|| match entrant.player {
                    Player::Person => self.turns[index].take(),
                    Player::Computer(skill) => skill.steer(&battle.arena, index, &mut self.dice),
                })
            }));
        drop(battle);
        // Refused only if a resignation has just ended the round.
        let _ = self.session.play(&BattleCommand::Go { directions, steps: 1 });
    }
}
