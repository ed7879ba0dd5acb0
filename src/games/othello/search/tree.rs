//! Principal-variation search with a table. It is the solver too, when it goes as deep as there
//! are empty squares.

use std::sync::Arc;

use super::board::{Board, DISC, Score, WIPEOUT, squares};
use super::crew::{Crew, Split, Stopped};
use super::kernel::Kernel;
use super::scout::{Move, Moves, Scout, pick};
use super::stability::ceiling;
use super::table::{Draft, Entry, NO_MOVE, Table};

/// The scout takes over this many moves from the evaluation, or this many from the end.
const SHORT_LOOK: u8 = 3;
const SHORT_ENDING: u8 = 10;

/// One thread's part in a search.
pub struct Searcher<'a, K> {
    pub scout: Scout<'a, K>,
    pub table: &'a Table,
    pub crew: &'a Crew<'a>,
    /// The nearest position above this one whose moves are shared between threads.
    pub split: Option<Arc<Split>>,
    pub visits: u32,
}

/// A position, and the question that the search has about it.
#[derive(Clone, Copy)]
pub struct Node {
    pub board: Board,
    pub alpha: Score,
    pub beta: Score,
    pub draft: Draft,
}

impl Node {
    #[inline(always)]
    pub fn is_ending(&self) -> bool {
        u32::from(self.draft.depth) == self.board.empties()
    }

    /// Whether the question is only on which side of `alpha` the value lies.
    #[inline(always)]
    pub fn is_test(&self) -> bool {
        self.beta == self.alpha + 1
    }

    /// How many more moves are made before the scout takes over.
    #[inline(always)]
    pub fn height(&self) -> u8 {
        self.draft.depth.saturating_sub(if self.is_ending() { SHORT_ENDING } else { SHORT_LOOK })
    }
}

impl<K: Kernel> Searcher<'_, K> {
    /// The value of a position, found through a window around a guess that widens until it holds.
    pub fn value(&mut self, board: Board, guess: Score, draft: Draft) -> Result<Score, Stopped> {
        let is_ending = u32::from(draft.depth) == board.empties();
        let guess = if is_ending { (guess + DISC).div_euclid(2 * DISC) * 2 * DISC } else { guess };
        let (mut alpha, mut beta, mut step) = (guess - DISC, guess + DISC, DISC);
        loop {
            let score =
                self.search(board, alpha.max(-WIPEOUT - 1), beta.min(WIPEOUT + 1), draft)?;
            if score <= alpha {
                (alpha, beta) = (score - step, score + step.min(beta - score));
            } else if score >= beta {
                (alpha, beta) = (score - step.min(score - alpha), score + step);
            } else {
                return Ok(score);
            }
            // A selective search can contradict itself, but a window that keeps growing ends that.
            step += DISC / 4;
        }
    }

    /// A result outside `alpha..beta` is a bound on the value.
    #[inline(always)]
    pub fn search(
        &mut self,
        board: Board,
        alpha: Score,
        beta: Score,
        draft: Draft,
    ) -> Result<Score, Stopped> {
        self.scout.kernel.enter(
            #[inline(always)]
            || {
                let node = Node { board, alpha, beta, draft };
                if node.height() > 0 {
                    return self.visit(node);
                }
                Ok(if !node.is_ending() {
                    self.short_look(node)
                } else if node.is_test() {
                    self.scout.finish(board, alpha.div_euclid(DISC)) * DISC
                } else {
                    self.scout.margin(board, alpha / DISC) * DISC
                })
            },
        )
    }

    #[inline(always)]
    fn visit(&mut self, node: Node) -> Result<Score, Stopped> {
        let Node { board, alpha, beta, draft } = node;
        let (kernel, key) = (self.scout.kernel, board.hash());
        self.table.prefetch(key);
        self.scout.nodes += 1;
        self.poll()?;
        if node.is_ending()
            && let Some(most) = ceiling(board, alpha.div_euclid(DISC))
        {
            return Ok(most * DISC);
        }
        let legal = kernel.moves(board);
        if legal == 0 {
            return Ok(match kernel.moves(board.passed()) {
                0 => board.margin() * DISC,
                _ => -self.search(board.passed(), -beta, -alpha, draft)?,
            });
        }
        let known = self.table.get(key);
        if let Some(score) = known.and_then(|entry| entry.settles(alpha, beta, draft)) {
            return Ok(score);
        }
        if let Some(score) = self.probable_cut(node)? {
            return Ok(score);
        }
        let mut moves = Moves::new();
        for square in squares(legal) {
            let flips = kernel.flips(board, square);
            if node.height() > 1 {
                self.table.prefetch(board.after(square, flips).hash());
            }
            moves.push(Move { flips, square, rank: 0 });
        }
        let (score, best) = match self.known_cut(node, &moves) {
            Some(cut) => cut,
            None => self.try_moves(node, &mut moves, known.map_or(NO_MOVE, |entry| entry.best))?,
        };
        let best = if score > alpha { best as u8 } else { NO_MOVE };
        self.table.put(key, Entry::new(score, alpha, beta, draft, best));
        Ok(score)
    }

    /// A move that the table already shows to reach `beta`, with its score.
    #[inline(always)]
    fn known_cut(&self, node: Node, moves: &[Move]) -> Option<(Score, u32)> {
        if node.height() > 1 {
            for &Move { square, flips, .. } in moves {
                let entry = self.table.get(node.board.after(square, flips).hash());
                if let Some(entry) = entry
                    && entry.draft.covers(node.draft.next())
                    && -entry.upper >= node.beta
                {
                    return Some((-entry.upper, square));
                }
            }
        }
        None
    }

    /// The score and the best move. The others are ranked only if `favourite` is not enough.
    #[inline(always)]
    fn try_moves(
        &mut self,
        node: Node,
        moves: &mut [Move],
        favourite: u8,
    ) -> Result<(Score, u32), Stopped> {
        let Node { board, beta, draft, .. } = node;
        let favourite = moves.iter().position(|candidate| candidate.square == u32::from(favourite));
        moves.swap(0, favourite.unwrap_or(0));
        let mut best = (-Score::MAX, 0);
        for index in 0..moves.len() {
            let alpha = node.alpha.max(best.0);
            if index == usize::from(favourite.is_some()) && index + 1 < moves.len() {
                self.rank(Node { alpha, ..node }, &mut moves[index..])?;
            }
            if index == 1 && moves.len() > 2 && self.is_worth_sharing(node) {
                return self.share(node, &moves[1..], best);
            }
            let Move { square, flips, .. } = pick(moves, index);
            let next = board.after(square, flips);
            let ceiling = if index == 0 { beta } else { alpha + 1 };
            let mut score = -self.search(next, -ceiling, -alpha, draft.next())?;
            if score >= ceiling && score < beta {
                score = -self.search(next, -beta, -alpha, draft.next())?;
            }
            if score > best.0 {
                best = (score, square);
                if score >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }
}
