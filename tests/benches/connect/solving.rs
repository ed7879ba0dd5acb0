//! Times the solver, alone or beside other programs.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use gameboard::games::connect::{Board, Position, Rules, Solver};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Dice;

use super::sparring::{after, take_and_block};
use super::{CPU_TIME, spread, timed};

pub fn set(path: &Path, count: usize, threads: &[usize], peers: &[PathBuf]) {
    let text = std::fs::read_to_string(path).unwrap();
    let cases: Vec<_> = text.lines().take(count).filter_map(|line| line.split_once(' ')).collect();
    let mean = |seconds: f64| Duration::from_secs_f64(seconds / cases.len() as f64);
    println!("{}, {} positions", path.display(), cases.len());
    for &threads in threads {
        let mut solver = Solver::new().with_book(false).with_threads(threads);
        let mut seconds = Vec::new();
        for (moves, score) in &cases {
            let position = moves.parse().unwrap();
            solver.clear();
            assert_eq!(timed(&mut seconds, || solver.solve(&position)).to_string(), *score);
        }
        let nodes = solver.nodes() / cases.len() as u64;
        println!("{:>10.2?}  threads: {threads}, nodes: {nodes}", mean(seconds.iter().sum()));
    }
    for peer in peers {
        println!("{:>10.2?}  {}", mean(peer_seconds(peer, &cases)), peer.display());
    }
}

fn peer_seconds(peer: &Path, cases: &[(&str, &str)]) -> f64 {
    let mut input = tempfile::tempfile().unwrap();
    cases.iter().for_each(|(moves, _)| writeln!(input, "{moves}").unwrap());
    input.rewind().unwrap();
    let clock = CPU_TIME.load(Relaxed).then_some("--cpu-time");
    let output = Command::new(peer).args(clock).stdin(input).output().unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    let (scores, seconds): (Vec<_>, Vec<_>) =
        output.lines().filter_map(|line| line.split_once(' ')).unzip();
    assert_eq!(scores, cases.iter().map(|case| case.1).collect::<Vec<_>>());
    seconds.iter().map(|seconds| seconds.parse::<f64>().unwrap()).sum()
}

/// Eight discs is the worst case, as the book then has none of the columns.
pub fn analysis(count: usize, seed: u64) {
    let dice = &mut Dice::seed_from_u64(seed);
    let (mut solver, mut seconds) = (Solver::new(), Vec::new());
    while seconds.len() < count {
        let board = (0..8).try_fold(Board::new(Rules::CLASSIC), |board, _| {
            Some(after(board, take_and_block(&board, 1, dice)))
                .filter(|next| next.outcome().is_none())
        });
        if let Some(position) = board.and_then(|board| Position::try_from(&board).ok()) {
            solver.clear();
            timed(&mut seconds, || {
                solver.score_columns(&position, &AtomicBool::new(false)).unwrap()
            });
        }
    }
    println!("analysis at eight discs from a cold table: {}", spread(seconds));
}
