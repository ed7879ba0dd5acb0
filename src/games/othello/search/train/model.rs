//! The weights at full precision, and their fitting by stochastic gradient descent.

use std::array;

use rand::{Rng, RngExt};

use super::super::kernel::Kernel;
use super::super::patterns::{FEATURES, INDEXER};
use super::super::shapes::WEIGHT_NUMBERS;
use super::super::weights::{RESOLUTION, STAGES, TERMS, stage, terms};
use super::selfplay::Sample;
use super::vector::Vector;
use super::{BATCH, MAX_ERROR};
use crate::runtime::memory::{on_huge_pages, prefetch};

/// A weight's coefficients, followed by how often it has been fitted.
type Coefficients = Vector<{ TERMS + 1 }>;

/// A weight's step size decays once it has had about this many updates, or the noise of common
/// weights would drown the rare ones.
const DECAY_UPDATES: f32 = 2000.0;
/// The decay stops at this share of the full step.
const MIN_STEP_SCALE: f32 = 0.04;

/// All the weights, as floats that can be trained.
pub struct Model(Vec<Coefficients>);

impl Model {
    pub fn blank() -> Self {
        let count = WEIGHT_NUMBERS.last().map_or(0, |&last| last as usize + 1);
        Self(on_huge_pages(count))
    }

    /// Takes `steps` steps on samples drawn at random, at a rate that falls to nothing.
    pub fn fit(
        &mut self,
        kernel: impl Kernel,
        samples: &[Sample],
        steps: usize,
        rate: f32,
        rng: &mut impl Rng,
    ) {
        let terms: [Coefficients; STAGES] = array::from_fn(|stage| {
            Vector(array::from_fn(|term| terms(stage).get(term).copied().unwrap_or(0.0)))
        });
        let indexer = &*INDEXER;
        let shared = &WEIGHT_NUMBERS[..];
        for done in (0..steps).step_by(BATCH) {
            let batch: [Sample; BATCH] =
                array::from_fn(|_| samples[rng.random_range(0..samples.len())]);
            let rate = rate * (1.0 - done as f32 / steps as f32);
            kernel.enter(
                #[inline(always)]
                || {
                    let features = batch.map(|Sample { board, .. }| {
                        indexer.features(kernel, board).map(|index| shared[index as usize] as usize)
                    });
                    for (index, Sample { board, discs }) in batch.iter().enumerate() {
                        for &upcoming in features.get(index + 2).into_iter().flatten() {
                            prefetch(&self.0[upcoming]);
                        }
                        let numbers = &features[index];
                        self.step(numbers, &terms[stage(board.empties())], *discs, rate);
                    }
                },
            );
        }
    }

    #[inline(always)]
    fn step(&mut self, numbers: &[usize; FEATURES], terms: &Coefficients, discs: f32, rate: f32) {
        let mut sum = Coefficients::default();
        let mut visits = [0.0f32; FEATURES];
        for (&number, visits) in numbers.iter().zip(&mut visits) {
            sum.add(1.0, &self.0[number]);
            *visits = self.0[number].0[TERMS];
        }
        let prediction = sum.dot(terms);
        let error = (discs - prediction).clamp(-MAX_ERROR, MAX_ERROR);
        let mut steps = [rate * error; FEATURES];
        for (step, visits) in steps.iter_mut().zip(visits) {
            *step *= (DECAY_UPDATES / (DECAY_UPDATES + visits)).sqrt().max(MIN_STEP_SCALE);
        }
        let visit = Vector(array::from_fn(|term| f32::from(term == TERMS)));
        for (&number, step) in numbers.iter().zip(steps) {
            self.0[number].add(step, terms);
            self.0[number].add(1.0, &visit);
        }
    }

    /// The contents of `weights.bin`.
    pub fn quantised(&self) -> Vec<u8> {
        let plane = |term: usize| {
            self.0
                .iter()
                .map(move |coefficients| (coefficients.0[term] / RESOLUTION).round() as i8 as u8)
        };
        (0..TERMS).flat_map(plane).collect()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|coefficients| coefficients.0).flat_map(f32::to_le_bytes).collect()
    }

    /// `None` if the bytes were saved for other patterns.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut model = Self::blank();
        let values = model.0.iter_mut().flat_map(|coefficients| &mut coefficients.0);
        values
            .zip(bytes.as_chunks().0)
            .for_each(|(value, &bytes)| *value = f32::from_le_bytes(bytes));
        (bytes.len() == size_of_val(&model.0[..])).then_some(model)
    }
}
