//! Finding puzzles: positions where few moves keep a win or a draw, and none of them was played.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::review::assessment::{Turn, turns_in, turns_of};
use crate::review::{Effort, Judge, Reviewable};
use crate::store::{SavedGame, Store};

/// A search ends after this many, and another begins when they are solved.
const BATCH: usize = 12;
const MOST_ANSWERS: usize = 2;
/// How many of the latest games are searched with each effort.
const REACH: [(Effort, usize); 2] = [(Effort::Glance, 200), (Effort::Full, 3)];

pub struct Puzzle<G> {
    pub game: G,
    /// The exact score of every legal move.
    pub scores: Vec<(String, i32)>,
    /// When the player's own game was, if it comes from one.
    pub date: Option<String>,
    /// What was played in that game.
    pub played: String,
}

impl<G: Reviewable> Puzzle<G> {
    pub fn best_score(&self) -> i32 {
        self.scores.iter().map(|&(_, score)| score).max().unwrap_or(0)
    }

    /// The moves that keep the result.
    pub fn answers(&self) -> impl Iterator<Item = &str> {
        let result = self.best_score().signum();
        self.scores
            .iter()
            .filter(move |(_, score)| score.signum() == result)
            .map(|(name, _)| name.as_str())
    }

    pub fn is_answer(&self, name: &str) -> bool {
        self.answers().any(|answer| answer == name)
    }

    fn is_lost_chance(&self) -> bool {
        let answers = self.answers().count();
        answers <= MOST_ANSWERS && 2 * answers < self.scores.len() && !self.is_answer(&self.played)
    }
}

pub struct Search<'a, G: Reviewable> {
    judge: G::Judge,
    /// The puzzles that are solved or already found.
    known: BTreeSet<String>,
    found: usize,
    cancel: &'a AtomicBool,
}

impl<'a, G: Reviewable> Search<'a, G> {
    pub fn new(solved: BTreeSet<String>, cancel: &'a AtomicBool) -> Self {
        Self { judge: G::Judge::default(), known: solved, found: 0, cancel }
    }

    /// Hands over puzzles from the player's games or, if those hold none, from the computer's.
    pub fn run(&mut self, store: &Store, mut hand_over: impl FnMut(Puzzle<G>)) {
        let saved = store.saved_games([G::ID]);
        for (effort, reach) in REACH {
            saved.iter().take(reach).for_each(|game| self.search_own(game, effort, &mut hand_over));
        }
        let mut seeds = 0..if self.found == 0 { u64::MAX } else { 0 };
        while let Some(seed) = seeds.next().filter(|_| !self.is_done()) {
            let turns = turns_of(&self.judge.spar(seed));
            // One from each game, since neighbouring positions make much the same puzzle.
            if !turns.iter().any(|turn| self.known.contains(&key(&turn.before))) {
                turns
                    .into_iter()
                    .rev()
                    .find_map(|turn| self.try_turn(turn, Effort::Glance))
                    .map(&mut hand_over);
            }
        }
    }

    /// A record that cannot be read or reviewed is passed over: the results name it.
    fn search_own(
        &mut self,
        saved: &SavedGame,
        effort: Effort,
        hand_over: &mut impl FnMut(Puzzle<G>),
    ) {
        let turns = if self.is_done() {
            Vec::new()
        } else {
            saved.read().and_then(turns_in::<G>).unwrap_or_default()
        };
        for turn in turns.into_iter().rev().filter(|turn| turn.before.awaits_human()) {
            if let Some(puzzle) = self.try_turn(turn, effort) {
                hand_over(Puzzle { date: Some(saved.label()), ..puzzle });
            }
        }
    }

    fn is_done(&self) -> bool {
        self.found >= BATCH || self.cancel.load(Relaxed)
    }

    fn try_turn(
        &mut self,
        Turn { before: game, played, .. }: Turn<G>,
        effort: Effort,
    ) -> Option<Puzzle<G>> {
        if self.is_done() || self.known.contains(&key(&game)) {
            return None;
        }
        let scores = self.judge.prove(&game, effort, self.cancel)?;
        let puzzle =
            Some(Puzzle { game, scores, date: None, played }).filter(Puzzle::is_lost_chance)?;
        self.known.insert(key(&puzzle.game));
        self.found += 1;
        Some(puzzle)
    }
}

pub fn key(game: &impl Reviewable) -> String {
    game.key().to_lowercase()
}
