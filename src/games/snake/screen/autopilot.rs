//! The autopilot as the tab runs it: its speed, and how much it may plan in one frame.

use std::time::Duration;

use crate::games::snake::computer::Autopilot;
use crate::games::snake::rules::Snake;

/// Fast-forward draws a frame this often, and makes up the speed in steps per frame.
const FRAME: Duration = Duration::from_millis(25);
/// Multiples of four keep the stripes of the body still, where other numbers would flicker.
const STEPS_PER_FRAME: [usize; 5] = [1, 4, 16, 64, 256];
/// A frame takes no more steps once planning has used this much [`Autopilot::work`].
pub const WORK_PER_FRAME: usize = 200_000;

/// An [`Autopilot`] with a speed.
pub struct PacedAutopilot {
    pub planner: Autopilot,
    /// 0 is the speed of the level, and the rest are fast-forward.
    speed: usize,
}

impl PacedAutopilot {
    /// It plans at once, so that there is a path to show.
    pub fn new(snake: &Snake) -> Self {
        let mut planner = Autopilot::new(snake);
        planner.ensure_plan(snake);
        Self { planner, speed: 0 }
    }

    pub fn is_fast(&self) -> bool {
        self.speed > 0
    }

    pub fn is_at_top_speed(&self) -> bool {
        self.speed == STEPS_PER_FRAME.len()
    }

    pub fn change_speed(&mut self, change: isize) {
        self.speed = self.speed.saturating_add_signed(change).min(STEPS_PER_FRAME.len());
    }

    /// The time between frames in fast-forward.
    pub fn frame_time(&self) -> Option<Duration> {
        self.is_fast().then_some(FRAME)
    }

    pub fn steps_per_frame(&self) -> usize {
        STEPS_PER_FRAME[self.speed.saturating_sub(1)]
    }

    pub fn label(&self) -> String {
        if !self.is_fast() {
            return " Autopilot ".to_owned();
        }
        let rate = self.steps_per_frame() as u128 * 1000 / FRAME.as_millis();
        format!(" Autopilot: {rate} steps a second ")
    }
}
