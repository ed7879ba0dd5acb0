use std::time::Duration;

use super::SnakeScreen;
use super::record::open;
use crate::games::snake::game::SnakeGame;
use crate::session::{Notation as _, Session};
use crate::testing::Harness;

/// Two meals, and then a bonus three steps ahead. It lasts for 30 steps.
const RECORD: &str = "gameboard record 1\ngame snake\n[setup]\nsize 20x10\nlevel 1\nwrap on\n\
    bonus on\nspeed-up on\nfood-at 6,5\n[moves]\nright\n= food 7,5\nright\n= food 0,0\n\
    = bonus 10,5\n[end]\n";

fn after(moves: &[&str]) -> Session<SnakeGame> {
    let mut session = open(RECORD).unwrap();
    for line in moves {
        session.play_line(line).unwrap();
    }
    session
}

#[test]
fn a_bonus_gives_no_length_and_fades_to_nothing() {
    assert!(after(&["right 3"]).game().summary().starts_with("Score 70, length 4"));
    assert!(after(&["down 10", "right 3"]).game().summary().starts_with("Score 50, length 4"));
    assert_eq!(after(&["down 29"]).game().bonus_points(), Some(10));
    assert_eq!(after(&["down 30", "right 3"]).game().score(), 20);
    let error = open(&RECORD.replace("10,5", "7,5")).err().unwrap();
    assert!(error.cause.contains("7,5 is not a free cell"), "{error}");
}

#[test]
fn speeding_up_follows_the_meals_and_stops_at_twice_the_speed() {
    let session = after(&[]);
    assert_eq!(session.game().step_time().as_millis(), 194);
    assert_eq!(session.game().variant.step_time(500), Duration::from_millis(100));
}

#[test]
fn the_first_game_is_the_same_in_every_window_and_is_drawn_larger() {
    let mut app = Harness::new("snake");
    let mut boards = Vec::new();
    for (width, height) in [(80, 24), (80, 25), (160, 48)] {
        let text = app.resize(width, height).shows("Arcade").text();
        let wall = text.lines().find(|line| line.contains("▄▄▄▄")).unwrap().trim().chars().count();
        boards.push((app.screen(|screen: &mut SnakeScreen| screen.game().describe()), wall));
    }
    assert!(boards.iter().all(|(board, _)| *board == boards[0].0));
    assert_eq!(Vec::from_iter(boards.iter().map(|(_, wall)| *wall)), [58, 58, 142]);
}

#[test]
fn s_lists_every_table_with_those_of_the_release() {
    let mut app = Harness::new("snake");
    app.keys("s").shows("No game has set a high score").keys("<Esc>");
    let released = include_str!("../../../../tests/fixtures/scores-1.txt");
    let arcade = app.screen(|screen: &mut SnakeScreen| screen.game().variant.to_string());
    let more = format!("90 2026-12-26 stage 2\n420 2026-12-26 {arcade}\n");
    std::fs::create_dir(app.home().join("scores")).unwrap();
    std::fs::write(app.home().join("scores/snake.txt"), format!("{released}{more}")).unwrap();
    let text = app.keys("s<Down>").text();
    insta::assert_snapshot!(text.split_once('\n').unwrap().1);
    app.keys("sds").hides("High scores");
}
