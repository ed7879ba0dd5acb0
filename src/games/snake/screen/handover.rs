//! Handing the snake to the autopilot, letting it drive, and taking the snake back.

use super::SnakeScreen;
use super::pilot::{Pilot, WORK_OF_A_FRAME};
use crate::app::{Binding, Context, keys};
use crate::games::snake::Autopilot;
use crate::runtime::Key;
use crate::session::Tone;

const AUTOPILOT: &[Key] = &[Key::char('b')];
const FAST_FORWARD: &[Key] = &[Key::char('f')];
const SPEED: &[Key] = &[Key::char('+'), Key::char('-'), Key::char('=')];

impl SnakeScreen {
    pub(super) fn pilot_bindings() -> [Binding<Self>; 6] {
        let is_driving: fn(&Self) -> bool = |screen| screen.pilot.is_some() && !screen.is_over();
        [
            Binding::new(AUTOPILOT, "autopilot", Self::hand_over)
                .when(|screen| screen.pilot.is_none() && !screen.is_over())
                .explained("let the autopilot play"),
            Binding::new(AUTOPILOT, "take back", |screen: &mut Self, _| screen.take_back())
                .when(is_driving)
                .explained("take the snake back; steering does too"),
            Binding::new(FAST_FORWARD, "faster", |screen: &mut Self, cx| screen.shift(1, cx))
                .when(|screen| {
                    !screen.is_over() && screen.pilot.as_ref().is_some_and(|it| !it.is_flat_out())
                })
                .explained("fast-forward the autopilot, more each time"),
            Binding::new(FAST_FORWARD, "slow", |screen: &mut Self, cx| {
                screen.shift(isize::MIN, cx)
            })
            .when(is_driving)
            .explained("at top speed, go back to the level's speed"),
            Binding::keyed(SPEED, "speed", |screen: &mut Self, key, cx| {
                screen.shift(if key == Key::char('-') { -1 } else { 1 }, cx);
            })
            .when(is_driving)
            .named("+-")
            .in_help_only()
            .explained("speed the autopilot up, or slow it down"),
            Binding::simple(keys::ANALYSIS, "path", |screen: &mut Self| screen.shows_path ^= true)
                .when(is_driving)
                .explained("show or hide the autopilot's path"),
        ]
    }

    fn hand_over(&mut self, cx: &mut Context) {
        self.unrank("autopilot");
        let mut autopilot = Autopilot::new(&self.game().snake);
        autopilot.ensure_plan(&self.game().snake);
        (self.pilot, self.motion) = (Some(Pilot::new(autopilot)), None);
        self.go(cx);
    }

    /// The snake waits, since nobody could take over at speed.
    pub(super) fn take_back(&mut self) {
        if self.pilot.take().is_some() {
            self.motion = None;
        }
    }

    fn shift(&mut self, gears: isize, cx: &Context) {
        if let Some(pilot) = &mut self.pilot {
            pilot.shift(gears);
            self.motion = None;
            self.go(cx);
        }
    }

    /// Makes the steps of one frame.
    pub(super) fn drive(&mut self, cx: &mut Context) {
        let Some(pilot) = &self.pilot else { return };
        let (steps, enough) = (pilot.steps_to_a_frame(), pilot.autopilot.work() + WORK_OF_A_FRAME);
        for _ in 0..steps {
            let Some(pilot) = &mut self.pilot else { return };
            let direction = pilot.autopilot.steer(&self.session.game().snake);
            self.step(direction, cx);
            let (Some(Pilot { autopilot, .. }), Some(_)) = (&mut self.pilot, &self.motion) else {
                return;
            };
            autopilot.ensure_plan(&self.session.game().snake);
            if autopilot.is_stuck() {
                cx.notify(
                    Tone::Plain,
                    "The autopilot finds no safe way to the food, and gives the snake back.",
                );
                return self.take_back();
            } else if autopilot.work() > enough {
                return;
            }
        }
    }
}
