//! Computer players and bots against each other, on the bare rules: no text, no record, and every core.

mod args;
mod console;
mod error;
mod lineup;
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
pub use lineup::{BotArgs, Lineup, strategy};
pub use standings::Standings;

use super::map::Map;
use super::rules::{Rules, StartCounts, War};
use super::warlight::Referee;
use crate::output::complain;
use crate::session::Dice;
use error::MapError;
use lineup::Entrant;

/// Games are played and handed over this many at a time, so memory does not grow with their number.
const BATCH: u64 = 1024;

pub struct Tournament {
    /// Each with the name that it was given by.
    maps: Vec<(String, MapSetup)>,
    lineup: Lineup,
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
    winner: Option<Entrant>,
    is_forfeit: bool,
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
        lineup: Lineup,
        rules: Rules,
        seed: u64,
        folder: Option<&Path>,
    ) -> Result<Self, Vec<MapError>> {
        let maps = args.load_maps(lineup.seats.len(), &rules, folder)?;
        let turns = args.turns.unwrap_or(u32::MAX);
        Ok(Self { maps, lineup, rules, games: args.games.into(), turns, seed })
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
            let result = self.play_game(map, game, &mut dice, progress).transpose()?;
            progress.bar.inc(1);
            Some(result)
        };
        let starts = (0..self.len()).step_by(BATCH as usize);
        for start in starts.take_while(|_| !progress.is_stopped()) {
            let batch = Vec::from_iter(start..self.len().min(start + BATCH));
            // One game a task, as some take a hundred times as long as others.
            let games = batch.into_par_iter().with_max_len(1).filter_map(play);
            take(&threads.install(|| games.collect::<io::Result<Vec<_>>>())?)?;
        }
        Ok(())
    }

    /// Nothing if it was stopped, and an error if a program cannot be started.
    fn play_game(
        &self,
        map: usize,
        game: u64,
        dice: &mut Dice,
        progress: &Progress,
    ) -> io::Result<Option<GameResult>> {
        let ((name, setup), lineup) = (&self.maps[map], &self.lineup);
        let Ok(mut war) = War::start(Arc::clone(&setup.map), self.rules, setup.counts, dice);
        let warn = |fault: String| {
            progress.bar.suspend(|| complain(&format!("{name}, game {}, {fault}", game + 1)));
        };
        let last_turn = war.turn_limit().map_or(self.turns, |limit| limit.min(self.turns));
        let mut referee =
            Referee::start(&war, &lineup.contestants(), last_turn, lineup.time_bank, &warn)?;
        while !progress.is_stopped() {
            let forfeit = referee.play_orders(&mut war, dice).err();
            let winner = match forfeit {
                Some(loser) => war.survivors().find(|&player| player != loser),
                None if war.is_drawn() => None,
                None if war.is_decided() || war.is_last_turn() => Some(war.leader()),
                None if war.turn() == last_turn => None,
                None => {
                    let Ok(()) = war.next_turn(dice, |_, _| ());
                    continue;
                }
            };
            let winner = winner.map(|player| lineup.seats[player.index()]);
            let (turns, is_forfeit) = (war.turn(), forfeit.is_some());
            return Ok(Some(GameResult { map, game, winner, is_forfeit, turns }));
        }
        Ok(None)
    }

    /// One game, for `--json`.
    pub fn object(&self, outcome: &GameResult) -> impl Serialize {
        #[derive(Serialize)]
        struct Object<'a> {
            map: &'a str,
            game: u64,
            winner: Option<&'a str>,
            turns: u32,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            forfeit: bool,
        }
        let &GameResult { map, game, winner, is_forfeit: forfeit, turns } = outcome;
        let winner = winner.map(|entrant| self.lineup.name(entrant));
        Object { map: &self.maps[map].0, game: game + 1, winner, turns, forfeit }
    }
}
