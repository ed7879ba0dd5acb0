//! The running score of a match. It lasts until a game ends between other players or by other rules.

use super::super::board::MAX_PLAYERS;
use super::super::game::ConnectGame;
use super::super::setup::Colour;
use crate::app::Context;
use crate::session::words;

const NAME: &str = "connect-tally";
const DRAWS: usize = MAX_PLAYERS;

pub struct Tally {
    line_up: String,
    /// The wins of each colour, and then the draws.
    counts: [u32; MAX_PLAYERS + 1],
    /// The count that the game in view has added to.
    latest: Option<usize>,
    /// A game that was over when it was opened has been counted before, or was played elsewhere.
    is_closed: bool,
}

impl Tally {
    pub fn load(game: &ConnectGame, cx: &Context) -> Self {
        let line_up = game.setup.line_up();
        let counts = stored(&line_up, cx).unwrap_or_default();
        Self { counts, line_up, latest: None, is_closed: game.is_over() }
    }

    pub fn wins(&self, colour: Colour) -> u32 {
        self.counts[colour as usize]
    }

    pub fn draws(&self) -> u32 {
        self.counts[DRAWS]
    }

    /// Adds `game`, if its last move ended it.
    pub fn count(&mut self, game: &ConnectGame, cx: &mut Context) {
        if game.is_over() && !self.is_closed {
            let place = game.winner().map_or(DRAWS, |colour| colour as usize);
            self.latest = Some(place);
            self.change(place, 1, cx);
        }
    }

    /// Takes off the game in view, whose end has been undone.
    pub fn take_back(&mut self, cx: &mut Context) {
        if let Some(place) = self.latest.take() {
            self.change(place, -1, cx);
        }
    }

    fn change(&mut self, place: usize, step: i32, cx: &mut Context) {
        // Another copy of the program may have added to it.
        self.counts = stored(&self.line_up, cx).unwrap_or(self.counts);
        self.counts[place] = self.counts[place].saturating_add_signed(step);
        let counts = self.counts.map(|count| count.to_string()).join(" ");
        if let Err(problem) = cx.store.remember(NAME, &format!("{} {counts}", self.line_up)) {
            cx.report_unsaved(&problem);
        }
    }
}

fn stored(line_up: &str, cx: &Context) -> Option<[u32; MAX_PLAYERS + 1]> {
    let line = cx.store.recall(NAME)?;
    let (whose, counts) = words::split_first(&line);
    let counts: Option<Vec<u32>> = counts.split(' ').map(|count| count.parse().ok()).collect();
    counts?.try_into().ok().filter(|_| whose == line_up)
}
