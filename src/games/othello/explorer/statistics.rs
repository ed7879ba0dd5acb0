//! Counting the games that reach a position, by any order of moves and in any orientation.
//!
//! There is no index. Every move fills one square, so a game can reach the position only at one
//! move, and only if it has by then filled the same squares. Few games get past that to be replayed.

use std::cmp::Reverse;
use std::ops::AddAssign;

use super::packing;
use crate::collection::PackedGame;
use crate::games::othello::rules::Symmetry;
use crate::games::othello::{Color, Position, Square};
use crate::session::GameStatus;

/// Games without a result are in `games` alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub games: usize,
    pub black_wins: usize,
    pub draws: usize,
    pub white_wins: usize,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.black_wins += other.black_wins;
        self.draws += other.draws;
        self.white_wins += other.white_wins;
    }
}

/// A move from the position, and the games that made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NextMove {
    pub square: Square,
    /// The other moves that a symmetry of the position makes the same. They are counted here.
    pub equivalents: Vec<Square>,
    pub counts: Counts,
}

/// Counts games for one position.
pub struct PositionQuery {
    /// The position under each of [`Symmetry::ALL`], of which the first changes nothing.
    images: [Position; 8],
    /// The squares that each image has filled.
    filled: [u64; 8],
    /// By image, and by the square that was played in it.
    counts: [[Counts; 64]; 8],
}

fn filled(position: &Position) -> u64 {
    position.discs(Color::Black).0 | position.discs(Color::White).0
}

/// The position once a forced pass is made.
fn after_pass(mut position: Position) -> Position {
    position.pass().ok();
    position
}

impl PositionQuery {
    pub fn new(position: Position) -> Self {
        let position = after_pass(position);
        let images = Symmetry::ALL.map(|symmetry| symmetry.position(&position));
        Self { images, filled: images.each_ref().map(filled), counts: [[Counts::default(); 64]; 8] }
    }

    /// Counts `game`, and says whether it reaches the position. It may also end there.
    pub fn add(&mut self, game: &PackedGame) -> bool {
        let Some((image, rest)) = self.find(game) else { return false };
        if let Some(&next) = rest.first() {
            self.counts[image][usize::from(next)] += Counts {
                games: 1,
                black_wins: usize::from(game.status == GameStatus::Won),
                draws: usize::from(game.status == GameStatus::Drawn),
                white_wins: usize::from(game.status == GameStatus::Lost),
            };
        }
        true
    }

    /// The image that `game` reaches, and its moves from there.
    fn find<'a>(&self, game: &'a PackedGame) -> Option<(usize, &'a [u8])> {
        let (mut position, moves) = packing::decode(game)?;
        let start = filled(&position);
        let count = self.filled[0].count_ones().checked_sub(start.count_ones())?;
        let (played, rest) = moves.split_at_checked(count as usize)?;
        if !self.filled.contains(&played.iter().fold(start, |filled, index| filled | 1 << index)) {
            return None;
        }
        for &index in played {
            packing::play(&mut position, packing::square(index)?)?;
        }
        let position = after_pass(position);
        Some((self.images.iter().position(|image| *image == position)?, rest))
    }

    /// The moves that were made, the most frequent first. Of equivalent moves, the one that the
    /// games have most often stands for all.
    pub fn next_moves(&self) -> Vec<NextMove> {
        let position = self.images[0];
        let counts_of = |square: Square| {
            let mut sum = Counts::default();
            for (symmetry, counts) in Symmetry::ALL.into_iter().zip(&self.counts) {
                sum += counts[usize::from(symmetry.index(square.index()))];
            }
            sum
        };
        let mut moves = Vec::new();
        for square in position.legal_moves() {
            let own = Symmetry::ALL.into_iter().zip(self.images).filter(|it| it.1 == position);
            let mut same: Vec<_> = own.map(|(symmetry, _)| symmetry.square(square)).collect();
            same.sort_by_key(|&square| (Reverse(counts_of(square).games), square));
            same.dedup();
            let mut counts = Counts::default();
            same.iter().for_each(|&square| counts += counts_of(square));
            if same[0] == square && counts.games > 0 {
                moves.push(NextMove { square, equivalents: same.split_off(1), counts });
            }
        }
        moves.sort_by_key(|next| Reverse(next.counts.games));
        moves
    }
}
