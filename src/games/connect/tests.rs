mod tab;

use std::collections::HashSet;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::seq::IteratorRandom;

use super::game::ConnectGame;
use super::rules::Cells;
use super::*;
use crate::plugin::{GameEntry, files};
use crate::session::{Dice, Notation as _, Record, Replay, Session, Turns};
use crate::testing::{corpus, seeded};

pub fn any_rules() -> impl Strategy<Value = Rules> {
    (Rules::LENGTHS, Rules::PLAYERS).prop_map(|(n, players)| Rules::new(n, players).unwrap())
}

/// A position from random moves that do not end the game: `discs` of them, if it can be kept going.
pub fn unfinished(rules: Rules, discs: usize, seed: u64) -> Board {
    let dice = &mut Dice::seed_from_u64(seed);
    let mut attempt = || {
        (0..discs).fold(Board::new(rules), |board, _| {
            let next = board.legal_columns().map(|column| board.after(column));
            next.filter(|next| next.outcome().is_none()).choose(dice).unwrap_or(board)
        })
    };
    (0..20).map(|_| attempt()).find(|board| board.disc_count() == discs).unwrap_or_else(attempt)
}

/// The cells of every full line of `seat`, found by looking at each cell in each direction.
fn naive_lines(grid: &[Vec<usize>], seat: usize, length: usize) -> HashSet<(usize, usize)> {
    let mut found = HashSet::new();
    for (column, row) in
        (0..grid.len()).flat_map(|column| (0..grid[column].len()).map(move |row| (column, row)))
    {
        for (across, up) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            let line = (0..length).map(|i| {
                let cell = (column + i * across, row.checked_add_signed(i as isize * up)?);
                (*grid.get(cell.0)?.get(cell.1)? == seat).then_some(cell)
            });
            found.extend(line.collect::<Option<Vec<_>>>().unwrap_or_default());
        }
    }
    found
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn wins_agree_with_a_naive_scan(
        rules in any_rules(),
        columns in prop::collection::vec(0..COLUMNS, 120),
    ) {
        play_beside_a_naive_scan(rules, columns)?;
    }
}

#[test]
fn wins_agree_with_a_naive_scan_on_every_size() {
    let dice = &mut Dice::seed_from_u64(1);
    for (columns, rows) in (4..=20).flat_map(|columns| (4..=12).map(move |rows| (columns, rows))) {
        for length in Rules::LENGTHS {
            let players = 2 + (columns + rows + length) % 2;
            let Ok(rules) = Rules::new(length, players).unwrap().with_size(columns, rows) else {
                assert!(length > columns.max(rows));
                continue;
            };
            let moves = (0..1000).map(|_| (0..columns).choose(dice).unwrap());
            play_beside_a_naive_scan(rules, moves.collect()).unwrap();
        }
    }
}

fn play_beside_a_naive_scan(rules: Rules, columns: Vec<usize>) -> Result<(), TestCaseError> {
    let (mut board, mut grid) = (Board::new(rules), vec![Vec::new(); rules.columns()]);
    for column in columns {
        let (before, seat) = (board, board.to_move());
        if grid[column].len() == rules.rows() {
            prop_assert_eq!((board.play(column), board), (Err(MoveError::Full(column)), before));
            continue;
        }
        board.play(column).unwrap();
        grid[column].push(seat);
        let lines = naive_lines(&grid, seat, rules.length());
        let full = grid.iter().all(|column| column.len() == rules.rows());
        let won = (!lines.is_empty()).then_some(Outcome::Won(seat));
        prop_assert_eq!(board.outcome(), won.or(full.then_some(Outcome::Drawn)));
        prop_assert_eq!(before.winning_columns(seat).any(|win| win == column), won.is_some());
        prop_assert_eq!(board.winning_cells().collect::<HashSet<_>>(), lines);
        if let Some(mut standard) = before.standard() {
            standard.place(standard.landing(column).unwrap());
            prop_assert_eq!(Some(standard), board.standard());
        }
        if board.outcome().is_some() {
            prop_assert_eq!(board.play(column), Err(MoveError::Over));
            break;
        }
    }
    Ok(())
}

#[test]
fn a_wide_grid_reads_and_writes_columns_of_two_digits() {
    let text = "connect 5\nsize 12 X 10\n12, 1 1, k\n";
    assert_eq!(read(text).unwrap(), ["Connect 5 on 12x10, 4 moves, Red to move"]);
    let rules = Rules::CLASSIC.with_size(10, 8).unwrap();
    let error = Board::from_moves(rules, "10 11").unwrap_err();
    assert_eq!((error.index, error.cause), (1, MoveError::OutsideGrid(10)));
    assert_eq!(rules.with_size(21, 10), Err(RulesError::Size));
}

#[test]
fn the_longest_lines_are_found_in_every_direction() {
    let lines = [(2, "12121212121", 6), (2, "11223344556", 6), (3, "1271271271271361", 6)];
    for (players, moves, cells) in lines {
        let board = Board::from_moves(Rules::new(6, players).unwrap(), moves).unwrap();
        assert_eq!(
            (board.outcome(), board.winning_cells().count()),
            (Some(Outcome::Won(0)), cells)
        );
    }
    for step in [1, 7, 8, 9] {
        let start = if step == 7 { u64::cell(0, 5) } else { u64::cell(0, 0) };
        let line = (0..6).fold(0, |line, i| line | start << (i * step));
        assert!(bits::each(line).all(|gap| bits::threats(line ^ gap, 6) & gap != 0 || step == 1));
    }
}

