//! Snake in a real terminal, and its command line.

use crate::support::{Home, project};

/// With all but two cells of the board covered in food, the first steps are sure to score.
const FEAST: &[&str] = &["snake", "--size", "8x4", "--food", "30", "--obstacles", "off"];

#[test]
fn a_game_and_its_high_score_outlive_a_kill() {
    let home = Home::new();
    let mut terminal = home.open(FEAST);
    terminal.wait_for("Press an arrow key").keys("<Right>").wait_for("New high score: 150");
    terminal.kill();

    let mut terminal = home.open(&[]);
    terminal.wait_for("Hit the wall").wait_for("Best 150").keys("q");
    assert_eq!(terminal.exit_status(), 0);
    let scores = std::fs::read_to_string(home.path().join("scores/snake.txt")).unwrap();
    assert_eq!(scores.lines().count(), 2, "{scores}");

    home.open(FEAST).wait_for("Score 0  Best 150").kill();
    home.open(&[FEAST, &["--wrap"]].concat()).wait_for("Score 0  Best 0").kill();
}

#[test]
fn losing_focus_pauses_and_the_same_flags_resume() {
    let (home, endless) = (Home::new(), [FEAST, &["--wrap", "--pass-through"]].concat());
    let mut terminal = home.open(&endless);
    terminal.wait_for("Press an arrow key").keys("d").wait_for("Length 8");
    terminal.keys("\x1b[O").wait_for("Paused").kill();
    home.open(&endless).wait_for("Paused").wait_for("Length 8").kill();
    assert_eq!(home.saved("snake").len(), 1);
}

#[test]
fn a_board_that_is_too_large_says_what_it_needs() {
    let home = Home::new();
    let mut terminal = home.open(&["snake", "--size", "50x30"]);
    terminal.wait_for("Snake needs a window of 102x35").resize(102, 35);
    terminal.wait_for("Press an arrow key").kill();
}

#[test]
fn nonsense_flags_are_wrong_usage() {
    let cases = [
        ("--size=0x0", "sides from 2 to 1024"),
        ("--size=99999x99999", "sides from 2 to 1024"),
        ("--size=big", "expected WxH"),
        ("--level=11", "from 1 to 10"),
        ("--food=0", "from 1 to 99"),
        ("--wrap=maybe", "on or off"),
        ("--background=plaid", "possible values"),
    ];
    for (flag, cause) in cases {
        let (status, _, errors) = Home::new().run(&["snake", flag], "");
        assert!(status == 2 && errors.contains(cause), "{flag}: {errors}");
    }
}

#[test]
fn replay_prints_the_final_position() {
    let (status, output, _) =
        Home::new().run(&["replay", &project("samples/snake/full-board.txt")], "");
    assert!(status == 0 && output.contains("Filled the board. Score 660, length 24"), "{output}");
}
