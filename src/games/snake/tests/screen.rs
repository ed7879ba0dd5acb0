use ratatui::layout::{Position, Rect};

use crate::games::snake::screen::SnakeScreen;
use crate::games::snake::{Cell, SnakePlugin};
use crate::plugin::{DrawPosition, files};
use crate::runtime::Click;
use crate::testing::Harness;
use crate::ui::{Overrides, Painter, Theme, ThemeName};

/// Milliseconds, at level 1.
pub const STEP: u64 = 200;

/// The tab with a saved game in it. The head is at 5,5, two steps from the food.
pub fn prepared() -> Harness {
    let mut app = Harness::new("snake");
    app.keys("n<Enter>");
    let saved = std::fs::read_dir(app.home().join("games/snake")).unwrap().next().unwrap().unwrap();
    let setup = "size 20x10\nlevel 1\nobstacles-at 12,2\nfood-at 7,5";
    let record = format!("gameboard record 1\ngame snake\n[setup]\n{setup}\n[moves]\n[end]\n");
    std::fs::write(saved.path(), record).unwrap();
    app.relaunch()
}

pub fn head(app: &mut Harness) -> Cell {
    app.screen(|screen: &mut SnakeScreen| screen.game().snake.head())
}

fn scores_entered(app: &Harness) -> usize {
    std::fs::read_to_string(app.home().join("scores/snake.txt")).unwrap().lines().count() - 1
}

/// Opens a record in the Samples tab, and carries on from its end.
fn carry_on<'a>(app: &'a mut Harness, record: &str) -> &'a mut Harness {
    let path = app.home().join("copy.txt");
    std::fs::write(&path, record).unwrap();
    let samples = crate::games::ALL.len() + 1;
    app.keys(&format!("<A-{samples}><Esc>f{}<Enter><End>c", path.display()))
}

#[test]
fn it_sleeps_until_the_first_key_and_then_plays_to_a_high_score() {
    let mut app = prepared();
    assert!(app.advance(5000).shows("Press an arrow key").is_idle());
    app.keys("d").advance(3 * STEP).keys("k").advance(STEP).shows("Score 10");
    app.wait_for("Hit the wall").shows("New high score");
    assert!(app.is_idle());
    app.keys("<Enter>").shows("Press an arrow key");
}

#[test]
fn it_draws_the_snake_food_and_obstacles() {
    let mut app = prepared();
    let text = app.keys("d").advance(2 * STEP).keys("w").advance(STEP).keys("p").text();
    let (_tabs, screen) = text.split_once('\n').unwrap();
    insta::assert_snapshot!(screen);
}

#[test]
fn two_quick_turns_are_made_in_order_and_a_third_is_dropped() {
    let mut app = prepared();
    app.keys("was");
    let path = [(); 3].map(|()| head(app.advance(STEP)));
    assert_eq!(path, [Cell::new(5, 4), Cell::new(4, 4), Cell::new(3, 4)]);
}

#[test]
fn a_held_or_opposite_key_adds_neither_speed_nor_lag() {
    let mut app = prepared();
    assert_eq!(head(app.keys("ddddaadddd").advance(STEP)), Cell::new(6, 5));
    assert_eq!(head(app.keys("ddddaasssss").advance(STEP)), Cell::new(6, 6));
}

#[test]
fn a_click_turns_towards_the_pointer() {
    let mut app = prepared();
    let Position { x, y } = app.find(" :");
    app.mouse(Click::Left, Position::new(x, y + 3));
    assert_eq!(head(app.advance(STEP)), Cell::new(5, 6));
}

#[test]
fn looking_away_pauses_it() {
    let distractions: [fn(&mut Harness) -> &mut Harness; 4] = [
        |app| app.keys(" "),
        |app| app.keys("<Tab><BackTab>"),
        |app| app.keys("?<Esc>"),
        |app| app.resize(79, 24),
    ];
    for distract in distractions {
        let mut app = prepared();
        distract(app.keys("d").advance(STEP)).advance(5000).shows("Paused");
        assert!(app.is_idle());
        assert_eq!(head(&mut app.relaunch()), Cell::new(6, 5));
    }
}

#[test]
fn a_running_game_is_saved_each_second_and_comes_back_waiting() {
    let mut app = prepared();
    app.keys("d").advance(7 * STEP);
    let mut app = app.relaunch();
    assert!(app.shows("Paused").is_idle());
    assert_eq!(head(&mut app), Cell::new(10, 5));
}

#[test]
fn a_score_is_entered_once() {
    let mut app = prepared();
    app.keys("d").wait_for("Game over");
    let mut app = app.relaunch();
    app.shows("Game over").hides("New high score").keys("d").advance(1000);
    assert_eq!(scores_entered(&app), 1);

    let saved = std::fs::read_dir(app.home().join("games/snake")).unwrap().next().unwrap().unwrap();
    let record = std::fs::read_to_string(saved.path()).unwrap();
    let rewound = format!("{}[end]\n", &record[..record.rfind("right").unwrap()]);
    carry_on(&mut app, &rewound).shows("Paused").keys("d").wait_for("Game over");
    carry_on(&mut app, &record).shows("Game over");
    assert_eq!(scores_entered(&app), 1);
}

#[test]
fn a_fitted_board_follows_the_window_until_the_first_key() {
    let mut app = Harness::new("snake");
    app.keys("n<Left><Enter>")
        .shows("39x19")
        .resize(160, 48)
        .shows("39x21")
        .resize(100, 30)
        .shows("49x25");
    app.keys("d").advance(STEP).resize(160, 48).shows("49x25");
    app.resize(80, 24)
        .shows("Snake needs a window of 100x30")
        .shows("Press n")
        .keys("n<Enter>")
        .shows("39x19");
}

#[test]
fn options_are_checked_and_kept() {
    let mut app = Harness::new("snake");
    app.keys("o<Down><Right><Down><Down><Down><Right><Down><Down>9<Enter>").shows("expected WxH");
    app.keys("x7<Enter>");
    let mut app = app.relaunch();
    app.keys("n<Enter>d").advance(STEP).keys("o<Right><Enter>").shows("Paused");
    let variant = app.screen(|screen: &mut SnakeScreen| screen.game().variant.to_string());
    assert_eq!(variant, "size 9x7, level 4, food 1, obstacles on, wrap on, pass-through off");
}

#[test]
fn no_window_size_panics() {
    let load = |name| files::load::<SnakePlugin>(name, 0, &Default::default()).unwrap().0;
    let sessions = ["obstacles", "stages", "battle"].map(load);
    let sizes = [0, 1, 2, 3, 4, 5, 13, 41, 200].into_iter();
    let sizes =
        sizes.clone().flat_map(|width| sizes.clone().map(move |height| (width, height / 2)));
    for ascii in [false, true] {
        let mut app = Harness::with("snake", Overrides { ascii, ..Overrides::default() });
        for (width, height) in sizes.clone() {
            app.resize(width, height);
            let theme = Theme::new(ThemeName::Dark, ascii);
            let mut painter = Painter::new(&mut app.buffer, theme, std::time::Instant::now());
            for session in &sessions {
                session.game().draw(&mut painter, Rect::new(0, 0, width, height));
            }
        }
        app.resize(80, 24).shows("Arcade");
    }
}

#[test]
fn a_run_with_points_is_not_ended_by_one_key() {
    let mut app = prepared();
    app.keys("d")
        .advance(3 * STEP)
        .keys("n")
        .shows("The 10 points")
        .keys("<Esc>")
        .shows("Score 10");
    app.keys("d").wait_for("Game over").click_on("Enter plays again").shows("Score 0");
}
