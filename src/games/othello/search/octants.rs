//! Which patterns the network sees from each octant of the board.

use super::kernel::OCTANTS;
use super::patterns::FEATURES;
use super::shapes::{ACCESS, DISCS, PatternShape, image};

/// One embedding in the sum of an octant.
#[derive(Clone, Copy)]
pub struct Input {
    /// The pattern's place among the features of a position.
    pub feature: usize,
    /// Whether the octant sees the pattern's squares in their mirrored order.
    pub is_mirrored: bool,
    /// Which of the state's embeddings it is.
    pub part: usize,
}

/// The shapes that the first octant, from A1 to D1, sees where they are defined. The disc shapes
/// are numbered first, and then those of legal moves.
const NEAR_SHAPES: [usize; 14] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13];
/// It sees the edge shapes on the other side of its corner too, with a second embedding.
const FAR_SHAPES: [usize; 2] = [1, 11];
/// The symmetry that swaps the two edges of the corner A1.
const TRANSPOSE: u8 = 4;

pub const INPUT_COUNT: usize = NEAR_SHAPES.len() + FAR_SHAPES.len();

/// The inputs of each octant, in the same order for all.
pub const INPUTS: [[Input; INPUT_COUNT]; OCTANTS] = {
    let mut inputs = [[counted(0); INPUT_COUNT]; OCTANTS];
    let mut at = 0;
    while at < OCTANTS * INPUT_COUNT {
        let (octant, place) = (at / INPUT_COUNT, at % INPUT_COUNT);
        inputs[octant][place] = match place.checked_sub(NEAR_SHAPES.len()) {
            None => input(NEAR_SHAPES[place], 0, octant as u8),
            Some(far) => input(FAR_SHAPES[far], 1, octant as u8),
        };
        at += 1;
    }
    inputs
};

/// The three counts, which every octant sees alike.
pub const SHARED_FEATURES: [Input; 3] =
    [counted(FEATURES - 3), counted(FEATURES - 2), counted(FEATURES - 1)];

const fn counted(feature: usize) -> Input {
    Input { feature, is_mirrored: false, part: 0 }
}

/// How many embeddings the state with this index has, if it has any.
pub fn embeddings_per_state(index: usize) -> usize {
    let holds_index = |&number: &usize| {
        let (shape, first) = shape(number);
        let start = first.checked_sub(DISCS.instances);
        let start = start.map_or_else(|| DISCS.starts[first], |lane| ACCESS.starts[lane]);
        (start..start + shape.states()).contains(&index)
    };
    1 + usize::from(FAR_SHAPES.iter().any(holds_index))
}

/// A shape, and the feature that is its first instance.
const fn shape(mut number: usize) -> (&'static PatternShape, usize) {
    let (mut shapes, mut first) = (DISCS.shapes, 0);
    if number >= shapes.len() {
        number -= shapes.len();
        (shapes, first) = (ACCESS.shapes, DISCS.instances);
    }
    let mut earlier = 0;
    while earlier < number {
        first += shapes[earlier].instances.len();
        earlier += 1;
    }
    (&shapes[number], first)
}

/// Finds the instance of a shape that covers the squares which an octant looks at.
const fn input(number: usize, part: usize, octant: u8) -> Input {
    let (shape, first) = shape(number);
    let mut instance = 0;
    loop {
        let (mut wanted, mut covered, mut is_mirrored) = (0_u64, 0_u64, false);
        let mut digit = 0;
        while digit < shape.squares.len() {
            let square = shape.squares[digit];
            let seen = image(if part == 0 { square } else { image(square, TRANSPOSE) }, octant);
            let held = image(square, shape.instances[instance]);
            wanted |= 1 << seen;
            covered |= 1 << held;
            is_mirrored |= seen != held;
            digit += 1;
        }
        if wanted == covered {
            return Input { feature: first + instance, is_mirrored, part };
        }
        instance += 1;
    }
}
