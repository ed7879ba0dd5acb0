//! Multi-ProbCut: a line is dropped when a shallow search shows it to be far outside the window.

use super::board::{DISC, Score, WIPEOUT};
use super::crew::Stopped;
use super::kernel::Kernel;
use super::table::Draft;
use super::tree::{Node, Searcher};

/// For each degree of care, how many standard errors count as far.
const CONFIDENCE: [f32; 4] = [1.25, 1.6, 2.1, 2.7];
pub const HASTY: u8 = 0;
/// The care with which no line is dropped.
pub const CERTAIN: u8 = CONFIDENCE.len() as u8;

/// How much higher than a shallow search a deep one is likely to come out.
pub struct Forecast {
    pub least: Score,
    pub most: Score,
}

impl Forecast {
    /// The figures are fitted to searches of positions from self-play.
    #[inline(always)]
    pub fn new(empties: u32, shallow: u8, deep: Draft) -> Self {
        let (near, far) = (f32::from(shallow), f32::from(deep.depth));
        let volatility = (5.4 - 0.092 * (empties as f32 - (near + far) / 4.0)).max(1.3);
        let error = volatility * (far.sqrt() - near.sqrt()).sqrt();
        // The side that moves last in a search picks among noisy values, which flatters it.
        let flattery = |depth: u8| match u32::from(depth) == empties {
            true => 2.0,
            false => 1.25 * f32::from(depth % 2),
        };
        let shift = flattery(deep.depth) - flattery(shallow);
        let margin = CONFIDENCE[usize::from(deep.care)] * error;
        let score = |discs: f32| (discs * DISC as f32) as Score;
        Self { least: score(shift - margin), most: score(shift + margin) }
    }
}

impl<K: Kernel> Searcher<'_, K> {
    /// The scout's search, unless the evaluation alone is far outside the window.
    #[inline(always)]
    pub fn short_look(&mut self, Node { board, alpha, beta, draft }: Node) -> Score {
        let patterns = self.scout.digits.patterns(board);
        if draft.depth > 1 && beta == alpha + 1 {
            let glance = self.scout.look(board, &patterns, alpha, beta, 0);
            let Forecast { least, most } = Forecast::new(board.empties(), 0, draft);
            if glance + least >= beta {
                return beta;
            } else if glance + most <= alpha {
                return alpha;
            }
        }
        self.scout.look(board, &patterns, alpha, beta, draft.depth)
    }

    /// The bound that a full search would very likely give.
    #[inline(always)]
    pub fn probable_cut(&mut self, node: Node) -> Result<Option<Score>, Stopped> {
        let Node { board, alpha, beta, draft } = node;
        if draft.care == CERTAIN || !node.is_test() {
            return Ok(None);
        }
        // Final margins are even, so the line between low and high runs between two of them.
        let (low, high) = match alpha.div_euclid(2 * DISC) * 2 * DISC {
            even if node.is_ending() => (even, even + 2 * DISC),
            _ => (alpha, beta),
        };
        let (line, glance) = ((low + high) / 2, self.scout.evaluate(board));
        let Forecast { least, most } = Forecast::new(board.empties(), 0, draft);
        let spare = (most - least) / 6;
        if glance + least - spare > line {
            return Ok(Some(high));
        } else if glance + most + spare < line {
            return Ok(Some(low));
        }
        let is_promising = glance + (least + most) / 2 > line;
        let depth = (draft.depth / 5 * 2 + draft.depth % 2).min(draft.depth - 2);
        let Forecast { least, most } = Forecast::new(board.empties(), depth, draft);
        let bar = line - if is_promising { least } else { most };
        if bar.abs() >= WIPEOUT {
            return Ok(None);
        }
        let is_above = self.search(board, bar, bar + 1, Draft { depth, care: HASTY })? > bar;
        Ok((is_above == is_promising).then_some(if is_above { high } else { low }))
    }
}
