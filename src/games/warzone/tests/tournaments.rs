//! Tournaments as a console command.

use super::{assert_has, fresh};
use crate::testing::Harness;

const ENDLESS: &str = "tournament -M world -P neutral neutral -G 9 -D 4000000000<Enter>";

#[test]
fn few_games_are_listed_and_many_are_totalled() {
    let mut play = fresh(1);
    let mut report = |games| {
        let lists = "-M skerries,caldera -P cheater benevolent benevolent";
        play.all(&[&format!("tournament {lists} -G {games} -D 2 --seed 3")])
    };
    insta::assert_snapshot!(report(4) + "\n" + &report(40));
}

#[test]
fn a_bad_argument_or_map_is_named() {
    for (arguments, cause) in [
        ("", "expected tournament -M MAPS"),
        ("-M world -P expert random -G 1", "--turns"),
        ("-M world -P expert -G 1 -D 1", "-P names 1 strategy; expected from 2 to 6"),
        ("-M world -P expert human -G 1 -D 1", "\"human\" is not a computer strategy"),
        ("-M world -P expert,radom -G 1 -D 1", "Did you mean \"random\"?"),
        ("-M world -P expert random -G 0 -D 1", "invalid value '0' for '--games"),
        ("-M world -P expert random -G 1 -D -5", "invalid value '-5' for '--turns"),
        ("-M , -P expert random -G 1 -D 1", "-M names no map"),
        ("-M world,wordl -P expert random -G 1 -D 1", "did you mean \"world\"?"),
        ("-M world -P expert random -G 10001 -D 1 --json", "at most 10000 games"),
    ] {
        assert_has(&fresh(1).refusal(&format!("tournament {arguments}")), cause);
    }
}

#[test]
fn the_tab_plays_in_the_background_and_prints_the_result() {
    let mut app = Harness::new("warzone");
    app.keys("tournament -M world -P cheater neutral -G 3 -D 9<Enter>").wait_for("turns a game");
    app.shows("100.0%").hides("Tournament:");
    assert!(app.is_idle());
}

#[test]
fn escape_or_a_new_game_stops_a_tournament() {
    let mut app = Harness::new("warzone");
    app.keys(ENDLESS).shows("Tournament: 0 of 9").keys(ENDLESS).shows("A tournament is running");
    app.keys("<Esc>").wait_for("Stopped after 0 of 9 games");
    let mut app = Harness::new("warzone");
    app.keys(ENDLESS).keys("loadmap<Enter>").wait_for("Stopped after 0 of 9 games");
}
