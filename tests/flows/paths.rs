//! Paths in every form, and what a script may write.

use std::fs;

use crate::support::{Home, project};

fn save(home: &Home, name: &str) -> (i32, String) {
    home.write("script.txt", format!("new\nsave {name}\n"));
    let (status, _, errors) = home.run(&["warzone", "run", "script.txt"], "");
    (status, errors)
}

#[test]
fn a_script_replaces_only_one_whole_saved_game() {
    let home = Home::new();
    let game = fs::read_to_string(project("tests/fixtures/warzone-1.txt")).unwrap();
    for content in [
        "B12\n".to_owned(),
        "new\nendturn\n".to_owned(),
        format!("Buy milk\n{game}"),
        format!("{game}{game}"),
        game.replace("[end]", ""),
        game.replace("[end]", "fly away\n[end]"),
        fs::read_to_string(project("tests/fixtures/connect-1.txt")).unwrap(),
    ] {
        let file = home.write("old.txt", &content);
        let (status, errors) = save(&home, "old.txt");
        assert!(status == 1 && errors.contains("so it is kept"), "{errors}");
        assert_eq!(fs::read_to_string(file).unwrap(), content);
    }
    for content in [&game, ""] {
        let file = home.write("old.txt", content);
        assert_eq!(save(&home, "old.txt"), (0, String::new()));
        assert_ne!(fs::read_to_string(file).unwrap(), content);
    }
}

#[test]
fn a_script_keeps_itself_and_read_only_games_and_writes_no_hidden_file() {
    let home = Home::new();
    assert_eq!(save(&home, "./script.txt").0, 1);
    assert!(fs::read_to_string(home.path().join("script.txt")).unwrap().starts_with("new"));

    home.write(".empty", "");
    for name in [".profile", "./.profile", ".empty"] {
        assert!(save(&home, name).1.contains("hidden file"));
    }
    assert!(!home.path().join(".profile").exists());

    assert_eq!(save(&home, "game.txt").0, 0);
    let file = home.path().join("game.txt");
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(file, permissions).unwrap();
    assert!(save(&home, "game.txt").1.contains("read-only"));
}

#[cfg(unix)]
#[test]
fn every_command_takes_a_dropped_path() {
    let home = Home::new();
    home.write("My Games/Tom's map.map", fs::read(project("maps/world.map")).unwrap());
    let url = format!("file://{}/My%20Games/Tom's%20map.map", home.path().display());
    for map in [
        r"My\ Games/Tom\'s\ map.map",
        r"'My Games/Tom'\''s map.map'",
        "\"My Games/Tom's map.map\"",
        &url,
    ] {
        for command in [
            format!("loadmap {map}"),
            format!("new {map} random"),
            format!("tournament -M {map} -P random,neutral -G 1 -D 1"),
        ] {
            let (status, _, errors) = home.run(&["warzone", "run", "-"], command.as_str());
            assert_eq!(status, 0, "{command}: {errors}");
        }
        assert_eq!(home.run(&["warzone", "check", map], "").0, 0, "{map}");
    }
}

#[test]
fn a_file_in_place_of_a_command_opens_and_a_slip_gets_a_suggestion() {
    let home = Home::new();
    home.write("board", "c\n2 2\nuc 1 0 0 x\n");
    home.open(&["--ascii", "board"]).wait_for("uc 1 0 0 x");

    let (status, _, errors) = home.run(&["othelo"], "");
    assert!(status == 2 && errors.contains("'othello'"), "{errors}");
    let (status, _, errors) = home.run(&["gone.pgn"], "");
    assert!(status == 1 && errors.contains("gone.pgn: no such file"), "{errors}");
    let (status, _, errors) = home.run(&["warzone", "board"], "");
    assert!(status == 2 && errors.contains("'board'"), "{errors}");
}

#[test]
fn no_error_repeats_an_escape_character() {
    const BAD: &str = "a\x1b]0;title\x07\u{9b}b";
    let (home, flag) = (Home::new(), format!("--{BAD}"));
    let tournament = |maps, players| {
        vec!["warzone", "tournament", "-M", maps, "-P", players, "-G", "1", "-D", "1"]
    };
    for arguments in [
        vec![BAD],
        vec!["\u{202e}othello"],
        vec![&flag],
        vec!["replay", &flag],
        vec!["--seed", BAD],
        vec!["completions", BAD],
        vec!["warzone", "check", BAD],
        vec!["connect", "solve", BAD],
        vec!["review", BAD],
        tournament(BAD, "random,neutral"),
        tournament("world", BAD),
    ] {
        // Without colour, the parser strips escape sequences itself.
        let mut command = home.command(&arguments);
        let output = command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!output.status.success() && !printed.is_empty());
        for unwanted in ["\x1b]", "\x07", "\u{9b}", "\u{202e}"] {
            assert!(!printed.contains(unwanted), "{arguments:?}: {printed:?}");
        }
    }
}
