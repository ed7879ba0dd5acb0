//! Playing on the map, by keys and by mouse.

use std::time::Duration;

use proptest::prelude::*;
use ratatui::layout::{Position, Rect, Size};

use super::WarzoneScreen;
use super::layout::Areas;
use crate::games::warzone::tests::{DUEL, Opening};
use crate::runtime::{Click, Input};
use crate::screen::ConsoleScreen;
use crate::testing::{Harness, seeded};

/// Ann has A and C, a bomb and an airlift. Bob has B and D. The map has the focus.
pub(super) fn at_table(opening: Opening, moves: &str) -> Harness {
    let mut app = Harness::new("warzone");
    let file = app.home().join("duel.txt");
    std::fs::write(&file, opening.record(moves)).unwrap();
    app.input(Input::Paste(format!("load {}", file.display()))).keys("<Enter><Enter><Esc>");
    app
}

/// The dialog's keys for a game under the course rules.
const COURSE_GAME: &str = "<Enter><Down><Down><Down><Down><Down><Left><Left><Enter>";

/// The second turn, in which Ann has 4 on A, 49 on C and a pool of 3, and Bob has 2 on B.
fn second_turn() -> Harness {
    let mut app = at_table(DUEL, "");
    app.keys(
        ":deploy 4 A<Enter>deploy all C<Enter>done<Enter>deploy 2 B<Enter>deploy all D<Enter>",
    );
    app.keys("endturn<Enter>").advance(10_000).keys("<Enter><Esc>");
    app
}

fn place(app: &mut Harness, name: &str) -> Position {
    app.screen(|screen: &mut WarzoneScreen| {
        let id = screen.session.borrow().view().map().unwrap().find(name).unwrap();
        screen.panes.map.as_ref().unwrap().renderer.position_of(id).unwrap()
    })
}

pub(super) fn click(app: &mut Harness, names: &[&str]) {
    for name in names {
        let at = place(app, name);
        app.mouse(Click::Left, at);
    }
}

pub(super) fn orders(app: &mut Harness) -> String {
    app.screen(|screen: &mut WarzoneScreen| {
        let guard = screen.session.borrow();
        let table = guard.view().game().unwrap();
        let spelt = table.listed().into_iter().map(|order| table.notation().spell(order));
        spelt.collect::<Vec<_>>().join("; ")
    })
}

fn map_text(app: &Harness) -> String {
    let rows = app
        .text()
        .lines()
        .skip(1)
        .take(18)
        .map(|row| row.chars().take(58).collect())
        .collect::<Vec<String>>();
    rows.join("\n")
}

#[test]
fn the_map_has_the_room_that_its_own_tests_assume() {
    let size = |width, height| Areas::in_game(Rect::new(0, 1, width, height), true).map.as_size();
    assert_eq!([size(80, 22), size(160, 46)], [Size::new(58, 15), Size::new(121, 35)]);
}

#[test]
fn keys_deploy_and_advance() {
    let mut app = at_table(DUEL, "");
    app.shows("to deploy here: you have 53").keys("<Enter>").shows("Deploy on ● C");
    app.keys("12<Backspace>7<Up><Left><Enter>").shows("order 1: deploy 21 C").shows("pool 32");
    app.keys("<Left><Left><Enter>999<Enter>").keys("<Enter>").shows("Attack ▲ B (0) from ● A");
    app.keys("<Enter><Home><Right><Enter><Right>a").shows("▲ B").keys("<Right>").shows("▲ D");
    app.keys(" ").shows("Attack ▲ B").keys("<Esc>").shows("● C [C] Ann, 21 free");
    assert_eq!(orders(&mut app), "deploy 21 C; deploy 32 A; advance 2 A B");
}

#[test]
fn an_attack_shows_its_odds_and_brings_its_own_deploy() {
    let mut app = second_turn();
    click(&mut app, &["A", "B"]);
    // Five attackers hit at least twice with a chance of 1 - 0.4^5 - 5 * 0.6 * 0.4^4.
    app.shows("Attack ▲ B (2) from ● A").shows("91.3% to win · lose 1.4, kill 1.9");
    insta::assert_snapshot!(app.shows("of 7, deploying 1").text());
    app.keys("2").shows("18.4% to win").keys("<End>");
    click(&mut app, &["B"]);
    assert_eq!(orders(&mut app), "deploy 3 A; advance 7 A B");
}

#[test]
fn a_deploy_is_not_offered_where_an_earlier_order_would_take_it() {
    let mut app = second_turn();
    app.keys(":advance all C D<Enter><Esc>");
    click(&mut app, &["D"]);
    app.shows("no free armies next to D");
}

