//! Games on the bare rules, with the turns of the first player timed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gameboard::games::warzone::{Map, Match, Strategy};

use crate::plans::{self, Plan};

const TURNS: u32 = 200;
const FIRST_SEED: u64 = 1 << 40;

pub const EXPERT: Player = Player::Computer(Strategy::Expert);
pub const AGGRESSIVE: Player = Player::Computer(Strategy::Aggressive);

#[derive(Clone, Copy)]
pub enum Player {
    Computer(Strategy),
    Simple(Plan),
}

#[derive(Default)]
pub struct Results {
    games: u32,
    wins: u32,
    draws: u32,
    pub turns: Vec<Duration>,
}

impl Results {
    /// Plays so many games on each map. The deal shuffles the turn order.
    pub fn of(maps: &[Arc<Map>], players: &[Player], games: usize) -> Self {
        let mut results = Self::default();
        let maps = maps.iter().flat_map(|map| std::iter::repeat_n(map, games));
        for (map, seed) in maps.zip(FIRST_SEED..) {
            results.play(map, players, seed);
        }
        results
    }

    /// By the first player, in percent.
    pub fn won(&self) -> f64 {
        100.0 * f64::from(self.wins) / f64::from(self.games)
    }

    pub fn ended(&self) -> f64 {
        100.0 * f64::from(self.games - self.draws) / f64::from(self.games)
    }

    fn play(&mut self, map: &Arc<Map>, players: &[Player], seed: u64) {
        let mut game = Match::new(Arc::clone(map), players.len(), seed).unwrap();
        while game.winner().is_none() && game.turn() <= TURNS {
            for player in game.players() {
                let start = Instant::now();
                let orders = match players[player.index()] {
                    Player::Computer(strategy) => game.plan(player, strategy),
                    Player::Simple(plan) => plans::orders(plan, &game.view(player)),
                };
                self.turns.extend((player.index() == 0).then(|| start.elapsed()));
                for order in orders {
                    // A simple plan may play a card twice, and then loses that order.
                    let _ = game.issue(player, order);
                }
            }
            game.end_turn();
        }
        self.games += 1;
        self.wins += u32::from(game.winner().is_some_and(|winner| winner.index() == 0));
        self.draws += u32::from(game.winner().is_none());
    }
}
