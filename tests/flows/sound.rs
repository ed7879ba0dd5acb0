//! A sound player that fails, or is still playing at the end.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::support::Home;

/// A refused command makes a sound.
const NOISE: &str = "nonsense<Enter>";

fn with_player(script: &str) -> Home {
    let home = Home::new();
    home.write("play.sh", script);
    home.write("settings.toml", "[app]\nsound_player = \"sh play.sh\"\n");
    home
}

#[test]
fn a_failing_player_is_reported_and_the_options_say_why() {
    let home = with_player("exit 3");
    let mut terminal = home.open(&["warzone"]);
    terminal.wait_for("quit").keys(NOISE).wait_for("\"sh\" failed (exit status: 3)");
    terminal.keys("x").wait_until("no notice", |screen| !screen.contents().contains("failed"));
    terminal.keys("<F3><Up><Up>").wait_for("\"sh\" failed");
}

#[test]
fn quitting_during_a_sound_leaves_no_file() {
    // The player ignores the hang-up, and plays until the test lets it go.
    let home = with_player("trap '' HUP; printf %s \"$1\" > started; read line < finish");
    let [started, finish] = ["started", "finish"].map(|name| home.path().join(name));
    assert!(Command::new("mkfifo").args([&started, &finish]).status().unwrap().success());
    let mut terminal = home.open(&["warzone"]);
    terminal.wait_for("quit").keys(NOISE);
    let sound = PathBuf::from(fs::read_to_string(started).unwrap());
    let was_there = sound.exists();
    let status = terminal.keys("<C-q>").exit_status();
    let is_left = sound.exists();
    fs::write(finish, "\n").unwrap();
    assert_eq!((was_there, status, is_left), (true, 0, false));
}
