//! The opening book: the exact score of every position of up to eight discs.
//!
//! The file is a sorted list of entries of four bytes: a big-endian code of three, and the score.
//! Positions that end within two moves are left out, and a mirror image shares its entry.

#[cfg(any(test, feature = "connect-book"))]
pub mod generate;

use super::super::bits::{self, COLUMNS};
use super::node::SolverNode;

/// The most discs that a position in the book has.
pub const DEPTH: i32 = 8;

static BOOK: &[u8] = include_bytes!("book.bin");

pub fn score(node: &SolverNode) -> Option<i32> {
    (node.discs <= DEPTH).then(|| look_up(BOOK, node))?
}

fn look_up(book: &[u8], node: &SolverNode) -> Option<i32> {
    let (entries, _) = book.as_chunks::<4>();
    let [_, wanted @ ..] = code(node).to_be_bytes();
    let index = entries.binary_search_by(|entry| entry[..3].cmp(&wanted)).ok()?;
    Some(entries[index][3].cast_signed().into())
}

/// The position in base 3: a digit for each disc, and a zero after each column.
fn code(node: &SolverNode) -> u32 {
    let encode = |mine: u64, occupied: u64| {
        (0..COLUMNS).fold(0, |code, column| {
            let discs = bits::each(occupied & bits::column(column));
            3 * discs.fold(code, |code, disc| 3 * code + 1 + u32::from(mine & disc != 0))
        })
    };
    encode(node.mine, node.occupied)
        .min(encode(bits::mirror(node.mine), bits::mirror(node.occupied)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_sorted_and_under_a_megabyte() {
        assert!(BOOK.as_chunks::<4>().0.is_sorted_by(|a, b| a[..3] < b[..3]));
        assert!(BOOK.len() <= 1_000_000);
    }
}
