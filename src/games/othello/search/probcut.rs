//! The error model of Multi-ProbCut: how far a deep search may differ from a shallow one.

use super::board::{DISC, Score};
use super::node::{NO_SELECTIVITY, SearchLimit};

/// For each selectivity, how many standard errors a score must lie outside the window for a cut.
const CONFIDENCE: [f32; NO_SELECTIVITY as usize] = [1.25, 1.6, 2.1, 2.7];

/// The errors of one evaluation, in discs. They are fitted to searches of positions from self-play.
pub struct ErrorModel {
    /// The scale of the standard error at the end of the game.
    final_volatility: f32,
    /// How much the scale falls with each empty square, down to `min_volatility`.
    volatility_per_empty: f32,
    min_volatility: f32,
    /// The odd-even effect: how much a search of odd depth overrates the side to move.
    odd_depth_bias: f32,
    /// The same for a search that reaches the end of the game.
    endgame_bias: f32,
}

pub const PATTERN_ERRORS: ErrorModel = ErrorModel {
    final_volatility: 5.4,
    volatility_per_empty: 0.092,
    min_volatility: 1.3,
    odd_depth_bias: 1.25,
    endgame_bias: 2.0,
};

pub const NETWORK_ERRORS: ErrorModel = ErrorModel {
    final_volatility: 5.0,
    volatility_per_empty: 0.095,
    min_volatility: 1.6,
    odd_depth_bias: 1.0,
    endgame_bias: 1.5,
};

/// The likely range of a deep search's score minus a shallow search's.
pub struct ProbCutMargins {
    pub least: Score,
    pub most: Score,
}

impl ErrorModel {
    /// The margins between a search `shallow` moves deep and one to the limit `deep`.
    #[inline(always)]
    pub fn margins(&self, empties: u32, shallow: u8, deep: SearchLimit) -> ProbCutMargins {
        let shallow_depth = f32::from(shallow);
        let deep_depth = f32::from(deep.depth);
        let volatility = (self.final_volatility
            - self.volatility_per_empty * (empties as f32 - (shallow_depth + deep_depth) / 4.0))
            .max(self.min_volatility);
        let error = volatility * (deep_depth.sqrt() - shallow_depth.sqrt()).sqrt();
        // The side that moves last in a search picks among noisy values, and so is overrated.
        let bias = |depth: u8| match u32::from(depth) == empties {
            true => self.endgame_bias,
            false => self.odd_depth_bias * f32::from(depth % 2),
        };
        let shift = bias(deep.depth) - bias(shallow);
        let margin = CONFIDENCE[usize::from(deep.selectivity)] * error;
        let score = |discs: f32| (discs * DISC as f32) as Score;
        ProbCutMargins { least: score(shift - margin), most: score(shift + margin) }
    }
}
