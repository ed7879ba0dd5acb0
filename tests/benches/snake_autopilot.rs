//! How many steps and how much time the autopilot takes to fill a board, on one core.
//!
//! `cargo bench --bench snake_autopilot [-- PEER]`, where `PEER` is the program of twanvl/snake.

use std::process::Command;
use std::time::{Duration, Instant};

use gameboard::games::snake::{Autopilot, Rules, Size, Snake};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

/// Width, height, obstacles and games. 39x19 with 9 obstacles is the first game in a window of
/// 80x24, and 99x55 the largest board in one of 200x60.
const BOARDS: [(u16, u16, usize, u32); 5] =
    [(10, 10, 0, 1000), (30, 30, 0, 20), (39, 19, 0, 10), (39, 19, 9, 10), (99, 55, 0, 1)];

#[derive(Default)]
struct Totals {
    steps: usize,
    time: Duration,
    filled: f64,
    slowest_step: Duration,
}

fn main() {
    let peer = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    println!(" board obstacles games  mean steps  filled  ms a game  slowest step, ms");
    for (width, height, obstacles, games) in BOARDS {
        let size = Size::new(width, height).unwrap();
        let mut totals = Totals::default();
        (0..games).for_each(|seed| measure(size, obstacles, seed.into(), &mut totals));
        let mean = |total: f64| total / f64::from(games);
        println!(
            "{:>6} {obstacles:>9} {games:>5} {:>11.0} {:>6.1}% {:>10.1} {:>17.2}",
            size.to_string(),
            mean(totals.steps as f64),
            mean(totals.filled * 100.0),
            mean(totals.time.as_secs_f64() * 1e3),
            totals.slowest_step.as_secs_f64() * 1e3,
        );
        if let Some(peer) = peer.as_deref().filter(|_| width == height) {
            let start = Instant::now();
            let steps = peer_steps(peer, width, games);
            let time = mean(start.elapsed().as_secs_f64() * 1e3);
            println!("{:>16} {games:>5} {steps:>11.0} {time:>18.1}", "cell-variant");
        }
    }
}

/// Plays the same game twice. The faster of each step's two times is free of interruptions.
fn measure(size: Size, obstacles: usize, seed: u64, totals: &mut Totals) {
    let start = Instant::now();
    let (snake, times) = play(size, obstacles, seed);
    totals.time += start.elapsed();
    totals.steps += times.len();
    totals.filled += snake.length() as f64 / snake.winning_length() as f64;
    let steady = times.into_iter().zip(play(size, obstacles, seed).1).map(|(a, b)| a.min(b));
    totals.slowest_step = steady.fold(totals.slowest_step, Duration::max);
}

/// The snake at the end of a game, and how long each step took to choose.
fn play(size: Size, obstacles: usize, seed: u64) -> (Snake, Vec<Duration>) {
    let mut snake = Snake::new(Rules::new(size));
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut free_cell = |snake: &Snake| *snake.free_cells().choose(&mut dice).unwrap();
    while snake.obstacles().len() < obstacles {
        let _ = snake.place_obstacle(free_cell(&snake));
    }
    let (mut autopilot, mut times) = (Autopilot::new(&snake), Vec::new());
    while snake.ending().is_none() && !autopilot.is_stuck() {
        if snake.wants_food() {
            snake.place_food(free_cell(&snake)).unwrap();
        }
        let start = Instant::now();
        let direction = autopilot.steer(&snake);
        times.push(start.elapsed());
        snake.step(direction);
    }
    (snake, times)
}

fn peer_steps(peer: &str, side: u16, games: u32) -> f64 {
    let arguments = format!("cell-variant --quiet --threads 1 --size {side} --n {games}");
    let output = Command::new(peer).args(arguments.split(' ')).output().expect("the peer runs");
    let text = String::from_utf8_lossy(&output.stdout);
    let mean = text.split_once("mean ").and_then(|(_, rest)| rest.split(',').next()?.parse().ok());
    mean.unwrap_or_else(|| panic!("the peer printed no mean:\n{text}"))
}
