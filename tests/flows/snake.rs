//! Snake in a real terminal, and its command line.

use std::collections::HashSet;

use crate::support::{Home, Recorder, has_ssh, objects, project};

/// With all but two cells of the board covered in food, the first steps are sure to score.
const FEAST: &[&str] = &["snake", "--size", "8x4", "--food", "30", "--obstacles", "off"];

#[test]
fn a_game_and_its_high_score_outlive_a_kill() {
    let home = Home::new();
    let mut terminal = home.open(FEAST);
    terminal.wait_for("Press an arrow key").keys("<Right>").wait_for("New high score: 150");
    terminal.kill();

    let mut terminal = home.open(&[]);
    terminal.wait_for("Hit the wall").wait_for("Best 150").keys("q");
    assert_eq!(terminal.exit_status(), 0);
    let scores = std::fs::read_to_string(home.path().join("scores/snake.txt")).unwrap();
    assert_eq!(scores.lines().count(), 2, "{scores}");

    home.open(FEAST).wait_for("Score 0  Best 150").kill();
    home.open(&[FEAST, &["--wrap"]].concat()).wait_for("Score 0  Best 0").kill();
}

#[test]
fn losing_focus_pauses_and_the_same_flags_resume() {
    let (home, endless) = (Home::new(), [FEAST, &["--wrap", "--pass-through"]].concat());
    let mut terminal = home.open(&endless);
    terminal.wait_for("Press an arrow key").keys("d").wait_for("Length 8");
    terminal.keys("\x1b[O").wait_for("Paused").kill();
    home.open(&endless).wait_for("Paused").wait_for("Length 8").kill();
    assert_eq!(home.saved("snake").len(), 1);
}

#[test]
fn a_stage_loads_by_number_or_path_and_its_lives_outlive_a_kill() {
    let home = Home::new();
    home.open(&["snake", "--stage", "3"]).wait_for("Stage 3 · Crossroads").kill();
    let stage = "gameboard stage 1\ngoal 4\n[map]\n......\n...>..\n......\n......\n";
    let own = home.write("own.txt", stage);
    let arguments = ["snake", "--stage", own.to_str().unwrap()];
    home.open(&arguments).wait_for("Lives 3").keys("w").wait_for("2 lives left").kill();
    home.open(&arguments).wait_for("2 lives left").kill();

    home.write("own.txt", format!("{stage}#####.\n.#....\n"));
    let (status, _, errors) = home.run(&arguments, "");
    assert!(status == 1 && errors.contains("line 9: the snake cannot reach"), "{errors}");
    assert_eq!(home.run(&[&arguments[..], &["--wrap"]].concat(), "").0, 2);
}

#[test]
fn a_served_battle_goes_on_after_a_kill_and_replays() {
    if !has_ssh() {
        return;
    }
    let home = Home::new();
    let (mut host, invitations) = home.serve("snake", 2, &["--level", "10", "--wins", "1"]);
    let join = |guest: usize| invitations[guest].join((80, 24));
    for guest in &mut [0, 1].map(join) {
        guest.wait_for("Welcome");
    }
    host.kill();
    let (mut host, _) = home.serve("snake", 2, &["--resume"]);
    let mut guests = [0, 1].map(join);
    for guest in &mut guests {
        guest.wait_for("Welcome").wait_for("when you are ready").keys("<Enter>");
        guest.wait_for("F5 table").keys(" ");
    }
    guests[0].wait_for("Starting in").keys("<Up>");
    guests[1].wait_for("You win");
    for guest in &mut guests {
        guest.wait_for("rematch").keys("q").wait_for("The game is over");
    }
    assert_eq!(host.wait_for_end(), Some(0));
    let record = home.saved("snake").remove(0);
    assert!(home.run(&["replay", "-"], record).1.contains("Snake 2 wins the battle, 0-1"));
}

#[test]
fn a_tournament_reports_each_round_and_a_seed_repeats_it() {
    let run = |json: &[&str]| {
        let arguments = ["--seed", "1", "snake", "tournament", "easy", "medium", "--rounds", "6"];
        Home::new().run(&[&arguments, json].concat(), "").1
    };
    let rounds = objects(&run(&["--json"]));
    let wins = rounds.iter().filter(|round| round["winner"] == 2).count();
    assert!(rounds.len() == 6 && wins > 3, "{rounds:?}");
    assert!(run(&[]).contains(&format!("medium won {wins} of 6 rounds")));
}

