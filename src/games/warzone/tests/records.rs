//! Whole games: what they conserve, and that their records replay.

use proptest::prelude::*;

use super::{DUEL, Play, assert_has, fresh, resumed};
use crate::games::warzone::machine::State;
use crate::games::warzone::rules::{Amount, Armies, Card, Effect, Order, PlayerId, Sighting, War};
use crate::session::Notation as _;
use crate::testing::{corpus, seeded};

const PLAYERS: usize = 3;

/// Commands for a game on skerries, most of them well formed.
fn commands() -> impl Strategy<Value = Vec<String>> {
    let place = "(Gannet|Fulmar|Kittiwake|Tern|Seal|Otter|Heather|Beacon)";
    let pattern = format!(
        "issueorder|issueorder|issueorder|endturn|endturn|done|undo|redo|execorder|endissueorders|\
         endexecorders|deploy ([1-9]|all) {place}|(advance|airlift) ([1-9]|all) {place} {place}|\
         (bomb|blockade|reinforce) {place}|negotiate (Lion|Wolf)|pick {place}|draw|remove [12]|move 1 2|\
         strategy Wolf (human|aggressive)"
    );
    // Rare, or few games would get far.
    let command = prop_oneof![80 => prop::string::string_regex(&pattern).unwrap(), 1 => "resign"];
    prop::collection::vec(command, 0..120)
}

/// A game on skerries under `course`, or under any combination of options that fits it.
fn new_game() -> impl Strategy<Value = String> {
    let options = "start=(dealt|(picks|random) wastelands=(auto|1)) starts=(auto|1|2) armies=[0-5] \
        pool=[0-9] neutrals=[0-3] offers=[0-4] income=(territories|[0-6]) stay=(on|off) \
        luck=(0|16|60|100) fog=(none|light|normal) order=(fixed|rotating) cards=(none|fast|slow) \
        deck=(all|bomb,airlift|blockade) teams=(none|2v1|1v2) turns=(none|3|9) practice=(on|off)";
    prop_oneof![1 => "", 3 => options]
        .prop_map(|it| format!("new skerries human human aggressive {it}"))
}

fn armies_in(war: &War) -> Armies {
    let on_board: Armies = war.board().map().territories().map(|id| war.board().armies(id)).sum();
    on_board + war.turn_order().iter().map(|&player| war.view(player).pool).sum::<Armies>()
}

/// Everything that has happened, whatever the fog.
fn true_steps(play: &Play) -> Vec<Sighting> {
    let turns = play.dealt_game().true_turns().iter();
    turns.flat_map(|turn| &turn.steps).map(|step| step.sighting).collect()
}

/// The armies that a move created, less those that it destroyed. `pools` are from before it.
fn balance(play: &Play, steps: &[Sighting], pools: &[(PlayerId, Armies)], turn_before: u32) -> i64 {
    let war = &play.dealt_game().war;
    let changes = steps.iter().map(|&step| match step {
        Sighting::Order { order: Order::Reinforce(_), .. } => 5,
        Sighting::Order { effect, .. } => match effect {
            Effect::Blockaded { added, .. } => added as i64,
            Effect::Picked { armies } => armies as i64 - war.rules().offer_armies as i64,
            Effect::Bombed { killed, .. } => -(killed as i64),
            Effect::Fought { battle, .. } => {
                -((battle.losses.attackers + battle.losses.defenders) as i64)
            }
            _ => 0,
        },
        Sighting::Resignation(player) => {
            pools.iter().find(|pool| pool.0 == player).map_or(0, |pool| -(pool.1 as i64))
        }
        _ => 0,
    });
    let extra = if turn_before == 0 { war.rules().start_pool } else { 0 };
    let income =
        war.survivors().map(|player| (war.board().standing(player).income() + extra) as i64);
    changes.sum::<i64>() + income.sum::<i64>() * i64::from(war.turn() - turn_before)
}

