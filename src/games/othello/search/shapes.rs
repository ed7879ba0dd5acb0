//! The patterns of the evaluation: which squares each covers, and where its weights lie.

use std::sync::LazyLock;

use super::super::rules::Symmetry;

/// A pattern's squares, and the symmetries of the board that give its other instances. Its state is
/// a number with a digit for each square.
pub struct PatternShape {
    /// The squares that change most come first, so that related states share a cache line.
    pub squares: &'static [u8],
    /// One symmetry, as [`image`] takes it, for each instance.
    pub instances: &'static [u8],
    pub base: usize,
}

/// A digit tells whose disc is on the square.
const fn discs(squares: &'static [u8], instances: &'static [u8]) -> PatternShape {
    PatternShape { squares, instances, base: 3 }
}

/// A digit tells which sides could move there.
const fn access(squares: &'static [u8], instances: &'static [u8]) -> PatternShape {
    PatternShape { squares, instances, base: 4 }
}

const ROTATIONS: &[u8] = &[0, 3, 5, 6];
const ALL_SYMMETRIES: &[u8] = &[0, 1, 2, 3, 4, 5, 6, 7];

const DISC_SHAPES: [PatternShape; 11] = [
    discs(&[18, 17, 10, 16, 2, 9, 8, 1, 0], ROTATIONS),
    discs(&[3, 4, 2, 5, 1, 6, 9, 14, 0, 7], ROTATIONS),
    discs(&[17, 10, 24, 3, 16, 2, 9, 8, 1, 0], ROTATIONS),
    discs(&[12, 11, 10, 4, 3, 2, 9, 8, 1, 0], ALL_SYMMETRIES),
    discs(&[11, 12, 10, 13, 9, 14, 8, 15], ROTATIONS),
    discs(&[19, 20, 18, 21, 17, 22, 16, 23], ROTATIONS),
    discs(&[27, 28, 26, 29, 25, 30, 24, 31], ROTATIONS),
    discs(&[27, 36, 18, 45, 9, 54, 0, 63], &[0, 1]),
    discs(&[28, 19, 37, 10, 46, 1, 55], ROTATIONS),
    discs(&[20, 29, 11, 38, 2, 47], ROTATIONS),
    discs(&[21, 12, 30, 3, 39], ROTATIONS),
];

/// The patterns of legal moves.
const ACCESS_SHAPES: [PatternShape; 3] = [
    access(&[3, 4, 2, 5, 1, 6, 0, 7], ROTATIONS),
    access(&[9, 2, 16, 1, 8, 0], ROTATIONS),
    access(&[11, 12, 10, 13, 9, 14], ROTATIONS),
];

/// The patterns of discs.
pub const DISCS: PatternLayout<48> = PatternLayout::new(&DISC_SHAPES, 0);
pub const ACCESS: PatternLayout<16> = PatternLayout::new(&ACCESS_SHAPES, DISCS.end);

/// Larger numbers of moves count as one less than this.
pub const MOBILITIES: usize = 20;
/// Where the weights start for how many moves each side has, for how many it alone has, and for
/// how many squares are empty.
pub const MOBILITY: usize = ACCESS.end;
pub const SOLE_MOBILITY: usize = MOBILITY + MOBILITIES * MOBILITIES;
pub const TEMPO: usize = SOLE_MOBILITY + MOBILITIES * MOBILITIES;
/// The index of every weight is below this.
pub const INDEXES: usize = TEMPO + 65;

/// A set of shapes, with one vector lane for each instance.
pub struct PatternLayout<const LANES: usize> {
    pub shapes: &'static [PatternShape],
    pub instances: usize,
    /// Where the weights of each lane's shape start.
    pub starts: [usize; LANES],
    /// The middle state of each lane's shape.
    pub centres: [i16; LANES],
    end: usize,
}

impl<const LANES: usize> PatternLayout<LANES> {
    const fn new(shapes: &'static [PatternShape], start: usize) -> Self {
        let mut layout =
            Self { shapes, instances: 0, starts: [0; LANES], centres: [0; LANES], end: start };
        let mut rest = shapes;
        while let [shape, others @ ..] = rest {
            let states = shape.states();
            let last_lane = layout.instances + shape.instances.len();
            while layout.instances < last_lane {
                layout.starts[layout.instances] = layout.end;
                layout.centres[layout.instances] = (states / 2) as i16;
                layout.instances += 1;
            }
            layout.end += states;
            rest = others;
        }
        layout
    }
}

/// Where one of the eight symmetries of the board takes a square.
pub const fn image(square: u8, symmetry: u8) -> u8 {
    Symmetry(symmetry).index(square)
}

impl PatternShape {
    pub const fn states(&self) -> usize {
        self.base.pow(self.squares.len() as u32)
    }

    /// For each state, the state of its mirror image. A shape with no symmetry mirrors nothing.
    fn mirrored_states(&self) -> Vec<usize> {
        let mirror = |symmetry| -> Option<Vec<usize>> {
            let digit = |&square| self.squares.iter().position(|&at| at == image(square, symmetry));
            self.squares.iter().map(digit).collect()
        };
        let digits = (1..8).rev().filter_map(mirror).find(|digits| !digits.is_sorted());
        let digits = digits.unwrap_or_else(|| (0..self.squares.len()).collect());
        digits.iter().fold(vec![0], |lower, &digit| {
            let power = self.base.pow(digit as u32);
            let mut states = Vec::with_capacity(self.base * lower.len());
            (0..self.base)
                .for_each(|value| states.extend(lower.iter().map(|state| state + value * power)));
            states
        })
    }
}

/// For each index in turn, that of its mirror image.
pub fn mirrored_indexes() -> impl Iterator<Item = usize> {
    let mut next_start = 0;
    let patterns = DISC_SHAPES.iter().chain(&ACCESS_SHAPES).flat_map(move |shape| {
        let start = next_start;
        next_start += shape.states();
        shape.mirrored_states().into_iter().map(move |state| start + state)
    });
    patterns.chain(MOBILITY..INDEXES)
}

/// For each index, the number of its weight. A state shares its weight with its mirror image.
pub static WEIGHT_NUMBERS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut shared: Vec<u32> = Vec::with_capacity(INDEXES);
    let mut unused = 0..;
    mirrored_indexes().enumerate().for_each(|(index, image)| {
        shared.extend(if image < index { Some(shared[image]) } else { unused.next() });
    });
    shared
});
