//! The speed of the Connect 4 solver and the strength of the computer.
//!
//! `cargo bench --bench connect -- --help` lists the measurements.

#[path = "connect/matches.rs"]
mod matches;
#[path = "connect/solving.rs"]
mod solving;
#[path = "connect/sparring.rs"]
mod sparring;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::{Parser, Subcommand};

static CPU_TIME: AtomicBool = AtomicBool::new(false);

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    measurement: Option<Measurement>,
    /// The number of games or positions
    #[arg(long, global = true)]
    count: Option<usize>,
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
    /// Count processor time, for a busy machine; peers are given this flag too
    #[arg(long, global = true)]
    cpu_time: bool,
    /// Cargo passes this
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Measurement {
    /// Mean time a position, with no book and a cold table
    Solve {
        /// Files of lines "MOVES SCORE"
        sets: Vec<PathBuf>,
        #[arg(long, default_values_t = [1])]
        threads: Vec<usize>,
        /// A program that answers each line of moves with "SCORE SECONDS", from a cold table
        #[arg(long)]
        peer: Vec<PathBuf>,
    },
    /// The time to score all columns of the first positions beyond the book
    Analysis,
    /// Games of the perfect level as first player, with every move timed and checked
    Perfect,
    /// Each level against the one below
    Levels,
    /// How many games between medium players are drawn, by rules and size
    Draws,
    /// The time of the top level's moves on the largest grid
    Largest,
    /// Three players, four in a row: one against two of a kind
    Three {
        #[arg(long, value_enum, default_value = "perfect")]
        player: matches::Contender,
        #[arg(value_enum, required = true)]
        opponents: Vec<matches::Contender>,
    },
}

fn main() {
    let Arguments { measurement, count, seed, cpu_time, .. } = Arguments::parse();
    CPU_TIME.store(cpu_time, Relaxed);
    match measurement.unwrap_or(Measurement::Analysis) {
        Measurement::Solve { sets, threads, peer } => {
            sets.iter().for_each(|set| solving::set(set, count.unwrap_or(1000), &threads, &peer));
        }
        Measurement::Analysis => solving::analysis(count.unwrap_or(100), seed),
        Measurement::Perfect => matches::perfect(count.unwrap_or(1000), seed),
        Measurement::Levels => matches::levels(count.unwrap_or(200), seed),
        Measurement::Draws => matches::draws(count.unwrap_or(100), seed),
        Measurement::Largest => matches::largest(seed),
        Measurement::Three { player, opponents } => {
            for opponent in opponents {
                matches::three(player, opponent, count.unwrap_or(300), seed);
            }
        }
    }
}

/// The mean, the 95th percentile and the worst of some times in seconds.
fn spread(mut seconds: Vec<f64>) -> String {
    seconds.sort_by(f64::total_cmp);
    let mean = 1e3 * seconds.iter().sum::<f64>() / seconds.len() as f64;
    let at = |percent: usize| 1e3 * seconds[(seconds.len() - 1) * percent / 100];
    format!("mean {mean:.1} ms, 95% within {:.1} ms, worst {:.0} ms", at(95), at(100))
}

fn timed<T>(seconds: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let processor = CPU_TIME.load(Relaxed).then(cpu_time::ProcessTime::now);
    let start = std::time::Instant::now();
    let result = work();
    seconds.push(processor.map_or_else(|| start.elapsed(), |start| start.elapsed()).as_secs_f64());
    result
}
