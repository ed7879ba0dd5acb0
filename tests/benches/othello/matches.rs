//! Series of games between two players.

use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use gameboard::games::othello::search::{Engine, Level};
use gameboard::games::othello::{Color, Position, Square};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::{IteratorRandom, SliceRandom};

#[derive(Clone)]
pub struct Game {
    pub position: Position,
    /// Without the passes.
    pub moves: Vec<(Color, Square)>,
    pub seed: u64,
}

impl Game {
    pub fn new(seed: u64) -> Self {
        Self { position: Position::START, moves: Vec::new(), seed }
    }

    /// Also makes the pass that the move may force.
    pub fn play(&mut self, square: Square) {
        self.moves.push((self.position.turn(), square));
        self.position.play(square).unwrap();
        let _ = self.position.pass();
    }
}

pub trait Player {
    fn name(&self) -> String;
    fn choose(&mut self, game: &Game) -> Square;
}

pub struct Ours {
    engine: Engine,
    level: Level,
    move_time: Duration,
}

impl Ours {
    pub fn new(level: Level, move_time: Duration, threads: usize) -> Self {
        Self { engine: Engine::new(threads), level, move_time }
    }
}

impl Player for Ours {
    fn name(&self) -> String {
        format!("level {}", self.level.number())
    }

    fn choose(&mut self, game: &Game) -> Square {
        let stop = AtomicBool::new(false);
        self.engine
            .choose(&game.position, self.level, self.move_time, game.seed, &stop)
            .unwrap()
            .square
    }
}

pub struct Greedy;

impl Player for Greedy {
    fn name(&self) -> String {
        "most flips".into()
    }

    fn choose(&mut self, game: &Game) -> Square {
        let mut squares: Vec<_> = game.position.legal_moves().collect();
        squares.shuffle(&mut SmallRng::seed_from_u64(64 * game.seed + game.moves.len() as u64));
        squares.into_iter().max_by_key(|&square| game.position.flips(square).len()).unwrap()
    }
}

pub struct Match {
    openings: Vec<Game>,
}

impl Match {
    pub fn new(file: Option<&Path>, games: usize, seed: u64) -> Self {
        let mut rng = SmallRng::seed_from_u64(seed);
        let text = file.map(|file| fs::read_to_string(file).unwrap());
        let mut lines: Vec<_> = text.iter().flat_map(|text| text.lines()).collect();
        lines.shuffle(&mut rng);
        let opening = |number: usize| {
            let mut game = Game::new(seed << 32 | number as u64);
            if let Some(line) = lines.get(number % lines.len().max(1)) {
                (0..line.len() / 2).for_each(|at| game.play(line[2 * at..][..2].parse().unwrap()));
            } else {
                (0..6)
                    .for_each(|_| game.play(game.position.legal_moves().choose(&mut rng).unwrap()));
            }
            game
        };
        Self { openings: (0..games.div_ceil(2)).map(opening).collect() }
    }

    /// Prints the result for `first`.
    pub fn play(&self, first: &mut dyn Player, second: &mut dyn Player) {
        let (mut margins, mut times) = (Vec::new(), [Vec::new(), Vec::new()]);
        for (opening, color) in
            self.openings.iter().flat_map(|game| Color::ALL.map(|color| (game, color)))
        {
            let mut game = opening.clone();
            while !game.position.is_over() {
                let (is_first, start) = (game.position.turn() == color, Instant::now());
                let square = if is_first { first.choose(&game) } else { second.choose(&game) };
                times[usize::from(!is_first)].push(start.elapsed().as_secs_f64() * 1e3);
                game.play(square);
            }
            let discs = |color| game.position.discs(color).len() as i32;
            margins.push(discs(color) - discs(!color));
        }
        let [won, drawn, lost] =
            [1, 0, -1].map(|sign| margins.iter().filter(|margin| margin.signum() == sign).count());
        let games = margins.len() as f64;
        println!(
            "{} against {}: {:.1}% of the points (won {won}, drew {drawn}, lost {lost}), {:+.1} discs a game",
            first.name(),
            second.name(),
            (won as f64 + drawn as f64 / 2.0) / games * 100.0,
            f64::from(margins.iter().sum::<i32>()) / games,
        );
        let [ours, theirs] = times.map(|times| {
            let mean = times.iter().sum::<f64>() / times.len() as f64;
            format!("{mean:.1} ms (at most {:.1})", times.into_iter().fold(0.0, f64::max))
        });
        println!("    a move took {ours} against {theirs}");
    }
}
