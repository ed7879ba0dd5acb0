//! What each option does to a game.

use super::{DUEL, Opening, Play, assert_has, dealt, dealt_under, resumed, started};
use crate::games::warzone::rules::{Armies, Sight};

/// Ann holds A, Bob B, and Cy C and D.
pub const TRIO: Opening = Opening {
    owners: "1233",
    cards: &["bomb", "airlift", "diplomacy", "blockade", "bomb", "bomb"],
    ..DUEL
};

/// How many territories are held, or else neutral, with so many armies.
fn count(play: &Play, is_held: bool, armies: Armies) -> usize {
    let board = play.dealt_game().war.board();
    let territories = board.map().territories();
    territories
        .filter(|&id| (board.owner(id).is_some(), board.armies(id)) == (is_held, armies))
        .count()
}

/// The first letter of the player of each advance that ran.
pub fn advancers(output: &str) -> String {
    let advances = output.lines().filter(|line| line.contains(": advance") && line.contains(" → "));
    advances.filter_map(|line| line.chars().next()).collect()
}

#[test]
fn the_start_has_the_armies_that_the_options_give() {
    let options = "starts=2 armies=7 pool=20 neutrals=1 offers=3 wastelands=5 income=4";
    let mut play = started(&format!("world --rules standard {options}"));
    play.all(&["endturn"]);
    let found =
        [(true, 7), (false, 3), (false, 10), (false, 1)].map(|(held, n)| count(&play, held, n));
    assert_eq!(found, [4, 2, 5, 31]);
    assert_eq!(play.dealt_game().war.view(play.player("Lion")).pool, 24);

    let play = started(&format!("world --rules standard {options} start=random"));
    assert_eq!(
        (play.dealt_game().war.turn(), count(&play, true, 7), count(&play, false, 1)),
        (1, 4, 33)
    );
    assert_eq!(count(&started("world armies=2"), true, 2), 42);
}

#[test]
fn picks_are_handed_out_a_b_b_a() {
    let mut play = started("world Ann:human Bob:human --rules standard starts=2");
    let offers = [3, 1, 5, 0].map(|place| play.offer(place));
    for last in ["done", "endturn"] {
        for offer in &offers {
            play.all(&[&format!("pick {offer}")]);
        }
        play.all(&[last]);
    }
    let order = play.dealt_game().war.turn_order();
    let [a, b] = [0, 1].map(|place| play.dealt_game().seats[order[place]].name.as_str());
    assert_eq!(offers.map(|offer| play.at(&offer).0), [a, b, b, a]);
    assert!(!play.record().contains("= orders"));
}

#[test]
fn the_computer_completes_a_short_ranking() {
    let mut play = started("world random --rules standard starts=2");
    let first = format!("pick {}", play.offer(5));
    play.all(&[&first]);
    assert_has(&play.refusal(&first), "in your list already");
    assert_has(&play.refusal("deploy 1 Alaska"), "This turn is for picks");
    assert_has(&play.refusal("issueorder deploy 1 Alaska"), "This turn is for picks");
    let other = if (0..6).any(|at| play.offer(at) == "Alaska") { "Nunavut" } else { "Alaska" };
    assert_has(&play.refusal(&format!("pick {other}")), "is not on offer");
    assert_has(&play.all(&["endturn"]), "The computer completes Lion's ranking");
    assert_eq!(play.record().matches("| pick").count(), 3 + 4);
    assert_has(&play.refusal(&first), "only in turn 0");
}

#[test]
fn without_luck_a_battle_goes_as_expected() {
    let mut play = dealt_under(DUEL, "luck=0 armies=10 pool=0 income=0");
    assert_has(&play.all(&["advance 5 A B", "endturn"]), "5 against 10, lost 5, killed 3");
    assert_has(&play.all(&["odds 16 10"]), "100.0% to capture. Expected losses: 7.00 attackers");
}

#[test]
fn one_army_stays_and_one_defender_outlives_a_draw() {
    let fight = |options: &str| {
        let mut play = dealt_under(DUEL, &format!("luck=0 armies=1 pool=0 income=0 {options}"));
        let output = play.all(&["advance all A B", "endturn"]);
        (play.at("A").1, output)
    };
    assert_eq!(fight("stay=off").0, 0);
    let (left, output) = fight("stay=on");
    assert_eq!(left, 1);
    assert_has(&output, "Warning: it looks invalid, as A has no armies to spare");

    let mut play = dealt_under(DUEL, "luck=0 armies=1 pool=0 income=1 stay=on");
    play.all(&["deploy 1 A", "advance all A B", "done", "deploy 1 D", "endturn"]);
    assert_eq!([play.at("A"), play.at("B")], [("Ann", 1), ("Bob", 1)]);
}

