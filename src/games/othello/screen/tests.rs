use super::*;
use crate::app::Overrides;
use crate::games::othello::Squares;
use crate::testing::Harness;

fn lettered() -> Harness {
    Harness::with("othello", Overrides { no_colour: true, ascii: false })
}

#[test]
fn moves_come_from_keys_names_and_clicks() {
    let mut app = lettered();
    app.keys("<Enter>")
        .shows("Black's move: D3")
        .keys("C")
        .shows("White plays C_")
        .keys("3<Enter>")
        .hides("full");
    let at = app.screen(|screen: &mut OthelloScreen| screen.view.middle("c4".parse().unwrap()));
    app.mouse(Click::Left, at).keys("t").advance(1000);
    insta::assert_snapshot!(app.text());
    app.keys("a1").shows("A1 flips no discs.").keys(":e3<Enter>").shows("White's move: E3");
    app.relaunch().shows("2. C4   E3").shows("Black to move");
}

#[test]
fn every_square_is_found_under_its_own_middle_at_any_size() {
    for mut app in [Harness::new("othello"), lettered()] {
        for (width, height) in [(64, 20), (80, 24), (100, 31), (160, 48), (250, 70)] {
            let view = app.resize(width, height).screen(|screen: &mut OthelloScreen| screen.view);
            for square in Squares::ALL {
                assert_eq!(view.square_at(view.middle(square)), Some(square));
            }
        }
    }
}

#[test]
fn flips_take_a_moment_that_any_key_skips() {
    let mut app = Harness::new("othello");
    let turning = app.keys("d3").advance(100).buffer.clone();
    assert!(!app.is_idle());
    assert_ne!(app.advance(100).buffer, turning);
    assert!(app.keys("z").is_idle());
}

#[test]
fn passes_are_shown_and_undo_and_redo_cross_them() {
    let mut app = Harness::new("othello");
    app.keys("f5f6f7g7h7h8c4e7d7g5h5h6")
        .shows("Black passes; White again")
        .keys("f8")
        .shows("7. pass F8");
    app.keys("u")
        .shows("Took back White's F8")
        .shows("White again")
        .keys("u")
        .shows("White to move")
        .hides("7. pass");
    app.keys("rr").shows("7. pass F8").hides("r redo");
}

#[test]
fn a_wipe_out_ends_the_game() {
    let mut app = Harness::new("othello");
    app.keys("d3c3b3d2e1d6d7e3f4")
        .shows("Black wins 13-0.")
        .hides("Enter play")
        .keys("u")
        .shows("Black to move");
}

#[test]
fn hosting_can_be_cancelled() {
    let mut app = Harness::new("othello");
    app.keys("n<Right><Enter>9<Enter>").shows("\"123009\" is not a port");
    app.keys("<C-u>0<Down>127.0.0.1<Enter>")
        .shows("Waiting for Black")
        .keys("d3<Enter>")
        .hides("Black's move");
    assert!(app.keys("<Esc>").shows("Black to move").is_idle());
}

#[test]
fn a_copy_of_a_network_game_is_played_at_this_keyboard() {
    let mut app = Harness::new("samples");
    app.input(Input::Paste(
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/othello-1.txt").into(),
    ));
    app.keys("<End>c").shows("White to move").shows("u undo");
}
