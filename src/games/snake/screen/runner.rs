//! A game in progress: makes its steps when they are due, and answers them with sounds and scores.

use super::autopilot::{PacedAutopilot, WORK_PER_FRAME};
use super::controls::Controls;
use super::scores::HighScores;
use super::sounds;
use crate::games::snake::game::{Command, Event, Run, SnakeGame};
use crate::games::snake::rules::{Direction, Step};
use crate::runtime::Sound;
use crate::screen::Context;
use crate::session::{Session, SessionHandle, Update};
use crate::text::Tone;

/// A session, with who steers it and the high scores that it competes for.
pub struct GameRunner {
    pub session: SessionHandle<SnakeGame>,
    pub controls: Controls,
    pub scores: HighScores,
}

impl GameRunner {
    pub fn new(session: Session<SnakeGame>, cx: &mut Context) -> Self {
        let scores = HighScores::load(session.game().variant, cx);
        Self { session: SessionHandle::new(session), controls: Controls::default(), scores }
    }

    pub fn replace(&mut self, session: Session<SnakeGame>, cx: &mut Context) {
        self.session.replace(session);
        self.reset(cx);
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
        self.controls.autopilot().filter(|_| !self.is_over())
    }

    pub fn start(&mut self, cx: &Context) {
        self.controls.start(&self.session.view(), cx.now);
    }

    /// Takes the snake for the player. `turn` gets the way that it will be heading.
    pub fn steer(&mut self, turn: impl FnOnce(Direction) -> Option<Direction>, cx: &Context) {
        let motion = self.controls.start_manual(&self.session.view(), cx.now);
        if let Some(direction) = turn(motion.final_heading()) {
            motion.steer(direction);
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
        let Some(direction) = self.controls.take_step(cx.now) else { return };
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
            match update {
                Update::Moved(events) => {
                    for event in events {
                        self.handle_event(event, cx);
                    }
                }
                Update::Replaced => self.reset(cx),
                Update::Answered(_) | Update::Undone => {}
            }
        }
    }

    fn handle_event(&mut self, event: Event, cx: &mut Context) {
        let is_fast = self.controls.autopilot().is_some_and(PacedAutopilot::is_fast);
        match event {
            Event::Ate { .. } if !is_fast => cx.sound(sounds::EAT),
            Event::Ended(ending) => {
                self.controls.pause();
                self.scores.enter(&self.session.view(), cx);
                cx.sound(match ending {
                    Step::Won => Sound::WIN,
                    _ if self.scores.has_new_best() => sounds::HIGH_SCORE,
                    _ => sounds::CRASH,
                });
            }
            Event::Ate { .. } | Event::Unranked => {}
        }
    }

    fn reset(&mut self, cx: &mut Context) {
        self.controls = Controls::default();
        self.scores = HighScores::load(self.session.view().variant, cx);
    }
}
