//! Iterative deepening over the moves of the root position.

use std::cmp::Reverse;

use super::super::Square;
use super::board::{Board, DISC, Score, WIPEOUT, squares};
use super::evaluator::Evaluator;
use super::kernel::{Kernel, Portable};
use super::node::{MOST_SELECTIVE, NO_SELECTIVITY, SearchLimit};
use super::patterns::INDEXER;
use super::pool::Stopped;
use super::pvs::Searcher;
use super::time::IterationTimer;
use super::{Rated, Value};

/// A selective search to the end costs about as much as one that stops this many moves short.
const ENDGAME_DEPTH_GAIN: u8 = 10;
/// A forced move is searched only this deep, to give it a fair score.
const FORCED_MOVE_DEPTH: u8 = 10;
/// Up to this many empty squares, the exact search needs no selective one before it.
const DIRECT_EXACT_EMPTIES: u8 = 17;
/// The same when only the exact result is wanted, and no answer on the way.
const DIRECT_SOLVE_EMPTIES: u8 = 21;
/// Up to this many empty squares, one selective search prepares the solution. Beyond it, two do.
const ONE_PASS_SOLVE_EMPTIES: u8 = 24;

/// What the caller wants from a search.
pub enum SearchGoal<'a> {
    /// The best move that there is time to find.
    BestMove { depth: u8, timer: IterationTimer },
    /// The value of every move.
    AllMoves { depth: u8, report: &'a mut dyn FnMut(&[Rated]) },
    /// The exact score and a best move, as fast as possible.
    Solve,
}

/// A legal move at the root, with the result of its latest search.
struct RootMove {
    square: Square,
    next: Board,
    /// For the mover. Only an upper bound if the move was shown to be worse than another.
    score: Score,
    limit: SearchLimit,
    /// Added to the score when moves are compared, except in a search to the end.
    bias: Score,
}

/// The root position: its moves, and how far they have been searched.
pub struct RootSearch {
    empties: u8,
    /// Best first.
    moves: Vec<RootMove>,
    is_proved: bool,
}

impl RootSearch {
    /// Looks one move ahead, so that there is an answer however soon the search is stopped.
    pub fn new(board: Board, mut bias: impl FnMut(u32, u64) -> Score) -> Self {
        let root_move = |square| {
            let flips = Portable.flips(board, square);
            let next = board.after(square, flips);
            let score = match Portable.moves_of_both(next) {
                (0, 0) => -next.margin() * DISC,
                _ => -Evaluator::PATTERNS.evaluate(Portable, next, &INDEXER.patterns(next)),
            };
            let limit = SearchLimit { depth: 1, selectivity: MOST_SELECTIVE };
            let bias = bias(square, flips);
            Some(RootMove {
                square: Square::new(square as u8 % 8, square as u8 / 8)?,
                next,
                score,
                limit,
                bias,
            })
        };
        let mut moves: Vec<_> = squares(Portable.moves(board)).filter_map(root_move).collect();
        moves.sort_by_key(|root_move| Reverse(root_move.score + root_move.bias));
        Self { empties: board.empties() as u8, moves, is_proved: false }
    }

    pub fn best(&self) -> Option<Rated> {
        self.moves.first().map(|root_move| self.rated(root_move))
    }

