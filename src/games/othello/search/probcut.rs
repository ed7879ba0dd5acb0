//! The error model of Multi-ProbCut: how far a deep search may differ from a shallow one.

use super::board::{DISC, Score};
use super::node::{NO_SELECTIVITY, SearchLimit};

/// For each selectivity, how many standard errors a score must lie outside the window for a cut.
const CONFIDENCE: [f32; NO_SELECTIVITY as usize] = [1.25, 1.6, 2.1, 2.7];

// These are in discs, and are fitted to searches of positions from self-play.

/// The scale of the standard error at the end of the game.
const FINAL_VOLATILITY: f32 = 5.4;
/// How much the scale falls with each empty square, down to `MIN_VOLATILITY`.
const VOLATILITY_PER_EMPTY: f32 = 0.092;
const MIN_VOLATILITY: f32 = 1.3;
/// The odd-even effect: how much a search of odd depth overrates the side to move.
const ODD_DEPTH_BIAS: f32 = 1.25;
/// The same for a search that reaches the end of the game.
const ENDGAME_BIAS: f32 = 2.0;

/// The likely range of a deep search's score minus a shallow search's.
pub struct ProbCutMargins {
    pub least: Score,
    pub most: Score,
}

impl ProbCutMargins {
    /// The margins between a search `shallow` moves deep and one to the limit `deep`.
    #[inline(always)]
    pub fn new(empties: u32, shallow: u8, deep: SearchLimit) -> Self {
        let shallow_depth = f32::from(shallow);
        let deep_depth = f32::from(deep.depth);
        let volatility = (FINAL_VOLATILITY
            - VOLATILITY_PER_EMPTY * (empties as f32 - (shallow_depth + deep_depth) / 4.0))
            .max(MIN_VOLATILITY);
        let error = volatility * (deep_depth.sqrt() - shallow_depth.sqrt()).sqrt();
        // The side that moves last in a search picks among noisy values, and so is overrated.
        let bias = |depth: u8| match u32::from(depth) == empties {
            true => ENDGAME_BIAS,
            false => ODD_DEPTH_BIAS * f32::from(depth % 2),
        };
        let shift = bias(deep.depth) - bias(shallow);
        let margin = CONFIDENCE[usize::from(deep.selectivity)] * error;
        let score = |discs: f32| (discs * DISC as f32) as Score;
        Self { least: score(shift - margin), most: score(shift + margin) }
    }
}
