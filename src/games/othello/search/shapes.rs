//! The groups of squares that the evaluation looks at, and where their weights lie.

use std::sync::LazyLock;

/// A group of squares, and the symmetries of the board that carry it to its other places.
/// Its state is a number with a digit for each square.
pub struct Shape {
    /// The squares that change most come first, so that related states share a cache line.
    pub squares: &'static [u8],
    pub places: &'static [u8],
    pub base: usize,
}

/// A digit tells whose disc is on the square.
const fn discs(squares: &'static [u8], places: &'static [u8]) -> Shape {
    Shape { squares, places, base: 3 }
}

/// A digit tells which sides could move there.
const fn access(squares: &'static [u8], places: &'static [u8]) -> Shape {
    Shape { squares, places, base: 4 }
}

const ROTATIONS: &[u8] = &[0, 3, 5, 6];
const EVERYWHERE: &[u8] = &[0, 1, 2, 3, 4, 5, 6, 7];

const DISC_SHAPES: [Shape; 11] = [
    discs(&[18, 17, 10, 16, 2, 9, 8, 1, 0], ROTATIONS),
    discs(&[3, 4, 2, 5, 1, 6, 9, 14, 0, 7], ROTATIONS),
    discs(&[17, 10, 24, 3, 16, 2, 9, 8, 1, 0], ROTATIONS),
    discs(&[12, 11, 10, 4, 3, 2, 9, 8, 1, 0], EVERYWHERE),
    discs(&[11, 12, 10, 13, 9, 14, 8, 15], ROTATIONS),
    discs(&[19, 20, 18, 21, 17, 22, 16, 23], ROTATIONS),
    discs(&[27, 28, 26, 29, 25, 30, 24, 31], ROTATIONS),
    discs(&[27, 36, 18, 45, 9, 54, 0, 63], &[0, 1]),
    discs(&[28, 19, 37, 10, 46, 1, 55], ROTATIONS),
    discs(&[20, 29, 11, 38, 2, 47], ROTATIONS),
    discs(&[21, 12, 30, 3, 39], ROTATIONS),
];

const ACCESS_SHAPES: [Shape; 3] = [
    access(&[3, 4, 2, 5, 1, 6, 0, 7], ROTATIONS),
    access(&[9, 2, 16, 1, 8, 0], ROTATIONS),
    access(&[11, 12, 10, 13, 9, 14], ROTATIONS),
];

pub const DISCS: Layout<48> = Layout::new(&DISC_SHAPES, 0);
pub const ACCESS: Layout<16> = Layout::new(&ACCESS_SHAPES, DISCS.end);

/// Larger numbers of moves count as one less than this.
pub const MOBILITIES: usize = 20;
/// Where the weights start for how many moves each side has, for how many it alone has, and for
/// how many squares are empty.
pub const MOBILITY: usize = ACCESS.end;
pub const SOLE_MOBILITY: usize = MOBILITY + MOBILITIES * MOBILITIES;
pub const TEMPO: usize = SOLE_MOBILITY + MOBILITIES * MOBILITIES;
/// The index of every weight is below this.
pub const INDEXES: usize = TEMPO + 65;

/// Some shapes, with a lane of a vector for each of their places.
pub struct Layout<const LANES: usize> {
    pub shapes: &'static [Shape],
    pub places: usize,
    /// Where the weights of each lane's shape start.
    pub starts: [usize; LANES],
    /// The middle state of each lane's shape.
    pub centres: [i16; LANES],
    end: usize,
}

impl<const LANES: usize> Layout<LANES> {
    const fn new(shapes: &'static [Shape], start: usize) -> Self {
        let mut layout =
            Self { shapes, places: 0, starts: [0; LANES], centres: [0; LANES], end: start };
        let mut rest = shapes;
        while let [shape, others @ ..] = rest {
            let states = shape.base.pow(shape.squares.len() as u32);
            let last_lane = layout.places + shape.places.len();
            while layout.places < last_lane {
                layout.starts[layout.places] = layout.end;
                layout.centres[layout.places] = (states / 2) as i16;
                layout.places += 1;
            }
            layout.end += states;
            rest = others;
        }
        layout
    }
}

/// Where one of the eight symmetries of the board takes a square.
pub fn image(square: u8, symmetry: u8) -> u8 {
    let turned = if symmetry & 4 == 0 { square } else { square % 8 * 8 + square / 8 };
    turned ^ ((symmetry & 1) * 7) ^ ((symmetry & 2) * 28)
}

impl Shape {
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

/// For each index, the number of its weight. A state shares its weight with its mirror image.
pub static SHARED: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut shared: Vec<u32> = Vec::with_capacity(INDEXES);
    let mut fresh = 0..;
    for shape in DISC_SHAPES.iter().chain(&ACCESS_SHAPES) {
        let start = shared.len();
        for (state, image) in shape.mirrored_states().into_iter().enumerate() {
            shared.extend(if image < state { Some(shared[start + image]) } else { fresh.next() });
        }
    }
    shared.extend(fresh.take(INDEXES - MOBILITY));
    shared
});