#[test]
fn the_slider_and_the_buttons_take_the_mouse() {
    let mut app = at_table(DUEL, "");
    click(&mut app, &["A"]);
    let start = app.find("━");
    app.mouse(Click::Left, start).mouse(Click::Drag, Position::new(start.x + 10, 0)).shows(" 28 ");
    app.click_on("‹").click_on("Enter Confirm").click_on("bomb");
    click(&mut app, &["C"]);
    app.shows("C is Ann's own");
    click(&mut app, &["D", "C"]);
    app.mouse(Click::Right, Position::new(0, 1)).hides("Deploy on");
    assert_eq!(orders(&mut app), "deploy 27 A; bomb D");
    app.click_on("e Done")
        .shows("still have 26")
        .click_on("e Done")
        .shows("Bob, take the keyboard");
}

#[test]
fn every_card_is_played_by_keys() {
    let mut app = second_turn();
    app.keys("c<Right>").shows("Flies armies").keys("<Enter><Enter><Enter>6<Enter>c<Enter><Enter>");
    assert_eq!(orders(&mut app), "airlift 6 C A; bomb D");
    app.keys("ee<Enter>c<Enter><Enter>c<Enter><Enter>");
    assert_eq!(orders(&mut app), "blockade D; negotiate Ann");
    let cards = &["reinforcement", "diplomacy", "bomb", "bomb"];
    assert_eq!(
        orders(at_table(Opening { cards, ..DUEL }, "").keys("c<Enter><Enter>")),
        "reinforce C"
    );
}

#[test]
fn hints_follow_one_another_until_the_plan_is_whole() {
    let mut app = second_turn();
    app.keys("t").shows("Hint: Deploy on");
    assert!((0..20).any(|_| !app.keys("<Enter>").text().contains("Hint:")));
    app.hides("pool").keys("t").shows("nothing more to suggest");
}

#[test]
fn the_list_is_rearranged_by_keys_and_by_dragging() {
    let mut app = at_table(DUEL, "deploy 1 A\ndeploy 2 A\ndeploy 3 A\ndeploy 4 A\n");
    app.keys("s[[").shows("› move 3 2").keys("<Up>]<Down>x<Esc>");
    assert_eq!(orders(&mut app), "deploy 4 A; deploy 1 A; deploy 3 A");
    let top = app.find("1 deploy 4");
    app.mouse(Click::Left, top).mouse(Click::Drag, Position::new(top.x, top.y + 2));
    assert_eq!(orders(app.mouse(Click::Right, top)), "deploy 3 A; deploy 4 A");
}

#[test]
fn a_click_names_a_territory_in_the_command_being_typed() {
    let mut app = at_table(DUEL, "");
    click(app.keys(":deploy 5"), &["A"]);
    assert_eq!(orders(app.keys("<Enter>")), "deploy 5 A");
}

#[test]
fn the_map_keeps_no_trace_of_the_last_human() {
    let seen = |keys| {
        let mut app = Harness::new("warzone");
        app.keys("new realms human human<Enter><Enter><Esc>").keys(keys).keys("ee");
        map_text(app.shows("take the keyboard"))
    };
    assert_eq!(seen(""), seen("         <Enter>7<Enter>a<Enter><Enter>+<S-Right>v"));
}

#[test]
fn a_turn_plays_out_and_a_key_only_skips_it() {
    let mut app = second_turn();
    app.keys(":strategy Bob neutral<Enter><Esc>");
    click(&mut app, &["C", "C", "B", "B"]);
    app.keys("e").shows("Any key skip");
    assert!(map_text(&app).contains("●49") && map_text(&app).contains("▲2"));
    assert!(map_text(app.advance(300).shows("52 against 2")).contains("●52"));
    app.keys("<Enter>").shows("You gained 1 territory. You drew a card.");
    assert!(app.hides("Deploy on").is_idle() && !map_text(&app).contains("▲2"));
}

#[test]
fn a_large_map_follows_the_cursor_the_wheel_and_a_drag() {
    let mut app = Harness::new("warzone");
    app.keys("new realms<Enter><Esc>+");
    let cursor = |app: &mut Harness| {
        app.screen(|screen: &mut WarzoneScreen| {
            screen.panes.map.as_ref().and_then(|map| map.renderer.position_of(map.cursor))
        })
    };
    for key in ["<Left>", "<Down>", "<Right>", "<Up>"] {
        assert!((0..8).all(|_| cursor(app.keys(key)).is_some()));
    }
    let at = cursor(app.keys("<Left><Left><Left><Down><Down><Down>")).unwrap();
    let moved = Position::new(at.x + 2, at.y + 1);
    assert_eq!(cursor(app.mouse(Click::Left, at).mouse(Click::Drag, moved)), Some(moved));
    let before = map_text(app.hides("Confirm"));
    assert_ne!(map_text(app.mouse(Click::Wheel(3), moved)), before);
}

