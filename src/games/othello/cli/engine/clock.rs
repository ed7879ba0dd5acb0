//! Time controls: how long a move may take, and the clocks of a game in GGF.

use std::time::Duration;

use crate::games::othello::state::GameState;
use crate::games::othello::{Color, Position};

/// The share of the clock that is planned with; the rest covers the controller's delays.
const USABLE_SHARE: f64 = 0.9;
const MIN_MOVE_TIME: Duration = Duration::from_millis(1);
const MAX_MOVE_SECONDS: f64 = 86_400.0;

/// About how many more moves one side will make.
pub fn moves_left(position: Position) -> u32 {
    GameState::starting_at(position).empties() as u32 / 2 + 1
}

/// An even share of `seconds` for each of `moves`.
pub fn time_per_move(seconds: f64, moves: u32) -> Duration {
    let share = (USABLE_SHARE * seconds / f64::from(moves)).clamp(0.0, MAX_MOVE_SECONDS);
    Duration::try_from_secs_f64(share).unwrap_or_default().max(MIN_MOVE_TIME)
}

/// One side's time, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
struct GgfClock {
    remaining: f64,
    increment: f64,
}

impl GgfClock {
    /// Reads `MAIN/INCREMENT/OVERTIME`. Overtime is never planned with, and no time means no clock.
    fn parse(value: &str) -> Option<Self> {
        // A part may end in a comma and a count of moves.
        let mut parts = value.split('/').map(|part| parse_seconds(part.split(',').next()?));
        let main = parts.next()??;
        let increment = parts.next().flatten().unwrap_or(0.0);
        let remaining = if main > 0.0 { main } else { increment };
        (remaining > 0.0).then_some(Self { remaining, increment })
    }
}

/// Black's clock and White's, where the game has them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GameClocks([Option<GgfClock>; 2]);

impl GameClocks {
    /// The clocks at the end of the last game in `ggf`: `TI`, or `TB` and `TW`, less the moves' times.
    pub fn from_ggf(ggf: &str) -> Self {
        let game = ggf.rsplit("(;").next().unwrap_or(ggf);
        let mut clocks = Self::default();
        for (key, value) in game.split(']').filter_map(|property| property.split_once('[')) {
            match key.trim().to_uppercase().as_str() {
                "TI" => clocks.0 = [GgfClock::parse(value); 2],
                "TB" => clocks.0[Color::Black as usize] = GgfClock::parse(value),
                "TW" => clocks.0[Color::White as usize] = GgfClock::parse(value),
                "B" => clocks.charge(Color::Black, value),
                "W" => clocks.charge(Color::White, value),
                _ => {}
            }
        }
        clocks
    }

    /// Takes the time of a move, written as `SQUARE/VALUE/TIME`, off the mover's clock.
    pub fn charge(&mut self, mover: Color, written: &str) {
        if let Some(clock) = &mut self.0[mover as usize] {
            let used = written.split('/').nth(2).and_then(parse_seconds).unwrap_or(0.0);
            clock.remaining += clock.increment - used;
        }
    }

    /// The longest that the side to move should think, if it has a clock.
    pub fn move_time(&self, position: Position) -> Option<Duration> {
        let clock = self.0[position.turn() as usize]?;
        Some(time_per_move(clock.remaining, moves_left(position)))
    }
}

/// Reads `SECONDS`, `MINUTES:SECONDS` or `HOURS:MINUTES:SECONDS`.
fn parse_seconds(text: &str) -> Option<f64> {
    let add = |total: f64, part: &str| Some(total * 60.0 + part.trim().parse::<f64>().ok()?);
    text.split(':').try_fold(0.0, add).filter(|seconds| seconds.is_finite() && *seconds >= 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_show_the_time_that_the_moves_have_left() {
        for (properties, expected) in [
            ("TI[15:00]", [Some(900.0); 2]),
            ("TI[1:00:00//02:00]B[f5/1.5/1:40]W[d6//2.5]B[c3]", [Some(3500.0), Some(3597.5)]),
            ("ti[ 60,N30/5/ ]B[f5//8]", [Some(57.0), Some(60.0)]),
            ("TB[1:00]TW[0/3]", [Some(60.0), Some(3.0)]),
            ("TI[10]B[f5//NaN]W[d6//-4]", [Some(10.0); 2]),
            ("TI[0]", [None; 2]),
            ("TI[soon]", [None; 2]),
            ("PB[TI]", [None; 2]),
        ] {
            let clocks = GameClocks::from_ggf(&format!("(;GM[Othello]{properties};)"));
            assert_eq!(clocks.0.map(|clock| Some(clock?.remaining)), expected, "{properties}");
        }
    }

    #[test]
    fn a_move_gets_an_even_share_and_never_nothing() {
        assert_eq!(time_per_move(100.0, 10), Duration::from_secs(9));
        assert_eq!(time_per_move(-5.0, 10), MIN_MOVE_TIME);
        assert_eq!(time_per_move(f64::NAN, 10), MIN_MOVE_TIME);
    }
}
