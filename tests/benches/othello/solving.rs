//! The exact solver, beside Zebra's.

use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use gameboard::games::othello::search::Engine;
use gameboard::games::othello::{Color, Position, Square, Squares};

use crate::peers::{diagram, in_its_folder};

pub struct Problem {
    position: Position,
    scores: Vec<(Square, i32)>,
}

impl Problem {
    fn score(&self) -> i32 {
        self.scores.iter().map(|&(_, score)| score).max().unwrap()
    }
}

pub fn read(file: &Path) -> Vec<Problem> {
    let problem = |line: &str| {
        let discs = |letter| {
            Squares((0..64).filter(|&at| line.as_bytes()[at] == letter).map(|at| 1 << at).sum())
        };
        let turn = if line.as_bytes()[65] == b'X' { Color::Black } else { Color::White };
        let scores = line.split(';').filter_map(|field| {
            let (square, score) = field.trim().split_once(':')?;
            Some((square.parse().ok()?, score.parse().ok()?))
        });
        Problem {
            position: Position::new(discs(b'X'), discs(b'O'), turn).unwrap(),
            scores: scores.collect(),
        }
    };
    fs::read_to_string(file).unwrap().lines().filter(|line| !line.is_empty()).map(problem).collect()
}

pub fn ours(problems: &[Problem], threads: usize) {
    let (start, mut engine, mut nodes) = (Instant::now(), Engine::new(threads), 0);
    for problem in problems {
        let solution = engine.solve(&problem.position, &AtomicBool::new(false)).unwrap();
        let is_right = solution.score == problem.score()
            && problem.scores.contains(&(solution.square.unwrap(), solution.score));
        assert!(is_right, "{solution:?} for {}", diagram(&problem.position, 'X'));
        nodes += solution.nodes;
    }
    let (count, seconds) = (problems.len(), start.elapsed().as_secs_f64());
    println!(
        "gameboard, threads {threads}: {count} exact in {seconds:.2} s, {:.1} million nodes",
        nodes as f64 / 1e6
    );
}

pub fn zebra(problems: &[Problem], program: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let [script, results] = ["script", "results"].map(|name| folder.path().join(name));
    let lines: Vec<_> =
        problems.iter().map(|problem| diagram(&problem.position, 'X') + "\n").collect();
    fs::write(&script, lines.concat()).unwrap();
    let mut command = in_its_folder(program);
    command.args("-n 1 -e 0 -b 0 -h 22 -script".split(' ')).args([&script, &results]);
    let start = Instant::now();
    assert!(command.output().unwrap().status.success());
    let seconds = start.elapsed().as_secs_f64();
    let results = fs::read_to_string(results).unwrap();
    let is_exact = |&(line, problem): &(&str, &Problem)| {
        let discs: Vec<i32> = line.split('-').flat_map(|count| count.trim().parse()).collect();
        let sign = if problem.position.turn() == Color::Black { 1 } else { -1 };
        matches!(discs[..], [black, white] if sign * (black - white) == problem.score())
    };
    println!(
        "Zebra, threads 1: {} exact in {seconds:.2} s",
        results.lines().zip(problems).filter(is_exact).count()
    );
}
