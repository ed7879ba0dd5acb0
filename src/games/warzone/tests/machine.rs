//! The edges, the shorthands and the setting up of a game.

use super::{DUEL, Opening, Play, assert_has, dealt, fresh};
use crate::games::warzone::completion::complete;
use crate::games::warzone::machine::{EDGES, State};
use crate::games::warzone::notation::{COMMANDS, CommandSpec, Verb};

const WALK: [&str; 8] = [
    "loadmap skerries",
    "validatemap",
    "addplayer",
    "assigncountries",
    "issueorder",
    "endissueorders",
    "win",
    "end",
];

fn in_state(state: State) -> Play {
    let mut play = fresh(1);
    play.all(&WALK[..state as usize]);
    assert_eq!(play.engine().state(), state);
    play
}

#[test]
fn a_bare_edge_moves_and_any_other_is_refused() {
    let mut taken = Vec::new();
    let edge_commands = COMMANDS.iter().filter(|command| matches!(command.verb, Verb::Edge(_)));
    for word in edge_commands.flat_map(CommandSpec::spellings) {
        for state in State::ALL {
            let mut play = in_state(state);
            if play.try_run(&word.to_uppercase()).is_ok() {
                taken.push(format!("{state}, {word}, {}", play.engine().state()));
                continue;
            }
            let refusal = in_state(state).refusal(word);
            state.edges().for_each(|edge| assert_has(&refusal, edge.trigger.word()));
        }
    }
    let expected = [
        "start, loadmap, map loaded",
        "map loaded, loadmap, map loaded",
        "map loaded, validatemap, map validated",
        "map validated, addplayer, players added",
        "players added, addplayer, players added",
        "players added, assigncountries, assign reinforcement",
        "players added, gamestart, assign reinforcement",
        "assign reinforcement, issueorder, issue orders",
        "issue orders, issueorder, issue orders",
        "issue orders, endissueorders, execute orders",
        "execute orders, execorder, execute orders",
        "execute orders, endexecorders, assign reinforcement",
        "execute orders, win, win",
        "win, play, start",
        "win, replay, start",
        "win, end, end",
        "win, quit, end",
    ];
    assert_eq!(taken, expected);
    assert_eq!(EDGES.len(), 14);
}

#[test]
fn every_other_command_works_in_its_states_and_nowhere_else() {
    // For each state in order, the number of the state that follows, or a dot for a refusal.
    let cases = [
        ("deploy 1 Tern", "....55..."),
        ("advance 1 Tern Seal", "....55..."),
        ("new skerries", "5........"),
        ("tournament -M skerries -P random neutral -G 1 -D 1", "0........"),
        ("endturn", "....555.."),
        ("watch", "........."),
        ("call", "........."),
        ("done", ".....5..."),
        ("strategy Lion aggressive", "...3456.."),
        ("ready", ".....5..."),
        ("reopen", ".....5..."),
        ("rename Kim", "....456.."),
        ("turntime 60", "....456.."),
        ("rules", "01234567."),
        ("rules standard", "0123....."),
        ("resign", "....777.."),
        ("rematch", ".......5."),
        ("draw", "....45..."),
        ("deck", "....456.."),
        ("pick Tern", "........."),
        ("hint", "....45..."),
        ("orders", "....456.."),
        ("cards", "....456.."),
        ("todefend", "....456.."),
        ("toattack", "....456.."),
        ("players", "..234567."),
        ("showmap", ".1234567."),
        ("show tern", ".1234567."),
        ("odds 3 2", "01234567."),
        ("help", "01234567."),
        ("move 1 1", "........."),
        ("remove 1", "........."),
        ("undo", "........."),
        ("redo", "........."),
        ("load nowhere", "........."),
        ("save", "........."),
        ("bomb", "........."),
        ("blockade nowhere", "........."),
        ("airlift 1 Tern", "........."),
        ("negotiate Zed", "........."),
        ("reinforce", "........."),
    ];
    for (command, expected) in cases {
        let outcomes = State::ALL.map(|state| {
            let mut play = in_state(state);
            let before = play.fingerprint();
            if play.changes(command) {
                return (play.engine().state() as u8).to_string();
            }
            assert_eq!(play.fingerprint(), before, "{command} in {state}");
            play.try_run(command).map_or(".".to_owned(), |_| (state as u8).to_string())
        });
        assert_eq!(outcomes.concat(), expected, "{command}");
    }
    let untried = COMMANDS.iter().filter(|command| {
        !matches!(command.verb, Verb::Edge(_))
            && cases.iter().all(|(line, _)| Verb::of(line) != Some(command.verb))
    });
    assert_eq!(untried.count(), 0);
}

#[test]
fn slips_are_named() {
    let mut play = in_state(State::IssueOrders);
    for (command, cause) in [
        ("edturn", "Did you mean \"endturn\"?"),
        ("issueorder depoly 1 Tern", "Did you mean \"deploy\"?"),
        ("deploy 1 Junipre", "Did you mean \"Juniper\"?"),
        ("deploy 1 B", "could be Bracken"),
        ("deploy -1 Tern", "is no number of armies"),
        ("deploy 0 Tern", "is no number of armies"),
        ("deploy 5", "expected deploy N TERRITORY"),
        ("advance 1 Tern", "expected advance N FROM TO"),
        ("advance 1 Tern Atlantis", "no territory \"Atlantis\""),
        ("strategy Lion agressive", "Did you mean \"aggressive\"?"),
        ("remove 0", "There is no order 0"),
        ("odds 1", "expected odds ATTACKERS DEFENDERS"),
        ("endturn now", "takes no arguments"),
    ] {
        assert_has(&play.refusal(command), cause);
    }
}

