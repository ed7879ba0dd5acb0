//! The review, from the command line and in a terminal.

use crate::support::{Home, objects, project};

#[test]
fn a_move_string_of_either_game_is_judged_move_by_move() {
    let home = Home::new();
    let moves = objects(&home.run(&["review", "4455112", "--json"], "").1);
    let [played, best, loss] = ["played", "best", "loss"]
        .map(|field| moves.iter().map(|found| found[field].clone()).collect::<Vec<_>>());
    assert_eq!(played, ["4", "4", "5", "5", "1", "1", "2"]);
    assert!(
        loss[0] == 0
            && best[0] == "4"
            && loss[4].as_i64() > Some(10)
            && (best[4] == "3" || best[4] == "6")
    );

    let ending = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X h1";
    let found = &objects(&home.run(&["review", "-", "--json"], ending).1)[0];
    assert!(
        found["played"] == "H1"
            && found["best"] == "G8"
            && found["loss"] == 6
            && found["exact"] == true,
        "{found}"
    );
}

#[test]
fn a_game_that_cannot_be_reviewed_says_why() {
    for (file, cause) in [
        ("f5a1", "move 2: A1 flips no discs"),
        ("4444444", "full"),
        ("connect 5\n44", "only four in a row"),
        ("", "empty"),
    ] {
        let (status, output, errors) = Home::new().run(&["review", "-"], file);
        assert!(status == 1 && output.is_empty() && errors.contains(cause), "{errors}");
    }
}

#[test]
fn in_warzone_what_one_player_lost_another_killed() {
    let players = objects(
        &Home::new().run(&["review", &project("samples/warzone/5-whole-game.txt"), "--json"], "").1,
    );
    let total =
        |field: &str| players.iter().map(|player| player[field].as_f64().unwrap()).sum::<f64>();
    assert!(total("lost") > 0.0 && total("lost") >= total("killed"));
    assert!((total("lost") / total("expected_lost") - 1.0).abs() < 0.2);
    let survivors = players
        .iter()
        .filter(|player| player["territories"].as_array().unwrap().last().unwrap() != 0);
    assert_eq!(survivors.count(), 1);
}

#[test]
fn a_finished_game_is_reviewed_and_retried() {
    let home = Home::new();
    let mut terminal = home.open(&["othello"]);
    terminal.wait_for("Your move").keys("id3c3b3d2e1d6d7e3f4<Enter>").wait_for("w review");
    terminal.keys("w").wait_for("blunder").keys("<End><Left>").wait_for("White plays E3");
    terminal.keys("<Enter>").wait_for("You are White against level 5.").keys("q");
    assert_eq!((terminal.exit_status(), home.saved("othello").len()), (0, 2));
}
