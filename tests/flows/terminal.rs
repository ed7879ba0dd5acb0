//! The terminal is left as it was found, whatever happens to it.

use rustix::process::Signal;

use crate::support::{Home, PROGRAM, Terminal};

fn with_a_move(home: &Home) -> Terminal {
    let mut terminal = home.open(&["ownership"]);
    terminal.wait_for("quit").keys("uc 1 0 0 x<Enter>").wait_for("Updated (0,0)");
    terminal
}

fn in_shell(home: &Home, script: &str) -> Terminal {
    Terminal::open(home.path(), "sh", &["-c", script, PROGRAM], (80, 24))
}

#[test]
fn every_way_out_restores_the_terminal() {
    let ways: [fn(&mut Terminal) -> &mut Terminal; 4] = [
        |terminal| terminal.keys("<C-q>"),
        |terminal| terminal.keys("<F1><C-c>"),
        |terminal| terminal.signal(Signal::TERM),
        |terminal| terminal.signal(Signal::INT),
    ];
    for leave in ways {
        let home = Home::new();
        let mut terminal = with_a_move(&home);
        assert!(!terminal.is_restored());
        assert_eq!(leave(&mut terminal).exit_status(), 0);
        assert!(terminal.is_restored());
    }
}

#[test]
fn the_screen_follows_the_window() {
    let home = Home::new();
    let mut terminal = with_a_move(&home);
    terminal.resize(40, 8).wait_for("needs a window of 50x16");
    terminal.resize(1, 1).resize(160, 48).wait_for("Updated (0,0)");
    terminal.wait_until("the key bar on the last row", |screen| {
        screen.rows(0, 160).last().is_some_and(|row| row.trim_end().ends_with("quit"))
    });
}

#[test]
fn ctrl_z_hands_the_terminal_back_and_fg_redraws_it_whole() {
    let home = Home::new();
    let mut terminal =
        in_shell(&home, "set -m; \"$0\" ownership; echo in the shell; read line; fg");
    terminal.wait_for("quit").keys("uc 1 0 0 x<Enter>").wait_for("Updated (0,0)");
    terminal.keys("<C-z>").wait_for("in the shell");
    assert!(terminal.is_restored());
    terminal.keys("<Enter>").wait_for("Samples").wait_for("Updated (0,0)").wait_for("quit");
    terminal.keys("ko 0 0<Enter>").wait_for("is player: 1");
    assert!(!terminal.is_restored());
    assert_eq!(terminal.keys("<C-q>").exit_status(), 0);
}

#[test]
fn a_closed_terminal_ends_the_program() {
    let home = Home::new();
    assert_eq!(with_a_move(&home).hang_up(), 0);
    home.open(&[]).wait_for("cells 1 to 0");
}

#[test]
fn a_closed_terminal_is_noticed_without_a_signal() {
    // Only the shell, which leads the session, is sent SIGHUP, and it outlives the program.
    let home = Home::new();
    let mut terminal = in_shell(&home, "trap : HUP; \"$0\" ownership; exit $?");
    assert_eq!(terminal.wait_for("quit").hang_up(), 0);
}

#[test]
fn a_burst_of_keys_is_taken_whole_and_a_paste_waits_for_enter() {
    let home = Home::new();
    let mut terminal = home.open(&["ownership"]);
    let burst: String =
        (0..500).map(|cell| format!("uc 1 {} {} x<Enter>", cell / 50, cell % 50)).collect();
    terminal.wait_for("quit").keys(&format!("new c 50 50<Enter>{burst}")).wait_for("500 cells");
    terminal.keys("\x1b[200~uncs 1\nuc 2 0 0 y\n\x1b[201~").wait_for("uncs 1↵uc 2 0 0 y");
    assert!(terminal.text().contains("500 cells"));
    terminal.keys("<Enter>").wait_for("by player 2").click_on("Samples").wait_for("in1.txt");
}

#[test]
fn a_full_disk_is_reported_and_the_saved_game_survives() {
    let home = Home::new();
    with_a_move(&home).kill();
    let before = home.saved("ownership");
    let mut terminal = in_shell(&home, "ulimit -f 0; exec \"$0\"");
    terminal.wait_for("quit").keys("uc 1 0 1 x<Enter>").wait_for("Cannot save");
    terminal
        .keys("uc 1 0 2 x<Enter>")
        .wait_for("3 cells")
        .keys("<C-q>")
        .wait_for("could not be saved");
    assert_eq!(home.saved("ownership"), before);
}

#[test]
fn a_slow_file_does_not_hold_up_sigterm() {
    let ways: [(&str, &[&str], &str); 3] = [
        ("fslow.txt<Enter>", &["samples"], "Playing"),
        ("", &["samples", "slow.txt"], "Playing"),
        ("load slow.txt<Enter>", &["ownership"], "Opening slow.txt"),
    ];
    for (keys, arguments, shown) in ways {
        let home = Home::new();
        // Playing this to its end would take hours.
        home.write("slow.txt", "i\n1000 1000\n".to_owned() + &"d\n".repeat(100_000));
        let mut terminal = home.open(arguments);
        terminal.wait_for("quit").keys(keys).wait_for(shown);
        terminal.keys("<End>").wait_for("Esc cancel");
        assert_eq!(terminal.signal(Signal::TERM).exit_status(), 0);
        assert!(terminal.is_restored());
    }
}

#[test]
fn a_dumb_terminal_gets_a_sentence() {
    let home = Home::new();
    let mut terminal = Terminal::open(home.path(), "env", &["TERM=dumb", PROGRAM], (120, 60));
    assert_eq!(terminal.wait_for("cannot show the screen").exit_status(), 1);
}

#[test]
fn colours_have_24_bits_only_where_the_terminal_says_so() {
    for (variable, is_full) in [("COLORTERM=truecolor", true), ("COLORTERM=", false)] {
        let home = Home::new();
        let arguments =
            ["-i", "TERM=xterm-256color", "GAMEBOARD_HOME=.", variable, PROGRAM, "othello"];
        let mut terminal = Terminal::open(home.path(), "env", &arguments, (80, 24));
        let felt = terminal.wait_for("quit").look(|screen| screen.cell(5, 20).unwrap().bgcolor());
        assert_eq!(matches!(felt, vt100::Color::Rgb(..)), is_full, "{felt:?}");
    }
}
