//! Each computer player does what its name says, and none breaks a rule but the cheater.

use super::{DUEL, Opening, assert_has, dealt, fresh, resumed};
use crate::games::warzone::computer::Strategy;

#[test]
fn any_seat_changes_to_any_strategy_and_the_record_replays() {
    for strategy in Strategy::ALL.map(Strategy::name) {
        let mut play = fresh(1);
        play.all(&["new world neutral expert", "endturn"]);
        let output = play.all(&[&format!("strategy Wolf {strategy}"), "endturn", "players"]);
        assert_has(&output, &format!("Wolf ({strategy})"));
        let replayed = resumed(&play.0.session.record().to_string()).unwrap();
        assert_eq!(replayed.fingerprint(), play.fingerprint(), "{strategy}");
    }
}

#[test]
fn the_benevolent_player_levels_up_its_weakest() {
    let mut play = dealt(DUEL);
    play.all(&["deploy 26 A", "deploy all C", "endturn", "strategy Ann benevolent", "endturn"]);
    assert_eq!([play.at("A"), play.at("C")], [("Ann", 28); 2]);
    assert!(!play.dealt_game().war.view(play.player("Bob")).was_attacked);
}

#[test]
fn the_neutral_player_sleeps_until_it_is_attacked() {
    let mut play = dealt(DUEL);
    let asleep = play.all(&["strategy Bob neutral", "deploy all A", "endturn", "endturn"]);
    let struck = play.all(&["advance 1 A B", "endturn"]);
    assert!(!(asleep + &struck).contains("Bob: "));
    assert_has(&play.all(&["endturn"]), "Bob: advance all D C → taken");
}

#[test]
fn the_cheater_takes_its_neighbours_and_no_more() {
    let mut play = dealt(Opening { owners: "1122", ..DUEL });
    let output = play.all(&["strategy Bob cheater", "deploy all B", "endturn"]);
    assert_has(&output, "Bob: seize B → taken from Ann by cheating");
    assert_eq!([play.at("A").0, play.at("B").0], ["Ann", "Bob"]);
}

#[test]
fn a_hint_says_why() {
    let mut play = fresh(1);
    assert_has(&play.all(&["new world easy --rules standard", "hint"]), "(for a start in ");
    assert_has(&play.all(&["endturn", "hint"]), " (to ");
}

#[test]
fn nobody_else_can_seize() {
    assert_has(&dealt(DUEL).refusal("seize B"), "not a command");
    let record = DUEL.record("deploy all A\nstrategy Bob expert\nendturn\n= orders\n| seize A");
    assert_has(&resumed(&record).err().unwrap().to_string(), "seize");
}

#[test]
fn a_computer_does_not_see_a_human_list() {
    let reply_to = |orders: &[&str]| {
        let mut play = dealt(DUEL);
        play.all(&["strategy Bob expert"]);
        play.all(orders);
        play.all(&["endissueorders"]);
        let bob = play.player("Bob");
        Vec::from_iter(play.dealt_game().war.sequence().orders_of(bob))
    };
    let reply = reply_to(&["deploy all A", "bomb B", "advance all A B"]);
    assert!(!reply.is_empty());
    assert_eq!(reply, reply_to(&["deploy all C", "advance all C D"]));
}
