//! Warzone from the command line and in a real terminal.

use crate::support::{Home, corpus, objects, project};

#[test]
fn run_gives_an_object_for_each_command() {
    let script = "# a comment\nloadmap\nwin\n\nvalidatemap\naddplayer\ngamestart\nendturn";
    let (status, output, errors) = Home::new().run(&["warzone", "run", "-", "--json"], script);
    let seen: Vec<_> = objects(&output)
        .iter()
        .map(|step| {
            format!("{} {} {}", step["command"], step["ok"], step["state"]).replace('"', "")
        })
        .collect();
    let expected = [
        "loadmap true map loaded",
        "win false map loaded",
        "validatemap true map validated",
        "addplayer true players added",
        "gamestart true assign reinforcement",
        "endturn true issue orders",
    ];
    assert_eq!((status, seen), (1, expected.map(String::from).into()));
    assert!(
        errors.starts_with("gameboard: standard input, line 3: \"win\" is not valid"),
        "{errors}"
    );
}

#[test]
fn the_seed_fixes_the_game() {
    let home = Home::new();
    let game = |seed| home.run(&["warzone", "run", "-", "--seed", seed], "new\nendturn\nshowmap");
    assert_eq!(game("1"), game("1"));
    assert_ne!(game("1"), game("2"));
}

#[test]
fn a_script_finds_its_map_beside_it_and_its_record_needs_none() {
    let home = Home::new();
    let map = home.write("set/isles.map", std::fs::read(project("maps/skerries.map")).unwrap());
    home.write("set/game.txt", "new isles.map\nendturn\nsave kept.txt");
    assert_eq!(home.run(&["warzone", "run", "set/game.txt"], "").0, 0);
    std::fs::remove_file(map).unwrap();
    let (status, output, _) = home.run(&["replay", "kept.txt"], "");
    assert_eq!((status, output.lines().next()), (0, Some("isles, turn 2, issue orders")));
}

#[test]
fn the_first_launch_is_playing_at_once_and_survives_a_kill() {
    let home = Home::new();
    let mut terminal = home.open(&[]);
    terminal.wait_for("Next: new").keys("new<Enter>").wait_for("world · picks");
    terminal.keys("endturn<Enter>").wait_for("world · turn 1");
    terminal.keys("endturn<Enter>issueorder<Enter>").wait_for("Lion's order 1").kill();
    let mut terminal = home.open(&[]);
    terminal.wait_for("world · turn 2").wait_for("│ 1 ");
    terminal.keys("endissueorders<Enter>win<Enter>end<Enter>");
    assert_eq!(terminal.exit_status(), 0);
    home.open(&[]).wait_for("Next: new");
}

#[test]
fn a_newcomer_plays_a_turn_without_a_command() {
    let home = Home::new();
    let mut terminal = home.open(&["--seed", "1"]);
    terminal.click_on("Press Enter for a new game").wait_for("42 territories").keys("<Enter>");
    terminal.wait_for("Step 1 of 4").keys("<Enter>").click_on("Computer ranks the rest");
    terminal.wait_for("Step 2 of 4").keys("<Enter><Enter>").wait_for("1 deploy 5");
    terminal.keys("a").wait_for("to win").keys("<Enter><End>").click_on("Enter Confirm");
    terminal.wait_for("press e to end the turn").click_on("e End turn");
    terminal.wait_for("Any key skip").keys(" ").wait_for("No orders yet").kill();
    home.open(&[]).wait_for("world · turn 2");
}

#[test]
#[ignore = "needs GAMEBOARD_CORPUS"]
fn published_maps_are_played_by_script() {
    let verdicts = std::fs::read_to_string(corpus("maps/EXPECTED.tsv")).unwrap();
    let rows = verdicts.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    for row in rows.filter(|row| row[4] == "valid").step_by(25) {
        let script = format!(
            "loadmap {}\nvalidatemap --lenient\naddplayer aggressive\naddplayer\ngamestart\nwatch 20",
            corpus("maps").join(row[0]).display()
        );
        let (status, output, errors) = Home::new().run(&["warzone", "run", "-"], script);
        assert_eq!(status, 0, "{errors}");
        assert!(output.contains("Turn 21.") || output.contains(" wins in turn "), "{output}");
    }
}

fn tournament(home: &Home, arguments: &str) -> assert_cmd::Command {
    home.command(&Vec::from_iter(["warzone", "tournament"].into_iter().chain(arguments.split(' '))))
}

#[test]
fn the_seed_fixes_a_tournament_whatever_the_number_of_threads() {
    let home = Home::new();
    let games = |seed, threads| {
        let lists = "-M skerries caldera -P expert,aggressive,random";
        let mut command = tournament(&home, &format!("{lists} -G 4 -D 9 --json --seed {seed}"));
        let output = command.env("RAYON_NUM_THREADS", threads).output().unwrap();
        objects(&String::from_utf8(output.stdout).unwrap())
    };
    let alone = games(1, "1");
    assert_eq!(alone, games(1, "3"));
    assert_ne!(alone, games(2, "1"));
    assert_eq!(
        (alone.len(), &alone[5]["map"], &alone[5]["game"]),
        (8, &"caldera".into(), &2.into())
    );
    assert!(alone.iter().all(|game| game["winner"].is_string() || game["turns"] == 9));
}

#[test]
fn every_bad_map_is_named_before_any_game() {
    let home = Home::new();
    home.write("islet.map", "[Continents]\nAll=1\n[Territories]\nRock,0,0,All");
    let outcome = |arguments| {
        let output = tournament(&home, arguments).output().unwrap();
        assert_eq!(output.stdout, b"");
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    let (status, errors) = outcome("-M world,lost.map,islet.map -P random,random -G 1 -D 1 --json");
    assert_eq!(status, 1);
    assert!(errors.contains("lost.map") && errors.contains("islet.map has only 1"), "{errors}");
    let (status, errors) = outcome("-M world -P random,clever -G 1 -D 1");
    assert_eq!((status, errors.contains("\"clever\"")), (2, true), "{errors}");
}

#[test]
fn a_tournament_shows_its_progress_on_a_terminal() {
    let arguments = "warzone tournament -M world -P random,random -G 4000000000 -D 5";
    Home::new().open(&Vec::from_iter(arguments.split(' '))).wait_for("/4000000000").kill();
}
