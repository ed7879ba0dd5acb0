//! The commands that show how the game works.

use super::{DUEL, assert_has, dealt, dealt_under, fresh, resumed, started};

#[test]
fn validation_names_its_three_checks() {
    let checks = "the map is connected; each continent is connected; \
        each territory is in exactly one continent";
    assert_has(&fresh(1).all(&["loadmap", "validatemap"]), checks);
    let mut play = fresh(1);
    play.all(&["loadmap invalid/split-continent"]);
    assert_has(&play.refusal("validatemap"), "Failed check: each continent is connected.");
    assert!(!play.all(&["validatemap --lenient"]).contains("each continent is connected"));
}

#[test]
fn the_deck_is_open_only_in_a_practice_game_without_fog() {
    let open = "The deck has 6: bomb, 2 reinforcement, blockade, airlift, diplomacy.\n";
    let mut play = dealt(DUEL);
    assert_eq!(play.all(&["deck"]), open);
    play.all(&["bomb B", "done"]);
    assert_eq!(play.all(&["deck"]), open, "Ann's order is secret");
    for options in ["practice=off", "fog=light"] {
        assert_eq!(
            dealt_under(DUEL, options).all(&["deck"]),
            "In the deck or in other hands: bomb, 2 reinforcement, 2 blockade, airlift, 2 diplomacy.\n"
        );
    }
    assert_has(&started("cards=none").all(&["deck"]), "no cards");
}

#[test]
fn drawing_empties_the_deck_but_for_listed_cards() {
    let mut play = dealt(DUEL);
    play.all(&["bomb B"]);
    assert_has(&play.all(&["draw"; 6]), "Ann draws a card: reinforcement.");
    assert_has(&play.refusal("draw"), "no card left");
    assert_has(&play.all(&["remove 1", "cards"]), "2 bomb");
    assert_eq!(resumed(&play.record()).unwrap().fingerprint(), play.fingerprint());
    assert_has(&dealt_under(DUEL, "practice=off").refusal("draw"), "practice=on");
}

#[test]
fn targets_count_the_pool_and_the_army_that_stays() {
    let mut play = dealt_under(DUEL, "luck=0 stay=on armies=3 pool=0 income=3");
    assert_has(&play.all(&["toattack"]), "B (3) from C (5): 100.0%");
    assert_has(
        &play.all(&["deploy 3 A", "toattack"]),
        "B (3) from A (5): 100.0%\n  D (3) from C (2): 0.0%",
    );
}
