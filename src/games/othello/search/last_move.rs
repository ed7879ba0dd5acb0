//! Counts the flips of the last move of a game from tables, without making the move.

const COLUMN_A: u64 = 0x0101_0101_0101_0101;
/// Multiplying by this gathers column A in the top byte.
const GATHER_COLUMN: u64 = 0x0102_0408_1020_4080;

/// For each place in a full line and each set of the mover's discs in it, the flips of the mover
/// in the low byte and those of the other side in the high one.
static FLIPS: [[u16; 256]; 8] = {
    const fn flips(place: u32, own: u32) -> u16 {
        let above = own >> place >> 1;
        let below = own & ((1 << place) - 1);
        let upward = if above == 0 { 0 } else { above.trailing_zeros() };
        let downward = if below == 0 { 0 } else { place - 1 - below.ilog2() };
        (upward + downward) as u16
    }
    let mut table = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let place = index / 256;
        let own = index % 256;
        table[place as usize][own as usize] = flips(place, own) | flips(place, own ^ 255) << 8;
        index += 1;
    }
    table
};

/// The falling and the rising diagonal through each square.
static DIAGONALS: [[u64; 2]; 64] = {
    let mut table = [[0; 2]; 64];
    let mut index = 0;
    while index < 64 * 64 {
        let square = index / 64;
        let other = index % 64;
        table[square][0] |= ((square / 8 + other % 8 == square % 8 + other / 8) as u64) << other;
        table[square][1] |= ((square / 8 + square % 8 == other / 8 + other % 8) as u64) << other;
        index += 1;
    }
    table
};

/// How many discs the owner of `own` would flip on the only empty square, and how many the other.
#[inline(always)]
pub fn last_flips(own: u64, square: u32) -> (i32, i32) {
    let column = square as usize % 8;
    let row = square as usize / 8 % 8;
    let top_byte = |bits: u64, by: u64| (bits.wrapping_mul(by) >> 56) as usize;
    let straight = FLIPS[column][usize::from((own >> (8 * row)) as u8)]
        + FLIPS[row][top_byte(own >> column & COLUMN_A, GATHER_COLUMN)];
    // A short diagonal leaves gaps in its byte, which must not pass for the other side's discs.
    let slanted = |discs: u64| {
        let [falling, rising] = DIAGONALS[square as usize % 64];
        FLIPS[column][top_byte(discs & falling, COLUMN_A)]
            + FLIPS[column][top_byte(discs & rising, COLUMN_A)]
    };
    (
        i32::from((straight + slanted(own)) as u8),
        i32::from((straight >> 8) as u8 + slanted(!own) as u8),
    )
}
