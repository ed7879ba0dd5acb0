//! Othello's sounds, and which of them a move makes.

use super::Color;
use super::state::GameState;
use crate::runtime::Wave::{Bell, Buzz, Noise};
use crate::runtime::{Beep, Sound};

const BIG_FLIP_DISCS: usize = 5;
const FAR_BEHIND_DISCS: usize = 12;

pub const CHAT: Sound = Sound(&[Beep::new(Bell, 1318.5, 0, 70), Beep::new(Bell, 1760.0, 70, 130)]);
const MOVE: Sound = Sound(&[Beep::new(Noise, 1800.0, 0, 30), Beep::new(Bell, 330.0, 0, 70)]);
const BIG_FLIP: Sound = Sound(&[
    Beep::new(Noise, 1800.0, 0, 30),
    Beep::new(Bell, 392.0, 40, 60),
    Beep::new(Bell, 440.0, 90, 60),
    Beep::new(Bell, 523.3, 140, 60),
    Beep::new(Bell, 587.3, 190, 60),
    Beep::new(Bell, 659.3, 240, 140),
]);
const CORNER: Sound = Sound(&[
    Beep::new(Noise, 1800.0, 0, 30),
    Beep::new(Bell, 392.0, 0, 450),
    Beep::new(Bell, 587.3, 0, 450),
]);
const PASS: Sound = Sound(&[Beep::new(Bell, 587.3, 0, 280).sliding_to(293.7)]);
const DRAW: Sound = Sound(&[Beep::new(Bell, 440.0, 0, 220), Beep::new(Bell, 440.0, 220, 420)]);
const TENSE: Sound = Sound(&[
    Beep::new(Buzz, 110.0, 0, 260),
    Beep::new(Buzz, 116.5, 260, 260),
    Beep::new(Buzz, 110.0, 520, 200),
    Beep::new(Buzz, 116.5, 720, 380),
]);

/// The sound of the move that led to `board`, for `listener` or else for both players at once.
pub fn of_move(board: &GameState, listener: Option<Color>) -> Option<Sound> {
    let (mover, square) = board.last_move()?;
    let lead = board.count(mover).saturating_sub(board.count(!mover));
    let gained = 2 * board.flipped.len() + 1;
    let fell_far_behind =
        (FAR_BEHIND_DISCS..FAR_BEHIND_DISCS + gained).contains(&lead) && listener != Some(mover);
    Some(match board.winner() {
        None if board.is_decided() => DRAW,
        Some(winner) if board.is_decided() && listener == Some(!winner) => Sound::LOSS,
        _ if board.is_decided() => Sound::WIN,
        _ if board.passer().is_some() => PASS,
        _ if square.is_corner() => CORNER,
        _ if fell_far_behind => TENSE,
        _ if board.flipped.len() >= BIG_FLIP_DISCS => BIG_FLIP,
        _ => MOVE,
    })
}
