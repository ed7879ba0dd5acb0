use proptest::prelude::*;

use super::*;

const PASSES: &str = "f5f6f7g7h7h8c4e7d7g5h5h6f8";

/// Each game's moves, or its error.
pub fn games(file: impl Into<Vec<u8>>) -> Vec<String> {
    let source = Source::new("f", file.into());
    let outcome = |(parsed, number): (ParsedGame, usize)| match parsed.replay() {
        Ok(board) => write(Format::Moves, &board, &parsed.details).trim().to_owned(),
        Err(cause) => parsed.error(&source, number, &cause).to_string(),
    };
    read(&source).into_iter().flatten().zip(1..).map(outcome).collect()
}

fn wthor(games: u8, moves: &[u8], length: usize) -> Vec<u8> {
    let mut bytes =
        [&[20, 26, 1, 1, games, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0][..], &[0; 8], moves].concat();
    bytes.resize(16 + length, 0);
    bytes
}

#[test]
fn a_move_string_is_read_however_it_is_spaced() {
    for file in [
        "f5d6c3",
        "F5 D6, C3",
        "1. f5 d6\n2. c3",
        "My game\n1.f5 2.d6 3.c3 4-2",
        "# note\n\"f5-d6-c3\"",
    ] {
        assert_eq!(games(file), ["f5d6c3"], "{file}");
    }
    for pass in ["", "pa", " PASS ", "--"] {
        assert_eq!(games(PASSES.replace("f8", &format!("{pass}f8"))), [PASSES]);
    }
}

#[test]
fn lines_are_games_of_their_own_when_they_do_not_continue() {
    assert_eq!(games("f5d6\nd3c3\nf5f6"), ["f5d6", "d3c3", "f5f6"]);
    assert_eq!(games("f5d6\na1\nf5f6")[2], "f5f6");
}

#[test]
fn a_position_is_read_on_one_line_or_in_rows() {
    let line = position::write(&Position::START, 'X').replace(" X", " O");
    let rows: Vec<_> = (0..8).map(|row| &line[8 * row..8 * row + 8]).collect();
    for file in [format!("{line}; E3:+0;"), format!("{}\nO", rows.join("\n"))] {
        assert_eq!(games(file), [line.as_str()]);
    }
}

#[test]
fn other_files_are_not_claimed() {
    for file in ["", "4453", "c\n5 5\nd", "A1 steak sauce\nis good", "[Map]\nauthor=x"] {
        assert!(games(file).is_empty(), "{file}");
    }
}

#[test]
fn a_fault_names_the_game_and_the_move() {
    let cases: [(Vec<u8>, &str); 10] = [
        (
            "f5d6a1".into(),
            "f, line 1: game 1, move 3: A1 flips no discs; expected a legal move for Black",
        ),
        ("f5 d6 pass".into(), "game 1, move 3: Black passes but has a legal move"),
        ("d3c3b3d2e1d6d7e3f4a1".into(), "move 10: A1 comes after the end"),
        (
            "[Black \"a\"]\n1. F5 {so\n[so]} D6\n[Black \"b\"]\n1. F5 D".into(),
            "line 4: game 2, move 2: found \"D\"",
        ),
        (
            "(;GM[Othello]B[f5];)\n(;GM[Othello]B[f5]W[d".into(),
            "line 2: game 2, move 2: the game is cut short",
        ),
        ("(;GM[Othello]TY[8a]B[f5];)".into(), "game 1: anti-Othello is not played here"),
        ("(;GM[Othello]BO[4 ---- -O*- -*O- ---- *];)".into(), "a board of 4x4 is not played here"),
        (wthor(1, &[56, 64], 10), "game 1, move 3: the file is cut short"),
        (wthor(2, &[56, 64], 68), "game 2, move 1: the file is cut short"),
        (wthor(1, &[56, 90], 68), "game 1, move 2: found the byte 90"),
    ];
    for (file, error) in cases {
        let last = games(file).pop().unwrap();
        assert!(last.contains(error), "{last}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    #[test]
    fn what_is_written_reads_back_the_same(choices in any::<[usize; 60]>(), skipped in 0..60usize, cut in 0..200usize) {
        let mut board = GameState::default();
        for (index, choice) in choices.into_iter().enumerate().take(cut) {
            if index == 2 * skipped {
                board = GameState::starting_at(board.position);
            }
            let mut moves = board.position.legal_moves();
            if let Some(square) = moves.nth(choice % moves.len().max(1)) {
                board.play(square).unwrap();
            }
        }
        for format in [Format::Moves, Format::Pgn, Format::Ggf] {
            let mut details = Details::default();
            details.set_player(Color::Black, "a \"b]");
            details.set_player(Color::White, "(;c");
            let file = write(format, &board, &details);
            let read_back: Vec<_> = read(&Source::new("f", file.clone().into_bytes())).unwrap().collect();
            prop_assert_eq!(read_back.iter().map(ParsedGame::replay).collect::<Vec<_>>(), [Ok(board.clone())]);
            prop_assert_eq!(read_back[0].wrong_result(&board), None);
            // Cut anywhere, it is still one game at most, and never a panic.
            prop_assert!(games(&file.as_bytes()[..cut.min(file.len())]).len() <= 1);
        }
    }
}
