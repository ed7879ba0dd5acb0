mod saving;
#[cfg(feature = "ssh")]
mod tables;

use std::fs;

use ratatui::style::Color;

use super::*;
use crate::games;
use crate::testing::Harness;
use crate::ui::Overrides;

/// Visits each tab bare, and under its help, its options and its new game.
fn every_view(overrides: Overrides, mut check: impl FnMut(&mut Harness)) {
    for tab in App::tab_ids(games::ALL) {
        for keys in ["", "<F1>", "<F3>", "<F2>", "<Enter>"] {
            check(Harness::with(tab, overrides).keys(keys));
        }
    }
}

#[test]
fn no_window_size_panics() {
    let widths = [0, 1, 3, 9, 30, 50, 60, 80, 141];
    every_view(Overrides::default(), |app| {
        for (width, height) in
            widths.into_iter().flat_map(|w| [0, 1, 2, 4, 16, 18, 24].map(|h| (w, h)))
        {
            app.resize(width, height);
        }
        app.resize(500, 200).shows("quit");
    });
}

#[test]
fn every_tab_fits_80x24_and_sleeps_when_left_alone() {
    for tab in App::tab_ids(games::ALL) {
        let mut app = Harness::new(tab);
        assert!(app.hides("needs a window").advance(5000).is_idle(), "{}", tab);
    }
}

#[test]
fn ascii_and_no_colour_hold_everywhere() {
    every_view(Overrides { ascii: true, no_colour: true, ..Overrides::default() }, |app| {
        assert!(app.text().is_ascii(), "{}", app.text());
        assert!(
            app.buffer
                .content
                .iter()
                .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
    });
}

#[test]
fn a_small_window_is_told_what_is_needed_and_takes_no_moves() {
    let mut app = Harness::new("ownership");
    app.resize(40, 10).shows("needs a window of 50x16").keys("uc 1 0 0 x<Enter>");
    app.resize(50, 16).hides("needs a window").hides("Updated");
}

#[test]
fn tabs_switch_by_key_and_click_and_the_last_is_remembered() {
    let mut app = Harness::new("ownership");
    app.keys("<Tab>").shows("in1.txt").keys("<BackTab>").shows("Console");
    app.keys("uc<Tab>").shows("uc  ucs").hides("in1.txt");
    app.keys(&format!("<A-{}>", App::tab_ids(games::ALL).count())).shows("in1.txt");
    app.click_on("Ownership").shows("Console").click_on("Samples");
    app.relaunch().shows("in1.txt");
}

#[test]
fn help_shows_keys_without_scrolling() {
    for tab in App::tab_ids(games::ALL) {
        Harness::new(tab).keys("<F1>").shows("│ Keys");
    }
}

#[test]
fn letters_are_keys_only_outside_a_text_field() {
    let mut app = Harness::new("ownership");
    assert_eq!(app.keys("q?").shows("› q?").shows("Ctrl-Q quit").flow, Flow::Continue);
    app.keys("<Esc>").shows("q quit").keys("?").shows("Ownership help").keys("<Esc>");
    assert_eq!(app.keys("Q").flow, Flow::Quit);
}

#[test]
fn help_lists_rules_keys_and_commands() {
    let mut app = Harness::new("ownership");
    insta::assert_snapshot!(app.resize(80, 50).click_on("F1 help").text());
    app.resize(80, 24).hides("suspend").keys("<End>").shows("suspend");
    app.keys("<F2>").shows("New board").keys("<F3>").shows("Theme").hides("New board");
}

#[test]
fn options_are_tried_out_at_once_and_kept_only_if_applied() {
    let paper = |app: &mut Harness| app.buffer[(0, 5)].bg;
    let mut app = Harness::new("ownership");
    insta::assert_snapshot!(app.keys("<F3><Down><Down>").text());
    assert_eq!(paper(app.keys("<Up><Up><Right>")), Color::Indexed(234));
    assert_eq!(paper(app.keys("<Esc>")), Color::Reset);
    app.keys("<F3><Right><Right><Enter><Esc>m")
        .shows("Sound is off.")
        .keys("l")
        .hides("Sound is off.");
    let mut app = app.relaunch();
    assert_eq!(paper(&mut app), Color::Indexed(231));
    assert!(
        fs::read_to_string(app.home().join("settings.toml")).unwrap().contains("sound = false")
    );
}

#[test]
fn a_refused_answer_keeps_its_dialog_open() {
    let mut app = Harness::new("ownership");
    app.keys("<F2><Down>0<Enter>").shows("New board").shows("the size is \"0 10\"");
    app.keys("500<Enter>").shows("500x10 characters");
}

#[test]
fn a_click_on_one_key_of_a_hint_presses_that_key() {
    let mut app = Harness::new("samples");
    app.keys("<Enter><Right><Right>").shows("2/12").click_on("←").shows("1/12");
    app.click_on("→").shows("2/12");
}

#[test]
fn a_dialog_takes_numbers_by_digits_and_arrows_and_has_buttons() {
    let mut app = Harness::new("ownership");
    app.keys("<F2><Down>12<Down>9<Left>").click_on("Enter start").shows("12x8 characters");
    app.keys("<F2><Down>99999").shows("‹ 2000 ›").click_on("Esc cancel").shows("12x8 characters");
}
