//! Programs in a tournament, sound and faulty, and our own player as such a program.

use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Home, Lines, objects};

const TOURNAMENT: [&str; 8] =
    ["warzone", "tournament", "-M", "skerries", "-G", "1", "--json", "--bot"];

/// Takes the first offer, and then passes.
const IDLE: &str = r#"while read -r word _ first _; do
    case $word in pick*) echo "$first" ;; go) echo "No moves" ;; esac
done"#;

/// The `--bot` for a shell script.
fn mock(home: &Home, script: &str) -> String {
    format!("mock=sh '{}'", home.write("mock.sh", script).display())
}

/// One game of two turns against `neutral`: its result, and the warnings.
fn play(home: &Home, script: &str, flags: &[&str]) -> (serde_json::Value, String) {
    let bot = mock(home, script);
    let arguments = [&TOURNAMENT[..], &[&bot, "-P", "neutral", "-D", "2"], flags].concat();
    let (status, output, errors) = home.run(&arguments, "");
    assert_eq!(status, 0, "{errors}");
    (objects(&output).remove(0), errors)
}

#[test]
fn our_own_bot_beats_one_that_only_passes() {
    let home = Home::new();
    let ours = format!("ours='{}' warzone bot --level expert", env!("CARGO_BIN_EXE_gameboard"));
    let idle = mock(&home, IDLE);
    let (status, output, errors) =
        home.run(&[&TOURNAMENT[..], &[&ours, "--bot", &idle]].concat(), "");
    assert_eq!((status, errors.as_str()), (0, ""));
    let game = objects(&output).remove(0);
    assert!(game["winner"] == "ours" && game.get("forfeit").is_none(), "{game}");
}

#[test]
fn the_bot_answers_each_request_at_once_whatever_came_before() {
    let mut bot = Lines::spawn(Home::new().process(&["warzone", "bot"]));
    bot.send("go place_armies 10").wait_for("No moves");
    let game = include_str!("../fuzz/seeds/bot/game.txt");
    bot.send(game.split_once("go attack").unwrap().0).wait_for("player2 place_armies 50 5");
    bot.end_input();
    assert_eq!(bot.wait_for_end(), Some(1));
}

#[test]
fn a_bot_that_hangs_crashes_or_floods_forfeits() {
    for (script, flags, cause) in [
        ("sleep 60", &["--time-bank", "20"][..], "forfeits: it was late 3 times"),
        ("echo 'bad \x1b luck' >&2; exit 3", &[], "forfeits: it ended (exit status: 3)\n  | bad "),
        ("exec >&-; sleep 60", &[], "forfeits: it closed its output"),
        ("yes | tr -d '\\n'", &[], "forfeits: it printed a line of more than 65536 bytes"),
    ] {
        let (game, errors) = play(&Home::new(), script, flags);
        assert!(game["winner"] == "neutral" && game["forfeit"] == true, "{script}: {game}");
        assert!(errors.contains(cause) && !errors.contains('\x1b'), "{errors}");
    }
}

#[test]
fn nonsense_passes_and_is_reported_a_few_times() {
    let (game, errors) = play(&Home::new(), &IDLE.replace("No moves", "charge!"), &[]);
    assert!(game["winner"].is_null() && game["turns"] == 2, "{game}");
    let first =
        "skerries, game 1, turn 1: mock loses an order: found \"charge!\"; expected \"player";
    assert!(errors.contains(first) && errors.lines().count() == 3, "{errors}");

    let (game, errors) = play(&Home::new(), "yes", &[]);
    assert!(game["turns"] == 2 && errors.lines().count() == 3, "{errors}");
}

/// The bot's child holds a named pipe open, so its reader ends only when the child has.
#[test]
fn no_process_is_left_after_a_game_or_an_interrupt() {
    for signal in [None, Some(Signal::INT), Some(Signal::TERM)] {
        let home = Home::new();
        let pipe = home.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let mut reader = Command::new("cat");
        reader.arg(&pipe);
        let mut reader = Lines::spawn(reader);
        let child =
            format!("exec 3>'{}'; (sleep 30; echo left >&3) &\necho up >&3", pipe.display());
        let bot =
            mock(&home, &format!("{child}\n{}", if signal.is_some() { "wait" } else { IDLE }));
        let arguments = [&TOURNAMENT[..], &[&bot, "-P", "neutral", "-D", "1"]].concat();
        let mut tournament = Lines::spawn(home.process(&arguments));
        reader.wait_for("up");
        if let Some(signal) = signal {
            kill_process(Pid::from_raw(tournament.pid().cast_signed()).unwrap(), signal).unwrap();
        }
        assert_eq!(tournament.wait_for_end(), signal.is_none().then_some(0));
        reader.wait_for_end();
        assert_eq!(reader.heard, ["up"]);
    }
}

#[test]
fn a_wrong_bot_is_refused_with_its_cause() {
    for (arguments, status, cause) in [
        ("true -P easy", 2, "expected NAME=COMMAND"),
        ("expert=true -P random", 2, "The name \"expert\" is taken"),
        ("a=true --bot A=true", 2, "The name \"A\" is taken"),
        ("a=true", 2, "has two players, and -P and --bot name 1"),
        ("a=true -P random fog=none", 2, "not warlight fog=none"),
        ("a=./no-such-program -P random", 1, "cannot start \"./no-such-program\" for the bot a"),
    ] {
        let arguments = Vec::from_iter(TOURNAMENT.into_iter().chain(arguments.split(' ')));
        let (found, _, errors) = Home::new().run(&arguments, "");
        assert!(found == status && errors.contains(cause), "{found}: {errors}");
    }
}
