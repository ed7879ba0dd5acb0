use super::screen::{STEP, head, prepared};
use crate::games::snake::Cell;
use crate::games::snake::screen::SnakeScreen;
use crate::testing::Harness;

/// Milliseconds, in fast-forward.
const FRAME: u64 = 25;

fn steps(app: &mut Harness) -> u64 {
    app.screen(|screen: &mut SnakeScreen| screen.game().steps)
}

/// A new game on a board of `size`, set in the options.
fn on_board(size: &str, obstacles: bool) -> Harness {
    let mut app = Harness::new("snake");
    let switch = if obstacles { "" } else { "<Right>" };
    app.keys(&format!("o<Down><Down><Down><Down><Down>{switch}<Down>{size}<Enter>"));
    app
}

#[test]
fn one_key_hands_over_and_takes_back() {
    let mut app = prepared();
    app.shows("b autopilot").keys("b").shows(" Autopilot ").shows("b take back");
    app.wait_for("Score 20").keys("b").shows("Paused: steer").shows("Unranked");
    let before = steps(&mut app);
    assert!(app.advance(5000).is_idle());
    assert_eq!(steps(&mut app), before);

    app.keys("bb ").wait_for("Game over").hides("New high score");
    assert!(!app.home().join("scores/snake.txt").exists());
    app.keys("<Enter>").shows("Press an arrow key").hides("Unranked");
}

#[test]
fn steering_takes_back_at_the_speed_of_the_level() {
    let mut app = prepared();
    app.keys("bfffs").hides("Autopilot");
    assert_eq!(head(app.advance(2 * STEP)), Cell::new(5, 7));
}

#[test]
fn it_draws_the_path_that_it_then_takes() {
    let mut app = prepared();
    app.keys("w").advance(3 * STEP).keys("a").advance(3 * STEP).keys("b");
    let text = app.text();
    insta::assert_snapshot!(text.split_once('\n').unwrap().1);
    app.keys("v").hides("╎").hides("╌").keys("v").shows("╌");
    assert_eq!(head(app.wait_for("Score 10")), Cell::new(7, 5));
}

#[test]
fn each_speed_is_four_times_as_fast_and_a_pause_keeps_it() {
    let mut app = prepared();
    assert_eq!(steps(app.keys("b").advance(2 * STEP)), 2);
    assert_eq!(steps(app.keys("f").shows("40 steps a second").advance(2 * FRAME)), 4);
    assert_eq!(steps(app.keys("++-").shows("160 steps a second").advance(2 * FRAME)), 12);
    assert!(app.keys("p").advance(5000).shows("Autopilot paused").is_idle());
    assert_eq!(steps(app.keys("p").advance(FRAME)), 16);
    app.keys("fff").shows("10240 steps").keys("f").hides("steps a second");
}

#[test]
fn a_filled_board_is_saved_and_sets_no_high_score() {
    let mut app = on_board("8x6", false);
    app.keys("bffff").wait_for("The autopilot wins").shows("Length 48");
    assert!(app.is_idle() && !app.home().join("scores/snake.txt").exists());
    app.relaunch().shows("Filled the board").shows("Length 48");
}

#[test]
fn with_no_safe_way_to_the_food_it_gives_the_snake_back() {
    let mut app = on_board("13x9", true);
    app.keys("bfffff").wait_for("no safe way to the food");
    assert!(app.keys("<Esc>").shows("Paused: steer").is_idle());
}
