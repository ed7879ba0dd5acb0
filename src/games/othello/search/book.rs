//! The opening book: the good moves of common positions, as the engine's own searches found them.

use std::collections::HashMap;
use std::sync::LazyLock;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::super::rules::{OpeningLine, entries};
use super::super::{Position, Square};

/// A move that is worse than the best by this many discs is never played, and a closer one the more
/// often the closer it is.
pub const MAX_LOSS: f32 = 1.5;

/// For each position, where its good moves lead and how many discs each loses. All are canonical.
static BOOK: LazyLock<HashMap<Position, Vec<(Position, f32)>>> =
    LazyLock::new(|| entries(include_str!("book.txt")).filter_map(read_entry).collect());

/// Reads `f5d6: c3 0.0, c5 0.4`.
fn read_entry(entry: &str) -> Option<(Position, Vec<(Position, f32)>)> {
    let (line, moves) = entry.split_once(": ")?;
    let position = OpeningLine::read(line)?.position;
    let read_move = |text: &str| {
        let (square, loss) = text.split_once(' ')?;
        Some((canonical_after(position, square.parse().ok()?)?, loss.parse().ok()?))
    };
    Some((position.canonical(), moves.split(", ").map(read_move).collect::<Option<_>>()?))
}

fn canonical_after(mut position: Position, square: Square) -> Option<Position> {
    position.play(square).ok().map(|_| position.canonical())
}

/// One of the book's moves, if it has the position. Games vary with `seed`.
pub fn choose(position: &Position, seed: u64) -> Option<Square> {
    let good_moves = BOOK.get(&position.canonical())?;
    let mut rng = SmallRng::seed_from_u64(seed);
    let with_noise = |square| {
        let next = canonical_after(*position, square)?;
        let (_, loss) = good_moves.iter().find(|(good, _)| *good == next)?;
        Some((square, loss + rng.random_range(0.0..MAX_LOSS)))
    };
    let choices = position.legal_moves().filter_map(with_noise);
    choices.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(square, _)| square)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_entry_is_legal_and_has_a_best_move() {
        assert_eq!(BOOK.len(), entries(include_str!("book.txt")).count());
        for moves in BOOK.values() {
            assert!(moves.iter().any(|&(_, loss)| loss == 0.0));
            assert!(moves.iter().all(|&(_, loss)| (0.0..=MAX_LOSS).contains(&loss)));
        }
    }

    #[test]
    fn its_games_are_varied_and_last_some_moves() {
        let play_out = |seed: u64| {
            let mut line = OpeningLine::START;
            while let Some(square) = choose(&line.position, seed << 6 | line.moves.len() as u64) {
                line = line.then(square).unwrap();
            }
            assert!(line.moves.len() >= 6, "{line}");
            line.position.canonical()
        };
        assert!((0..30).map(play_out).collect::<HashSet<_>>().len() >= 10);
    }
}
