use std::fs;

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
                screen.open_argument(source, cx).unwrap();
            });
            let (end, carry_on) =
                if entry.has_study_board() { ("Move ", "<Enter>") } else { ("The end", "c") };
            app.advance(0)
                .keys("<End>")
                .shows(end)
                .resize(60, 18)
                .resize(200, 60)
                .keys(carry_on)
                .hides(end);
            assert_eq!(app.tab(), entry.id);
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

/// Makes a folder with a tiny file and one that would take many minutes to play.
fn with_endless_file(app: &mut Harness) -> std::path::PathBuf {
    let folder = app.home().join("mine");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("slow.txt"), "i\n300 300\n".to_owned() + &"d\n".repeat(100_000)).unwrap();
    fs::write(folder.join("tiny.txt"), "i\n2 2\nuc 1 0 0 5\n").unwrap();
    folder
}

fn stop_waiting(app: &mut Harness) {
    app.with_screen(|_: &mut SamplesScreen, cx| cx.tasks.fixed_wait = Some(Duration::ZERO));
}

#[test]
fn a_slow_preview_shows_progress_and_yields_to_any_key() {
    let mut app = Harness::new(ID);
    let folder = with_endless_file(&mut app);
    app.input(Input::Paste(folder.display().to_string()));
    stop_waiting(&mut app);
    app.keys("<Down>").hides("Reading").hides("Played").wait_for("of 100000").shows("Esc cancel");
    assert!(app.keys("<Esc>").shows("Enter opens it.").shows("slow.txt").is_idle());
    app.keys("<Up><Down>").wait_for("of 100000").keys("<Down>").wait_for("cells 1 to 0");
    assert!(app.keys("<Up>").wait_for("of 100000").keys("<A-5>").is_idle());
}

#[test]
fn a_long_jump_keeps_the_board_in_view_and_can_be_cancelled_or_replaced() {
    let mut app = Harness::new(ID);
    let file = with_endless_file(&mut app).join("slow.txt");
    app.input(Input::Paste(file.display().to_string()));
    stop_waiting(&mut app);
    app.keys("<End>").hides("The end").wait_for("Seeking").shows("Player 1: 0");
    app.keys("<Esc>").wait_for("Paused").shows("slow.txt");
    app.keys("<End>").wait_for("Seeking").keys("<Home><Right><Right>c").wait_for("Carrying on");
    assert!(app.keys("<A-6>").shows(" 2/100000").is_idle());
}

#[test]
fn a_slow_file_opens_behind_a_dialog_that_can_be_cancelled() {
    let mut app = Harness::new(ID);
    let folder = with_endless_file(&mut app);
    let moves = "d\n".repeat(100_000);
    let record =
        format!("gameboard record 1\ngame ownership\n[setup]\ni 300 300\n[moves]\n{moves}[end]\n");
    fs::write(folder.join("record.txt"), record).unwrap();
    let paste = |name| Input::Paste(folder.join(name).display().to_string());
    stop_waiting(&mut app);
    app.input(paste("record.txt")).shows("Opening record.txt").wait_for("of 100000");
    assert!(app.keys("<Esc>").hides("Opening").shows("in1.txt").is_idle());
    assert_eq!(app.input(paste("record.txt")).keys("q").flow, crate::runtime::Flow::Quit);
    app.keys("<Down>").hides("Opening").input(paste("missing.txt")).wait_for("no such file");
    app.input(paste("tiny.txt")).wait_for("uc 1 0 0 5");
}

#[test]
fn a_console_loads_in_the_background_and_pasted_commands_wait_for_it() {
    let mut app = Harness::new(ID);
    let folder = with_endless_file(&mut app);
    let load = |name| format!("load {}", folder.join(name).display());
    stop_waiting(&mut app);
    app.keys("<A-5>").input(Input::Paste(load("slow.txt"))).keys("<Enter>").wait_for("of 100000");
    app.keys("qn").shows("Opening slow.txt").keys("<Esc>").hides("Opening").hides("300x300");
    app.input(Input::Paste(load("tiny.txt") + "\nuc 2 1 1 7\n")).keys("<Enter>");
    app.wait_for("by player 2 with value 7").shows("2x2 integers");
}

#[test]
fn the_other_tabs_open_files_in_the_background_too() {
    let cases = [
        ("<A-1>load ", "loadmap world\n", "Opened"),
        ("<A-2><Esc>i", "f5d6c3\nf5f6\n", "first game"),
        ("<A-3>i", "44444444\n", "full"),
    ];
    for (keys, content, outcome) in cases {
        let mut app = Harness::new(ID);
        let file = app.home().join("game.txt");
        fs::write(&file, content).unwrap();
        // Both threads are kept busy, so the file cannot be ready before the dialog shows.
        let blockers = app.with_screen(|_: &mut SamplesScreen, cx| {
            [(); 2].map(|()| {
                cx.tasks.spawn(cx.now, |progress| {
                    while progress.check().is_ok() {
                        std::thread::yield_now();
                    }
                })
            })
        });
        stop_waiting(&mut app);
        app.keys(keys).input(Input::Paste(file.display().to_string())).keys("<Enter>");
        app.shows("Opening game.txt").shows("Esc cancel").hides(outcome);
        drop(blockers);
        app.wait_for(outcome).hides("Opening game.txt");
    }
}

#[test]
fn a_replay_does_not_lay_out_a_huge_map() {
    let mut app = Harness::new(ID);
    let count = 20_001;
    let ring = (0..count).map(|id| format!("t{id},{id},0,All,t{}\n", (id + 1) % count));
    let map = "[Continents]\nAll=1\n[Territories]\n".to_owned() + &String::from_iter(ring);
    fs::write(app.home().join("ring.map"), map).unwrap();
    let script = app.home().join("script.txt");
    fs::write(&script, "loadmap ring.map\n").unwrap();
    app.input(Input::Paste(script.display().to_string()));
    app.keys("<End>").shows("20001 territories: too many to draw");
}

#[test]
#[ignore = "needs GAMEBOARD_CORPUS"]
fn the_first_three_samples_print_the_reference_transcripts() {
    let mut app = Harness::new(ID);
    for number in 1..=3 {
        let output = app.keys("<Enter><End>").screen(|screen: &mut SamplesScreen| {
            screen.playback.as_ref().unwrap().seeker.replay().unwrap().output().to_string()
        });
        let expected = crate::testing::corpus(&format!("ownership/run{number}.expected"));
        assert_eq!(output, fs::read_to_string(expected).unwrap());
        app.keys("<Esc><Down>");
    }
}

mod library;

#[test]
fn a_narrow_preview_shows_both_scores() {
    Harness::new("samples").wait_for("P1: 0").shows("P2: 2");
}

#[test]
fn the_help_starts_with_choosing_a_game() {
    let mut app = Harness::new("samples");
    assert_eq!(app.keys("?").find("choose").y, app.find("Keys").y + 1);
}