fn assert_totals_are_true(war: &War) {
    let (board, map) = (war.board(), war.board().map());
    for &player in war.turn_order() {
        let (own, standing) = (|| board.territories_of(player), board.standing(player));
        let continents = map.continents().map(|id| map.continent(id));
        let whole =
            continents.filter(|it| it.territories().iter().all(|&id| board.owns(player, id)));
        assert_eq!(standing.territories, own().count());
        assert_eq!(standing.armies, own().map(|id| board.armies(id)).sum::<Armies>());
        assert_eq!(
            standing.bonus,
            whole.map(|continent| i64::from(continent.bonus())).sum::<i64>()
        );
    }
    for card in Card::ALL {
        let held = war.turn_order().iter().map(|&player| war.view(player).hand.count(card));
        assert_eq!(
            held.sum::<usize>() + war.deck().count(card),
            war.rules().full_deck(PLAYERS).count(card)
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn armies_and_cards_are_conserved(seed: u64, new in new_game(), commands in commands()) {
        let mut play = fresh(seed);
        play.all(&[&new]);
        for command in commands {
            let (armies, turn) = (armies_in(&play.dealt_game().war), play.dealt_game().war.turn());
            let war = &play.dealt_game().war;
            let pools = Vec::from_iter(war.survivors().map(|player| (player, war.view(player).pool)));
            let steps = true_steps(&play).len();
            drop(play.0.run(&command));
            let expected = armies as i64 + balance(&play, &true_steps(&play)[steps..], &pools, turn);
            prop_assert_eq!(armies_in(&play.dealt_game().war) as i64, expected, "{}", command);
            assert_totals_are_true(&play.dealt_game().war);
        }
    }

    #[test]
    fn a_record_replays_to_the_same_game(seed: u64, new in new_game(), commands in commands()) {
        let mut play = fresh(seed);
        play.all(&[&new]);
        commands.iter().for_each(|command| drop(play.0.run(command)));
        let replayed = resumed(&play.0.session.record().to_string()).unwrap();
        prop_assert_eq!(replayed.fingerprint(), play.fingerprint());
    }
}

#[test]
fn the_first_format_still_opens() {
    let play = resumed(include_str!("../../../../tests/fixtures/warzone-1.txt")).unwrap();
    insta::assert_snapshot!(play.engine().describe());
}

#[test]
fn a_record_with_rules_still_opens() {
    let play = resumed(include_str!("../../../../tests/fixtures/warzone-rules.txt")).unwrap();
    let places = ["Gannet", "Kittiwake", "Seal", "Otter", "Dolphin", "Heather", "Beacon"];
    assert_eq!(
        places.map(|place| play.at(place).0).join(" "),
        "nobody nobody nobody Lion Lion Kim Kim"
    );
    assert_eq!(places.map(|place| play.at(place).1), [10, 14, 4, 1, 25, 23, 11]);
    assert_eq!((play.dealt_game().war.turn(), play.dealt_game().war.survivors().count()), (4, 2));
}

#[test]
fn a_recorded_map_keeps_the_syntax_that_it_was_read_with() {
    let map =
        "[continents]\n2 Hills 7\n1 Coast 1\n[countries]\n1 Bay 1\n2 Tor 2\n[borders]\n1 2\n2 1";
    let facts: String = map.lines().map(|line| format!("| {line}\n")).collect();
    let old = format!(
        "gameboard record 1\ngame warzone\n[setup]\n[moves]\nloadmap m\n= map\n{facts}validatemap\n[end]"
    );
    let home_of_bay = |record: &str| {
        let play = resumed(record).unwrap();
        let map = play.view().map().unwrap();
        map.continent(map.territory(map.find("Bay").unwrap()).continent()).name().to_owned()
    };
    assert_eq!(home_of_bay(&old), "2 Hills");

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("m.map");
    std::fs::write(&file, map).unwrap();
    let mut play = fresh(1);
    play.all(&[&format!("loadmap {}", file.display()), "validatemap"]);
    assert_eq!(home_of_bay(&play.0.session.record().to_string()), "Coast");
}

#[test]
fn the_console_does_not_play_a_game_out() {
    let mut play = fresh(1);
    for setup in ["help", "new skerries"] {
        play.all(&[setup]);
        for word in ["replay", "quit"] {
            assert_has(&play.try_run(word).unwrap_err(), "is not valid");
        }
    }
}

#[test]
fn an_impossible_fact_is_refused() {
    let moves = "deploy all A\nadvance 9 A B\nstrategy Bob aggressive\nendturn\n\
        = orders\n| deploy all B\n= losses 9 5";
    let record = DUEL.record(moves);
    assert_eq!(resumed(&record).unwrap().at("B"), ("Bob", 48));
    for (sound, damaged, cause) in [
        ("| 1212", "| 1112", "no even deal"),
        ("| 1212", "| 1217", "no even deal"),
        ("| 12\n", "| 11\n", "no even deal"),
        ("card airlift\n= card diplomacy", "card bomb\n= card bomb", "deck has no bomb"),
        ("losses 9 5", "losses 10 5", "cannot lose"),
        ("| deploy all B", "| bomb A", "Bob has no bomb card"),
        ("player Bob", "player Ann", "already a player"),
        ("[setup]", "[setup]\nsmall", "expected an empty setup"),
    ] {
        let error = resumed(&record.replace(sound, damaged)).err().expect(damaged);
        assert_has(&error.to_string(), cause);
    }
}

#[test]
fn a_game_is_saved_and_loaded_in_any_state() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my game.txt").display().to_string();
    let mut play = fresh(1);
    play.all(&["new", "issueorder", "endturn", "issueorder", &format!("save {file}")]);
    let mut other = fresh(2);
    other.all(&["loadmap", &format!("load {file}")]);
    assert_eq!(other.fingerprint(), play.fingerprint());
}

#[test]
#[ignore = "needs GAMEBOARD_CORPUS"]
fn every_playable_map_gives_a_game_of_twenty_turns() {
    let verdicts = std::fs::read_to_string(corpus("maps/EXPECTED.tsv")).unwrap();
    let rows = verdicts.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let playable: Vec<_> = rows.filter(|row| row[4] == "valid").collect();
    assert!(!playable.is_empty());
    for (row, seed) in playable.into_iter().zip(0..) {
        let mut play = fresh(seed);
        let file = corpus("maps").join(row[0]);
        let computers = if row[1] == "2" { "aggressive" } else { "aggressive aggressive" };
        play.all(&[&format!("new {} {computers} --lenient", file.display())]);
        let notation = play.dealt_game().notation();
        for from in notation.map.territories() {
            let to = notation.map.neighbours(from)[0];
            let order = Order::Advance { armies: Amount::All, from, to };
            for text in [notation.spell(order), notation.abbreviate(order)] {
                assert_eq!(notation.parse(&text).ok(), Some(order), "{}: {text}", row[0]);
            }
        }
        while play.dealt_game().war.turn() <= 20 && play.engine().state() != State::Win {
            play.all(&["issueorder", "issueorder", "issueorder", "issueorder", "endturn"]);
        }
        let replayed = resumed(&play.0.session.record().to_string()).unwrap();
        assert_eq!(replayed.fingerprint(), play.fingerprint(), "{}", row[0]);
    }
}

#[test]
fn planning_ahead_changes_nothing_in_the_game() {
    for rules in ["course", "strategic"] {
        assert_planning_ahead_changes_nothing(rules);
    }
}

fn assert_planning_ahead_changes_nothing(rules: &str) {
    let commands = format!(
        "new caldera expert random --rules {rules},issueorder,endturn,issueorder,undo,\
        strategy Wolf aggressive,issueorder,endturn,issueorder,strategy Lion expert,endturn,endturn"
    );
    let [plain, prepared] = [false, true].map(|plans_ahead| {
        let (mut game, mut prefetch_tasks) = (fresh(3), 0);
        for command in commands.split(',') {
            game.all(&[command]);
            let due = plans_ahead
                .then(|| game.view().game().unwrap().prefetch_tasks(game.0.session.dice()));
            for prefetch_task in due.into_iter().flatten() {
                prefetch_task();
                prefetch_tasks += 1;
            }
        }
        assert_eq!(prefetch_tasks > 4, plans_ahead);
        game.fingerprint()
    });
    assert_eq!(plain, prepared);
}
