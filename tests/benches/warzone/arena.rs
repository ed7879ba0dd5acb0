//! Games on the bare rules, with the turns of the first player timed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gameboard::games::warzone::{Map, Match, Order, PlayerId, Rules, Strategy};

use crate::plans::{self, Plan};

pub const TURNS: u32 = 200;
const FIRST_SEED: u64 = 1 << 40;

pub const EXPERT: Player = Player::Computer(Strategy::Expert);
pub const AGGRESSIVE: Player = Player::Computer(Strategy::Aggressive);

#[derive(Clone, Copy)]
pub enum Player {
    Computer(Strategy),
    Simple(Plan),
}

pub struct Game {
    pub winner: Option<PlayerId>,
    /// Who gets an offer that everyone ranks first, if there are picks.
    pub first_picker: Option<PlayerId>,
    pub turns: u32,
    /// The length of the longest list of turn 1.
    pub opening_orders: usize,
}

#[derive(Default)]
pub struct Results {
    pub games: Vec<Game>,
    pub times: Vec<Duration>,
}

impl Results {
    /// Plays so many games on each map. The deal shuffles the turn order.
    pub fn of(maps: &[Arc<Map>], rules: Rules, players: &[Player], games: usize) -> Self {
        let mut results = Self::default();
        let maps = maps.iter().flat_map(|map| std::iter::repeat_n(map, games));
        for (map, seed) in maps.zip(FIRST_SEED..) {
            results.play(
                Match::with_rules(Arc::clone(map), players.len(), rules, seed).unwrap(),
                players,
            );
        }
        results
    }

    /// By the first player, in percent. An undecided game counts against it.
    pub fn won(&self) -> f64 {
        self.percent(|game| game.winner.is_some_and(|winner| winner.index() == 0))
    }

    pub fn ended(&self) -> f64 {
        self.percent(|game| game.winner.is_some())
    }

    pub fn percent(&self, counts: impl Fn(&Game) -> bool) -> f64 {
        100.0 * self.games.iter().filter(|game| counts(game)).count() as f64
            / self.games.len() as f64
    }

    fn play(&mut self, mut game: Match, players: &[Player]) {
        let (first_picker, mut opening_orders) = (first_picker(game.clone()), 0);
        while game.winner().is_none() && game.turn() <= TURNS {
            for player in game.players() {
                let start = Instant::now();
                let orders = match players[player.index()] {
                    Player::Computer(strategy) => game.plan(player, strategy),
                    Player::Simple(plan) => plans::orders(plan, &game.view(player)),
                };
                self.times.extend((player.index() == 0).then(|| start.elapsed()));
                if game.turn() == 1 {
                    opening_orders = opening_orders.max(orders.len());
                }
                for order in orders {
                    // A simple plan may play a card twice, and then loses that order.
                    let _ = game.issue(player, order);
                }
            }
            game.end_turn();
        }
        self.games.push(Game {
            winner: game.winner(),
            first_picker,
            turns: game.turn(),
            opening_orders,
        });
    }
}

fn first_picker(mut game: Match) -> Option<PlayerId> {
    let anyone = game.players().next()?;
    let &offer = game.view(anyone).offers().first()?;
    for player in game.players() {
        game.issue(player, Order::Pick(offer)).unwrap();
    }
    game.end_turn();
    game.players().find(|&player| game.view(player).owns(offer))
}
