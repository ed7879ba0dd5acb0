use std::fs;

use super::shelf::{Opened, open_source};
use super::*;
use crate::games;
use crate::store::Store;
use crate::testing::Harness;

#[test]
fn every_sample_is_recognised_and_plays_to_its_end_at_any_size() {
    for entry in games::ALL {
        for sample in entry.samples.files() {
            let source = Source::new("sample", sample.contents());
            let mut app = Harness::new(ID);
            app.with_screen(|screen: &mut SamplesScreen, cx| {
                assert!(matches!(open_source(&source, cx), Ok(Opened::Replay(found, _)) if found.id == entry.id));
                screen.open(&source, cx).unwrap();
            });
            app.keys("<End>")
                .shows("The end")
                .resize(60, 18)
                .resize(200, 60)
                .keys("c")
                .hides("The end");
        }
    }
}

#[test]
fn a_replay_plays_by_itself_and_steps_both_ways() {
    let mut app = Harness::new(ID);
    app.keys("<Enter>").shows("0/12").advance(1000).shows("▸ uc 2 0 1 p").shows("Playing");
    insta::assert_snapshot!(app.text());
    assert!(
        app.keys("<Left>").shows("1/12").shows("Invalid arguments!").hides("Updated").is_idle()
    );
    app.keys("+ ")
        .advance(500)
        .shows("3/12")
        .advance(5000)
        .shows("The end")
        .shows("Deallocating memory");
    assert!(app.is_idle());
    app.keys("<Home>")
        .shows("0/12")
        .click_on("ucs 1 b")
        .shows("5/12")
        .keys("<Esc>")
        .shows("in2.txt");
}

#[test]
fn carrying_on_copies_a_saved_game_and_leaves_the_original() {
    let mut app = Harness::new("ownership");
    app.keys("uc 1 0 0 x<Enter>uc 1 0 1 y<Enter><Tab><End>").shows("cells 2 to 0");
    app.keys("<Enter><Right>c").shows("Carrying on").keys("uc 2 0 1 z<Enter>");
    let saved = Store::at(app.home()).saved_games(["ownership"]);
    let files: Vec<_> = saved.iter().map(|game| fs::read_to_string(game.path()).unwrap()).collect();
    assert!(files[0].ends_with("uc 1 0 0 x\nuc 2 0 1 z\n[end]\n"), "{files:?}");
    assert!(files[1].ends_with("uc 1 0 0 x\nuc 1 0 1 y\n[end]\n"), "{files:?}");
}

#[test]
fn a_file_is_picked_from_a_folder_and_known_by_its_content() {
    let mut app = Harness::new(ID);
    let folder = app.home().join("mine");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("a.map"), "c\n2 2\nuc 1 0 0 \x1b[31m\n").unwrap();
    fs::write(folder.join("b.txt"), "Dear all").unwrap();
    app.keys("fnowhere<Enter>").shows("no such file").keys("<Esc>");
    app.input(Input::Paste(folder.display().to_string())).resize(200, 24);
    app.click_on("b.txt").shows("b.txt, line 1: this does not start a game");
    app.keys("<Up><Enter><End>").shows("Line 3: \"\u{fffd}[31m\" is not one printable character");
    app.keys("<Esc>").shows("b.txt").keys("<Esc>").shows("in1.txt");
}

#[test]
#[ignore = "needs GAMEBOARD_CORPUS"]
fn the_first_three_samples_print_the_reference_transcripts() {
    let mut app = Harness::new(ID);
    for number in 1..=3 {
        let output = app.keys("<Enter><End>").screen(|screen: &mut SamplesScreen| {
            screen.player.as_ref().unwrap().replay.output().to_string()
        });
        let expected = crate::testing::corpus(&format!("ownership/run{number}.expected"));
        assert_eq!(output, fs::read_to_string(expected).unwrap());
        app.keys("<Esc><Down>");
    }
}
