use std::fs;

use super::*;
use crate::testing::Harness;
use crate::ui::Overrides;

const FIXTURE: &str = include_str!("../../../../../tests/fixtures/drills-1.txt");

/// The list, opened from a game that has reached the Tiger.
fn on_the_tiger(mut app: Harness) -> Harness {
    app.input(Input::Paste("f5d6c3d3c4".into())).shows("Moves: Tiger").keys("p");
    app
}

fn with_file(content: &str) -> Harness {
    let app = Harness::with("othello", Overrides { no_colour: true, ..Overrides::default() });
    fs::create_dir(app.home().join("drills")).unwrap();
    fs::write(app.home().join("drills/othello.txt"), content).unwrap();
    app
}

#[test]
fn an_opening_is_shown_once_and_then_asked_until_it_is_known() {
    let mut app = on_the_tiger(Harness::new("othello"));
    app.keys("<Enter>").shows("Play F5.").keys("f5").advance(1000).shows("Play C3.").keys("c3c4");
    app.shows("without the help").keys("<Enter>").shows("Play move 1 of 5.");
    app.keys("f5c3c4").shows("Right 1 of 3").keys("<Enter>");
    app.keys("f5a1").shows("A1 flips no discs.").keys("c3c4").shows("Right 2 of 3").keys("<Enter>");
    app.keys("f5c5").shows("Not C5").keys("c3c4").shows("Right 0 of 3");
    // The same opening from each of the other first moves.
    app.keys("<Enter>c4f6f5<Enter>d3f6e6<Enter>e6c3d3").shows("You know this opening.");
    assert!(app.keys("<Enter>").shows("known").advance(1000).is_idle());
    on_the_tiger(app.relaunch()).shows("known").keys("x").hides("known");
}

#[test]
fn as_white_the_other_side_begins_and_the_game_can_go_on() {
    let mut app = on_the_tiger(Harness::new("othello"));
    app.keys("<Right><Enter>").shows("Black plays").advance(1000).keys("d6d3").advance(1000);
    app.keys("p").shows("You are White against level 2.").shows("5. C4").shows("Your move");
}

#[test]
fn unfinished_drills_come_back_after_the_chosen_one() {
    let mut app = with_file(FIXTURE);
    insta::assert_snapshot!(app.keys("p").text());
    app.keys("<Up><Enter>").shows("2 drills to come").keys("<Esc><Down><Enter>");
    app.shows("1 drill to come").shows("Rose");
    app.keys("<Esc><Esc>").shows("Your move");
}

#[test]
fn a_shown_move_is_a_slip_and_variations_follow_their_opening() {
    let mut app = on_the_tiger(with_file("gameboard drills 1\r\n 2\tBLACK  F5D6C3D3C4\r\n"));
    app.keys("a").shows("Right 2 of 3").shows("16 drills to come").keys("f5").advance(1000);
    app.keys("t").shows("Play C3.").keys("c3").advance(1000).hides("Play C4.");
    app.keys("c4").shows("Right 0 of 3").keys("<Enter>").shows("Play F5.");
}

#[test]
fn a_damaged_file_is_named_and_left_alone() {
    let damaged = "gameboard drills 1\nmany black f5f6\n";
    let mut app = with_file(damaged);
    app.keys("p").shows("expected STREAK").keys("<Enter>f5").advance(1000).shows("Cannot save");
    assert_eq!(fs::read_to_string(app.home().join("drills/othello.txt")).unwrap(), damaged);
}