#[test]
fn a_faulty_map_loads_and_validation_reports_it() {
    let mut play = fresh(1);
    assert_has(&play.refusal("loadmap wrold"), "did you mean \"world\"");
    assert_has(
        &play.refusal("new invalid/split-continent"),
        "new invalid/split-continent --lenient",
    );
    play.all(&["loadmap invalid/disconnected"]);
    assert!(!play.refusal("validatemap").contains("--lenient"));
    play.refusal("validatemap --lenient");
    play.all(&["loadmap invalid/split-continent"]);
    assert_has(&play.refusal("validatemap"), "validatemap --lenient");
    assert_has(&play.all(&["validatemap --lenient"]), "can be played, with 1 warning");
}

#[test]
fn players_get_names_and_strategies() {
    let mut play = in_state(State::MapValidated);
    let arguments = ["", "", "Ann", "AGGRESSIVE", "\"Mary Jo\""];
    arguments.iter().for_each(|typed| drop(play.all(&[&format!("addplayer {typed}")])));
    assert_has(&play.refusal("addplayer ann"), "already a player");
    assert_has(&play.refusal("addplayer Bob bold"), "not a strategy");
    play.all(&["addplayer Bob aggressive"]);
    assert_has(&play.refusal("addplayer"), "at most 6");
    assert_eq!(
        play.all(&["players"]),
        "Lion (human)\nWolf (expert)\nAnn (human)\nEagle (aggressive)\nMary Jo (human)\n\
         Bob (aggressive)\n"
    );
    assert_has(&in_state(State::PlayersAdded).all(&["gamestart"]), "a computer opponent is added");
}

#[test]
fn there_are_no_more_players_than_territories() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("one rock.map");
    std::fs::write(&file, "[Continents]\nSea=1\n[Territories]\nRock,0,0,Sea").unwrap();
    let mut play = fresh(1);
    assert_has(&play.refusal(&format!("new {} aggressive", file.display())), "only 1 territory");
    play.all(&[&format!("loadmap {}", file.display()), "validatemap", "addplayer"]);
    assert_has(&play.refusal("gamestart"), "only 1 territory");
}

#[test]
fn shorthands_show_their_edges() {
    let edges = |output: String| {
        let shown = output.lines().filter_map(|line| line.strip_prefix('[')?.split(' ').next());
        shown.collect::<Vec<_>>().join(" ")
    };
    let mut play = fresh(1);
    assert_has(&play.refusal("new world agressive"), "Did you mean \"aggressive\"?");
    assert_eq!(
        edges(play.all(&["new aggressive aggressive"])),
        "loadmap validatemap addplayer addplayer addplayer assigncountries issueorder"
    );
    assert_eq!(edges(play.all(&["endturn"])), "endissueorders endexecorders issueorder");
    assert_eq!(edges(play.all(&["deploy 1 Alaska"])), "issueorder");
}

#[test]
fn a_called_game_goes_by_territories_then_armies_then_turn_order() {
    let called = |commands: &[&str]| {
        let mut play = dealt(DUEL);
        play.all(commands);
        play.all(&["win"])
    };
    assert_has(&called(&["endissueorders"]), "called in turn 1: Ann wins");
    let deploys = ["deploy 1 A", "done", "deploy 2 B", "endissueorders", "execorder", "execorder"];
    assert_has(&called(&deploys), "Bob wins");
    let retreat = ["done", "blockade B", "deploy all D", "endturn", "endissueorders", "execorder"];
    assert_has(&called(&retreat), "Ann wins");
}

#[test]
fn the_last_human_out_chooses_to_watch_or_call() {
    let out = || {
        let cards = &["blockade", "bomb", "bomb", "bomb", "airlift", "airlift"];
        let mut play = dealt(Opening { owners: "2133", cards, ..DUEL });
        let commands =
            ["strategy Bob aggressive", "strategy Cy aggressive", "blockade B", "endturn"];
        assert_has(&play.all(&commands), "No human is left");
        assert_has(
            &play.refusal("deploy 1 A"),
            "Valid now: issueorder, endissueorders, endturn, watch, call",
        );
        play
    };
    assert_has(&out().all(&["call"]), "The game is called in turn 2");
    let mut play = out();
    play.all(&["watch"]);
    assert!(play.engine().state() == State::Win || play.dealt_game().war.turn() == 102);
    assert_has(&out().refusal("watch 99999999999"), "from 1 to 1000");
}

#[test]
fn completion_follows_the_state_and_the_command() {
    let offered = |play: &Play, line: &str| {
        let (start, mut candidates) = complete(play.engine().acting_view(), line);
        candidates.retain(|word| word.to_lowercase().starts_with(&line[start..].to_lowercase()));
        format!("{}{}", &line[..start], candidates.join("|"))
    };
    let mut play = fresh(1);
    assert_eq!(offered(&play, "lo"), "loadmap|load");
    assert_eq!(offered(&play, "new world ag"), "new world aggressive");
    assert_eq!(offered(&play, "loadmap sk"), "loadmap skerries");
    play.all(&["new"]);
    assert_eq!(offered(&play, "end"), "endissueorders|endturn");
    assert_eq!(offered(&play, "issueorder negotiate w"), "issueorder negotiate Wolf");
    assert_eq!(offered(&play, "advance 3 Alaska chuk"), "advance 3 Alaska Chukotka");
}
