//! A disc on its way down, and the sounds that it makes.

use std::time::{Duration, Instant};

use super::super::bits::ROWS;
use super::super::game::ConnectGame;
use super::super::setup::Player;
use crate::runtime::{Beep, Sound, Wave};
use crate::screen::Context;
use crate::ui::Animation;

const ONE_ROW: Duration = Duration::from_millis(150);
/// The share of the time that is spent falling. The rest is a bounce.
const FALLING: f32 = 0.75;
const BOUNCE_ROWS: f32 = 0.3;

/// A knock and its bounce.
const fn clack(hertz: f32) -> [Beep; 3] {
    [
        Beep::new(Wave::Noise, 4.0 * hertz, 0, 30),
        Beep::new(Wave::Bell, hertz, 0, 70),
        Beep::new(Wave::Bell, hertz, 85, 30),
    ]
}

/// By row: the pitch rises as a column fills.
static CLACKS: [[Beep; 3]; ROWS] =
    [clack(262.0), clack(294.0), clack(330.0), clack(392.0), clack(440.0), clack(523.0)];
const DRAW: Sound =
    Sound(&[Beep::new(Wave::Bell, 440.0, 0, 220), Beep::new(Wave::Bell, 440.0, 220, 420)]);

/// The last disc as it falls and bounces.
pub struct DropAnimation {
    /// `None` once it is skipped.
    animation: Option<Animation>,
    row: usize,
    /// How many rows it falls.
    distance: f32,
    /// Played when the disc lands.
    sound: Option<Sound>,
}

impl DropAnimation {
    pub fn of_last_disc(game: &ConnectGame, cx: &Context) -> Option<Self> {
        let (_, row) = game.last_cell()?;
        let rows = game.size().rows();
        let sound = match game.winner().map(|colour| game.setup.player(colour)) {
            Some(Player::Computer(_)) if game.setup.humans() > 0 => Sound::LOSS,
            Some(_) => Sound::WIN,
            None if game.is_over() => DRAW,
            None => Sound(&CLACKS[row * ROWS / rows]),
        };
        let distance = (rows - row) as f32;
        let animation = Some(Animation::new(cx.now, ONE_ROW.mul_f32(distance.sqrt())));
        Some(Self { animation, row, distance, sound: Some(sound) })
    }

    fn progress(&self, now: Instant) -> f32 {
        self.animation.map_or(1.0, |animation| animation.progress(now))
    }

    /// The row that the disc has reached.
    pub fn height(&self, now: Instant) -> f32 {
        let progress = self.progress(now);
        let above = if progress < FALLING {
            self.distance * (1.0 - (progress / FALLING).powi(2))
        } else {
            let bounce = (progress - FALLING) / (1.0 - FALLING);
            4.0 * BOUNCE_ROWS * bounce * (1.0 - bounce)
        };
        self.row as f32 + above
    }

    /// Plays the sound when it is due, and says whether the disc is at rest.
    pub fn advance(&mut self, cx: &Context) -> bool {
        if let Some(sound) = self.sound.filter(|_| self.progress(cx.now) >= FALLING) {
            cx.sound(sound);
            self.sound = None;
        }
        self.animation.is_none_or(|animation| animation.is_over(cx.now))
    }

    pub fn next_frame(&self, now: Instant) -> Instant {
        self.animation.map_or(now, |animation| animation.next_frame(now))
    }

    pub fn skip(&mut self) {
        self.animation = None;
    }
}