#[test]
fn the_move_order_is_fixed_or_rotates() {
    for (order, expected) in [("fixed", ["ABAB", "ABAB"]), ("rotating", ["BAAB", "ABBA"])] {
        let mut play = dealt_under(DUEL, &format!("order={order} armies=50"));
        let turn =
            ["advance 1 A B", "advance 1 A B", "done", "advance 1 D C", "advance 1 D C", "endturn"];
        assert_eq!([(); 2].map(|()| advancers(&play.all(&turn))), expected);
    }
}

#[test]
fn an_impossible_order_takes_a_place_only_in_a_record_without_rules() {
    let turn = ["advance 1 A D", "advance 1 A B", "done", "advance 1 B A", "endturn"];
    assert_eq!(advancers(&dealt_under(DUEL, "luck=100").all(&turn)), "AAB");
    let mut old = dealt(DUEL);
    assert_eq!(advancers(&old.all(&turn)), "ABA");
    old.all(&["endissueorders", "win", "rematch"]);
    assert!(!old.view().rules().idle_orders_take_a_place);
}

#[test]
fn cards_come_at_their_rate_and_of_their_kinds() {
    for (rate, hands) in [("none", [0, 0, 0, 0]), ("fast", [3, 4, 5, 6]), ("slow", [0, 0, 0, 1])] {
        let mut play = started(&format!(
            "world neutral neutral neutral neutral neutral start=random starts=1 pool=500 cards={rate} deck=bomb,airlift,blockade"
        ));
        let lion = play.player("Lion");
        let held = [(); 4].map(|()| {
            let (game, own) = (play.dealt_game(), play.dealt_game().war.view(lion));
            let from = own.strongest_front(&own.forecast()).unwrap();
            let to = own.targets(from).find(|&id| own.board.owner(id).is_none()).unwrap();
            let [from, to] =
                [from, to].map(|id| game.notation().map.territory(id).label().to_owned());
            play.all(&[
                &format!("deploy all {from}"),
                &format!("advance all {from} {to}"),
                "endturn",
            ]);
            play.dealt_game().war.view(lion).hand
        });
        assert_eq!(held.map(|hand| hand.len()), hands, "{rate}");
        assert!(held[3].iter().all(|card| ["bomb", "airlift", "blockade"].contains(&card.name())));
    }
}

#[test]
fn fog_hides_what_is_not_next_door_until_the_game_is_called() {
    for (fog, far) in [("none", Sight::Full), ("light", Sight::Owner), ("normal", Sight::Hidden)] {
        let mut play = dealt_under(TRIO, &format!("fog={fog}"));
        let sights = |play: &Play| {
            let game = play.view().game().unwrap();
            Vec::from_iter(game.board().map().territories().map(|id| game.sight(id)))
        };
        assert_eq!(sights(&play), [Sight::Full, Sight::Full, far, far]);
        play.all(&["endissueorders", "win"]);
        assert_eq!(sights(&play), [Sight::Full; 4]);
    }
}

#[test]
fn teammates_hand_over_armies_and_cannot_harm_each_other() {
    let mut play = dealt_under(TRIO, "teams=2v1");
    let output = play.all(&["advance 3 A B", "bomb B", "endturn"]);
    assert_has(&output, "Ann left 53 armies in the pool");
    assert_has(&output, "invalid: Bob is a teammate");
    assert_eq!([play.at("A"), play.at("B")], [("Ann", 50), ("Bob", 56)]);
    assert_has(&play.all(&["players"]), "Cy (human, team 2)");
}

#[test]
fn impossible_rules_layouts_and_losses_in_a_record_are_refused() {
    let play = started("world --rules standard starts=2");
    let [first, second] = [0, 1].map(|place| format!("offer {}\n", play.offer(place)));
    for (sound, damaged, cause) in [
        ("fog=none", "fog=thick", "no possible value for rules"),
        ("teams=none", "teams=2v2", "the teams are for 4 players"),
        ("| starts 2", "| starts 4", "no possible start"),
        ("| starts 2", "| starts 1", "no possible start"),
        ("wastelands=none", "wastelands=2", "no possible start"),
        ("| order ", "| order 1", "no possible start"),
        (&first, &second, "no possible start"),
        (&first, "offer Atlantis\n", "no possible start"),
    ] {
        let error = resumed(&play.record().replace(sound, damaged)).err().expect(damaged);
        assert_has(&error.to_string(), cause);
    }
    let mut play = dealt_under(DUEL, "luck=0 armies=10 pool=0 income=0");
    play.all(&["advance 5 A B", "endturn"]);
    let error = resumed(&play.record().replace("losses 5 3", "losses 5 4")).err().unwrap();
    assert_has(&error.to_string(), "cannot lose 5 4");
}
