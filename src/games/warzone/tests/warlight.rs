//! The options that the `warlight` rules bring, and the contest's maps.

use std::collections::BTreeSet;

use rand::SeedableRng;

use super::{DUEL, Opening, assert_has, dealt_under, fresh, resumed, started};
use crate::games::warzone::rules::{StartCounts, StartLayout, TurnLimit};
use crate::games::warzone::{Draft, Map, Match, Rules, Sight, Strictness};
use crate::session::Dice;

const JSON: &str = include_str!("../../../../tests/fuzz/seeds/map/warlight.json");

/// Ann holds A and B, and Bob C and D.
const HALVES: Opening = Opening { owners: "1122", ..DUEL };

fn map(text: &str) -> Map {
    text.parse::<Draft>().unwrap().validate(Strictness::Strict).unwrap().0
}

#[test]
fn a_json_map_has_each_border_both_ways() {
    let map = map(&format!("# A title\r\n// and a note\r\n{}", JSON.replace('\n', "\r\n")));
    let [second, seventh] = ["Region 2", "re7"].map(|name| map.find(name).unwrap());
    assert!(map.borders(second, seventh) && map.borders(seventh, second));
    assert_eq!(Vec::from_iter(map.continents().map(|id| map.continent(id).bonus())), [1, 2]);
}

#[test]
fn a_faulty_json_map_is_told_its_fault() {
    for (sound, faulty, cause) in [
        ("\"bonus\": 2", "\"bonus\": \"two\"", "line 2: invalid type: string \"two\""),
        ("\"SuperRegions\"", "\"Areas\"", "missing field `SuperRegions`"),
        ("[3, 7]", "[3, 8]", "\"Region 2\" borders \"8\", which is not defined"),
        ("\"id\": 7", "\"id\": 6", "territory \"6\""),
    ] {
        let draft = JSON.replace(sound, faulty).parse::<Draft>().map_err(|problem| vec![problem]);
        let problems = draft.and_then(|draft| draft.validate(Strictness::Strict)).unwrap_err();
        assert_has(&String::from_iter(problems.iter().map(ToString::to_string)), cause);
    }
}

#[test]
fn a_dense_layout_offers_each_continent_and_may_drop_starts() {
    let regions = (1..=36).map(|id| {
        format!(r#"{{"id":{id},"superRegion":{},"neighbors":[{}]}}"#, (id - 1) / 3, id % 36 + 1)
    });
    let continents = (0..12).map(|id| format!(r#"{{"id":{id},"bonus":{}}}"#, id % 3));
    let [regions, continents] =
        [Vec::from_iter(regions), continents.collect()].map(|it| it.join(","));
    let map = map(&format!(r#"{{"Regions":[{regions}],"SuperRegions":[{continents}]}}"#));
    let counts = StartCounts::new(&Rules::WARLIGHT, &map, 2).unwrap();
    let (mut dice, mut starts) = (Dice::seed_from_u64(1), Vec::new());
    for _ in 0..400 {
        let layout = StartLayout::random(&map, counts, &mut dice);
        let offered = layout.offers.iter().map(|&offer| map.territory(offer).continent());
        assert_eq!((BTreeSet::from_iter(offered).len(), layout.offers.len()), (12, 12));
        assert!(
            layout.is_possible(&Rules::WARLIGHT, 2) && (1..=6).contains(&layout.wastelands.len())
        );
        starts.push(layout.starts);
    }
    assert_eq!(BTreeSet::from_iter(starts.iter().copied()), BTreeSet::from([3, 4, 5, 6]));
    assert!((starts.iter().sum::<usize>() as f64 / 400.0 - 5.25).abs() < 0.15);
}

#[test]
fn everyone_learns_the_picks_through_the_fog() {
    for (reveal, shows_all) in [("on", true), ("off", false)] {
        let mut play = started(&format!("world neutral --rules warlight reveal={reveal}"));
        play.all(&["endturn"]);
        let war = &play.dealt_game().war;
        let view = war.view(war.turn_order()[0]);
        let starts = Vec::from_iter(war.board().territories_of(war.turn_order()[1]));
        assert!(starts.iter().any(|&start| view.sight(start) == Sight::Hidden));
        assert_eq!(starts.iter().all(|&start| view.board().owner(start).is_some()), shows_all);
        assert!(starts.iter().all(|&start| war.board().armies(start) == 2));
    }
}

#[test]
fn armies_that_are_not_deployed_may_be_lost() {
    let mut play = dealt_under(DUEL, "leftover=lost pool=0 income=5");
    play.all(&["deploy 2 A", "endturn"]);
    assert_eq!([play.at("A"), play.at("C")], [("Ann", 2), ("Ann", 0)]);
    assert_eq!(play.dealt_game().war.view(play.player("Ann")).pool(), 5);
}

#[test]
fn strict_advances_go_once_each_way_and_leave_an_army_that_was_there() {
    for (advances, repeated, relayed) in [("free", 3, 5), ("strict", 4, 6)] {
        let options = format!("advances={advances} armies=5 stay=on luck=0 leftover=lost");
        let mut play = dealt_under(HALVES, &options);
        let output = play.all(&["advance 1 A B", "advance 1 A B", "endturn"]);
        assert_eq!(output.matches("only one advance").count(), 2 * usize::from(repeated == 4));
        assert_eq!(play.at("A"), ("Ann", repeated));

        let mut play = dealt_under(HALVES, &options);
        play.all(&["advance 4 A B", "advance all B A", "endturn"]);
        assert_eq!(play.at("A"), ("Ann", 11 - relayed));
    }
}

#[test]
fn a_random_order_is_drawn_for_each_pair_and_recorded() {
    let mut play = dealt_under(HALVES, "order=random armies=50");
    let turn =
        ["advance 1 A B", "advance 1 A B", "done", "advance 1 D C", "advance 1 D C", "endturn"];
    let orders = BTreeSet::from_iter((0..24).map(|_| super::options::advancers(&play.all(&turn))));
    assert_eq!(Vec::from_iter(orders), ["ABAB", "ABBA", "BAAB", "BABA"]);
    let record = play.record();
    assert_eq!(resumed(&record).unwrap().record(), record);
    let error = resumed(&record.replace("= places 21", "= places 22")).err().unwrap();
    assert_has(&error.to_string(), "do not name each of 2 players once");
}

#[test]
fn the_last_turn_may_bring_a_draw() {
    assert_eq!([20, 59].map(|size| TurnLimit::Auto.on_map_of(size)), [Some(60), Some(147)]);
    let mut play = dealt_under(DUEL, "turns=1 limit=draw");
    assert_has(&play.all(&["endturn"]), "The game is drawn in turn 1");

    let mut game = Match::with_rules(map(JSON), 2, Rules::WARLIGHT, 1).unwrap();
    while !game.is_over() {
        game.end_turn();
    }
    assert_eq!((game.turn(), game.winner()), (60, None));
}

#[test]
fn the_console_cannot_name_a_program() {
    let line = "tournament -M world -P expert -G 1 -D 1 --bot mine=program";
    assert_has(&fresh(1).try_run(line).unwrap_err(), "unexpected argument '--bot'");
}
