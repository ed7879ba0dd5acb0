//! Every order and card, on a row of four territories.

use super::{DUEL, Opening, Play, assert_has, dealt, resumed};
use crate::games::warzone::machine::State;
use crate::games::warzone::rules::{Card, MAX_ARMIES};

fn after(opening: Opening, moves: &str) -> Play {
    resumed(&opening.record(moves)).unwrap()
}

#[test]
fn deploys_run_first_and_then_one_order_from_each_in_turn() {
    let mut play = dealt(DUEL);
    play.all(&["airlift 1 A C"]);
    play.all(&["deploy 50 A", "bomb B", "deploy 99 C", "done", "negotiate Ann", "deploy all B"]);
    let output = play.all(&["endissueorders", "endexecorders"]);
    assert_eq!(
        output.lines().skip(1).take(6).collect::<Vec<_>>(),
        [
            "Ann: deploy 50 A → 50 placed, 50 there",
            "Bob: deploy all B → 53 placed, 53 there",
            "Ann: deploy 99 C → 3 placed, 3 there",
            "Ann: airlift 1 A C → 1 moved, 4 there",
            "Bob: negotiate Ann → a truce for the rest of the turn",
            "Ann: bomb B → invalid: there is a truce with Bob",
        ]
    );
    let next_turn = play.all(&["advance 1 A B", "endturn"]);
    assert_has(&next_turn, "advance 1 A B → held by Bob");
}

#[test]
fn a_doubtful_order_is_listed_with_a_warning_and_does_nothing() {
    let (ann, bob): (&[_], &[_]) = (&["deploy all A"], &["done"]);
    for (before, order, cause) in [
        (ann, "deploy 1 C", "C is not Ann's"),
        (ann, "deploy 1 A", "the pool is empty"),
        (ann, "advance 1 C B", "C is not Ann's"),
        (ann, "advance 1 A D", "A does not border D"),
        (ann, "advance 1 B C", "B has no armies to send"),
        (ann, "bomb A", "A is Ann's own"),
        (ann, "bomb D", "Ann does not border D"),
        (ann, "airlift 1 A C", "C is not Ann's"),
        (ann, "airlift 1 A A", "it ends where it starts"),
        (bob, "blockade A", "A is not Bob's"),
        (bob, "negotiate Bob", "a truce needs another player"),
    ] {
        let mut play = dealt(Opening { owners: "1122", ..DUEL });
        play.all(before);
        assert_has(&play.all(&[order]), &format!("looks invalid, as {cause}"));
        assert_has(&play.all(&["endturn"]), &format!("{order} → invalid: {cause}"));
    }
}

#[test]
fn a_battle_ends_by_its_losses() {
    let battle = |attackers, losses| {
        let moves = format!(
            "deploy all A\nadvance {attackers} A B\ndone\ndeploy 4 B\ndeploy all D\nendissueorders\n\
             execorder\nexecorder\nexecorder\nexecorder\n= losses {losses}"
        );
        after(DUEL, &moves)
    };
    let taken = battle(10, "3 4");
    assert_eq!([taken.at("A"), taken.at("B")], [("Ann", 43), ("Ann", 7)]);
    let held = battle(10, "3 3");
    assert_eq!([held.at("A"), held.at("B")], [("Ann", 50), ("Bob", 1)]);
    let emptied = battle(4, "4 4");
    assert_eq!([emptied.at("A"), emptied.at("B")], [("Ann", 49), ("Bob", 0)]);
}

#[test]
fn an_army_advances_once_a_turn_and_a_conquest_earns_one_card_and_the_bonus() {
    let mut play = dealt(DUEL);
    play.all(&["deploy all A", "advance 20 A B", "advance all B C", "advance 99 A B"]);
    play.all(&["airlift 5 B C", "advance 1 C B", "done", "deploy all D"]);
    let output = play.all(&["endturn"]);
    assert_has(&output, "advance all B C → invalid: the armies in B have advanced already");
    assert_has(&output, "advance 1 C B → invalid: the armies in C have advanced already");
    assert_has(&output, "Ann draws a card.\nTurn 2. Reinforcements: Ann +10, Bob +3.");
    assert_eq!([play.at("A"), play.at("B"), play.at("C")], [("Ann", 0), ("Ann", 48), ("Ann", 5)]);
    assert_eq!(play.dealt_game().war.view(play.player("Ann")).hand.len(), 2);
    assert_has(&play.all(&["advance 1 B C", "endturn"]), "advance 1 B C → 1 moved");
}

#[test]
fn a_negative_bonus_leaves_the_least_income() {
    let play = dealt(Opening { owners: "1122", ..DUEL });
    let pool = |name| play.dealt_game().war.view(play.player(name)).pool;
    assert_eq!([pool("Ann"), pool("Bob")], [59, 53]);
}

#[test]
fn bomb_blockade_and_reinforcement_do_their_sums() {
    let cards = &["bomb", "reinforcement", "diplomacy", "blockade"];
    let mut play = dealt(Opening { cards, ..DUEL });
    play.all(&["bomb B", "reinforce C", "deploy all A", "done", "deploy 7 B", "deploy all D"]);
    play.all(&["blockade B", "endturn"]);
    assert_eq!([play.at("B"), play.at("C")], [("nobody", 6), ("Ann", 5)]);
    assert_has(&play.all(&["advance all A B", "endturn"]), "taken from nobody");
}

