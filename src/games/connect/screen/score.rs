//! The running score of a match. It lasts until a game ends between other players or by other rules.

use super::super::game::ConnectGame;
use super::super::rules::MAX_PLAYERS;
use super::super::setup::Colour;
use crate::screen::Context;
use crate::text::words;

const STORE_KEY: &str = "connect-tally";
const DRAWS: usize = MAX_PLAYERS;

/// Wins and draws between one line-up of players.
pub struct MatchScore {
    line_up: String,
    /// The wins of each colour, and then the draws.
    counts: [u32; MAX_PLAYERS + 1],
}

impl MatchScore {
    pub fn load(game: &ConnectGame, cx: &Context) -> Self {
        let line_up = game.setup.line_up();
        let counts = stored(&line_up, cx).unwrap_or_default();
        Self { counts, line_up }
    }

    pub fn wins(&self, colour: Colour) -> u32 {
        self.counts[colour as usize]
    }

    pub fn draws(&self) -> u32 {
        self.counts[DRAWS]
    }

    /// Adds a game that has just ended. Practice, such as a second try at an ending, is left out.
    pub fn count(&mut self, game: &ConnectGame, cx: &mut Context) {
        if game.setup.is_practice {
            return;
        }
        let place = game.winner().map_or(DRAWS, |colour| colour as usize);
        // Another copy of the program may have added to it.
        self.counts = stored(&self.line_up, cx).unwrap_or(self.counts);
        self.counts[place] = self.counts[place].saturating_add(1);
        let counts = self.counts.map(|count| count.to_string()).join(" ");
        if let Err(problem) = cx.store.remember(STORE_KEY, &format!("{} {counts}", self.line_up)) {
            cx.report_unsaved(&problem);
        }
    }
}

fn stored(line_up: &str, cx: &Context) -> Option<[u32; MAX_PLAYERS + 1]> {
    let line = cx.store.recall(STORE_KEY)?;
    let (whose, counts) = words::split_first(&line);
    let counts: Option<Vec<u32>> = counts.split(' ').map(|count| count.parse().ok()).collect();
    counts?.try_into().ok().filter(|_| whose == line_up)
}
