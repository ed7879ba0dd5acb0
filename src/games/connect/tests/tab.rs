use ratatui::layout::Position;

use super::super::screen::ConnectScreen;
use crate::runtime::{Click, Input};
use crate::screen::GameScreen;
use crate::testing::Harness;
use crate::ui::Overrides;

/// Turns Yellow from medium to human in the options.
const TWO_PEOPLE: &str = "o<Down><Left><Left><Left><Enter>";

fn moves(app: &mut Harness) -> String {
    app.screen(|screen: &mut ConnectScreen| screen.record().moves().collect())
}

fn two_people() -> Harness {
    let mut app = Harness::new("connect");
    app.keys(TWO_PEOPLE);
    app
}

/// The screen without the tab bar, which changes as games are added.
fn body(app: &Harness) -> String {
    app.text().split_once('\n').unwrap().1.to_owned()
}

#[test]
fn keys_arrows_and_the_mouse_all_drop_discs() {
    let mut app = two_people();
    app.keys("4<Left><Enter>hhh ").mouse(Click::Left, Position::new(27, 10)).advance(500);
    assert_eq!(moves(&mut app), "4372");
    assert!(app.is_idle());
}

#[test]
fn the_computer_answers_and_undo_takes_back_both_moves() {
    let mut app = Harness::new("connect");
    app.keys("4").shows("Yellow thinks").wait_for("Your move").advance(500);
    let played = moves(&mut app);
    assert!(app.is_idle() && played.len() == 2);
    assert_eq!(moves(app.keys("u")), "");
    assert_eq!(moves(app.keys("r")), played);
    assert_eq!(moves(&mut app.relaunch()), played);
}

#[test]
fn a_full_column_is_refused_and_the_turn_stays() {
    let mut app = two_people();
    app.keys("1111111").shows("Column 1 is").shows("Red to move");
    assert_eq!(moves(app.keys("2")), "1111112");
}

#[test]
fn a_win_is_lit_and_counted_once() {
    let mut app = Harness::with(
        "connect",
        Overrides { ascii: true, no_colour: true, ..Overrides::default() },
    );
    app.keys(TWO_PEOPLE).keys("4455667u3").advance(500);
    insta::assert_snapshot!(body(&app));
    app.keys("<Enter>1212121");
    app.relaunch().shows("Red wins").shows("Red     2").keys("ur").shows("Red     2");
}

#[test]
fn analysis_labels_each_column_shows_the_line_and_stays_on() {
    let mut app = Harness::with("connect", Overrides { no_colour: true, ..Overrides::default() });
    app.keys(TWO_PEOPLE).keys("v445<Left><Left><Left><Left>").wait_for("numbered").advance(500);
    while app.text().contains('…') {
        app.advance(1);
    }
    insta::assert_snapshot!(body(&app));
    app.relaunch().resize(160, 48).wait_for("in 19");
}

#[test]
fn a_hint_moves_the_cursor_to_the_best_column() {
    let mut app = two_people();
    app.keys("121217t").wait_for("makes four").keys("<Enter>").shows("Red wins");
}

#[test]
fn a_move_string_is_pasted_and_exported() {
    let mut app = two_people();
    app.input(Input::Paste("44 53\n".to_owned()));
    app.input(Input::Paste("4444444".to_owned())).shows("move 7 ('4'): column 4 is full");
    app.input(Input::Paste("hello".to_owned())).shows("Expected a move string");
    assert_eq!(moves(&mut app), "4453");

    let file = app.home().join("out.txt");
    let name = Input::Paste(file.to_string_lossy().into_owned());
    app.keys("x<C-u>").input(name.clone()).keys("<Enter>");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "4453\n");
    assert_eq!(moves(app.keys("i77<Enter>")), "77");
    assert_eq!(moves(app.input(name)), "4453");
    app.input(Input::Paste("connect 5\rgreen human\r12".to_owned())).shows("Green to move");
}

#[test]
fn moves_are_pasted_or_typed_in_any_form() {
    let forms = [
        "https://example.org/?pos=4453",
        "4,4,5,3",
        "ddec",
        "4453 -2",
        "445 3",
        "1. d1 d2\n2. e1 c1",
    ];
    for form in forms {
        let mut app = two_people();
        assert_eq!(moves(app.input(Input::Paste(form.to_owned()))), "4453", "{form}");
        app.keys("1i").input(Input::Paste(form.replace('\n', " "))).keys("<Enter>");
        assert_eq!(moves(&mut app), "4453", "{form}");
    }
    let mut app = two_people();
    app.input(Input::Paste("4453 2\n445 1".to_owned())).shows("several games");
    assert_eq!(moves(&mut app), "4453");
    app.input(Input::Paste("https://example.org/a.html".to_owned())).shows("looks like a web");
    app.input(Input::Paste(".......\n...x...".to_owned())).shows("looks like a picture");
}

#[test]
fn any_seat_can_start_and_computers_play_alone() {
    let mut app = Harness::new("connect");
    app.keys("n<Right><Up><Right><Right><Enter>").shows("Green can start only");
    app.keys("<Up><Up><Left><Up><Right><Enter>").shows("3 in a row").shows("Green thinks");
    app.wait_for("play again").advance(1000);
    assert!(app.is_idle());
}

#[test]
fn the_third_seat_is_left_out_until_there_are_three_players() {
    let mut app = Harness::new("connect");
    app.keys("n").hides("Green").keys("<Down><Down><Right>").shows("Green");
}

#[test]
fn the_help_starts_with_dropping_a_disc() {
    let mut app = Harness::new("connect");
    assert_eq!(app.keys("?").find("1-7").y, app.find("Keys").y + 1);
}

#[test]
fn no_window_size_panics() {
    for (ascii, no_colour) in [(false, false), (true, false), (false, true)] {
        let mut app =
            Harness::with("connect", Overrides { ascii, no_colour, ..Overrides::default() });
        app.keys(TWO_PEOPLE).keys("v4455");
        for width in [0, 1, 43, 44, 45, 78, 79, 80, 121, 300] {
            for height in [0, 1, 18, 19, 20, 23, 24, 25, 39, 90] {
                app.resize(width, height).mouse(Click::Hover, Position::new(width / 2, height / 2));
            }
        }
        app.resize(44, 19).shows("Red to move");
    }
}

#[test]
fn a_game_that_would_be_drawn_is_offered_a_larger_grid() {
    let mut app = Harness::new("connect");
    app.keys("n").hides("drawn").keys("<Down><Down><Right><Down><Right>");
    app.shows("Most games are drawn: play on 16x10");
    app.keys("<Down><Down><Enter>").shows("5 in a row").shows("15  16").keys("=");
    let mut app = app.relaunch();
    app.screen(|screen: &mut ConnectScreen| {
        let record = screen.record().to_string();
        assert!(record.contains("size 16x10\n") && record.contains("[moves]\n12\n"), "{record}");
    });
    for (width, height) in [(44, 19), (79, 24), (100, 30), (160, 48)] {
        app.resize(width, height).shows("5 in a row");
    }
}
