//! The learned weights of the patterns.
//!
//! Each weight varies over the game, and is stored as the coefficients of a few basis functions.

use std::array;
use std::borrow::Cow;
use std::sync::OnceLock;

use super::board::DISC;
use super::shapes::{INDEXES, WEIGHT_NUMBERS};

/// How many coefficients a weight has.
pub const TERMS: usize = 15;
/// What one unit of a stored coefficient is worth, in discs.
pub const RESOLUTION: f32 = 1.0 / 12.0;
pub const STAGES: usize = 34;

/// The weights of one game stage. The spare room lets any 16-bit index go without a bounds check.
type Stage = [i16; INDEXES + (1 << 16)];

/// The weights that the engine plays with.
pub static LEARNED_WEIGHTS: Weights = Weights::new(Cow::Borrowed(include_bytes!("weights.bin")));

/// Positions share a stage if their empty squares are about as many, and both odd or both even.
#[inline(always)]
pub fn stage(empties: u32) -> usize {
    (empties / 4 * 2 + empties % 2) as usize
}

/// How much each coefficient counts at a stage: a constant, a slope, nine overlapping bumps, and
/// four wider ones whose sign tells who is due to move last.
pub fn terms(stage: usize) -> [f32; TERMS] {
    let empties = (stage / 2 * 4 + stage % 2 + 1) as f32;
    let bump = |centre: usize, width: f32| (1.0 - (empties - centre as f32).abs() / width).max(0.0);
    let parity = if stage.is_multiple_of(2) { 0.5 } else { -0.5 };
    array::from_fn(|term| match term {
        0 => 0.75,
        1 => (empties - 26.0) / 30.0,
        2..11 => bump(2 + 6 * (term - 2), 9.0),
        _ => parity * bump(4 + 12 * (term - 11), 16.0),
    })
}

/// A set of weights. Those of a game stage are unpacked when it is first evaluated.
pub struct Weights {
    /// Signed bytes: the first term of every weight, then the second, and so on.
    coefficients: Cow<'static, [u8]>,
    stages: [OnceLock<Box<Stage>>; STAGES],
}

impl Weights {
    pub const fn new(coefficients: Cow<'static, [u8]>) -> Self {
        Self { coefficients, stages: [const { OnceLock::new() }; STAGES] }
    }

    /// The weight of each index, as a [`Score`](super::board::Score).
    #[inline(always)]
    pub fn of_stage(&self, stage: usize) -> &Stage {
        self.stages[stage].get_or_init(|| self.unpack(stage))
    }

    #[cold]
    fn unpack(&self, stage: usize) -> Box<Stage> {
        const PRECISION: i32 = 256;
        let mut sums = vec![PRECISION / 2; self.coefficients.len() / TERMS];
        for (plane, term) in self.coefficients.chunks(sums.len()).zip(terms(stage)) {
            let factor = (term * RESOLUTION * (DISC * PRECISION) as f32) as i16;
            if factor != 0 {
                for (sum, &coefficient) in sums.iter_mut().zip(plane) {
                    *sum += i32::from(factor) * i32::from(coefficient as i8);
                }
            }
        }
        let mut weights = vec![0; size_of::<Stage>() / size_of::<i16>()];
        for (weight, &number) in weights.iter_mut().zip(WEIGHT_NUMBERS.iter()) {
            *weight = sums[number as usize].div_euclid(PRECISION) as i16;
        }
        weights.try_into().expect("the vector was made as long as a stage")
    }
}
