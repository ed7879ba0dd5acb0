//! The network at full precision, and its fitting by stochastic gradient descent.

use std::array;
use std::cmp::Reverse;

use rand::{Rng, RngExt};

use super::super::board::DISC;
use super::super::kernel::{Kernel, OCTANTS, WIDTH};
use super::super::network::{BLANK_ROWS, EMBEDDING_SCALE, NetworkFile, OUTPUT_SCALE, Vocabulary};
use super::super::octants::{INPUT_COUNT, INPUTS, SHARED_FEATURES, embeddings_per_state};
use super::super::patterns::{Features, INDEXER};
use super::super::shapes::{INDEXES, MOBILITY, TEMPO, mirrored_indexes};
use super::super::weights::{STAGES, Weights, stage};
use super::selfplay::Sample;
use super::vector::Vector;
use super::{BATCH, MAX_ERROR};
use crate::runtime::memory::{on_huge_pages, prefetch};

/// How many embeddings the file has room for. The commonest states get them.
const ROWS: usize = 40_000;
/// The samples that are looked at to tell how common each state is.
const COUNTED_SAMPLES: usize = 2_000_000;
/// The step of an embedding shrinks once it is used more often than this in a position.
const COMMON_USE: f32 = 0.01;
/// The step of the output weights, as a share of the embeddings'.
const OUTPUT_STEP: f32 = 0.25;
const MAX_ACTIVATION: f32 = i8::MAX as f32 / EMBEDDING_SCALE as f32;
/// Larger output weights could overflow the sum of the quantised network.
const MAX_OUTPUT: f32 = 2.0;
const INITIAL_EMBEDDING: f32 = 0.03;
const INITIAL_BIAS: f32 = 0.2;
const INITIAL_OUTPUT: f32 = 0.8;

type Units = Vector<WIDTH>;

/// All the parameters of the network, as floats that can be trained.
pub struct NetworkModel {
    bitmap: Vec<u8>,
    vocabulary: Vocabulary,
    embeddings: Vec<Units>,
    outputs: [Units; STAGES],
}

/// A sample as the network sees it.
struct Example {
    shared: [usize; SHARED_FEATURES.len()],
    octants: [[usize; INPUT_COUNT]; OCTANTS],
    stage: usize,
    /// What the pattern weights leave to be explained, in discs.
    residual: f32,
}

impl NetworkModel {
    /// Random parameters for the states that are commonest in `samples`.
    pub fn blank(kernel: impl Kernel, samples: &[Sample], rng: &mut impl Rng) -> Option<Self> {
        let mut counts = vec![0_u32; INDEXES];
        for index in spread(samples).flat_map(|sample| features(kernel, sample)) {
            counts[index as usize] += 1;
        }
        let mut states: Vec<_> = mirrored_indexes().enumerate().collect();
        let uses = |index: usize, mirrored: usize| counts[index] + counts[mirrored];
        states.sort_by_key(|&(index, image)| (index < MOBILITY, Reverse(uses(index, image))));
        let mut bitmap = vec![0; Vocabulary::BYTES];
        let mut rows = BLANK_ROWS;
        for (index, _) in states {
            rows += embeddings_per_state(index);
            bitmap[index / 8] |= u8::from(rows <= ROWS) << (index % 8);
        }
        let (vocabulary, rows) = Vocabulary::from_bitmap(&bitmap)?;
        let mut embeddings: Vec<Units> = on_huge_pages(rows);
        for unit in embeddings[BLANK_ROWS..].iter_mut().flat_map(|embedding| &mut embedding.0) {
            *unit = rng.random_range(-INITIAL_EMBEDDING..INITIAL_EMBEDDING);
        }
        // Every position has one of the last states, which therefore serve as biases.
        embeddings[rows - (INDEXES - TEMPO)..].fill(Vector([INITIAL_BIAS; WIDTH]));
        let outputs = Vector(array::from_fn(|unit| [INITIAL_OUTPUT, -INITIAL_OUTPUT][unit % 2]));
        Some(Self { bitmap, vocabulary, embeddings, outputs: [outputs; STAGES] })
    }

