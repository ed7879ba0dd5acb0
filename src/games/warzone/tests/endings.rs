//! Resigning, the turn limit, and the rematch.

use super::options::TRIO;
use super::{DUEL, assert_has, dealt_under, fresh, resumed, started};
use crate::games::warzone::machine::State;
use crate::games::warzone::script;
use crate::testing::Harness;

#[test]
fn resigning_works_in_every_phase_and_in_turn_0() {
    for rules in ["course", "strategic"] {
        for phase in [&[][..], &["issueorder"], &["issueorder", "endissueorders"]] {
            let mut play = fresh(1);
            play.all(&[
                &format!("rules {rules}"),
                "loadmap skerries",
                "validatemap",
                "addplayer",
                "gamestart",
            ]);
            play.all(phase);
            let output = play.all(&["resign"]);
            assert_has(&output, "Lion resigns.");
            assert_has(&output, "[win → win]\nWolf wins in turn");
            assert_eq!(resumed(&play.record()).unwrap().fingerprint(), play.fingerprint());
        }
    }
}

#[test]
fn a_team_plays_on_and_wins_without_a_member_who_resigned() {
    let mut play = dealt_under(TRIO, "teams=2v1 armies=4");
    assert_has(&play.all(&["bomb B", "resign"]), "The keyboard passes to Bob.");
    assert_eq!((play.at("A"), play.engine().state()), (("nobody", 4), State::IssueOrders));
    let output = play.all(&["done", "resign"]);
    assert_has(&output, "Ann and Bob win in turn 1, with 1 territory and 4 armies.");
}

#[test]
fn the_computers_play_on_when_the_last_human_resigns_before_the_picks() {
    let mut play = started("skerries random random --rules standard");
    assert_has(&play.all(&["resign"]), "No human is left");
    play.all(&["watch 1"]);
    assert_eq!(play.dealt_game().war.survivors().count(), 2);
    assert_eq!(play.dealt_game().war.board().standing(play.player("Lion")).territories, 0);
}

#[test]
fn the_turn_limit_calls_the_game_after_the_last_turn() {
    let mut play = dealt_under(DUEL, "turns=2");
    play.all(&["endturn", "endissueorders", "execorder"]);
    assert_eq!(play.engine().state(), State::ExecuteOrders);
    assert_has(&play.all(&["endexecorders"]), "called in turn 2, its last: Ann wins");
    let tournament = "tournament -M skerries -P benevolent benevolent -G 1 -D 9 --json turns=3";
    assert_has(&fresh(1).all(&[tournament]), "\"winner\":\"benevolent\",\"turns\":3");
}

#[test]
fn a_rematch_needs_no_map_file_and_keeps_rules_and_players() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, DUEL.map).unwrap();
    let mut play =
        started(&format!("{} Kim:human random --rules standard luck=3", file.path().display()));
    let rules = *play.view().rules();
    file.close().unwrap();
    play.all(&["strategy Kim random", "call"]);
    let output = play.all(&["rematch"]);
    let edges = output.lines().filter_map(|line| line.strip_prefix('[')?.split(' ').next());
    assert_eq!(
        Vec::from_iter(edges).join(" "),
        "play loadmap validatemap addplayer addplayer assigncountries issueorder"
    );
    assert_has(&output, "Kim joins as a human");
    assert_eq!(*play.view().rules(), rules);
    assert_eq!(resumed(&play.record()).unwrap().fingerprint(), play.fingerprint());
}

#[test]
fn in_the_tab_a_rematch_has_a_record_of_its_own() {
    let mut app = Harness::new("warzone");
    app.keys("new skerries Kim:human random --rules course<Enter>resign<Enter>rematch<Enter>");
    app.shows("Your orders, Kim");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.txt");
    app.keys(&format!("save {}<Enter>", file.display())).wait_for("Saved");
    let record = std::fs::read_to_string(file).unwrap();
    assert!(!record.contains("resign"));
    assert_eq!(resumed(&record).unwrap().engine().state(), State::IssueOrders);
}

#[test]
fn a_script_plays_a_game_out_from_its_picks() {
    for (word, state) in [("quit", State::End), ("replay", State::Start)] {
        let mut play = started("skerries random --rules strategic turns=3");
        play.all(&[&format!("pick {}", play.offer(0))]);
        script::close_game(&mut play.0.session, word).unwrap().unwrap();
        assert_eq!(play.engine().state(), state);
    }
}
