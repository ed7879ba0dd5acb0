//! Fits the weights to the λ-returns of some games, by the Gauss-Newton method.

use super::nudge;
use super::self_play::{Game, player, strength};
use crate::games::warzone::computer::master::evaluator::{Batch, Evaluator};
use crate::games::warzone::computer::master::{Weights, picks};
use crate::games::warzone::rules::War;

/// How much a target counts each further turn, relative to the one before.
const LAMBDA: f32 = 0.7;
/// The squared error that it costs to move a weight by 1 in its log-odds from where it began.
const RIDGE: f32 = 0.25;
/// The slopes are measured so many times, and each time serve for so many steps.
const MEASUREMENTS: usize = 2;
const STEPS: usize = 4;
const MAX_STEP: f32 = 0.4;
const PROBE: f32 = 0.1;
/// Sweeps of the Gauss-Seidel method.
const SWEEPS: usize = 500;
/// These shape the search, or steer armies over many turns, so a game's course says little of them.
const KEPT: [&str; 7] =
    ["hidden_expansion", "repetition", "naivety", "rivalry", "step_loss", "barren", "peaceful"];

/// The weights, and what turns an evaluation into a chance of winning.
#[derive(Clone, Copy)]
pub struct Model {
    pub weights: Weights,
    /// The lead that multiplies the odds by e: a constant, and a share of both players' strength.
    base_scale: f32,
    strength_scale: f32,
    /// The same for the ratings of the picks.
    pick_scale: f32,
}

impl Model {
    pub fn new(weights: Weights) -> Self {
        Self { weights, base_scale: 5.0, strength_scale: 0.1, pick_scale: 2.0 }
    }

    /// The model that fits `games` best without straying far from `first`.
    pub fn fitted(mut self, first: &Self, games: &[Game]) -> Self {
        let count = self.free().len();
        for _ in 0..MEASUREMENTS {
            let here = self.all_chances(games).concat();
            let slopes = Vec::from_iter((0..count).map(|index| {
                let there = self.moved(index, PROBE).all_chances(games).concat();
                Vec::from_iter(there.iter().zip(&here).map(|(there, here)| (there - here) / PROBE))
            }));
            let products = Vec::from_iter(
                slopes.iter().map(|one| Vec::from_iter(slopes.iter().map(|other| dot(one, other)))),
            );
            for _ in 0..STEPS {
                let (errors, strayed) = (self.errors(games), self.distances_from(*first));
                let pulls = slopes
                    .iter()
                    .zip(strayed)
                    .map(|(slopes, strayed)| dot(slopes, &errors) - RIDGE * strayed);
                let steps = solve(&products, &Vec::from_iter(pulls));
                let longest = steps.iter().fold(MAX_STEP, |longest, step| step.abs().max(longest));
                for (index, step) in steps.into_iter().enumerate() {
                    self = self.moved(index, step * MAX_STEP / longest);
                }
            }
        }
        self
    }

    fn free(&mut self) -> Vec<(&'static str, &mut f32)> {
        let mut free = self.weights.named();
        free.retain(|(name, _)| !KEPT.contains(name));
        let scales = [&mut self.base_scale, &mut self.strength_scale, &mut self.pick_scale];
        free.extend(scales.map(|scale| ("scale", scale)));
        free
    }

    fn moved(mut self, index: usize, step: f32) -> Self {
        let (name, weight) = self.free().swap_remove(index);
        nudge(name, weight, step);
        self
    }

    fn distances_from(mut self, mut other: Self) -> Vec<f32> {
        let pairs = self.free().into_iter().zip(other.free());
        pairs
            .map(|((name, here), (_, there))| {
                super::log_odds(name, *here) - super::log_odds(name, *there)
            })
            .collect()
    }

    /// The first player's chances after each turn of each game.
    fn all_chances(&self, games: &[Game]) -> Vec<Vec<f32>> {
        let of_game = |game: &Game| {
            game.turns.windows(2).map(|pair| self.chances(&pair[0], &pair[1])).collect()
        };
        games.iter().map(of_game).collect()
    }

    /// As the search would judge `after` while it stands at `before`.
    fn chances(&self, before: &War, after: &War) -> f32 {
        let (view, board) = (before.view(player(0)), after.board());
        let lead = if view.turn == 0 {
            let ratings = picks::ratings(&view, &self.weights);
            let sum = |seat| {
                board.territories_of(player(seat)).map(|at| ratings[at.index()]).sum::<f32>()
            };
            (sum(0) - sum(1)) / self.pick_scale
        } else {
            let evaluator = Evaluator::new(&view, Weights { rivalry: 1.0, ..self.weights });
            let strength = strength(after, 0) + strength(after, 1);
            Batch::of(&evaluator, board).value()
                / (self.base_scale + self.strength_scale * strength)
        };
        1.0 / (1.0 + (-lead).exp())
    }

    /// For each of the chances, how far it is below its λ-return.
    fn errors(&self, games: &[Game]) -> Vec<f32> {
        let mut all = self.all_chances(games);
        for (game, chances) in games.iter().zip(&mut all) {
            let mut target = game.result.or(chances.last().copied()).unwrap_or_default();
            for chance in chances.iter_mut().rev() {
                let error = target - *chance;
                target = *chance + LAMBDA * error;
                *chance = error;
            }
        }
        all.concat()
    }
}

fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// The normal equations, with the ridge added to their diagonal.
fn solve(products: &[Vec<f32>], pulls: &[f32]) -> Vec<f32> {
    let mut steps = vec![0.0; pulls.len()];
    for _ in 0..SWEEPS {
        for (index, row) in products.iter().enumerate() {
            let rest = pulls[index] - dot(row, &steps) - RIDGE * steps[index];
            steps[index] += rest / (row[index] + RIDGE);
        }
    }
    steps
}