#[test]
fn seats_change_hands_in_a_dialog() {
    let mut app = at_table(DUEL, "");
    app.keys("p<Down><Right><Enter>").shows("Bob is now a computer player (beginner)");
    app.keys("p<Left><Enter>").shows("No human is left").keys("c").shows("game is called");
}

#[test]
fn computers_are_watched_turn_after_turn_until_a_key() {
    let mut app = Harness::new("warzone");
    app.keys("new world random<Enter>strategy Lion random<Enter><Left><Enter>").wait_for("turn 3");
    assert!(app.keys("f").shows("turn 4").shows("No human is left").is_idle());
    app.keys("f").hides("· turn 4 ");
}

#[test]
fn the_screen_does_not_wait_for_the_master_and_loses_nothing_that_is_typed() {
    let mut app = Harness::new("warzone");
    app.keys("rules standard<Enter>new world master<Enter>");
    app.with_screen(|screen: &mut WarzoneScreen, cx| {
        cx.tasks.fixed_wait = Some(Duration::ZERO);
        ["endturn"; 4].into_iter().for_each(|line| screen.run(line, cx));
        assert!(screen.session.borrow().view().game().unwrap().turn() < 4);
    });
    app.wait_for("turn 4");
}

#[test]
fn masters_are_fast_forwarded_a_turn_at_a_time_until_a_key() {
    let mut app = Harness::new("warzone");
    app.keys("new world master<Enter>strategy Lion master<Enter><Left>f");
    app.wait_for("turn 3").shows("Any key stops them").keys("<Left>");
    assert!(app.screen(|screen: &mut WarzoneScreen| screen.deferred.is_none()));
    app.shows("No human is left");
}

#[test]
fn the_edges_of_a_zoomed_map_point_to_the_rest() {
    let mut app = Harness::new("warzone");
    let pointers =
        |app: &Harness| ['◂', '▸', '▴', '▾'].map(|pointer| map_text(app).contains(pointer));
    assert_eq!(pointers(app.keys("new world<Enter><Esc>")), [false; 4]);
    assert_eq!(
        pointers(app.keys("+").keys(&"<S-Left><S-Up>".repeat(9))),
        [false, true, false, true]
    );
}

#[test]
fn a_game_on_the_map_ends_with_its_figures() {
    let mut app = at_table(DUEL, "");
    app.keys(":strategy Bob neutral<Enter><Esc><Left><Enter>9<Enter><Right><Right><Enter><Enter>");
    app.keys("ee").hides("peak").keys("<Enter>");
    insta::assert_snapshot!(app.shows("Ann wins in turn 1").text());
    app.keys("<Esc>").hides("peak").keys("s").shows("peak").keys("<Enter>").shows("Player 2");
}

fn any_input() -> impl Strategy<Value = (String, Click, Position)> {
    let keys = "<Enter>|<Enter>|<Left>|<Down>|<Esc>|[ acestuvxr0-9+\\-\\[\\]]|ee|c<Enter>|";
    let clicks =
        [Click::Left, Click::Left, Click::Right, Click::Drag, Click::Hover, Click::Wheel(-3)];
    let at = (0..80_u16, 1..19_u16).prop_map(Position::from);
    (keys, prop::sample::select(clicks.to_vec()), at)
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn pointing_never_makes_a_command_that_is_refused(
        inputs in prop::collection::vec(any_input(), 150),
        rules in "course|standard teams=2v1|strategic|course start=picks stay=on",
    ) {
        let mut app = Harness::new("warzone");
        app.keys(&format!("new skerries human human random --rules {rules}<Enter><Esc>"));
        for (keys, click, at) in inputs {
            app.keys(&keys).mouse(click, at).hides("Valid now").hides("looks invalid");
            if app.text().contains("Esc cancel") || app.text().contains("Esc map") {
                app.keys("<Esc>");
            }
        }
    }
}

#[test]
fn a_first_turn_is_spread_out_and_the_whole_plan_can_be_taken() {
    let mut app = Harness::new("warzone");
    app.keys(COURSE_GAME).shows("spread yours out").keys("<Enter><Enter>");
    app.shows("› deploy 6 ").keys("t").shows("t take all hints").keys("t").hides("Hint:");
    assert!(orders(app.hides("pool")).contains("advance"));
    app.keys("ut").shows("Hint:").keys("e").shows("Any key skip");
}

#[test]
fn a_playback_does_not_give_away_its_end() {
    let mut app = Harness::new("warzone");
    app.keys(COURSE_GAME).keys("tte").shows("turn 1").shows("› endturn").hides("Your orders");
    app.keys(" ").shows("turn 2").shows("Your orders");
}

#[test]
fn a_game_comes_back_with_the_focus_where_it_was() {
    let mut app = Harness::new("warzone");
    app.keys(COURSE_GAME);
    let mut app = app.relaunch();
    app.shows("to deploy here").keys(":");
    app.relaunch().shows("Next: deploy");
}
