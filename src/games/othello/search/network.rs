//! A small neural network that corrects the sum of the pattern weights.
//!
//! The board is seen from each of its eight octants. The embeddings of the patterns that an octant
//! sees add up to one hidden layer, whose squared activations are weighed by game stage. All octants
//! share their parameters, so a turned or mirrored board is worth exactly the same.

use std::array;
use std::sync::LazyLock;

use super::board::{DISC, Score};
use super::kernel::{Embedding, Kernel, OCTANTS, OutputWeights, WIDTH};
use super::octants::{INPUTS, Input, SHARED_FEATURES, embeddings_per_state};
use super::patterns::{FEATURES, Features};
use super::shapes::{INDEXES, mirrored_indexes};
use super::weights::STAGES;
use crate::runtime::memory::on_huge_pages;

/// The stored value of an embedding's 1.0. Activations stop just short of twice this.
pub const EMBEDDING_SCALE: i32 = 64;
/// The stored value of an output weight of one disc.
pub const OUTPUT_SCALE: i32 = 256;
/// Rare states have no embeddings of their own, and share these blank ones.
pub const BLANK_ROWS: usize = 2;

/// The network that the top level and the analysis use.
pub static LEARNED_NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("network.bin")).expect("network.bin fits the patterns")
});

/// For each pattern index, the row of its first embedding and that of its mirror image.
pub struct Vocabulary(Vec<[u16; 2]>);

impl Vocabulary {
    /// The size of the bitmap that tells which indexes have embeddings.
    pub const BYTES: usize = INDEXES.div_ceil(8);

    /// Also returns the number of rows. `None` if they are too many.
    pub fn from_bitmap(bitmap: &[u8]) -> Option<(Self, usize)> {
        let mut rows = vec![[0; 2]; INDEXES];
        let mut count = BLANK_ROWS;
        for (index, mirrored) in mirrored_indexes().enumerate() {
            if bitmap.get(index / 8)? >> (index % 8) & 1 == 1 {
                rows[index][0] = count.try_into().ok()?;
                rows[mirrored][1] = rows[index][0];
                count += embeddings_per_state(index);
            }
        }
        Some((Self(rows), count))
    }

    /// The row of the embedding that `input` takes from a position.
    #[cfg(any(test, feature = "othello-trainer"))]
    #[inline(always)]
    pub fn row(&self, features: &Features, input: Input) -> usize {
        let rows = self.0[features[input.feature] as usize];
        usize::from(rows[usize::from(input.is_mirrored)]) + input.part
    }
}

/// The embeddings of a state and of its mirror image, which are always needed together.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct MirrorPair([Embedding; 2]);

impl Default for MirrorPair {
    fn default() -> Self {
        Self([Embedding::ZERO; 2])
    }
}

/// The spare room lets any 16-bit row go without a bounds check.
const PAIRS: usize = (1 << 16) + BLANK_ROWS;

/// The quantised network, laid out for few cache misses.
pub struct Network {
    /// The first row of each pattern index.
    rows: Box<[u16; INDEXES]>,
    pairs: Box<[MirrorPair; PAIRS]>,
    outputs: [OutputWeights; STAGES],
}

/// The three parts of `network.bin`.
pub struct NetworkFile<'a> {
    pub bitmap: &'a [u8],
    pub outputs: [OutputWeights; STAGES],
    pub embeddings: &'a [[u8; WIDTH]],
}

impl<'a> NetworkFile<'a> {
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (bitmap, rest) = bytes.split_at_checked(Vocabulary::BYTES)?;
        let (outputs, rest) = rest.split_at_checked(STAGES * size_of::<OutputWeights>())?;
        let outputs = outputs.as_chunks().0;
        let weight = |stage: usize, unit| i16::from_le_bytes(outputs[stage * WIDTH + unit]);
        let outputs = array::from_fn(|stage| array::from_fn(|unit| weight(stage, unit)));
        Some(Self { bitmap, outputs, embeddings: rest.as_chunks().0 })
    }
}

impl Network {
    /// `None` if the bytes were saved for other patterns.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let file = NetworkFile::read(bytes)?;
        let (Vocabulary(rows), count) = Vocabulary::from_bitmap(file.bitmap)?;
        if count != file.embeddings.len() {
            return None;
        }
        let embedding = |row: usize| Embedding(file.embeddings[row].map(u8::cast_signed));
        let mut pairs: Vec<MirrorPair> = on_huge_pages(PAIRS);
        // A state whose mirror image has no embedding stays blank too, to keep the symmetry.
        for (index, both) in rows.iter().enumerate().filter(|(_, both)| !both.contains(&0)) {
            let [row, mirrored] = both.map(usize::from);
            for part in 0..embeddings_per_state(index) {
                pairs[row + part] = MirrorPair([embedding(row + part), embedding(mirrored + part)]);
            }
        }
        let rows = Vec::from_iter(rows.into_iter().map(|[row, _]| row)).try_into().ok()?;
        Some(Self { rows, pairs: pairs.try_into().ok()?, outputs: file.outputs })
    }

    #[inline(always)]
    fn embedding(&self, rows: &[u16; FEATURES], input: Input) -> &Embedding {
        let pair = &self.pairs[usize::from(rows[input.feature]) + input.part];
        &pair.0[usize::from(input.is_mirrored)]
    }

    /// What to add to the sum of the pattern weights.
    #[inline(always)]
    pub fn correction(&self, kernel: impl Kernel, features: &Features, stage: usize) -> Score {
        kernel.enter(
            #[inline(always)]
            || {
                let mut rows = [0; FEATURES];
                for (row, &index) in rows.iter_mut().zip(features) {
                    *row = self.rows[(index as usize).min(INDEXES - 1)];
                }
                let mut shared = Embedding::ZERO;
                for input in SHARED_FEATURES {
                    shared = kernel.add(shared, self.embedding(&rows, input));
                }
                let mut sums = [shared; OCTANTS];
                // Unrolled by hand, so that each input is a constant.
                macro_rules! add_inputs {
                    ($($octant:literal)*) => {$(
                        for &input in const { &INPUTS[$octant] } {
                            sums[$octant] = kernel.add(sums[$octant], self.embedding(&rows, input));
                        }
                    )*};
                }
                add_inputs!(0 1 2 3 4 5 6 7);
                kernel.output(&sums, &self.outputs[stage])
                    / (EMBEDDING_SCALE * EMBEDDING_SCALE * OUTPUT_SCALE / DISC)
            },
        )
    }
}
