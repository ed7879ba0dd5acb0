//! What the console, the map and the review say under fog.

use super::options::TRIO;
use super::{Opening, Play, assert_has, dealt_under};
use crate::runtime::Input;
use crate::testing::Harness;

const OPTIONS: &str = "luck=0 armies=10 pool=0 income=0";

/// Ann sees A and B. Cy attacks B from C, and moves from C to D.
fn after_a_distant_attack(fog: &str) -> (Play, String) {
    let mut play = dealt_under(TRIO, &format!("{OPTIONS} fog={fog}"));
    play.all(&["done", "advance 3 B C", "done", "advance 4 C B", "advance 1 C D"]);
    let output = play.all(&["endturn"]);
    (play, output)
}

#[test]
fn an_order_is_told_as_far_as_it_is_in_sight() {
    let (mut play, output) = after_a_distant_attack("normal");
    assert_has(&output, "The lists are closed.\n");
    assert_has(&output, "Bob: 3 from B into the fog → 7 left");
    assert_has(&output, "Cy: 4 out of the fog to B → held by Bob: 4 against 7");
    assert!(!output.contains(" C ") && !output.contains(" D "), "{output}");
    assert_has(&play.all(&["showmap"]), "C [C]: hidden;");
    assert_has(&play.all(&["players"]), "Cy (human): 0 territories and 0 armies as far as known");

    let (mut play, _) = after_a_distant_attack("light");
    assert_has(&play.all(&["showmap"]), "C [C]: Cy, armies hidden;");
    assert_has(&play.all(&["endissueorders", "win", "showmap"]), "D [D]: Cy, 11 armies;");
}

#[test]
fn execorder_does_not_count_hidden_orders() {
    let outputs = [0, 3].map(|hidden| {
        let mut play = dealt_under(TRIO, &format!("{OPTIONS} fog=normal"));
        play.all(&["advance 1 A B", "done", "done"]);
        play.all(&vec!["advance 1 C D"; hidden]);
        play.all(&["strategy Cy neutral", "endissueorders", "execorder", "execorder", "execorder"])
    });
    assert_eq!(outputs[0].matches("No order is left").count(), 2);
    assert_eq!(outputs[0], outputs[1]);
}

#[test]
fn a_lost_territory_is_remembered() {
    let opening = Opening { owners: "1123", ..TRIO };
    let mut play = dealt_under(opening, "luck=0 armies=1 pool=0 income=9 fog=normal");
    play.all(&["deploy all A", "done", "deploy all C", "advance 8 C B", "endturn"]);
    assert_has(&play.all(&["showmap"]), "C [C]: hidden (Bob, 2 armies in turn 1);");
}

fn open(play: &Play) -> Harness {
    let mut app = Harness::new("warzone");
    let file = app.home().join("game.txt");
    std::fs::write(&file, play.record()).unwrap();
    app.input(Input::Paste(format!("load {}", file.display()))).keys("<Enter><Enter><Esc>");
    app
}

#[test]
fn earlier_turns_are_stepped_through_as_the_seat_knew_them() {
    let (mut play, _) = after_a_distant_attack("normal");
    play.all(&["advance all A B", "endturn"]);
    let mut app = open(&play);
    app.shows("!").keys("i").shows("advance all A B").advance(10_000).hides("advance all");
    app.keys("b").shows("Turn 2 of 2 · step 0 of 2").hides("!").keys("l").shows("!");
    app.keys("kll").shows("Turn 1 of 2 · step 2 of 2").shows("4 out of the fog to B");
    app.keys("<Enter>").shows("As turn 1 opened").shows("only what the fog");

    play.all(&["endissueorders", "win"]);
    let mut app = open(&play);
    app.keys("<Esc>w<Enter><Home>lll").shows("step 3 of 3").shows("Cy: advance 1 C D");
}

#[test]
fn at_a_shared_keyboard_each_player_gets_their_own_playback() {
    let mut play = dealt_under(TRIO, &format!("{OPTIONS} fog=normal"));
    play.all(&["advance 2 A B", "done", "done", "advance 1 C D"]);
    let mut app = open(&play);
    app.keys("e").shows("Ann, take the keyboard").hides("advance");
    app.keys("<Enter>").shows("advance 2 A B").advance(10_000);
    app.keys("e<Enter>").advance(10_000).keys("e").shows("Cy, take the keyboard");
    app.keys("<Enter>").advance(1000).shows("advance 1 C D");
}
