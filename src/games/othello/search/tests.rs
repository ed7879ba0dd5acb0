use std::collections::HashSet;
use std::thread;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IteratorRandom;

use super::super::{Color, Squares};
use super::*;

static NEVER_STOP: AtomicBool = AtomicBool::new(false);
const NO_TIME_LIMIT: Duration = Duration::MAX;

/// Random moves until so many squares are empty, or the game is over.
pub fn played(seed: u64, empties: u32) -> Position {
    let mut position = Position::START;
    let mut rng = SmallRng::seed_from_u64(seed);
    while Board::from(&position).empties() > empties && !position.is_over() {
        match position.legal_moves().choose(&mut rng) {
            Some(square) => position = after(position, square),
            None => position.pass().unwrap(),
        }
    }
    position
}

fn after(mut position: Position, square: Square) -> Position {
    position.play(square).unwrap();
    position
}

/// Alpha-beta on the rules alone.
fn margin(mut position: Position, mut alpha: i32, beta: i32) -> i32 {
    if position.is_over() {
        return Board::from(&position).margin();
    } else if position.pass().is_ok() {
        return -margin(position, -beta, -alpha);
    }
    for square in position.legal_moves() {
        if alpha < beta {
            alpha = alpha.max(-margin(after(position, square), -beta, -alpha));
        }
    }
    alpha
}

fn reports(engine: &mut Engine, position: &Position, depth: u8) -> Vec<Vec<Rated>> {
    let mut reports = Vec::new();
    engine.analyse(position, depth, &NEVER_STOP, &mut |values| reports.push(values.to_vec()));
    reports
}

fn small_engine(threads: usize) -> Engine {
    Engine { table_bytes: SMALL_TABLE_BYTES, ..Engine::new(threads) }
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    #[test]
    fn the_solver_agrees_with_a_plain_search(seed: u64, empties in 0..=13u32) {
        let position = played(seed, empties);
        let solution = small_engine(1).solve(&position, &NEVER_STOP).unwrap();
        prop_assert_eq!(solution.score, margin(position, -64, 64));
        prop_assert_eq!(solution.square.is_none(), position.legal_moves().is_empty());
        if let Some(square) = solution.square {
            prop_assert_eq!(solution.score, -margin(after(position, square), -64, 64));
        }
    }

    #[test]
    fn a_full_analysis_is_exact_on_every_move(seed: u64, empties in 1..=11u32) {
        let position = played(seed, empties);
        let last = reports(&mut small_engine(1), &position, empties as u8).pop().unwrap_or_default();
        prop_assert_eq!(last.len(), position.legal_moves().len());
        for Rated { square, value, .. } in last {
            let discs = -margin(after(position, square), -64, 64) as f32;
            prop_assert_eq!(value, Value { discs, exact: true });
        }
    }

    #[test]
    fn any_board_at_all_gets_a_legal_move(bits: [u64; 4], level in 1..=7u8) {
        let black = bits[0] & bits[1];
let taken = bits[2] | bits[3];
        let position = Position::new(Squares(taken & black), Squares(taken & !black), Color::Black).unwrap();
        let choice = Engine::new(1).choose(&position, Level::new(level).unwrap(), NO_TIME_LIMIT, 0, &NEVER_STOP);
        let legal = position.legal_moves();
        prop_assert!(choice.map_or(legal.is_empty(), |rated| legal.contains(rated.square)));
    }
}

#[test]
fn threads_find_the_same_scores() {
    for seed in 0..4 {
        let position = played(seed, 18);
        let score = |threads| small_engine(threads).solve(&position, &NEVER_STOP).unwrap().score;
        assert_eq!(score(3), score(1), "{position:?}");
    }
}

#[test]
fn analysis_deepens_one_move_at_a_time_with_the_best_first() {
    let position = played(1, 40);
    let reports = reports(&mut small_engine(1), &position, 6);
    assert_eq!(
        reports.iter().map(|values| values[0].depth).collect::<Vec<_>>(),
        [1, 2, 3, 4, 5, 6]
    );
    for values in reports {
        assert_eq!(values.len(), position.legal_moves().len());
        assert!(values.is_sorted_by(|a, b| a.value.discs >= b.value.discs));
        assert!(values.iter().all(|rated| !rated.value.exact));
    }
}

#[test]
fn a_wipeout_is_seen_and_taken() {
    let moves = ["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3"];
    let position = moves.iter().fold(Position::START, |at, name| after(at, name.parse().unwrap()));
    let best = small_engine(1).choose_at_depth(&position, 60, NO_TIME_LIMIT, &NEVER_STOP).unwrap();
    assert_eq!(
        (best.square.to_string(), best.value),
        ("F4".into(), Value { discs: 64.0, exact: true })
    );
}

#[test]
fn a_search_without_end_obeys_the_clock_and_the_stop() {
    let position = played(2, 44);
    let mut engine = small_engine(2);
    let is_legal = |choice: Option<Rated>| position.legal_moves().contains(choice.unwrap().square);
    for time in [Duration::ZERO, Duration::from_millis(10)] {
        assert!(is_legal(engine.choose(&position, Level::TOP, time, 0, &NEVER_STOP)));
    }
    let stop = AtomicBool::new(false);
    thread::scope(|scope| {
        let solving = scope.spawn(|| small_engine(2).solve(&position, &stop));
        engine.analyse(&position, 60, &stop, &mut |values| {
            stop.store(values[0].depth >= 8, std::sync::atomic::Ordering::Relaxed);
        });
        assert_eq!(solving.join().unwrap(), None);
    });
    assert!(is_legal(engine.choose(&position, Level::TOP, NO_TIME_LIMIT, 0, &stop)));
}

#[test]
fn games_vary_with_the_seed_and_only_with_it() {
    let mut engine = Engine::new(1);
    let mut opening = |seed| {
        (0..6).fold(Position::START, |position, _| {
            let choice =
                engine.choose(&position, Level::new(8).unwrap(), NO_TIME_LIMIT, seed, &NEVER_STOP);
            after(position, choice.unwrap().square)
        })
    };
    assert_eq!(opening(3), opening(3));
    assert!((0..12).map(opening).collect::<HashSet<_>>().len() > 6);
    assert!(engine.table.is_none(), "a level below the top made the large table");
}

#[test]
fn there_are_ten_levels() {
    let numbers: Vec<_> = (0..=u8::MAX).filter_map(Level::new).map(Level::number).collect();
    assert_eq!(numbers, Vec::from_iter(1..=10));
    assert_eq!(Level::new(10), Some(Level::TOP));
}
