//! Multi-ProbCut: a line is dropped when a shallow search shows it to be far outside the window.

use super::board::{DISC, Score, WIPEOUT};
use super::crew::Stopped;
use super::kernel::Kernel;
use super::table::Draft;
use super::tree::{Node, Searcher};

/// For each degree of care, how many standard errors count as far.
const CONFIDENCE: [f32; 4] = [1.1, 1.5, 2.0, 2.6];
pub const HASTY: u8 = 0;
/// The care with which no line is dropped.
pub const CERTAIN: u8 = CONFIDENCE.len() as u8;

/// The standard error, in discs, of a search `shallow` moves deep as a guess at a deeper one.
#[inline(always)]
fn error(empties: u32, shallow: u8, deep: u8) -> f32 {
    let phase = (6.0 - 0.085 * empties as f32).max(1.5);
    phase * (0.55 + 0.05 * f32::from(deep - shallow)).min(1.3) / (1.0 + 0.04 * f32::from(shallow))
}

impl<K: Kernel> Searcher<'_, K> {
    /// The bound that a full search would very likely give.
    #[inline(always)]
    pub fn probable_cut(&mut self, node: Node) -> Result<Option<Score>, Stopped> {
        let Node { board, alpha, beta, draft } = node;
        let Some(confidence) = CONFIDENCE.get(usize::from(draft.care)).filter(|_| node.is_test())
        else {
            return Ok(None);
        };
        // Final margins are even, so the line between failing low and high runs between two of them.
        let (low, high) = match alpha.div_euclid(2 * DISC) * 2 * DISC {
            even if node.is_ending() => (even, even + 2 * DISC),
            _ => (alpha, beta),
        };
        let line = (low + high) / 2;
        let depth = (draft.depth / 4 * 2 + draft.depth % 2).min(draft.depth - 2);
        let margin = |depth| {
            (confidence * error(board.empties(), depth, draft.depth) * DISC as f32) as Score
        };
        let shallow = Draft { depth, care: HASTY };
        let glance = self.scout.evaluate(board);
        if (glance - line).abs() > 2 * margin(0) {
            return Ok(Some(if glance > line { high } else { low }));
        }
        let (above, below) = (line + margin(depth), line - margin(depth));
        if glance > line
            && above < WIPEOUT
            && self.search(board, above - 1, above, shallow)? >= above
        {
            return Ok(Some(high));
        }
        if glance < line
            && below > -WIPEOUT
            && self.search(board, below, below + 1, shallow)? <= below
        {
            return Ok(Some(low));
        }
        Ok(None)
    }
}
