//! Games on the bare rules, with the turns of the first player timed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::SeedableRng;

use crate::games::warzone::computer::Strategy;
use crate::games::warzone::map::Map;
use crate::games::warzone::rules::War;
use crate::plans::{self, Plan};
use crate::session::Dice;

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
            results.play(map, players, &mut Dice::seed_from_u64(seed));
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

    fn play(&mut self, map: &Arc<Map>, players: &[Player], dice: &mut Dice) {
        let Ok(mut war) = War::deal(Arc::clone(map), players.len(), dice);
        while !war.is_decided() && war.turn() <= TURNS {
            war.play_orders(dice, |view, dice| {
                let (seat, start) = (view.player.index(), Instant::now());
                let orders = match players[seat] {
                    Player::Computer(strategy) => strategy.plan(view, dice),
                    Player::Simple(plan) => plans::orders(plan, view),
                };
                self.turns.extend((seat == 0).then(|| start.elapsed()));
                orders
            });
            let Ok(()) = war.next_turn(dice, |_, _| ());
        }
        self.games += 1;
        self.wins += u32::from(war.is_decided() && war.leader().index() == 0);
        self.draws += u32::from(!war.is_decided());
    }
}
