//! Wins, draws and losses at each level of one game, and the level to try next.

use crate::plugin::{LevelResult, PlayerResult};

/// How many of the latest games at a level decide the advice.
const RECENT_GAMES: usize = 5;
/// The wins over losses that lead a level up, and the losses over wins that lead a level down.
const MARGIN_TO_GO_UP: usize = 2;
const MARGIN_TO_GO_DOWN: usize = 3;

/// A game's results, newest first.
#[derive(Clone, Debug, Default)]
pub struct ResultHistory(pub Vec<LevelResult>);

/// How some games ended.
#[derive(Clone, Copy, Debug, Default)]
pub struct ResultCounts {
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
}

/// The level to try next, and why.
pub struct Advice {
    pub level: usize,
    pub reason: String,
}

impl ResultHistory {
    pub fn counts(&self, level: usize) -> ResultCounts {
        self.count_latest(level, usize::MAX)
    }

    fn count_latest(&self, level: usize, games: usize) -> ResultCounts {
        let mut counts = ResultCounts::default();
        for game in self.0.iter().filter(|game| game.level == level).take(games) {
            match game.result {
                PlayerResult::Win => counts.won += 1,
                PlayerResult::Draw => counts.drawn += 1,
                PlayerResult::Loss => counts.lost += 1,
            }
        }
        counts
    }

    /// Goes by the latest games at the level that was played last.
    pub fn advice(&self, level_names: &[String]) -> Advice {
        let top = level_names.len() - 1;
        let Some(&LevelResult { level, .. }) = self.0.first() else {
            let reason = "No two-player game against the computer is finished yet.".to_owned();
            return Advice { level: top.min(1), reason };
        };
        let ResultCounts { won, lost, .. } = self.count_latest(level, RECENT_GAMES);
        let next = if won >= lost + MARGIN_TO_GO_UP {
            top.min(level + 1)
        } else if lost >= won + MARGIN_TO_GO_DOWN {
            level.saturating_sub(1)
        } else {
            level
        };
        let name = &level_names[level];
        let reason = format!("Lately you have won {won} and lost {lost} against {name}.");
        Advice { level: next, reason }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use PlayerResult::{Loss, Win};

    fn next_level(newest_first: &[(usize, PlayerResult)]) -> usize {
        let results = newest_first.iter().map(|&(level, result)| LevelResult { level, result });
        ResultHistory(results.collect()).advice(&["a", "b", "c"].map(String::from)).level
    }

    #[test]
    fn the_advice_follows_the_latest_games_at_the_latest_level() {
        assert_eq!(next_level(&[]), 1);
        assert_eq!(next_level(&[(1, Win)]), 1);
        assert_eq!(next_level(&[(1, Win), (0, Loss), (1, Win)]), 2);
        assert_eq!(next_level(&[(1, Loss); 2]), 1);
        assert_eq!(next_level(&[[(1, Loss); 4].as_slice(), &[(1, Win); 20]].concat()), 0);
        assert_eq!([next_level(&[(2, Win); 3]), next_level(&[(0, Loss); 3])], [2, 0]);
    }
}