    /// Whether every move has been searched to the end, with nothing left out.
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }

    /// The limit of an exact search.
    fn exact_limit(&self) -> SearchLimit {
        SearchLimit { depth: self.empties, selectivity: NO_SELECTIVITY }
    }

    fn rated(&self, root_move: &RootMove) -> Rated {
        let value = Value {
            discs: root_move.score as f32 / DISC as f32,
            exact: root_move.limit == self.exact_limit(),
        };
        Rated { square: root_move.square, value, depth: root_move.limit.depth }
    }

    /// Runs the iterations that `goal` needs, until they are done or the search is stopped.
    /// Those that reach the end of the game use the patterns alone: there the evaluation does little
    /// but order moves, and the network does not repay its cost.
    pub fn deepen<K: Kernel>(
        &mut self,
        searcher: &mut Searcher<K>,
        evaluator: Evaluator<'static>,
        mut goal: SearchGoal,
    ) -> Result<(), Stopped> {
        if self.moves.is_empty() {
            return Ok(());
        }
        for limit in self.iterations(&goal) {
            let reaches_end = limit.depth == self.empties;
            searcher.set_evaluator(if reaches_end { Evaluator::PATTERNS } else { evaluator });
            match &mut goal {
                SearchGoal::AllMoves { report, .. } => {
                    self.score_all(searcher, limit)?;
                    report(&Vec::from_iter(
                        self.moves.iter().map(|root_move| self.rated(root_move)),
                    ));
                }
                SearchGoal::BestMove { timer, .. } => {
                    let earlier_best = self.moves[0].square;
                    let effort = self.find_best(searcher, limit)?;
                    if timer.is_time_up(self.moves[0].square != earlier_best, effort) {
                        return Ok(());
                    }
                }
                SearchGoal::Solve => _ = self.find_best(searcher, limit)?,
            }
            self.is_proved = limit == self.exact_limit();
        }
        Ok(())
    }

    /// The limit of each iteration. Each one leaves its best moves in the table for the next.
    fn iterations(&self, goal: &SearchGoal) -> Vec<SearchLimit> {
        let empties = self.empties;
        let depth = match *goal {
            SearchGoal::BestMove { depth, .. } if self.moves.len() == 1 => {
                depth.min(FORCED_MOVE_DEPTH)
            }
            SearchGoal::BestMove { depth, .. } | SearchGoal::AllMoves { depth, .. } => depth,
            SearchGoal::Solve => empties,
        };
        let selective = |depth| SearchLimit { depth, selectivity: MOST_SELECTIVE };
        if depth.max(1) < empties {
            return (1..=depth.max(1)).map(selective).collect();
        }
        let selectivities: &[u8] = match (goal, empties) {
            (_, ..=DIRECT_EXACT_EMPTIES) | (SearchGoal::Solve, ..=DIRECT_SOLVE_EMPTIES) => {
                &[NO_SELECTIVITY]
            }
            (SearchGoal::Solve, ..=ONE_PASS_SOLVE_EMPTIES) => &[MOST_SELECTIVE, NO_SELECTIVITY],
            (SearchGoal::Solve, _) => &[MOST_SELECTIVE, 2, NO_SELECTIVITY],
            _ => &[MOST_SELECTIVE, 1, 2, 3, NO_SELECTIVITY],
        };
        let to_the_end =
            selectivities.iter().map(|&selectivity| SearchLimit { depth: empties, selectivity });
        (1..=empties.saturating_sub(ENDGAME_DEPTH_GAIN)).map(selective).chain(to_the_end).collect()
    }

    /// One iteration that gives every move a score of its own (multi-PV).
    fn score_all<K: Kernel>(
        &mut self,
        searcher: &mut Searcher<K>,
        limit: SearchLimit,
    ) -> Result<(), Stopped> {
        for root_move in &mut self.moves {
            root_move.score =
                -searcher.aspiration_search(root_move.next, -root_move.score, limit.next())?;
            root_move.limit = limit;
        }
        self.moves.sort_by_key(|root_move| Reverse(root_move.score));
        Ok(())
    }

    /// One iteration of PVS. The best move so far is kept first, so a stopped iteration is of use.
    /// Returns the part of the nodes that the first move took.
    fn find_best<K: Kernel>(
        &mut self,
        searcher: &mut Searcher<K>,
        limit: SearchLimit,
    ) -> Result<f64, Stopped> {
        let nodes_before = searcher.nodes();
        if limit.depth == self.empties {
            for root_move in &mut self.moves {
                root_move.bias = 0;
            }
        }
        let first = &mut self.moves[0];
        first.score = -searcher.aspiration_search(first.next, -first.score, limit.next())?;
        first.limit = limit;
        let first_nodes = searcher.nodes() - nodes_before;
        for index in 1..self.moves.len() {
            let RootMove { next, bias, .. } = self.moves[index];
            let alpha = (self.moves[0].score + self.moves[0].bias - bias).max(-WIPEOUT - 1);
            if alpha >= WIPEOUT {
                continue;
            }
            let mut score = -searcher.search(next, -alpha - 1, -alpha, limit.next())?;
            if score > alpha {
                score = -searcher.aspiration_search(next, -score, limit.next())?;
            }
            self.moves[index].score = score;
            self.moves[index].limit = limit;
            if score > alpha {
                self.moves[..=index].rotate_right(1);
            }
        }
        Ok(first_nodes as f64 / (searcher.nodes() - nodes_before).max(1) as f64)
    }
}
