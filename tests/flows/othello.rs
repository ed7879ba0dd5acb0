//! Othello between real processes on loopback.

mod files;
mod games;
mod players;
mod protocols;
mod resuming;
mod solving;
#[cfg(unix)]
mod sounds;
mod strays;

use crate::support::{Home, corpus, project};

#[test]
#[ignore = "needs GAMEBOARD_CORPUS"]
fn perft_matches_the_published_counts() {
    let table = std::fs::read_to_string(corpus("othello/perft.tsv")).unwrap();
    let rows: Vec<Vec<_>> =
        table.lines().skip(1).take(11).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 11);
    for row in rows {
        assert_eq!(Home::new().run(&["othello", "perft", row[0]], "").1.trim(), row[1]);
    }
}

#[test]
fn a_record_of_format_1_still_opens() {
    let (status, output, _) =
        Home::new().run(&["replay", &project("tests/fixtures/othello-1.txt")], "");
    assert!(
        status == 0
            && output.contains("3 │   │ ● │ ● │ ● │")
            && output.ends_with("White quit at 5-2.\n"),
        "{output}"
    );
}

#[test]
fn help_shows_both_sides_and_wrong_usage_is_2() {
    let home = Home::new();
    let help = home.run(&["othello", "-h"], "").1;
    assert!(
        help.contains("othello -s 12300") && help.contains("othello -c localhost 12300"),
        "{help}"
    );
    for wrong in [
        "-s",
        "-s 70000",
        "-c 127.0.0.1",
        "-c 127.0.0.1 x",
        "--plain",
        "--resume",
        "-s 1 -c 127.0.0.1 1",
        "perft -1",
    ] {
        let arguments: Vec<_> = ["othello"].into_iter().chain(wrong.split(' ')).collect();
        assert_eq!(home.run(&arguments, "").0, 2, "{wrong}");
    }
}

#[test]
fn openings_are_counted_across_files_and_a_bad_game_or_file_is_named() {
    let home = Home::new();
    home.write("a.txt", "e6f4e3f6g5d6e7f5c5\nf5a1\n");
    home.write("b.pgn", "[Black \"Al\"]\n[Result \"0-1\"]\n1. f5 d6 2. c5\n");
    let arguments = ["othello", "openings", "a.txt", "c.txt", "b.pgn", "--after", "f5", "--json"];
    let (status, output, errors) = home.run(&arguments, "");
    let expected = serde_json::json!({
        "move": "D6", "games": 2, "black_wins": 1, "draws": 0, "white_wins": 1, "equivalent": [],
    });
    assert_eq!((status, crate::support::objects(&output)), (1, vec![expected]));
    assert!(errors.contains("game 2, move 2") && errors.contains("c.txt: no such"), "{errors}");
}
