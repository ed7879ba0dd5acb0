//! The moves of the position asked about, searched again and again, each time more thoroughly.

use std::cmp::Reverse;

use super::super::Square;
use super::board::{Board, DISC, Score, WIPEOUT, squares};
use super::crew::Stopped;
use super::kernel::{Kernel, Portable};
use super::patterns::DIGITS;
use super::probcut::{CERTAIN, HASTY};
use super::table::Draft;
use super::tree::Searcher;
use super::weights::LEARNED;
use super::{Rated, Value};

/// A hasty search to the end costs about as much as one that stops this many moves short of it.
const LEAP: u8 = 10;

pub enum Goal<'a> {
    /// The best move that there is time to find.
    Move { depth: u8 },
    /// The value of every move.
    Values { depth: u8, report: &'a mut dyn FnMut(&[Rated]) },
    /// The exact value, by the shortest way.
    Proof,
}

struct Line {
    square: Square,
    next: Board,
    /// For the mover. Only an upper bound if the move was shown to be worse than another.
    score: Score,
    draft: Draft,
    /// Added to the score when moves are compared, except in a search to the end.
    leaning: Score,
}

pub struct Root {
    empties: u8,
    /// Best first.
    lines: Vec<Line>,
    is_proved: bool,
}

impl Root {
    /// Looks one move ahead, so that there is an answer however soon the search is stopped.
    pub fn new(board: Board, mut leaning: impl FnMut(u32, u64) -> Score) -> Self {
        let line = |square| {
            let flips = Portable.flips(board, square);
            let next = board.after(square, flips);
            let score = match Portable.moves_of_both(next) {
                (0, 0) => -next.margin() * DISC,
                _ => -LEARNED.evaluate(Portable, next, &DIGITS.patterns(next)),
            };
            let (draft, leaning) = (Draft { depth: 1, care: HASTY }, leaning(square, flips));
            Some(Line {
                square: Square::new(square as u8 % 8, square as u8 / 8)?,
                next,
                score,
                draft,
                leaning,
            })
        };
        let mut lines: Vec<_> = squares(Portable.moves(board)).filter_map(line).collect();
        lines.sort_by_key(|line| Reverse(line.score + line.leaning));
        Self { empties: board.empties() as u8, lines, is_proved: false }
    }

    pub fn best(&self) -> Option<Rated> {
        self.lines.first().map(|line| self.rated(line))
    }

    /// Whether every move has been searched to the end, with nothing left out.
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }

    fn proof(&self) -> Draft {
        Draft { depth: self.empties, care: CERTAIN }
    }

    fn rated(&self, line: &Line) -> Rated {
        let value =
            Value { discs: line.score as f32 / DISC as f32, exact: line.draft == self.proof() };
        Rated { square: line.square, value, depth: line.draft.depth }
    }

    pub fn deepen<K: Kernel>(
        &mut self,
        searcher: &mut Searcher<K>,
        mut goal: Goal,
    ) -> Result<(), Stopped> {
        if self.lines.is_empty() {
            return Ok(());
        }
        for draft in self.drafts(&goal) {
            if let Goal::Values { report, .. } = &mut goal {
                self.value_all(searcher, draft)?;
                report(&self.lines.iter().map(|line| self.rated(line)).collect::<Vec<_>>());
            } else {
                self.find_best(searcher, draft)?;
            }
            self.is_proved = draft == self.proof();
        }
        Ok(())
    }

    /// The searches that lead up to the goal. Each leaves the next its best moves in the table.
    fn drafts(&self, goal: &Goal) -> Vec<Draft> {
        /// A forced move is searched only so far as to give it a fair value.
        const FORCED: u8 = 10;
        let empties = self.empties;
        let depth = match *goal {
            Goal::Move { depth } if self.lines.len() == 1 => depth.min(FORCED),
            Goal::Move { depth } | Goal::Values { depth, .. } => depth,
            Goal::Proof => empties,
        };
        let hasty = |depth| Draft { depth, care: HASTY };
        if depth.max(1) < empties {
            return (1..=depth.max(1)).map(hasty).collect();
        }
        let cares: &[u8] = match (goal, empties) {
            (_, ..=17) | (Goal::Proof, ..=21) => &[CERTAIN],
            (Goal::Proof, ..=24) => &[HASTY, CERTAIN],
            (Goal::Proof, _) => &[HASTY, 2, CERTAIN],
            _ => &[HASTY, 1, 2, 3, CERTAIN],
        };
        let endings = cares.iter().map(|&care| Draft { depth: empties, care });
        (1..=empties.saturating_sub(LEAP)).map(hasty).chain(endings).collect()
    }

    fn value_all<K: Kernel>(
        &mut self,
        searcher: &mut Searcher<K>,
        draft: Draft,
    ) -> Result<(), Stopped> {
        for line in &mut self.lines {
            line.score = -searcher.value(line.next, -line.score, draft.next())?;
            line.draft = draft;
        }
        self.lines.sort_by_key(|line| Reverse(line.score));
        Ok(())
    }

    /// Keeps the best move so far in front, so that even an unfinished search is of use.
    fn find_best<K: Kernel>(
        &mut self,
        searcher: &mut Searcher<K>,
        draft: Draft,
    ) -> Result<(), Stopped> {
        if draft.depth == self.empties {
            self.lines.iter_mut().for_each(|line| line.leaning = 0);
        }
        let first = &mut self.lines[0];
        first.score = -searcher.value(first.next, -first.score, draft.next())?;
        first.draft = draft;
        for index in 1..self.lines.len() {
            let Line { next, leaning, .. } = self.lines[index];
            let bar = (self.lines[0].score + self.lines[0].leaning - leaning).max(-WIPEOUT - 1);
            if bar >= WIPEOUT {
                continue;
            }
            let mut score = -searcher.search(next, -bar - 1, -bar, draft.next())?;
            if score > bar {
                score = -searcher.value(next, -score, draft.next())?;
            }
            (self.lines[index].score, self.lines[index].draft) = (score, draft);
            if score > bar {
                self.lines[..=index].rotate_right(1);
            }
        }
        Ok(())
    }
}