#[test]
fn only_the_stated_rules_exist() {
    assert_eq!([2, 7].map(|length| Rules::new(length, 2)), [Err(RulesError::Length); 2]);
    assert_eq!([1, 4].map(|players| Rules::new(4, players)), [Err(RulesError::Players); 2]);
    assert_eq!(Board::new(Rules::CLASSIC).play(7), Err(MoveError::NoSuchColumn));
}

/// The number of sequences of exactly `depth` moves.
fn perft(board: &Board, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => board.legal_columns().count() as u64,
        _ => board.legal_columns().map(|column| perft(&board.after(column), depth - 1)).sum(),
    }
}

#[test]
fn perft_loses_only_the_overfull_columns_at_seven_moves() {
    assert_eq!(perft(&Board::new(Rules::CLASSIC), 7), 7_u64.pow(7) - 7);
}

#[test]
#[ignore = "needs GAMEBOARD_CORPUS"]
fn positions_and_move_sequences_match_the_published_counts() {
    let table = std::fs::read_to_string(corpus("connect/counts.tsv")).unwrap();
    let start = Board::new(Rules::CLASSIC);
    let mut positions = HashSet::from([start]);
    for (depth, row) in (0..=10).zip(table.lines().skip(1)) {
        let counts: Vec<u64> = row.split('\t').map(|count| count.parse().unwrap()).collect();
        let finished = positions.iter().filter(|board| board.outcome().is_some()).count();
        assert_eq!([positions.len() as u64, perft(&start, depth), finished as u64], counts[1..4]);
        if depth < 10 {
            let next =
                positions.iter().flat_map(|board| board.legal_columns().map(|c| board.after(c)));
            positions = next.collect();
        }
    }
}

/// The summary and the first refusal of each game in a file.
fn read(content: &str) -> Result<Vec<String>, String> {
    let source = Source::new("game.txt", content.as_bytes().to_vec());
    let games = [GameEntry::of::<Connect>()];
    let contents = files::identify(&source, &games).map_err(|e| e.to_string())?;
    let play = |script| {
        let mut replay = Replay::<ConnectGame>::new(script, 0).map_err(|e| e.to_string())?;
        let refusal = replay.play_on().err().map(|refusal| refusal.to_string());
        Ok(refusal.unwrap_or_else(|| replay.session().game().summary()))
    };
    contents.scripts().map(play).collect()
}

#[test]
fn files_hold_a_list_of_games_or_one_with_a_setup() {
    assert_eq!(
        read("4453 -1\n\n1212121\n44444444\n").unwrap(),
        [
            "Connect 4, 4 moves, Red to move",
            "Connect 4, 7 moves, Red wins",
            "game.txt, line 4: column 4 is full"
        ]
    );
    assert_eq!(
        read("Connect 4\nCONNECT 3\nFirst Green\n1 2 3\n# note\n1231").unwrap(),
        ["Connect 3, 7 moves, Green wins"]
    );
    assert_eq!(
        read("connect 9\n44").unwrap_err(),
        "game.txt, line 1: N must be a number from 3 to 6"
    );
    assert!(read("connect 4\nred clever").unwrap_err().contains("line 2: \"clever\" is no player"));
    assert!(read("3 3\n").unwrap_err().contains("this does not start a game"));
}

#[test]
fn a_list_may_mix_forms_and_names_a_line_that_is_none() {
    let games = read("ddec\n4,4,5,3\nhttps://example.org/?pos=4453\n44 53").unwrap();
    assert_eq!(games, ["Connect 4, 4 moves, Red to move"; 4]);
    assert_eq!(read("connect 5\nd1 d2\n5,3").unwrap(), ["Connect 5, 4 moves, Red to move"]);
    assert!(read("ddec\n{}").unwrap_err().contains("line 2: this looks like JSON"));
    assert!(read("c\n3 3\nd").is_err(), "this is a file of another game");
}

#[test]
fn every_sample_plays_to_its_end() {
    for sample in Connect::SAMPLES.files() {
        let games = read(sample.contents_utf8().unwrap()).unwrap();
        assert!(games[0].starts_with("Connect "), "{:?}: {games:?}", sample.path());
    }
}

#[test]
fn a_record_of_the_first_version_still_opens() {
    let saved = include_str!("../../../tests/fixtures/connect-1.txt");
    let record =
        Record::parse(&Source::new("saved", saved.as_bytes()).into_text().unwrap()).unwrap();
    let session = Session::<ConnectGame>::resume(record, 0).unwrap();
    assert_eq!(session.record().to_string(), saved);
    assert_eq!(session.game().summary(), "Connect 5, 7 moves, Green to move");
    assert_eq!(
        session.game().board,
        Board::from_moves(Rules::new(5, 3).unwrap(), "4453621").unwrap()
    );
    let edited = read(&saved.replace("\n6\n", "\n66\n")).unwrap_err();
    assert!(edited.contains("\"66\" is no column; expected 1 to 7"), "{edited}");
}
