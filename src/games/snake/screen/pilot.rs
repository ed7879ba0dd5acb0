//! The autopilot at the wheel, and how fast it drives.

use std::time::Duration;

use crate::games::snake::Autopilot;

/// Fast-forward draws a frame this often, and makes up the speed in steps to a frame.
const FRAME: Duration = Duration::from_millis(25);
/// Multiples of four keep the stripes of the body still, where other numbers would flicker.
const STEPS_TO_A_FRAME: [usize; 5] = [1, 4, 16, 64, 256];
/// A frame takes no more steps once planning has used this much [`Autopilot::work`].
pub const WORK_OF_A_FRAME: usize = 200_000;

pub struct Pilot {
    pub autopilot: Autopilot,
    /// 0 is the speed of the level, and the rest are fast-forward.
    gear: usize,
}

impl Pilot {
    pub fn new(autopilot: Autopilot) -> Self {
        Self { autopilot, gear: 0 }
    }

    pub fn is_fast(&self) -> bool {
        self.gear > 0
    }

    pub fn is_flat_out(&self) -> bool {
        self.gear == STEPS_TO_A_FRAME.len()
    }

    pub fn shift(&mut self, gears: isize) {
        self.gear = self.gear.saturating_add_signed(gears).min(STEPS_TO_A_FRAME.len());
    }

    /// The time between frames in fast-forward.
    pub fn frame_time(&self) -> Option<Duration> {
        self.is_fast().then_some(FRAME)
    }

    pub fn steps_to_a_frame(&self) -> usize {
        STEPS_TO_A_FRAME[self.gear.saturating_sub(1)]
    }

    pub fn label(&self) -> String {
        let rate = |frame: Duration| self.steps_to_a_frame() as u128 * 1000 / frame.as_millis();
        match self.frame_time().map(rate) {
            Some(rate) => format!(" Autopilot: {rate} steps a second "),
            None => " Autopilot ".to_owned(),
        }
    }
}
