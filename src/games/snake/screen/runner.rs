//! A game in progress: makes its steps when they are due, and answers them with sounds and scores.

use std::time::{Duration, Instant};

use super::autopilot::{PacedAutopilot, WORK_PER_FRAME};
use super::controls::Controls;
use super::scores::{self, HighScores};
use super::sounds;
use crate::games::snake::game::{Command, Event, Run, SnakeGame};
use crate::games::snake::rules::{Direction, Step};
use crate::runtime::Sound;
use crate::screen::Context;
use crate::session::{Session, SessionHandle, Update};
use crate::text::Tone;

/// A key this soon after a crash was meant for the snake.
const LATE_KEY_TIME: Duration = Duration::from_millis(600);

/// A session, with who steers it and the high scores that it competes for.
pub struct GameRunner {
    pub session: SessionHandle<SnakeGame>,
    pub controls: Controls,
    pub scores: HighScores,
    /// The step with which the present life began.
    first_step: u64,
    stopped_at: Option<Instant>,
}

impl GameRunner {
    pub fn new(session: Session<SnakeGame>, cx: &mut Context) -> Self {
        Self {
            scores: HighScores::load(session.game(), cx),
            session: SessionHandle::new(session),
            controls: Controls::default(),
            first_step: 0,
            stopped_at: None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.session.view().is_over()
    }

    /// Whether the game still waits for its first key.
    pub fn is_new(&self) -> bool {
        !self.controls.is_moving() && self.session.record().is_empty()
    }

    /// The autopilot, while it has a game to play.
    pub fn active_autopilot(&self) -> Option<&PacedAutopilot> {
        self.controls.autopilot().filter(|_| self.session.view().can_move())
    }

    /// Whether this life or stage has yet to make its first step.
    pub fn is_at_start(&self) -> bool {
        self.session.view().steps == self.first_step
    }

    pub fn has_just_stopped(&self, now: Instant) -> bool {
        self.stopped_at.is_some_and(|moment| now < moment + LATE_KEY_TIME)
    }

    /// The points that would be lost to the high scores if the game were left now.
    pub fn points_at_stake(&self) -> u64 {
        let game = self.session.view();
        if game.ranked && !game.is_over() { game.score() } else { 0 }
    }

    /// Sets the snake moving, or brings on the next life or stage, which waits for a key.
    pub fn start(&mut self, cx: &mut Context) {
        if !self.session.view().is_at_break() {
            self.controls.start(&self.session.view(), cx.now);
        } else if let Err(refusal) = self.session.play(&Command::Continue) {
            cx.notify(Tone::Error, format!("The game cannot go on: {refusal}."));
        }
        self.handle_updates(cx);
    }

    /// Takes the snake for the player. `turn` gets the way that it will be heading.
    pub fn steer(&mut self, turn: impl FnOnce(Direction) -> Option<Direction>, cx: &Context) {
        let turns = self.controls.start_manual(&self.session.view(), cx.now);
        if let Some(direction) = turn(turns.final_heading()) {
            turns.steer(direction);
        }
    }

    pub fn start_autopilot(&mut self, cx: &Context) {
        self.unrank("autopilot");
        self.controls.start_autopilot(&self.session.view(), cx.now);
    }

    pub fn change_speed(&mut self, change: isize, cx: &Context) {
        self.controls.change_speed(change, &self.session.view(), cx.now);
    }

    /// Keeps the game out of the high scores.
    pub fn unrank(&mut self, reason: &str) {
        if self.session.view().ranked {
            // Refused only when the game is over, and then there is no score left to enter.
            let _ = self.session.play(&Command::Unrank { reason: reason.to_owned() });
        }
    }

    /// Makes the steps that are due.
    pub fn update(&mut self, cx: &mut Context) {
        self.handle_updates(cx);
        let direction = self.controls.take_step(&self.session.view(), cx.now);
        let Some(direction) = direction else { return };
        match self.controls.autopilot() {
            Some(autopilot) => {
                let max_work = autopilot.planner.work() + WORK_PER_FRAME;
                self.run_autopilot(autopilot.steps_per_frame(), max_work, cx);
            }
            None => self.step(direction, cx),
        }
    }

    fn run_autopilot(&mut self, steps: usize, max_work: usize, cx: &mut Context) {
        for _ in 0..steps {
            let Some(autopilot) = self.controls.autopilot_mut() else { return };
            let direction = autopilot.planner.steer(&self.session.view().snake);
            self.step(direction, cx);
            if !self.controls.is_moving() {
                return;
            }
            let Some(PacedAutopilot { planner, .. }) = self.controls.autopilot_mut() else {
                return;
            };
            planner.ensure_plan(&self.session.view().snake);
            if planner.is_stuck() {
                cx.notify(
                    Tone::Plain,
                    "The autopilot finds no safe way to the food, and gives the snake back.",
                );
                return self.controls.stop_autopilot();
            } else if planner.work() > max_work {
                return;
            }
        }
    }

    fn step(&mut self, direction: Direction, cx: &mut Context) {
        if self.session.play(&Command::Run(Run { direction, steps: 1 })).is_err() {
            self.controls.pause();
        }
        self.handle_updates(cx);
    }

    fn handle_updates(&mut self, cx: &mut Context) {
        for update in self.session.take_updates() {
            if let Update::Moved(events) = update {
                // Of a meal that also ends something, only the end is heard.
                let sounds = events.iter().filter_map(|event| self.handle_event(event, cx));
                if let Some(sound) = sounds.last() {
                    cx.sound(sound);
                }
            }
        }
    }

    fn handle_event(&mut self, event: &Event, cx: &mut Context) -> Option<Sound> {
        let is_fast = self.controls.autopilot().is_some_and(PacedAutopilot::is_fast);
        match event {
            Event::Ate { .. } => (!is_fast).then_some(sounds::EAT),
            Event::TookBonus { .. } => (!is_fast).then_some(sounds::BONUS),
            Event::LostLife { .. } => {
                self.stop(cx);
                Some(sounds::CRASH)
            }
            Event::ClearedStage => {
                self.stop(cx);
                scores::enter_stage(&self.session.view(), cx);
                Some(sounds::CLEARED)
            }
            Event::Continued { .. } => {
                self.controls = Controls::default();
                self.first_step = self.session.view().steps;
                None
            }
            Event::Ended(ending) => {
                self.stop(cx);
                self.scores.enter(&self.session.view(), cx);
                Some(match ending {
                    Step::Won => Sound::WIN,
                    _ if self.scores.has_new_best() => sounds::HIGH_SCORE,
                    _ => sounds::CRASH,
                })
            }
            Event::Unranked => None,
        }
    }

    fn stop(&mut self, cx: &Context) {
        self.controls.pause();
        self.stopped_at = Some(cx.now);
    }
}
