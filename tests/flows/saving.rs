//! Nothing is lost: to a kill, a second copy, a damaged file or a later version.

use std::fs;

use crate::support::{Home, project};

#[test]
fn two_copies_keep_both_their_games() {
    let home = Home::new();
    let mut first = home.open(&["ownership"]);
    first.wait_for("quit").keys("uc 1 0 0 a<Enter>").wait_for("value a");
    let mut second = home.open(&[]);
    second.wait_for("Carrying on").keys("uc 2 1 1 b<Enter>").wait_for("value b");
    first.keys("uc 1 2 2 c<Enter>").wait_for("value c");

    let moves: Vec<_> = home
        .saved("ownership")
        .iter()
        .map(|file| file.split_once("[moves]\n").unwrap().1.to_owned())
        .collect();
    assert_eq!(moves, ["uc 1 0 0 a\nuc 1 2 2 c\n[end]\n", "uc 1 0 0 a\nuc 2 1 1 b\n[end]\n"]);
}

#[test]
fn a_damaged_or_newer_game_is_reported_and_left_untouched() {
    let sound = fs::read_to_string(project("tests/fixtures/ownership-1.txt")).unwrap();
    for (file, report) in
        [(sound.replace("record 1", "record 9"), "newer"), (sound.replace("[end]", ""), "whole")]
    {
        let home = Home::new();
        let path = home.write("games/ownership/game.txt", &file);
        home.write("current/ownership", "game.txt");
        let mut terminal = home.open(&["ownership"]);
        terminal.wait_for(report).wait_for("quit").keys("uc 1 0 0 4<Enter>").wait_for("value 4");
        assert_eq!(terminal.keys("<C-q>").exit_status(), 0);
        assert_eq!((fs::read_to_string(path).unwrap(), home.saved("ownership").len()), (file, 2));
    }
}

#[test]
fn files_of_format_1_still_open() {
    let home = Home::new();
    let fixture = |name: &str| fs::read(project(&format!("tests/fixtures/{name}"))).unwrap();
    home.write("games/ownership/2026-12-25-090000-000000.txt", fixture("ownership-1.txt"));
    home.write("current/ownership", "2026-12-25-090000-000000.txt\n");
    home.write("current/tab", "ownership\n");
    home.write("settings.toml", fixture("settings-1.toml"));
    home.write("scores/snake.txt", fixture("scores-1.txt"));
    let mut terminal = home.open(&[]);
    terminal
        .wait_for("2x3 integers, cells 2 to 0")
        .keys("<F3>")
        .wait_for("< colour-blind >")
        .wait_for("play-it --quiet");
    terminal.click_on("Samples").wait_for("in1.txt").keys("<End>").wait_for("25 Dec 2026 09:00");
    terminal.click_on("Snake").wait_for("Arcade").keys("s").wait_for("150   2026-12-25");
    terminal.keys("n<Left><Enter>").wait_for("Best 150");
}

#[test]
fn a_second_export_does_not_replace_the_first() {
    for (game, moves) in [("othello", "d3"), ("connect", "4")] {
        let home = Home::new();
        let earlier = home.write(&format!("{game}.txt"), moves);
        let mut terminal = home.open(&[game]);
        terminal.wait_for("quit").keys(&format!("{moves}x<Enter>")).wait_for("Wrote");
        assert!(home.path().join(format!("{game}-2.txt")).exists());
        assert_eq!(fs::read_to_string(earlier).unwrap(), moves);
    }
}

#[test]
fn commands_read_a_cut_record_and_say_so() {
    let home = Home::new();
    let start = "gameboard record 1\ngame othello\n[setup]\n[moves]\nd3\nc3\n";
    for command in [&["replay", "-"][..], &["othello", "replay", "-"]] {
        let (_, whole, _) = home.run(command, format!("{start}[end]\n"));
        for ending in ["[en", "b", "\0\0\0"] {
            let (status, output, errors) = home.run(command, format!("{start}{ending}"));
            assert_eq!((status, &output), (0, &whole));
            assert!(errors.contains("up to its last whole move"), "{errors}");
        }
    }
}

#[test]
fn an_earlier_game_that_stays_unsaved_makes_the_exit_status_1() {
    let home = Home::new();
    home.write("games", "");
    let mut terminal = home.open(&["ownership"]);
    terminal.wait_for("quit").keys("uc 1 0 0 x<Enter>").wait_for("Cannot save");
    terminal.keys("new c 4 4<Enter>").wait_for("4x4");
    assert_eq!(terminal.keys("<C-q>").exit_status(), 1);
}
