//! The new-game dialog, what it remembers, and the map browser.

use super::WarzoneScreen;
use crate::games::warzone::tests::DUEL;
use crate::runtime::Input;
use crate::testing::Harness;

fn rules(app: &mut Harness) -> String {
    app.screen(|screen: &mut WarzoneScreen| screen.session.borrow().view().rules().to_string())
}

#[test]
fn the_dialog_shows_only_the_fields_that_apply() {
    let mut app = Harness::new("warzone");
    insta::assert_snapshot!(app.keys("<Enter>").hides("Teams").hides("Player 3").text());
    app.keys("<Down><Down><Left>").shows("Player 6").shows("Teams").shows("Turn limit");
    app.hides("Name").keys("<Down><Down><Left>").shows("Name");
}

#[test]
fn choosing_a_set_shows_its_options() {
    let mut app = Harness::new("warzone");
    app.keys("<Enter>").shows("16%").click_on("standard").shows("‹ strategic ›").shows("normal");
    app.hides("16%").keys("<Down><Down><Left><Up><Up><Up><Up><Up><Up><Up><Up><Right><Enter>");
    assert_eq!(rules(&mut app), "strategic fog=light turns=10");
}

#[test]
fn the_choices_come_back_in_the_dialog_and_for_a_bare_new() {
    let mut app = Harness::new("warzone");
    app.keys(
        "<Enter><Right><Down><Down><Right><Down>Kim Lee<Down><Left><Down>Sam<Down><Down><Right>",
    );
    app.shows("You and player 2 against player 3")
        .keys("<Enter>")
        .shows("Kim Lee, take the keyboard");
    let mut app = app.relaunch();
    app.resize(160, 48).keys("<F2>").shows("‹ caldera ›").shows("2v1").keys("<Esc>");
    app.keys("<Enter>:resign<Enter><Enter>resign<Enter>play<Enter>");
    app.keys("new<Enter>").shows("Kim Lee and Sam against");
    assert_eq!(rules(&mut app), "standard teams=2v1");
}

#[test]
fn a_bare_new_echoes_its_choices_and_heeds_the_rules_command() {
    let mut app = Harness::new("warzone");
    app.resize(160, 48)
        .keys("new<Enter><PageUp>")
        .shows("› new world human ")
        .shows("--rules standard");
    assert_eq!(rules(Harness::new("warzone").keys("rules course<Enter>new<Enter>")), "course");
}

#[test]
fn the_dialog_says_why_it_starts_no_game() {
    let mut app = Harness::new("warzone");
    app.keys("<Enter><Down><Down><Down>Sam<Down><Left><Down>sam<Enter>");
    app.shows("already a player called sam").keys("\"<Enter>").shows("no \" inside");
    app.keys("<Esc><F2>").hides("Name");
}

#[test]
fn bad_settings_are_named_and_the_rest_is_kept() {
    let app = Harness::new("warzone");
    let settings = "[warzone]\nmap = \"kraken\"\nrules = \"fog=thick\"\nothers = []\n";
    std::fs::write(app.home().join("settings.toml"), settings).unwrap();
    let mut app = app.relaunch();
    app.keys("<F2>").shows("\"thick\" is no value").keys("<Enter>").shows("kraken · picks");
}

#[test]
fn the_browser_lists_the_players_own_maps_and_keeps_the_dialogs_answers() {
    let mut app = Harness::new("warzone");
    let folder = app.home().join("maps");
    std::fs::create_dir(&folder).unwrap();
    for (name, text) in [("row.map", DUEL.map), ("torn.map", "[Continents]\nA=1"), ("row.png", "")]
    {
        std::fs::write(folder.join(name), text).unwrap();
    }
    app.keys("<Enter><Down><Down><Down>Kim").click_on("Browse maps").shows("42 territories");
    app.hides("row.png").click_on("torn.map").hides("territories in").shows("has no territories");
    app.keys("<Up>").shows("West +9").click_on("row.map").shows("‹ row ›").shows("Kim");
    app.keys("<Enter>").shows("row · picks");
}

#[test]
fn the_browser_opens_any_folder_or_file_by_its_path() {
    let mut app = Harness::new("warzone");
    let folder = app.home().join("old maps");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("row.map"), DUEL.map).unwrap();
    let path = |name| Input::Paste(folder.join(name).display().to_string());
    app.keys("<F2><Down><Enter>/").input(path("gone")).keys("<Enter>").shows("no such");
    app.keys("<Esc>/").input(path("")).keys("<Enter>").shows("../").shows("West +9");
    app.keys("<Esc>").shows("caldera").keys("<Esc>").shows("‹ world ›");
    app.keys("<Down><Enter>/").input(path("row.map")).keys("<Enter>").shows("‹ row ›");
}
