//! The tab, driven by keys and the mouse.

use ratatui::style::Color;

use super::DUEL;
use crate::runtime::{Flow, Input};
use crate::testing::Harness;

fn lit_state(app: &Harness, state: &str) -> bool {
    app.buffer[app.find(&format!(" {state} "))].bg != Color::Reset
}

fn hot_seat() -> Harness {
    let mut app = Harness::new("warzone");
    let file = app.home().join("duel.txt");
    std::fs::write(&file, DUEL.record("")).unwrap();
    app.input(Input::Paste(format!("load {}", file.display()))).keys("<Enter>");
    app
}

#[test]
fn a_newcomer_is_told_what_to_type() {
    let mut app = Harness::new("warzone");
    insta::assert_snapshot!("start", app.text());
    assert!(lit_state(&app, "start") && !lit_state(&app, "map loaded"));
    app.keys("new<Enter>").keys("players<Enter>").shows("Wolf (").shows("Next: pick ");
    app.keys("endturn<Enter>").advance(10_000).shows("Next: deploy ");
    assert!(lit_state(&app, "issue orders"));
    app.keys("issueorder<Enter>").shows("1 deploy ").keys("issueorder<Enter>");
    insta::assert_snapshot!("first_turn", app.text());
    app.keys("<Esc>u")
        .hides("│ 2 ")
        .keys("r")
        .shows("│ 2 ")
        .keys(":endturn<Enter>")
        .shows("Your orders")
        .advance(10_000)
        .shows("turn 2");
    insta::assert_snapshot!("large", app.resize(160, 48).text());
    assert!(app.is_idle());
}

#[test]
fn the_next_human_sees_no_trace_of_the_last() {
    let mut app = hot_seat();
    app.shows("Ann, take the keyboard").hides("bomb").keys("<Enter>").shows("Cards: bomb");
    app.keys("deploy 17 A<Enter>bomb B<Enter>cards<Enter>done<Enter>");
    let unseen = |app: &mut Harness| {
        app.resize(160, 48).shows("Bob, take the keyboard").hides("diplomacy");
        app.keys("<Enter><Up><Up><Up><PageUp>").shows("diplomacy");
        app.hides("deploy 17").hides("bomb").hides("airlift");
    };
    unseen(&mut app);
    unseen(&mut app.relaunch());
}

#[test]
fn the_console_grows_for_a_long_answer() {
    let mut app = Harness::new("warzone");
    app.keys("new world<Enter>show Muscovy<Enter>")
        .shows("› show Muscovy")
        .shows("borders Steppe")
        .shows("Console");
    // On the map the console is one line: the command, and the end of its answer.
    app.keys("<Esc>").shows("› show Muscovy").hides("Console").keys("<PageUp>").shows("Console");
}

#[test]
fn a_game_comes_back_unless_it_was_ended() {
    let mut app = Harness::new("warzone");
    app.keys("new<Enter>endturn<Enter>endissueorders<Enter>win<Enter>");
    let mut app = app.relaunch();
    app.shows("game is called").shows("Next: play again").keys("end<Enter>");
    assert_eq!(app.flow, Flow::Quit);
    assert!(lit_state(&app.relaunch(), "start"));
}

#[test]
fn no_size_is_too_odd() {
    let mut app = Harness::new("warzone");
    for commands in [
        "",
        "loadmap<Enter>validatemap<Enter>addplayer<Enter>",
        "gamestart<Enter>",
        "endissueorders<Enter>win<Enter>",
    ] {
        app.resize(80, 24).keys(commands);
        for (width, height) in [(0, 0), (60, 18), (61, 60), (120, 37), (300, 18), (500, 200)] {
            app.resize(width, height);
        }
        app.resize(60, 18).shows("Next:");
    }
}
