//! Options as they are typed, shown and recorded.

use super::{assert_has, fresh, resumed, started};
use crate::games::warzone::completion::complete;
use crate::games::warzone::notation::{OPTIONS, RULE_SETS};
use crate::games::warzone::rules::Rules;
use crate::session::{Game, Notation};

#[test]
fn options_are_read_as_people_type_them() {
    for (typed, meant) in [
        ("", "course"),
        ("STANDARD", "standard"),
        ("fog=light --rules=Standard", "standard fog=light"),
        ("standard Luck = 40 %, stay=No", "standard stay=off luck=40%"),
        ("luck=off practice=false fog=yes", "course luck=0% fog=normal practice=off"),
        ("standard deck=Bomb, airlift turns=9", "standard deck=bomb,airlift turns=9"),
        ("teams=2vs2 turns=5 turns=off", "course teams=2v2"),
        ("strategic wastelands=0 income=7", "strategic wastelands=none income=7"),
    ] {
        assert_eq!(typed.parse::<Rules>().expect(typed).to_string(), meant);
    }
}

#[test]
fn every_value_reads_back_without_its_set() {
    for (set, _) in RULE_SETS {
        for option in OPTIONS {
            for value in option.words.iter().chain(option.words.is_empty().then_some(&"7")) {
                let rules: Rules = format!("{set} {}={value}", option.name).parse().unwrap();
                assert_eq!(rules.to_string().parse(), Ok(rules));
                assert_eq!(Rules::STRATEGIC.changed_by(&format!("{rules:#}")), Ok(rules));
            }
        }
    }
}

#[test]
fn a_wrong_option_is_named_and_changes_nothing() {
    for (typed, cause) in [
        ("--rules standrad", "Did you mean \"standard\"?"),
        ("--rules", "--rules needs one of"),
        ("--rules course --rules standard", "Both course and standard"),
        ("luck=5 fgo=light", "Did you mean \"fog\"?"),
        ("fog=ligth", "expected none, light or normal. Did you mean \"light\"?"),
        ("fog=", "fog needs a value"),
        ("luck=101", "from 0 to 100"),
        ("luck=0.5", "from 0 to 100"),
        ("armies=-1", "from 0 to 1000000"),
        ("pool=99999999999999999999999", "from 0 to 1000000"),
        ("starts=0", "auto or a whole number from 1 to 100"),
        ("turns=0", "from 1 to 1000000"),
        ("deck=bomb,airlfit", "Did you mean \"airlift\"?"),
        ("teams=4v3", "add up to 6 at most"),
        ("teams=2", "no value for teams"),
    ] {
        for command in ["rules", "new world"] {
            let mut play = fresh(1);
            assert_has(&play.refusal(&format!("{command} {typed}")), cause);
            assert_eq!(*play.view().rules(), Rules::COURSE);
        }
    }
    let tournament = "tournament -M world -P random random -G 1 -D 1 --rules standard fgo=light";
    assert_has(&fresh(1).refusal(tournament), "Did you mean \"fog\"?");
}

#[test]
fn rules_that_do_not_fit_are_named_and_change_nothing() {
    let mut play = fresh(1);
    assert_has(&play.refusal("new world start=picks starts=22"), "map's 42 territories");
    assert_has(&play.refusal("new world --rules standard wastelands=40"), "room for 36");
    assert_has(
        &play.refusal("tournament -M world -P random random teams=2v1 -G 1 -D 1"),
        "do not fit world",
    );
    play.all(&["loadmap", "rules teams=2v1", "validatemap", "addplayer"]);
    assert_has(&play.refusal("rules start=random starts=15"), "3 players with 15 starts");
    assert_has(&play.refusal("gamestart"), "for 3 players, and there are 2");
    assert_has(&play.all(&["addplayer", "addplayer", "gamestart"]), "Lion and Wolf against Eagle");
    assert_has(&play.refusal("rules teams=none"), "fixed once the game is dealt");
    assert_has(&play.all(&["rules"]), "Rules: course teams=2v1.");
}

#[test]
fn new_takes_names_and_rules_in_any_order() {
    let mut play = fresh(1);
    play.all(&["rules strategic"]);
    for (typed, meant) in [
        ("", "world human --rules strategic"),
        ("fog=light caldera", "caldera human --rules strategic fog=light"),
        ("--rules course Kim:Human random", "world Kim:human random --rules course"),
        ("world standard \"Mary Jo\":human", "world \"Mary Jo\":human --rules standard"),
        ("my maps/x=1.map C:expert", "my maps/x=1.map human C:expert --rules strategic"),
        ("C:\\maps\\a.map", "C:\\maps\\a.map human --rules strategic"),
    ] {
        let (engine, seat) = (play.engine(), play.engine().acting_seat());
        let command = engine.parse(seat, format!("new {typed}").trim()).unwrap();
        assert_eq!(engine.spell(&command), format!("new {meant}"));
        assert_eq!(engine.parse(seat, &format!("new {meant}")).unwrap(), command);
    }
    assert_has(&play.refusal("new Kim:humna"), "Did you mean \"human\"?");
    assert_has(&play.refusal("new Kim:human kim:expert"), "already a player");
    assert_has(&play.all(&["new human Lion:random"]), "Wolf joins as a human");
}

#[test]
fn a_record_does_not_depend_on_what_a_set_means() {
    let mut play = started("skerries aggressive --rules strategic");
    play.all(&["endturn", "endturn"]);
    let replayed = resumed(&play.record().replace("--rules strategic", "--rules course")).unwrap();
    assert_eq!(*replayed.view().rules(), Rules::STRATEGIC);
    assert_eq!(replayed.engine().describe(), play.engine().describe());
}

#[test]
fn completion_knows_sets_options_and_offers() {
    let mut play = fresh(1);
    for (line, wanted) in [
        ("rules st", "standard"),
        ("rules standard f", "fog="),
        ("rules fog=l", "light"),
        ("rules deck=bomb,a", "airlift"),
        ("new world --rules s", "strategic"),
        ("new world Kim:h", "human"),
        ("tournament -M world --rules c", "course"),
    ] {
        let (start, candidates) = complete(play.view(), line);
        assert!(
            wanted.starts_with(&line[start..]) && candidates.contains(&wanted.into()),
            "{line}"
        );
    }
    play.all(&["new --rules standard"]);
    assert_eq!(complete(play.view(), "pick ").1, Vec::from_iter((0..6).map(|at| play.offer(at))));
}
