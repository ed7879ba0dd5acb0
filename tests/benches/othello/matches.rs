//! Series of games between two players.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};
use std::{fmt, fs};

use cpu_time::ProcessTime;
use gameboard::games::othello::search::{Engine, Level, TimeLeft};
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

/// The time that a player's moves have taken.
#[derive(Default)]
pub struct Usage {
    moves: u32,
    elapsed: Duration,
    longest: Duration,
    processor: Duration,
}

impl Usage {
    fn choose(&mut self, player: &mut dyn Player, game: &Game) -> Square {
        let (processor, start) = (player.processor_time(), Instant::now());
        let square = player.choose(game);
        let elapsed = start.elapsed();
        self.moves += 1;
        self.elapsed += elapsed;
        self.longest = self.longest.max(elapsed);
        self.processor += player.processor_time() - processor;
        square
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [elapsed, processor] =
            [self.elapsed, self.processor].map(|all| all / self.moves.max(1));
        let longest = self.longest;
        write!(f, "{elapsed:.1?} a move (at most {longest:.1?}), {processor:.1?} of processor time")
    }
}

pub trait Player {
    fn name(&self) -> String;
    fn choose(&mut self, game: &Game) -> Square;

    /// The processor time so far of the process that it runs in.
    fn processor_time(&self) -> Duration {
        ProcessTime::now().as_duration()
    }

    /// Called before each game, with the time that each side has used in `games` earlier ones.
    fn prepare(&mut self, _games: usize, _own: &Usage, _other: &Usage) {}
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

/// The top level, on a clock that keeps its processor time equal to its opponent's.
pub struct EqualTime {
    engine: Engine,
    remaining: Duration,
}

impl EqualTime {
    /// About how many moves a side makes after a short opening.
    const MOVES: u32 = 26;

    /// `move_time` serves for the first game, when the opponent's is not yet known.
    pub fn new(move_time: Duration) -> Self {
        Self { engine: Engine::new(1), remaining: move_time * Self::MOVES }
    }
}

impl Player for EqualTime {
    fn name(&self) -> String {
        "level 10 at equal time".into()
    }

    /// The clock is set to the opponent's mean for a game, and makes up for any difference so far.
    fn prepare(&mut self, games: usize, own: &Usage, other: &Usage) {
        if games > 0 {
            let mean = other.processor / games as u32;
            let due = (mean + other.processor).saturating_sub(own.processor);
            // On a busy machine the processor gives less time than passes.
            let slowdown = own.elapsed.div_duration_f64(own.processor);
            self.remaining = due.clamp(mean / 2, mean * 3 / 2).mul_f64(slowdown);
        }
    }

    fn choose(&mut self, game: &Game) -> Square {
        let time = TimeLeft { remaining: self.remaining, increment: Duration::ZERO };
        let (stop, start) = (AtomicBool::new(false), Instant::now());
        let best = self.engine.choose_on_clock(&game.position, Level::TOP, time, game.seed, &stop);
        self.remaining = self.remaining.saturating_sub(start.elapsed());
        best.unwrap().square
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
        let mut margins = Vec::new();
        let (mut first_usage, mut second_usage) = (Usage::default(), Usage::default());
        for (opening, color) in
            self.openings.iter().flat_map(|game| Color::ALL.map(|color| (game, color)))
        {
            let mut game = opening.clone();
            first.prepare(margins.len(), &first_usage, &second_usage);
            while !game.position.is_over() {
                let square = match game.position.turn() == color {
                    true => first_usage.choose(first, &game),
                    false => second_usage.choose(second, &game),
                };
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
        println!("    {}: {first_usage}", first.name());
        println!("    {}: {second_usage}", second.name());
    }
}
