//! `othello replay` on the files of other programs.

use crate::support::{Home, corpus, objects, project};

#[test]
fn every_game_is_reported_and_a_bad_one_is_named() {
    let games = "d3c3b3d2e1d6d7e3f4\nf5d6a1\nF5 D6\n";
    let (status, output, errors) = Home::new().run(&["othello", "replay", "-", "--json"], games);
    let fields = |game: &serde_json::Value| {
        ["moves", "finished", "black", "white"].map(|field| game[field].to_string()).join(" ")
    };
    assert_eq!(
        objects(&output).iter().map(fields).collect::<Vec<_>>(),
        ["9 true 64 0", "2 false 3 3"]
    );
    assert!(
        status == 1 && errors.contains("line 2: game 2, move 3: A1 flips no discs"),
        "{errors}"
    );
}

#[test]
fn the_players_head_the_plain_position_but_are_no_part_of_the_json_one() {
    let named = "[Black \"Kim\"]\n[White \"Lou\"]\n1. f5 d6\n";
    let home = Home::new();
    let position =
        |game| objects(&home.run(&["replay", "-", "--json"], game).1)[0]["position"].clone();
    assert_eq!(position(named), position("f5d6"));
    assert!(home.run(&["replay", "-"], named).1.starts_with("Kim - Lou\n    A   B"));
}

#[test]
fn a_record_against_the_computer_of_format_1_still_opens() {
    let fixture = project("tests/fixtures/othello-computer-1.txt");
    let output = Home::new().run(&["othello", "replay", &fixture, "--export", "pgn"], "").1;
    assert!(
        output.contains("[White \"gameboard level 3\"]") && output.contains("OOOOO-- X\"]\n1. G8"),
        "{output}"
    );
}

/// A result in a file that the moves do not give is an error, so a clean exit checks every game.
#[test]
#[ignore = "needs GAMEBOARD_CORPUS"]
fn published_games_replay_to_their_results_and_survive_export() {
    let home = Home::new();
    for folder in ["wthor", "pgn", "ggf"] {
        let paths = std::fs::read_dir(corpus(&format!("othello/{folder}")))
            .unwrap()
            .map(|file| file.unwrap().path());
        for path in paths.filter(|path| path.file_stem().unwrap() != "WTHOR") {
            let path = path.to_str().unwrap();
            let (_, games, errors) = home.run(&["othello", "replay", path, "--json"], "");
            assert!(
                errors.lines().all(|error| error.ends_with("so the game is skipped")),
                "{path}: {errors}"
            );
            let moves = |games: &str| {
                objects(games).iter().map(|game| game["text"].to_string()).collect::<Vec<_>>()
            };
            assert!(!games.is_empty(), "{path}");
            for format in ["moves", "pgn", "ggf"] {
                let exported = home.run(&["othello", "replay", path, "--export", format], "").1;
                let (status, again, errors) =
                    home.run(&["othello", "replay", "-", "--json"], exported);
                assert!(
                    status == 0 && moves(&again) == moves(&games),
                    "{path} as {format}: {errors}"
                );
            }
        }
    }
}
