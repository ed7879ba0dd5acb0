use std::collections::HashSet;

use proptest::prelude::*;

use super::super::rules::Rules;
use super::super::tests::{any_rules, unfinished};
use super::*;
use crate::session::{Outcome, Turns};
use crate::testing::seeded;

static NEVER: AtomicBool = AtomicBool::new(false);

fn three_players(moves: &str) -> Board {
    Board::from_moves(Rules::new(4, 3).unwrap(), moves).unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_level_takes_a_win_and_all_but_the_first_block_one(
        rules in any_rules(), seed: u64, discs in 16..40_usize,
    ) {
        let rules = if seed.is_multiple_of(4) { rules.with_size(12, 10).unwrap() } else { rules };
        let board = unfinished(rules, discs, seed);
        let wins: Vec<_> = board.winning_columns(board.to_move()).collect();
        let blocks: Vec<_> = board.winning_columns(board.next_seat()).collect();
        let mut computer = Computer { solver: Solver::new().with_table_bytes(0) };
        for &level in Level::ALL {
            let wanted = if wins.is_empty() && level > Level::Beginner { &blocks } else { &wins };
            if !wanted.is_empty() {
                let column = computer.choose(&board, level, seed).unwrap();
                prop_assert!(wanted.contains(&column), "{level} plays {column} in {board:?}");
            }
        }
    }
}

#[test]
fn perfect_play_keeps_the_exact_score_and_varies_among_equals() {
    let mut computer = Computer::new();
    for seed in 0..25 {
        let board = unfinished(Rules::CLASSIC, [3, 6, 20, 25, 30][seed as usize % 5], seed);
        let position = Position::try_from(&board).unwrap();
        let scores = computer.solver.score_columns(&position, &NEVER).unwrap();
        let column = computer.choose(&board, Level::Perfect, seed).unwrap();
        assert_eq!(Some(&scores[column]), scores.iter().max(), "{board:?}");
    }
    let board = Board::from_moves(Rules::CLASSIC, "3").unwrap();
    let answers = (0..40).map(|seed| computer.choose(&board, Level::Perfect, seed).unwrap());
    assert_eq!(answers.collect::<HashSet<_>>(), HashSet::from([2, 3, 4, 5]));
}

#[test]
fn a_random_cell_is_any_of_those_offered_and_no_other() {
    let dice = &mut Dice::seed_from_u64(1);
    let cells = [u64::cell(0, 5), u64::cell(2, 0), u64::cell(3, 3), u64::cell(6, 5)];
    let picks = (0..60).map(|_| tactics::random_cell(cells.iter().sum(), dice));
    assert_eq!(picks.collect::<HashSet<_>>(), HashSet::from(cells));
    assert_eq!(tactics::random_cell(0_u64, dice), 0);
}

#[test]
fn a_finished_game_has_no_move() {
    let board = Board::from_moves(Rules::CLASSIC, "1212121").unwrap();
    assert!(Level::ALL.iter().all(|&level| Computer::new().choose(&board, level, 0).is_none()));
}

#[test]
fn a_later_players_threat_is_left_to_the_player_before_it() {
    // The third player has three in column 7. The first can open both ends of a line along the
    // bottom, as the second must block column 7 and the third can close only one end.
    let board = three_players("337417437");
    assert_eq!(tactics::forced_moves(&board.standard().unwrap()).count_ones(), 7);
    assert_eq!(tactics::forced_moves(&board.after(4).standard().unwrap()), u64::cell(6, 3));
    assert_eq!(Computer::new().choose(&board, Level::Perfect, 0), Some(4));
}

#[test]
fn opponents_are_judged_by_where_they_have_played() {
    assert!(
        traps::opponents_think(&three_players("").standard().unwrap())
            && traps::opponents_think(&three_players("143754").standard().unwrap())
    );
    assert!(!traps::opponents_think(&three_players("417426").standard().unwrap()));
}

#[test]
fn the_search_for_traps_finds_a_double_threat() {
    let board = three_players("337417437").standard().unwrap();
    for seed in 0..3 {
        let cell = traps::best_cell(&board, &mut Dice::seed_from_u64(seed), &NEVER).unwrap();
        assert_eq!(bits::column_of(cell), 4);
    }
    let dice = &mut Dice::seed_from_u64(0);
    let stop = AtomicBool::new(true);
    assert_eq!(traps::best_cell(&board, dice, &stop), Err(Cancelled));
}

#[test]
fn each_of_the_lower_levels_beats_the_one_below() {
    let mut computer = Computer::new();
    for (pair, games) in Level::ALL[..4].windows(2).zip([60, 40, 12]) {
        let mut points = 0.0;
        for game in 0..games {
            let mut board = Board::new(Rules::CLASSIC);
            let level = |board: &Board| pair[(board.to_move() + game) % 2];
            let seed = |board: &Board| (100 * game + board.disc_count()) as u64;
            while let Some(column) = computer.choose(&board, level(&board), seed(&board)) {
                board = board.after(column);
            }
            points += match board.outcome() {
                Some(Outcome::Won(seat)) => ((seat + game) % 2) as f64,
                _ => 0.5,
            };
        }
        assert!(points >= 0.65 * games as f64, "{pair:?}: {points} of {games}");
    }
}
