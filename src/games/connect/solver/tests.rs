use std::collections::HashMap;

use proptest::prelude::*;

use super::super::rules::{Board, Rules};
use super::super::tests::unfinished;
use super::kernel::ChildNodes;
use super::*;
use crate::session::{Outcome, Turns};
use crate::testing::{corpus, report_skip, seeded};

static NEVER: AtomicBool = AtomicBool::new(false);

fn searcher() -> Solver {
    Solver::new().with_book(false).with_table_bytes(4 << 20)
}

fn position(board: &Board) -> Position {
    board.try_into().unwrap()
}

/// Plain negamax over the rules, with nothing pruned.
fn naive_score(board: &Board, known: &mut HashMap<Board, i32>) -> i32 {
    match (board.outcome(), known.get(board)) {
        (Some(Outcome::Won(_)), _) => board.disc_count().div_ceil(2) as i32 - 22,
        (Some(Outcome::Drawn), _) => 0,
        (None, Some(&score)) => score,
        (None, None) => {
            let scores = board.legal_columns().map(|c| -naive_score(&board.after(c), known));
            let score = scores.max().unwrap();
            known.insert(*board, score);
            score
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_column_scores_as_in_a_naive_search(seed: u64, discs in 27..42_usize) {
        let board = unfinished(Rules::CLASSIC, discs, seed);
        let known = &mut HashMap::new();
        let expected: [_; COLUMNS] = std::array::from_fn(|column| {
            board.bitboard().landing(column).map(|_| -naive_score(&board.after(column), known))
        });
        let mut solver = searcher().with_table_bytes(0);
        prop_assert_eq!(solver.score_columns(&position(&board), &NEVER), Ok(expected));
        prop_assert_eq!(solver.solve(&position(&board)), naive_score(&board, known));
    }
}

#[test]
fn the_kernels_agree() {
    if Kernel::available().count() == 1 {
        return report_skip("this processor has only the portable kernel");
    }
    proptest!(seeded(150), |(seed: u64, discs in 0..42_usize)| {
        let node = position(&unfinished(Rules::CLASSIC, discs, seed)).0;
        let results = Kernel::available().map(|kernel| {
            let mut children = ChildNodes::default();
            (kernel.expand(&node, &mut children), children)
        });
        let results: Vec<_> = results.collect();
        prop_assert!(results.iter().all(|result| *result == results[0]));
    });
}

#[test]
fn pairing_never_promises_more_than_best_play_gives() {
    let mut promises = [0, 0];
    for seed in 0..1500 {
        let board = unfinished(Rules::CLASSIC, 29 + seed as usize % 4, seed);
        let SolverNode { mine, occupied, their_threats, .. } = position(&board).0;
        let lower_bound =
            [pairing::lower_bound::<false>, pairing::lower_bound::<true>][board.to_move()];
        let promised = lower_bound(mine ^ occupied, occupied, their_threats);
        if promised > 0 {
            promises[board.to_move()] += 1;
            assert!(promised <= (-naive_score(&board, &mut HashMap::new())).into(), "{board:?}");
        }
    }
    assert!(promises.iter().all(|&count| count > 10), "{promises:?}");
}

#[test]
fn threads_and_a_crowded_table_change_no_score() {
    let mut alone = searcher();
    let mut parallel = searcher().with_threads(3).with_table_bytes(0);
    let positions = (0..).map(|seed| position(&unfinished(Rules::CLASSIC, 16, seed)));
    let long_enough_to_share = positions.filter_map(|position| {
        let before = alone.nodes();
        let score = alone.solve(&position);
        (alone.nodes() - before > SINGLE_THREAD_NODES).then_some((position, score))
    });
    for (position, score) in long_enough_to_share.take(6) {
        assert_eq!(parallel.solve(&position), score, "{position:?}");
    }
}

#[test]
fn a_cancelled_search_stops_and_leaves_the_table_sound() {
    let position = position(&unfinished(Rules::CLASSIC, 14, 1));
    for threads in [1, 2] {
        let mut solver = searcher().with_threads(threads);
        assert_eq!(solver.score_columns(&position, &AtomicBool::new(true)), Err(Cancelled));
        assert_eq!(solver.solve(&position), searcher().solve(&position));
    }
}

#[test]
fn the_book_knows_the_first_moves_without_a_table() {
    let mut solver = Solver::new();
    let scores = solver.score_columns(&"".parse().unwrap(), &NEVER).unwrap();
    assert_eq!(scores, [-2, -1, 0, 1, 0, -1, -2].map(Some));
    assert!(solver.tables.is_none());
}

fn re_solve_book(seeds: std::ops::Range<u64>, discs: usize) {
    let mut solver = Solver::new().with_book(false);
    for seed in seeds {
        let mut tries = (0..).map(|n| position(&unfinished(Rules::CLASSIC, discs, seed << 8 | n)));
        let position = tries.find(|position| position.0.immediate_score().is_none()).unwrap();
        assert_eq!(book::score(&position.0), Some(solver.solve(&position)));
    }
}

#[test]
fn a_few_book_positions_solve_to_their_entries() {
    re_solve_book(0..3, 8);
}

#[test]
#[ignore = "slow"]
fn a_sample_of_the_book_solves_to_its_entries() {
    re_solve_book(100..130, 8);
    re_solve_book(200..203, 7);
}

#[test]
fn what_cannot_be_solved_says_why() {
    let error = |moves: &str| moves.parse::<Position>().unwrap_err().to_string();
    assert_eq!(error("4444444"), "move 7 ('4'): column 4 is full");
    assert_eq!(error("448"), "move 3 ('8'): there is no such column; expected 1 to 7");
    assert_eq!(error("1212121"), "the game is over; expected a position with a move to make");
    assert_eq!(error("12121212"), "move 8 ('2'): the game is already over");
    let other = Board::new(Rules::new(4, 3).unwrap());
    assert_eq!(Position::try_from(&other).unwrap_err(), PositionError::OtherRules);
}

fn check_set(name: &str, count: usize, solver: &mut Solver) {
    let set = std::fs::read_to_string(corpus(&format!("connect/{name}"))).unwrap();
    for line in set.lines().take(count) {
        let (moves, score) = line.split_once(' ').unwrap();
        assert_eq!(solver.solve(&moves.parse().unwrap()).to_string(), score, "{name}: {moves}");
    }
}

#[test]
#[ignore = "needs GAMEBOARD_CORPUS"]
fn the_public_sets_are_solved_exactly() {
    let solver = &mut Solver::new().with_book(false);
    for name in ["Test_L3_R1", "Test_L2_R1", "Test_L2_R2", "Test_L1_R1"] {
        check_set(name, 1000, solver);
    }
    check_set("Test_L1_R2", 100, solver);
    check_set("Test_L1_R3", 4, solver);
}

#[test]
#[ignore = "needs GAMEBOARD_CORPUS"]
fn the_book_agrees_with_the_public_sets() {
    check_set("openings_1_2ply.txt", 56, &mut Solver::new());
    let set = std::fs::read_to_string(corpus("connect/Test_L1_R3")).unwrap();
    let lines = set.lines().filter_map(|line| line.split_once(' '));
    for (moves, score) in lines.filter(|(moves, _)| moves.len() <= book::DEPTH as usize) {
        let found = Solver::new().known_score(&moves.parse::<Position>().unwrap().0);
        assert_eq!(found, score.parse().ok(), "{moves}");
    }
}
