//! Finding puzzles: positions where few moves keep a win or a draw, and none of them was played.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::puzzle::{Continuation, OwnGame, Puzzle};
use crate::review::analyser::{Analyser, Effort, MoveValue};
use crate::review::moves::{self, ReviewedMove};
use crate::review::traits::Reviewable;
use crate::store::{SavedGame, Store};

/// A search ends after this many puzzles, and another begins when they are solved.
const BATCH: usize = 12;
/// Each effort, with the number of the latest games that get it.
const PASSES: [(Effort, usize); 2] = [(Effort::Quick, 200), (Effort::Full, 3)];
/// Where puzzles are graded, the wins get a move longer after this many are solved.
const SOLVED_PER_GRADE: usize = 3;
/// Longer wins are rare in the computer's games, so from this grade on they are mixed.
const MIXED_GRADE: usize = 4;

/// One search for a batch of new puzzles.
pub struct PuzzleSearch<'a, G: Reviewable> {
    analyser: G::Analyser,
    /// The keys of the puzzles that are solved or already found.
    known: BTreeSet<String>,
    found: usize,
    /// The longest win to ask for.
    grade: usize,
    /// How many more puzzles the player is to solve at that grade.
    left_in_grade: usize,
    cancel: &'a AtomicBool,
}

impl<'a, G: Reviewable> PuzzleSearch<'a, G> {
    pub fn new(solved: BTreeSet<String>, cancel: &'a AtomicBool) -> Self {
        Self {
            analyser: G::Analyser::default(),
            found: 0,
            grade: 1 + solved.len() / SOLVED_PER_GRADE,
            left_in_grade: SOLVED_PER_GRADE - solved.len() % SOLVED_PER_GRADE,
            known: solved,
            cancel,
        }
    }

    /// Reports puzzles from the player's games or, if those hold none, from the computer's.
    pub fn run(&mut self, store: &Store, mut report: impl FnMut(Puzzle<G>)) {
        let saved = store.saved_games([G::ID]);
        for (effort, games) in PASSES {
            for game in saved.iter().take(games) {
                self.search_saved(game, effort, &mut report);
            }
        }
        if self.found == 0 {
            self.search_self_play(&mut report);
        }
    }

    /// A record that cannot be read or reviewed is skipped. The results screen names it.
    fn search_saved(
        &mut self,
        saved: &SavedGame,
        effort: Effort,
        report: &mut impl FnMut(Puzzle<G>),
    ) {
        if self.is_done() {
            return;
        }
        let Some(record) = saved.read().ok().filter(|record| record.study().is_none()) else {
            return;
        };
        let Ok(moves) = moves::from_record::<G>(record) else { return };
        for reviewed in moves.into_iter().rev().filter(|reviewed| reviewed.before.awaits_human()) {
            let ReviewedMove { before, played, .. } = reviewed;
            if let Some(puzzle) = self.puzzle_at(before, effort, |puzzle| !puzzle.is_answer(played))
            {
                report(Puzzle { origin: Some(OwnGame { date: saved.label(), played }), ..puzzle });
            }
        }
    }

    /// Takes one puzzle from each game, since neighbouring positions make much the same puzzle.
    fn search_self_play(&mut self, report: &mut impl FnMut(Puzzle<G>)) {
        for seed in 0.. {
            if self.is_done() {
                return;
            }
            let moves = moves::from_game(&self.analyser.self_play(seed));
            if moves.iter().any(|reviewed| self.known.contains(&reviewed.before.puzzle_key())) {
                continue;
            }
            let shortest = self.grade.min(MIXED_GRADE);
            // A crowded board is hard to read, and leaves little to choose from.
            let widest_choice = moves.first().map_or(0, |first| first.before.legal_moves().len());
            let found =
                moves.into_iter().rev().find_map(|ReviewedMove { before, played, .. }| {
                    self.puzzle_at(before, Effort::Quick, |puzzle| match Self::depth(puzzle) {
                        Some(_) => {
                            puzzle.moves_to_win >= Some(shortest)
                                && puzzle.scores.len() + 1 >= widest_choice
                        }
                        None => !puzzle.is_answer(played),
                    })
                });
            let Some(puzzle) = found else { continue };
            let ends_grade = puzzle.moves_to_win.is_some() && self.found >= self.left_in_grade;
            report(puzzle);
            if ends_grade {
                return;
            }
        }
    }

    fn is_done(&self) -> bool {
        self.found >= BATCH || self.cancel.load(Relaxed)
    }

    /// How far ahead the win lies, or else the furthest loss that a draw avoids.
    fn depth(puzzle: &Puzzle<G>) -> Option<usize> {
        let lengths =
            puzzle.scores.iter().filter_map(|&(_, score)| puzzle.game.moves_to_win(score));
        puzzle.moves_to_win.or(lengths.max())
    }

    fn puzzle_at(
        &mut self,
        game: G,
        effort: Effort,
        is_wanted: impl Fn(&Puzzle<G>) -> bool,
    ) -> Option<Puzzle<G>> {
        let key = game.puzzle_key();
        if self.is_done() || self.known.contains(&key) {
            return None;
        }
        let scores = self.analyser.solve_puzzle(&game, effort, self.cancel)?;
        let mut puzzle = Self::puzzle(game, scores);
        if !puzzle.has_few_answers()
            || Self::depth(&puzzle) > Some(self.grade)
            || !is_wanted(&puzzle)
        {
            return None;
        }
        self.play_out(&mut puzzle)?;
        self.known.insert(key);
        self.found += 1;
        Some(puzzle)
    }

    fn puzzle(game: G, scores: Vec<(G::Move, i32)>) -> Puzzle<G> {
        let best = scores.iter().map(|&(_, score)| score).max().filter(|&best| best > 0);
        let moves_to_win = best.and_then(|best| game.moves_to_win(best));
        Puzzle { game, scores, moves_to_win, continuations: Vec::new(), origin: None }
    }

    /// Adds the longest defence to each answer, and so on to the win. `None` if it is cancelled.
    fn play_out(&mut self, puzzle: &mut Puzzle<G>) -> Option<()> {
        if puzzle.moves_to_win <= Some(1) {
            return Some(());
        }
        for answer in Vec::from_iter(puzzle.answers()) {
            let answered = puzzle.game.with_move(answer)?;
            let reply = self.analyser.best_move(&answered, self.cancel)?;
            let game = answered.with_move(reply)?;
            let mut values = Vec::new();
            self.analyser.value_moves(&game, self.cancel, &mut |latest| values = latest);
            let scores = game.legal_moves().into_iter().map(|legal| {
                let (_, MoveValue { score, .. }) = values.iter().find(|(it, _)| *it == legal)?;
                Some((legal, *score as i32))
            });
            let mut next = Self::puzzle(game.clone(), scores.collect::<Option<_>>()?);
            self.play_out(&mut next)?;
            puzzle.continuations.push(Continuation { answer, reply, puzzle: next });
        }
        Some(())
    }
}