    /// From the contents of `network.bin`. `None` if they were saved for other patterns.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let file = NetworkFile::read(bytes)?;
        let (vocabulary, rows) = Vocabulary::from_bitmap(file.bitmap)?;
        let mut embeddings: Vec<Units> = on_huge_pages(rows);
        for (embedding, stored) in embeddings.iter_mut().zip(file.embeddings) {
            embedding.0 = stored.map(|unit| f32::from(unit as i8) / EMBEDDING_SCALE as f32);
        }
        let outputs = file
            .outputs
            .map(|weights| Vector(weights.map(|weight| f32::from(weight) / OUTPUT_SCALE as f32)));
        let model = Self { bitmap: file.bitmap.to_vec(), vocabulary, embeddings, outputs };
        (rows == file.embeddings.len()).then_some(model)
    }

    /// The contents of `network.bin`.
    pub fn quantised(&self) -> Vec<u8> {
        let outputs = self.outputs.iter().flat_map(|weights| weights.0).flat_map(|weight| {
            let weight = weight.clamp(-MAX_OUTPUT, MAX_OUTPUT) * OUTPUT_SCALE as f32;
            (weight.round() as i16).to_le_bytes()
        });
        let units = self.embeddings.iter().flat_map(|embedding| embedding.0);
        let embeddings = units.map(|unit| (unit * EMBEDDING_SCALE as f32).round() as i8 as u8);
        self.bitmap.iter().copied().chain(outputs).chain(embeddings).collect()
    }

    /// Takes `steps` steps on samples drawn at random, at a rate that falls to nothing.
    pub fn fit(
        &mut self,
        kernel: impl Kernel,
        weights: &Weights,
        samples: &[Sample],
        steps: usize,
        rate: f32,
        rng: &mut impl Rng,
    ) {
        let step_scales = self.step_scales(kernel, weights, samples);
        for done in (0..steps).step_by(BATCH) {
            let batch: [&Sample; BATCH] =
                array::from_fn(|_| &samples[rng.random_range(0..samples.len())]);
            batch.into_iter().for_each(prefetch);
            let rate = rate * (1.0 - done as f32 / steps as f32);
            let examples = batch.map(|sample| self.example(kernel, weights, sample));
            kernel.enter(
                #[inline(always)]
                || {
                    for example in &examples {
                        self.step(example, rate, &step_scales);
                    }
                },
            );
        }
    }

    /// Smaller steps for common embeddings, or their noise would drown the rare ones.
    fn step_scales(&self, kernel: impl Kernel, weights: &Weights, samples: &[Sample]) -> Vec<f32> {
        let mut uses = vec![0_u32; self.embeddings.len()];
        for sample in spread(samples) {
            let Example { shared, octants, .. } = self.example(kernel, weights, sample);
            shared.into_iter().for_each(|row| uses[row] += OCTANTS as u32);
            octants.into_iter().flatten().for_each(|row| uses[row] += 1);
        }
        let common = COMMON_USE * spread(samples).len() as f32;
        let mut scales: Vec<_> =
            uses.into_iter().map(|uses| (common / (common + uses as f32)).sqrt()).collect();
        scales[..BLANK_ROWS].fill(0.0);
        scales
    }

    fn example(&self, kernel: impl Kernel, weights: &Weights, sample: &Sample) -> Example {
        let features = features(kernel, sample);
        let stage = stage(sample.board.empties());
        let weights = weights.of_stage(stage);
        let sum: i32 = features.iter().map(|&index| i32::from(weights[index as usize])).sum();
        let row = |input| self.vocabulary.row(&features, input);
        Example {
            shared: SHARED_FEATURES.map(row),
            octants: array::from_fn(|octant| array::from_fn(|at| row(INPUTS[octant][at]))),
            stage,
            residual: sample.discs - sum as f32 / DISC as f32,
        }
    }

    #[inline(always)]
    fn step(&mut self, example: &Example, rate: f32, step_scales: &[f32]) {
        let mut shared = Units::default();
        for &row in &example.shared {
            shared.add(1.0, &self.embeddings[row]);
        }
        let mut sums = [shared; OCTANTS];
        let mut activations = Units::default();
        for (sum, rows) in sums.iter_mut().zip(&example.octants) {
            for &row in rows {
                sum.add(1.0, &self.embeddings[row]);
            }
            for (activation, unit) in activations.0.iter_mut().zip(sum.0) {
                *activation += unit.clamp(0.0, MAX_ACTIVATION).powi(2);
            }
        }
        let outputs = self.outputs[example.stage];
        let error = example.residual - activations.dot(&outputs);
        let step = rate * error.clamp(-MAX_ERROR, MAX_ERROR);
        self.outputs[example.stage].add(OUTPUT_STEP * step, &activations);
        let mut shared_gradient = Units::default();
        for (sum, rows) in sums.iter().zip(&example.octants) {
            let mut gradient = *sum;
            for (unit, weight) in gradient.0.iter_mut().zip(outputs.0) {
                let slope = if *unit < MAX_ACTIVATION { 2.0 * unit.max(0.0) } else { 0.0 };
                *unit = slope * weight * step;
            }
            shared_gradient.add(1.0, &gradient);
            for &row in rows {
                self.embeddings[row].add(step_scales[row], &gradient);
            }
        }
        for &row in &example.shared {
            self.embeddings[row].add(step_scales[row], &shared_gradient);
        }
    }
}

/// Enough of the samples to count states in.
fn spread(samples: &[Sample]) -> impl ExactSizeIterator<Item = &Sample> {
    samples.iter().step_by(samples.len() / COUNTED_SAMPLES + 1)
}

fn features(kernel: impl Kernel, sample: &Sample) -> Features {
    INDEXER.features(kernel, sample.board)
}
