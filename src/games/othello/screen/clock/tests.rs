use std::sync::atomic::AtomicBool;

use super::*;
use crate::controller::{Engine as _, SearchContext};
use crate::games::othello::screen::OthelloScreen;
use crate::games::othello::screen::engine::ComputerOptions;
use crate::games::othello::search::Engine;
use crate::review::ComputerLevels;
use crate::screen::GameScreen;
use crate::session::{Record, Session};
use crate::testing::Harness;
use crate::text::{FileError, Source};

const FIXTURE: &str = include_str!("../../../../../tests/fixtures/othello-clock-1.txt");

fn record(text: &str) -> Record {
    Record::parse(Source::new("game", text.as_bytes().to_vec()).text().unwrap()).unwrap()
}

fn game(text: &str) -> Result<OthelloGame, FileError> {
    Session::<OthelloGame>::resume(record(text), 0).map(|session| session.game().clone())
}

/// Two players, with a minute each and a second a move.
fn timed_game() -> Harness {
    let mut app = Harness::new("othello");
    app.keys("n<Right><Up><Right>").shows("1 min + 1 s").keys("<Enter>");
    app
}

#[test]
fn a_clock_runs_from_the_first_move_and_gains_its_increment() {
    let mut app = timed_game();
    assert!(app.advance(5000).shows("1:00").is_idle());
    app.keys("f5").shows("1:01").advance(4500).shows("0:56").keys("d6").shows("0:57").hides("undo");
    let moves = app.screen(|it: &mut OthelloScreen| Vec::from_iter(it.record().moves()).join(", "));
    assert_eq!(moves, "F5 0s, D6 4.5s");
}

#[test]
fn it_stands_still_out_of_view_and_over_a_restart() {
    let mut app = timed_game();
    app.keys("f5").advance(3000).shows("0:57");
    for (away, back) in [("<Tab>", "<BackTab>"), ("?", "<Esc>"), ("p", "<Esc>")] {
        assert!(app.keys(away).advance(100_000).is_idle());
        assert!(!app.keys(back).shows("0:57").is_idle());
    }
    app.advance(2000).keys("?");
    let mut app = app.relaunch();
    assert!(app.advance(100_000).shows("Paused").shows("0:55").shows("1:01").is_idle());
    app.keys("<Left>").advance(1000).shows("0:54");
    // Another player takes over the clock as it stands.
    app.keys("d6").keys("o<Down><Right><Enter>").shows("level 1").shows("0:55");
}

#[test]
fn a_side_that_runs_out_of_time_loses() {
    let mut app = Harness::new("othello");
    let nearly_lost = FIXTURE.replace("timeout\n", "").replace("C3 12.5s", "C3 301.5s");
    app.with_screen(|screen: &mut OthelloScreen, cx| screen.load_record(record(&nearly_lost), cx))
        .unwrap();
    app.keys("<Left>").advance(4400).shows(" 0.1 ").shows("Your move");
    assert!(app.advance(100).shows("You lose on time").is_idle());
    app.keys("c4").hides("move: C4");
    app.relaunch().shows("You lose on time").keys("<Enter>").shows("5:00");
}

#[test]
fn a_recorded_loss_on_time_counts_and_impossible_times_are_refused() {
    let lost = game(FIXTURE).unwrap();
    assert_eq!((lost.board.winner(), lost.level_result().is_some()), (Some(Color::White), true));
    assert_eq!(lost.board.clocks.unwrap().remaining(Color::White), Duration::from_millis(304_800));
    for (from, to, cause) in [
        ("12.5s", "303s", "more time than Black had left"),
        ("12.5s", "1e99s", "more time than Black had left"),
        ("12.5s", "-1s", "not a legal move"),
        ("5+3", "0+3", "expected a clock such as 5+3"),
        ("clock 5+3", "", "not a legal move"),
    ] {
        let error = game(&FIXTURE.replace(from, to)).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn the_computer_thinks_by_its_clock_and_not_by_the_move_time() {
    let short = "gameboard record 1\ngame othello\n[setup]\nblack level 10\nclock 1\n[moves]\n\
        F5 59.95s\nD6 1s\n[end]\n";
    let options = ComputerOptions { move_time: Duration::MAX, uses_book: false };
    let search = SearchContext { seed: 0, cancelled: &AtomicBool::new(false) };
    assert!(Engine::new(1).computer_move(&game(short).unwrap(), options, search).is_some());
}
