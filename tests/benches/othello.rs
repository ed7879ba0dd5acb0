//! The speed and the strength of the Othello engine.
//!
//! `cargo bench --bench othello -- --help` lists the measurements.

#[path = "othello/clock.rs"]
mod clock;
#[path = "othello/matches.rs"]
mod matches;
#[path = "othello/peers.rs"]
mod peers;
#[path = "othello/solving.rs"]
mod solving;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, Subcommand};
use gameboard::games::othello::search::Level;
use matches::{EqualTime, Greedy, Match, Ours};

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    measurement: Option<Measurement>,
    /// Each opening is played with both colours
    #[arg(long, global = true, default_value_t = 200)]
    games: usize,
    /// A file of move strings. Without it, games open with six random moves
    #[arg(long, global = true)]
    openings: Option<PathBuf>,
    /// In milliseconds
    #[arg(long, global = true, default_value_t = 100)]
    move_time: u64,
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
    /// Cargo passes this
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Measurement {
    /// The time to solve positions, each checked against its score in the file
    Solve {
        /// Files in .obf format
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Leave out so many positions at the start
        #[arg(long, default_value_t = 0)]
        skip: usize,
        /// Stop after so many positions
        #[arg(long)]
        take: Option<usize>,
        #[arg(long, default_values_t = [1])]
        threads: Vec<usize>,
        /// The path of scrzebra, with its coefficients beside it
        #[arg(long)]
        zebra: Option<PathBuf>,
    },
    /// Each level against the one below, and level 1 against a player that flips the most discs
    Levels {
        #[arg(default_values_t = 1..=10, value_parser = clap::value_parser!(u8).range(1..=10))]
        levels: Vec<u8>,
    },
    /// The top level against GRhino
    Grhino {
        /// The path of gtp-rhino
        program: PathBuf,
        #[arg(long, default_value_t = 4)]
        level: u8,
    },
    /// The top level against NTest, which cannot be given a time
    Ntest {
        /// The path of ntest, with its parameters and coefficients beside it
        program: PathBuf,
        #[arg(long)]
        depth: u8,
        /// Use as much processor time as NTest does, on a clock for each game (Linux only)
        #[arg(long)]
        equal_time: bool,
    },
    /// The longest move, the longest wait for a stop, and the memory used
    Clock {
        #[arg(long, default_value_t = 1)]
        threads: usize,
    },
}

fn main() {
    let Arguments { measurement, games, openings, move_time, seed, .. } = Arguments::parse();
    let move_time = Duration::from_millis(move_time);
    let series = Match::new(openings.as_deref(), games, seed);
    let ours = |level| Ours::new(level, move_time, 1);
    match measurement.unwrap_or(Measurement::Clock { threads: 1 }) {
        Measurement::Solve { files, skip, take, threads, zebra } => {
            let problems = files.iter().flat_map(|file| solving::read(file));
            let problems: Vec<_> = problems.skip(skip).take(take.unwrap_or(usize::MAX)).collect();
            threads.into_iter().for_each(|threads| solving::ours(&problems, threads));
            if let Some(program) = zebra {
                solving::zebra(&problems, &program);
            }
        }
        Measurement::Levels { levels } => {
            for level in levels.into_iter().filter_map(Level::new) {
                match Level::new(level.number() - 1) {
                    Some(below) => series.play(&mut ours(level), &mut ours(below)),
                    None => series.play(&mut ours(level), &mut Greedy),
                }
            }
        }
        Measurement::Grhino { program, level } => {
            series.play(&mut ours(Level::TOP), &mut peers::Grhino::new(&program, level));
        }
        Measurement::Ntest { program, depth, equal_time } => {
            let ntest = &mut peers::Ntest::new(&program, depth);
            match equal_time {
                true => series.play(&mut EqualTime::new(move_time), ntest),
                false => series.play(&mut ours(Level::TOP), ntest),
            }
        }
        Measurement::Clock { threads } => clock::measure(move_time, threads),
    }
}
