//! Snake's own sounds.

use crate::runtime::Wave::{Bell, Buzz, Noise};
use crate::runtime::{Beep, Sound};

pub const EAT: Sound = Sound(&[Beep::new(Bell, 587.3, 0, 70).sliding_to(1046.5)]);

pub const BONUS: Sound = Sound(&[Beep::new(Bell, 1318.5, 0, 70), Beep::new(Bell, 1760.0, 70, 180)]);

/// A stage or a round is won.
pub const CLEARED: Sound = Sound(&[
    Beep::new(Bell, 659.3, 0, 110),
    Beep::new(Bell, 784.0, 110, 110),
    Beep::new(Bell, 1046.5, 220, 300),
]);

pub const CRASH: Sound =
    Sound(&[Beep::new(Noise, 500.0, 0, 220), Beep::new(Buzz, 196.0, 20, 380).sliding_to(65.4)]);

/// The crash that ends a best game, and then a fanfare.
pub const HIGH_SCORE: Sound = Sound(&[
    Beep::new(Noise, 500.0, 0, 180),
    Beep::new(Bell, 784.0, 260, 120),
    Beep::new(Bell, 784.0, 380, 120),
    Beep::new(Bell, 1046.5, 500, 160),
    Beep::new(Bell, 1318.5, 660, 520),
]);
