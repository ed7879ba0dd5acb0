//! Connect 4 in a real terminal, and its commands.

use crate::support::{Home, objects};

#[test]
fn a_game_against_the_computer_outlives_a_kill() {
    let home = Home::new();
    let mut terminal = home.open(&["connect"]);
    terminal.wait_for("Your move").keys("4").wait_for("undo").wait_for("Your move");
    terminal.keys("v").wait_for("Column 4").kill();
    let saved = home.saved("connect");
    assert!(saved[0].contains("red human\nyellow medium\nfirst red\n[moves]\n4\n"), "{saved:?}");

    let mut terminal = home.open(&["connect"]);
    terminal.wait_for("Column 4").keys("u").wait_for("redo").keys("q");
    assert_eq!(terminal.exit_status(), 0);
}

#[test]
fn a_length_brings_two_computers_and_keeps_the_old_game() {
    let home = Home::new();
    let mut terminal = home.open(&["connect", "5"]);
    terminal.wait_for("5 in a row").wait_for("Green").keys("1").wait_for("undo");
    terminal.wait_for("Your move").kill();
    home.open(&["connect", "5"]).wait_for("undo").kill();

    let mut terminal = home.open(&["connect", "3", "--players", "2"]);
    terminal.wait_for("3 in a row").keys("\x1b[200~4455\x1b[201~").wait_for("4455");
    terminal.keys("3").wait_for("You win!").kill();
    assert!(!terminal.text().contains("Green"));
    assert_eq!(home.saved("connect").len(), 2);
    home.open(&["connect"]).wait_for("4 in a row").kill();
}

#[test]
fn bad_numbers_are_wrong_usage() {
    let cases: [(&[&str], &str); 7] = [
        (&["2"], "from 3 to 6"),
        (&["7"], "from 3 to 6"),
        (&["-1"], "from 3 to 6"),
        (&["four"], "from 3 to 6"),
        (&["4", "--players", "4"], "2 or 3 players"),
        (&["best", "--level", "genius"], "beginner, easy, medium, hard, perfect"),
        (&["5", "solve", "-"], "only four in a row"),
    ];
    for (arguments, expected) in cases {
        let (status, _, errors) = Home::new().run(&[&["connect"], arguments].concat(), "");
        assert!(status == 2 && errors.contains(expected), "{arguments:?}: {errors}");
    }
}

#[test]
fn solve_reports_bad_lines_and_goes_on() {
    let lines = "4 99\n1111111\n\n1212121\n4x\n4455\n";
    let (status, output, errors) = Home::new().run(&["connect", "solve", "-"], lines);
    assert_eq!((status, output.as_str()), (1, "4 -1\n4455 18\n"));
    let errors: Vec<_> = errors.lines().collect();
    assert!(errors[0].ends_with("line 2: in \"1111111\", move 7 ('1'): column 1 is full"));
    assert!(errors[1].contains("line 4: in \"1212121\", the game is over"));
    assert!(errors[2].contains("line 5: in \"4x\", move 2 ('x'): there is no such column"));
}

#[test]
fn a_cold_table_repeats_the_work_and_a_warm_one_saves_it() {
    let nodes = |flags: &[&str]| -> Vec<u64> {
        let arguments = [&["connect", "solve", "-", "--json", "--no-book"], flags].concat();
        let answers = objects(&Home::new().run(&arguments, "274552224131661\n".repeat(2)).1);
        assert!(answers[0]["moves"] == "274552224131661" && answers[0]["seconds"].is_f64());
        assert_eq!(answers[0]["score"], answers[1]["score"]);
        answers.iter().map(|answer| answer["nodes"].as_u64().unwrap()).collect()
    };
    let (cold, warm) = (nodes(&["--cold"]), nodes(&["--threads", "2"]));
    assert!(cold[0] == cold[1] && warm[1] < warm[0], "{cold:?} {warm:?}");
}

#[test]
fn best_prints_a_column() {
    let best = |arguments: &[&str]| Home::new().run(&[&["connect"], arguments].concat(), "");
    assert_eq!(best(&["best"]).1, "4\n");
    assert_eq!(best(&["best", "12121", "--level", "easy"]).1, "1\n");
    assert_eq!(objects(&best(&["3", "best", "127127", "--json"]).1)[0]["column"], 1);
    let (status, _, errors) = best(&["best", "1212121"]);
    assert!(status == 1 && errors.contains("the game is over"), "{errors}");
}
