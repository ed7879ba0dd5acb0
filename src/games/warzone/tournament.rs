//! Computer players against each other, on the bare rules: no text, no record, and every core.

mod args;
mod console;
mod error;
mod standings;

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::ProgressBar;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use serde::Serialize;

pub use args::TournamentArgs;
pub use console::ConsoleTournament;
pub use error::TournamentError;
pub use standings::Standings;

use super::computer::Strategy;
use super::map::Map;
use super::rules::{Rules, StartCounts, War};
use crate::session::Dice;
use error::MapError;

/// Games are played and handed over this many at a time, so memory does not grow with their number.
const BATCH: u64 = 1024;

pub struct Tournament {
    /// Each with the name that it was given by.
    maps: Vec<(String, MapSetup)>,
    players: Vec<Strategy>,
    rules: Rules,
    /// On each map.
    games: u64,
    turns: u32,
    seed: u64,
}

/// A map, and what the rules come to on it.
struct MapSetup {
    map: Arc<Map>,
    counts: StartCounts,
}

/// How one game ended.
pub struct GameResult {
    map: usize,
    /// Counted from 0 on each map.
    game: u64,
    winner: Option<Strategy>,
    turns: u32,
}

/// What another thread can see of a tournament, and do to it.
pub struct Progress {
    /// Its position is the number of finished games.
    pub bar: ProgressBar,
    stopped: AtomicBool,
}

impl Progress {
    pub fn shown_by(bar: ProgressBar) -> Self {
        Self { bar, stopped: AtomicBool::new(false) }
    }

    /// Abandons the games that are not finished, within a turn.
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }
}

impl Default for Progress {
    fn default() -> Self {
        Self::shown_by(ProgressBar::hidden())
    }
}

impl Tournament {
    /// Loads every map, looking in `folder` too, or says what is wrong with each bad one.
    pub fn new(
        args: &TournamentArgs,
        players: Vec<Strategy>,
        rules: Rules,
        seed: u64,
        folder: Option<&Path>,
    ) -> Result<Self, Vec<MapError>> {
        let maps = args.load_maps(players.len(), &rules, folder)?;
        Ok(Self { maps, players, rules, games: args.games.into(), turns: args.turns, seed })
    }

    /// The number of games on all maps together.
    pub fn len(&self) -> u64 {
        self.maps.len() as u64 * self.games
    }

    /// Plays every game and gives `take` the outcomes, in order.
    pub fn play(
        &self,
        progress: &Progress,
        mut take: impl FnMut(&[GameResult]) -> io::Result<()>,
    ) -> io::Result<()> {
        // Threads of its own, so that no other tab's search waits behind a batch.
        let threads = rayon::ThreadPoolBuilder::new().build().map_err(io::Error::other)?;
        let first_seed: u64 = Dice::seed_from_u64(self.seed).random();
        let play = |number: u64| {
            let (map, game) = ((number / self.games) as usize, number % self.games);
            let mut dice = Dice::seed_from_u64(first_seed.wrapping_add(number));
            let war = self.play_game(&self.maps[map].1, &mut dice, progress)?;
            progress.bar.inc(1);
            let winner = (war.is_decided() || war.is_last_turn() && !war.is_drawn())
                .then(|| self.players[war.leader().index()]);
            Some(GameResult { map, game, winner, turns: war.turn() })
        };
        let starts = (0..self.len()).step_by(BATCH as usize);
        for start in starts.take_while(|_| !progress.is_stopped()) {
            let batch = Vec::from_iter(start..self.len().min(start + BATCH));
            // One game a task, as some take a hundred times as long as others.
            let games = batch.into_par_iter().with_max_len(1).filter_map(play);
            take(&threads.install(|| games.collect::<Vec<_>>()))?;
        }
        Ok(())
    }

    /// A game as it stands when it is won or out of turns; nothing if it was stopped.
    fn play_game(&self, setup: &MapSetup, dice: &mut Dice, progress: &Progress) -> Option<War> {
        let Ok(mut war) = War::start(Arc::clone(&setup.map), self.rules, setup.counts, dice);
        while !progress.is_stopped() {
            war.play_orders(dice, |view, dice| self.players[view.player.index()].plan(view, dice));
            if war.is_decided() || war.is_last_turn() || war.turn() == self.turns {
                return Some(war);
            }
            let Ok(()) = war.next_turn(dice, |_, _| ());
        }
        None
    }

    /// One game, for `--json`.
    pub fn object(&self, outcome: &GameResult) -> impl Serialize {
        #[derive(Serialize)]
        struct Object<'a> {
            map: &'a str,
            game: u64,
            winner: Option<&'a str>,
            turns: u32,
        }
        let &GameResult { map, game, winner, turns } = outcome;
        Object { map: &self.maps[map].0, game: game + 1, winner: winner.map(Strategy::name), turns }
    }
}
