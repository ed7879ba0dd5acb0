//! A newcomer's first visit: a game in several tabs, a kill, and everything found again.

use crate::support::{Home, corpus, project};

fn tour(map: &[u8]) {
    let home = Home::new();
    home.write("a download.map", map);
    let mut terminal = home.open(&[]);
    terminal
        .wait_for("Next: new")
        .keys("loadmap a down<Tab><Enter>validatemap<Enter>addplayer Me<Enter>");
    terminal
        .keys("assigncountries<Enter>issueorder<Enter>issueorder<Enter>endturn<Enter>")
        .wait_for("turn 2");

    terminal.keys("<Tab>").wait_for("Your move").keys("d3").wait_for("White  3");
    terminal.keys("<Tab>").wait_for("4 in a row").keys("4").wait_for("u undo");
    terminal.click_on("Snake").wait_for("Press an arrow key").keys("<Up>").wait_for("play again");
    terminal.keys("<Tab>").wait_for("5x10 characters");
    terminal.keys("<Tab>").wait_for("in1.txt").keys("<Enter><End>").wait_for("Deallocating memory");
    terminal.keys("c").wait_for("Carrying on").kill();

    std::fs::remove_file(home.path().join("a download.map")).unwrap();
    let mut terminal = home.open(&[]);
    terminal.wait_for("5x5 characters, cells 0 to 2").keys("<BackTab>").wait_for("play again");
    terminal.keys("\x1b2").wait_for("White  3").keys("\x1b1").wait_for("turn 2").wait_for("Me");
    assert_eq!(
        ["warzone", "othello", "connect", "snake", "ownership"].map(|game| home.saved(game).len()),
        [1; 5]
    );
}

#[test]
fn with_a_map_of_our_own() {
    tour(&std::fs::read(project("maps/caldera.map")).unwrap());
}

#[test]
#[ignore = "needs GAMEBOARD_CORPUS"]
fn with_a_published_map() {
    tour(&std::fs::read(corpus("maps/conquest/Europe.map")).unwrap());
}