#[test]
fn a_board_that_is_too_large_says_what_it_needs() {
    let home = Home::new();
    let mut terminal = home.open(&["snake", "--size", "50x30"]);
    terminal.wait_for("Snake needs a window of 102x35").resize(102, 35);
    terminal.wait_for("Press an arrow key").kill();
}

#[test]
fn nonsense_flags_are_wrong_usage() {
    let cases = [
        ("--size=0x0", "sides from 2 to 1024"),
        ("--size=99999x99999", "sides from 2 to 1024"),
        ("--size=big", "expected WxH"),
        ("--level=11", "from 1 to 10"),
        ("--food=0", "from 1 to 99"),
        ("--wrap=maybe", "on or off"),
        ("--stage=0", "from 1 to 16, or a file"),
        ("--rivals=4", "--rivals"),
        ("--rivals=0", "from 2 to 4 snakes"),
        ("--background=plaid", "possible values"),
    ];
    for (flag, cause) in cases {
        let (status, _, errors) = Home::new().run(&["snake", flag], "");
        assert!(status == 2 && errors.contains(cause), "{flag}: {errors}");
    }
}

#[test]
fn replay_prints_the_final_position() {
    let (status, output, _) =
        Home::new().run(&["replay", &project("samples/snake/full-board.txt")], "");
    assert!(status == 0 && output.contains("Filled the board. Score 660, length 24"), "{output}");
}

#[test]
fn each_event_has_a_sound_of_its_own_and_fast_forward_eats_in_silence() {
    let home = Home::new();
    let recorder = Recorder::install(&home);
    let hear = |sounds: usize| (0..sounds).map(|_| recorder.next()).collect::<HashSet<_>>();

    // There is one meal between the head and the wall.
    let mut terminal = home.open(&["snake", "--size", "3x2", "--food", "4"]);
    terminal.wait_for("Press an arrow key").keys("d").wait_for("New high score");
    let best_game = hear(2);
    terminal.keys("n<Enter>").wait_for("Press an arrow key").keys("d").wait_for("30 points");
    let second_game = hear(2);
    assert_eq!(best_game.intersection(&second_game).count(), 1);

    terminal
        .keys("n<Enter>")
        .wait_for("Press an arrow key")
        .keys("bf")
        .wait_for("The autopilot wins");
    let win = hear(1);
    assert_eq!((&(&best_game | &second_game) | &win).len(), 4);
    terminal.kill();
}

#[test]
fn autoplay_reports_each_game_in_order_and_a_seed_repeats_it() {
    let run = |seed: &str, json: &[&str]| {
        let arguments = ["--seed", seed, "snake", "autoplay", "--size", "7x6", "--games", "12"];
        let (status, output, errors) = Home::new().run(&[&arguments, json].concat(), "");
        assert_eq!((status, errors.as_str()), (0, ""));
        output
    };
    let output = run("1", &["--json"]);
    assert_eq!(output, run("1", &["--json"]));
    assert_ne!(output, run("2", &["--json"]));

    let games = objects(&output);
    assert!(games.iter().map(|game| game["game"].as_u64().unwrap()).eq(1..=12));
    assert!(games.iter().all(|game| game["won"] == true && game["length"] == 42), "{output}");
    let steps: f64 = games.iter().map(|game| game["steps"].as_f64().unwrap()).sum();
    let summary = format!("Won 12 of 12 games on 7x6, in a mean of {:.1} steps.\n", steps / 12.0);
    assert!(run("1", &[]).ends_with(&summary));
}

#[test]
fn autoplay_refuses_what_makes_no_sense() {
    let cases = [
        (["autoplay", "--size=1x9"], "sides from 2 to 128"),
        (["autoplay", "--size=1000x1000"], "sides from 2 to 128"),
        (["autoplay", "--size=fit"], "expected WxH"),
        (["autoplay", "--games=0"], "--games"),
        (["--size=8x8", "autoplay"], "after \"autoplay\""),
    ];
    for ([first, second], cause) in cases {
        let (status, _, errors) = Home::new().run(&["snake", first, second], "");
        assert!(status == 2 && errors.contains(cause), "{first} {second}: {errors}");
    }
}
