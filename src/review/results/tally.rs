//! Wins, draws and losses at each level of one game, and the level that they point to.

use std::cmp::Ordering;

use crate::plugin::LevelResult;

/// How many of the latest games at a level decide the advice.
const RECENT: usize = 5;

/// A game's results, newest first.
#[derive(Clone, Debug, Default)]
pub struct Tally(pub Vec<LevelResult>);

impl Tally {
    fn at(&self, level: usize) -> impl Iterator<Item = Ordering> {
        self.0
            .iter()
            .filter(move |standing| standing.level == level)
            .map(|standing| standing.result)
    }

    /// Wins, draws and losses.
    pub fn counts(&self, level: usize) -> [usize; 3] {
        [Ordering::Greater, Ordering::Equal, Ordering::Less]
            .map(|wanted| self.at(level).filter(|&result| result == wanted).count())
    }

    /// The level to try next, and why: up after mostly winning, down after mostly losing.
    pub fn advice(&self, levels: &[String]) -> (usize, String) {
        let Some(&LevelResult { level, .. }) = self.0.first() else {
            return (
                1.min(levels.len() - 1),
                "No two-player game against the computer is finished yet.".to_owned(),
            );
        };
        let recent: Vec<_> = self.at(level).take(RECENT).collect();
        let balance: isize = recent.iter().map(|&result| result as isize).sum();
        let next = match balance {
            2.. => (level + 1).min(levels.len() - 1),
            ..=-3 => level.saturating_sub(1),
            _ => level,
        };
        let [won, lost] = [Ordering::Greater, Ordering::Less]
            .map(|wanted| recent.iter().filter(|&&result| result == wanted).count());
        (next, format!("Lately you have won {won} and lost {lost} against {}.", levels[level]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next_level(newest_first: &[(usize, i32)]) -> usize {
        let standings = newest_first
            .iter()
            .map(|&(level, result)| LevelResult { level, result: result.cmp(&0) });
        Tally(standings.collect()).advice(&["a", "b", "c"].map(String::from)).0
    }

    #[test]
    fn the_advice_follows_the_latest_games_at_the_latest_level() {
        assert_eq!(next_level(&[]), 1);
        assert_eq!(next_level(&[(1, 1)]), 1);
        assert_eq!(next_level(&[(1, 1), (0, -1), (1, 1)]), 2);
        assert_eq!(next_level(&[(1, -1); 2]), 1);
        assert_eq!(next_level(&[[(1, -1); 4].as_slice(), &[(1, 1); 20]].concat()), 0);
        assert_eq!([next_level(&[(2, 1); 3]), next_level(&[(0, -1); 3])], [2, 0]);
    }
}