#[test]
fn a_card_goes_to_the_deck_with_its_order_and_comes_back_without_it() {
    let mut play = dealt(DUEL);
    let bombs = |play: &Play| play.dealt_game().war.deck().count(Card::Bomb);
    assert_has(&play.refusal("blockade A"), "Ann has no blockade card");
    play.all(&["deploy 1 A", "bomb B"]);
    play.refusal("bomb B");
    assert_eq!(bombs(&play), 2);
    assert_has(&play.all(&["move 2 1", "orders"]), "1. bomb B\n  2. deploy 1 A");
    play.refusal("move 1 3");
    assert_has(&play.all(&["remove 1"]), "bomb card is back");
    assert_eq!(bombs(&play), 1);
}

#[test]
fn leftover_armies_are_placed_and_told() {
    let mut play = dealt(DUEL);
    let output = play.all(&["deploy 3 A", "deploy 9 B", "endturn"]);
    assert_has(&output, "Ann left 50 armies in the pool, to be placed on A.");
    assert_eq!(play.at("A"), ("Ann", 53));
}

#[test]
fn a_player_who_is_out_loses_cards_and_orders_and_the_last_one_wins() {
    let cards = &["blockade", "bomb", "blockade", "bomb", "airlift", "airlift"];
    let mut play = dealt(Opening { owners: "1233", cards, ..DUEL });
    play.all(&["blockade A", "advance 1 A B", "endissueorders"]);
    let output = play.all(&["execorder"; 5]);
    assert_has(&output, "Ann has no territory left and is out.\nNo order is left.");
    assert_eq!(play.dealt_game().war.deck().count(Card::Bomb), 2);

    let output = play.all(&["endturn", "blockade B", "endturn"]);
    assert_has(&output, "[win → win]\nCy wins in turn 2");
    assert_eq!(play.engine().state(), State::Win);
}

#[test]
fn undo_takes_back_orders_and_nothing_else() {
    let mut play = dealt(DUEL);
    let before = play.fingerprint();
    play.all(&["bomb B", "issueorder", "remove 1"]);
    let listed = play.fingerprint();
    play.all(&["undo", "undo", "undo"]);
    assert_eq!(play.fingerprint(), before);
    play.refusal("undo");
    play.all(&["redo", "redo", "redo"]);
    assert_eq!(play.fingerprint(), listed);
    for end in ["done", "endturn"] {
        play.all(&[end]);
        play.refusal("undo");
    }
}

#[test]
fn the_next_human_learns_nothing_of_the_list_before() {
    let seen = |orders: &[&str]| {
        let mut play = dealt(DUEL);
        play.all(orders);
        play.all(&["done", "orders", "cards", "players", "showmap", "todefend", "toattack", "hint"])
    };
    assert_eq!(seen(&["deploy all A", "bomb B", "advance all A B"]), seen(&[]));
}

#[test]
fn threats_and_targets_come_in_order() {
    let mut play = dealt(DUEL);
    play.all(&["deploy 50 A", "deploy 3 C", "done", "deploy 2 B", "deploy all D", "endturn"]);
    assert_has(&play.all(&["todefend"]), "C (3) faces Bob's D (51)\n  A (50) faces Bob's B (2)");
    assert_has(&play.all(&["toattack"]), "B (2) from A (53): 100.0%\n  D (51) from C (6): 0.0%");
}

#[test]
fn suggestions_add_up_to_a_turn_and_then_stop() {
    let mut play = dealt(DUEL);
    play.all(&["deploy 1 A", "done", "deploy 9 B", "endturn"]);
    let output = play.all(&["issueorder"; 12]);
    assert_has(&output, "There is no order to suggest");
    assert_has(&output, "advance");
    assert!(!output.contains("Warning"), "{output}");
    assert_eq!(play.dealt_game().war.view(play.player("Ann")).forecast().pool, 0);
}

#[test]
fn the_aggressive_player_brings_rear_armies_forward() {
    let cards = &["diplomacy", "blockade", "diplomacy", "blockade"];
    let mut play = dealt(Opening { owners: "1122", cards, ..DUEL });
    play.all(&["deploy all A", "done", "deploy all D", "endturn", "strategy Ann aggressive"]);
    let output = play.all(&["deploy all D", "endturn"]);
    assert_has(&output, "Ann: deploy 9 B");
    assert_has(&output, "Ann: advance all B C → taken");
    assert_has(&output, "Ann: advance all A B → 59 moved");
}

#[test]
fn names_with_spaces_digits_and_accents_need_no_quotes() {
    let map = "[Continents]\nAll=1\n[Territories]\nNew York,0,0,All,York\n\
        York,1,0,All,New York,Québec\nQuébec,2,0,All,York,7\n7,3,0,All,Québec";
    let mut play = dealt(Opening { map, ..DUEL });
    for (typed, listed) in [
        ("advance 1 new york york", "advance 1 \"New York\" York"),
        ("advance 1 york \"New York\"", "advance 1 York \"New York\""),
        ("advance 7 QUEBEC 7", "advance 7 Québec 7"),
        ("deploy 99999999999999999999999 ne", "deploy 1000000000000 \"New York\""),
    ] {
        assert_has(&play.all(&[typed]), listed);
    }
}

#[test]
fn armies_stop_at_their_limit() {
    let map = "[Continents]\nX=2147483647\nY=2147483647\n[Territories]\nA,0,0,X,B\nB,0,0,Y,A";
    let mut play = dealt(Opening { map, owners: "12", ..DUEL });
    play.all(&["endturn"; 470]);
    assert_eq!(play.at("A"), ("Ann", MAX_ARMIES));
    assert_has(&play.all(&["advance all A B", "endturn"]), "held by Bob: 1000000000000 against");
}
