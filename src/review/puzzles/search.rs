//! Finding puzzles: positions where few moves keep a win or a draw, and none of them was played.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::puzzle::Puzzle;
use crate::review::analyser::{Analyser, Effort};
use crate::review::moves::{self, ReviewedMove};
use crate::review::traits::Reviewable;
use crate::store::{SavedGame, Store};

/// A search ends after this many puzzles, and another begins when they are solved.
const BATCH: usize = 12;
/// Each effort, with the number of the latest games that get it.
const PASSES: [(Effort, usize); 2] = [(Effort::Quick, 200), (Effort::Full, 3)];

/// One search for a batch of new puzzles.
pub struct PuzzleSearch<'a, G: Reviewable> {
    analyser: G::Analyser,
    /// The keys of the puzzles that are solved or already found.
    known: BTreeSet<String>,
    found: usize,
    cancel: &'a AtomicBool,
}

impl<'a, G: Reviewable> PuzzleSearch<'a, G> {
    pub fn new(solved: BTreeSet<String>, cancel: &'a AtomicBool) -> Self {
        Self { analyser: G::Analyser::default(), known: solved, found: 0, cancel }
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
        let Ok(moves) = saved.read().and_then(moves::from_record::<G>) else { return };
        for reviewed in moves.into_iter().rev().filter(|reviewed| reviewed.before.awaits_human()) {
            if let Some(puzzle) = self.puzzle_at(reviewed, effort) {
                report(Puzzle { date: Some(saved.label()), ..puzzle });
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
            let mut last_first = moves.into_iter().rev();
            if let Some(puzzle) =
                last_first.find_map(|reviewed| self.puzzle_at(reviewed, Effort::Quick))
            {
                report(puzzle);
            }
        }
    }

    fn is_done(&self) -> bool {
        self.found >= BATCH || self.cancel.load(Relaxed)
    }

    fn puzzle_at(&mut self, reviewed: ReviewedMove<G>, effort: Effort) -> Option<Puzzle<G>> {
        let ReviewedMove { before: game, played, .. } = reviewed;
        let key = game.puzzle_key();
        if self.is_done() || self.known.contains(&key) {
            return None;
        }
        let scores = self.analyser.solve_puzzle(&game, effort, self.cancel)?;
        let puzzle = Puzzle { game, scores, date: None, played };
        if !puzzle.is_missed_chance() {
            return None;
        }
        self.known.insert(key);
        self.found += 1;
        Some(puzzle)
    }
}
