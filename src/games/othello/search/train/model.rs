//! The weights at full precision, and their fitting by stochastic gradient descent.

use std::array;

use rand::{Rng, RngExt};

use super::super::kernel::Kernel;
use super::super::patterns::{DIGITS, FEATURES};
use super::super::shapes::SHARED;
use super::super::weights::{RESOLUTION, STAGES, TERMS, stage, terms};
use super::selfplay::Sample;
use crate::runtime::memory::{on_huge_pages, prefetch};

/// A weight's coefficients, followed by how often it has been fitted.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Curve([f32; TERMS + 1]);

/// Weights that come up often take smaller steps, or their noise would drown the rare ones.
const FAMILIAR: f32 = 2000.0;
const SMALLEST_STEP: f32 = 0.04;
/// Errors beyond this many discs teach no more than errors of this size.
const OUTLIER: f32 = 12.0;
const BATCH: usize = 64;

pub struct Model(Vec<Curve>);

impl Model {
    pub fn blank() -> Self {
        let count = SHARED.last().map_or(0, |&last| last as usize + 1);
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
        let terms: [Curve; STAGES] = array::from_fn(|stage| {
            Curve(array::from_fn(|term| terms(stage).get(term).copied().unwrap_or(0.0)))
        });
        let (digits, shared) = (&*DIGITS, &SHARED[..]);
        for done in (0..steps).step_by(BATCH) {
            let batch: [Sample; BATCH] =
                array::from_fn(|_| samples[rng.random_range(0..samples.len())]);
            let rate = rate * (1.0 - done as f32 / steps as f32);
            kernel.enter(
                #[inline(always)]
                || {
                    let mut features = [[0; FEATURES]; BATCH];
                    for (Sample { board, .. }, numbers) in batch.iter().zip(&mut features) {
                        let mut found = 0;
                        digits.for_each_feature(
                            kernel,
                            *board,
                            &digits.patterns(*board),
                            |index| {
                                numbers[found] = shared[index] as usize;
                                found += 1;
                            },
                        );
                    }
                    for (index, Sample { board, discs }) in batch.iter().enumerate() {
                        for &soon in features.get(index + 2).into_iter().flatten() {
                            prefetch(&self.0[soon]);
                        }
                        let numbers = &features[index];
                        self.step(numbers, &terms[stage(board.empties())], *discs, rate);
                    }
                },
            );
        }
    }

    #[inline(always)]
    fn step(&mut self, numbers: &[usize; FEATURES], terms: &Curve, discs: f32, rate: f32) {
        let (mut sum, mut visits) = (Curve::default(), [0.0f32; FEATURES]);
        for (&number, visits) in numbers.iter().zip(&mut visits) {
            sum.add(1.0, &self.0[number]);
            *visits = self.0[number].0[TERMS];
        }
        let guess: f32 = sum.0.iter().zip(terms.0).map(|(sum, term)| sum * term).sum();
        let error = (discs - guess).clamp(-OUTLIER, OUTLIER);
        let mut steps = [rate * error; FEATURES];
        for (step, visits) in steps.iter_mut().zip(visits) {
            *step *= (FAMILIAR / (FAMILIAR + visits)).sqrt().max(SMALLEST_STEP);
        }
        let visit = Curve(array::from_fn(|term| f32::from(term == TERMS)));
        for (&number, step) in numbers.iter().zip(steps) {
            let mut curve = self.0[number];
            curve.add(step, terms);
            curve.add(1.0, &visit);
            self.0[number] = curve;
        }
    }

    /// The contents of `weights.bin`.
    pub fn quantised(&self) -> Vec<u8> {
        let plane = |term: usize| {
            self.0.iter().map(move |curve| (curve.0[term] / RESOLUTION).round() as i8 as u8)
        };
        (0..TERMS).flat_map(plane).collect()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|curve| curve.0).flat_map(f32::to_le_bytes).collect()
    }

    /// `None` if the bytes were saved for other patterns.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut model = Self::blank();
        let values = model.0.iter_mut().flat_map(|curve| &mut curve.0);
        values
            .zip(bytes.as_chunks().0)
            .for_each(|(value, &bytes)| *value = f32::from_le_bytes(bytes));
        (bytes.len() == size_of_val(&model.0[..])).then_some(model)
    }
}

impl Curve {
    #[inline(always)]
    fn add(&mut self, times: f32, other: &Self) {
        for (value, other) in self.0.iter_mut().zip(other.0) {
            *value += times * other;
        }
    }
}
